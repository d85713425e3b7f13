package sdf

import "slices"

// Kind is the shape of a Solid.
type Kind int32

// The kinds.
const (
	Ellipsoid Kind = iota
	Box
	Cylinder
	Torus
	Strata
)

// longest is the most of each of three parts whose squares are summed.
const longest = 26000

// Solid is a shape about the origin of its own axes. Coordinates are within ±2²⁴.
type Solid struct {
	half    [3]int32
	squeeze [3]int32 // turns its oval into a ball, with 15 fraction bits; 0 on an axis that the oval lacks
	ball    int32    // that ball's radius, shifted
	shift   int32
	radius  int32 // of a torus's tube, or half of a layer
	period  int32
	kind    Kind
}

// NewSolid makes a shape whose distances hold to reach outside it.
func NewSolid(kind Kind, half [3]int32, radius, period, reach int32) Solid {
	s := Solid{half: half, radius: radius, period: period, kind: kind}
	if kind == Box || kind == Strata {
		return s
	}
	switch kind {
	case Cylinder:
		half[1] = half[0]
	case Torus:
		half[2] = half[0]
	}
	least := slices.Min(half[:])
	s.shift = shiftFor(slices.Max(half[:])+radius+reach, longest)
	s.ball = max(least>>s.shift, 1)
	for i, h := range half {
		s.squeeze[i] = max(int32(int64(least)<<15/int64(h)), 1)
	}
	switch kind {
	case Cylinder:
		s.squeeze[1] = 0
	case Torus:
		s.squeeze[2], s.half[2] = 0, Far
	}
	return s
}

// lengths returns those of a point squeezed once and twice.
func (s *Solid) lengths(x, y, z int32) (once, twice int32) {
	x, y, z = s.coarse(x)*s.squeeze[0]>>15, s.coarse(y)*s.squeeze[1]>>15, s.coarse(z)*s.squeeze[2]>>15
	return length(x, y, z), length(x*s.squeeze[0]>>15, y*s.squeeze[1]>>15, z*s.squeeze[2]>>15)
}

func (s *Solid) coarse(v int32) int32 { return min(v>>s.shift, longest) }

// stretch turns a depth in the ball into one in the oval, by the gradient there: see Quilez, "Ellipsoid SDF".
func (s *Solid) stretch(depth, once, twice int32) int32 {
	return clamp(depth*(once+1)/(twice+1), -longest, longest) << s.shift
}

func (s *Solid) oval(x, y, z int32) int32 {
	once, twice := s.lengths(x, y, z)
	return s.stretch(s.ball-once, once, twice)
}

// corner joins the depths behind three square faces.
func corner(a, b, c int32) int32 {
	least := min(a, b, c)
	if least >= 0 {
		return least
	}
	return min(least, -length(clamp(-a, 0, longest), clamp(-b, 0, longest), clamp(-c, 0, longest)))
}

func (s *Solid) ring(across, z int32) int32 {
	return s.radius - length(s.coarse(across), s.coarse(z), 0)<<s.shift
}

func (s *Solid) layer(y int32) int32 { return s.radius - abs((y+s.period>>1)%s.period-s.period>>1) }

// At returns the depth of a point.
func (s *Solid) At(x, y, z int32) int32 {
	x, y, z = abs(x), abs(y), abs(z)
	a, b, c := s.half[0]-x, s.half[1]-y, s.half[2]-z
	switch s.kind {
	case Ellipsoid:
		return min(s.oval(x, y, z), a, b, c)
	case Cylinder:
		return corner(min(s.oval(x, y, z), a, c), b, Far)
	case Torus:
		return s.ring(abs(min(s.oval(x, y, z), a, b)), z)
	case Strata:
		return min(corner(a, b, c), s.layer(y))
	}
	return corner(a, b, c)
}

var solidKernels = [...]func(l, x, y, z *[len(Lanes{})]int32, solid *int32){ellipsoidAVX2, boxAVX2, cylinderAVX2, torusAVX2, strataAVX2}

// Fill sets each lane to the depth of its point.
func (s *Solid) Fill(l, x, y, z *Lanes) {
	if vector {
		solidKernels[s.kind](l.raw(), x.raw(), y.raw(), z.raw(), &s.half[0])
		return
	}
	for i := range l {
		l[i] = s.At(x[i], y[i], z[i])
	}
}

// Bound bounds the depths of a box of points. Each step of At is monotonic, so it takes the same steps.
func (s *Solid) Bound(x, y, z Span) Span {
	x, y, z = x.abs(), y.abs(), z.abs()
	behind := func(half int32, v Span) Span { return Span{half - v.High, half - v.Low} }
	a, b, c := behind(s.half[0], x), behind(s.half[1], y), behind(s.half[2], z)
	switch s.kind {
	case Ellipsoid:
		return s.boundOval(x, y, z).Min(a).Min(b).Min(c)
	case Cylinder:
		side := s.boundOval(x, y, z).Min(a).Min(c)
		return Span{corner(side.Low, b.Low, Far), corner(side.High, b.High, Far)}
	case Torus:
		across := s.boundOval(x, y, z).Min(a).Min(b).abs()
		return Span{s.ring(across.High, z.High), s.ring(across.Low, z.Low)}
	}
	box := Span{corner(a.Low, b.Low, c.Low), corner(a.High, b.High, c.High)}
	if s.kind == Strata {
		centre, radius := y.middle()
		depth := s.layer(centre)
		return box.Min(Span{max(depth-radius, s.radius-s.period>>1), min(depth+radius, s.radius)})
	}
	return box
}

func (s *Solid) boundOval(x, y, z Span) Span {
	var once, twice Span
	once.Low, twice.Low = s.lengths(x.Low, y.Low, z.Low)
	once.High, twice.High = s.lengths(x.High, y.High, z.High)
	both := func(depth int32) Span {
		// A point squeezed twice is never the longer.
		least, most := s.stretch(depth, once.Low, min(twice.High, once.Low)), s.stretch(depth, once.High, twice.Low)
		return Span{min(least, most), max(least, most)}
	}
	return Span{both(s.ball - once.High).Low, both(s.ball - once.Low).High}
}
