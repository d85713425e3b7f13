package edit

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

// block is a rectangle of samples. It leaves out its east and south edges.
type block struct{ west, north, east, south int }

func (b block) cols() int   { return b.east - b.west }
func (b block) rows() int   { return b.south - b.north }
func (b block) empty() bool { return b.east <= b.west || b.south <= b.north }

func (b block) meet(o block) block {
	return block{max(b.west, o.west), max(b.north, o.north), min(b.east, o.east), min(b.south, o.south)}
}

func (b block) join(o block) block {
	return block{min(b.west, o.west), min(b.north, o.north), max(b.east, o.east), max(b.south, o.south)}
}

// blockIn returns the samples of a grid that lie in an area.
func blockIn(g field.Grid, a Area) block {
	index := func(i fixed.Length, n int) int { return int(min(max(i, 0), fixed.Length(n))) }
	return block{
		index(fixed.CeilDiv(a.West-g.X, g.Spacing), g.Cols), index(fixed.CeilDiv(a.North-g.Z, g.Spacing), g.Rows),
		index(fixed.FloorDiv(a.East-g.X, g.Spacing)+1, g.Cols), index(fixed.FloorDiv(a.South-g.Z, g.Spacing)+1, g.Rows),
	}
}

// area runs from the block's first sample to its last.
func (b block) area(g field.Grid) (a Area) {
	a.West, a.North = g.Position(field.Sample{Col: b.west, Row: b.north})
	a.East, a.South = g.Position(field.Sample{Col: b.east - 1, Row: b.south - 1})
	return a
}

// pieces cuts a block at each multiple of side, in row order.
func (b block) pieces(side int) func(yield func(block) bool) {
	return func(yield func(block) bool) {
		for z := b.north / side * side; z < b.south && !b.empty(); z += side {
			for x := b.west / side * side; x < b.east; x += side {
				if !yield(b.meet(block{x, z, x + side, z + side})) {
					return
				}
			}
		}
	}
}

// pageOf returns the page of a block that lies within one.
func (b block) pageOf(l layer, level int64) pageKey {
	return pageKey{l, level, int32(b.west >> pageBits), int32(b.north >> pageBits)}
}

// slot is where a sample is in its page.
func slot(col, row int) int { return row&(pageSide-1)<<pageBits | col&(pageSide-1) }

func squareAround(x, z, radius fixed.Length) Area {
	return Area{x - radius, z - radius, x + radius, z + radius}
}

// eachPage visits the part of an area that lies in each page of the world.
func (d *draft) eachPage(ctx context.Context, a Area, visit func(block) error) error {
	all := blockIn(d.from.base.grid, a)
	if !all.empty() && all.cols()*all.rows() > MaxEditSamples {
		return refuse(ReasonSize, "the edit covers %d × %d samples, and one may cover %d; make it smaller", all.cols(), all.rows(), MaxEditSamples)
	}
	for b := range all.pieces(pageSide) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := visit(b); err != nil {
			return err
		}
	}
	return nil
}

// lift adds to the natural height of each sample of a block within one page. It reads the base
// only where a height may saturate, so most edits wait for no tile.
func (d *draft) lift(ctx context.Context, b block, by func(col, row int, x, z fixed.Length) int64) error {
	g, heights := d.from.base.grid, d.from.base.manifest.Range
	low, high := -field.MaxHeight-int64(heights.Min), field.MaxHeight-int64(heights.Max)
	var offsets *[pageValues]int32
	var pristine field.Raster[int32]
	for row := b.north; row < b.south; row++ {
		x, z := g.Position(field.Sample{Col: b.west, Row: row})
		for col := b.west; col < b.east; col, x = col+1, x+g.Spacing {
			rise := by(col, row, x, z)
			if rise == 0 {
				continue
			}
			if offsets == nil {
				offsets = d.write(b.pageOf(sculptLayer, 0))
			}
			old := int64(offsets[slot(col, row)])
			offset := old + rise
			if min(old, offset) < low || max(old, offset) > high {
				if pristine.Values == nil {
					var err error
					if pristine, err = d.from.heightsIn(ctx, Pristine, b); err != nil {
						return err
					}
				}
				h := int64(pristine.Row(row - b.north)[col-b.west])
				offset = saturated(saturated(h+old)+rise) - h
			}
			offsets[slot(col, row)] = int32(offset)
		}
	}
	return nil
}

// pull moves each natural height of a block within one page toward a target, by a weight.
func (d *draft) pull(ctx context.Context, b block, toward func(col, row int, x, z fixed.Length, h int64) (target, weight int64)) error {
	natural, err := d.from.heightsIn(ctx, Natural, b)
	if err != nil {
		return err
	}
	return d.lift(ctx, b, func(col, row int, x, z fixed.Length) int64 {
		h := int64(natural.Values[(row-b.north)*natural.Cols+col-b.west])
		target, weight := toward(col, row, x, z, h)
		return weighted(target-h, weight)
	})
}

func saturated(h int64) int64 { return min(max(h, -field.MaxHeight), field.MaxHeight) }

// A weight is a fraction from 0 to fullWeight.
const (
	weightBits = 16
	fullWeight = 1 << weightBits
)

// weighted rounds halves away from zero, so that lowering takes back exactly what raising gave.
func weighted(v, weight int64) int64 {
	if v < 0 {
		return -fixed.RoundShift(-v*weight, weightBits)
	}
	return fixed.RoundShift(v*weight, weightBits)
}
