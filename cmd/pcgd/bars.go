package main

import (
	"os"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/plural"
)

// bars shows a progress bar for each running stage, on a terminal only.
type bars struct {
	console *console
	display *mpb.Progress
	mu      sync.Mutex
	running map[uint32]*mpb.Bar
}

func (c *console) startBars() *bars {
	b := &bars{console: c, running: map[uint32]*mpb.Bar{}}
	if c.terminal {
		b.display = mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(40), mpb.WithRefreshRate(40*time.Millisecond))
		c.stderr.set(b.display)
	}
	return b
}

func (b *bars) update(p engine.Progress) {
	if b.display == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	bar := b.running[p.Stage.ID]
	if bar == nil {
		name := p.Stage.Name()
		if p.Retries > 0 {
			name += " (seed " + plural.Count(p.Retries, "time") + " rejected)"
		}
		bar = b.display.AddBar(1000, mpb.BarRemoveOnComplete(),
			mpb.PrependDecorators(decor.Name(name, decor.WC{W: 16, C: decor.DindentRight | decor.DextraSpace})),
			mpb.AppendDecorators(decor.Percentage()))
		b.running[p.Stage.ID] = bar
	}
	if bar.SetCurrent(int64(p.Permille)); p.Permille == 1000 {
		delete(b.running, p.Stage.ID)
	}
}

// stop clears the bars. The engine has ended each one by then.
func (b *bars) stop() {
	if b.display != nil {
		b.console.stderr.set(os.Stderr)
		b.display.Wait()
	}
}
