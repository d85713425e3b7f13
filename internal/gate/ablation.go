package gate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/stagegraph"
)

func (j *judge) checkAblation(ctx context.Context, c *Check) error {
	if j.unsteady {
		c.skip(unsteadyNote)
		return nil
	}
	s, err := j.needSubject(ctx, c)
	if s == nil {
		return err
	}
	idle := 0
	for i := range j.recipe.Plan.Stages {
		st := &j.recipe.Plan.Stages[i]
		a, why := Ablation{Outputs: []Change{}}, "the world is the same without it"
		switch {
		case st.Disabled:
			a.Note = "the recipe switches it off"
		case j.node(st.ID) == nil:
			a.Idle, a.Note, why = true, "no output needs it", "no output needs it"
		default:
			j.Progress(fmt.Sprintf("without %v", st))
			if a, err = j.without(ctx, s, map[uint32]bool{st.ID: true}); err != nil {
				return fmt.Errorf("without %v: %w", st, err)
			}
		}
		if j.entry(st.ID).Ablation = &a; !a.Idle {
			continue
		}
		message := "it is idle: " + why + "; remove it, or give it work"
		if idle++; j.Rules.ForbidIdle {
			j.fail(c, st, s.recipe.Seed, "%s", message)
		} else {
			c.Warnings = append(c.Warnings, j.finding(c, st, s.recipe.Seed, message))
		}
	}
	for _, owner := range j.recipe.Plan.Owners {
		if err := j.weigh(ctx, c, s, owner); err != nil {
			return fmt.Errorf("without owner %q: %w", owner, err)
		}
	}
	c.Summary = fmt.Sprintf("%s switched off in turn, %d idle; %s", plural.Count(len(j.graph.Nodes), "stage"), idle, plural.Count(len(j.Rules.Owners), "owner budget"))
	return nil
}

// weigh switches off all of an owner's stages at once, and holds it to its budget.
func (j *judge) weigh(ctx context.Context, c *Check, s *subject, name string) (err error) {
	var own []*stagegraph.Stage
	off := map[uint32]bool{}
	for _, n := range j.graph.Nodes {
		if n.Stage.Owner == name {
			own, off[n.Stage.ID] = append(own, n.Stage), true
		}
	}
	owner := Owner{Name: name, Ablation: Ablation{Outputs: []Change{}, Idle: true, Note: "none of its stages runs"}}
	if len(own) == 1 {
		owner.Ablation = *j.entry(own[0].ID).Ablation
	} else if len(own) > 1 {
		j.Progress(fmt.Sprintf("without owner %q", name))
		if owner.Ablation, err = j.without(ctx, s, off); err != nil {
			return err
		}
	}
	if i := slices.IndexFunc(j.Rules.Owners, func(b Budget) bool { return b.Name == name }); i >= 0 {
		low, high := ratio(j.Rules.Owners[i].MinShare), ratio(j.Rules.Owners[i].MaxShare)
		owner.MinShare, owner.MaxShare = unless(low, 0), unless(high, unbounded)
		const verdict = "owner %q makes %.3g of the ground (%.3g m), %s = %g; %s"
		switch a := owner.Ablation; {
		case a.Share < low:
			j.fail(c, j.heaviest(name, own), s.recipe.Seed, verdict, name, a.Share, a.Ground, "below its min_share", low, "strengthen it, since later owners are making up for it")
		case a.Share > high && owner.MaxShare != nil:
			j.fail(c, j.heaviest(name, own), s.recipe.Seed, verdict, name, a.Share, a.Ground, "above its max_share", high, "weaken it, or build the structure that it stands in for")
		}
	}
	j.report.Owners = append(j.report.Owners, owner)
	return nil
}

// heaviest returns the stage that moves the ground most, of an owner's that run; or else any that it has.
func (j *judge) heaviest(owner string, own []*stagegraph.Stage) *stagegraph.Stage {
	if len(own) > 0 {
		return slices.MaxFunc(own, func(a, b *stagegraph.Stage) int {
			return cmp.Compare(j.entry(a.ID).Ablation.Ground, j.entry(b.ID).Ablation.Ground)
		})
	}
	stages := j.recipe.Plan.Stages
	if i := slices.IndexFunc(stages, func(s stagegraph.Stage) bool { return s.Owner == owner }); i >= 0 {
		return &stages[i]
	}
	return j.groundStage()
}

// unless returns a bound, or nil where it is the default.
func unless(bound, unset float64) *float64 {
	if bound == unset {
		return nil
	}
	return &bound
}
