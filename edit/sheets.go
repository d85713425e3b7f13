package edit

import (
	"context"
	"slices"

	"github.com/pcgd/pcgd/world"
)

// sheets are the tiles that a view has at one scale, with a snapshot of each surface. Nobody changes them.
type sheets struct {
	*scale
	stacks    []*stack // in row order; nil where a tile is not loaded
	snapshots [surfaces]*world.Snapshot
	count     int
	bytes     int64
}

func newSheets(sc *scale, stacks []*stack) (*sheets, error) {
	empty, err := world.NewSnapshot(sc.lattice())
	if err != nil {
		return nil, err
	}
	s := &sheets{scale: sc, stacks: make([]*stack, sc.across*sc.down)}
	for i := range s.snapshots {
		s.snapshots[i] = empty
	}
	return s.with(stacks)
}

// with adds or replaces some tiles.
func (s *sheets) with(stacks []*stack) (_ *sheets, err error) {
	if len(stacks) == 0 {
		return s, nil
	}
	next := *s
	next.stacks = slices.Clone(s.stacks)
	for _, st := range stacks {
		slot := &next.stacks[s.index(st.bare[Pristine].Coord())]
		if *slot != nil {
			next.count, next.bytes = next.count-1, next.bytes-(*slot).bytes
		}
		*slot, next.count, next.bytes = st, next.count+1, next.bytes+st.bytes
	}
	var tiles []*world.Tile
	for surface, snapshot := range s.snapshots {
		tiles = tiles[:0]
		for _, st := range stacks {
			if t := st.shown[surface]; t != nil && t != snapshot.Tile(t.Coord()) {
				tiles = append(tiles, t)
			}
		}
		if len(tiles) == 0 {
			continue
		}
		if next.snapshots[surface], err = snapshot.With(tiles...); err != nil {
			return nil, err
		}
	}
	return &next, nil
}

// without drops some tiles that are loaded.
func (s *sheets) without(coords []world.TileCoord) *sheets {
	if len(coords) == 0 {
		return s
	}
	next := *s
	next.stacks = slices.Clone(s.stacks)
	for _, c := range coords {
		slot := &next.stacks[s.index(c)]
		*slot, next.count, next.bytes = nil, next.count-1, next.bytes-(*slot).bytes
	}
	for surface, snapshot := range s.snapshots {
		next.snapshots[surface] = snapshot.Without(coords...)
	}
	return &next
}

// following returns the same tiles in a state that differs by some marks. It loads nothing.
func (s *sheets) following(state *State, marks []mark) (*sheets, error) {
	var repaired []*stack
	for _, d := range s.damaged(marks) {
		if old := s.stacks[s.index(d.coord)]; old != nil {
			st, err := state.repair(s.scale, old, d.damage)
			if err != nil {
				return nil, err
			}
			repaired = append(repaired, st)
		}
	}
	return s.with(repaired)
}

func (s *State) coarseSheets(ctx context.Context) (*sheets, error) {
	pristine, err := s.base.coarseCopy(ctx)
	if err != nil {
		return nil, err
	}
	sc := s.base.coarseScale()
	var stacks []*stack
	for _, c := range pristine.Coords() {
		st, err := s.newStack(sc, pristine.Tile(c), true)
		if err != nil {
			return nil, err
		}
		stacks = append(stacks, st)
	}
	return newSheets(sc, stacks)
}
