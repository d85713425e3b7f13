package fixed

// FloorDiv returns a / b rounded toward minus infinity. b must be positive. It cannot overflow.
func FloorDiv[T ~int64](a, b T) T {
	q := a / b
	if a%b < 0 {
		q--
	}
	return q
}

// CeilDiv returns a / b rounded toward plus infinity. b must be positive. It cannot overflow.
func CeilDiv[T ~int64](a, b T) T {
	q := a / b
	if a%b > 0 {
		q++
	}
	return q
}

// RoundDiv returns a / b rounded to nearest, halves upward. b must be positive,
// and a + b/2 must fit in 64 bits.
func RoundDiv[T ~int64](a, b T) T { return FloorDiv(a+b/2, b) }

// RoundShift returns a / 2ⁿ rounded to nearest, halves upward. n is 1 to 62,
// and a + 2ⁿ⁻¹ must fit in 64 bits.
func RoundShift(a int64, n uint) int64 { return (a + 1<<(n-1)) >> n }

// TrigBits is the number of fraction bits in the results of SinCos.
const TrigBits = 30

// SinCos returns the sine and cosine of a, scaled by 2^TrigBits. They are within
// 4 units of the true values, and exact at multiples of 90°. Any angle is allowed.
func SinCos(a Angle) (sin, cos int64) {
	const quarter = 90 * Degree
	turn := a % (4 * quarter)
	if turn < 0 {
		turn += 4 * quarter
	}
	rest := turn % quarter
	if rest <= quarter/2 {
		sin, cos = octantSinCos(rest)
	} else {
		cos, sin = octantSinCos(quarter - rest)
	}
	for range turn / quarter {
		sin, cos = cos, -sin
	}
	return sin, cos
}

// octantSinCos sums both Taylor series by Horner's rule, for 0° to 45°.
func octantSinCos(a Angle) (sin, cos int64) {
	const one, pi = 1 << TrigBits, 3373259426 // π × 2³⁰
	x := RoundDiv(int64(a)*pi, int64(180*Degree))
	square := RoundShift(x*x, TrigBits)
	sin, cos = one, one
	for n := int64(12); n > 0; n -= 2 {
		sin = one - RoundDiv(square*sin, n*(n+1)<<TrigBits)
		cos = one - RoundDiv(square*cos, n*(n-1)<<TrigBits)
	}
	return RoundShift(x*sin, TrigBits), cos
}
