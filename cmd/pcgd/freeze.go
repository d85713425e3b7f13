package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/gate"
	"github.com/pcgd/pcgd/internal/gatereport"
	"github.com/pcgd/pcgd/internal/lock"
	"github.com/pcgd/pcgd/stagegraph"
)

// maxFixtureSeeds bounds the seeds after the gate's that are tried for one with a world.
const maxFixtureSeeds = 16

type freezer struct {
	gater
	path    string
	checks  []gate.Check
	gated   *gate.Report // nil unless the gate ran
	options *engine.Options
}

func freezeCommand(c *console) *cobra.Command {
	f := &freezer{}
	f.console = c
	var check bool
	cmd := &cobra.Command{
		Use:   "freeze [--check] RECIPE",
		Short: "Run the gate and, if it passes, write the recipe's lock file",
		Long: "Run the gate and, if it passes, write NAME" + lock.Suffix + " beside the recipe, with every stage's digest for two seeds. " +
			"Once a recipe is frozen, any change to it needs a higher recipe.version.",
		Example: "  pcgd freeze alpine.hcl\n  pcgd freeze --check alpine.hcl",
		Args:    exactly("RECIPE"),
	}
	f.registerGate(cmd)
	cmd.Flags().Lookup("preview").Hidden = true
	cmd.Flags().BoolVar(&check, "check", false, "run no gate and write nothing; rebuild the lock's fixtures, and name the first stage that drifted")
	cmd.RunE = f.withPlugins(c, func(ctx context.Context, args []string) error {
		switch f.path = args[0]; {
		case f.preview != 1:
			return usagef("a preview cannot be frozen; leave out --preview")
		case check && f.seed.value != nil:
			return usagef("--check builds the lock's own seeds; leave out --seed")
		case isLock(f.path):
			return usagef("%s is a lock file; name the recipe beside it", f.path)
		}
		if check {
			if err := refuseFlags(cmd.Flags(), "is for the gate, which --check does not run", "report", "temporal*"); err != nil {
				return err
			}
		}
		if err := f.checkWorkers(); err != nil {
			return err
		}
		frozen, err := lock.Read(f.path)
		if err != nil {
			return err
		} else if check {
			return f.check(ctx, frozen)
		}
		return f.freeze(ctx, frozen)
	})
	return cmd
}

// freeze refuses what it can before the gate runs, which takes far longer.
func (f *freezer) freeze(ctx context.Context, frozen *lock.Lock) error {
	recipe, err := f.load(ctx, f.console, f.path)
	if err != nil {
		return err
	}
	next := lock.New(recipe, f.vars)
	if frozen != nil && next.Version <= frozen.Version {
		if err := f.checkUnchanged(ctx, recipe, frozen); err != nil {
			return err
		}
		next = frozen
	}
	if f.failed() {
		return f.finish("refused", "Not frozen, and the lock is as it was.")
	}
	newProgram := next.SetChecksums(f.list)
	if next != frozen || newProgram {
		if err := files.CheckWritable(filepath.Dir(files.Target(lock.Path(f.path)))); err != nil {
			return fmt.Errorf("%w; the lock goes beside the recipe, so freeze a copy elsewhere", err)
		}
	}
	if f.gated, err = f.judge(ctx, f.path, recipe); err != nil {
		return err
	} else if !f.gated.Passed {
		return f.finish("refused", "Not frozen, since the gate failed.")
	}
	if next != frozen {
		if err := f.addFixtures(ctx, recipe, next); err != nil {
			return err
		}
	}
	if f.failed() {
		return f.finish("refused", "Not frozen.")
	}
	return f.write(ctx, recipe, next, next != frozen, newProgram)
}

// checkUnchanged holds a recipe whose version has not been raised to its lock.
func (f *freezer) checkUnchanged(ctx context.Context, recipe *stagegraph.Recipe, frozen *lock.Lock) error {
	raise := fmt.Sprintf("raise recipe.version to %d", int64(frozen.Version)+1)
	changes := frozen.Changes(recipe.Plan, frozen.Baseline(f.path))
	switch {
	case changes != nil && recipe.Plan.SourceDigest() == frozen.Source:
		f.verdict("lock.version", changes[0]+"; "+lock.Restore, gate.Failed)
	case recipe.Plan.Version < frozen.Version:
		f.verdict("lock.version", fmt.Sprintf("recipe.version is %d, but version %d is frozen, and a version never goes down; %s", recipe.Plan.Version, frozen.Version, raise), gate.Failed)
	case changes != nil:
		f.verdict("lock.version", fmt.Sprintf("version %d is frozen%s, and the recipe has changed since; %s, or undo the change", frozen.Version, withVariables(frozen), raise),
			gate.Failed, findings(recipe.Plan, changes)...)
	default:
		return f.checkFixtures(ctx, recipe, frozen, "to accept the new result, "+raise+" and freeze again")
	}
	return nil
}

