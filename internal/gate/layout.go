package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/stagegraph"
)

const noLayoutNote = "the recipe has no layout"

func (j *judge) hasLayout() bool {
	return slices.ContainsFunc(j.graph.Nodes, func(n stagegraph.Node) bool { return n.Stage.Decides })
}

// below reports whether part of whole is less than a rate.
func below(part, whole int, rate fixed.Ratio) bool {
	return int64(part)*int64(fixed.One) < int64(whole)*int64(rate)
}

func (j *judge) checkPassRate(ctx context.Context, c *Check) error {
	if !j.hasLayout() {
		c.skip(noLayoutNote)
		return nil
	}
	if err := j.needRows(ctx); err != nil {
		return err
	}
	rejected := j.rowsWhere(func(row measure.Row) bool { return row.Failure != nil && row.Failure.Rejected })
	playable := len(j.built())
	if playable+len(rejected) == 0 {
		j.skipWorldless(c)
		return nil
	}
	c.Summary = fmt.Sprintf("%d of %s playable; min_pass_rate is %g", playable, plural.Count(playable+len(rejected), "seed"), ratio(j.Rules.MinPassRate))
	if playable == 0 || below(playable, playable+len(rejected), j.Rules.MinPassRate) {
		j.failByStage(c, rejected, "rejected the last attempt of")
	}
	return nil
}

func (j *judge) checkRetries(ctx context.Context, c *Check) error {
	if !j.hasLayout() {
		c.skip(noLayoutNote)
		return nil
	}
	if err := j.needRows(ctx); err != nil {
		return err
	}
	// A seed that never passed is the worst of all, but only the first-try rate counts it.
	byRetries := func(a, b measure.Row) int { return cmp.Compare(len(a.Rejections), len(b.Rejections)) }
	built := j.built()
	if len(built) == 0 {
		j.skipWorldless(c)
		return nil
	}
	retried := j.rowsWhere(func(row measure.Row) bool { return len(row.Rejections) > 0 })
	firstTry, worst := len(j.rows)-len(retried), slices.MaxFunc(built, byRetries)
	c.Summary = fmt.Sprintf("%d of %s passed at the first try; the most retries were %d", firstTry, plural.Count(len(j.rows), "seed"), worst.Seeds.Retries)
	if below(firstTry, len(j.rows), j.Rules.MinFirstTryRate) {
		row := retried[0]
		if len(worst.Rejections) > 0 {
			row = worst
		}
		j.fail(c, j.stageOr(row.Rejections[0].Stage), row.Seeds.Initial, "%d of %s passed at the first try, below min_first_try_rate = %g: %s",
			firstTry, plural.Count(len(j.rows), "seed"), ratio(j.Rules.MinFirstTryRate), row.Rejections[0].Reason)
	}
	if len(worst.Rejections) > j.Rules.MaxRetries {
		r := worst.Rejections[j.Rules.MaxRetries]
		j.fail(c, j.stageOr(r.Stage), worst.Seeds.Initial, "its retries are %d, above max_retries = %d: %s", worst.Seeds.Retries, j.Rules.MaxRetries, r.Reason)
	}
	return nil
}

// checkReplay builds the subject as a client would: from its decisions, without searching.
func (j *judge) checkReplay(ctx context.Context, c *Check) error {
	switch {
	case !j.hasLayout():
		c.skip(noLayoutNote)
		return nil
	case j.unsteady:
		c.skip(unsteadyNote)
		return nil
	}
	s, err := j.needSubject(ctx, c)
	if s == nil {
		return err
	}
	options, err := j.engine(ctx)
	if err != nil {
		return err
	}
	options, repay := lend(options)
	defer repay()
	r := newRecorder()
	options.Replay = s.replay()
	result, err := engine.Build(ctx, s.recipe, tapped(options, r.run))
	blamed, how := diverge(s.recipe.Plan, s.recipe.Seed, &s.trace, &Trace{Steps: r.taken()})
	switch {
	case blamed != nil:
		j.fail(c, blamed, s.recipe.Seed, "a build and the replay of its layout differ: %s", how)
	case errors.As(err, new(*engine.StageError)):
		j.fail(c, j.groundStage(), s.recipe.Seed, "the layout cannot be replayed: %v", err)
	case err != nil:
		return err
	case result.World.Digests != s.world.Digests:
		j.fail(c, j.groundStage(), s.recipe.Seed, "the replayed world differs in its %s digest", result.World.Digests.Differences(s.world.Digests)[0])
	default:
		c.Summary = "the layout replays to the same world"
	}
	return nil
}
