package lock

import (
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/stagegraph"
)

// Changes lists how a plan differs from the frozen one, and is empty only if it does not. With the
// baseline it names each parameter, and with nil each stage.
func (l *Lock) Changes(plan *stagegraph.Plan, baseline *Baseline) (changes []string) {
	add := func(format string, args ...any) { changes = append(changes, fmt.Sprintf(format, args...)) }
	now := New(&stagegraph.Recipe{Plan: plan}, nil)
	if now.Source == l.Source {
		samePlugin := func(a, b Plugin) bool { return a.Name == b.Name && a.Declares == b.Declares && a.Version == b.Version }
		sameStage := func(a, b Stage) bool { return a.ID == b.ID && a.Uses == b.Uses && a.Settings == b.Settings }
		if now.Version != l.Version || !slices.Equal(now.Assets, l.Assets) || !slices.EqualFunc(now.Plugins, l.Plugins, samePlugin) || !slices.EqualFunc(now.Stages, l.Stages, sameStage) {
			add("the lock has been edited: its version, plugins, assets or stages are not those of its source digest")
		}
		return changes
	}
	if frozen := l.plan(baseline); frozen != nil {
		for _, d := range stagegraph.Diff(frozen, plan) {
			add("%s", d.What)
		}
	} else {
		l.outline(now, add)
	}
	if changes == nil {
		add("the source digest changes from %s to %s, through the domain, the outputs or the recipe block", l.Source.Short(), now.Source.Short())
	}
	return changes
}

// plan returns the frozen plan, if the baseline has it.
func (l *Lock) plan(baseline *Baseline) *stagegraph.Plan {
	if baseline == nil || digest.Of(baseline.Plan) != l.Source {
		return nil
	}
	plan, err := stagegraph.Decode(baseline.Plan)
	if err != nil {
		return nil
	}
	for _, s := range l.Stages {
		if found := plan.Stage(s.ID); found != nil {
			found.Label = s.Name
		}
	}
	return plan
}

func (l *Lock) stage(id uint32) *Stage {
	for i := range l.Stages {
		if l.Stages[i].ID == id {
			return &l.Stages[i]
		}
	}
	return nil
}

// outline says what the lock alone can tell.
func (l *Lock) outline(now *Lock, add func(string, ...any)) {
	if now.Version != l.Version {
		add("recipe.version changes from %d to %d", l.Version, now.Version)
	}
	for _, s := range now.Stages {
		switch was := l.stage(s.ID); {
		case was == nil:
			add("stage %q (id %d, %s) is added", s.Name, s.ID, s.Uses)
		case was.Uses != s.Uses:
			add("stage %q (id %d): uses changes from %s to %s", s.Name, s.ID, was.Uses, s.Uses)
		case was.Settings != s.Settings:
			add("stage %q (id %d): its parameters, files or plugin change", s.Name, s.ID)
		}
	}
	for _, was := range l.Stages {
		if now.stage(was.ID) == nil {
			add("stage %q (id %d, %s) is removed", was.Name, was.ID, was.Uses)
		}
	}
	for _, a := range l.Assets {
		if !slices.Contains(now.Assets, a) {
			add("no file that the recipe reads has the frozen SHA-256 %s", a.Short())
		}
	}
}

// Drift returns the first stage whose digest in a rebuilt fixture is not the frozen one, or nil. All
// that it reads is as it was, so the fault is its own. If the build failed, only what it finished counts.
func (l *Lock) Drift(frozen, rebuilt Fixture) *Stage {
	for i, s := range l.Stages {
		got, ran := rebuilt.Stages[s.Name]
		if got != frozen.Stages[s.Name] && (ran || rebuilt.World != digest.Digest{}) {
			return &l.Stages[i]
		}
	}
	return nil
}

// Volume returns the first fixture that pins a volume's regions, without its stages, or nil.
func (l *Lock) Volume() *Fixture {
	for _, f := range l.Fixtures {
		if f.Regions != (digest.Digest{}) {
			f.Stages = nil
			return &f
		}
	}
	return nil
}

// RegionsDrift describes a root of region digests that is not the fixture's, in a world that is.
func (f Fixture) RegionsDrift(root digest.Digest) string {
	return fmt.Sprintf("seed %d gives the frozen operators and ground, but its volume evaluates to the region root %s rather than %s", f.Seed, root.Short(), f.Regions.Short())
}

// NameOf returns the name under which fixtures hold a stage, which may have been relabelled since.
func (l *Lock) NameOf(id uint32) string {
	if s := l.stage(id); s != nil {
		return s.Name
	}
	return ""
}
