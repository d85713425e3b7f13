package edit

import (
	"math/bits"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/contact"
	"github.com/pcgd/pcgd/world"
)

func between(from, to world.Point) contact.Vector {
	return contact.Vector{int64(to.X - from.X), int64(to.Y - from.Y), int64(to.Z - from.Z)}
}

func moved(p world.Point, by contact.Vector) world.Point {
	return world.Point{X: p.X + fixed.Length(by[0]), Y: p.Y + fixed.Length(by[1]), Z: p.Z + fixed.Length(by[2])}
}

// pointsNear reports whether two points are within a reach of at most maxNearness.
func pointsNear(a, b world.Point, reach fixed.Length) bool {
	v := between(a, b)
	return v.Largest() <= int64(reach) && v.Dot(v) <= int64(reach*reach)
}

// segment has ends that are at most MaxDigLength apart along each axis. Its tests are right to 2 mm.
type segment struct{ from, to world.Point }

// at returns the point that is part/whole of the way along, held to the ends.
func (s segment) at(part, whole int64) world.Point {
	switch {
	case part <= 0:
		return s.from
	case part >= whole:
		return s.to
	}
	shift := max(bits.Len64(uint64(whole))-40, 0)
	part, whole = part>>shift, whole>>shift
	v := between(s.from, s.to)
	return moved(s.from, contact.Vector{fixed.RoundDiv(v[0]*part, whole), fixed.RoundDiv(v[1]*part, whole), fixed.RoundDiv(v[2]*part, whole)})
}

// nearTo reports whether a point is within a reach, of at most maxNearness.
func (s segment) nearTo(p world.Point, reach fixed.Length) bool {
	along, out := between(s.from, s.to), between(s.from, p)
	return out.Largest() <= along.Largest()+int64(reach) && pointsNear(s.at(out.Dot(along), along.Dot(along)), p, reach)
}

// passes reports whether another segment comes within a reach, of at most 2 × MaxDigLength.
// They are nearest at an end of one, or else on their common perpendicular.
func (s segment) passes(o segment, reach fixed.Length) bool {
	own, other, apart := between(s.from, s.to), between(o.from, o.to), between(s.from, o.from)
	if apart.Largest() > own.Largest()+other.Largest()+int64(reach) {
		return false
	}
	if s.nearTo(o.from, reach) || s.nearTo(o.to, reach) || o.nearTo(s.from, reach) || o.nearTo(s.to, reach) {
		return true
	}
	normal := own.Cross(other)
	shift := max(bits.Len64(uint64(normal.Largest()))-22, 0)
	short := contact.Vector{normal[0] >> shift, normal[1] >> shift, normal[2] >> shift}
	return normal != contact.Vector{} && o.nearTo(s.at(apart.Cross(other).Dot(short), normal.Dot(short)), reach)
}
