package fixed

import (
	"math/bits"
	"sync"
)

// Sqrt returns ⌊√n⌋. n must not be negative.
func Sqrt(n int64) int64 {
	if n < 2 {
		return n
	}
	// A table gives 9 bits, interpolation 18, and one step of Newton's method the rest.
	shift := uint(bits.LeadingZeros64(uint64(n))) &^ 1
	top := uint64(n) << shift
	below, above := roots[top>>55], roots[top>>55+1]
	x := int64((below + (above-below)*(top>>39&0xFFFF)>>16) >> (shift / 2))
	if n >= 1<<32 {
		x = (x + n/x) >> 1
	}
	for uint64(x)*uint64(x) > uint64(n) {
		x--
	}
	for uint64(x+1)*uint64(x+1) <= uint64(n) {
		x++
	}
	return x
}

// roots holds ⌊√(i × 2⁵⁵)⌋.
var roots = func() (table [513]uint64) {
	for i := range table[:512] {
		for bit := uint64(1) << 31; bit > 0; bit >>= 1 {
			if try := table[i] | bit; try*try <= uint64(i)<<55 {
				table[i] = try
			}
		}
	}
	table[512] = 1 << 32
	return table
}()

// Hypot returns ⌊√(x² + z²)⌋. Each must be within ±2³¹ - 1.
func Hypot[T ~int64](x, z T) T { return T(Sqrt(int64(x*x + z*z))) }

// LogBits is the number of fraction bits of a logarithm.
const LogBits = 16

// powers holds 2^(i/256) with 30 fraction bits, from repeated square roots.
var powers = func() (table [257]int64) {
	table[0], table[256] = 1<<30, 1<<31
	for gap := 128; gap > 0; gap /= 2 {
		for i := gap; i < 256; i += 2 * gap {
			table[i] = Sqrt(table[i-gap] * table[i+gap])
		}
	}
	return table
}()

// logs holds log₂(1 + i/256) with 24 fraction bits, from repeated squaring.
var logs = func() (table [257]int64) {
	for i := range table[:256] {
		x := uint64(256+i) << 23
		for range 24 {
			x, table[i] = x*x>>31, table[i]<<1
			if x >= 1<<32 {
				x, table[i] = x>>1, table[i]|1
			}
		}
	}
	table[256] = 1 << 24
	return table
}()

// Log2 returns log₂ n with LogBits fraction bits, within one unit. n must be positive.
func Log2(n int64) int64 {
	whole := bits.Len64(uint64(n)) - 1
	fraction := uint64(n) << (64 - whole)
	below, above := logs[fraction>>56], logs[fraction>>56+1]
	return int64(whole)<<LogBits + RoundShift(below+(above-below)*int64(fraction>>40&0xFFFF)>>16, 24-LogBits)
}

// Exp2 returns 2^x rounded down, within two parts in a million, for x with LogBits
// fraction bits and below 62. Add n << LogBits to x for a result with n fraction bits.
func Exp2(x int64) int64 {
	below, above := powers[x>>8&0xFF], powers[x>>8&0xFF+1]
	mantissa, shift := below+(above-below)*(x&0xFF)>>8, x>>LogBits-30
	if shift < 0 {
		return mantissa >> min(-shift, 63)
	}
	return mantissa << shift
}

// SlopeBits is the number of fraction bits of a slope, which is rise over run.
const SlopeBits = 16

// Tan returns the slope of an angle, rounded to nearest. Angles beyond ±89.999° count as that.
func Tan(a Angle) int64 {
	const steepest = 90*Degree - 1
	sin, cos := SinCos(min(max(a, -steepest), steepest))
	return RoundDiv(sin<<SlopeBits, cos)
}

// arctangents holds atan(i/256) in 256ths of an Angle, by bisection.
var arctangents = sync.OnceValue(func() *[258]int64 {
	table := new([258]int64)
	for i := range table {
		low, high := Angle(0), 46*Degree
		var excess [2]int64 // of the tangent at low and at high, times the cosine
		for high-low > 1 {
			middle := (low + high) / 2
			sin, cos := SinCos(middle)
			if e := 256*sin - int64(i)*cos; e <= 0 {
				low, excess[0] = middle, e
			} else {
				high, excess[1] = middle, e
			}
		}
		table[i] = int64(low)<<8 + (-excess[0]<<8)/(excess[1]-excess[0])
	}
	return table
})

// Atan2 returns the angle of the point (x, y) from the x axis toward the y axis, -180° to
// 180°, within one unit. It is 0 for the origin. Each must be within ±2³⁸.
func Atan2(y, x int64) Angle {
	small, large := min(max(x, -x), max(y, -y)), max(x, -x, y, -y)
	if large == 0 {
		return 0
	}
	ratio := small << 24 / large
	table := arctangents()
	below, above := table[ratio>>16], table[ratio>>16+1]
	a := Angle(RoundShift(below+(above-below)*(ratio&0xFFFF)>>16, 8))
	if large != max(x, -x) {
		a = 90*Degree - a
	}
	if x < 0 {
		a = 180*Degree - a
	}
	if y < 0 {
		return -a
	}
	return a
}

// Of returns n × r, rounded to nearest with halves upward. The product must fit in 64 bits.
func (r Ratio) Of(n int64) int64 { return RoundDiv(n*int64(r), int64(One)) }

// Between maps a random word evenly onto low..high, both included. They differ by less than 2³¹.
func Between[T ~int64](word uint32, low, high T) T { return low + T(word)*(high-low+1)>>32 }
