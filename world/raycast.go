package world

import (
	"math/bits"
	"slices"

	"github.com/pcgd/pcgd/fixed"
)

// Point is a position in the world.
type Point struct{ X, Y, Z fixed.Length }

func (p Point) vector() vector { return vector{int64(p.X), int64(p.Y), int64(p.Z)} }
func (v vector) point() Point {
	return Point{fixed.Length(v[0]), fixed.Length(v[1]), fixed.Length(v[2])}
}

func (p Point) addressable() bool { return addressable(p.X) && addressable(p.Y) && addressable(p.Z) }

// Trace is how far a ray or a capsule got. The ground is a sheet with two sides, so what
// has passed through a hole can meet it from below.
type Trace struct {
	Hit      bool
	Fraction fixed.Ratio  // of the way; One without a hit
	Distance fixed.Length // along the way
	End      Point        // where from has moved to

	// These are set only with a hit.
	Point  Point     // on the ground
	Normal Direction // away from the ground, on the side that was hit
	Below  bool      // that side is the underside

	Buried bool // the start is below solid ground
	Absent bool // some of the way to End has no tile under it, so ground there was not seen
}

// Raycast finds where the segment between two points first meets a triangle. A ray that
// starts exactly on a triangle hits it only by heading down through it. One with an end
// beyond MaxPosition goes nowhere, and is Absent.
func (s *Snapshot) Raycast(from, to Point) Trace {
	if !from.addressable() || !to.addressable() {
		return Trace{End: from, Absent: true}
	}
	w := walk{Snapshot: s}
	return w.trace(from, to)
}

// Sight reports whether no triangle lies between two points, and whether that is certain:
// it is not if nothing blocks the line but some of it has no tile under it. An end at
// exactly the ground's Height is raised a millimetre, so that its own ground does not hide it.
func (s *Snapshot) Sight(a, b Point) (visible, certain bool) {
	lifted := func(p Point) Point {
		if y, ground := s.Height(p.X, p.Z); ground == GroundSolid && y == p.Y {
			p.Y++
		}
		return p
	}
	t := s.Raycast(lifted(a), lifted(b))
	return !t.Hit, t.Hit || !t.Absent
}

func (w *walk) trace(from, to Point) Trace {
	t := Trace{Fraction: fixed.One, End: to}
	p := newPath(from.vector(), to.vector().minus(from.vector()))
	w.legs(&p, 0, 1<<p.n)
	if w.exhausted() {
		return Trace{}
	}
	moment := int64(finish)
	if w.hit {
		moment = w.leg<<(momentBits-p.n) + w.moment>>p.n
		t.Hit, t.Fraction, t.End = true, fixed.Ratio(mulShift(int64(fixed.One), moment, momentBits)), w.from.plus(w.move.part(w.moment, 0)).point()
		t.Point, t.Normal, t.Below = t.End, w.normal.direction(), w.below
		if w.capsule.radius > 0 {
			t.Point = w.from.plus(w.point).point()
		}
	}
	t.Buried = w.buried(from)
	squared := p.move.wideDot(p.move)
	shift := (124 - squared.bitLen()) / 2
	t.Distance = fixed.Length(mulShift(squared.root(shift), moment, uint(momentBits+shift)))
	t.Absent = !w.covers(p.from, t.End.vector().minus(p.from))
	return t
}

// buried asks the pyramid first, since the walk has just read that and perhaps no height.
func (s *Snapshot) buried(at Point) bool {
	p, ground := s.locate(at.X, at.Z)
	if ground != GroundSolid {
		return false
	}
	cols := p.heights.Cols
	return at.Y < fixed.Length(p.bounds.at(leafBits, p.corner%cols>>leafBits, p.corner/cols>>leafBits).Max) && at.Y < s.heightAt(p)
}

// crossing finds when a point that moves from start meets a triangle, edges included, and
// whether it is rising through it. A movement within the triangle's plane does not meet it.
func (t *triangle) crossing(start, move vector) (moment int64, rising, ok bool) {
	offset, normal := start.minus(t.corner), t.normal()
	gap, closing := offset.dot(normal), -move.dot(normal)
	if rising = closing < 0; rising {
		gap, closing = -gap, -closing
	}
	if closing == 0 || gap < 0 || gap > closing {
		return 0, false, false
	}
	// Within the triangle, 0 ≤ lesser ≤ greater ≤ spacing.
	greater, lesser := 2, 0
	if t.northEast {
		greater, lesser = 0, 2
	}
	outside := func(offset, move int64) bool {
		return vector{offset, move}.wideDot(vector{closing, gap}).negative()
	}
	if outside(offset[lesser], move[lesser]) || outside(offset[greater]-offset[lesser], move[greater]-move[lesser]) || outside(t.spacing-offset[greater], -move[greater]) {
		return 0, false, false
	}
	q, _ := bits.Div64(uint64(gap)>>(64-momentBits), uint64(gap)<<momentBits, uint64(closing))
	return int64(q), rising, true
}

func (w *walk) castTriangle(t *triangle, owner [3]int) {
	moment, rising, ok := t.crossing(vector{}, w.move)
	if !ok || moment > w.moment || rising && t.corner.dot(t.normal()) == 0 {
		return
	}
	if w.hit && moment == w.moment && slices.Compare(owner[:], w.owner[:]) < 0 {
		return
	}
	w.hit, w.moment, w.normal, w.below, w.owner = true, moment, t.normal(), rising, owner
	if rising {
		w.normal = vector{}.minus(w.normal)
	}
}
