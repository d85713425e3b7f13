package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

const maxHeight = 1_000_000_000

// choose is simd.Descend in half the bits. Its sums are offset by 2³¹, since lanes compare with a sign.
func choose() {
	l := begin("choose", "ways []uint8, above, middle, below []int32, luck []uint16, outlet []bool, n int")
	build.Doc("chooseAVX2 starts at the second sample, and stops at a drop of 2¹³.")
	ways, above, middle, below := l.row("ways", 1), l.row("above", 4), l.row("middle", 4), l.row("below", 4)
	luck, outlet := l.row("luck", 2), l.row("outlet", 1)
	l.each(func() {
		h, size, sum := middle.load(1), unary(move, constant(0)), unary(move, constant(-1<<31))
		var sums [8]vector
		for way, r := range []row{middle, below, below, below, middle, above, above, above} {
			drop := sub(h, least(h, r.at([]int{2, 2, 1, 0, 0, 0, 1, 2}[way])))
			square := fold(build.VPMADDWD)(drop, drop)
			if size = or(size, drop); way%2 == 0 {
				sum = add(sum, left(square, 3))
			} else {
				sum = add(sum, add(square, square, square))
			}
			sums[way] = sum
		}
		stopIfAny(size, 13)
		total, lot := xor(sum, constant(-1<<31)), luck.load(1)
		drawn := add(mul(right(total, 16), lot), fold(build.VPMULHUW)(total, lot), constant(-1<<31))
		way := unary(move, constant(0))
		for _, sum := range sums {
			way = add(way, greater(sum, drawn))
		}
		way = add(unless(greater(outlet.load(1), constant(0)), way), constant(8))
		packed := build.XMM()
		build.VPACKUSDW(half(way, 1), way.AsX(), packed)
		build.VPACKUSWB(packed, packed, packed)
		build.VMOVQ(packed, ways.at(1))
	})
	l.end()
}

func rises() {
	l := begin("rises", "out, floor, above, middle, below, areas []int32, ways []uint8, uplift, rock []uint16, "+
		"byArea, byRock [][2]int32, ease []int32, n int, straight, slanted, channel int32")
	build.Doc("risesAVX2 starts at the second sample, and stops at a difference in height of 2²³.")
	above, middle, below, areas := l.row("above", 4), l.row("middle", 4), l.row("below", 4), l.row("areas", 4)
	l.each(func() {
		// There are too few registers to keep every row's address.
		way := l.row("ways", 1).load(1)
		diagonal := left(way, 31)
		pick := func(a, b row, eastA, eastB int) vector { return where(diagonal, a.load(eastA), b.at(eastB)) }
		next := where(left(way, 29),
			where(left(way, 30), pick(middle, below, 2, 2), pick(below, below, 1, 0)),
			where(left(way, 30), pick(middle, above, 0, 0), pick(above, above, 1, 2)))
		drop := positive(sub(middle.load(1), where(left(way, 28), next, middle.at(1))))
		east, south := abs(sub(middle.load(2), middle.at(0))), abs(sub(below.load(1), above.at(1)))
		long, short := most(east, south), least(east, south)
		stopIfAny(or(long, drop), 23)
		weighted := func(a, b int32) vector { return right(add(mul(long, constant(a)), mul(short, constant(b))), 8) }
		gradient := add(most(weighted(253, 50), weighted(215, 144)), constant(1))
		drop = right(mul(drop, where(diagonal, unary(move, constant(512)), constant(512-150))), 8)
		excess := positive(sub(right(float(gradient), 23), constant(127+15)))
		part, whole := left(rightBy(least(drop, gradient), excess), 12), rightBy(gradient, excess)
		share := quotient(part, whole) // part has 16 bits that count, so this is at most one too large
		share = most(add(share, greater(mul(share, whole), part)), constant(1<<12/3))
		area := areas.load(1)
		share = where(sub(area, parameter("channel")), unary(move, constant(1<<12)), share)

		// A float's exponent and first bits are the class. Clearing the ninth bit stops it from rounding up.
		class := sub(right(float(unless(right(area, 8), area)), 19), constant((127+3)<<4))
		slope, floor := pairs(base("byArea"), most(class, least(area, constant(16))), 8)
		l.row("floor", 4).store(1, floor)
		limit, ofLimit := pairs(base("byRock"), least(right(l.row("rock", 2).load(1), 8), constant(128)), 8)
		x := product(rounded(slope, l.row("uplift", 2).load(1), 15), ofLimit, 16, func(v vector) vector { return leastUnsigned(v, constant64(16, -1)) })
		x = least(x, constant(16<<16))
		from, to := pairs(base("ease"), right(x, 11), 4)
		slope = floored(add(from, right(mul(sub(to, from), and(x, constant(1<<11-1))), 11)), limit, 16)

		rise := floored(floored(slope, where(diagonal, parameter("straight"), parameter("slanted")), 16), share, 12)
		l.row("out", 4).store(1, least(most(rise, constant(1)), constant(maxHeight)))
	})
	l.end()
}

