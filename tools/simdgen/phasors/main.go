// Phasors writes the vector code of simd.Phasors.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Offsets in simd.WavePair and simd.PhasorTables.
const (
	phasesAt, turnsAt, depthAt = 0, 8, 16
	profilesAt                 = 4 << 10
)

func main() {
	build.TEXT("phasorsAVX2", build.NOSPLIT, "func(dst []int32, weights []uint32, lower uint32, west, east *uint64, tables *[1024]uint32)")
	build.Doc("phasorsAVX2 needs at least one sample, and works in eights. Its pointers are to the first fields of their structures.")
	build.Pragma("noescape")
	param := func(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
	base := func(name string) reg.Register { return build.Load(build.Param(name).Base(), build.GP64()) }
	dst, weights, tables := base("dst"), base("weights"), param("tables")
	n, i := build.Load(build.Param("dst").Len(), build.GP64()), build.GP64()

	// Shuffling the halves of these two sets of phases puts eight samples in order.
	order := build.GLOBL("phasorLanes", build.RODATA|build.NOPTR)
	for k, sample := range []uint64{0, 1, 4, 5} {
		build.DATA(8*k, operand.U64(sample))
	}
	unit := build.GLOBL("phasorUnit", build.RODATA|build.NOPTR)
	for k := range 8 {
		build.DATA(4*k, operand.U32(256))
	}

	// The northern wave's weight goes in the low half of each lane, and the southern's in the high.
	lower, vertical := build.Load(build.Param("lower"), build.GP32()), build.YMM()
	build.IMUL3L(operand.U32(0xFFFF), lower, lower)
	build.ADDL(operand.U32(256), lower)
	build.VMOVD(lower, vertical.AsX())
	build.VPBROADCASTD(vertical.AsX(), vertical)

	type side struct {
		at            reg.Register
		phases, twice reg.VecVirtual
	}
	var sides [2]side
	for k, name := range []string{"west", "east"} {
		s, part := side{param(name), build.YMM(), build.YMM()}, build.YMM()
		build.VPBROADCASTQ(operand.Mem{Base: s.at, Disp: turnsAt}, s.twice)
		build.VPSRLQ(operand.U8(32), s.twice, s.phases)
		build.VPMULUDQ(order, s.phases, s.phases)
		build.VPSLLQ(operand.U8(32), s.phases, s.phases)
		build.VPMULUDQ(order, s.twice, part)
		build.VPADDQ(part, s.phases, s.phases)
		build.VPBROADCASTQ(operand.Mem{Base: s.at, Disp: phasesAt}, part)
		build.VPADDQ(part, s.phases, s.phases)
		build.VPADDQ(s.twice, s.twice, s.twice)
		sides[k] = s
	}
	gather := func(index reg.VecVirtual, offset int, scale uint8) reg.VecVirtual {
		all, out := build.YMM(), build.YMM()
		build.VPCMPEQD(index, index, all)
		build.VPXOR(index, index, out)
		build.VPGATHERDD(all, operand.Mem{Base: tables, Disp: offset, Index: index, Scale: scale}, out)
		return out
	}
	build.XORQ(i, i)

	build.Label("eight")
	var cos, sin [2]reg.VecVirtual
	for k, s := range sides {
		later, north, south := build.YMM(), build.YMM(), build.YMM()
		build.VPADDQ(s.twice, s.phases, later)
		build.VSHUFPS(operand.U8(0xDD), later, s.phases, north)
		build.VSHUFPS(operand.U8(0x88), later, s.phases, south)
		build.VPSLLQ(operand.U8(2), s.twice, later)
		build.VPADDQ(later, s.phases, s.phases)
		build.VPSRLD(operand.U8(22), north, north)
		build.VPSRLD(operand.U8(22), south, south)
		north, south = gather(north, 0, 4), gather(south, 0, 4)
		cos[k], sin[k] = build.YMM(), build.YMM()
		build.VPSRLD(operand.U8(16), north, cos[k])
		build.VPBLENDW(operand.U8(0xAA), south, cos[k], cos[k])
		build.VPSLLD(operand.U8(16), south, sin[k])
		build.VPBLENDW(operand.U8(0xAA), sin[k], north, sin[k])
		build.VPMADDWD(vertical, cos[k], cos[k])
		build.VPMADDWD(vertical, sin[k], sin[k])
	}
	weight := [2]reg.VecVirtual{build.YMM(), build.YMM()}
	build.VMOVDQU(operand.Mem{Base: weights, Index: i, Scale: 4}, weight[1])
	for _, v := range [][2]reg.VecVirtual{cos, sin} {
		build.VPSUBD(v[0], v[1], v[1])
		build.VPMULLD(weight[1], v[1], v[1])
		build.VPSLLD(operand.U8(8), v[0], v[0])
		build.VPADDD(v[1], v[0], v[0])
		build.VPSRLD(operand.U8(20), v[0], v[0])
	}
	build.VPSLLD(operand.U8(8), cos[0], cos[0])
	build.VPOR(sin[0], cos[0], cos[0])
	profile := gather(cos[0], profilesAt, 2)
	build.VMOVDQU(unit, weight[0])
	build.VPSUBD(weight[1], weight[0], weight[0])
	var even, odd [2]reg.VecVirtual
	for k, s := range sides {
		depth := build.YMM()
		even[k], odd[k] = build.YMM(), build.YMM()
		build.VPBROADCASTD(operand.Mem{Base: s.at, Disp: depthAt}, depth)
		build.VPMADDWD(profile, weight[k], even[k]) // a weight's high half is 0, which drops the next profile
		build.VPSRLQ(operand.U8(32), even[k], odd[k])
		build.VPMULDQ(depth, even[k], even[k])
		build.VPMULDQ(depth, odd[k], odd[k])
	}
	build.VPADDQ(even[1], even[0], even[0])
	build.VPADDQ(odd[1], odd[0], odd[0])
	build.VPSRLQ(operand.U8(31), even[0], even[0])
	build.VPSLLQ(operand.U8(1), odd[0], odd[0])
	build.VPBLENDD(operand.U8(0xAA), odd[0], even[0], even[0])
	build.VMOVDQU(even[0], operand.Mem{Base: dst, Index: i, Scale: 4})
	build.ADDQ(operand.U8(8), i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef("eight"))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}
