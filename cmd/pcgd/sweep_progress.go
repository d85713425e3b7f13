package main

import (
	"os"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/internal/sweep"
	"github.com/pcgd/pcgd/stagegraph"
)

// sweepLogInterval is the least time between two lines of progress, where there is no terminal.
const sweepLogInterval = 2 * time.Second

// sweepProgress shows a sweep's failures, and how far it has come.
type sweepProgress struct {
	*console
	plan    *stagegraph.Plan
	display *mpb.Progress
	bar     *mpb.Bar
	logged  time.Time
}

func (p *sweepProgress) update(phase sweep.Phase, done, total int, row *measure.Row) {
	log := p.logger()
	if row != nil && row.Failure != nil {
		log.Warn().Msgf("seed %d has no world: %v: %s", row.Seeds.Initial, p.plan.Stage(row.Failure.Stage), row.Failure.Reason)
	}
	switch {
	case p.terminal && row == nil:
		p.stop()
		p.display = mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(40))
		p.stderr.set(p.display)
		p.bar = p.display.AddBar(int64(total),
			mpb.PrependDecorators(decor.Name(string(phase)+" "), decor.CountersNoUnit("%d of %d")),
			mpb.AppendDecorators(decor.AverageETA(decor.ET_STYLE_GO)))
	case p.terminal:
		p.bar.SetCurrent(int64(done))
	case done == 0 || done == total || p.verbose || time.Since(p.logged) >= sweepLogInterval:
		p.logged = time.Now()
		log.Info().Msgf("%s: %d of %d", phase, done, total)
	}
}

func (p *sweepProgress) stop() {
	if p.display != nil {
		p.stderr.set(os.Stderr)
		p.bar.Abort(true)
		p.display.Wait()
		p.display = nil
	}
}
