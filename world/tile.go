package world

import (
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stagegraph"
)

// Tile is one tile of a snapshot: its heights in millimetres, borders included, and what
// covers it. Nobody changes it, so snapshots and goroutines share it.
type Tile struct {
	heights field.Raster[int32]
	holes   []uint64 // a bit for each cell, in rows; nil if there is no hole
	coord   TileCoord
	whole   stagegraph.Range
	bounds  pyramid
	lattice Lattice
	cover   Cover
}

// NewTile makes a tile from cols × rows heights, in rows. A whole tile has l.Tile + 1
// samples a side; one with fewer is cropped on the east or the south. The heights and the
// cover are kept, not copied, so nobody may change them afterwards.
func NewTile(l Lattice, c TileCoord, cols, rows int, heights []int32, cover Cover) (*Tile, error) {
	return newTile(nil, l, c, cols, rows, heights, cover)
}

func newTile(a *arena, l Lattice, c TileCoord, cols, rows int, heights []int32, cover Cover) (*Tile, error) {
	if err := l.check(); err != nil {
		return nil, err
	}
	if !l.holds(c) {
		return nil, fmt.Errorf("tile (%d, %d) is more than %d samples from its lattice's origin", c.X, c.Z, stagegraph.MaxAddress)
	}
	if min(cols, rows) < 2 || max(cols, rows) > l.Tile+1 {
		return nil, fmt.Errorf("tile (%d, %d) has %d × %d samples; each side needs 2 to %d", c.X, c.Z, cols, rows, l.Tile+1)
	}
	t := Tile{coord: c, lattice: l, cover: cover}
	t.heights.Grid = l.grid(c, cols, rows)
	if err := cover.check(t.heights.Grid); err != nil {
		return nil, fmt.Errorf("tile (%d, %d): %w", c.X, c.Z, err)
	}
	t.holes = holeCells(t.heights.Grid, cover.Holes)
	return t.withHeights(a, heights)
}

func (l Lattice) grid(c TileCoord, cols, rows int) field.Grid {
	x, z := l.Position(field.Sample{Col: c.X * l.Tile, Row: c.Z * l.Tile})
	return field.Grid{X: x, Z: z, Cols: cols, Rows: rows, Spacing: l.Spacing}
}

// WithHeights returns a tile with the same place, size and cover, and other heights, which
// it keeps. Water keeps its level.
func (t *Tile) WithHeights(heights []int32) (*Tile, error) { return t.withHeights(nil, heights) }

func (t *Tile) withHeights(a *arena, heights []int32) (*Tile, error) {
	if len(heights) != t.heights.Len() {
		return nil, fmt.Errorf("tile (%d, %d) has %d heights for %d × %d samples", t.coord.X, t.coord.Z, len(heights), t.heights.Cols, t.heights.Rows)
	}
	next := *t
	next.heights.Values = heights
	return next.bounded(newPyramid(a, next.heights))
}

// bounded is the last step in making a tile.
func (t *Tile) bounded(p pyramid) (*Tile, error) {
	t.bounds, t.whole = p, p.at(p.top(), 0, 0)
	if !validRange(t.whole) {
		return nil, fmt.Errorf("tile (%d, %d) has a height beyond ±%d mm", t.coord.X, t.coord.Z, field.MaxHeight)
	}
	return t, nil
}

// Coord returns the tile's address.
func (t *Tile) Coord() TileCoord { return t.coord }

// Heights returns the tile's place, size and millimetres. The caller must not change them.
func (t *Tile) Heights() field.Raster[int32] { return t.heights }

// Range returns the tile's lowest and highest sample.
func (t *Tile) Range() stagegraph.Range { return t.whole }

// HasHoles reports whether any cell of the tile is a hole.
func (t *Tile) HasHoles() bool { return t.holes != nil }

// Hole reports whether a cell, counted from the tile's north-west one, is a hole.
func (t *Tile) Hole(col, row int) bool {
	return t.holes != nil && t.hasCell(col, row) && t.holeBit(row*(t.heights.Cols-1)+col)
}

func (t *Tile) holeBit(i int) bool { return t.holes[i>>6]>>(i&63)&1 != 0 }

func (t *Tile) hasCell(col, row int) bool {
	return uint(col) < uint(t.heights.Cols-1) && uint(row) < uint(t.heights.Rows-1)
}
