// Codes writes the vector code of simd.Extremes and simd.Quantise.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	extremes()
	quantise()
	build.Generate()
}

func base(name string) reg.Register { return build.Load(build.Param(name).Base(), build.GP64()) }

func spread(name string) reg.VecVirtual {
	v := build.YMM()
	build.VMOVD(build.Load(build.Param(name), build.GP32()), v.AsX())
	build.VPBROADCASTD(v.AsX(), v)
	return v
}

func repeat(label string, i, n reg.Register) {
	build.ADDQ(operand.U8(16), i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef(label))
}

func extremes() {
	build.TEXT("extremesAVX2", build.NOSPLIT, "func(values []int32, lanes *[16]int32)")
	build.Doc("extremesAVX2 needs a positive multiple of 16 values. Each of eight lanes gives its lowest, and then its highest.")
	build.Pragma("noescape")
	values, lanes := base("values"), build.Load(build.Param("lanes"), build.GP64())
	n, i := build.Load(build.Param("values").Len(), build.GP64()), build.GP64()
	low, high, a, b, both := build.YMM(), build.YMM(), build.YMM(), build.YMM(), build.YMM()
	build.VMOVDQU(operand.Mem{Base: values}, low)
	build.VMOVDQA(low, high)
	build.XORQ(i, i)

	build.Label("sixteen")
	build.VMOVDQU(operand.Mem{Base: values, Index: i, Scale: 4}, a)
	build.VMOVDQU(operand.Mem{Base: values, Index: i, Scale: 4, Disp: 32}, b)
	build.VPMINSD(a, b, both)
	build.VPMINSD(both, low, low)
	build.VPMAXSD(a, b, both)
	build.VPMAXSD(both, high, high)
	repeat("sixteen", i, n)
	build.VMOVDQU(low, operand.Mem{Base: lanes})
	build.VMOVDQU(high, operand.Mem{Base: lanes, Disp: 32})
	build.VZEROUPPER()
	build.RET()
}

func quantise() {
	build.TEXT("quantiseAVX2", build.NOSPLIT, "func(codes []uint16, heights []int32, low, high int32, span, shift, scale, bias uint32)")
	build.Doc("quantiseAVX2 needs a positive multiple of 16 codes. Quantise says what the rest must be.")
	build.Pragma("noescape")
	codes, heights := base("codes"), base("heights")
	n, i := build.Load(build.Param("codes").Len(), build.GP64()), build.GP64()
	low, high, span, shift, scale, bias := spread("low"), spread("high"), spread("span"), spread("shift"), spread("scale"), spread("bias")
	build.XORQ(i, i)

	eight := func(offset int) reg.VecVirtual {
		above, code, other := build.YMM(), build.YMM(), build.YMM()
		build.VPMAXSD(operand.Mem{Base: heights, Index: i, Scale: 4, Disp: offset}, low, above)
		build.VPMINSD(high, above, above)
		build.VPSUBD(low, above, above)
		build.VPSLLVD(shift, above, code)
		build.VPSRLQ(operand.U8(32), code, other)
		build.VPMULUDQ(scale, code, code)
		build.VPMULUDQ(scale, other, other)
		build.VPSRLQ(operand.U8(32), code, code)
		build.VPBLENDD(operand.U8(0xAA), other, code, code)
		// The sign of span - 1 - remainder says whether the estimate is one short.
		build.VPSLLD(operand.U8(16), above, other)
		build.VPSUBD(above, other, above)
		build.VPMULLD(span, code, other)
		build.VPSUBD(above, other, other)
		build.VPSUBD(bias, other, other)
		build.VPSRLD(operand.U8(31), other, other)
		build.VPADDD(other, code, code)
		return code
	}
	build.Label("sixteen")
	first, second := eight(0), eight(32)
	build.VPACKUSDW(second, first, first)
	build.VPERMQ(operand.U8(0xD8), first, first)
	build.VMOVDQU(first, operand.Mem{Base: codes, Index: i, Scale: 2})
	repeat("sixteen", i, n)
	build.VZEROUPPER()
	build.RET()
}
