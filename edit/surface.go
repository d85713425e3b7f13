package edit

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/world"
)

// Surface is one of the grounds that a query can ask about.
type Surface uint8

// The surfaces.
const (
	Modified Surface = iota // the ground as it is now
	Natural                 // without the features
	Pristine                // as it was generated
	Water                   // the water's surface; there is no data where it is dry
	Top                     // what a character stands on: Modified, or a deck above it

	surfaces = iota
)

var errSurface = errors.New("there is no such surface")

// heightsIn returns a fresh copy of the heights of a block within the world.
// The surface is not Water. It loads what it needs of the base.
func (s *State) heightsIn(ctx context.Context, surface Surface, e block) (field.Raster[int32], error) {
	fine := &s.base.fine
	heights := field.Raster[int32]{Grid: fine.gridOf(e), Values: make([]int32, e.cols()*e.rows())}
	// A tile that would give only a border is not loaded.
	inner := block{min(e.west+1, e.east-1), min(e.north+1, e.south-1), max(e.east-1, e.west+1), max(e.south-1, e.north+1)}
	if inner.empty() {
		inner = e
	}
	for c := range fine.tiles(inner) {
		t, err := s.base.tile(ctx, c)
		if err != nil {
			return field.Raster[int32]{}, err
		}
		copyShared(heights, t.Heights())
	}
	if surface != Pristine {
		s.addSculpt(fine, e, heights)
	}
	if surface == Modified || surface == Top {
		s.addFeatures(e.area(fine.grid), heights, false)
	}
	if surface == Top {
		s.addFeatures(e.area(fine.grid), heights, true)
	}
	return heights, nil
}

// Heights returns a copy of a whole surface, other than Water.
func (s *State) Heights(ctx context.Context, surface Surface) (field.Raster[int32], error) {
	if surface >= surfaces || surface == Water {
		return field.Raster[int32]{}, errors.New("only the surfaces of the ground have a height everywhere")
	}
	b := s.base
	all := field.Raster[int32]{Grid: b.grid, Values: make([]int32, b.grid.Len())}
	coords := slices.Collect(b.fine.tiles(b.fine.whole()))
	return all, stage.Parallel(ctx, runtime.GOMAXPROCS(0), len(coords), func(_, i int) error {
		e := b.fine.blockOf(coords[i])
		e.west, e.north = e.west+min(e.west, 1), e.north+min(e.north, 1) // so that no two write one sample
		part, err := s.heightsIn(ctx, surface, e)
		if err == nil {
			copyShared(all, part)
		}
		return err
	})
}

// Paint returns a copy of how much of each sample of the world is covered by each material that has paint, by id.
func (s *State) Paint() []world.Material { return s.paintOn(&s.base.fine, s.base.fine.whole()) }

// pagesUnder visits each page of a layer that gives any of some samples, with those samples.
func (s *State) pagesUnder(sc *scale, e block, l layer) iter.Seq2[*page, block] {
	domain := s.base.grid
	span := func(page int32, samples int) (int, int) {
		first, last := (int(page)<<pageBits+sc.step-1)/sc.step, int(page+1)<<pageBits-1
		if last >= samples-1 {
			return first, samples
		}
		return first, last/sc.step + 1
	}
	region := func(sample, samples int) int32 {
		return int32(min(sample*sc.step, samples-1) >> (pageBits + regionBits))
	}
	return func(yield func(*page, block) bool) {
		for z := region(e.north, domain.Rows); z <= region(e.south-1, domain.Rows); z++ {
			i, _ := searchRegions(s.regions, regionKey{region(e.west, domain.Cols), z})
			for ; i < len(s.regions) && s.regions[i].key.z == z && s.regions[i].key.x <= region(e.east-1, domain.Cols); i++ {
				for _, p := range s.regions[i].pages {
					var on block
					on.west, on.east = span(p.key.x, domain.Cols)
					on.north, on.south = span(p.key.z, domain.Rows)
					if on = on.meet(e); p.key.layer == l && !on.empty() && !yield(p, on) {
						return
					}
				}
			}
		}
	}
}

