package client

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// Game takes a world's tiles. Its methods are called only from Tick and Close, and may call any of the session's but those.
type Game interface {
	// Commit makes a tile part of the game. On an error, which ends the session, it must have kept none of it.
	Commit(*world.Tile) error
	// Withdraw takes back a committed tile, when the session ends before it is Ready.
	Withdraw(*world.Tile)
}

// TileState is where one tile stands.
type TileState int

// Every tile ends committed, or every tile ends cancelled.
const (
	TilePending TileState = iota
	TileCommitted
	TileCancelled
)

// handover is the tiles on their way to a game.
type handover struct {
	ended   <-chan struct{}
	ticking sync.Mutex

	mu        sync.Mutex
	pending   []*world.Tile // the nearest to focus last
	focus     *[2]fixed.Length
	committed []*world.Tile
	held      map[world.TileCoord]bool
	cancelled bool
}

func (h *handover) offer(s *world.Snapshot) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.held = map[world.TileCoord]bool{}
	for _, c := range s.Coords() {
		h.pending = append(h.pending, s.Tile(c))
	}
}

// nearest returns the pending tile whose edge is nearest to a point, and of equals the first in row order.
func (h *handover) nearest(x, z fixed.Length) *world.Tile {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.pending) == 0 {
		return nil
	}
	if focus := [2]fixed.Length{x, z}; h.focus == nil || *h.focus != focus {
		h.focus = &focus
		distance := func(t *world.Tile) float64 {
			g := t.Heights().Grid
			gap := func(at, first fixed.Length, samples int) float64 {
				return max(float64(first)-float64(at), float64(at)-float64(first+fixed.Length(samples-1)*g.Spacing), 0)
			}
			return math.Hypot(gap(x, g.X, g.Cols), gap(z, g.Z, g.Rows))
		}
		slices.SortFunc(h.pending, func(a, b *world.Tile) int {
			return cmp.Or(cmp.Compare(distance(b), distance(a)), cmp.Compare(b.Coord().Z, a.Coord().Z), cmp.Compare(b.Coord().X, a.Coord().X))
		})
	}
	return h.pending[len(h.pending)-1]
}

func (h *handover) commit(t *world.Tile) (done, total int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.pending, h.committed, h.held[t.Coord()] = h.pending[:len(h.pending)-1], append(h.committed, t), true
	return len(h.committed), len(h.committed) + len(h.pending)
}

func (h *handover) cancel() (committed []*world.Tile) {
	h.mu.Lock()
	defer h.mu.Unlock()
	committed, h.pending, h.committed, h.cancelled = h.committed, nil, nil, true
	return committed
}

// Tick gives the game up to limit tiles, the nearest to (x, z) first, and returns the state. It waits
// for nothing but the game, so call it every frame. When it returns Ended, the game has the whole map
// if the session had been Ready, and otherwise has just withdrawn all that it had.
func (s *Session) Tick(x, z fixed.Length, limit int) State {
	h := &s.tiles
	h.ticking.Lock()
	defer h.ticking.Unlock()
	for ; limit > 0 && s.Status().State == Verified && !closed(h.ended); limit-- {
		t := h.nearest(x, z)
		if t == nil {
			break
		}
		if err := s.options.Game.Commit(t); err != nil {
			s.cancel(fmt.Errorf("the game could not take tile (%d, %d): %w", t.Coord().X, t.Coord().Z, err))
			break
		}
		done, total := h.commit(t)
		if s.progress(Verified, done, total); done == total {
			close(s.loaded)
		}
	}
	s.mu.Lock()
	state, reached := s.status.State, s.reached
	s.mu.Unlock()
	if state == Ended && reached != Ready {
		for _, t := range slices.Backward(h.cancel()) {
			s.options.Game.Withdraw(t)
		}
	}
	return state
}

// Tile returns where a tile stands with the game.
func (s *Session) Tile(c world.TileCoord) TileState {
	h := &s.tiles
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.cancelled:
		return TileCancelled
	case h.held[c]:
		return TileCommitted
	}
	return TilePending
}
