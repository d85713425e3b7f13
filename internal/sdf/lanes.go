// Package sdf is the arithmetic of volumes: shapes as signed distances in millimetres, positive
// inside, with 3D noise and blends. docs/volume-numerics.md specifies it. Each function of one
// sample is the reference for its twin over Lanes, which is vector code where the processor allows.
// That code reads the structures here by offset, so their fields keep their order.
package sdf

//go:generate go -C ../../tools run ./simdgen/sdf -out ../internal/sdf/kernels_amd64.s -stubs ../internal/sdf/kernels_amd64.go -pkg sdf

import (
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/simd"
)

var vector = simd.Path() == "avx2"

const (
	// Side is the samples along each edge of Lanes.
	Side = 8
	// Limit is where a field saturates, in either sign.
	Limit = 4096
	// Far is beyond every distance that matters, and leaves room to add to it.
	Far = 1 << 28
)

// Lanes holds a value for each of 8³ samples, indexed [y][z][x].
type Lanes [Side * Side * Side]int32

func (l *Lanes) raw() *[len(Lanes{})]int32 { return (*[len(Lanes{})]int32)(l) }

// Plane is a value that rises evenly over Lanes. It wraps at 32 bits.
type Plane struct{ Base, X, Y, Z int32 }

func (p Plane) at(lane int) int32 {
	return p.Base + p.X*int32(lane%Side) + p.Z*int32(lane/Side%Side) + p.Y*int32(lane/(Side*Side))
}

// Ramp sets each lane to the plane's value there, shifted right.
func (l *Lanes) Ramp(p Plane, shift int32) {
	if vector {
		rampAVX2(l.raw(), &[5]int32{p.Base, p.X, p.Y, p.Z, shift})
		return
	}
	for i := range l {
		l[i] = p.at(i) >> shift
	}
}

// Fill gives every lane one value.
func (l *Lanes) Fill(v int32) { l.Ramp(Plane{Base: v}, 0) }

// Ground sets each lane to its column's height less rise for each layer, saturated.
func (l *Lanes) Ground(heights *[Side * Side]int32, rise int32) {
	if vector {
		groundAVX2(l.raw(), heights, rise)
		return
	}
	for i := range l {
		l[i] = Saturate(heights[i%len(heights)] - rise*int32(i/len(heights)))
	}
}

// Narrow copies a saturated field.
func (l *Lanes) Narrow(into *[len(Lanes{})]int16) {
	if vector {
		narrowAVX2(l.raw(), into)
		return
	}
	for i, v := range l {
		into[i] = int16(v)
	}
}

// Saturate limits a value of a field.
func Saturate(v int32) int32 { return clamp(v, -Limit, Limit) }

// Span bounds a value, and includes both ends.
type Span struct{ Low, High int32 }

// Widen moves both ends outward.
func (s Span) Widen(by int32) Span { return Span{s.Low - by, s.High + by} }

// Negate bounds the value's negation.
func (s Span) Negate() Span { return Span{-s.High, -s.Low} }

// Min bounds the lesser of two values.
func (s Span) Min(t Span) Span { return Span{min(s.Low, t.Low), min(s.High, t.High)} }

// Max bounds the greater of two values.
func (s Span) Max(t Span) Span { return Span{max(s.Low, t.Low), max(s.High, t.High)} }

func (s Span) abs() Span { return Span{max(s.Low, -s.High, 0), max(s.High, -s.Low)} }

func (s Span) middle() (centre, radius int32) {
	centre = (s.Low + s.High) >> 1
	return centre, s.High - centre
}

func clamp(v, low, high int32) int32 { return min(max(v, low), high) }

func abs(v int32) int32 { return max(v, -v) }

func root(square int32) int32 { return int32(fixed.Sqrt(int64(square))) }

// length needs a sum of squares that fits in 31 bits.
func length(x, y, z int32) int32 { return root(x*x + y*y + z*z) }

// shiftFor returns the least shift that brings an extent below a limit.
func shiftFor(extent, limit int32) (shift int32) {
	for extent>>shift >= limit {
		shift++
	}
	return shift
}
