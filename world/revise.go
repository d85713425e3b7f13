package world

import (
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

// Revised returns the tile with a rectangle of its heights replaced, or the tile itself if
// they are the same. It is quicker than WithHeights for a small one. Water keeps its level.
func (t *Tile) Revised(part field.Raster[int32]) (*Tile, error) {
	g := t.heights.Grid
	if part.Spacing != g.Spacing || min(part.Cols, part.Rows) < 1 || part.Cols > g.Cols || part.Rows > g.Rows || len(part.Values) != part.Len() ||
		part.X < g.X || part.X > g.X+g.Spacing*fixed.Length(g.Cols-part.Cols) || (part.X-g.X)%g.Spacing != 0 ||
		part.Z < g.Z || part.Z > g.Z+g.Spacing*fixed.Length(g.Rows-part.Rows) || (part.Z-g.Z)%g.Spacing != 0 {
		return nil, fmt.Errorf("%v is not a part of tile (%d, %d), which is %v", part.Grid, t.coord.X, t.coord.Z, g)
	}
	w := windowOver(g, part.Grid)
	next := t
	for row := range part.Rows {
		if slices.Equal(t.heights.Row(w.first.Row + row)[w.first.Col:][:part.Cols], part.Row(row)) {
			continue
		}
		if next == t {
			next = new(*t)
			next.heights.Values = slices.Clone(t.heights.Values)
		}
		copy(next.heights.Row(w.first.Row + row)[w.first.Col:], part.Row(row))
	}
	if next == t {
		return t, nil
	}
	return next.bounded(t.bounds.revised(next.heights, w))
}

// WithPaint returns the tile with other paint, which it keeps. It copies no heights.
func (t *Tile) WithPaint(paint []Material) (*Tile, error) {
	next := *t
	next.cover.Paint = paint
	if err := next.cover.check(t.heights.Grid); err != nil {
		return nil, fmt.Errorf("tile (%d, %d): %w", t.coord.X, t.coord.Z, err)
	}
	return &next, nil
}

// Cover returns what lies on the tile. The caller must not change it.
func (t *Tile) Cover() Cover { return t.cover }

// TileBytes returns the memory that some tiles of one address hold, counting once what they share.
// Of a raster that reaches beyond them, it counts the part that they need. It passes over nil.
func TileBytes(tiles ...*Tile) (n int64) {
	const overhead = 1024 // the tile itself, and its lists
	seen := make([]any, 0, 64)
	count := func(first any, bytes int) {
		if !slices.Contains(seen, first) {
			seen, n = append(seen, first), n+allocated(bytes)
		}
	}
	for _, t := range tiles {
		if t == nil {
			continue
		}
		g, c := t.heights.Grid, &t.cover
		count(t, overhead)
		count(&t.bounds.leaves[0], len(t.bounds.leaves)*3/2)
		if t.holes != nil {
			count(&t.holes[0], 8*len(t.holes))
		}
		for _, r := range []field.Raster[int32]{t.heights, c.Water, c.Bed} {
			if len(r.Values) > 0 {
				count(&r.Values[0], 4*windowOver(r.Grid, g).of(r.Grid).Len())
			}
		}
		for _, m := range slices.Concat(c.Materials, c.Paint, []Material{{Weights: c.Holes}}) {
			if r := m.Weights; len(r.Values) > 0 {
				count(&r.Values[0], 2*windowOver(r.Grid, g).of(r.Grid).Len())
			}
		}
	}
	return n
}

// allocated allows for the allocator's rounding: to a page, or for a small size by up to an eighth.
func allocated(bytes int) int64 { return int64(bytes + min(bytes/4, 8<<10)) }
