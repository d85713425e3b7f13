package contact

import (
	"fmt"

	"github.com/pcgd/pcgd/fixed"
)

// MaxCapsule bounds a capsule's radius, and each part of its axis. The arithmetic is sized for this.
const MaxCapsule = 100 * fixed.Metre

// CheckCapsule refuses a capsule beyond MaxCapsule.
func CheckCapsule(axis Vector, radius fixed.Length) error {
	const most = int64(MaxCapsule)
	switch {
	case radius < 1 || radius > MaxCapsule:
		return fmt.Errorf("a capsule's radius is 1 mm to %v, not %v", MaxCapsule, radius)
	case min(axis[0], axis[1], axis[2]) < -most || max(axis[0], axis[1], axis[2]) > most:
		return fmt.Errorf("a capsule's axis is at most %v along each of x, y and z", MaxCapsule)
	}
	return nil
}

// Extent returns the corners of a capsule's box, from its position.
func Extent(axis Vector, radius int64) (low, high Vector) {
	for i, a := range axis {
		low[i], high[i] = min(a, 0)-radius, max(a, 0)+radius
	}
	return low, high
}

// MayReach rules out a box that is near the capsule's own only at the corners, between two moments.
func (m *Mover) MayReach(low, high Vector, enter, exit int64) bool {
	a, b := m.From.Plus(m.Move.Part(enter, 0)), m.From.Plus(m.Move.Part(exit, 0))
	var gap Vector
	for i, axis := range m.Axis {
		gap[i] = max(low[i]-max(a[i], b[i])-max(axis, 0)-1, min(a[i], b[i])+min(axis, 0)-high[i]-1, 0)
	}
	return gap.Dot(gap) <= m.Radius*m.Radius
}

// Overlap returns the depth of the deepest overlap at the start, rounded up, and the way out of it.
func (m *Mover) Overlap() (depth fixed.Length, push Vector) {
	return fixed.Length(fixed.CeilDiv(m.depth, 1<<fineBits)), m.push
}

// Sweep tests the capsule against a triangle.
func (m *Mover) Sweep(t *Triangle) {
	// The plane alone rules out most triangles, and most of the rest for one end.
	normal := t.Normal
	reach, change := m.Radius*(fixed.Sqrt(normal.Dot(normal))+1)+1, MulShift(m.Move.Dot(normal), m.Moment, MomentBits)
	var above, under [2]bool
	for k, end := range [2]Vector{{}, m.Axis} {
		gap := end.Minus(t.Corner).Dot(normal)
		above[k], under[k] = gap+min(change, 0) > reach, gap+max(change, 0) < -reach
	}
	if above[0] && above[1] || under[0] && under[1] {
		return
	}
	if moment, ok := t.Crossing(m.Axis); ok {
		m.overlap(t, m.Axis.Part(moment, 0), Vector{}, true)
		return
	}
	var (
		buffer          [maxFeatures]feature
		nearest, first  *feature
		least           approach
		inside, touches [2]int64
	)
	soonest, squared := m.Moment+slack, widen(m.Radius*m.Radius)
	features := t.features(buffer[:0], m.Axis, [2]bool{!above[0] && !under[0], !above[1] && !under[1]})
	for i := range features {
		f := &features[i]
		a := f.approach(m.Move)
		switch excess := a.start.Minus(a.scale.times(squared)); {
		case excess.negative():
			if along, ok := f.foot(a.scale, m.Move, 0, 0); ok && (nearest == nil || a.start.times(least.scale).Minus(least.start.times(a.scale)).negative()) {
				nearest, least, inside = f, a, along
			}
		case a.slope.negative() && nearest == nil:
			if moment, ok := f.entry(&a, excess); ok && moment < soonest {
				if along, ok := f.foot(a.scale, m.Move, moment, slack); ok {
					first, soonest, touches = f, moment, along
				}
			}
		}
	}
	if nearest != nil {
		// Distance from a convex shape is convex in time: unless it falls at first, it never does.
		point, away := nearest.contact(inside, m.Move, 0)
		m.overlap(t, point, away, least.slope.negative() || least.start.zero())
	} else if first != nil && (!m.Hit || soonest < m.Moment) {
		point, away := first.contact(touches, m.Move, soonest)
		m.touch(t, min(soonest, Finish), point, away)
	}
}

// overlap records a triangle that is within the capsule at the start of a leg.
func (m *Mover) overlap(t *Triangle, point, away Vector, blocks bool) {
	depth := max(m.Radius<<fineBits-away.wideDot(away).root(0), 1)
	if !m.Underway && depth > m.depth {
		m.depth, m.push = depth, t.outward(away)
	}
	if blocks && depth > m.blocking {
		m.blocking = depth
		m.touch(t, 0, point, away)
	}
}

func (m *Mover) touch(t *Triangle, moment int64, point, away Vector) {
	m.Hit, m.Moment, m.Point, m.Normal = true, moment, point, t.outward(away)
	m.Below = m.Normal.wideDot(t.Normal).negative()
}

// outward shortens the way from the triangle to the axis enough for Unit. Where they
// meet, so that it is nothing but rounding, it is the triangle's normal.
func (t *Triangle) outward(away Vector) Vector {
	const rounding = 4
	if away.Largest() <= rounding {
		return t.Normal
	}
	for away.Largest() >= 1<<30 {
		away = Vector{away[0] / 2, away[1] / 2, away[2] / 2}
	}
	return away
}

// Misses rules out a triangle that the capsule does not touch between two moments, far more
// quickly than Sweep can. It looks for a plane between them, across roughly the shortest way from
// the triangle to the axis. All of them must be within a kilometre of each other.
func (m *Mover) Misses(t *Triangle, enter, exit int64) bool {
	start := m.Move.Part(enter, 0)
	move := m.Move.Part(exit, 0).Minus(start)
	sum := t.Spans[0].Plus(t.Spans[1])
	away := start.Minus(t.Corner).Minus(Vector{sum[0] / 3, sum[1] / 3, sum[2] / 3})
	// The nearest point for a move along the axis and then the way is seldom far from the best.
	along := closest(away.Plus(Vector{move[0] / 2, move[1] / 2, move[2] / 2}), m.Axis)
	away = away.Plus(along)
	away = away.Plus(closest(away, move))

	const rounding = 2
	gap := start.Minus(t.Corner).Dot(away) + min(m.Axis.Dot(away), 0) + min(move.Dot(away), 0) - max(t.Spans[0].Dot(away), t.Spans[1].Dot(away), 0)
	return gap > 0 && gap > (m.Radius+rounding)*(fixed.Sqrt(away.Dot(away))+1)
}

// closest returns about the part of a span that brings a point nearest to the origin.
func closest(point, span Vector) Vector {
	toward, whole := -point.Dot(span), span.Dot(span)
	switch {
	case toward <= 0:
		return Vector{}
	case toward >= whole:
		return span
	}
	const bits = 16
	part := toward << bits / whole
	return Vector{span[0] * part >> bits, span[1] * part >> bits, span[2] * part >> bits}
}
