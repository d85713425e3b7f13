package world

import (
	"math"
	"math/bits"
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
