// Package contact finds when a moving point or capsule meets a triangle, in exact integers.
// The heightfield and the volume each find the triangles near a movement, and hand them to it.
package contact

import (
	"math/bits"

	"github.com/pcgd/pcgd/fixed"
)

// A moment is a part of a movement, from 0 to Finish. Other fractions use the same unit.
const (
	MomentBits = 60
	Finish     = 1 << MomentBits
)

// MulShift returns a × b / 2ⁿ rounded to nearest, halves upward. b is not negative, n is 1
// to 127, and the result must fit.
func MulShift(a, b int64, n uint) int64 {
	high, low := bits.Mul64(uint64(a), uint64(b))
	high -= uint64(a >> 63 & b)
	if n > 64 {
		return (int64(high)>>(n-65) + 1) >> 1
	}
	low, carry := bits.Add64(low, 1<<(n-1), 0)
	return int64((high+carry)<<(64-n) | low>>n)
}

// Vector is x, y and z. Its users keep their products within 64 bits.
type Vector [3]int64

// Plus returns the sum.
func (v Vector) Plus(w Vector) Vector { return Vector{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }

// Minus returns the difference.
func (v Vector) Minus(w Vector) Vector { return Vector{v[0] - w[0], v[1] - w[1], v[2] - w[2]} }

// Dot returns the scalar product.
func (v Vector) Dot(w Vector) int64 { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }

// Largest returns the greatest magnitude of a part.
func (v Vector) Largest() int64 { return max(v[0], -v[0], v[1], -v[1], v[2], -v[2]) }

// Cross returns the vector product.
func (v Vector) Cross(w Vector) Vector {
	return Vector{v[1]*w[2] - v[2]*w[1], v[2]*w[0] - v[0]*w[2], v[0]*w[1] - v[1]*w[0]}
}

// Part returns v × t / Finish, with that many fraction bits.
func (v Vector) Part(t int64, fraction uint) Vector {
	n := MomentBits - fraction
	return Vector{MulShift(v[0], t, n), MulShift(v[1], t, n), MulShift(v[2], t, n)}
}

// wideDot is exact while the result is within 127 bits.
func (v Vector) wideDot(w Vector) wide {
	var high, low uint64
	for i := range v {
		h, l := bits.Mul64(uint64(v[i]), uint64(w[i]))
		var carry uint64
		low, carry = bits.Add64(low, l, 0)
		high += h + carry - uint64(v[i]>>63&w[i]) - uint64(w[i]>>63&v[i])
	}
	sign := uint64(int64(high) >> 63)
	return wide{low, high, sign, sign}
}

// Opposes reports whether the scalar product is negative, which may need 127 bits.
func (v Vector) Opposes(w Vector) bool { return v.wideDot(w).negative() }

// Enlarged doubles a vector until a part reaches 2²⁹, so that its length has that many good bits.
func (v Vector) Enlarged() Vector {
	shift := max(30-bits.Len64(uint64(v.Largest())), 0)
	return Vector{v[0] << shift, v[1] << shift, v[2] << shift}
}

// Unit needs a vector that is not zero, and whose squared length fits in 63 bits.
func (v Vector) Unit() [3]fixed.Ratio {
	v = v.Enlarged()
	length := fixed.Sqrt(v.Dot(v))
	part := func(n int64) fixed.Ratio { return fixed.Ratio(fixed.RoundDiv(n*int64(fixed.One), length)) }
	return [3]fixed.Ratio{part(v[0]), part(v[1]), part(v[2])}
}

// Travelled returns how far a movement has gone at a moment, rounded to nearest.
func (v Vector) Travelled(moment int64) fixed.Length {
	squared := v.wideDot(v)
	shift := (124 - squared.bitLen()) / 2
	return fixed.Length(MulShift(squared.root(shift), moment, uint(MomentBits+shift)))
}
