package volume

import (
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/contact"
	"github.com/pcgd/pcgd/internal/cubes"
)

// cellReader holds one cell's densities, and the bricks that they came from.
type cellReader struct {
	field   *Field
	brick   vector
	bricks  [8]*Brick // that one and those beyond its far faces, indexed as corners are, once needed
	corners cubes.Corners
}

// load reads a cell, and reports whether it has triangles.
func (r *cellReader) load(cell vector) bool {
	const bits, last = 3, BrickSide - 1
	if brick := (vector{cell[0] >> bits, cell[1] >> bits, cell[2] >> bits}); brick != r.brick {
		r.brick, r.bricks = brick, [8]*Brick{}
	}
	for i := range r.corners {
		x, y, z := int(cell[0]&last)+i&1, int(cell[1]&last)+i>>1&1, int(cell[2]&last)+i>>2
		b := &r.bricks[(x>>bits|y>>bits<<1|z>>bits<<2)&7]
		if *b == nil {
			*b = r.field.Brick(Coord{r.brick[0] + int64(x>>bits), r.brick[1] + int64(y>>bits), r.brick[2] + int64(z>>bits)})
		}
		r.corners[i] = (*b)[y&last<<(2*bits)|z&last<<bits|x&last]
	}
	rock := r.corners.Case()
	return rock != 0 && rock != 0xff
}

// triangles appends those of the loaded cell, placed from an origin.
func (r *cellReader) triangles(into []contact.Triangle, cell, origin vector) []contact.Triangle {
	const side = spacing
	low := vector{cell[0] * side, cell[1] * side, cell[2] * side}.Minus(origin)
	vertex := func(e cubes.Edge) vector {
		v := r.corners.Vertex(e, int32(side))
		return vector{int64(v[0]), int64(v[1]), int64(v[2])}
	}
	for _, edges := range cubes.Table(r.corners.Case()) {
		a := vertex(edges[0])
		b, c := vertex(edges[1]).Minus(a), vertex(edges[2]).Minus(a)
		into = append(into, contact.Triangle{Corner: low.Plus(a), Spans: [2]vector{b, c}, Normal: b.Cross(c)})
	}
	return into
}

// inRock reports whether a point is strictly within the lattice's surface. It counts the
// triangles on the way to its cell's far corner, which the surface never passes through.
func (r *cellReader) inRock(at vector) bool {
	const side = spacing
	var cell, brick, far vector
	for i := range at {
		cell[i], brick[i] = fixed.FloorDiv(at[i], side), fixed.FloorDiv(at[i], brickLength)
		far[i] = (cell[i]+1)*side - at[i]
	}
	if class := r.field.Class(Coord{brick[0], brick[1], brick[2]}); class != Uncertain {
		return class == Solid
	}
	r.load(cell)
	rock := r.corners[7] > 0
	var buffer [cubes.MaxTriangles]contact.Triangle
	for _, t := range r.triangles(buffer[:0], cell, at) {
		if moment, ok := t.Crossing(t.Normal); ok && moment == 0 {
			return false
		}
		rock = rock != t.Parts(far, vector{-1, -1, -1})
	}
	return rock
}