// addFixtures takes the first seeds that have a world.
func (f *freezer) addFixtures(ctx context.Context, recipe *stagegraph.Recipe, next *lock.Lock) error {
	for seed := recipe.Seed; seed-recipe.Seed < uint64(len(f.gated.Seeds)+maxFixtureSeeds) && len(next.Fixtures) < lock.Fixtures; seed++ {
		i := slices.IndexFunc(f.gated.Seeds, func(s gate.Seed) bool { return s.Seed == seed })
		if i >= 0 && f.gated.Seeds[i].Error != "" {
			continue
		}
		fixture, err := f.fixture(ctx, recipe, next, seed)
		switch {
		case i < 0 && errors.As(err, new(*engine.RejectedError)):
			continue
		case err != nil:
			return err
		case i >= 0 && f.gated.Seeds[i].Digests.World != fixture.World:
			f.verdict("lock.fixtures", fmt.Sprintf("seed %d gave one world in the gate and another now, so a stage does not repeat; run pcgd gate with --seed %[1]d to find it", seed), gate.Failed)
			return nil
		}
		next.Fixtures = append(next.Fixtures, fixture)
	}
	if len(next.Fixtures) < lock.Fixtures {
		f.verdict("lock.fixtures", fmt.Sprintf("fewer than %d seeds from %d on have a world; raise recipe.retries, or start from another --seed", lock.Fixtures, recipe.Seed), gate.Failed)
	}
	return nil
}

func (f *freezer) write(ctx context.Context, recipe *stagegraph.Recipe, l *lock.Lock, newVersion, newProgram bool) error {
	var baseline *lock.Baseline
	if newVersion || l.Baseline(f.path) == nil {
		baseline = gatereport.Baseline(f.gated, recipe.Plan)
	}
	var changed *lock.Lock
	if newVersion || newProgram {
		changed = l
	}
	switch err := lock.Write(ctx, f.path, changed, baseline); {
	case err != nil:
		return err
	case changed == nil:
		return f.finish("unchanged", fmt.Sprintf("%s@%d is frozen already, and %s is unchanged.", recipe.Name, l.Version, lock.Path(f.path)))
	case !newVersion:
		return f.finish("checksums", fmt.Sprintf("Recorded the plugins' checksums for %s in %s.", lock.Platform, lock.Path(f.path)))
	}
	return f.finish("frozen", fmt.Sprintf("Froze %s@%d in %s. Keep it and %s with the recipe.", recipe.Name, l.Version, lock.Path(f.path), lock.BaselinePath(f.path)))
}

func (f *freezer) verdict(name, summary string, status gate.Status, failures ...gate.Finding) {
	if status == gate.Failed && failures == nil {
		failures = []gate.Finding{{Message: summary}}
	}
	f.checks = append(f.checks, gate.Check{
		Name: name, Status: status, Passed: status != gate.Failed, Summary: summary, Failures: orEmpty(failures), Warnings: []gate.Finding{},
	})
}

func (f *freezer) failed() bool {
	return f.gated != nil && !f.gated.Passed || slices.ContainsFunc(f.checks, func(c gate.Check) bool { return !c.Passed })
}

// finish prints the result: the gate's, if it ran, with the lock's checks after its own.
func (f *freezer) finish(outcome, conclusion string) error {
	checks := f.checks
	if f.gated != nil {
		checks = slices.Concat(f.gated.Checks, f.checks)
	}
	f.result(struct {
		*gate.Report
		Passed  bool         `json:"passed"`
		Checks  []gate.Check `json:"checks"`
		Lock    string       `json:"lock"`
		Outcome string       `json:"outcome"`
	}{f.gated, !f.failed(), checks, lock.Path(f.path), outcome}, func(w io.Writer) {
		if f.gated != nil {
			printGate(w, f.gated)
			fmt.Fprintln(w)
		}
		for _, c := range f.checks {
			fmt.Fprintf(w, "%-7s %-13s  %s\n", c.Status, c.Name, c.Summary)
			for _, finding := range c.Failures {
				if finding.Message != c.Summary {
					fmt.Fprintf(w, "        %s\n", finding.Message)
				}
				if finding.Replay != "" {
					fmt.Fprintf(w, "        replay: %s\n", finding.Replay)
				}
			}
		}
		fmt.Fprintln(w, conclusion)
	})
	if i := slices.IndexFunc(checks, func(c gate.Check) bool { return !c.Passed }); i >= 0 {
		fmt.Fprintf(f.stderr, "pcgd: %s: %s failed: %s\n", f.path, checks[i].Name, checks[i].Summary)
		return errReported
	}
	return nil
}
