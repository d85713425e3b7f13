package stream

import (
	"context"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/world"
)

// MaxTilesPerCall bounds the tiles of one call.
const MaxTilesPerCall = 4096

// request is one call of Tiles.
type request struct {
	slots []*slot
	tiles []*Tile // for each of those, once it has come
	err   error
}

// Tile is Tiles for one.
func (s *Stream) Tile(ctx context.Context, c world.TileCoord) (*Tile, error) {
	tiles, err := s.Tiles(ctx, c)
	if err != nil {
		return nil, err
	}
	return tiles[0], nil
}

// Tiles returns some tiles, and generates those that are not loaded, ahead of what points want. Callers
// share that work, which stops once nobody wants it. A tile that has failed is tried once more.
// The tiles are the caller's to keep: the budget counts only those that the stream holds.
func (s *Stream) Tiles(ctx context.Context, coords ...world.TileCoord) ([]*Tile, error) {
	if len(coords) > MaxTilesPerCall {
		return nil, fmt.Errorf("%d tiles were asked for; ask for at most %d at a time", len(coords), MaxTilesPerCall)
	}
	for _, c := range coords {
		if err := s.maker.check(c); err != nil {
			return nil, err
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r := &request{tiles: make([]*Tile, len(coords))}
	err := s.update(func() error {
		for i, c := range coords {
			t := s.slot(c)
			s.clock++
			if t.used, t.err, r.tiles[i] = s.clock, nil, t.tile; t.tile == nil {
				t.askers++
			}
			r.slots = append(r.slots, t)
		}
		s.requests = append(s.requests, r)
		return nil
	})
	if err != nil {
		return nil, err
	}
	defer s.withdraw(r)
	if err := s.await(ctx, func() (bool, error) { return r.err != nil || !slices.Contains(r.tiles, nil), r.err }); err != nil {
		return nil, err
	}
	return r.tiles, nil
}

func (s *Stream) withdraw(r *request) {
	_ = s.update(func() error { // a closed stream has cancelled everything
		for i, t := range r.slots {
			if r.tiles[i] == nil {
				t.askers--
			}
		}
		s.requests = slices.DeleteFunc(s.requests, func(other *request) bool { return other == r })
		return nil
	})
}

// answer hands a tile, or its failure, to those who asked for it.
func (s *Stream) answer(t *slot) {
	for _, r := range s.requests {
		for i, asked := range r.slots {
			switch {
			case asked != t || r.tiles[i] != nil:
			case t.err != nil:
				r.err = t.err
			default:
				r.tiles[i] = t.tile
				t.askers--
			}
		}
	}
}

// Wait returns once every tile that the named points want, and that fits, has come or failed, and Events
// has been told. With no name, it is for all points. Its error is that of the most urgent failure.
func (s *Stream) Wait(ctx context.Context, names ...string) error {
	return s.await(ctx, func() (bool, error) {
		slots := s.ranked
		if len(names) > 0 {
			slots = s.rankedFor(names)
		}
		if s.delivering || slices.ContainsFunc(slots, (*slot).pending) {
			return false, nil
		}
		if i := slices.IndexFunc(slots, func(t *slot) bool { return t.err != nil }); i >= 0 {
			return true, slots[i].err
		}
		return true, nil
	})
}

func (s *Stream) rankedFor(names []string) (slots []*slot) {
	for _, p := range s.points {
		if !slices.Contains(names, p.name) {
			continue
		}
		for _, w := range p.wants {
			if t := s.slots[w.coord]; t != nil && t.ranked {
				slots = append(slots, t)
			}
		}
	}
	return slots
}

// await calls done, with mu held, after each change until it says so.
func (s *Stream) await(ctx context.Context, done func() (bool, error)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for !s.closed {
		if ok, err := done(); ok {
			return err
		}
		if s.changed == nil {
			s.changed = make(chan struct{})
		}
		changed := s.changed
		s.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
		}
		if s.mu.Lock(); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return ErrClosed
}

func (s *Stream) notify() {
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}