// pageRow returns a page's values at one row of the samples that it gives. They are in buffer unless the scale is whole.
func (s *State) pageRow(sc *scale, p *page, on block, row int, buffer *[pageSide]int32) []int32 {
	domain := s.base.grid
	values := p.values[min(row*sc.step, domain.Rows-1)%pageSide*pageSide:][:pageSide]
	if sc.step == 1 {
		return values[on.west%pageSide:][:on.cols()]
	}
	picked := buffer[:0]
	for col := on.west; col < on.east; col++ {
		picked = append(picked, values[min(col*sc.step, domain.Cols-1)%pageSide])
	}
	return picked
}

// addSculpt turns pristine heights into natural ones.
func (s *State) addSculpt(sc *scale, e block, heights field.Raster[int32]) {
	var buffer [pageSide]int32
	for p, on := range s.pagesUnder(sc, e, sculptLayer) {
		for row := on.north; row < on.south; row++ {
			into := heights.Row(row - e.north)[on.west-e.west:]
			for i, offset := range s.pageRow(sc, p, on, row, &buffer) {
				into[i] = int32(min(max(int64(into[i])+int64(offset), -field.MaxHeight), field.MaxHeight))
			}
		}
	}
}

// addFeatures shapes the heights of an area by the decks or by all the others.
func (s *State) addFeatures(a Area, heights field.Raster[int32], decks bool) {
	for _, f := range s.features.list {
		if f.Deck == decks && f.area.meets(a) {
			f.shape(heights)
		}
	}
}

// paintOn returns the cover of each material that has paint on some samples, by id.
func (s *State) paintOn(sc *scale, e block) (paint []world.Material) {
	var buffer [pageSide]int32
	g := sc.gridOf(e)
	for p, on := range s.pagesUnder(sc, e, paintLayer) {
		k, found := slices.BinarySearchFunc(paint, p.key.level, func(m world.Material, id int64) int { return cmp.Compare(m.ID, id) })
		for row := on.north; row < on.south; row++ {
			for i, cover := range s.pageRow(sc, p, on, row, &buffer) {
				if cover <= 0 {
					continue
				}
				if !found {
					paint, found = slices.Insert(paint, k, world.Material{ID: p.key.level, Weights: field.Raster[uint16]{Grid: g, Values: make([]uint16, g.Len())}}), true
				}
				paint[k].Weights.Values[(row-e.north)*g.Cols+on.west-e.west+i] = uint16(min(cover, field.MaskOne))
			}
		}
	}
	return paint
}

// Snapshot makes the tiles of a surface for which keep returns true, or all if it is nil. It waits for the base.
// A tile's paint is in its Cover. Water has a hole wherever it is dry.
func (s *State) Snapshot(ctx context.Context, surface Surface, keep func(world.TileCoord) bool) (*world.Snapshot, error) {
	if surface >= surfaces {
		return nil, errSurface
	}
	if surface == Pristine {
		s = Unedited(s.base)
	}
	stacks, err := s.stacks(ctx, keep, surface == Water)
	if err != nil {
		return nil, err
	}
	tiles := make([]*world.Tile, len(stacks))
	for i, st := range stacks {
		tiles[i] = st.shown[surface]
	}
	empty, err := world.NewSnapshot(s.base.fine.lattice())
	if err != nil {
		return nil, err
	}
	return empty.With(tiles...)
}

// stacks makes the tiles for which keep returns true, or all if it is nil.
func (s *State) stacks(ctx context.Context, keep func(world.TileCoord) bool, water bool) ([]*stack, error) {
	const fewTiles = 9 // more than these are quicker to load together, and would only flush the base's cache
	b := s.base
	coords := slices.DeleteFunc(slices.Collect(b.fine.tiles(b.fine.whole())), func(c world.TileCoord) bool { return keep != nil && !keep(c) })
	load := b.tile
	if len(coords) > fewTiles {
		all, err := b.source.Snapshot(ctx, keep)
		if err != nil {
			return nil, err
		}
		load = func(ctx context.Context, c world.TileCoord) (*world.Tile, error) {
			if t := all.Tile(c); t != nil {
				return t, nil
			}
			return b.tile(ctx, c)
		}
	}
	stacks := make([]*stack, len(coords))
	return stacks, stage.Parallel(ctx, runtime.GOMAXPROCS(0), len(coords), func(_, i int) error {
		t, err := load(ctx, coords[i])
		if err == nil {
			stacks[i], err = s.newStack(&b.fine, t, water)
		}
		return err
	})
}
