package server

import (
	"context"
	"sync"
	"time"

	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

const (
	drainPoll = 20 * time.Millisecond
	// drainQuiet is how long a drain waits for the next call of a player that has no stream open.
	drainQuiet = time.Second
)

// Drain refuses new sessions and matches, lets the joins and calls that are under way finish, and closes
// the server. Once ctx is done it waits for nothing.
func (s *Server) Drain(ctx context.Context) {
	defer context.AfterFunc(ctx, s.Close)()
	s.refuseNewWork()
	for ctx.Err() == nil && s.joinsUnderWay() {
		time.Sleep(drainPoll)
	}
	s.beginClose()
	s.mu.Lock()
	web := s.web
	s.mu.Unlock()
	var group sync.WaitGroup
	group.Go(s.network.GracefulStop)
	for _, server := range web {
		group.Go(func() { _ = server.Shutdown(ctx) })
	}
	group.Wait()
	s.Close()
}

func (s *Server) refuseNewWork() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.draining = true
	s.updateHealth()
}

func (s *Server) joinsUnderWay() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.options.Now()
	for _, m := range s.matches {
		for _, session := range m.sessions {
			recent := now.Sub(session.heard) < drainQuiet
			switch {
			case session.stage >= matchv1.Stage_STAGE_READY:
			case recent, session.streams > 0 && session.stage < matchv1.Stage_STAGE_VERIFIED:
				return true
			case session.stage == matchv1.Stage_STAGE_GENERATING && !session.attended:
				return true // it has no reason to call until it is done
			}
		}
	}
	return false
}
