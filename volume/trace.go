package volume

import (
	"fmt"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/contact"
	"github.com/pcgd/pcgd/world"
)

// Limits on a ray or a sweep. A capsule is also within a snapshot's own.
const (
	// maxCapsuleWidth bounds a capsule along x and z where the field is not plain.
	maxCapsuleWidth = world.MaxCapsuleCells * Spacing
	// MaxTraceWork bounds one ray or sweep. A box that it classifies counts 1, a cell with
	// triangles 4, and an uncertain brick 16. A player's capsule slides over 10 km through caves.
	MaxTraceWork = 1 << 21
)

// TraceMargin is how far from a ray or a capsule the ground can bear on its answer.
const TraceMargin = (2*BrickSide + 2) * Spacing

const cellWork, brickWork = 4, 16

type vector = contact.Vector

func vectorOf(p world.Point) vector { return vector{int64(p.X), int64(p.Y), int64(p.Z)} }

func pointAt(v vector) world.Point {
	return world.Point{X: fixed.Length(v[0]), Y: fixed.Length(v[1]), Z: fixed.Length(v[2])}
}

func directionOf(v vector) world.Direction {
	unit := v.Unit()
	return world.Direction{X: unit[0], Y: unit[1], Z: unit[2]}
}

func inReach(p world.Point) bool {
	return min(p.X, p.Y, p.Z) >= -world.MaxPosition && max(p.X, p.Y, p.Z) <= world.MaxPosition
}

// Raycast is a snapshot's, for the rock's surface: Below is a hit from within rock, and Buried a
// start there. A ray that passes MaxTraceWork ends where it has got to, and is Absent.
func (f *Field) Raycast(from, to world.Point) world.Trace {
	t := tracer{field: f}
	result, _ := t.trace(from, to) // only a capsule has errors
	return result.Trace
}

// Sweep is a snapshot's, for the rock's surface. The error is for a capsule or a sweep beyond the limits.
func (f *Field) Sweep(c world.Capsule, from, to world.Point) (world.Sweep, error) {
	t := tracer{field: f, capsule: c}
	if err := contact.CheckCapsule(vectorOf(c.Axis), c.Radius); err != nil {
		return world.Sweep{}, err
	}
	t.low, t.high = contact.Extent(vectorOf(c.Axis), int64(c.Radius))
	result, err := t.trace(from, to)
	if err == nil && t.exhausted() {
		err = fmt.Errorf("this sweep comes near too much of the volume, whose limit is %d units of work; use a smaller capsule, or several shorter sweeps", MaxTraceWork)
	}
	if err != nil {
		return world.Sweep{}, err
	}
	return result, nil
}

// Buried reports whether a point is in rock. One exactly on the surface is not.
func (f *Field) Buried(at world.Point) bool {
	if !inReach(at) {
		return false
	}
	if t := (tracer{field: f}); t.plain(vectorOf(at), vectorOf(at)) {
		height, ground := f.ground.Height(at.X, at.Z)
		return ground == world.GroundSolid && at.Y < height
	}
	cells := cellReader{field: f}
	return cells.inRock(vectorOf(at))
}

// tracer follows a movement in stretches. Where the field is plain it asks the ground, whose own
// triangles are drawn there, and elsewhere it marches through the lattice's.
type tracer struct {
	field     *Field
	capsule   world.Capsule // of radius 0 for a ray
	low, high vector        // its box, around its position
	path      contact.Path
	work      int
	whole     world.Sweep // over the ground alone
	asked     bool        // for that
}

// stretch is the answer for a part of the way, as far as a moment of the whole.
type stretch struct {
	world.Sweep // its Distance and Fraction are of the way from began to aim
	began, aim  int64
	until       int64 // without a hit, the next starts here
	marchNext   bool
	sealed      bool // the hit is at until
}

func (t *tracer) exhausted() bool { return t.work > MaxTraceWork }

func (t *tracer) at(moment int64) vector { return t.path.From.Plus(t.path.Move.Part(moment, 0)) }

// samples returns the corners of every cell that the mover can touch between two places, and one more all round.
func (t *tracer) samples(a, b vector) Box {
	var low, high vector
	for i := range low {
		low[i] = fixed.FloorDiv(min(a[i], b[i])+t.low[i], spacing) - 1
		high[i] = fixed.FloorDiv(max(a[i], b[i])+t.high[i], spacing) + 2
	}
	return Box{Coord{low[0], low[1], low[2]}, Coord{high[0], high[1], high[2]}}
}

func (t *tracer) plain(a, b vector) bool {
	t.work++
	return t.field.Plain(t.samples(a, b))
}

