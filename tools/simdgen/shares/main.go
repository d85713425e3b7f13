// Shares writes the vector code of simd.Roughen and simd.Take.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	roughen()
	take()
	build.Generate()
}

// times multiplies 16-bit mask values. VPMULHRSW reads 1 as -1, which changes only the product's sign.
func times(a operand.Op, into reg.Register) {
	build.VPMULHRSW(a, into, into)
	build.VPABSW(into, into)
}

func roughen() {
	build.TEXT("roughenAVX2", build.NOSPLIT, "func(shares []uint16, patches []int32, amount, strength uint16)")
	build.Doc("roughenAVX2 needs a non-zero multiple of 8 samples.")
	build.Pragma("noescape")
	shares, patches := build.Load(build.Param("shares").Base(), build.GP64()), build.Load(build.Param("patches").Base(), build.GP64())
	n, i := build.Load(build.Param("shares").Len(), build.GP64()), build.GP64()
	one, amount, strength, scalar := build.YMM(), build.YMM(), build.XMM(), build.GP32()
	build.MOVL(operand.U32(1<<15), scalar)
	build.VMOVD(scalar, one.AsX())
	build.VPBROADCASTD(one.AsX(), one)
	build.VMOVD(build.Load(build.Param("amount"), scalar), amount.AsX())
	build.VPBROADCASTD(amount.AsX(), amount)
	build.VMOVD(build.Load(build.Param("strength"), scalar), strength)
	build.VPBROADCASTW(strength, strength)
	build.XORQ(i, i)

	build.Label("eight")
	at, noise := operand.Mem{Base: shares, Index: i, Scale: 2}, operand.Mem{Base: patches, Index: i, Scale: 4}
	share, even, odd, patch := build.YMM(), build.YMM(), build.YMM(), build.YMM()
	build.VPMOVZXWD(at, share)
	build.VPSUBD(share, one, even)
	build.VPMINSD(share, even, even)
	build.VPMULLD(amount, even, even)
	build.VPSRLQ(operand.U8(32), even, odd)
	build.VMOVSHDUP(noise, patch)
	build.VPMULDQ(noise, even, even)
	build.VPMULDQ(patch, odd, odd)
	build.VPSRLQ(operand.U8(25), even, even)
	build.VPSLLQ(operand.U8(32-25), odd, odd)
	build.VPBLENDD(operand.U8(0xAA), odd, even, even)
	build.VPADDD(even, share, share)
	build.VPMINSD(one, share, share)
	build.VEXTRACTI128(operand.U8(1), share, odd.AsX())
	build.VPACKUSDW(odd.AsX(), share.AsX(), share.AsX())
	times(strength, share.AsX())
	build.VMOVDQU(share.AsX(), at)
	build.ADDQ(operand.U8(8), i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef("eight"))
	build.VZEROUPPER()
	build.RET()
}

func take() {
	build.TEXT("takeAVX2", build.NOSPLIT, "func(shares, left []uint16)")
	build.Doc("takeAVX2 needs a non-zero multiple of 16 samples.")
	build.Pragma("noescape")
	n, i := build.Load(build.Param("shares").Len(), build.GP64()), build.GP64()
	at := func(name string) operand.Mem {
		return operand.Mem{Base: build.Load(build.Param(name).Base(), build.GP64()), Index: i, Scale: 2}
	}
	shares, left, weight, rest := at("shares"), at("left"), build.YMM(), build.YMM()
	build.XORQ(i, i)

	build.Label("sixteen")
	build.VMOVDQU(shares, weight)
	build.VMOVDQU(left, rest)
	times(rest, weight)
	build.VPSUBW(weight, rest, rest)
	build.VMOVDQU(weight, shares)
	build.VMOVDQU(rest, left)
	build.ADDQ(operand.U8(16), i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef("sixteen"))
	build.VZEROUPPER()
	build.RET()
}
