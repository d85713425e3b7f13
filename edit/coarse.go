package edit

import (
	"context"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// The coarse copy has every 4th sample, or every 8th, 16th and so on, to stay within maxCoarseCells a side.
const (
	minCoarseStep    = 4
	maxCoarseCells   = 256
	maxCoarseSpacing = 10_000 * fixed.Metre // as for any lattice
	coarseTile       = 64
	coarseBatch      = 1024 // cells along the square of the world that is in memory while it is made
)

func (b *Base) coarseScale() *scale {
	step := 1
	for (step < minCoarseStep || max(b.grid.Cols, b.grid.Rows)-1 > step*maxCoarseCells) && b.grid.Spacing*fixed.Length(2*step) <= maxCoarseSpacing {
		step *= 2
	}
	return new(newScale(b.grid, step, coarseTile))
}

// coarseCopy reads the whole world the first time, a part at a time.
func (b *Base) coarseCopy(ctx context.Context) (*world.Snapshot, error) {
	if made := b.coarse.Load(); made != nil {
		return made, nil
	}
	palette, err := b.Materials(ctx)
	if err != nil {
		return nil, err
	}
	first, err := b.tile(ctx, world.TileCoord{})
	if err != nil {
		return nil, err
	}
	sc := b.coarseScale()
	mask := func() field.Raster[uint16] {
		return field.Raster[uint16]{Grid: sc.grid, Values: make([]uint16, sc.grid.Len())}
	}
	depths := func() field.Raster[int32] {
		return field.Raster[int32]{Grid: sc.grid, Values: make([]int32, sc.grid.Len())}
	}
	cover := world.Cover{Holes: mask(), Water: depths(), Bed: depths(), Materials: slices.Clone(palette), Underground: first.Cover().Underground}
	for i := range cover.Materials {
		cover.Materials[i].Weights = mask()
	}
	batches := newScale(b.grid, 1, max(coarseBatch/b.fine.tile, 1)*b.fine.tile)
	for batch := range batches.tiles(batches.whole()) {
		n := batches.tile / b.fine.tile
		part, err := b.source.Snapshot(ctx, func(c world.TileCoord) bool { return c.X/n == batch.X && c.Z/n == batch.Z })
		if err != nil {
			return nil, err
		}
		e := batches.blockOf(batch)
		b.pick(sc, part, block{(e.west + sc.step - 1) / sc.step, (e.north + sc.step - 1) / sc.step, (e.east+sc.step-2)/sc.step + 1, (e.south+sc.step-2)/sc.step + 1}, &cover)
	}
	var tiles []*world.Tile
	for c := range sc.tiles(sc.whole()) {
		heights := field.Raster[int32]{Grid: sc.gridOf(sc.blockOf(c))}
		heights.Values = make([]int32, heights.Len())
		copyShared(heights, cover.Bed)
		t, err := world.NewTile(sc.lattice(), c, heights.Cols, heights.Rows, heights.Values, cover)
		if err != nil {
			return nil, err
		}
		tiles = append(tiles, t)
	}
	made, err := world.NewSnapshot(sc.lattice())
	if err == nil {
		made, err = made.With(tiles...)
	}
	if err == nil {
		b.coarse.Store(made)
	}
	return made, err
}

// pick copies those of some coarse samples that a part of the world has. The heights go in the cover's Bed.
func (b *Base) pick(sc *scale, part *world.Snapshot, e block, into *world.Cover) {
	var shares []world.Share
	for row := e.north; row < e.south; row++ {
		for col := e.west; col < e.east; col++ {
			x, z := b.grid.Position(field.Sample{Col: min(col*sc.step, b.grid.Cols-1), Row: min(row*sc.step, b.grid.Rows-1)})
			depth, level, ground := part.Water(x, z)
			if ground == world.GroundAbsent {
				continue
			}
			i := row*sc.grid.Cols + col
			into.Bed.Values[i], into.Water.Values[i], into.Holes.Values[i] = int32(level-depth), int32(min(depth, field.MaxHeight)), 0
			if ground == world.GroundHole {
				into.Holes.Values[i] = field.MaskOne
			}
			shares, _ = part.Materials(shares[:0], x, z)
			for k := range min(len(shares), len(into.Materials)) {
				into.Materials[k].Weights.Values[i] = uint16(shares[k].Weight)
			}
		}
	}
}
