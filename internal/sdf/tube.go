package sdf

import "github.com/pcgd/pcgd/fixed"

// tubeExtent is the most of each coordinate about a Tube, once shifted.
const tubeExtent = 1<<14 - 1

// Tube is the hull of two balls, the first at the origin, and may have a floor.
type Tube struct {
	shift  int32
	axis   [3]int32 // with 15 fraction bits
	length int32
	radius int32 // at the origin, in millimetres
	taper  int32 // the radius gained along the axis, with 15 fraction bits
	lean   int32 // how far along the axis the nearest ball lies, by distance from it, with 12

	drop    int32    // of the floor below the axis, in millimetres, or Far
	heading [2]int32 // with 14 fraction bits
	run     int32
	grade   int32       // with 14
	mitres  [2][3]int32 // how far a point is past each end: by x, by z and at the origin, with 13
}

// NewTube makes a tube whose distances hold to reach outside it. Each part of to is within ±2²².
func NewTube(to [3]int32, first, last, reach int32) Tube {
	x, y, z := int64(to[0]), int64(to[1]), int64(to[2])
	fine := fixed.Sqrt((x*x + y*y + z*z) << 16)
	t := Tube{radius: first, drop: Far, shift: shiftFor(int32(fine>>8)+max(first, last)+reach, tubeExtent)}
	if fine == 0 {
		t.radius = max(first, last)
		return t
	}
	for i, part := range to {
		t.axis[i] = int32(fixed.RoundDiv(int64(part)<<23, fine))
	}
	t.length = int32(fine>>8) >> t.shift
	// Where one ball all but holds the other, the smaller grows until the lean fits.
	const steepest = 32500
	taper := min(max(fixed.RoundDiv(int64(last-first)<<23, fine), -steepest), steepest)
	if taper == steepest {
		t.radius = last - int32(taper*fine>>23)
	}
	t.taper = int32(taper)
	t.lean = int32(fixed.RoundDiv(taper<<12, fixed.Sqrt(1<<30-taper*taper)))
	return t
}

// SetFloor cuts the tube off at drop below its axis, which follows a course and rises no more than it runs.
func (t *Tube) SetFloor(drop, rise int32, c Course) {
	t.drop, t.run = drop, int32(c.Length)>>t.shift
	t.heading = [2]int32{int32(c.X >> 2), int32(c.Z >> 2)}
	t.grade = int32(fixed.RoundDiv(int64(rise)<<14, max(c.Length, 1)))
	for i, end := range c.Ends {
		if end.Joint == Mitred {
			sign, x, z := int64(2*i-1), c.X-c.Z*end.Skew>>CourseBits, c.Z+c.X*end.Skew>>CourseBits
			t.mitres[i] = [3]int32{int32(sign * x >> 3), int32(sign * z >> 3), int32(-i) * t.run << 13}
		}
	}
}

func (t *Tube) coarse(v int32) int32 { return clamp(v>>t.shift, -tubeExtent, tubeExtent) }

// depth and above take coarse coordinates.
func (t *Tube) depth(x, y, z int32) int32 {
	along := (x*t.axis[0] + y*t.axis[1] + z*t.axis[2] + 1<<14) >> 15
	x, y, z = x-scale(along, t.axis[0]), y-scale(along, t.axis[1]), z-scale(along, t.axis[2])
	square, ball := x*x+y*y+z*z, along
	if t.lean != 0 {
		ball += root(square) * t.lean >> 12
	}
	ball = clamp(ball, 0, t.length)
	return t.radius + (ball*t.taper>>15-root(square+(along-ball)*(along-ball)))<<t.shift
}

// above is the height over the floor. Past a mitre that rises, so as to leave the next tube's floor whole.
func (t *Tube) above(x, y, z int32) int32 {
	floor, past := t.floor(x, z)
	return t.drop + (y-floor-max(past, 0))<<t.shift
}

func (t *Tube) floor(x, z int32) (height, past int32) {
	m := &t.mitres
	return clamp((x*t.heading[0]+z*t.heading[1])>>14, 0, t.run) * t.grade >> 14, max(x*m[0][0]+z*m[0][1]+m[0][2], x*m[1][0]+z*m[1][1]+m[1][2]) >> 13
}

// At returns the depth of a point, with noise added to its walls and not to its floor.
func (t *Tube) At(x, y, z, noise int32) int32 {
	x, y, z = t.coarse(x), t.coarse(y), t.coarse(z)
	if t.drop == Far {
		return t.depth(x, y, z) + noise
	}
	return min(t.depth(x, y, z)+noise, t.above(x, y, z))
}

// Raise raises each lane to the depth of its point plus an offset.
func (t *Tube) Raise(l, x, y, z, noise *Lanes, offset [3]int32) {
	switch {
	case !vector:
		for i := range l {
			l[i] = max(l[i], t.At(x[i]+offset[0], y[i]+offset[1], z[i]+offset[2], noise[i]))
		}
	case t.taper == 0 && t.drop == Far:
		capsuleAVX2(l.raw(), x.raw(), y.raw(), z.raw(), noise.raw(), &t.shift, &offset)
	default:
		tubeAVX2(l.raw(), x.raw(), y.raw(), z.raw(), noise.raw(), &t.shift, &offset)
	}
}

// Ball holds a box of points, for bounding tubes.
type Ball struct {
	Centre                 [3]int32
	radius, level, upright int32
}

// NewBall returns the ball around a box.
func NewBall(x, y, z Span) (b Ball) {
	var half [3]int64
	for i, s := range [3]Span{x, y, z} {
		centre, radius := s.middle()
		b.Centre[i], half[i] = centre, int64(radius)
	}
	level := half[0]*half[0] + half[2]*half[2]
	b.radius, b.level, b.upright = int32(fixed.Sqrt(level+half[1]*half[1]))+1, int32(fixed.Sqrt(level))+1, int32(half[1])
	return b
}

// Bound bounds the depths within a ball that is moved by an offset, for noise within an amplitude.
func (t *Tube) Bound(b *Ball, offset [3]int32, amplitude int32) Span {
	x, y, z := t.coarse(b.Centre[0]+offset[0]), t.coarse(b.Centre[1]+offset[1]), t.coarse(b.Centre[2]+offset[2])
	// A true distance changes no faster than its point moves. This covers the rounding at both points.
	slack := int32(24) << t.shift
	depth := t.depth(x, y, z)
	s := Span{depth, depth}.Widen(b.radius + b.radius>>8 + slack + amplitude)
	if t.drop == Far {
		return s
	}
	floor, past := t.floor(x, z)
	above, steepest := t.drop+(y-floor)<<t.shift, 2*b.level+b.level>>6+slack // a mitre's skew is at most 60°
	past <<= t.shift
	if t.mitres == [2][3]int32{} {
		steepest = 0
	}
	return s.Min(Span{above - max(past+steepest, 0), above - max(past-steepest, 0)}.Widen(b.upright + int32(int64(b.level)*int64(abs(t.grade))>>14) + slack))
}
