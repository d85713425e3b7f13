package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// Doubles hold whole numbers below 2⁵³ exactly, and a quotient of two such never rounds up to a whole number.
var addDoubles, subDoubles, mulDoubles, divideDoubles = fold(build.VADDPD), fold(build.VSUBPD), fold(build.VMULPD), fold(build.VDIVPD)

// double is a constant of few bits.
func double(v float64) operand.Mem { return constant64(int32(math.Float64bits(v)>>32), 0) }

// doubles works out an expression on each half of the lanes, and rounds it toward zero.
func doubles(expression func(wide func(vector) vector) vector) vector {
	var halves [2]vector
	for k := range halves {
		halves[k] = build.YMM()
		build.VCVTTPD2DQY(expression(func(v vector) vector { return unary(build.VCVTDQ2PD, half(v, k)) }), halves[k].AsX())
	}
	out := build.YMM()
	build.VINSERTI128(operand.U8(1), halves[1].AsX(), halves[0], out)
	return out
}
