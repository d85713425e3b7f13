// Package cubes defines the surface of a density field within one cell of its lattice, for meshes
// and collision alike: marching cubes (Lorensen and Cline, 1987), in integers. Rock is above 0.
package cubes

// MaxTriangles is the most that one cell has.
const MaxTriangles = 5

// Corners holds a cell's densities. Bits 0, 1 and 2 of an index are the corner's x, y and z.
type Corners [8]int16

// Case has a bit set for each corner that is in rock.
func (c *Corners) Case() uint8 {
	var bits uint8
	for i, d := range c {
		bits |= uint8(uint32(-int32(d))>>31) << i
	}
	return bits
}

// Edge is one of a cell's twelve: eight times its axis, plus the corner at which it starts.
type Edge uint8

// Axis is 0, 1 or 2 for an edge along x, y or z.
func (e Edge) Axis() int { return int(e >> 3) }

// From returns the corner at its lower end.
func (e Edge) From() int { return int(e & 7) }

// To returns the corner at its upper end.
func (e Edge) To() int { return e.From() | 1<<e.Axis() }

// Table returns a case's triangles, as the edges that their vertices lie on, counter-clockwise from
// the air. The caller must not change them.
func Table(rock uint8) [][3]Edge { return table[rock].triangles[:table[rock].count] }

// Crossing returns how far along an edge its vertex lies, from the lower end. One of the densities
// must be rock and the other not, and the length 2 to 32,767. It rounds to the nearest, a half going
// up, but never to either end: so no two vertices coincide, and no three of a cell are in line.
func Crossing(from, to int16, length int32) int32 {
	near, far := int32(from), -int32(to)
	if from <= 0 {
		near, far = -near, -far
	}
	span := uint32(near + far)
	return min(max(int32((2*uint32(near)*uint32(length)+span)/(2*span)), 1), length-1)
}

// Vertex is x, y and z from a cell's lowest corner.
type Vertex [3]int32

// Triangle is counter-clockwise from the air: (b − a) × (c − a) points out of the rock, and is never 0.
type Triangle [3]Vertex

// Vertex returns that on an edge which the surface crosses, in a cell with sides of the given length.
func (c *Corners) Vertex(e Edge, side int32) Vertex {
	from := int32(e.From())
	v := Vertex{from & 1 * side, from >> 1 & 1 * side, from >> 2 * side}
	v[e.Axis()] = Crossing(c[from], c[e.To()], side)
	return v
}

// Append appends the triangles of a cell with sides of the given length.
func (c *Corners) Append(into []Triangle, side int32) []Triangle {
	for _, t := range Table(c.Case()) {
		into = append(into, Triangle{c.Vertex(t[0], side), c.Vertex(t[1], side), c.Vertex(t[2], side)})
	}
	return into
}
