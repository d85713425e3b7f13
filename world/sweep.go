package world

import (
	"fmt"

	"github.com/pcgd/pcgd/fixed"
)

// Limits on a capsule.
const (
	// MaxCapsule bounds its radius, and each part of its axis. Its exact arithmetic is sized for this.
	MaxCapsule = 100 * fixed.Metre
	// MaxCapsuleCells bounds its width along x and z, and so the work of each step of a sweep.
	MaxCapsuleCells = 512
	// MaxSweepCells bounds the cells that one sweep comes near, and so its work. It is
	// twice the widest capsule's square; a player's capsule slides 20 km or more over 25 cm cells.
	MaxSweepCells = 2 * MaxCapsuleCells * MaxCapsuleCells
)

// Capsule is every point within Radius of the segment from its position to its position
// plus Axis. A zero Axis makes a sphere.
type Capsule struct {
	Axis   Point
	Radius fixed.Length
}

// Sweep is how far a capsule got, and how it overlapped the ground before it moved.
type Sweep struct {
	Trace
	Depth fixed.Length // of the deepest overlap, rounded up; the radius if the axis pierces the ground
	Push  Direction    // the way out of that overlap; zero if Depth is
}

// Sweep moves a capsule in a straight line, and finds where it first touches a triangle
// that it would go on to overlap. A triangle that it overlaps at the start stops it at
// once if the move brings them closer or the axis pierces it, and otherwise never. The
// error is for a capsule or a sweep beyond the limits.
func (s *Snapshot) Sweep(c Capsule, from, to Point) (Sweep, error) {
	axis, radius := c.Axis.vector(), int64(c.Radius)
	switch {
	case c.Radius < 1 || c.Radius > MaxCapsule:
		return Sweep{}, fmt.Errorf("a capsule's radius is 1 mm to %v, not %v", MaxCapsule, c.Radius)
	case !c.Axis.addressable() || axis.largest() > int64(MaxCapsule):
		return Sweep{}, fmt.Errorf("a capsule's axis is at most %v along each of x, y and z", MaxCapsule)
	case 2*radius+(vector{axis[0], axis[2]}).largest() > MaxCapsuleCells*s.spacing.by:
		return Sweep{}, fmt.Errorf("a capsule is at most %d cells wide, which here is %v", MaxCapsuleCells, MaxCapsuleCells*s.lattice.Spacing)
	case !from.addressable() || !to.addressable():
		return Sweep{Trace: Trace{End: from, Absent: true}}, nil
	}
	w := walk{Snapshot: s, capsule: capsuleSweep{axis: axis, radius: radius}}
	for i, a := range axis {
		w.low[i], w.high[i] = min(a, 0)-radius, max(a, 0)+radius
	}
	result := Sweep{Trace: w.trace(from, to)}
	if w.exhausted() {
		return Sweep{}, fmt.Errorf("this sweep comes near more than %d cells; use a smaller capsule, or several shorter sweeps", MaxSweepCells)
	}
	if c := &w.capsule; c.depth > 0 {
		result.Depth, result.Push = fixed.Length(fixed.CeilDiv(c.depth, 1<<fineBits)), c.push.direction()
	}
	return result, nil
}

// fineBits is the number of fraction bits of a millimetre in a contact's normal and depth.
const fineBits = 24

type capsuleSweep struct {
	axis     vector
	radius   int64
	depth    int64 // of the deepest overlap at the start
	push     vector
	blocking int64 // the depth of the overlap that stops it at the start
	cells    int   // how many it has come near
}

func (w *walk) exhausted() bool { return w.capsule.cells > MaxSweepCells }

// mayReach rules out a box that is near the capsule's own only at the corners.
func (w *walk) mayReach(low, high vector, enter, exit int64) bool {
	a, b := w.from.plus(w.move.part(enter, 0)), w.from.plus(w.move.part(exit, 0))
	var gap vector
	for i, axis := range w.capsule.axis {
		gap[i] = max(low[i]-max(a[i], b[i])-max(axis, 0)-1, min(a[i], b[i])+min(axis, 0)-high[i]-1, 0)
	}
	return gap.dot(gap) <= w.capsule.radius*w.capsule.radius
}

// feature is a vertex, an edge or a face of the prism that a triangle fills as it slides
// back along the capsule's axis. The capsule touches the triangle when its position is one
// radius from that prism. See Ericson, "Real-Time Collision Detection" (2005), chapter 5.
type feature struct {
	vertex   vector    // of the triangle
	offset   vector    // from the feature's own first vertex to the capsule's position
	spans    [2]vector // from that vertex
	n        int       // how many spans it has
	onGround int       // how many of those are edges of the triangle; any other is the axis
}

