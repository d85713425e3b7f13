package world

import (
	"math"
	"math/bits"

	"github.com/pcgd/pcgd/fixed"
)

// divisor divides by multiplying, which lets a processor overlap the cache misses of several queries.
type divisor struct {
	by         int64
	reciprocal uint64
}

func newDivisor(by int64) divisor { return divisor{by, math.MaxUint64 / uint64(by)} }

// divide returns ⌊n / by⌋ and what remains.
func (d divisor) divide(n int64) (quotient, rest int64) {
	sign := n >> 63
	q, _ := bits.Mul64(uint64(n^sign), d.reciprocal) // right, or one too small
	quotient = int64(q)
	quotient -= (d.by - 1 - (n ^ sign - quotient*d.by)) >> 63
	quotient ^= sign
	return quotient, n - quotient*d.by
}

// A moment is a part of a movement, from 0 to finish. Other fractions use the same unit.
const (
	momentBits = 60
	finish     = 1 << momentBits
)

// mulShift returns a × b / 2ⁿ rounded to nearest, halves upward. b is not negative, n is 1
// to 127, and the result must fit.
func mulShift(a, b int64, n uint) int64 {
	high, low := bits.Mul64(uint64(a), uint64(b))
	high -= uint64(a >> 63 & b)
	if n > 64 {
		return (int64(high)>>(n-65) + 1) >> 1
	}
	low, carry := bits.Add64(low, 1<<(n-1), 0)
	return int64((high+carry)<<(64-n) | low>>n)
}

// vector is x, y and z. Its users keep their products within 64 bits.
type vector [3]int64

func (v vector) plus(w vector) vector  { return vector{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }
func (v vector) minus(w vector) vector { return vector{v[0] - w[0], v[1] - w[1], v[2] - w[2]} }
func (v vector) dot(w vector) int64    { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }
func (v vector) largest() int64        { return max(v[0], -v[0], v[1], -v[1], v[2], -v[2]) }

func (v vector) cross(w vector) vector {
	return vector{v[1]*w[2] - v[2]*w[1], v[2]*w[0] - v[0]*w[2], v[0]*w[1] - v[1]*w[0]}
}

// part returns v × t / finish, with that many fraction bits.
func (v vector) part(t int64, fraction uint) vector {
	n := momentBits - fraction
	return vector{mulShift(v[0], t, n), mulShift(v[1], t, n), mulShift(v[2], t, n)}
}

// wideDot is exact while the result is within 127 bits.
func (v vector) wideDot(w vector) wide {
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

// wide is a signed integer of 256 bits. Unlike a big.Int it never allocates.
type wide struct{ w0, w1, w2, w3 uint64 }

func widen(n int64) wide {
	sign := uint64(n >> 63)
	return wide{uint64(n), sign, sign, sign}
}

func (a wide) negative() bool { return int64(a.w3) < 0 }
func (a wide) zero() bool     { return a == wide{} }

func (a wide) plus(b wide) (sum wide) {
	var carry uint64
	sum.w0, carry = bits.Add64(a.w0, b.w0, 0)
	sum.w1, carry = bits.Add64(a.w1, b.w1, carry)
	sum.w2, carry = bits.Add64(a.w2, b.w2, carry)
	sum.w3, _ = bits.Add64(a.w3, b.w3, carry)
	return sum
}

func (a wide) minus(b wide) (rest wide) {
	var borrow uint64
	rest.w0, borrow = bits.Sub64(a.w0, b.w0, 0)
	rest.w1, borrow = bits.Sub64(a.w1, b.w1, borrow)
	rest.w2, borrow = bits.Sub64(a.w2, b.w2, borrow)
	rest.w3, _ = bits.Sub64(a.w3, b.w3, borrow)
	return rest
}

func (a wide) abs() wide {
	if a.negative() {
		return wide{}.minus(a)
	}
	return a
}

// times is exact while the product fits.
func (a wide) times(b wide) wide {
	h00, l00 := bits.Mul64(a.w0, b.w0)
	h01, l01 := bits.Mul64(a.w0, b.w1)
	h10, l10 := bits.Mul64(a.w1, b.w0)
	h02, l02 := bits.Mul64(a.w0, b.w2)
	h11, l11 := bits.Mul64(a.w1, b.w1)
	h20, l20 := bits.Mul64(a.w2, b.w0)
	top := a.w0*b.w3 + a.w1*b.w2 + a.w2*b.w1 + a.w3*b.w0
	return wide{l00, h00, l02, h02 + top}.plus(wide{0, l01, h01, 0}).plus(wide{0, l10, h10, 0}).plus(wide{0, 0, l11, h11}).plus(wide{0, 0, l20, h20})
}

// bitLen, and all that follows, needs numbers that are not negative.
func (a wide) bitLen() int {
	switch {
	case a.w3 != 0:
		return 192 + bits.Len64(a.w3)
	case a.w2 != 0:
		return 128 + bits.Len64(a.w2)
	case a.w1 != 0:
		return 64 + bits.Len64(a.w1)
	}
	return bits.Len64(a.w0)
}

// shifted returns ⌊a × 2ⁿ⌋, which must fit in 128 bits.
func (a wide) shifted(n int) (high, low uint64) {
	for ; n >= 64; n -= 64 {
		a = wide{0, a.w0, a.w1, a.w2}
	}
	for ; n <= -64; n += 64 {
		a = wide{a.w1, a.w2, a.w3, 0}
	}
	if n >= 0 {
		return a.w1<<n | a.w0>>(64-n), a.w0 << n
	}
	return a.w1>>-n | a.w2<<(64+n), a.w0>>-n | a.w1<<(64+n)
}

// root returns √a × 2ⁿ within one unit. That must be below 2⁶².
func (a wide) root(n int) int64 {
	length := a.bitLen() + 2*n
	if a.zero() || length <= 0 {
		return 0
	}
	// The first 31 bits, and then one step of Newton's method.
	spare := (124 - length) / 2
	high, low := a.shifted(2 * (n + spare))
	guess := uint64(fixed.Sqrt(int64(high<<2|low>>62))) << 31
	quotient, _ := bits.Div64(high, low, guess)
	return int64((guess + quotient) >> 1 >> spare)
}

// quotient returns a / b × 2ⁿ within two units, or 2⁶¹ or more if it is that large. b is not zero.
func quotient(a, b wide, n int) int64 {
	shift := 64 - b.bitLen()
	if !a.zero() && a.bitLen()+shift+n > 125 {
		return 1 << 61
	}
	_, divisor := b.shifted(shift)
	high, low := a.shifted(shift + n)
	q, _ := bits.Div64(high, low, divisor)
	return int64(q)
}
