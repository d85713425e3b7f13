package client

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// Game takes a world's tiles. Its methods are called only from Tick and Close, and may call any of the session's but those.
type Game interface {
	// Commit makes a tile part of the game. On an error, which ends the session, it must have kept none of it.
	Commit(*world.Tile) error
	// Replace gives, in row order, the committed tiles that edits or a repair have changed, all at once: with
	// them, every tile that the game has is as in the state. An error ends the session, and must leave the old ones.
	Replace(*edit.State, []*world.Tile) error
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
	total   int // set before the first offer

	mu sync.Mutex
	// These have come since the last Tick began, so that no Tick mixes two revisions.
	offered map[world.TileCoord]*world.Tile
	state   *edit.State

	pending   []*world.Tile // the nearest to focus last
	focus     *[2]fixed.Length
	committed []*world.Tile
	held      map[world.TileCoord]bool
	cancelled bool
}

// offer takes tiles that are new or have changed. However long the game takes, only the latest of each is kept.
func (h *handover) offer(s *edit.State, tiles []*world.Tile) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.held == nil {
		h.offered, h.held = map[world.TileCoord]*world.Tile{}, map[world.TileCoord]bool{}
	}
	for _, t := range tiles {
		h.offered[t.Coord()] = t
	}
	h.state = s
}

// accept makes the offered tiles pending, but for those that the game has, which it returns.
func (h *handover) accept() (s *edit.State, changed []*world.Tile) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.offered) == 0 {
		return nil, nil
	}
	h.pending, h.focus = slices.DeleteFunc(h.pending, func(t *world.Tile) bool { return h.offered[t.Coord()] != nil }), nil
	for _, t := range slices.SortedFunc(maps.Values(h.offered), rowOrder) {
		if h.held[t.Coord()] {
			changed = append(changed, t)
		} else {
			h.pending = append(h.pending, t)
		}
	}
	clear(h.offered)
	return h.state, changed
}

func rowOrder(a, b *world.Tile) int {
	return cmp.Or(cmp.Compare(a.Coord().Z, b.Coord().Z), cmp.Compare(a.Coord().X, b.Coord().X))
}

func (h *handover) replace(tiles []*world.Tile) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for i, old := range h.committed {
		if at, ok := slices.BinarySearchFunc(tiles, old, rowOrder); ok {
			h.committed[i] = tiles[at]
		}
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
			return cmp.Or(cmp.Compare(distance(b), distance(a)), rowOrder(b, a))
		})
	}
	return h.pending[len(h.pending)-1]
}

func (h *handover) commit(t *world.Tile) (done, total int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.pending, h.committed, h.held[t.Coord()] = h.pending[:len(h.pending)-1], append(h.committed, t), true
	return len(h.committed), h.total
}

func (h *handover) cancel() (committed []*world.Tile) {
	h.mu.Lock()
	defer h.mu.Unlock()
	committed, h.pending, h.committed, h.cancelled = h.committed, nil, nil, true
	return committed
}

// Tick replaces all the game's tiles that have changed, gives it up to limit new ones, the nearest to
// (x, z) first, and returns the state. It waits for nothing but the game, so call it every frame,
// throughout the match. A tile whose edits are still to come is passed over. When it returns Ended, the game has the whole map
// if the session had been Ready, and otherwise has just withdrawn all that it had.
func (s *Session) Tick(x, z fixed.Length, limit int) State {
	h := &s.tiles
	h.ticking.Lock()
	defer h.ticking.Unlock()
	if !closed(h.ended) {
		if edits, changed := h.accept(); len(changed) > 0 {
			if err := s.options.Game.Replace(edits, changed); err != nil {
				s.cancel(fmt.Errorf("the game could not take the tiles of revision %d: %w", edits.Revision(), err))
			} else {
				h.replace(changed)
			}
		}
	}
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
