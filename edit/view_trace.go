package edit

import (
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// traceMargin outweighs what halving the longest way again and again loses to rounding.
const traceMargin fixed.Length = 32

// Raycast is a snapshot's, or the volume's on Modified and Top if the view HasVolume. It is exact if all
// the way to where it stops is loaded. Otherwise, at Best, it goes on over the coarse copy from where the loaded ground ends.
func (v *View) Raycast(from, to world.Point, s Surface, a Accuracy) (world.Trace, Precision) {
	sweep, precision, _ := v.trace(from, to, 0, s, a, func(on collider, from, to world.Point) (world.Sweep, error) {
		return world.Sweep{Trace: on.Raycast(from, to)}, nil
	})
	return sweep.Trace, precision
}

// Sight is a snapshot's, and is exact when Raycast would be.
func (v *View) Sight(from, to world.Point, s Surface, a Accuracy) (visible, certain bool, _ Precision) {
	for _, p := range [...]*world.Point{&from, &to} {
		if rests, precision := v.rests(*p, s, a); precision == Pending {
			return false, false, Pending // whether to raise this end is not known
		} else if rests {
			p.Y++
		}
	}
	t, precision := v.Raycast(from, to, s, a)
	known := precision >= Approximate
	return known && !t.Hit, known && (t.Hit || !t.Absent), precision
}

// rests reports whether a point is at the height of a surface, or of a floor in the volume.
func (v *View) rests(at world.Point, s Surface, a Accuracy) (bool, Precision) {
	if v.hollow(s) {
		f, precision := v.FieldAt(at.X, at.Z, s, a)
		return f != nil && f.Rests(at), precision
	}
	y, precision := v.Height(at.X, at.Z, s, a)
	return precision >= Approximate && y == at.Y, precision
}

// Sweep is a snapshot's. It is as Raycast, for all the ground that the capsule passes over.
func (v *View) Sweep(c world.Capsule, from, to world.Point, s Surface, a Accuracy) (world.Sweep, Precision, error) {
	reach := c.Radius + max(c.Axis.X, -c.Axis.X, c.Axis.Z, -c.Axis.Z)
	return v.trace(from, to, reach, s, a, func(on collider, from, to world.Point) (world.Sweep, error) {
		return on.Sweep(c, from, to)
	})
}

type mover func(on collider, from, to world.Point) (world.Sweep, error)

func (v *View) trace(from, to world.Point, reach fixed.Length, s Surface, a Accuracy, move mover) (world.Sweep, Precision, error) {
	nowhere := world.Sweep{Trace: world.Trace{End: from, Absent: true}}
	if s >= surfaces || !inBounds(from.X, from.Y, from.Z, to.X, to.Y, to.Z) {
		return nowhere, NoData, nil
	}
	if reach += traceMargin; v.hollow(s) {
		reach += volume.TraceMargin
	}
	resume := from
	if a != Coarse {
		exact, err := move(v.collider(v.fine, s), from, to)
		if err != nil {
			return nowhere, NoData, err
		}
		var whole bool
		if resume, whole = v.passable(from, exact.End, reach, func(a Area) bool { return v.loaded(a, s) && !v.awaits(a, s) }); whole {
			return exact, Exact, nil
		}
	}
	if a == ExactOnly || v.coarse == nil {
		return nowhere, Pending, nil
	}
	rough, err := move(v.collider(v.coarse, s), resume, to)
	if err != nil {
		return nowhere, NoData, err
	}
	if _, whole := v.passable(resume, rough.End, reach, func(a Area) bool { return !v.awaits(a, s) }); !whole {
		return nowhere, Pending, nil
	}
	if resume != from {
		head, err := move(v.collider(v.fine, s), from, resume)
		if err != nil {
			return nowhere, NoData, err
		}
		rough = joined(head, rough, to)
	}
	// The coarse copy can overhang the world by less than one of its cells.
	for _, p := range [...]world.Point{from, rough.End} {
		rough.Absent = rough.Absent || !v.domain().meets(Area{p.X, p.Z, p.X, p.Z})
	}
	return rough, Approximate, nil
}

// joined is a way that hit nothing, and then another from its end.
func joined(head, tail world.Sweep, to world.Point) world.Sweep {
	tail.Distance += head.Distance
	tail.Buried, tail.Depth, tail.Push, tail.Absent = head.Buried, head.Depth, head.Push, head.Absent || tail.Absent
	if tail.Hit {
		done, left := int64(tail.Distance), [3]int64{int64(to.X - tail.End.X), int64(to.Y - tail.End.Y), int64(to.Z - tail.End.Z)}
		for max(done, left[0], -left[0], left[1], -left[1], left[2], -left[2]) >= 1<<30 {
			done, left = done/2, [3]int64{left[0] / 2, left[1] / 2, left[2] / 2}
		}
		whole := done + fixed.Sqrt(left[0]*left[0]+left[1]*left[1]+left[2]*left[2])
		tail.Fraction = fixed.Ratio(done * int64(fixed.One) / max(whole, 1))
	}
	return tail
}

// passable returns how far a way goes, to within a cell, with only good ground within reach of it.
func (v *View) passable(from, to world.Point, reach fixed.Length, good func(Area) bool) (end world.Point, whole bool) {
	box := Area{min(from.X, to.X), min(from.Z, to.Z), max(from.X, to.X), max(from.Z, to.Z)}
	if good(box.widened(reach)) {
		return to, true
	}
	if max(box.East-box.West, box.South-box.North) <= v.fine.grid.Spacing {
		return from, false
	}
	middle := world.Point{X: (from.X + to.X) >> 1, Y: (from.Y + to.Y) >> 1, Z: (from.Z + to.Z) >> 1}
	if end, whole = v.passable(from, middle, reach, good); !whole {
		return end, false
	}
	return v.passable(middle, to, reach, good)
}
