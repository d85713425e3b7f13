package main

import (
	"fmt"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These let a kernel be written as expressions. Each puts its result in a new register, and only
// its second operand may be in memory.

type value = operand.Op

const lanesBytes = 4 * 512

// begin starts a kernel whose parameters are pointers to lanes and then one to a structure, and loads them.
func begin(name, structure string, lanes ...string) (pointers []reg.Register) {
	build.TEXT(name+"AVX2", 0, fmt.Sprintf("func(%s *[512]int32, %s)", strings.Join(lanes, ", "), structure))
	build.Pragma("noescape")
	for _, name := range append(lanes, strings.Fields(structure)[0]) {
		pointers = append(pointers, build.Load(build.Param(name), build.GP64()))
	}
	return pointers
}

// loop repeats a body for each step bytes of lanes, and ends the kernel.
func loop(step uint32, body func(i reg.Register)) {
	i := build.GP64()
	build.XORQ(i, i)
	build.Label("next")
	body(i)
	build.ADDQ(operand.U32(step), i)
	build.CMPQ(i, operand.U32(lanesBytes))
	build.JLT(operand.LabelRef("next"))
	build.VZEROUPPER()
	build.RET()
}

func at(base, i reg.Register) operand.Mem { return operand.Mem{Base: base, Index: i, Scale: 1} }

func unary(instruction func(...operand.Op), a value) reg.VecVirtual {
	out := build.YMM()
	instruction(a, out)
	return out
}

func binary(instruction func(...operand.Op)) func(a, b value) reg.VecVirtual {
	return func(a, b value) reg.VecVirtual {
		out := build.YMM()
		instruction(b, a, out)
		return out
	}
}

func shift(instruction func(...operand.Op)) func(a value, by uint8) reg.VecVirtual {
	return func(a value, by uint8) reg.VecVirtual { return binary(instruction)(a, operand.U8(by)) }
}

var (
	add, sub, mul   = binary(build.VPADDD), binary(build.VPSUBD), binary(build.VPMULLD)
	least, most     = binary(build.VPMINSD), binary(build.VPMAXSD)
	above           = binary(build.VPCMPGTD)
	right, left     = shift(build.VPSRAD), shift(build.VPSLLD)
	rightBy, leftBy = binary(build.VPSRAVD), binary(build.VPSLLVD)
	xor             = binary(func(o ...operand.Op) { build.VPXOR(o[0], o[1], o[2]) })
	and             = binary(func(o ...operand.Op) { build.VPAND(o[0], o[1], o[2]) })
	signed          = binary(func(o ...operand.Op) { build.VPSIGND(o[0], o[1], o[2]) })
	tables          = map[[8]int32]operand.Mem{}
)

func load(m value) reg.VecVirtual {
	out := build.YMM()
	build.VMOVDQU(m, out)
	return out
}

// word returns the n-th int32 of a structure, in every lane.
func word(structure reg.Register, n int) reg.VecVirtual {
	return unary(build.VPBROADCASTD, operand.Mem{Base: structure, Disp: 4 * n})
}

func table(values ...int32) operand.Mem {
	m, made := tables[[8]int32(values)]
	if !made {
		m = build.GLOBL(fmt.Sprintf("table%d", len(tables)), build.RODATA|build.NOPTR)
		for k, v := range values {
			build.DATA(4*k, operand.U32(v))
		}
		tables[[8]int32(values)] = m
	}
	return m
}

func constant(v int32) operand.Mem { return table(v, v, v, v, v, v, v, v) }

func abs(a value) reg.VecVirtual    { return unary(build.VPABSD, a) }
func negate(a value) reg.VecVirtual { return signed(a, constant(-1)) }

func clamp(a value, low, high int32) reg.VecVirtual {
	return least(most(a, constant(low)), constant(high))
}

func squares(parts ...value) reg.VecVirtual {
	sum := mul(parts[0], parts[0])
	for _, p := range parts[1:] {
		sum = add(sum, mul(p, p))
	}
	return sum
}

// root is exactly ⌊√n⌋. The rounded root of a rounded square is its root, so the estimate is
// never too small, and it is too large by at most one.
func root(n value) reg.VecVirtual {
	r := unary(build.VCVTTPS2DQ, unary(build.VSQRTPS, unary(build.VCVTDQ2PS, n)))
	return add(r, above(mul(r, r), n))
}

// divide is exactly Go's a / b, since doubles have more than enough bits for a quotient of 32.
func divide(a, b reg.VecVirtual) reg.VecVirtual {
	half := func(n uint8) reg.VecVirtual {
		widen := func(v reg.VecVirtual) reg.VecVirtual {
			part := build.XMM()
			build.VEXTRACTI128(operand.U8(n), v, part)
			return unary(build.VCVTDQ2PD, part)
		}
		out := build.YMM()
		build.VCVTTPD2DQY(binary(build.VDIVPD)(widen(a), widen(b)), out.AsX())
		return out
	}
	out := half(0)
	build.VINSERTI128(operand.U8(1), half(1).AsX(), out, out)
	return out
}