const maxFeatures = 6 + 9 + 5

// features lists those of the prism, but for those of an end of the axis that stays far from the triangle.
func (t *triangle) features(into []feature, axis vector, near [2]bool) []feature {
	third := vector{0, t.south, t.spacing}
	if t.northEast {
		third = vector{t.spacing, t.east, 0}
	}
	diagonal := vector{t.spacing, t.east + t.south, t.spacing}
	vertices := [3]vector{t.corner, t.corner.plus(third), t.corner.plus(diagonal)}
	edges := [3]vector{third, diagonal.minus(third), vector{}.minus(diagonal)}
	sphere := axis == vector{}
	for k, end := range [2]vector{{}, axis} {
		if !near[k] || k == 1 && sphere {
			continue
		}
		into = append(into, feature{t.corner, end.minus(t.corner), [2]vector{third, diagonal}, 2, 2})
		for i, v := range vertices {
			into = append(into, feature{v, end.minus(v), [2]vector{edges[i]}, 1, 1}, feature{vertex: v, offset: end.minus(v)})
		}
	}
	if back := (vector{}).minus(axis); !sphere {
		for i, v := range vertices {
			offset := vector{}.minus(v)
			into = append(into, feature{v, offset, [2]vector{edges[i], back}, 2, 1}, feature{v, offset, [2]vector{back}, 1, 0})
		}
	}
	return into
}

// approach is the squared distance from a feature's point, line or plane, times scale. At
// the fraction t of the move it is start + 2 × slope × t + speed² × t².
type approach struct {
	scale, start, slope wide
	speed               wide // signed for a face, and squared for the others
}

func (f *feature) approach(move vector) approach {
	offset, scale := f.offset, widen(1)
	switch f.n {
	case 2:
		normal := f.spans[0].cross(f.spans[1])
		gap, speed := offset.wideDot(normal), move.wideDot(normal)
		return approach{normal.wideDot(normal), gap.times(gap), gap.times(speed), speed}
	case 1:
		edge := f.spans[0]
		offset, move, scale = offset.cross(edge), move.cross(edge), edge.wideDot(edge)
	}
	return approach{scale, offset.wideDot(offset), offset.wideDot(move), move.wideDot(move)}
}

// slack is more than the error of a computed moment. A contact that near a feature's border belongs to both sides.
const slack = 32

// entry returns the first moment at which the distance falls to the radius. Excess is start
// less the radius squared, scaled alike; it is not negative, and the slope is. The root is
// taken in the form that subtracts nothing, so it keeps 59 good bits.
func (f *feature) entry(a *approach, excess wide) (moment int64, ok bool) {
	b, factor, discriminant := a.slope.abs(), widen(1), a.start.minus(excess)
	if f.n == 2 {
		// Speed is a common factor, which would not fit when squared.
		b, factor = f.offset.wideDot(f.spans[0].cross(f.spans[1])).abs(), a.speed.abs()
	} else if discriminant = b.times(b).minus(a.speed.times(excess)); discriminant.negative() || discriminant.zero() {
		return 0, false
	}
	shift := 62 - b.bitLen()
	_, top := b.shifted(shift)
	return quotient(excess, widen(int64(top)+discriminant.root(shift)).times(factor), momentBits+shift), true
}

// foot returns how far along each span the nearest point of a feature's line or plane is
// at a moment, and whether that is within the feature at any moment within margin of it.
func (f *feature) foot(scale wide, move vector, moment, margin int64) (along [2]int64, ok bool) {
	var start, rate [2]wide
	switch f.n {
	case 0:
		return along, true
	case 1:
		start[0], rate[0] = f.offset.wideDot(f.spans[0]), move.wideDot(f.spans[0])
	default:
		normal := f.spans[0].cross(f.spans[1])
		start = [2]wide{f.offset.cross(f.spans[1]).wideDot(normal), f.spans[0].cross(f.offset).wideDot(normal)}
		rate = [2]wide{move.cross(f.spans[1]).wideDot(normal), f.spans[0].cross(move).wideDot(normal)}
	}
	whole := scale.times(widen(finish))
	var at, leeway [2]wide
	for i := range f.n {
		at[i], leeway[i] = start[i].times(widen(finish)).plus(rate[i].times(widen(moment))), rate[i].abs().times(widen(margin))
		if at[i].plus(leeway[i]).negative() || whole.plus(leeway[i]).minus(at[i]).negative() {
			return along, false
		}
	}
	if f.onGround == 2 && whole.plus(rate[0].plus(rate[1]).abs().times(widen(margin))).minus(at[0]).minus(at[1]).negative() {
		return along, false
	}
	for i := range f.n {
		if !at[i].negative() {
			along[i] = min(quotient(at[i], scale, 0), finish)
		}
	}
	return along, true
}

