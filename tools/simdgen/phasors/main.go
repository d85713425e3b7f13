// Phasors writes the vector code of simd.Phasors. It is three passes over a run of samples, so
// that no look-up in a table waits for the one before it.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Offsets in simd.phasorCell.
const (
	startsAt, stepsAt, turnsAt = 0, 24, 48
	cellBytes                  = 64
)

func main() {
	spread()
	blend()
	add()
	build.Generate()
}

func param(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
func base(name string) reg.Register  { return build.Load(build.Param(name).Base(), build.GP64()) }

func broadcast(from reg.Register) reg.VecVirtual {
	v := build.YMM()
	build.VMOVD(from, v.AsX())
	build.VPBROADCASTD(v.AsX(), v)
	return v
}

// gather reads eight entries of a table, whose indices are stride bytes apart. On many processors
// VPGATHERDD takes three times as long.
func gather(table reg.Register, scale uint8, indices operand.Mem, stride int) reg.VecVirtual {
	halves := [2]reg.VecVirtual{build.YMM(), build.YMM()}
	for lane := range 8 {
		index, half := build.GP64(), halves[lane/4].AsX()
		build.MOVL(indices.Offset(lane*stride), index.As32())
		if entry := (operand.Mem{Base: table, Index: index, Scale: scale}); lane%4 == 0 {
			build.VMOVD(entry, half)
		} else {
			build.VPINSRD(operand.U8(lane%4), entry, half, half)
		}
	}
	build.VINSERTI128(operand.U8(1), halves[1].AsX(), halves[0], halves[0])
	return halves[0]
}

func spread() {
	build.TEXT("spreadWavesAVX2", build.NOSPLIT, "func(west, east [][2]uint32, westDepths, eastDepths []int32, cells *[6]uint32, count, side int, times *[8]uint32)")
	build.Doc("spreadWavesAVX2 lists each sample's four turns and two depths, for one cell or more. It writes up to three samples too many.")
	build.Pragma("noescape")
	turns, depths := [2]reg.Register{base("west"), base("east")}, [2]reg.Register{base("westDepths"), base("eastDepths")}
	cell, count, side, times := param("cells"), param("count"), param("side"), build.YMM()
	build.VMOVDQU(operand.Mem{Base: param("times")}, times)
	zero, i, end := build.YMM(), build.GP64(), build.GP64()
	build.VPXOR(zero, zero, zero)
	build.XORQ(end, end)

	build.Label("cell")
	row := build.YMM()
	build.VPMULLD(operand.Mem{Base: cell, Disp: stepsAt}, times, row)
	build.VPADDD(operand.Mem{Base: cell, Disp: startsAt}, row, row)
	var phases, steps, depth [2]reg.VecVirtual
	for k := range 2 {
		phases[k], steps[k], depth[k] = build.YMM(), build.YMM(), build.XMM()
		part := build.YMM()
		build.VPERMQ(operand.U8(0x55*k), row, phases[k])
		build.VPBROADCASTQ(operand.Mem{Base: cell, Disp: turnsAt + 8*k}, steps[k])
		for _, lanes := range []operand.U8{0xCC, 0xF0} { // one step in lanes 1 and 3, and two in 2 and 3
			build.VPBLENDD(lanes, steps[k], zero, part)
			build.VPADDQ(part, phases[k], phases[k])
			build.VPADDQ(steps[k], steps[k], steps[k])
		}
		build.VEXTRACTI128(operand.U8(1), row, depth[k])
		build.VPSHUFD(operand.U8(0x55*k), depth[k], depth[k])
	}
	build.MOVQ(end, i)
	build.ADDQ(side, end)

	build.Label("four")
	for k := range 2 {
		index := build.YMM()
		build.VPSRLD(operand.U8(22), phases[k], index)
		build.VMOVDQU(index, operand.Mem{Base: turns[k], Index: i, Scale: 8})
		build.VMOVDQU(depth[k], operand.Mem{Base: depths[k], Index: i, Scale: 4})
		build.VPADDQ(steps[k], phases[k], phases[k])
	}
	build.ADDQ(operand.U8(4), i)
	build.CMPQ(i, end)
	build.JLT(operand.LabelRef("four"))
	build.ADDQ(operand.U8(cellBytes), cell)
	build.DECQ(count)
	build.JNZ(operand.LabelRef("cell"))
	build.VZEROUPPER()
	build.RET()
}

func blend() {
	build.TEXT("blendWavesAVX2", build.NOSPLIT, "func(sums []uint32, west, east [][2]uint32, weights []uint32, lower uint32, phasors *[1024]uint32, soon []int32)")
	build.Doc("blendWavesAVX2 finds each sample's profile, for a non-zero multiple of 8. Meanwhile it brings soon into the cache.")
	build.Pragma("noescape")
	sums, weights, table, soon, sides := base("sums"), base("weights"), param("phasors"), base("soon"), [2]reg.Register{base("west"), base("east")}
	n, i := build.Load(build.Param("sums").Len(), build.GP64()), build.GP64()
	// The northern wave's weight goes in the low half of each lane, and the southern's in the high.
	lower := build.Load(build.Param("lower"), build.GP32())
	build.IMUL3L(operand.U32(0xFFFF), lower, lower)
	build.ADDL(operand.U32(256), lower)
	vertical := broadcast(lower)
	build.XORQ(i, i)

	build.Label("eight")
	build.PREFETCHT1(operand.Mem{Base: soon, Index: i, Scale: 4})
	var cos, sin [2]reg.VecVirtual
	for k, side := range sides {
		south, north := gather(table, 4, operand.Mem{Base: side}, 8), gather(table, 4, operand.Mem{Base: side, Disp: 4}, 8)
		build.ADDQ(operand.U8(64), side)
		cos[k], sin[k] = build.YMM(), build.YMM()
		build.VPSRLD(operand.U8(16), north, cos[k])
		build.VPBLENDW(operand.U8(0xAA), south, cos[k], cos[k])
		build.VPSLLD(operand.U8(16), south, sin[k])
		build.VPBLENDW(operand.U8(0xAA), sin[k], north, sin[k])
		build.VPMADDWD(vertical, cos[k], cos[k])
		build.VPMADDWD(vertical, sin[k], sin[k])
	}
	for _, v := range [][2]reg.VecVirtual{cos, sin} {
		build.VPSUBD(v[0], v[1], v[1])
		build.VPMULLD(operand.Mem{Base: weights, Index: i, Scale: 4}, v[1], v[1])
		build.VPSLLD(operand.U8(8), v[0], v[0])
		build.VPADDD(v[1], v[0], v[0])
		build.VPSRLD(operand.U8(20), v[0], v[0])
	}
	build.VPSLLD(operand.U8(8), cos[0], cos[0])
	build.VPOR(sin[0], cos[0], cos[0])
	build.VMOVDQU(cos[0], operand.Mem{Base: sums, Index: i, Scale: 4})
	build.ADDQ(operand.U8(8), i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef("eight"))
	build.VZEROUPPER()
	build.RET()
}

func add() {
	build.TEXT("addProfilesAVX2", build.NOSPLIT, "func(dst, src []int32, sums, weights []uint32, westDepths, eastDepths []int32, profiles *[65536]int16, limit int32)")
	build.Doc("addProfilesAVX2 needs a non-zero multiple of 8 samples, and reads one depth more.")
	build.Pragma("noescape")
	dst, src, sums, weights, table := base("dst"), base("src"), base("sums"), base("weights"), param("profiles")
	depths := [2]reg.Register{base("westDepths"), base("eastDepths")}
	n, i := build.Load(build.Param("dst").Len(), build.GP64()), build.GP64()
	scalar := build.Load(build.Param("limit"), build.GP32())
	high := broadcast(scalar)
	build.NEGL(scalar)
	low := broadcast(scalar)
	build.MOVL(operand.U32(256), scalar)
	unit := broadcast(scalar)
	build.XORQ(i, i)
	at := func(slice reg.Register) operand.Mem { return operand.Mem{Base: slice, Index: i, Scale: 4} }

	build.Label("eight")
	profile, weight := gather(table, 2, at(sums), 4), [2]reg.VecVirtual{build.YMM(), build.YMM()}
	build.VMOVDQU(at(weights), weight[1])
	build.VPSUBD(weight[1], unit, weight[0])
	var even, odd [2]reg.VecVirtual
	for k := range 2 {
		even[k], odd[k] = build.YMM(), build.YMM()
		build.VPMADDWD(profile, weight[k], even[k]) // a weight's high half is 0, which drops the next profile
		build.VPSRLQ(operand.U8(32), even[k], odd[k])
		build.VPMULDQ(at(depths[k]), even[k], even[k])
		build.VPMULDQ(at(depths[k]).Offset(4), odd[k], odd[k])
	}
	sum := even[0]
	build.VPADDQ(even[1], sum, sum)
	build.VPADDQ(odd[1], odd[0], odd[0])
	build.VPSRLQ(operand.U8(31), sum, sum)
	build.VPADDQ(odd[0], odd[0], odd[0])
	build.VPBLENDD(operand.U8(0xAA), odd[0], sum, sum)
	build.VPADDD(at(src), sum, sum)
	build.VPMAXSD(low, sum, sum)
	build.VPMINSD(high, sum, sum)
	build.VMOVDQU(sum, at(dst))
	build.ADDQ(operand.U8(8), i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef("eight"))
	build.VZEROUPPER()
	build.RET()
}
