package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These work on 16 lanes of 16 bits.
var (
	add16, sub16, mul16 = binary(build.VPADDW), binary(build.VPSUBW), binary(build.VPMULLW)
	scale16, left16     = binary(build.VPMULHRSW), shift(build.VPSLLW)
)

func constant16(v int) operand.Mem { return constant(int32(uint32(uint16(v)) * 0x10001)) }

// octave does two rows at a time.
func octave() {
	const amplitude, ridged = 3 * planeSize, 3*planeSize + 1 // offsets in sdf.octave
	const cell, peak = 1 << 12, 1<<11 - 1
	p := begin("octave", "octave *int32", "dst")
	// There are too few registers for what is only read.
	spill := func(v value) operand.Mem {
		m := build.AllocLocal(32)
		build.VMOVDQU(v, m)
		return m
	}
	var phases [3]reg.VecVirtual // of the even lanes
	var east, south, up [3]operand.Mem
	for k := range phases {
		x, z := word(p[1], k*planeSize+planeX), word(p[1], k*planeSize+planeZ)
		phases[k] = add(add(mul(x, table(0, 2, 4, 6, 0, 2, 4, 6)), mul(z, table(0, 0, 0, 0, 1, 1, 1, 1))), word(p[1], k*planeSize+planeBase))
		east[k], south[k], up[k] = spill(x), spill(left(z, 1)), spill(sub(word(p[1], k*planeSize+planeY), left(z, 3)))
	}
	height, ridges := spill(unary(build.VPBROADCASTW, operand.Mem{Base: p[1], Disp: 4 * amplitude})), spill(word(p[1], ridged))

	loop(64, func(i reg.Register) {
		var keys, offsets [3][2]value
		var fades [3]value
		for k, prime := range []int{0x9E37, 0x6A6D, 0xB5C5} {
			odd, whole, fraction := add(phases[k], east[k]), build.YMM(), build.YMM()
			build.VPBLENDW(operand.U8(0xAA), odd, right(phases[k], 16), whole)
			build.VPBLENDW(operand.U8(0xAA), left(odd, 16), phases[k], fraction)
			build.VPADDD(south[k], phases[k], phases[k])
			keys[k][0] = mul16(whole, constant16(prime))
			keys[k][1] = add16(keys[k][0], constant16(prime))
			offset := shift(build.VPSRLW)(fraction, 4)
			offsets[k] = [2]value{spill(offset), spill(sub16(offset, constant16(cell)))}
			t := shift(build.VPSRLW)(fraction, 1)
			q := scale16(t, xor(t, constant16(0x7FFF)))
			square := scale16(q, q)
			bend := add16(add16(q, square), add16(square, square))
			fades[k] = spill(binary(build.VPADDSW)(t, scale16(xor(fraction, constant16(0x8000)), bend)))
		}
		mix := func(axis int, side func(int) reg.VecVirtual) reg.VecVirtual {
			a := side(0)
			return add16(a, scale16(sub16(side(1), a), fades[axis]))
		}
		n := mix(2, func(z int) reg.VecVirtual {
			return mix(1, func(y int) reg.VecVirtual {
				edge := xor(keys[1][y], keys[2][z])
				return mix(0, func(x int) reg.VecVirtual {
					key := xor(edge, keys[0][x])
					h := xor(mul16(key, constant16(0xD35B)), binary(build.VPMULHUW)(key, constant16(0xD35B)))
					return add16(add16(scale16(h, offsets[0][x]), scale16(left16(h, 5), offsets[1][y])), scale16(left16(h, 10), offsets[2][z]))
				})
			})
		})
		n = binary(build.VPMINSW)(binary(build.VPMAXSW)(n, constant16(-peak)), constant16(peak))
		ridge := sub16(load(constant16(peak)), left16(unary(build.VPABSW, n), 1))
		n = scale16(left16(xor(n, and(xor(ridge, n), ridges)), 4), height)
		second := build.XMM()
		build.VEXTRACTI128(operand.U8(1), n, second)
		for k, half := range []value{n.AsX(), second} {
			row := at(p[0], i).Offset(32 * k)
			build.VMOVDQU(add(unary(build.VPMOVSXWD, half), row), row)
		}

		row := build.GP64()
		build.MOVQ(i, row)
		build.NOTQ(row)
		build.TESTQ(operand.U32(0xC0), row)
		build.JNE(operand.LabelRef("sameLayer"))
		for k := range phases {
			build.VPADDD(up[k], phases[k], phases[k])
		}
		build.Label("sameLayer")
	})
}
