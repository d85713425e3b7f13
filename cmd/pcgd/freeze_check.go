package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/gate"
	"github.com/pcgd/pcgd/internal/lock"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/stagegraph"
)

func (f *freezer) check(ctx context.Context, frozen *lock.Lock) error {
	if frozen == nil {
		if _, err := f.load(ctx, f.console, f.path); err != nil {
			return err
		}
		f.verdict("lock.source", fmt.Sprintf("there is no %s, so the recipe is not frozen; run pcgd freeze", lock.Path(f.path)), gate.Failed)
		return f.finish("unfrozen", "The recipe is not frozen.")
	}
	f.inherit(frozen)
	recipe, err := f.load(ctx, f.console, f.path)
	if err != nil {
		return err
	}
	const contradicts = "The recipe contradicts its lock."
	if changes := frozen.Changes(recipe.Plan, frozen.Baseline(f.path)); changes != nil {
		f.verdict("lock.source", fmt.Sprintf("the recipe is not frozen version %d: %s; %s", frozen.Version, changes[0], refreeze(frozen, recipe.Plan)),
			gate.Failed, findings(recipe.Plan, changes)...)
		return f.finish("contradicted", contradicts)
	}
	f.verdict("lock.source", fmt.Sprintf("the recipe is version %d, with the source digest %s", frozen.Version, frozen.Source.Short()), gate.Passed)
	// The fixtures come first, since the stage that drifted says more than a checksum does.
	if err := f.checkFixtures(ctx, recipe, frozen, "restore the plugin or the release that froze it, or raise recipe.version and freeze again"); err != nil {
		return err
	}
	switch unlisted, err := lock.CheckPlugins(frozen.Plugins, f.list); {
	case err != nil:
		f.verdict("lock.plugins", err.Error(), gate.Failed)
	case unlisted != nil:
		f.verdict("lock.plugins", lock.Unlisted(unlisted), gate.Warned)
	case frozen.Plugins != nil:
		f.verdict("lock.plugins", "each outside plugin is the program that was frozen for "+lock.Platform, gate.Passed)
	}
	if f.failed() {
		return f.finish("contradicted", contradicts)
	}
	return f.finish("unchanged", fmt.Sprintf("%s@%d is as it was frozen.", recipe.Name, frozen.Version))
}

// findings gives each change the stage that it names first, if any.
func findings(plan *stagegraph.Plan, changes []string) (list []gate.Finding) {
	for _, change := range changes {
		finding := gate.Finding{Message: change}
		for i := range plan.Stages {
			if s := &plan.Stages[i]; strings.HasPrefix(change, s.String()) {
				finding.Stage, finding.Owner = s.Name(), s.Owner
			}
		}
		list = append(list, finding)
	}
	return list
}

