package world

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stagegraph"
)

// Cover is what lies on a tile. A raster with no values stands for none. The others have
// every n-th sample of the lattice, for an n of their own, and must reach over the whole
// tile. They may reach farther, so tiles can share one.
type Cover struct {
	Holes     field.Raster[uint16] // a mask: a cell is a hole if it is at least a half at the cell's centre
	Water     field.Raster[int32]  // the water's depth
	Bed       field.Raster[int32]  // the height that each depth was measured from, on Water's grid
	Materials []Material
	Paint     []Material // lies over the Materials with its ids; they share what it leaves bare
	// Underground names the rest of the world's palette, which only a volume can have. These have no weights.
	Underground []Material
}

// Material is one kind of surface, and where it lies.
type Material struct {
	ID      int64
	Name    string
	Weights field.Raster[uint16]
}

func (c Cover) check(tile field.Grid) error {
	if len(c.Water.Values) > 0 && (c.Bed.Grid != c.Water.Grid || len(c.Bed.Values) != len(c.Water.Values)) {
		return errors.New("its water needs a bed on the same grid")
	}
	err := errors.Join(checkCover("holes", c.Holes, tile), checkCover("water", c.Water, tile))
	for _, m := range slices.Concat(c.Materials, c.Paint) {
		err = errors.Join(err, checkCover(m.Name, m.Weights, tile))
	}
	return err
}

func checkCover[T field.Element](name string, r field.Raster[T], tile field.Grid) error {
	if len(r.Values) == 0 {
		return nil
	}
	if min(r.Cols, r.Rows) < 2 || len(r.Values)%r.Cols != 0 || len(r.Values)/r.Cols != r.Rows {
		return fmt.Errorf("%q has %d values for %d × %d samples", name, len(r.Values), r.Cols, r.Rows)
	}
	s := tile.Spacing
	reaches := func(from, origin fixed.Length, n, samples int) bool {
		length := fixed.Length(n-1) * (r.Spacing / s)
		return from <= origin && from >= -2*MaxPosition && (origin-from)%s == 0 && (origin-from)/s+fixed.Length(samples-1) <= length
	}
	if r.Spacing < s || r.Spacing > s*stagegraph.MaxStep || r.Spacing%s != 0 || !reaches(r.X, tile.X, r.Cols, tile.Cols) || !reaches(r.Z, tile.Z, r.Rows, tile.Rows) {
		return fmt.Errorf("%q is %v; it must lie on the lattice, at most %d times coarser, and reach over the tile", name, r.Grid, stagegraph.MaxStep)
	}
	return nil
}

// blendBits is the number of fraction bits of a position within a cell of a cover.
const blendBits = 12

// blend is the four samples of a cover around a point, with bilinear weights that sum to blendOne.
type blend struct {
	index  [4]int
	weight [4]int64
}

const blendOne = 1 << (2 * blendBits)

// blendAt takes a point, within g, in half millimetres, so that it can be a cell's centre.
func blendAt(g field.Grid, x2, z2 fixed.Length) blend {
	col, u := blendAxis(x2-2*g.X, 2*g.Spacing, g.Cols)
	row, v := blendAxis(z2-2*g.Z, 2*g.Spacing, g.Rows)
	const one = 1 << blendBits
	i := row*g.Cols + col
	return blend{[4]int{i, i + 1, i + g.Cols, i + g.Cols + 1}, [4]int64{(one - u) * (one - v), u * (one - v), (one - u) * v, u * v}}
}

func blendAxis(offset, spacing fixed.Length, samples int) (cell int, fraction int64) {
	cell = min(int(offset/spacing), samples-2)
	return cell, int64((offset - fixed.Length(cell)*spacing) << blendBits / spacing)
}

// of returns a mask at the point, times blendOne.
func (b *blend) of(mask []uint16) (sum int64) {
	for k, i := range b.index {
		sum += b.weight[k] * int64(mask[i])
	}
	return sum
}

// window is a rectangle of samples. It includes both corners.
type window struct{ first, last field.Sample }

// windowOver returns the fewest samples of g, at least 2 a side, that reach over a tile.
func windowOver(g, tile field.Grid) window {
	x, z := tile.Position(field.Sample{Col: tile.Cols - 1, Row: tile.Rows - 1})
	return window{
		field.Sample{Col: int((tile.X - g.X) / g.Spacing), Row: int((tile.Z - g.Z) / g.Spacing)},
		field.Sample{Col: int(fixed.CeilDiv(x-g.X, g.Spacing)), Row: int(fixed.CeilDiv(z-g.Z, g.Spacing))},
	}
}

// anyAbove reports whether r exceeds 0 at a sample that bears on a tile.
func anyAbove[T field.Element](r field.Raster[T], tile field.Grid) bool {
	if len(r.Values) == 0 {
		return false
	}
	w := windowOver(r.Grid, tile)
	for row := w.first.Row; row <= w.last.Row; row++ {
		if slices.Max(r.Row(row)[w.first.Col:w.last.Col+1]) > 0 {
			return true
		}
	}
	return false
}

// holeCells returns a bit for each cell of a tile, or nil if none is a hole.
func holeCells(tile field.Grid, mask field.Raster[uint16]) (holes []uint64) {
	if !anyAbove(mask, tile) {
		return nil
	}
	across, down := tile.Cols-1, tile.Rows-1
	for row := range down {
		for col := range across {
			x, z := tile.Position(field.Sample{Col: col, Row: row})
			if b := blendAt(mask.Grid, 2*x+tile.Spacing, 2*z+tile.Spacing); b.of(mask.Values) < field.MaskOne/2*blendOne {
				continue
			}
			if holes == nil {
				holes = make([]uint64, (across*down+63)/64)
			}
			i := row*across + col
			holes[i>>6] |= 1 << (i & 63)
		}
	}
	return holes
}
