// Simdgen writes the AVX2 kernels of internal/simd. Run it with go generate ./internal/simd.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const sliceHeaderBytes = 24

func main() {
	weightedSum()
	pairSum()
	build.Generate()
}

// weightedSum works on 32 samples at a time. VPMULDQ multiplies only the even lanes, so
// each group of 8 has one 64-bit accumulator for its even samples and one for its odd.
func weightedSum() {
	const groups = 4
	build.TEXT("weightedSumAVX2", build.NOSPLIT, "func(dst []int32, rows [][]int32, weights []int32, shift uint64, low, high int32)")
	build.Pragma("noescape")
	build.Doc("weightedSumAVX2 needs a length that is a non-zero multiple of 32, and at least one row.")
	dst := build.Load(build.Param("dst").Base(), build.GP64())
	end := build.Load(build.Param("dst").Len(), build.GP64())
	rows := build.Load(build.Param("rows").Base(), build.GP64())
	terms := build.Load(build.Param("rows").Len(), build.GP64())
	weights := build.Load(build.Param("weights").Base(), build.GP64())
	shift := build.Load(build.Param("shift"), build.GP64())
	build.SHLQ(operand.Imm(2), end)

	down, up, half, low, high := build.XMM(), build.XMM(), build.YMM(), build.YMM(), build.YMM()
	scratch := build.GP64()
	build.VMOVQ(shift, down)
	build.MOVQ(operand.U32(32), scratch)
	build.SUBQ(shift, scratch)
	build.VMOVQ(scratch, up)
	build.XORQ(scratch, scratch)
	build.BTSQ(shift, scratch)
	build.SHRQ(operand.Imm(1), scratch)
	build.VMOVQ(scratch, half.AsX())
	build.VPBROADCASTQ(half.AsX(), half)
	for _, bound := range []struct {
		name string
		into reg.VecVirtual
	}{{"low", low}, {"high", high}} {
		build.VMOVD(build.Load(build.Param(bound.name), build.GP32()), bound.into.AsX())
		build.VPBROADCASTD(bound.into.AsX(), bound.into)
	}

	offset, header, term, row := build.GP64(), build.GP64(), build.GP64(), build.GP64()
	build.XORQ(offset, offset)
	build.Label("block")
	var even, odd [groups]reg.VecVirtual
	for g := range groups {
		even[g], odd[g] = build.YMM(), build.YMM()
		build.VMOVDQA(half, even[g])
		build.VMOVDQA(half, odd[g])
	}
	build.MOVQ(rows, header)
	build.XORQ(term, term)

	build.Label("term")
	weight := build.YMM()
	build.MOVQ(operand.Mem{Base: header}, row)
	build.VPBROADCASTD(operand.Mem{Base: weights, Index: term, Scale: 4}, weight)
	for g := range groups {
		samples, product := operand.Mem{Base: row, Index: offset, Scale: 1, Disp: 32 * g}, build.YMM()
		build.VPMULDQ(samples, weight, product)
		build.VPADDQ(product, even[g], even[g])
		build.VMOVSHDUP(samples, product)
		build.VPMULDQ(product, weight, product)
		build.VPADDQ(product, odd[g], odd[g])
	}
	build.ADDQ(operand.Imm(sliceHeaderBytes), header)
	build.INCQ(term)
	build.CMPQ(term, terms)
	build.JB(operand.LabelRef("term"))

	// Only bits shift to shift+31 of each sum are kept, so logical shifts will do.
	for g := range groups {
		build.VPSRLQ(down, even[g], even[g])
		build.VPSLLQ(up, odd[g], odd[g])
		build.VPBLENDD(operand.Imm(0xAA), odd[g], even[g], even[g])
		build.VPMAXSD(low, even[g], even[g])
		build.VPMINSD(high, even[g], even[g])
		build.VMOVDQU(even[g], operand.Mem{Base: dst, Index: offset, Scale: 1, Disp: 32 * g})
	}
	build.SUBQ(operand.I8(-32*groups), offset)
	build.CMPQ(offset, end)
	build.JB(operand.LabelRef("block"))
	build.VZEROUPPER()
	build.RET()
}

// pairSum works on 64 samples at a time.
func pairSum() {
	const groups = 8
	build.TEXT("pairSumAVX2", build.NOSPLIT, "func(dst []int32, rows [][][2]int16, weights [][2]int16)")
	build.Pragma("noescape")
	build.Doc("pairSumAVX2 needs a length that is a non-zero multiple of 64, and at least one row.")
	dst := build.Load(build.Param("dst").Base(), build.GP64())
	end := build.Load(build.Param("dst").Len(), build.GP64())
	rows := build.Load(build.Param("rows").Base(), build.GP64())
	terms := build.Load(build.Param("rows").Len(), build.GP64())
	weights := build.Load(build.Param("weights").Base(), build.GP64())
	build.SHLQ(operand.Imm(2), end)

	offset, header, term, row := build.GP64(), build.GP64(), build.GP64(), build.GP64()
	build.XORQ(offset, offset)
	build.Label("block")
	var sums [groups]reg.VecVirtual
	for g := range sums {
		sums[g] = build.YMM()
		build.VPXOR(sums[g], sums[g], sums[g])
	}
	build.MOVQ(rows, header)
	build.XORQ(term, term)

	build.Label("term")
	weight, product := build.YMM(), build.YMM()
	build.MOVQ(operand.Mem{Base: header}, row)
	build.VPBROADCASTD(operand.Mem{Base: weights, Index: term, Scale: 4}, weight)
	for g, sum := range sums {
		build.VPMADDWD(operand.Mem{Base: row, Index: offset, Scale: 1, Disp: 32 * g}, weight, product)
		build.VPADDD(product, sum, sum)
	}
	build.ADDQ(operand.Imm(sliceHeaderBytes), header)
	build.INCQ(term)
	build.CMPQ(term, terms)
	build.JB(operand.LabelRef("term"))

	for g, sum := range sums {
		build.VMOVDQU(sum, operand.Mem{Base: dst, Index: offset, Scale: 1, Disp: 32 * g})
	}
	build.ADDQ(operand.U32(32*groups), offset)
	build.CMPQ(offset, end)
	build.JB(operand.LabelRef("block"))
	build.VZEROUPPER()
	build.RET()
}
