package gate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

func (j *judge) checkLandform(ctx context.Context, c *Check) error {
	if err := j.needRows(ctx); err != nil {
		return err
	}
	built := j.built()
	if len(built) == 0 {
		j.skipWorldless(c)
		return nil
	}
	histories := map[uint64][]measure.Land{}
	for _, l := range j.limits {
		missed := slices.DeleteFunc(slices.Clone(built), func(row measure.Row) bool { return l.excess(row.Land) <= 0 })
		if len(missed) == 0 {
			continue
		}
		for _, row := range missed {
			j.failSeed(row.Seeds.Initial)
		}
		worst := slices.MaxFunc(missed, func(a, b measure.Row) int { return cmp.Compare(l.excess(a.Land), l.excess(b.Land)) })
		seed := worst.Seeds.Initial
		if histories[seed] == nil {
			j.Progress(fmt.Sprintf("each stage's ground for seed %d", seed))
			var err error
			if histories[seed], err = j.history(ctx, worst); err != nil {
				return err
			}
		}
		s, why := j.blameLand(l, histories[seed])
		j.fail(c, s, seed, "%s is %.4g%s, %s, as on %d of %s; %s", l.name, l.of(worst.Land), l.unit, l.words, len(missed), plural.Count(len(built), "seed"), why)
	}
	var spans []string
	for _, m := range landMeasures[:3] {
		byValue := func(a, b measure.Row) int { return cmp.Compare(m.of(a.Land), m.of(b.Land)) }
		spans = append(spans, fmt.Sprintf("%s %.3f to %.3f", m.name, m.of(slices.MinFunc(built, byValue).Land), m.of(slices.MaxFunc(built, byValue).Land)))
	}
	if c.Summary = strings.Join(spans, ", "); len(j.limits) == 0 {
		c.skip("no thresholds; " + c.Summary)
	}
	return nil
}

// lineage lists the heights that the ground descends from, oldest first: by each stage's main
// input, or else by the first heights that it reads.
func (j *judge) lineage() []stage.Link {
	line := []stage.Link{j.groundLink()}
	for {
		n := j.node(line[0].Stage)
		var parents []stage.Link
		if main := n.Schema.Main(); main != nil {
			if link, ok := n.Args.Get(main.Name).(stage.Link); ok {
				parents = append(parents, link)
			}
		}
		for _, in := range n.Inputs {
			parents = append(parents, in.Link)
		}
		i := slices.IndexFunc(parents, func(p stage.Link) bool { return j.node(p.Stage).Schema.Output(p.Output).Port.Kind == field.KindHeight })
		if i < 0 {
			return line
		}
		line = slices.Insert(line, 0, parents[i])
	}
}

// history measures a seed's ground after each stage of its lineage.
func (j *judge) history(ctx context.Context, row measure.Row) ([]measure.Land, error) {
	options, err := j.engine(ctx)
	if err != nil {
		return nil, err
	}
	options, repay := lend(options)
	defer repay()
	line := j.lineage()
	lands := make([]measure.Land, len(line))
	var mu sync.Mutex
	options.Trace = func(s *stagegraph.Stage, o stage.Named) {
		if i := slices.Index(line[:len(line)-1], stage.Link{Stage: s.ID, Output: o.Name}); i >= 0 {
			land, _ := measure.Landform(ctx, j.Workers, field.View[int32](o.Field)) // it fails only with ctx
			mu.Lock()
			defer mu.Unlock()
			lands[i] = land
		}
	}
	// If an unsteady stage spoils this build, other checks say so, and the blame here is a guess.
	_, _ = engine.Build(ctx, j.withSeed(row.Seeds.Resolved), options)
	lands[len(line)-1] = row.Land
	return lands, ctx.Err()
}

// blameLand names the stage after which the ground misses a limit for good. If it always did, that
// is the stage that changes the relief most, since the shape is chiefly its own.
func (j *judge) blameLand(l limit, lands []measure.Land) (*stagegraph.Stage, string) {
	line := j.lineage()
	for i := len(lands) - 1; i > 0; i-- {
		if l.excess(lands[i-1]) <= 0 {
			return j.stageOr(line[i].Stage), fmt.Sprintf("before this stage it was %.4g%s", l.of(lands[i-1]), l.unit)
		}
	}
	chief, most := 0, lands[0].Relief
	for i := 1; i < len(lands); i++ {
		if change := lands[i].Relief - lands[i-1].Relief; max(change, -change) > most {
			chief, most = i, max(change, -change)
		}
	}
	return j.stageOr(line[chief].Stage), "this stage makes the most relief, and no stage brings it within bounds"
}
