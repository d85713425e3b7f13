package contact

import (
	"math/bits"

	"github.com/pcgd/pcgd/fixed"
)

// wide is a signed integer of 256 bits. Unlike a big.Int it never allocates.
type wide struct{ w0, w1, w2, w3 uint64 }

func widen(n int64) wide {
	sign := uint64(n >> 63)
	return wide{uint64(n), sign, sign, sign}
}

func (a wide) negative() bool { return int64(a.w3) < 0 }
func (a wide) zero() bool     { return a == wide{} }

func (a wide) Plus(b wide) (sum wide) {
	var carry uint64
	sum.w0, carry = bits.Add64(a.w0, b.w0, 0)
	sum.w1, carry = bits.Add64(a.w1, b.w1, carry)
	sum.w2, carry = bits.Add64(a.w2, b.w2, carry)
	sum.w3, _ = bits.Add64(a.w3, b.w3, carry)
	return sum
}

func (a wide) Minus(b wide) (rest wide) {
	var borrow uint64
	rest.w0, borrow = bits.Sub64(a.w0, b.w0, 0)
	rest.w1, borrow = bits.Sub64(a.w1, b.w1, borrow)
	rest.w2, borrow = bits.Sub64(a.w2, b.w2, borrow)
	rest.w3, _ = bits.Sub64(a.w3, b.w3, borrow)
	return rest
}

func (a wide) abs() wide {
	if a.negative() {
		return wide{}.Minus(a)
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
	return wide{l00, h00, l02, h02 + top}.Plus(wide{0, l01, h01, 0}).Plus(wide{0, l10, h10, 0}).Plus(wide{0, 0, l11, h11}).Plus(wide{0, 0, l20, h20})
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
