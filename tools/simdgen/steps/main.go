// Steps writes the vector code of simd.Terrain.Price.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Offsets in simd.Steps.
const offsetsAt, lengthsAt, perRiseAt, steepestAt, brushedAt = 0, 64, 128, 192, 256

func main() {
	build.TEXT("priceAVX2", build.NOSPLIT, "func(offers *[16]uint32, steps *[16]int32, height *int32, cost *uint32, marks *uint16, toll *uint8, shut uint16, sofar, times uint32) uint32")
	build.Doc("priceAVX2 takes pointers to the first field of its Steps, and to the cell that they start from.")
	build.Pragma("noescape")
	param := func(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
	offers, steps, height, cost, marks, toll := param("offers"), param("steps"), param("height"), param("cost"), param("marks"), param("toll")
	table := func(at int) operand.Mem { return operand.Mem{Base: steps, Disp: at} }
	broadcast := func(from reg.Register) reg.VecVirtual {
		v := build.YMM()
		build.VMOVD(from, v.AsX())
		build.VPBROADCASTD(v.AsX(), v)
		return v
	}
	zeros := func() reg.VecVirtual {
		v := build.YMM()
		build.VPXOR(v.AsX(), v.AsX(), v.AsX())
		return v
	}

	// Steps 0 to 7 and 8 to 15 have a vector each of heights, costs and marks. All their tolls are in one.
	var heights, costs, flags [2]reg.VecVirtual
	tolls := zeros()
	for half := range 2 {
		var upperHeights, upperCosts reg.VecVirtual
		heights[half], costs[half], flags[half], upperHeights, upperCosts = zeros(), zeros(), zeros(), zeros(), zeros()
		for lane := range 8 {
			offset, h, c := build.GP64(), heights[half].AsX(), costs[half].AsX()
			if lane >= 4 {
				h, c = upperHeights.AsX(), upperCosts.AsX()
			}
			build.MOVLQSX(table(offsetsAt+4*(8*half+lane)), offset)
			at := func(base reg.Register, size uint8) operand.Mem {
				return operand.Mem{Base: base, Index: offset, Scale: size}
			}
			build.VPINSRD(operand.U8(lane%4), at(height, 4), h, h)
			build.VPINSRD(operand.U8(lane%4), at(cost, 4), c, c)
			build.VPINSRW(operand.U8(lane), at(marks, 2), flags[half].AsX(), flags[half].AsX())
			build.VPINSRB(operand.U8(8*half+lane), at(toll, 1), tolls.AsX(), tolls.AsX())
		}
		build.VINSERTI128(operand.U8(1), upperHeights.AsX(), heights[half], heights[half])
		build.VINSERTI128(operand.U8(1), upperCosts.AsX(), costs[half], costs[half])
	}

	// A byte for each step that may be taken. Byte 8 of what is brushed stands for the start.
	shut, zero, open, brushed, part := build.XMM(), zeros().AsX(), build.XMM(), build.XMM(), build.XMM()
	build.VMOVD(build.Load(build.Param("shut"), build.GP32()), shut)
	build.VPBROADCASTW(shut, shut)
	build.VPBROADCASTW(operand.Mem{Base: marks}, brushed)
	for _, v := range []operand.Op{flags[0].AsX(), flags[1].AsX(), brushed} {
		build.VPAND(shut, v, v)
		build.VPCMPEQW(zero, v, v)
	}
	build.VPACKSSWB(flags[1].AsX(), flags[0].AsX(), open)
	build.VPACKSSWB(brushed, flags[0].AsX(), brushed)
	for k := range 2 {
		build.VPSHUFB(table(brushedAt+16*k), brushed, part)
		build.VPAND(part, open, open)
	}
	better := build.GP32()
	build.VPMOVMSKB(open, better)
	build.VPINSRB(operand.U8(8), operand.Mem{Base: toll}, tolls.AsX(), part)
	build.VPSHUFB(table(brushedAt), part, part)
	build.VPMAXUB(part, tolls.AsX(), tolls.AsX())

	own, ones, cheaper := build.YMM(), zeros(), [2]reg.GPVirtual{build.GP32(), build.GP32()}
	sofar, times := broadcast(build.Load(build.Param("sofar"), build.GP32())), broadcast(build.Load(build.Param("times"), build.GP32()))
	build.VPBROADCASTD(operand.Mem{Base: height}, own)
	build.VPCMPEQD(ones, ones, ones)
	for half, v := range heights {
		other := build.YMM()
		build.VPSUBD(own, v, v)
		build.VPABSD(v, v)
		build.VPMINUD(table(steepestAt+32*half), v, v)
		build.VPMULLD(table(perRiseAt+32*half), v, v)
		build.VPSRLD(operand.U8(24), v, v)
		build.VPSRLD(operand.U8(26), ones, other) // 63
		build.VPMINUD(other, v, v)
		build.VPMULLW(v, v, v)
		build.VPSRLD(operand.U8(2), v, v)
		build.VPMOVZXBD(tolls.AsX(), other)
		build.VPSRLDQ(operand.U8(8), tolls.AsX(), tolls.AsX())
		build.VPADDD(other, v, v)
		build.VPMULLD(table(lengthsAt+32*half), times, other)
		build.VPMULLD(other, v, v)
		build.VPSRLD(operand.U8(4), v, v)
		build.VPADDD(sofar, v, v)
		build.VMOVDQU(v, operand.Mem{Base: offers, Disp: 32 * half})
		build.VPADDD(ones, costs[half], other)
		build.VPMINUD(v, other, other)
		build.VPCMPEQD(v, other, other)
		build.VMOVMSKPS(other, cheaper[half])
	}
	build.SHLL(operand.U8(8), cheaper[1])
	build.ORL(cheaper[1], cheaper[0])
	build.ANDL(cheaper[0], better)
	build.Store(better, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}