// contact returns the point of the triangle, and the way from it to the axis with fineBits.
func (f *feature) contact(along [2]int64, move vector, moment int64) (point, away vector) {
	point, away = f.vertex.part(finish, fineBits), f.offset.part(finish, fineBits).plus(move.part(moment, fineBits))
	for i := range f.n {
		step := f.spans[i].part(along[i], fineBits)
		if away = away.minus(step); i < f.onGround {
			point = point.plus(step)
		}
	}
	return point.part(finish>>fineBits, 0), away
}

func (w *walk) sweepTriangle(t *triangle) {
	c := &w.capsule
	// The plane alone rules out most triangles, and most of the rest for one end.
	normal := t.normal()
	reach, change := c.radius*(fixed.Sqrt(normal.dot(normal))+1)+1, mulShift(w.move.dot(normal), w.moment, momentBits)
	var above, under [2]bool
	for k, end := range [2]vector{{}, c.axis} {
		gap := end.minus(t.corner).dot(normal)
		above[k], under[k] = gap+min(change, 0) > reach, gap+max(change, 0) < -reach
	}
	if above[0] && above[1] || under[0] && under[1] {
		return
	}
	if moment, _, ok := t.crossing(vector{}, c.axis); ok {
		w.overlap(t, c.axis.part(moment, 0), vector{}, true)
		return
	}
	var (
		buffer          [maxFeatures]feature
		nearest, first  *feature
		least           approach
		inside, touches [2]int64
	)
	soonest, squared := w.moment+slack, widen(c.radius*c.radius)
	features := t.features(buffer[:0], c.axis, [2]bool{!above[0] && !under[0], !above[1] && !under[1]})
	for i := range features {
		f := &features[i]
		a := f.approach(w.move)
		switch excess := a.start.minus(a.scale.times(squared)); {
		case excess.negative():
			if along, ok := f.foot(a.scale, w.move, 0, 0); ok && (nearest == nil || a.start.times(least.scale).minus(least.start.times(a.scale)).negative()) {
				nearest, least, inside = f, a, along
			}
		case a.slope.negative() && nearest == nil:
			if moment, ok := f.entry(&a, excess); ok && moment < soonest {
				if along, ok := f.foot(a.scale, w.move, moment, slack); ok {
					first, soonest, touches = f, moment, along
				}
			}
		}
	}
	if nearest != nil {
		// Distance from a convex shape is convex in time: unless it falls at first, it never does.
		point, away := nearest.contact(inside, w.move, 0)
		w.overlap(t, point, away, least.slope.negative() || least.start.zero())
	} else if first != nil && (!w.hit || soonest < w.moment) {
		point, away := first.contact(touches, w.move, soonest)
		w.touch(t, min(soonest, finish), point, away)
	}
}

// overlap records a triangle that is within the capsule at the start of a leg.
func (w *walk) overlap(t *triangle, point, away vector, blocks bool) {
	c := &w.capsule
	depth := max(c.radius<<fineBits-away.wideDot(away).root(0), 1)
	if w.leg == 0 && depth > c.depth {
		c.depth, c.push = depth, t.outward(away)
	}
	if blocks && depth > c.blocking {
		c.blocking = depth
		w.touch(t, 0, point, away)
	}
}

func (w *walk) touch(t *triangle, moment int64, point, away vector) {
	w.hit, w.moment, w.point, w.normal = true, moment, point, t.outward(away)
	w.below = w.normal.wideDot(t.normal()).negative()
}

// outward shortens the way from the triangle to the axis enough for direction. Where they
// meet, so that it is nothing but rounding, it is the triangle's normal.
func (t *triangle) outward(away vector) vector {
	const rounding = 4
	if away.largest() <= rounding {
		return t.normal()
	}
	for away.largest() >= 1<<30 {
		away = vector{away[0] / 2, away[1] / 2, away[2] / 2}
	}
	return away
}
