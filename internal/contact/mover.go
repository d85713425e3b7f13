package contact

import (
	"math/bits"
	"slices"
)

// Mover is a point or a capsule on one leg of a path, and its first contact so far.
type Mover struct {
	Axis       Vector
	Radius     int64 // 0 for a ray
	From, Move Vector
	Slabs      [3]Slab
	Underway   bool // the leg is not the first, so an overlap at its start is not reported

	Hit           bool
	Moment        int64  // within the leg; nothing later is looked at
	Point, Normal Vector // Point is from the start of the leg, and only a capsule has one
	Below         bool
	owner         [3]int64

	depth    int64 // of the deepest overlap at the start
	push     Vector
	blocking int64 // the depth of the overlap that stops it at the start
}

// Begin starts a leg. Low and high are the mover's Extent.
func (m *Mover) Begin(from, to, low, high Vector) {
	m.From, m.Move, m.Moment = from, to.Minus(from), Finish
	for i := range m.Slabs {
		m.Slabs[i] = NewSlab(from[i]+low[i], from[i]+high[i], m.Move[i])
	}
}

// Triangle is placed from the start of a leg.
type Triangle struct {
	Corner Vector
	Spans  [2]Vector // from there to the other two corners
	Normal Vector    // out of the ground, and of any length but 0
}

// edges returns the normals of the planes through the origin and each edge. A line from the
// origin passes through the triangle if it is on the same side of all three.
func (t *Triangle) edges() [3]Vector {
	first, last := t.Corner.Cross(t.Spans[0]), t.Spans[1].Cross(t.Corner)
	return [3]Vector{first, t.Corner.Plus(t.Spans[0]).Cross(t.Spans[1].Minus(t.Spans[0])), last}
}

// reaches finds when a point that moves from the origin meets a plane, and whether it is rising
// through it. A movement within the plane does not meet it.
func reaches(corner, normal, move Vector) (moment int64, rising, ok bool) {
	gap, closing := -corner.Dot(normal), -move.Dot(normal)
	if rising = closing < 0; rising {
		gap, closing = -gap, -closing
	}
	if closing == 0 || gap < 0 || gap > closing {
		return 0, false, false
	}
	q, _ := bits.Div64(uint64(gap)>>(64-MomentBits), uint64(gap)<<MomentBits, uint64(closing))
	return int64(q), rising, true
}

// Crossing finds when a point that moves from the origin meets a triangle, edges included.
func (t *Triangle) Crossing(move Vector) (moment int64, ok bool) {
	if moment, _, ok = reaches(t.Corner, t.Normal, move); !ok {
		return 0, false
	}
	var left, right bool
	for _, edge := range t.edges() {
		side := move.wideDot(edge)
		left, right = left || side.negative(), right || !side.negative() && !side.zero()
	}
	return moment, !left || !right
}

// Meet records that the ray crosses a triangle, unless that is too late, or it starts there and
// rises. Of contacts at one moment, that with the last owner wins.
func (m *Mover) Meet(corner, normal Vector, owner [3]int64) {
	moment, rising, _ := reaches(corner, normal, m.Move)
	if moment > m.Moment || rising && corner.Dot(normal) == 0 {
		return
	}
	if m.Hit && moment == m.Moment && slices.Compare(owner[:], m.owner[:]) < 0 {
		return
	}
	m.Hit, m.Moment, m.Normal, m.Below, m.owner = true, moment, normal, rising, owner
	if rising {
		m.Normal = Vector{}.Minus(m.Normal)
	}
}

// Parts reports whether a triangle lies strictly between the origin and a point, when that is nudged
// along each axis, the way of nudge's signs, by ever less. So the line passes through no edge, and
// the count of the triangles that part two points tells whether they are on one side of a surface.
// It is for short lines and small triangles, whose products fit in 64 bits.
func (t *Triangle) Parts(to, nudge Vector) bool {
	if moment, ok := t.Crossing(to); !ok || moment == 0 {
		return false
	}
	var left, right bool
	for _, edge := range t.edges() {
		side := to.Dot(edge)
		for i := 0; side == 0 && i < len(edge); i++ {
			side = nudge[i] * edge[i]
		}
		left, right = left || side < 0, right || side > 0
	}
	return left != right
}
