// Philox writes the vector code of simd.Draw.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Each vector holds two counters, and this many go through the rounds together.
const groups = 4

func main() {
	build.TEXT("philoxAVX2", build.NOSPLIT, "func(counters [][4]uint32, key uint64)")
	build.Doc("philoxAVX2 works in place, on a non-zero multiple of 8 counters.")
	build.Pragma("noescape")
	at, n := build.Load(build.Param("counters").Base(), build.GP64()), build.Load(build.Param("counters").Len(), build.GP64())
	// spread puts the halves of a number in words 0 and 2 of each counter.
	spread := func(from reg.Register) reg.VecVirtual {
		v := build.YMM()
		build.VMOVQ(from, v.AsX())
		build.VPBROADCASTQ(v.AsX(), v)
		build.VPMOVZXDQ(v.AsX(), v)
		return v
	}
	constant := func(value operand.U64) reg.VecVirtual {
		r := build.GP64()
		build.MOVQ(value, r)
		return spread(r)
	}
	first, factors, bump := spread(build.Load(build.Param("key"), build.GP64())), constant(0xCD9E8D57_D2511F53), constant(0xBB67AE85_9E3779B9)

	build.Label("eight")
	key, state := build.YMM(), [groups]reg.VecVirtual{}
	build.VMOVDQA(first, key)
	for g := range state {
		state[g] = build.YMM()
		build.VMOVDQU(operand.Mem{Base: at, Disp: 32 * g}, state[g])
	}
	for range 10 {
		for _, v := range state {
			products := build.YMM()
			build.VPMULUDQ(factors, v, products)
			build.VPSHUFD(operand.U8(0x1B), products, products)
			build.VPSRLQ(operand.U8(32), v, v)
			build.VPXOR(key, v, v)
			build.VPXOR(products, v, v)
		}
		build.VPADDD(bump, key, key)
	}
	for g, v := range state {
		build.VMOVDQU(v, operand.Mem{Base: at, Disp: 32 * g})
	}
	build.ADDQ(operand.U32(32*groups), at)
	build.SUBQ(operand.U8(2*groups), n)
	build.JNZ(operand.LabelRef("eight"))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}
