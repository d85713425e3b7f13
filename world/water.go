package world

import (
	"math"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

// levelAt blends the levels of the wet samples around a point, which keeps a lake flat and
// lets its shore follow the ground. wet is their weight, of blendOne.
func (c *Cover) levelAt(x, z fixed.Length) (level fixed.Length, wet, deepest int64) {
	if len(c.Water.Values) == 0 {
		return 0, 0, 0
	}
	var sum int64
	b := blendAt(c.Water.Grid, 2*x, 2*z)
	for k, i := range b.index {
		if d := int64(c.Water.Values[i]); d > 0 && b.weight[k] > 0 {
			sum, wet, deepest = sum+b.weight[k]*(d+int64(c.Bed.Values[i])), wet+b.weight[k], max(deepest, d)
		}
	}
	if wet == 0 {
		return 0, 0, 0
	}
	return fixed.Length(fixed.RoundDiv(sum, wet)), wet, deepest
}

// WaterSurface returns a tile of the water's levels, with a hole in each cell that no water
// reaches. At a shore it runs on under the ground, which Above cuts off.
func (t *Tile) WaterSurface() *Tile {
	g := t.heights.Grid
	sheet := *t
	sheet.cover, sheet.holes = Cover{}, slices.Repeat([]uint64{math.MaxUint64}, ((g.Cols-1)*(g.Rows-1)+63)/64)
	if !anyAbove(t.cover.Water, g) {
		return &sheet
	}
	levels, wet := t.wetLevels()
	for i, is := range wet {
		if !is {
			continue
		}
		col, row := i%g.Cols, i/g.Cols
		for z := max(row-1, 0); z <= min(row+1, g.Rows-1); z++ {
			for x := max(col-1, 0); x <= min(col+1, g.Cols-1); x++ {
				if j := z*g.Cols + x; !wet[j] {
					levels[j] = min(levels[j], levels[i]) // level into a bank, and down a cliff
				}
				if cell := z*(g.Cols-1) + x; x <= col && z <= row && t.hasCell(x, z) {
					sheet.holes[cell>>6] &^= 1 << (cell & 63)
				}
			}
		}
	}
	sheet.heights.Values = levels
	sheet.bounds = newPyramid(nil, sheet.heights)
	sheet.whole = sheet.bounds.at(sheet.bounds.top(), 0, 0)
	return &sheet
}

// wetLevels returns the water's level at each sample that it reaches, and the ground elsewhere.
func (t *Tile) wetLevels() (levels []int32, wet []bool) {
	g, water := t.heights.Grid, t.cover.Water
	levels, wet = slices.Clone(t.heights.Values), make([]bool, g.Len())
	w, step := windowOver(water.Grid, g), int(water.Spacing/g.Spacing)
	west, north := int((water.X-g.X)/g.Spacing), int((water.Z-g.Z)/g.Spacing)
	for r := w.first.Row; r <= w.last.Row; r++ {
		for c := w.first.Col; c <= w.last.Col; c++ {
			if water.Values[r*water.Cols+c] <= 0 {
				continue
			}
			for row := max(north+(r-1)*step+1, 0); row < min(north+(r+1)*step, g.Rows); row++ {
				for col := max(west+(c-1)*step+1, 0); col < min(west+(c+1)*step, g.Cols); col++ {
					i := row*g.Cols + col
					if wet[i] {
						continue
					}
					level, share, deepest := t.cover.levelAt(g.Position(field.Sample{Col: col, Row: row}))
					if share < blendOne {
						level = min(level, fixed.Length(int64(levels[i])+deepest))
					}
					if share > 0 {
						levels[i], wet[i] = int32(min(level, field.MaxHeight)), true
					}
				}
			}
		}
	}
	return levels, wet
}

// Above returns the tile with a hole in each cell that is nowhere higher than that of
// another tile, which must be of the same size.
func (t *Tile) Above(ground *Tile) *Tile {
	cols, cells := t.heights.Cols, (t.heights.Cols-1)*(t.heights.Rows-1)
	next := *t
	next.holes = make([]uint64, (cells+63)/64)
	copy(next.holes, t.holes)
	a, b := t.heights.Values, ground.heights.Values
	for word, holes := range next.holes {
		for cell := word << 6; holes != math.MaxUint64 && cell < min((word+1)<<6, cells); cell++ {
			if i := int(uint32(cell)/uint32(cols-1)) + cell; a[i] <= b[i] && a[i+1] <= b[i+1] && a[i+cols] <= b[i+cols] && a[i+cols+1] <= b[i+cols+1] {
				next.holes[word] |= 1 << (cell & 63)
			}
		}
	}
	if slices.Equal(next.holes, t.holes) {
		return t
	}
	return &next
}