// checkFixtures takes a recipe with the lock's source digest.
func (f *freezer) checkFixtures(ctx context.Context, recipe *stagegraph.Recipe, frozen *lock.Lock, remedy string) error {
	var failures []gate.Finding
	for _, want := range frozen.Fixtures {
		got, err := f.fixture(ctx, recipe, frozen, want.Seed)
		if ctx.Err() != nil || f.options == nil {
			return err
		}
		if got.World == want.World && (got.Resolved != want.Resolved || !slices.Equal(slices.Sorted(maps.Keys(got.Stages)), slices.Sorted(maps.Keys(want.Stages)))) {
			f.verdict("lock.fixtures", fmt.Sprintf("the lock has been edited: seed %d gives the frozen world, but by other stages or another resolved seed than it lists; %s", want.Seed, lock.Restore), gate.Failed)
			return nil
		}
		finding := gate.Finding{Seed: want.Seed, Replay: f.replayCheck()}
		drifted := frozen.Drift(want, got)
		if drifted != nil {
			s := recipe.Plan.Stage(drifted.ID)
			finding.Stage, finding.Owner = s.Name(), s.Owner
		}
		switch {
		case got.World != want.World && got.Resolved != want.Resolved:
			// Every digest moves with the seed, so the first attempt that went otherwise is built alone.
			finding, err = f.retraced(ctx, recipe, frozen, want, got, err)
			if ctx.Err() != nil {
				return err
			}
		case drifted != nil:
			finding.Message = driftMessage(recipe.Plan.Stage(drifted.ID), want.Seed)
		case err != nil:
			finding.Message = fmt.Sprintf("seed %d no longer builds: %v", want.Seed, err)
		case got.World != want.World:
			finding.Message = fmt.Sprintf("every stage agrees for seed %d, but the world's digest is %s rather than %s", want.Seed, got.World.Short(), want.World.Short())
		case got.Regions != want.Regions:
			finding.Message = want.RegionsDrift(got.Regions)
		default:
			continue
		}
		failures = append(failures, finding)
	}
	if failures != nil {
		f.verdict("lock.fixtures", failures[0].Message+"; "+remedy, gate.Failed, failures...)
	} else {
		all := plural.Count(len(frozen.Fixtures[0].Stages), "stage")
		if frozen.Volume() != nil {
			all += " and the volume's regions"
		}
		f.verdict("lock.fixtures", fmt.Sprintf("all %s agree for seeds %d and %d", all, frozen.Fixtures[0].Seed, frozen.Fixtures[1].Seed), gate.Passed)
	}
	return nil
}

func driftMessage(s *stagegraph.Stage, seed uint64) string {
	return fmt.Sprintf("%v (owner %q, %v) is the first that drifted, for seed %d", s, s.Owner, s.Uses, seed)
}

// retraced finds the drift in a fixture that ended on another seed than it once did, or on none.
func (f *freezer) retraced(ctx context.Context, recipe *stagegraph.Recipe, frozen *lock.Lock, want, got lock.Fixture, failure error) (gate.Finding, error) {
	finding := gate.Finding{Seed: want.Seed, Replay: f.replayCheck()}
	once, plan := *recipe, *recipe.Plan
	plan.Retries, once.Plan = 0, &plan
	again, err := f.fixture(ctx, &once, frozen, want.Resolved)
	switch drifted := frozen.Drift(want, again); {
	case drifted != nil:
		s := plan.Stage(drifted.ID)
		finding.Stage, finding.Owner, finding.Message = s.Name(), s.Owner, driftMessage(s, want.Seed)
	case failure != nil:
		finding.Message = fmt.Sprintf("seed %d no longer builds: %v", want.Seed, failure)
	case err != nil:
		finding.Message = fmt.Sprintf("seed %d no longer resolves to %d: %v", want.Seed, want.Resolved, err)
	default:
		finding.Message = fmt.Sprintf("seed %d resolves to %d, which a stage rejected when it was frozen", want.Seed, got.Resolved)
	}
	return finding, err
}

func (f *freezer) replayCheck() string {
	same := f.sameGate(f.path, f.workers)
	return shellLine(slices.Concat(same[:1], []string{"freeze", "--check"}, same[2:]))
}

// fixture builds one seed. If that fails, the fixture has the stages that finished, and no world.
func (f *freezer) fixture(ctx context.Context, recipe *stagegraph.Recipe, l *lock.Lock, seed uint64) (lock.Fixture, error) {
	if f.options == nil {
		options, err := f.builder.options()
		if err != nil {
			return lock.Fixture{}, err
		}
		f.options = &options
	}
	seeded, options, bars := *recipe, *f.options, f.startBars()
	seeded.Seed, options.Progress = seed, bars.update
	built, err := gate.Digests(ctx, &seeded, options)
	bars.stop()
	fixture := lock.Fixture{Seed: seed, Resolved: built.Seeds.Resolved, World: built.Digests.World, Regions: built.Regions, Stages: map[string]digest.Digest{}}
	for _, s := range built.Stages {
		e := digest.NewEncoder("fixture")
		for _, o := range s.Outputs {
			e.Text(o.Name)
			e.Digest(o.Digest)
		}
		fixture.Stages[l.NameOf(s.ID)] = e.Sum()
	}
	return fixture, err
}