func (t *tracer) trace(from, to world.Point) (world.Sweep, error) {
	if !inReach(from) || !inReach(to) {
		return world.Sweep{Trace: world.Trace{End: from, Absent: true}}, nil
	}
	t.path = contact.NewPath(vectorOf(from), vectorOf(to).Minus(vectorOf(from)))
	marching := !t.plain(t.path.From, t.path.From)
	var first world.Sweep
	for now := int64(0); ; {
		s, err := t.advance(now, marching)
		if err != nil {
			return world.Sweep{}, err
		}
		if now == 0 {
			if first = s.Sweep; !marching && (s.Hit || s.until == contact.Finish && !s.marchNext) {
				return first, nil
			}
		}
		if !s.Hit && s.marchNext != marching {
			t.seal(&s, marching)
		}
		if s.Hit || s.until == contact.Finish || t.exhausted() {
			s.Buried, s.Depth, s.Push = first.Buried, first.Depth, first.Push
			return t.finish(s), nil
		}
		now, marching = s.until, s.marchNext
	}
}

func (t *tracer) advance(now int64, marching bool) (stretch, error) {
	if marching {
		return t.march(now)
	}
	s := stretch{aim: contact.Finish, until: contact.Finish}
	var err error
	if !t.asked {
		if t.whole, err = t.overGround(0); err != nil {
			return s, err
		}
		t.asked = true
	}
	// A stretch starts at whole millimetres, so the answer for the whole way is better if it is still ahead.
	if s.Sweep = t.whole; now > 0 && s.Hit && s.Distance <= t.path.Move.Travelled(now)+1 {
		if s.Sweep, err = t.overGround(now); err != nil {
			return s, err
		}
		s.began = now
	}
	if moment, found := t.firstShaped(now, contact.Finish, t.at(now), t.at(contact.Finish), vectorOf(s.End)); found {
		s.Hit, s.until, s.marchNext = false, moment, true
	}
	return s, nil
}

func (t *tracer) overGround(begin int64) (world.Sweep, error) {
	from, to := pointAt(t.at(begin)), pointAt(t.at(contact.Finish))
	if t.capsule.Radius == 0 {
		return world.Sweep{Trace: t.field.ground.Raycast(from, to)}, nil
	}
	return t.field.ground.Sweep(t.capsule, from, to)
}

// firstShaped finds when the mover, going from a to b, first comes near a field that is not plain,
// if that is before it stops. It may be half a cell late, which the margin of samples allows for.
func (t *tracer) firstShaped(begin, end int64, a, b, stop vector) (int64, bool) {
	axis := 0
	for i, m := range t.path.Move {
		if max(m, -m) == t.path.Move.Largest() {
			axis = i
		}
	}
	past := func(p vector) bool { return p[axis] != stop[axis] && (p[axis] > stop[axis]) == (t.path.Move[axis] > 0) }
	short := b.Minus(a).Largest() <= spacing/2
	switch {
	case past(a), past(b) && (short || t.plain(a, stop)), !past(b) && t.plain(a, b):
		return 0, false
	case short || t.exhausted():
		return end, true
	}
	middle := begin + (end-begin)/2
	between := t.at(middle)
	if moment, found := t.firstShaped(begin, middle, a, between, stop); found {
		return moment, true
	}
	return t.firstShaped(middle, end, between, b, stop)
}

// seal stops what would slip between the ground's triangles and the lattice's, where one gives way to
// the other. The lattice cuts the ground's creases short, so they can be some millimetres apart.
func (t *tracer) seal(s *stretch, marching bool) {
	f, at := t.field, pointAt(t.at(s.until))
	height, ground := f.ground.Height(at.X, at.Z)
	if ground != world.GroundSolid {
		return
	}
	cells := cellReader{field: f}
	above := world.Point{X: at.X, Y: at.Y + 1, Z: at.Z} // since height is rounded
	before, after := at.Y < height || at.Y == height && f.ground.Raycast(at, above).Below, cells.inRock(vectorOf(at))
	if marching {
		before, after = after, before
	}
	// Far from the surface, it can only have changed sides through a hole.
	if after == s.Buried || after == before && max(at.Y-height, height-at.Y) > Spacing {
		return
	}
	s.Trace = world.Trace{Hit: true, End: at, Point: at, Below: s.Buried}
	s.sealed = true
	if s.Normal, _ = f.ground.Normal(at.X, at.Z); s.Below {
		s.Normal = world.Direction{X: -s.Normal.X, Y: -s.Normal.Y, Z: -s.Normal.Z}
	}
}

// finish makes the last stretch the answer for the whole way.
func (t *tracer) finish(s stretch) world.Sweep {
	part := func(moment int64) fixed.Ratio {
		return fixed.Ratio(contact.MulShift(int64(fixed.One), moment, contact.MomentBits))
	}
	if !s.Hit {
		s.Trace = world.Trace{End: pointAt(t.at(s.until)), Buried: s.Buried}
	}
	if !s.Hit || s.sealed {
		s.Fraction, s.Distance = part(s.until), t.path.Move.Travelled(s.until)
	} else {
		s.Fraction = part(s.began + (s.aim-s.began)/int64(fixed.One)*int64(s.Fraction))
		s.Distance += t.path.Move.Travelled(s.began)
	}
	// A ray over all the ground sees only whether it has tiles.
	from, to := pointAt(t.path.From), s.End
	from.Y, to.Y = world.MaxPosition, world.MaxPosition
	s.Absent = t.exhausted() && !s.Hit || t.field.ground.Raycast(from, to).Absent
	return s.Sweep
}
