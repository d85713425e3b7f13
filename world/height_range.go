package world

import (
	"math/bits"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stagegraph"
)

// HeightRange bounds Height over a rectangle of any size, edges and holes included, and may be
// wider than the truth. If some is false, no point there has a tile; if all is true, every point has.
func (s *Snapshot) HeightRange(west, north, east, south fixed.Length) (r stagegraph.Range, some, all bool) {
	l := s.lattice
	const farthest = stagegraph.MaxAddress + 4*stagegraph.MaxTile
	// A point on a cell's western or northern edge may belong to the cell before it.
	cell := func(p, origin, back fixed.Length) int64 {
		return int64(min(max(fixed.FloorDiv(min(max(p, -4*MaxPosition), 4*MaxPosition)-origin-back, l.Spacing), -farthest), farthest))
	}
	left, top, right, bottom := cell(west, l.X, 1), cell(north, l.Z, 1), cell(east, l.X, 0), cell(south, l.Z, 0)
	r = stagegraph.Range{Min: noRange[0], Max: noRange[1]}
	var covered uint64
	size := int64(l.Tile)
	add := func(t *Tile) {
		if t == nil {
			return
		}
		x, z := int64(t.coord.X)*size, int64(t.coord.Z)*size
		x0, z0, x1, z1 := max(left-x, 0), max(top-z, 0), min(right-x, int64(t.heights.Cols-2)), min(bottom-z, int64(t.heights.Rows-2))
		if x0 > x1 || z0 > z1 {
			return
		}
		covered += uint64((x1 - x0 + 1) * (z1 - z0 + 1))
		level := min(max(bits.Len64(uint64(max(x1-x0, z1-z0)))-2, leafBits), t.bounds.top())
		for row := z0 >> level; row <= z1>>level; row++ {
			for col := x0 >> level; col <= x1>>level; col++ {
				part := t.bounds.at(level, int(col), int(row))
				r.Min, r.Max = min(r.Min, part.Min), max(r.Max, part.Max)
			}
		}
	}
	x0, z0, x1, z1 := fixed.FloorDiv(left, size), fixed.FloorDiv(top, size), fixed.FloorDiv(right, size), fixed.FloorDiv(bottom, size)
	if max(x1-x0, z1-z0) < blockSide {
		for z := z0; z <= z1; z++ {
			for x := x0; x <= x1; x++ {
				add(s.Tile(TileCoord{int(x), int(z)}))
			}
		}
	} else {
		for _, b := range s.blocks {
			for _, t := range b.tiles {
				add(t)
			}
		}
	}
	some = covered > 0
	return r, some, some && covered == uint64(right-left+1)*uint64(bottom-top+1) && addressable(min(west, north)) && addressable(max(east, south))
}
