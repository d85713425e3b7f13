// Package groundapi serves a match's edited ground as GroundService, for a daemon and for a sidecar alike.
package groundapi

import (
	"context"
	"sync"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/volumeapi"
)

// Live is one match's ground, with what its watchers need to know. Any goroutine may use it, but
// its states must be shown in order.
type Live struct {
	*shared
	player string
}

type shared struct {
	ground  *edit.Ground
	anchors anchors
	tracker volumeapi.Tracker
	closed  chan struct{}
	once    sync.Once

	mu      sync.Mutex
	changes changes
}

// NewLive starts from the state that the ground shows, and takes the ground over.
func NewLive(g *edit.Ground) *Live {
	return &Live{shared: &shared{ground: g, closed: make(chan struct{}), changes: newChanges(g.View().State())}}
}

// For returns the same ground, with anchors that are one player's own. Without a player, they are the game's.
func (l *Live) For(player string) *Live { return &Live{l.shared, player} }

// Ground returns the ground that answers queries.
func (l *Live) Ground() *edit.Ground { return l.ground }

// State returns the last one announced. Tiles, paint and meshes are of that.
func (l *Live) State() *edit.State {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.changes.state
}

// Show previews the last of some states, and announces them all.
func (l *Live) Show(ctx context.Context, states ...*edit.State) error {
	if len(states) == 0 {
		return nil
	}
	if err := l.Preview(ctx, states[len(states)-1]); err != nil {
		return err
	}
	l.Announce(states...)
	return nil
}

// Preview shows a state to queries alone: one that is not on disk yet, or one that has areas still to come.
func (l *Live) Preview(ctx context.Context, s *edit.State, pending ...edit.Area) error {
	return l.ground.Show(ctx, s, pending...)
}

// Announce tells the watchers of each state, and serves the last one's tiles. It waits for no watcher.
// A state need not follow from the one before: it may be a repair, a rejoin or a save.
func (l *Live) Announce(states ...*edit.State) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, s := range states {
		l.changes.add(s)
	}
}

// Close ends the watches and closes the ground.
func (l *Live) Close() {
	l.once.Do(func() {
		close(l.closed)
		l.ground.Close()
	})
}
