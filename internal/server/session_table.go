package server

import (
	"container/list"
	"fmt"
	"time"

	"golang.org/x/time/rate"

	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// sessionTable bounds the sessions of all matches together. One that is over is remembered while there is
// room, for its late calls and for the game's server to read.
type sessionTable struct {
	count   int
	fetches int
	over    list.List // the oldest first
	rates   map[rateKey]*rate.Limiter
}

func (t *sessionTable) init() { t.rates = map[rateKey]*rate.Limiter{} }

func (t *sessionTable) makeRoom(limit int) bool {
	if t.count >= limit && t.over.Len() > 0 {
		t.forget(t.over.Front().Value.(*session))
	}
	return t.count < limit
}

// forget takes a session that is over.
func (t *sessionTable) forget(c *session) {
	if c.place == nil {
		return
	}
	t.over.Remove(c.place)
	t.count, c.place = t.count-1, nil
	if c.match.sessions[c.id] == c {
		delete(c.match.sessions, c.id)
	}
	if c.match.players[c.player] == c {
		delete(c.match.players, c.player)
	}
}

const (
	minExpiryInterval = 10 * time.Millisecond
	maxExpiryInterval = 5 * time.Second
)

func (s *Server) runExpiry() {
	ticker := time.NewTicker(min(max(s.options.Limits.Idle/4, minExpiryInterval), maxExpiryInterval))
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			s.locked(s.expire)
			s.streams.Expire(s.options.Limits.Idle)
		case <-s.closing.Done():
			return
		}
	}
}

func (s *Server) expire() {
	now, idle, t := s.options.Now(), s.options.Limits.Idle, &s.sessions
	for t.over.Len() > 0 && now.Sub(t.over.Front().Value.(*session).heard) >= idle {
		t.forget(t.over.Front().Value.(*session))
	}
	for _, m := range s.matches {
		for id, c := range m.sessions {
			if !c.over() && c.streams == 0 && now.Sub(c.heard) >= idle {
				s.finish(c, matchv1.Stage_STAGE_LEFT, fmt.Sprintf("it made no call for %v", idle))
				delete(m.sessions, id) // so a client that was only slow is told to join again
			}
		}
	}
	t.forgetRates()
}
