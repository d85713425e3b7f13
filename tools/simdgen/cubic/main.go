// Cubic writes the vector code of simd.Cubic.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	build.TEXT("cubicAVX2", build.NOSPLIT, "func(dst, src, xs, zs []int32, weights *[256][4]int64, cols, innerCols, innerRows, x, z int64, limit int32) int")
	build.Doc("cubicAVX2 needs at least one sample. It stops at the first whose north-west tap is not within innerCols and innerRows, and returns how many it did.")
	build.Pragma("noescape")
	param := func(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
	base := func(name string) reg.Register { return build.Load(build.Param(name).Base(), build.GP64()) }
	inFrame := func(name string) operand.Mem {
		b, err := build.Param(name).Resolve()
		if err != nil {
			panic(err)
		}
		return b.Addr
	}
	dst, src, xs, zs, weights, cols := base("dst"), base("src"), base("xs"), base("zs"), param("weights"), param("cols")
	n, i := build.Load(build.Param("dst").Len(), build.GP64()), build.GP64()
	half, high, low := build.XMM(), build.XMM(), build.XMM()
	build.MOVQ(operand.U32(1<<29), i)
	build.VMOVQ(i, half)
	build.VMOVD(build.Load(build.Param("limit"), build.GP32()), high)
	build.VPXOR(low, low, low)
	build.VPSUBD(high, low, low)
	build.XORQ(i, i)

	build.Label("sample")
	locate := func(offsets reg.Register, start, inner string, along bool) (whole, fraction reg.GPVirtual) {
		whole, fraction = build.GP64(), build.GP64()
		build.MOVLQSX(operand.Mem{Base: offsets, Index: i, Scale: 4}, whole)
		build.MOVBQZX(whole.As8(), fraction)
		build.SHLQ(operand.U8(5), fraction)
		build.SARQ(operand.U8(8), whole)
		build.ADDQ(inFrame(start), whole)
		if along {
			build.ADDQ(i, whole)
		}
		build.CMPQ(whole, inFrame(inner))
		build.JCC(operand.LabelRef("done"))
		return whole, fraction
	}
	col, u := locate(xs, "x", "innerCols", true)
	across := build.YMM()
	build.VMOVDQU(operand.Mem{Base: weights, Index: u, Scale: 1}, across)
	at, v := locate(zs, "z", "innerRows", false)
	build.IMULQ(cols, at)
	build.ADDQ(col, at)
	sum := build.YMM()
	for j := range 4 {
		weight, taps := sum, build.YMM()
		if j > 0 {
			weight = build.YMM()
			build.ADDQ(cols, at)
		}
		build.VPBROADCASTQ(operand.Mem{Base: weights, Index: v, Scale: 1, Disp: 8 * j}, weight)
		build.VPMULDQ(across, weight, weight)
		build.VPMOVZXDQ(operand.Mem{Base: src, Index: at, Scale: 4}, taps)
		build.VPMULDQ(taps, weight, weight)
		if j > 0 {
			build.VPADDQ(weight, sum, sum)
		}
	}
	total, other := build.XMM(), build.XMM()
	build.VEXTRACTI128(operand.U8(1), sum, total)
	build.VPADDQ(sum.AsX(), total, total)
	build.VPSHUFD(operand.U8(0xEE), total, other)
	build.VPADDQ(half, total, total)
	build.VPADDQ(other, total, total)
	build.VPSRLQ(operand.U8(30), total, total)
	build.VPMINSD(high, total, total)
	build.VPMAXSD(low, total, total)
	build.VMOVD(total, operand.Mem{Base: dst, Index: i, Scale: 4})
	build.INCQ(i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef("sample"))

	build.Label("done")
	build.Store(i, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}
