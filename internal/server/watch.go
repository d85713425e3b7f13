package server

import (
	"context"

	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

// watchers are the calls that wait for a change, by player. A slow one is sent only the latest state, so
// nothing queues up for it.
type watchers map[string]map[chan struct{}]struct{}

// wholeMatch is the topic of a match's own state. No player has an empty id.
const wholeMatch = ""

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (w watchers) notify(topic string) {
	for c := range w[topic] {
		signal(c)
	}
}

func (w watchers) notifyAll() {
	for topic := range w {
		w.notify(topic)
	}
}

// watch sends what look returns, at once and whenever it changes, until look says that it is the last.
// look is called with mu held.
func watch[T proto.Message](ctx context.Context, s *Server, m *match, topic string, look func() (T, bool), send func(T) error) error {
	changed := make(chan struct{}, 1)
	s.locked(func() {
		if m.watchers[topic] == nil {
			m.watchers[topic] = map[chan struct{}]struct{}{}
		}
		m.watchers[topic][changed] = struct{}{}
	})
	defer s.locked(func() {
		if delete(m.watchers[topic], changed); len(m.watchers[topic]) == 0 {
			delete(m.watchers, topic)
		}
	})
	var sent proto.Message
	for {
		var now T
		var last bool
		s.locked(func() { now, last = look() })
		if !proto.Equal(now, sent) {
			if err := send(now); err != nil {
				return err
			}
		}
		if sent = now; last {
			return nil
		}
		select {
		case <-changed:
		case <-s.closing.Done():
			return errClosing
		case <-ctx.Done():
			return status.FromContextError(ctx.Err()).Err()
		}
	}
}

// locked runs f with mu held, and lets go even if f panics.
func (s *Server) locked(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}
