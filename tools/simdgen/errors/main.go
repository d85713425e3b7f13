// Errors writes the vector code of simd.Errors.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	build.TEXT("errorsAVX2", build.NOSPLIT, "func(low, high []byte, row, above []uint16)")
	build.Doc("errorsAVX2 needs a positive multiple of 16 bytes in low. The rows of samples start one to their west.")
	build.Pragma("noescape")
	base := func(name string) reg.Register { return build.Load(build.Param(name).Base(), build.GP64()) }
	low, high, row, above := base("low"), base("high"), base("row"), base("above")
	n, i := build.Load(build.Param("low").Len(), build.GP64()), build.GP64()
	sample := func(line reg.Register, east int) operand.Mem {
		return operand.Mem{Base: line, Index: i, Scale: 2, Disp: 2 * east}
	}
	build.XORQ(i, i)

	build.Label("sixteen")
	e, other := build.YMM(), build.YMM()
	build.VMOVDQU(sample(row, 1), e)
	build.VPSUBW(sample(above, 1), e, e)
	build.VPSUBW(sample(row, 0), e, e)
	build.VPADDW(sample(above, 0), e, e)
	build.VPSRAW(operand.U8(15), e, other)
	build.VPADDW(e, e, e)
	build.VPXOR(other, e, e)
	build.VPSRLW(operand.U8(8), e, other)
	build.VPSLLW(operand.U8(8), e, e)
	build.VPSRLW(operand.U8(8), e, e)
	build.VPACKUSWB(other, e, e)
	build.VPERMQ(operand.U8(0xD8), e, e)
	build.VMOVDQU(e.AsX(), operand.Mem{Base: low, Index: i, Scale: 1})
	build.VEXTRACTI128(operand.U8(1), e, operand.Mem{Base: high, Index: i, Scale: 1})
	build.ADDQ(operand.U8(16), i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef("sixteen"))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}
