// Paths writes the vector code of simd.Span.Approach and simd.Closeness.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	approach()
	closeness()
	build.Generate()
}

func spread(from operand.Op) reg.VecVirtual {
	v := build.YMM()
	if _, ok := from.(operand.Mem); !ok {
		build.VMOVQ(from, v.AsX())
		from = v.AsX()
	}
	build.VPBROADCASTQ(from, v)
	return v
}

func argument(name string) reg.VecVirtual { return spread(build.Load(build.Param(name), build.GP64())) }

func lanes(name string, values ...uint64) operand.Mem {
	table := build.GLOBL(name, build.RODATA|build.NOPTR)
	for k, v := range values {
		build.DATA(8*k, operand.U64(v))
	}
	return table
}

// approach keeps each length in the low half of a lane, where a logical shift does as well as a signed one.
func approach() {
	build.TEXT("approachAVX2", build.NOSPLIT, "func(squares, which []int64, span *int64, first, end int, step, k int64)")
	build.Doc("approachAVX2 works in aligned fours, so that each load finds one earlier store. span points to a Span's first field.")
	build.Pragma("noescape")
	order := lanes("approachLanes", 0, 1, 2, 3)
	squares, which := build.Load(build.Param("squares").Base(), build.GP64()), build.Load(build.Param("which").Base(), build.GP64())
	span, i, end := build.Load(build.Param("span"), build.GP64()), build.Load(build.Param("first"), build.GP64()), build.Load(build.Param("end"), build.GP64())
	field := func(n int) reg.VecVirtual { return spread(operand.Mem{Base: span, Disp: 8 * n}) }
	west, z, unitX, unitZ, length, step, k := field(0), field(1), field(2), field(3), field(4), argument("step"), argument("k")
	x, east, south, zero, scalar := build.YMM(), build.YMM(), build.YMM(), build.YMM(), build.GP64()
	build.VPXOR(zero, zero, zero)
	build.VPMULDQ(z, unitZ, south)
	build.MOVQ(end, scalar)
	build.SUBQ(i, scalar)
	build.VPMULDQ(spread(scalar), step, east)
	build.VPADDQ(west, east, east)
	build.MOVQ(i, scalar)
	build.ANDQ(operand.U8(3), scalar)
	build.SUBQ(scalar, i)
	build.VMOVDQU(order, x)
	build.VPSUBQ(spread(scalar), x, x)
	build.VPMULDQ(step, x, x)
	build.VPADDQ(west, x, x)
	build.VPSLLQ(operand.U8(2), step, step)

	build.Label("four")
	along, squared := build.YMM(), [2]reg.VecVirtual{build.YMM(), build.YMM()}
	build.VPMULDQ(x, unitX, along)
	build.VPADDQ(south, along, along)
	build.VPSRLQ(operand.U8(30), along, along)
	build.VPMAXSD(zero, along, along)
	build.VPMINSD(length, along, along)
	for axis, v := range [2][2]reg.VecVirtual{{x, unitX}, {z, unitZ}} {
		d := squared[axis]
		build.VPMULDQ(along, v[1], d)
		build.VPSRLQ(operand.U8(30), d, d)
		build.VPSUBD(d, v[0], d)
		build.VPMULDQ(d, d, d)
	}
	build.VPADDQ(squared[1], squared[0], squared[0])
	at := func(slice reg.Register) operand.Mem { return operand.Mem{Base: slice, Index: i, Scale: 8} }
	nearer, old, test := along, squared[1], build.YMM()
	build.VMOVDQU(at(squares), old)
	build.VPCMPGTQ(squared[0], old, nearer)
	build.VPCMPGTQ(x, west, test)
	build.VPANDN(nearer, test, nearer)
	build.VPCMPGTQ(x, east, test)
	build.VPAND(test, nearer, nearer)
	build.VBLENDVPD(nearer, squared[0], old, old)
	build.VMOVDQU(old, at(squares))
	build.VMOVDQU(at(which), old)
	build.VBLENDVPD(nearer, k, old, old)
	build.VMOVDQU(old, at(which))
	build.VPADDQ(step, x, x)
	build.ADDQ(operand.U8(4), i)
	build.CMPQ(i, end)
	build.JLT(operand.LabelRef("four"))
	build.VZEROUPPER()
	build.RET()
}

func closeness() {
	build.TEXT("closenessAVX2", build.NOSPLIT, "func(points *int64, count int, x, z, reach, limit int64, shift uint64) (moment, total int64)")
	build.Doc("closenessAVX2 needs a non-zero multiple of 4 points.")
	build.Pragma("noescape")
	order, constants := lanes("closenessLanes", 0, 2, 1, 3), lanes("closenessConstants", 4, 1<<13, 1<<63)
	points, count := build.Load(build.Param("points"), build.GP64()), build.Load(build.Param("count"), build.GP64())
	four, most, bias, here, width, limit := spread(constants), spread(constants.Offset(8)), spread(constants.Offset(16)), argument("x"), argument("reach"), argument("limit")
	shift, k, moment, total := argument("shift"), build.YMM(), build.YMM(), build.YMM()
	build.VPUNPCKLQDQ(argument("z"), here, here)
	// With the sign bit flipped, one signed comparison tests both ends of ±reach.
	build.VPADDQ(width, bias, bias)
	build.VPADDQ(bias, width, width)
	build.VMOVDQU(order, k)
	build.VPXOR(k, k, moment)
	build.VPXOR(k, k, total)

	build.Label("four")
	squares, w, test := [2]reg.VecVirtual{build.YMM(), build.YMM()}, build.YMM(), build.YMM()
	for pair, d := range squares {
		build.VMOVDQU(operand.Mem{Base: points, Disp: 32 * pair}, d)
		build.VPSUBQ(here, d, d)
		build.VPADDQ(bias, d, test)
		build.VPCMPGTQ(width, test, test)
		build.VPMULDQ(d, d, d)
		build.VBLENDVPD(test, limit, d, d)
	}
	build.VPUNPCKLQDQ(squares[1], squares[0], test)
	build.VPUNPCKHQDQ(squares[1], squares[0], w)
	build.VPADDQ(test, w, w)
	build.VPCMPGTQ(w, limit, test)
	build.VPSUBQ(w, limit, w)
	build.VPAND(test, w, w)
	build.VPSRLVQ(shift, w, w)
	build.VPMINUD(most, w, w)
	build.VPMULUDQ(w, w, w)
	build.VPADDQ(w, total, total)
	build.VPMULUDQ(k, w, w)
	build.VPADDQ(w, moment, moment)
	build.VPADDQ(four, k, k)
	build.ADDQ(operand.U8(64), points)
	build.SUBQ(operand.U8(4), count)
	build.JNZ(operand.LabelRef("four"))

	for i, sum := range []reg.VecVirtual{moment, total} {
		other, result := build.XMM(), build.GP64()
		build.VEXTRACTI128(operand.U8(1), sum, other)
		build.VPADDQ(other, sum.AsX(), sum.AsX())
		build.VPSRLDQ(operand.U8(8), sum.AsX(), other)
		build.VPADDQ(other, sum.AsX(), other)
		build.VMOVQ(other, result)
		build.Store(result, build.ReturnIndex(i))
	}
	build.VZEROUPPER()
	build.RET()
}
