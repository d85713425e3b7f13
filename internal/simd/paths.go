package simd

import "github.com/pcgd/pcgd/fixed"

//go:generate go -C ../../tools run ./simdgen/paths -out ../internal/simd/paths_amd64.s -stubs ../internal/simd/paths_amd64.go -pkg simd

// UnitBits is the number of fraction bits of a Span's direction.
const UnitBits = 30

// Span is the samples of a row that may be near a segment.
type Span struct {
	X, Z         fixed.Length // of the first sample, from the segment's start
	UnitX, UnitZ fixed.Length // the segment's direction, each within ±1
	Length       fixed.Length // the segment's
	First, End   int          // columns, of which there is at least one
}

// Along is how far along the segment its nearest point to the sample at x is.
func (s *Span) Along(x fixed.Length) fixed.Length {
	return min(max((x*s.UnitX+s.Z*s.UnitZ)>>UnitBits, 0), s.Length)
}

// Approach lowers each of the span's squares to the squared distance from its sample to the segment, and sets which
// to k where it does. Samples are step apart. No square is above radius² + 1, and both slices run on to a multiple of 4.
func (s *Span) Approach(squares, which []int64, k int64, step, radius fixed.Length) {
	if end := (s.End + 3) &^ 3; enabled && max(-s.X, s.X+fixed.Length(s.End-s.First)*step, step, s.Z, -s.Z, s.Length) < 1<<29 {
		approachAVX2(squares[:end], which[:end], (*int64)(&s.X), s.First, s.End, int64(step), k)
		return
	}
	squares, which = squares[s.First:s.End], which[s.First:s.End]
	for i, x := 0, s.X; i < len(squares); i, x = i+1, x+step {
		along := s.Along(x)
		dx, dz := x-along*s.UnitX>>UnitBits, s.Z-along*s.UnitZ>>UnitBits
		// The squares may have wrapped, unless both sides are within the radius.
		if squared := int64(dx*dx + dz*dz); squared < squares[i] && max(dx, -dx, dz, -dz) <= radius {
			squares[i], which[i] = squared, k
		}
	}
}

// Closeness weighs the points that are within reach of p on both axes. A weight is the square of what the squared distance
// lacks of limit, once that is shifted down and capped at 2¹³. It returns the sum of index × weight, and that of the weights.
func Closeness(points [][2]fixed.Length, p [2]fixed.Length, reach, limit int64, shift uint) (moment, total int64) {
	k := 0
	if shift &= 63; enabled && len(points) >= 4 && reach < 1<<30 && limit < 1<<61 && limit>>shift < 1<<32 {
		k = len(points) &^ 3
		moment, total = closenessAVX2((*int64)(&points[0][0]), k, int64(p[0]), int64(p[1]), reach, limit, uint64(shift))
	}
	for ; k < len(points); k++ {
		dx, dz := int64(points[k][0]-p[0]), int64(points[k][1]-p[1])
		if uint64(dx+reach) <= uint64(2*reach) && uint64(dz+reach) <= uint64(2*reach) {
			w := min(max(limit-dx*dx-dz*dz, 0)>>shift, 1<<13)
			moment, total = moment+w*w*int64(k), total+w*w
		}
	}
	return moment, total
}
