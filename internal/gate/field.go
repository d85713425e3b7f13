package gate

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pcgd/pcgd/internal/plural"
)

// minParallel is the fewest workers of a parallel build, however few processors there are.
const minParallel = 4

// clockStep is the least time between a build and its repeat, so that a clock read in whole seconds has moved.
const clockStep = 1100 * time.Millisecond

// Setting is how one build is run, in processes of its own.
type Setting struct {
	Seed    uint64
	Workers int
	Scalar  bool
	Spend   bool // rather than Record
}

func (j *judge) parallel(seed uint64) Setting {
	return Setting{Seed: seed, Workers: max(j.Workers, minParallel)}
}

func serial(seed uint64) Setting { return Setting{Seed: seed, Workers: 1} }

func (j *judge) scalar(seed uint64) Setting {
	s := j.parallel(seed)
	s.Scalar = true
	return s
}

func (j *judge) probe(ctx context.Context, s Setting) (*Trace, error) {
	trace, err := j.Probe(ctx, s)
	if err == nil && trace.Source != j.report.Source {
		err = errors.New("the recipe changed while the gate ran; run it again")
	}
	return &trace, err
}

// traced is probe, once for each setting.
func (j *judge) traced(ctx context.Context, s Setting) (trace *Trace, err error) {
	if j.traces[s] == nil {
		if trace, err = j.probe(ctx, s); err != nil {
			return nil, err
		}
		j.traces[s] = trace
	}
	return j.traces[s], nil
}

// throughout compares builds of the first seed. If that has no world, its later stages never ran,
// so the first seed that has one is compared too.
func (j *judge) throughout(ctx context.Context, c *Check, compare func(seed uint64) error) error {
	first := j.recipe.Seed
	if err := compare(first); err != nil || len(c.Failures) > 0 || j.traces[j.parallel(first)].Error == "" {
		return err
	}
	if err := j.needRows(ctx); err != nil {
		return err
	}
	if j.worldless {
		j.failAlone(c)
	} else if j.subjectSeed != first {
		return compare(j.subjectSeed)
	}
	return nil
}

func (j *judge) checkRepeat(ctx context.Context, c *Check) error {
	return j.throughout(ctx, c, func(seed uint64) error { return j.repeat(ctx, c, seed) })
}

func (j *judge) repeat(ctx context.Context, c *Check, seed uint64) error {
	usual, err := j.traced(ctx, j.parallel(seed))
	if err != nil {
		return err
	}
	later := time.After(clockStep)
	if j.selected(workersCheck) { // to use the wait
		if _, err := j.traced(ctx, serial(seed)); err != nil {
			return err
		}
	}
	select {
	case <-later:
	case <-ctx.Done():
		return ctx.Err()
	}
	again, err := j.probe(ctx, j.parallel(seed))
	if err == nil {
		j.compare(c, seed, usual, again, "a build and its repeat",
			"look for a clock, unseeded randomness, map order or an output that is not written whole")
		j.unsteady = len(c.Failures) > 0
	}
	return err
}

func (j *judge) checkWorkers(ctx context.Context, c *Check) error {
	return j.vary(ctx, c, serial, fmt.Sprintf("1 worker and %d", j.parallel(j.recipe.Seed).Workers),
		"a result must not depend on how the work is divided")
}

func (j *judge) checkSIMD(ctx context.Context, c *Check) error {
	return j.vary(ctx, c, j.scalar, "vector code and scalar", "vector code must equal its reference bit for bit")
}

func (j *judge) vary(ctx context.Context, c *Check, setting func(seed uint64) Setting, pair, remedy string) error {
	if j.unsteady {
		c.skip(unsteadyNote)
		return nil
	}
	return j.throughout(ctx, c, func(seed uint64) error {
		usual, err := j.traced(ctx, j.parallel(seed))
		if err != nil {
			return err
		}
		s := setting(seed)
		other, err := j.traced(ctx, s)
		if err != nil {
			return err
		}
		j.compare(c, seed, usual, other, pair, remedy)
		if s.Scalar && usual.SIMD == other.SIMD && len(c.Failures) == 0 {
			c.Summary += ", but pcgd has no vector code for this processor"
		}
		return nil
	})
}

const unsteadyNote = "two builds of one seed differ, so a comparison would mean nothing"

func (j *judge) compare(c *Check, seed uint64, a, b *Trace, pair, remedy string) {
	c.Summary = "" // an earlier seed's
	switch s, how := diverge(j.recipe.Plan, seed, a, b); {
	case s != nil:
		j.fail(c, s, seed, "%s differ: %s; %s", pair, how, remedy)
	case a.World != b.World && a.Error+b.Error != "":
		j.fail(c, j.groundStage(), seed, "of %s, only one made a world: %s", pair, firstLine(a.Error+b.Error))
	case a.World != b.World:
		j.fail(c, j.groundStage(), seed, "%s agree at every stage and yet make different worlds, which is a fault in pcgd", pair)
	case a.Volume.Root != b.Volume.Root:
		j.fail(c, j.volumeStage(), seed, "%s have the same operators and yet evaluate them differently, first in %s, which is a fault in pcgd", pair, firstOtherRegion(a.Volume, b.Volume))
	default:
		c.Summary = pair + " agree at every stage"
		if n := len(a.Volume.Regions); n > 0 {
			c.Summary += " and in " + plural.Count(n, "region")
		}
		if a.Error != "" {
			c.Summary += " that ran before the build failed"
		}
	}
}