// lower takes a running minimum in three doublings. Its heights are offset to be unsigned, so that
// setting every bit of a limit lifts it, as an outlet must.
func lower() {
	l := begin("lower", "row, behind []int32, outlet []bool, n, first int, step, straight, slanted int32")
	build.Doc("lowerAVX2 takes the eight samples from first on, and then each eight that lie step further.")
	at := loop{build.Load(build.Param("first"), build.GP64())}
	step := build.Load(build.Param("step"), build.GP64())
	heights, behind, outlet := at.row("row", 4), at.row("behind", 4), at.row("outlet", 1)
	offset := func(v vector) vector { return add(v, constant(1<<30)) }
	// A lane's place is how many come before it in the sweep. Going west, it is the lane's complement.
	flip := right(parameter("step"), 29)
	place := xor(flip, table(0, 1, 2, 3, 4, 5, 6, 7))
	var earlier [3]vector
	for k := range earlier {
		earlier[k] = xor(positive(sub(place, constant(1<<k))), flip)
	}
	last, straight := xor(flip, constant(7)), parameter("straight")
	fromBefore := mul(add(place, constant(1)), straight)
	before := offset(unary(move, constant(1<<31-1)))
	l.each(func() {
		fixed := greater(outlet.load(0), constant(0))
		limit := leastUnsigned(add(offset(behind.load(0)), straight), add(offset(least(behind.load(-1), behind.at(1))), parameter("slanted")))
		h := leastUnsigned(offset(heights.load(0)), or(limit, fixed))
		for k, from := range earlier {
			h = leastUnsigned(h, or(add(permute(from, h), left(straight, uint8(k))), fixed))
			fixed = or(fixed, permute(from, fixed))
		}
		h = leastUnsigned(h, or(add(before, fromBefore), fixed))
		build.VPERMD(h, last, before)
		heights.store(0, sub(h, constant(1<<30)))
		build.ADDQ(step, at.i)
	})
	l.end()
}

func creep() {
	l := begin("creep", "out, above, middle, below, area []int32, outlet []bool, n int, share, crest int32")
	build.Doc("creepAVX2 starts at the second sample, and stops at a height of ±2²⁵.")
	out, above, middle, below := l.row("out", 4), l.row("above", 4), l.row("middle", 4), l.row("below", 4)
	areas, outlet, share, crest := l.row("area", 4), l.row("outlet", 1), parameter("share"), parameter("crest")
	l.each(func() {
		h := middle.load(1)
		size := abs(h)
		sum := func(four ...operand.Mem) vector {
			size = or(size, abs(four[0]), abs(four[1]), abs(four[2]), abs(four[3]))
			return add(unary(move, four[0]), four[1], four[2], four[3])
		}
		sides, corners := sum(above.at(1), middle.at(0), middle.at(2), below.at(1)), sum(above.at(0), above.at(2), below.at(0), below.at(2))
		stopIfAny(size, 25)
		bulge := rounded(sub(left(sub(add(left(h, 2), h), sides), 2), corners), constant(3277), 16)
		change, area := sub(unary(move, constant(0)), rounded(bulge, share, 15)), areas.load(1)
		damping := unless(greater(area, constant(254)), quotient(constant(8<<15), add(area, constant(7))))
		change = least(add(rounded(positive(change), damping, 15), least(change, constant(0))), sub(crest, bulge))
		out.store(1, add(h, unless(greater(outlet.load(1), constant(0)), change)))
	})
	l.end()
}

func rims() {
	l := begin("rims", "marks []uint8, above, middle, below []int32, n int")
	build.Doc("rimsAVX2 starts at the second sample, and writes a bit for each.")
	marks, above, middle, below := base("marks"), l.row("above", 4), l.row("middle", 4), l.row("below", 4)
	l.each(func() {
		own := middle.load(1)
		other := or(xor(own, middle.at(0)), xor(own, middle.at(2)))
		for east := range 3 {
			other = or(other, xor(own, above.at(east)), xor(own, below.at(east)))
		}
		bits := build.GP32()
		build.VMOVMSKPS(greater(least(own, other), constant(0)), bits)
		build.MOVB(bits.As8(), operand.Mem{Base: marks})
		build.INCQ(marks)
	})
	l.end()
}

// bilinear is kernel.Bilinear. Its values have 8 fraction bits, which limits them to 22 whole ones from the first.
func bilinear() {
	l := begin("bilinear", "out, values, xs, zs []int32, n int, z, spacing, cols, rows int32")
	build.Doc("bilinearAVX2 moves each sample of the row at z by xs and zs. It stops where the four values about one are 2²² apart.")
	out, xs, zs, values, spacing := l.row("out", 4), l.row("xs", 4), l.row("zs", 4), base("values"), parameter("spacing")
	x := mul(spacing, table(0, 1, 2, 3, 4, 5, 6, 7))
	locate := func(offset vector, count string) (before, fraction vector) {
		n := parameter(count)
		offset = least(positive(offset), mul(sub(n, constant(1)), spacing))
		at := doubles(func(wide func(vector) vector) vector {
			return divideDoubles(mulDoubles(wide(offset), double(1<<15)), wide(spacing))
		})
		before = least(right(at, 15), sub(n, constant(2)))
		return before, sub(at, left(before, 15))
	}
	l.each(func() {
		col, u := locate(add(x, xs.at(0)), "cols")
		row, v := locate(add(parameter("z"), zs.at(0)), "rows")
		build.VPADDD(left(spacing, 3), x, x)
		i := add(mul(row, parameter("cols")), col)
		nw, ne := pairs(values, i, 4)
		sw, se := pairs(values, add(i, parameter("cols")), 4)
		ne, sw, se = sub(ne, nw), sub(sw, nw), sub(se, nw)
		stopIfAny(or(abs(ne), abs(sw), abs(se)), 22)
		north, south := rounded(ne, u, 7), add(left(sw, 8), rounded(sub(se, sw), u, 7))
		mixed := add(north, rounded(sub(south, north), v, 15), constant(1<<7))
		out.store(0, add(nw, shift(build.VPSRAD)(mixed, 8)))
	})
	l.end()
}
