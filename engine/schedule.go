package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/pcgd/pcgd/stage"
)

// maxPendingWrites bounds the stages whose buffers a slow disk can tie up.
const maxPendingWrites = 3

// scheduler starts tasks as their inputs appear. Only the goroutine that calls its methods
// touches it or a value's count of readers.
type scheduler struct {
	*attempt
	finished chan outcome
	written  chan *task
	running  int
	writing  int
	live     int64 // bytes in buffers and in scratch
	first    int   // every task before this one is done
	end      int   // no task from here on will start
	failure  error // of the task at end
}

type outcome struct {
	index int
	took  time.Duration
	err   error
}

func newScheduler(a *attempt) *scheduler {
	return &scheduler{attempt: a, finished: make(chan outcome), written: make(chan *task), end: len(a.tasks)}
}

// run fails as one worker would have: after an error, the tasks before the failed one go
// on, and the earliest error wins. So a race cannot decide between a retry and a failure.
func (s *scheduler) run(ctx context.Context) error {
	taskCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	for {
		for s.first < s.end && s.tasks[s.first].done {
			s.first++
		}
		if s.first == s.end || ctx.Err() != nil {
			cancel()
			if s.running == 0 {
				return errors.Join(s.failure, ctx.Err())
			}
		} else {
			s.startReady(taskCtx)
		}
		select {
		case o := <-s.finished:
			s.complete(ctx, o)
		case t := <-s.written:
			s.wrote(t)
		}
	}
}

// startReady looks only a little ahead, since each task that runs early holds a buffer longer.
func (s *scheduler) startReady(ctx context.Context) {
	for i := s.first; i < min(s.end, s.first+2*s.Workers); i++ {
		t := s.tasks[i]
		if t.started || !t.ready() {
			continue
		}
		need := t.scratch
		for _, v := range t.outputs {
			need += v.size()
		}
		full := s.running >= s.Workers || s.writing >= maxPendingWrites || s.MemoryLimit > 0 && s.live+need > s.MemoryLimit
		if full && s.running+s.writing > 0 {
			return
		}
		t.started = true
		s.running++
		s.live += need
		go func() {
			start := time.Now()
			err := s.perform(ctx, t)
			s.finished <- outcome{i, time.Since(start), err}
		}()
	}
}

func (t *task) ready() bool {
	return !slices.ContainsFunc(t.inputs, func(v *value) bool { return !v.producer.done }) &&
		!slices.ContainsFunc(t.after, func(earlier *task) bool { return !earlier.done })
}

func (s *scheduler) perform(ctx context.Context, t *task) (err error) {
	for _, v := range t.outputs {
		if v.size() == 0 {
			continue
		}
		if v.Data, err = s.Buffers.Get(int(v.size())); err != nil {
			return fmt.Errorf("no memory for output %q of %v: %w", v.link.Output, t.job.Stage, err)
		}
	}
	if err := t.run(ctx, t); err != nil {
		return err
	}
	if s.Trace != nil && t == t.job.task && t.job.source != replayed && ctx.Err() == nil {
		for _, v := range t.outputs {
			s.Trace(t.job.Stage, stage.Named{Name: v.link.Output, Field: v.Field})
		}
	}
	// A stage that was told to stop may have left its outputs half written, whatever it returned.
	return ctx.Err()
}

func (s *scheduler) complete(ctx context.Context, o outcome) {
	t := s.tasks[o.index]
	s.running--
	s.live -= t.scratch
	t.job.time += o.took
	if o.err != nil {
		if o.index < s.end {
			s.end, s.failure = o.index, o.err
			s.distrusted[t.job.key] = s.distrusted[t.job.key] || errors.Is(o.err, errCacheMiss)
		}
		return
	}
	t.done = true
	for _, v := range t.inputs {
		s.release(v)
	}
	for _, v := range t.outputs {
		v.readers++ // until they are stored
	}
	s.writing++
	if !t.store {
		s.wrote(t)
		return
	}
	go func() {
		s.store(ctx, t)
		s.written <- t
	}()
}

func (s *scheduler) wrote(t *task) {
	s.writing--
	for _, v := range t.outputs {
		s.release(v)
	}
}

func (s *scheduler) release(v *value) {
	if v.readers--; v.readers == 0 {
		s.live -= v.size()
		s.free(v)
	}
}

func (s *scheduler) awaitWrites() {
	for s.writing > 0 {
		s.wrote(<-s.written)
	}
}
