// Sdf writes the vector code of package sdf. Each kernel follows its reference there line by line,
// and reads that package's structures as arrays of int32.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const limit = 4096

func main() {
	ramp()
	ground()
	narrow()
	lower()
	blend()
	fade()
	protect()
	octave()
	for _, kind := range []string{"ellipsoid", "box", "cylinder", "torus", "strata"} {
		solid(kind)
	}
	tube("capsule", false)
	tube("tube", true)
	build.Generate()
}

// Offsets in sdf.Plane.
const planeBase, planeX, planeY, planeZ, planeSize = 0, 1, 2, 3, 4

func ramp() {
	p := begin("ramp", "planeAndShift *[5]int32", "dst")
	layer := add(mul(word(p[1], planeX), table(0, 1, 2, 3, 4, 5, 6, 7)), word(p[1], planeBase))
	y, z, by := word(p[1], planeY), word(p[1], planeZ), word(p[1], planeSize)
	loop(256, func(i reg.Register) {
		row := layer
		for k := range 8 {
			build.VMOVDQU(rightBy(row, by), at(p[0], i).Offset(32*k))
			row = add(row, z)
		}
		build.VPADDD(y, layer, layer)
	})
}

func ground() {
	p := begin("ground", "heights *[64]int32, rise int32", "dst")
	rise, y := build.YMM(), load(constant(0))
	build.VMOVD(build.Load(build.Param("rise"), build.GP32()), rise.AsX())
	build.VPBROADCASTD(rise.AsX(), rise)
	loop(256, func(i reg.Register) {
		for k := range 8 {
			build.VMOVDQU(clamp(add(y, operand.Mem{Base: p[1], Disp: 32 * k}), -limit, limit), at(p[0], i).Offset(32*k))
		}
		build.VPSUBD(rise, y, y)
	})
}

func narrow() {
	p := begin("narrow", "dst *[512]int16", "src")
	loop(64, func(i reg.Register) {
		packed := binary(build.VPACKSSDW)(load(at(p[0], i)), at(p[0], i).Offset(32))
		build.VMOVDQU(shift(build.VPERMQ)(packed, 0xD8), operand.Mem{Base: p[1]})
		build.ADDQ(operand.U8(32), p[1])
	})
}

func lower() {
	p := begin("cap", "other *[512]int32", "dst")
	loop(32, func(i reg.Register) { build.VMOVDQU(least(load(at(p[0], i)), at(p[1], i)), at(p[0], i)) })
}

// Offsets in sdf.Blend.
const blendWidth, blendInverse, blendSign, blendReach = 0, 1, 2, 3

func blend() {
	p := begin("blend", "blend *int32", "field", "depth")
	width, inverse, sign, cutoff := word(p[2], blendWidth), word(p[2], blendInverse), word(p[2], blendSign), negate(word(p[2], blendReach))
	loop(32, func(i reg.Register) {
		before, depth := load(at(p[0], i)), load(at(p[1], i))
		field := signed(before, sign)
		h := most(sub(width, abs(sub(field, depth))), constant(0))
		after := signed(clamp(add(most(field, depth), right(mul(right(mul(h, inverse), 16), h), 16)), -limit, limit), sign)
		build.VPBLENDVB(above(cutoff, depth), before, after, after)
		build.VMOVDQU(after, at(p[0], i))
	})
}

func scale(a, b value) reg.VecVirtual { return right(add(mul(a, b), constant(1<<14)), 15) }

func fade() {
	p := begin("fade", "blend *int32", "field", "depth", "noise")
	width, inverse := most(word(p[3], blendWidth), constant(1)), word(p[3], blendInverse)
	loop(32, func(i reg.Register) {
		share := right(mul(most(least(width, at(p[1], i)), constant(0)), inverse), 15)
		build.VMOVDQU(clamp(add(scale(share, at(p[2], i)), at(p[0], i)), -limit, limit), at(p[0], i))
	})
}

// protect reads sdf.Sections: three values for each column, and then these.
func protect() {
	const inside, floor, yield, rise, headroom, depth, ledge, reach = 0, 64, 128, 192, 193, 194, 195, 196
	p := begin("protect", "sections *int32", "field", "room")
	y, cutoff := load(constant(0)), negate(word(p[2], reach))
	late := func(depth reg.VecVirtual) reg.VecVirtual {
		out := least(depth, constant(limit))
		build.VPBLENDVB(above(cutoff, depth), constant(-limit), out, out)
		return out
	}
	loop(256, func(i reg.Register) {
		for k := range 8 {
			column := func(first int) operand.Mem { return operand.Mem{Base: p[2], Disp: 4*first + 32*k} }
			field, room, height := at(p[0], i).Offset(32*k), at(p[1], i).Offset(32*k), sub(y, column(floor))
			rock := least(least(add(word(p[2], ledge), column(inside)), negate(add(height, column(yield)))), add(height, word(p[2], depth)))
			build.VMOVDQU(most(late(rock), field), field)
			free := least(least(sub(height, column(yield)), column(inside)), sub(word(p[2], headroom), height))
			build.VMOVDQU(most(late(free), room), room)
		}
		build.VPADDD(word(p[2], rise), y, y)
	})
}
