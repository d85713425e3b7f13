package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/lock"
	"github.com/pcgd/pcgd/stagegraph"
)

// maxShownChanges bounds the changes in one message.
const maxShownChanges = 5

func isLock(path string) bool { return strings.HasSuffix(strings.ToLower(path), lock.Suffix) }

// inherit sets the variables that a recipe was frozen with, under those of the command line.
func (f *recipeFlags) inherit(frozen *lock.Lock) {
	vars := varsFlag{}
	maps.Copy(vars, frozen.Variables)
	maps.Copy(vars, f.vars)
	f.vars = vars
}

func withVariables(frozen *lock.Lock) (text string) {
	for _, name := range slices.Sorted(maps.Keys(frozen.Variables)) {
		text += " --var " + strings.TrimPrefix(shellLine([]string{name + "=" + frozen.Variables[name]}), "& ")
	}
	if text != "" {
		text = " with" + text
	}
	return text
}

func refreeze(frozen *lock.Lock, plan *stagegraph.Plan) string {
	if plan.SourceDigest() == frozen.Source { // the recipe is not at fault
		return lock.Restore
	} else if plan.Version > frozen.Version {
		return "run pcgd freeze"
	}
	return fmt.Sprintf("undo the change, or raise recipe.version to %d and run pcgd freeze", int64(frozen.Version)+1)
}

// contradiction returns an error unless a plan is the frozen one.
func contradiction(path string, frozen *lock.Lock, plan *stagegraph.Plan) error {
	changes := frozen.Changes(plan, frozen.Baseline(path))
	if changes == nil {
		return nil
	}
	if more := len(changes) - maxShownChanges; more > 0 {
		changes = append(changes[:maxShownChanges], fmt.Sprintf("%d more, which pcgd freeze --check lists", more))
	}
	return fmt.Errorf("%s contradicts its lock, %s: %s; %s", path, lock.Path(path), strings.Join(changes, "; "), refreeze(frozen, plan))
}

// standing returns the lock of a recipe that is frozen, or else why it is not. One that contradicts its
// lock is an error.
func (f *recipeFlags) standing(ctx context.Context, path string, recipe *stagegraph.Recipe) (frozen *lock.Lock, whyNot string, err error) {
	if frozen, err = lock.Read(path); err != nil {
		return nil, "", err
	} else if frozen == nil {
		return nil, "it has no lock; pcgd freeze writes one", nil
	}
	plan := recipe.Plan
	if plan.SourceDigest() != frozen.Source && (f.preview != 1 || !maps.Equal(f.vars, frozen.Variables)) {
		// The files may be as they were frozen, and only the command line differ.
		vars, preview := f.vars, f.preview
		f.vars, f.preview = frozen.Variables, 1
		asFrozen, diags, err := f.read(ctx, path)
		if f.vars, f.preview = vars, preview; err != nil {
			return nil, "", err
		} else if asFrozen == nil {
			return nil, "", fmt.Errorf("%s contradicts its lock, %s: it was frozen%s, and cannot be read that way now: %v; %s", path, lock.Path(path), withVariables(frozen), diags.Error(), refreeze(frozen, plan))
		}
		plan, whyNot = asFrozen.Plan, "the command line makes it a variant; leave out --var and --preview"
		if len(frozen.Variables) > 0 {
			whyNot = "the command line makes it a variant; it was frozen" + withVariables(frozen) + ", and no other --var or --preview"
		}
	}
	if err := contradiction(path, frozen, plan); err != nil {
		return nil, "", err
	}
	switch unlisted, err := lock.CheckPlugins(frozen.Plugins, f.list); {
	case err != nil:
		return nil, "", fmt.Errorf("a plugin contradicts the lock %s: %w", lock.Path(path), err)
	case whyNot != "":
		return nil, whyNot, nil
	case unlisted != nil:
		return nil, lock.Unlisted(unlisted), nil
	}
	return frozen, "", nil
}

// admit returns the lock of a recipe that is to be served, or nil for an unfrozen one that may be.
func (d *daemon) admit(ctx context.Context, f *recipeFlags, path string, recipe *stagegraph.Recipe) (*lock.Lock, error) {
	frozen, whyNot, err := f.standing(ctx, path, recipe)
	switch {
	case err != nil || frozen != nil:
		return frozen, err
	case d.requireFrozen:
		return nil, fmt.Errorf("--require-frozen: %s is not frozen: %s", path, whyNot)
	}
	d.log.Warn().Msgf("serving an unfrozen recipe: %s is not frozen: %s", path, whyNot)
	return nil, nil
}

// lendBlocks lets a version that was added to the server find its outside plugins where the command line's recipes found theirs.
func (d *daemon) lendBlocks(plan *stagegraph.Plan) {
	d.blocks.LoadOrStore(plan.SourceDigest(), slices.DeleteFunc(slices.Clone(d.declared), func(block dsl.Plugin) bool {
		return !slices.ContainsFunc(plan.Stages, func(s stagegraph.Stage) bool {
			return s.Uses.Plugin == block.Name && s.Outside != stagegraph.Identity{}
		})
	}))
}

// listPlugins finds a plan's plugins as a build would now. Their processes have ended when it returns.
func (d *daemon) listPlugins(ctx context.Context, plan *stagegraph.Plan) ([]engine.Plugin, error) {
	b := d.builder
	defer b.close()
	if err := b.open(ctx, b.console); err != nil {
		return nil, err
	}
	d.lendBlocks(plan)
	err := b.require(ctx, plan)
	return b.list, err
}
