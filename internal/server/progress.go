package server

import (
	"slices"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/stagegraph"
)

// progress is how far a build's present attempt has come. Every stage counts the same.
type progress struct {
	retries int
	stages  map[*stagegraph.Stage]int // thousandths of each that has started
	total   int
}

func (p *progress) update(event engine.Progress, total int) {
	if p.stages == nil || event.Retries != p.retries {
		*p = progress{event.Retries, map[*stagegraph.Stage]int{}, total}
	}
	p.stages[event.Stage] = event.Permille
}

// summary stops short of 1000, since the world has yet to be saved.
func (p *progress) summary() (permille uint32, running []string) {
	sum := 0
	for stage, done := range p.stages {
		if sum += done; done < 1000 {
			running = append(running, stage.Name())
		}
	}
	slices.Sort(running)
	return uint32(sum / (p.total + 1)), running
}
