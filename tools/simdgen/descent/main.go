// Descent writes the vector code of simd.Descend.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	build.TEXT("descendAVX2", build.NOSPLIT, "func(ways []uint8, above, middle, below []int32, luck []uint16)")
	build.Doc("descendAVX2 needs a positive multiple of four ways. The rows of heights start one sample to their west.")
	build.Pragma("noescape")
	base := func(name string) reg.Register { return build.Load(build.Param(name).Base(), build.GP64()) }
	ways, above, middle, below, luck := base("ways"), base("above"), base("middle"), base("below"), base("luck")
	n, i := build.Load(build.Param("ways").Len(), build.GP64()), build.GP64()
	constant := func(v uint32) reg.VecVirtual {
		out := build.YMM()
		build.MOVQ(operand.U32(v), i)
		build.VMOVQ(i, out.AsX())
		build.VPBROADCASTQ(out.AsX(), out)
		return out
	}
	most, none := constant(1<<20), constant(8)
	load := func(row reg.Register, east int) reg.VecVirtual {
		out := build.YMM()
		build.VPMOVZXDQ(operand.Mem{Base: row, Index: i, Scale: 4, Disp: 4 + 4*east}, out)
		return out
	}
	build.XORQ(i, i)

	build.Label("four")
	h := load(middle, 0)
	var sums [8]reg.VecVirtual
	for way, row := range []reg.Register{middle, below, below, below, middle, above, above, above} {
		drop, weighted := load(row, []int{1, 1, 0, -1, -1, -1, 0, 1}[way]), build.YMM()
		build.VPMINSD(h, drop, drop)
		build.VPSUBD(drop, h, drop)
		build.VPMINUD(most, drop, drop)
		if way%2 == 0 {
			build.VPSLLD(operand.U8(3), drop, weighted)
		} else {
			build.VPADDD(drop, drop, weighted)
			build.VPADDD(drop, weighted, weighted)
		}
		build.VPMULUDQ(weighted, drop, drop)
		if sums[way] = drop; way > 0 {
			build.VPADDQ(sums[way-1], drop, drop)
		}
	}
	drawn, high := build.YMM(), build.YMM()
	build.VPMOVZXWQ(operand.Mem{Base: luck, Index: i, Scale: 2}, drawn)
	build.VPSRLQ(operand.U8(32), sums[7], high)
	build.VPMULUDQ(drawn, high, high)
	build.VPSLLQ(operand.U8(16), high, high)
	build.VPMULUDQ(sums[7], drawn, drawn)
	build.VPSRLQ(operand.U8(16), drawn, drawn)
	build.VPADDQ(high, drawn, drawn)
	way := none
	for _, sum := range sums {
		build.VPCMPGTQ(drawn, sum, sum)
		build.VPADDQ(way, sum, sum)
		way = sum
	}
	packed := build.XMM()
	build.VEXTRACTI128(operand.U8(1), way, packed)
	build.VPACKUSDW(packed, way.AsX(), packed)
	build.VPACKUSDW(packed, packed, packed)
	build.VPACKUSWB(packed, packed, packed)
	build.VMOVD(packed, operand.Mem{Base: ways, Index: i, Scale: 1})
	build.ADDQ(operand.U8(4), i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef("four"))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}
