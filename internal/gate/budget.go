package gate

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/internal/sysmem"
	"github.com/pcgd/pcgd/stagegraph"
)

// sampleEvery is how often the memory of a build is read.
const sampleEvery = 10 * time.Millisecond

// Spending is where one build's time and memory went.
type Spending struct {
	Slowest   uint32
	SlowestMS int64
	// PeakBytes covers this process and all below it. It is 0 where the system does not say.
	PeakBytes int64
	// Hungriest is the stage during which the memory grew most.
	Hungriest uint32
}

// Spend builds a recipe's seed with no cache, and watches what that takes.
func Spend(ctx context.Context, recipe *stagegraph.Recipe, options engine.Options) (Trace, error) {
	trace := Trace{Source: recipe.Plan.SourceDigest()}
	spent := &trace.Spending
	var mu sync.Mutex
	var most int64
	began, held := map[uint32]time.Time{}, map[uint32]int64{}
	took := map[uint32]time.Duration{}
	sample := func() int64 {
		now := sysmem.Family(os.Getpid())
		spent.PeakBytes = max(spent.PeakBytes, now)
		for id, before := range held {
			if now-before > most {
				most, spent.Hungriest = now-before, id
			}
		}
		return now
	}
	options.Cache = nil
	options.Progress = func(p engine.Progress) {
		mu.Lock()
		defer mu.Unlock()
		switch id := p.Stage.ID; p.Permille {
		case 0:
			held[id] = sample()
			began[id] = time.Now()
		case 1000:
			if took[id] += time.Since(began[id]); took[id] > took[spent.Slowest] {
				spent.Slowest = id
			}
			sample()
			delete(held, id)
		}
	}
	done := make(chan error, 1)
	go func() {
		_, err := engine.Build(ctx, recipe, options)
		done <- err
	}()
	for {
		select {
		case err := <-done:
			if sample(); err != nil {
				trace.Error = err.Error()
			}
			spent.SlowestMS = took[spent.Slowest].Milliseconds()
			return trace, ctx.Err()
		case <-time.After(sampleEvery):
			mu.Lock()
			sample()
			mu.Unlock()
		}
	}
}

// slowest returns the seed that took longest, or settles the check and returns nil.
func (j *judge) slowest(ctx context.Context, c *Check, set bool) (*measure.Row, error) {
	if !set {
		c.skip("none is set")
		return nil, nil
	}
	if err := j.needRows(ctx); err != nil {
		return nil, err
	}
	if j.worldless {
		j.skipWorldless(c)
		return nil, nil
	}
	return new(slices.MaxFunc(j.built(), func(a, b measure.Row) int { return cmp.Compare(a.Cost.Millis, b.Cost.Millis) })), nil
}

func (j *judge) spending(ctx context.Context, row *measure.Row) (Spending, error) {
	trace, err := j.traced(ctx, Setting{Seed: row.Seeds.Initial, Workers: j.Workers, Spend: true})
	if err != nil {
		return Spending{}, err
	}
	return trace.Spending, nil
}

func (j *judge) checkTime(ctx context.Context, c *Check) error {
	row, err := j.slowest(ctx, c, j.Rules.MaxSeconds > 0)
	if row == nil {
		return err
	}
	seconds, limit := float64(row.Cost.Millis)/1000, ratio(j.Rules.MaxSeconds)
	if c.Summary = fmt.Sprintf("the slowest seed took %g s; max_seconds is %g", seconds, limit); seconds <= limit {
		return nil
	}
	spent, err := j.spending(ctx, row)
	j.fail(c, j.stageOr(spent.Slowest), row.Seeds.Initial, "the build took %g s, above max_seconds = %g; this stage is the slowest, at %g s", seconds, limit, float64(spent.SlowestMS)/1000)
	return err
}

func (j *judge) checkMemory(ctx context.Context, c *Check) error {
	row, err := j.slowest(ctx, c, j.Rules.MaxMemoryMiB > 0)
	if row == nil {
		return err
	}
	spent, err := j.spending(ctx, row)
	what := "all its processes"
	if spent.PeakBytes == 0 {
		what = "its fields alone, since this system does not tell of processes"
	}
	const mebibyte = 1 << 20
	peak := (max(spent.PeakBytes, row.Cost.MemoryBytes) + mebibyte - 1) / mebibyte
	c.Summary = fmt.Sprintf("a build took %d MiB in %s; max_memory_mib is %d", peak, what, j.Rules.MaxMemoryMiB)
	if peak > int64(j.Rules.MaxMemoryMiB) {
		j.fail(c, j.stageOr(cmp.Or(spent.Hungriest, spent.Slowest)), row.Seeds.Initial,
			"the build took %d MiB, above max_memory_mib = %d; it grew most during this stage", peak, j.Rules.MaxMemoryMiB)
	}
	return err
}
