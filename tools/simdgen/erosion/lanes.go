package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These let a kernel be written as expressions on eight int32s. Each puts its result in a new
// register, and only its second operand may be in memory.

type (
	value  = operand.Op
	vector = reg.VecVirtual
)

// loop is a kernel's walk along a row. The kernel has a parameter n, and returns how many of that many samples it did.
type loop struct{ i reg.Register }

func begin(name, parameters string) loop {
	build.TEXT(name+"AVX2", build.NOSPLIT, "func("+parameters+") int")
	build.Pragma("noescape")
	l := loop{build.GP64()}
	build.XORQ(l.i, l.i)
	return l
}

// each repeats a body while eight samples are left. The body may leave through stopIfAny.
func (l loop) each(body func()) {
	end := build.GP64()
	build.Label("next")
	build.LEAQ(operand.Mem{Base: l.i, Disp: 8}, end)
	build.CMPQ(end, address("n"))
	build.JGT(operand.LabelRef("done"))
	body()
	build.ADDQ(operand.U8(8), l.i)
	build.JMP(operand.LabelRef("next"))
	build.Label("done")
}

func (l loop) end() {
	build.Store(l.i, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}

// stopIfAny ends the loop unless every lane is below 2^bits, as an unsigned number.
func stopIfAny(v vector, bits int) {
	build.VPTEST(constant(-1<<bits), v)
	build.JNZ(operand.LabelRef("done"))
}

// row is a slice parameter.
type row struct {
	loop
	base reg.Register
	size uint8
}

func (l loop) row(name string, size uint8) row { return row{l, base(name), size} }

// at is where the current samples are, moved east.
func (r row) at(east int) operand.Mem {
	return operand.Mem{Base: r.base, Index: r.i, Scale: r.size, Disp: east * int(r.size)}
}

// load widens samples of any size.
func (r row) load(east int) vector {
	return unary(map[uint8]func(...operand.Op){1: build.VPMOVZXBD, 2: build.VPMOVZXWD, 4: move}[r.size], r.at(east))
}

func (r row) store(east int, v vector) { move(v, r.at(east)) }

func base(name string) reg.Register { return build.Load(build.Param(name).Base(), build.GP64()) }

func address(name string) operand.Mem {
	resolved, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}

// parameter returns an int32 parameter in every lane.
func parameter(name string) vector { return unary(build.VBROADCASTSS, address(name)) }

func move(o ...operand.Op) { build.VMOVDQU(o[0], o[1]) }

func unary(instruction func(...operand.Op), a value) vector {
	out := build.YMM()
	instruction(a, out)
	return out
}

// fold makes a function of two operands or more.
func fold(instruction func(...operand.Op)) func(a value, more ...value) vector {
	return func(a value, more ...value) (out vector) {
		for _, b := range more {
			out = build.YMM()
			instruction(b, a, out)
			a = out
		}
		return out
	}
}

func plain(instruction func(b, a, out operand.Op)) func(a value, more ...value) vector {
	return fold(func(o ...operand.Op) { instruction(o[0], o[1], o[2]) })
}

func shift(instruction func(...operand.Op)) func(a value, by uint8) vector {
	return func(a value, by uint8) vector { return fold(instruction)(a, operand.U8(by)) }
}

var (
	add, sub, mul   = fold(build.VPADDD), fold(build.VPSUBD), fold(build.VPMULLD)
	least, most     = fold(build.VPMINSD), fold(build.VPMAXSD)
	leastUnsigned   = fold(build.VPMINUD)
	greater         = fold(build.VPCMPGTD)
	right, left     = shift(build.VPSRLD), shift(build.VPSLLD)
	rightBy         = fold(build.VPSRLVD)
	and, or, xor    = plain(build.VPAND), plain(build.VPOR), plain(build.VPXOR)
	unless          = plain(build.VPANDN) // its second operand, where its first is 0
	permute         = fold(build.VPERMD)  // the lanes of its second operand that its first names
	right64, left64 = shift(build.VPSRLQ), shift(build.VPSLLQ)
	tables          = map[[8]int32]operand.Mem{}
)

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

// constant64 fills four lanes of 64 bits.
func constant64(high, low int32) operand.Mem {
	return table(low, high, low, high, low, high, low, high)
}

func abs(a value) vector      { return unary(build.VPABSD, a) }
func positive(a value) vector { return most(a, constant(0)) }
func float(a value) vector    { return unary(build.VCVTDQ2PS, a) }

// where is b in the lanes in which when is negative, and otherwise a.
func where(when, a vector, b value) vector {
	out := build.YMM()
	build.VBLENDVPS(when, b, a, out)
	return out
}

// blend is b in the lanes whose bits are set, and otherwise a.
func blend(lanes uint8, a, b vector) vector {
	out := build.YMM()
	build.VPBLENDD(operand.U8(lanes), b, a, out)
	return out
}

// product returns bits to bits+31 of a × b, which adjust may first change in 64 bits.
func product(a, b value, bits uint8, adjust func(vector) vector) vector {
	even := adjust(fold(build.VPMULDQ)(a, b))
	odd := adjust(fold(build.VPMULDQ)(unary(build.VMOVSHDUP, a), unary(build.VMOVSHDUP, b)))
	return blend(0xAA, right64(even, bits), left64(odd, 32-bits))
}

// floored is a × b >> bits, and rounded is fixed.RoundShift of the same.
func floored(a, b value, bits uint8) vector {
	return product(a, b, bits, func(v vector) vector { return v })
}

func rounded(a, b value, bits uint8) vector {
	return product(a, b, bits, func(v vector) vector { return fold(build.VPADDQ)(v, constant64(0, 1<<(bits-1))) })
}

// quotient is a / b in floats, rounded toward zero. That is exact while a is below 2²⁴.
func quotient(a, b value) vector {
	return unary(build.VCVTTPS2DQ, fold(build.VDIVPS)(float(a), float(b)))
}

// pairs reads two int32s in a row from a table, at each index.
func pairs(table reg.Register, index vector, stride uint8) (first, second vector) {
	index = shift(build.VPERMQ)(index, 0b11_01_10_00) // which the shuffles undo
	var halves [2]vector
	for k := range halves {
		halves[k] = unary(move, constant(0))
		build.VPGATHERDQ(unary(move, constant(-1)), operand.Mem{Base: table, Index: half(index, k), Scale: stride}, halves[k])
	}
	first, second = build.YMM(), build.YMM()
	build.VSHUFPS(operand.U8(0b10_00_10_00), halves[1], halves[0], first)
	build.VSHUFPS(operand.U8(0b11_01_11_01), halves[1], halves[0], second)
	return first, second
}

func half(v vector, k int) reg.Register {
	if k == 0 {
		return v.AsX()
	}
	out := build.XMM()
	build.VEXTRACTI128(operand.U8(1), v, out)
	return out
}
