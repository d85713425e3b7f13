package server

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/publish"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func inProcess(context.Context, *stagegraph.Plan) (engine.Options, func(), error) {
	return engine.Options{Plugins: pcgd.Plugins()}, func() {}, nil
}

// runBuilds makes one world at a time, since a build uses every worker and may use most of the memory.
func (s *Server) runBuilds() {
	for s.closing.Err() == nil {
		ctx, cancel := context.WithCancel(s.closing)
		if m := s.nextBuild(cancel); m != nil {
			s.runBuild(ctx, m)
			s.release(m)
			debug.FreeOSMemory()
		} else {
			select {
			case <-s.wake:
			case <-ctx.Done():
			}
		}
		cancel()
	}
}

func (s *Server) nextBuild(cancel context.CancelFunc) *match {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.building = nil; len(s.queue) == 0 {
		return nil
	}
	m := s.queue[0]
	s.building, s.queue = m, slices.Delete(s.queue, 0, 1)
	m.cancel, m.users = cancel, m.users+1
	s.setState(m, matchv1.MatchState_MATCH_STATE_BUILDING)
	return m
}

// stopwatch records where the time goes.
type stopwatch struct {
	last time.Time
	laps []*matchv1.Timing
}

func (w *stopwatch) lap(name string) {
	now := time.Now()
	w.last, w.laps = now, append(w.laps, timing(name, now.Sub(w.last)))
}

func (s *Server) runBuild(ctx context.Context, m *match) {
	began := time.Now()
	clock, result := &stopwatch{last: began}, &outcome{}
	var opened *hosted
	err := s.build(ctx, m, result, clock)
	if err == nil {
		opened, err = s.openWorld(m, result)
	}
	s.changing.Lock()
	defer s.changing.Unlock()
	// Whoever stops a server may signal its plugins too, which is no fault of the match.
	interrupted := ctx.Err() != nil
	s.locked(func() { interrupted = interrupted || err != nil && s.draining })
	if interrupted { // the match has ended, or the next server resumes it
		if opened != nil {
			_ = opened.reader.Close()
		}
		s.metrics.builds.WithLabelValues(m.label(), "cancelled").Inc()
		return
	}
	if err = s.settle(m, result, opened, err); err != nil {
		s.metrics.builds.WithLabelValues(m.label(), "failed").Inc()
		m.log.Error().Msgf("its build failed: %v", err)
	} else {
		clock.lap("publish")
		s.metrics.builds.WithLabelValues(m.label(), "ready").Inc()
		s.metrics.buildSeconds.Observe(time.Since(began).Seconds())
		logTimings(m.log.Info(), clock.laps).Stringer("world", result.World).Msg("built")
	}
	s.locked(func() {
		m.timings = clock.laps
		s.conclude(m, result, opened, err)
	})
}

// settle stores how a build went, and returns why it failed. It is called with changing held.
func (s *Server) settle(m *match, result *outcome, opened *hosted, failure error) error {
	r := m.record
	r.Outcome = result
	if failure == nil {
		if failure = s.store.put(r); failure == nil {
			return nil
		}
		_ = opened.reader.Close()
	}
	_ = os.RemoveAll(s.store.worldDir(m.Generation))
	*result = outcome{Rejected: result.Rejected, Error: failure.Error()}
	switch {
	case m.Outcome != nil:
		return failure // it was once built, and the next server tries again
	case m.Started > 0:
		return errors.Join(failure, s.store.delete(m.ID)) // a restart draws another seed
	}
	return errors.Join(failure, s.store.put(r))
}

// conclude is called with both locks held.
func (s *Server) conclude(m *match, result *outcome, opened *hosted, failure error) {
	if m.Outcome, m.failure = result, failure; failure != nil {
		s.setState(m, matchv1.MatchState_MATCH_STATE_FAILED)
		return
	}
	m.world = opened
	s.setState(m, matchv1.MatchState_MATCH_STATE_READY)
}

// build saves a match's world. None of its buffers or processes outlives the call.
func (s *Server) build(ctx context.Context, m *match, into *outcome, clock *stopwatch) (err error) {
	defer s.recovered("a build", &err)
	if err := s.checkVolume(ctx, m); err != nil {
		return err
	}
	recipe, options, release, err := s.equip(ctx, m)
	if err != nil {
		return err
	}
	defer release()
	clock.lap("prepare")
	trace := startTrace(ctx, recipe, &options)
	options.Progress = func(p engine.Progress) {
		s.locked(func() {
			m.progress.update(p, len(recipe.Plan.Stages))
			m.watchers.notify(wholeMatch)
		})
	}
	result, err := engine.Build(ctx, recipe, options)
	if rejected := (*engine.RejectedError)(nil); errors.As(err, &rejected) {
		into.Rejected = attempts(rejected.Attempts)
	}
	if err != nil {
		return err
	}
	clock.lap("generate")
	for _, r := range result.Rejections {
		m.log.Info().Msg(r.String())
	}
	for _, warning := range result.Warnings {
		m.log.Warn().Msg(warning)
	}
	*into = outcome{World: result.World.Digests.World, Stages: trace.finish(ctx, result.World), Rejected: attempts(result.Rejections)}
	if before := m.Outcome; before != nil && before.World != into.World {
		return fmt.Errorf("it was built again as world %v, but had been %v; restore its folder from a backup, or end it", into.World, before.World)
	}
	defer clock.lap("save")
	return s.save(ctx, m, result.World, options.Workers)
}

func (s *Server) save(ctx context.Context, m *match, w *world.World, workers int) error {
	defer files.SyncDir(s.store.path(worldsName))
	return w.Save(ctx, s.store.worldDir(m.Generation), world.SaveOptions{Workers: workers})
}

func attempts(rejections []engine.Rejection) (list []attempt) {
	for _, r := range rejections {
		list = append(list, attempt{r.Seed, r.Stage.Name(), r.Reason})
	}
	return list
}

// Hosting says how to host a world that is already built. Every field is optional.
type Hosting struct {
	ID     string
	Hidden bool
	Assets map[stage.AssetID][]byte
	Stages []publish.StageDigest
}

// Host adds a match that is ready at once, and returns its descriptor. It keeps no part of w.
func (s *Server) Host(ctx context.Context, w *world.World, h Hosting) (*matchv1.Descriptor, error) {
	s.changing.Lock()
	defer s.changing.Unlock()
	var err error
	if s.locked(func() { err = s.room() }); err != nil {
		return nil, err
	}
	if h.ID != "" && !idPattern.MatchString(h.ID) || s.matches[h.ID] != nil {
		return nil, fmt.Errorf("the match id %q is taken or not valid", h.ID)
	}
	src, err := s.store.keepSource(w.Name, w.Plan, h.Assets)
	if err != nil {
		return nil, err
	}
	m := s.newMatch(s.newRecord(h.ID, src, &w.Seeds.Initial, byRequest, h.Hidden || w.Plan.Hidden()))
	result := &outcome{World: w.Digests.World, Stages: h.Stages}
	if err := s.save(ctx, m, w, 0); err != nil {
		return nil, err
	}
	opened, err := s.openWorld(m, result)
	if err != nil {
		return nil, err
	}
	if err := s.settle(m, result, opened, nil); err != nil {
		return nil, err
	}
	s.locked(func() {
		s.matches[m.ID] = m
		s.conclude(m, result, opened, nil)
	})
	return opened.Descriptor, nil
}
