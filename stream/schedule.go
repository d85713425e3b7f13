package stream

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// slot is a tile that is wanted, on its way, loaded or failed.
type slot struct {
	coord  world.TileCoord
	ranked bool // a point wants it
	askers int  // requests that wait for it
	used   int64
	job    *job
	tile   *Tile
	err    error // stays while a point wants it, so that it is not tried again
	alone  bool  // it has failed in a batch
	apart  bool  // it has failed beside other work, so nothing else runs when it is next tried
	gone   bool
}

func (t *slot) wanted() bool  { return t.ranked || t.askers > 0 }
func (t *slot) pending() bool { return t.wanted() && t.tile == nil && t.err == nil }
func (t *slot) ready() bool   { return t != nil && t.pending() && t.job == nil }

// job is one run of the engine.
type job struct {
	slots  []*slot
	cancel context.CancelFunc
	apart  bool // no other may start until it ends
	shared bool // another has run beside it
}

func (s *Stream) slot(c world.TileCoord) *slot {
	if s.slots[c] == nil {
		s.slots[c] = &slot{coord: c}
		s.all = append(s.all, s.slots[c])
	}
	return s.slots[c]
}

// update makes a change under the lock, brings the work and the loaded tiles into line with it, and tells of that.
func (s *Stream) update(change func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return ErrClosed
	}
	if err := change(); err != nil {
		return err
	}
	s.cancelUnwanted()
	s.trim()
	s.startJobs()
	s.deliver()
	s.notify()
	return nil
}

func (s *Stream) cancelUnwanted() {
	for _, j := range s.jobs {
		if j.slots == nil || slices.ContainsFunc(j.slots, (*slot).wanted) {
			continue
		}
		j.cancel()
		for _, t := range j.slots {
			t.job = nil
			s.stats.Cancelled++
		}
		j.slots = nil
	}
}

// trim forgets what nobody wants, but for the most recently used tiles that there is room for.
func (s *Stream) trim() {
	var spare []*slot
	for _, t := range s.all {
		if t.tile != nil && !t.ranked {
			spare = append(spare, t)
		}
		t.gone = t.tile == nil && t.job == nil && !t.wanted()
	}
	if over := len(spare) - min(s.options.SpareTiles, s.budget.capacity()-len(s.ranked)); over > 0 {
		slices.SortStableFunc(spare, func(a, b *slot) int { return cmp.Compare(a.used, b.used) })
		var coords []world.TileCoord
		for _, t := range spare[:over] {
			t.gone, t.tile, coords = true, nil, append(coords, t.coord)
			s.events = append(s.events, Event{Coord: t.coord})
		}
		s.snapshot.Store(s.Snapshot().Without(coords...))
	}
	s.all = slices.DeleteFunc(s.all, func(t *slot) bool {
		if t.gone {
			delete(s.slots, t.coord)
		}
		return t.gone
	})
}

// next returns the most urgent tile that nobody is making, or nil.
func (s *Stream) next() *slot {
	for _, r := range s.requests {
		for i, t := range r.slots {
			if r.tiles[i] == nil && t.ready() {
				return t
			}
		}
	}
	if i := slices.IndexFunc(s.ranked, (*slot).ready); i >= 0 {
		return s.ranked[i]
	}
	return nil
}

// batch returns a tile with its neighbours that are ready, if making the rectangle around them all is less work than making each.
func (s *Stream) batch(first *slot) (slots []*slot, coords []world.TileCoord) {
	slots, coords = []*slot{first}, []world.TileCoord{first.coord}
	side := s.budget.side
	corner := func(n int) int { return side * int(fixed.FloorDiv(int64(n), int64(side))) }
	for i := range side * side {
		if t := s.slots[world.TileCoord{X: corner(first.coord.X) + i%side, Z: corner(first.coord.Z) + i/side}]; t != first && t.ready() && !t.alone && !first.alone {
			slots, coords = append(slots, t), append(coords, t.coord)
		}
	}
	if len(slots) > 1 {
		together, _ := s.maker.areas.Cost(s.maker.area(coords...))
		if alone, _ := s.maker.areas.Cost(s.maker.area(first.coord)); together >= alone*int64(len(slots)) {
			return slots[:1], coords[:1]
		}
	}
	return slots, coords
}

func (s *Stream) startJobs() {
	for len(s.jobs) < s.budget.workers {
		first := s.next()
		if first == nil || len(s.jobs) > 0 && (first.apart || s.jobs[0].apart) {
			return
		}
		ctx, cancel := context.WithCancel(context.Background())
		slots, coords := s.batch(first)
		j := &job{slots: slots, cancel: cancel, apart: first.apart, shared: len(s.jobs) > 0}
		for _, t := range slots {
			t.job = j
		}
		for _, other := range s.jobs {
			other.shared = true
		}
		s.jobs = append(s.jobs, j)
		s.group.Go(func() {
			defer cancel()
			tiles, err := s.maker.make(ctx, coords)
			_ = s.update(func() error { // a closed stream has no use for them
				s.finish(j, tiles, err)
				return nil
			})
		})
	}
}

// finish takes in what a job made. One that was cancelled has no slots.
func (s *Stream) finish(j *job, tiles []*Tile, err error) {
	s.jobs = slices.DeleteFunc(s.jobs, func(other *job) bool { return other == j })
	if err != nil && (len(j.slots) > 1 || j.shared) {
		// In a batch the fault may be one tile's, or the area may be more than a stage takes.
		// And a plugin that dies of one run takes with it all the others that it was serving.
		for _, t := range j.slots {
			t.job, t.alone, t.apart = nil, true, len(j.slots) == 1
		}
		return
	}
	largest := s.budget.tile
	if err == nil && j.slots != nil {
		var grounds []*world.Tile
		for _, t := range tiles {
			grounds, largest = append(grounds, t.Ground), max(largest, t.bytes())
		}
		var next *world.Snapshot
		if need := s.budget.work + largest; need > s.budget.limit {
			err = &MemoryError{need, s.budget.limit}
		} else if next, err = s.Snapshot().With(grounds...); err == nil {
			s.snapshot.Store(next)
		}
	}
	for i, t := range j.slots {
		s.clock++
		if t.job, t.used = nil, s.clock; err == nil {
			t.tile = tiles[i]
			s.stats.Generated++
		} else {
			t.err = fmt.Errorf("tile (%d, %d): %w", t.coord.X, t.coord.Z, err)
			s.stats.Failed++
		}
		s.events = append(s.events, Event{t.coord, t.tile, t.err})
		s.answer(t)
	}
	if err == nil && largest > s.budget.tile {
		s.budget.tile = largest
		s.rank()
	}
}

// deliver lets go of mu while it tells of events, so that the listener may move points.
func (s *Stream) deliver() {
	if s.options.Events == nil {
		s.events = nil
	}
	for !s.delivering && len(s.events) > 0 {
		events := s.events
		s.events, s.delivering = nil, true
		s.mu.Unlock()
		for _, e := range events {
			s.options.Events(e)
		}
		s.mu.Lock()
		s.delivering = false
	}
}
