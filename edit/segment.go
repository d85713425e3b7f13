package edit

import (
	"math/bits"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// vector is x, y and z in millimetres.
type vector [3]int64

func between(from, to world.Point) vector {
	return vector{int64(to.X - from.X), int64(to.Y - from.Y), int64(to.Z - from.Z)}
}

func (v vector) from(p world.Point) world.Point {
	return world.Point{X: p.X + fixed.Length(v[0]), Y: p.Y + fixed.Length(v[1]), Z: p.Z + fixed.Length(v[2])}
}

func (v vector) longest() int64     { return max(v[0], -v[0], v[1], -v[1], v[2], -v[2]) }
func (v vector) dot(o vector) int64 { return v[0]*o[0] + v[1]*o[1] + v[2]*o[2] }

func (v vector) cross(o vector) vector {
	return vector{v[1]*o[2] - v[2]*o[1], v[2]*o[0] - v[0]*o[2], v[0]*o[1] - v[1]*o[0]}
}

// within reports whether a vector is no longer than a reach of at most maxNearness.
func (v vector) within(reach fixed.Length) bool {
	return v.longest() <= int64(reach) && v.dot(v) <= int64(reach*reach)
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
	return vector{fixed.RoundDiv(v[0]*part, whole), fixed.RoundDiv(v[1]*part, whole), fixed.RoundDiv(v[2]*part, whole)}.from(s.from)
}

// nearTo reports whether a point is within a reach, of at most maxNearness.
func (s segment) nearTo(p world.Point, reach fixed.Length) bool {
	along, out := between(s.from, s.to), between(s.from, p)
	return out.longest() <= along.longest()+int64(reach) && between(s.at(out.dot(along), along.dot(along)), p).within(reach)
}

// passes reports whether another segment comes within a reach, of at most 2 × MaxDigLength.
// They are nearest at an end of one, or else on their common perpendicular.
func (s segment) passes(o segment, reach fixed.Length) bool {
	own, other, apart := between(s.from, s.to), between(o.from, o.to), between(s.from, o.from)
	if apart.longest() > own.longest()+other.longest()+int64(reach) {
		return false
	}
	if s.nearTo(o.from, reach) || s.nearTo(o.to, reach) || o.nearTo(s.from, reach) || o.nearTo(s.to, reach) {
		return true
	}
	normal := own.cross(other)
	shift := max(bits.Len64(uint64(normal.longest()))-22, 0)
	short := vector{normal[0] >> shift, normal[1] >> shift, normal[2] >> shift}
	return normal != vector{} && o.nearTo(s.at(apart.cross(other).dot(short), normal.dot(short)), reach)
}
