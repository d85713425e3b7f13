package world

import (
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/contact"
)

type vector = contact.Vector

// Point is a position in the world.
type Point struct{ X, Y, Z fixed.Length }

func (p Point) vector() vector { return vector{int64(p.X), int64(p.Y), int64(p.Z)} }
func point(v vector) Point {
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
	p := contact.NewPath(from.vector(), to.vector().Minus(from.vector()))
	w.legs(&p, 0, 1<<p.N)
	if w.exhausted() {
		return Trace{}
	}
	moment := int64(contact.Finish)
	if w.Hit {
		moment = w.leg<<(contact.MomentBits-p.N) + w.Moment>>p.N
		t.Hit, t.Fraction, t.End = true, fixed.Ratio(contact.MulShift(int64(fixed.One), moment, contact.MomentBits)), point(w.From.Plus(w.Move.Part(w.Moment, 0)))
		t.Point, t.Normal, t.Below = t.End, direction(w.Mover.Normal), w.Below
		if w.Radius > 0 {
			t.Point = point(w.From.Plus(w.Point))
		}
	}
	t.Buried = w.buried(from)
	t.Distance = p.Move.Travelled(moment)
	t.Absent = !w.covers(p.From, t.End.vector().Minus(p.From))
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

// pierces reports whether the ray meets half of a cell, edges included. It is quicker than a
// contact.Triangle's Crossing, since from above the edges are known.
func (w *walk) pierces(corner *vector, east, south int64, northEast bool) bool {
	spacing, move := w.spacing.by, &w.Move
	gap, closing := east*corner[0]-spacing*corner[1]+south*corner[2], east*move[0]-spacing*move[1]+south*move[2]
	if closing < 0 {
		gap, closing = -gap, -closing
	}
	if closing == 0 || gap < 0 || gap > closing {
		return false
	}
	// Within the triangle, 0 ≤ lesser ≤ greater ≤ spacing.
	greater, lesser := 2, 0
	if northEast {
		greater, lesser = 0, 2
	}
	outside := func(offset, move int64) bool { return vector{offset, move}.Opposes(vector{closing, gap}) }
	return !outside(-corner[lesser], move[lesser]) && !outside(corner[lesser]-corner[greater], move[greater]-move[lesser]) && !outside(spacing+corner[greater], -move[greater])
}
