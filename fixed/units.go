// Package fixed holds the integer arithmetic and the addressed randomness that
// make a world the same on every machine. Each operation states how it rounds
// and when it overflows.
package fixed

import (
	"math/big"
	"strconv"
	"strings"
)

// Length is a distance, position or height in millimetres.
type Length int64

// Ratio is a dimensionless number in millionths.
type Ratio int64

// Angle is an angle in thousandths of a degree.
type Angle int64

// The units in which people write each type.
const (
	Metre  Length = 1000
	One    Ratio  = 1_000_000
	Degree Angle  = 1000
)

func (l Length) String() string { return Decimal(int64(l), int64(Metre)) + " m" }
func (r Ratio) String() string  { return Decimal(int64(r), int64(One)) }
func (a Angle) String() string  { return Decimal(int64(a), int64(Degree)) + "°" }

// Decimal spells n / unit exactly, without trailing zeros. The unit is a power of ten.
func Decimal(n, unit int64) string {
	sign, magnitude := "", uint64(n)
	if n < 0 {
		sign, magnitude = "-", -magnitude
	}
	whole := sign + strconv.FormatUint(magnitude/uint64(unit), 10)
	// Adding the unit keeps the fraction's leading zeros.
	fraction := strconv.FormatUint(magnitude%uint64(unit)+uint64(unit), 10)[1:]
	if fraction = strings.TrimRight(fraction, "0"); fraction == "" {
		return whole
	}
	return whole + "." + fraction
}

// Round returns x × unit rounded to the nearest integer, halves away from zero.
// It reports false if the result does not fit in 64 bits.
func Round(x *big.Rat, unit int64) (int64, bool) {
	n := new(big.Int).Abs(x.Num())
	n.Mul(n, big.NewInt(unit)).Lsh(n, 1).Add(n, x.Denom())
	n.Quo(n, new(big.Int).Lsh(x.Denom(), 1))
	if x.Sign() < 0 {
		n.Neg(n)
	}
	if !n.IsInt64() {
		return 0, false
	}
	return n.Int64(), true
}
