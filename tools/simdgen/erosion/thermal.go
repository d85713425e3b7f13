package main

import "github.com/mmcloughlin/avo/build"

// shed adds to each sample of the middle row once, so that no load waits for a store that it half overlaps.
// For that it writes one sample behind, and carries over what the last eight sent east.
func shed() {
	l := begin("shed", "toAbove, toMiddle, toBelow, above, middle, below, ground []int32, hardness, mask []uint16, n int, rest, depth, strength int32")
	build.Doc("shedAVX2 starts at the second sample, and stops at a drop of 2¹⁸.")
	above, middle, below, toMiddle := l.row("above", 4), l.row("middle", 4), l.row("below", 4), l.row("toMiddle", 4)
	rotation, lastEast, lastKept := unary(move, table(7, 0, 1, 2, 3, 4, 5, 6)), unary(move, constant(0)), unary(move, constant(0))
	eastward := func(v, carried vector) vector {
		v = permute(rotation, v)
		out := blend(1, v, carried)
		move(v, carried)
		return out
	}
	l.each(func() {
		h := middle.load(1)
		drop := func(r row, east int) vector { return positive(sub(h, r.at(east))) }
		w, e, n, s := drop(middle, 0), drop(middle, 2), drop(above, 1), drop(below, 1)
		x, z := most(w, e), most(n, s)
		stopIfAny(or(x, z), 18)
		share := positive(doubles(func(wide func(vector) vector) vector {
			square := func(v vector) vector { v = wide(v); return mulDoubles(v, v) }
			steep, rest := addDoubles(square(x), square(z)), square(parameter("rest"))
			return divideDoubles(mulDoubles(subDoubles(steep, rest), double(1<<16)), mulDoubles(addDoubles(steep, rest), double(5)))
		}))
		share = floored(share, mul(l.row("mask", 2).load(1), parameter("strength")), 30)
		soft := sub(unary(move, constant(1<<15)), l.row("hardness", 2).load(1))
		loose := least(add(sub(h, l.row("ground", 4).at(1)), rounded(parameter("depth"), soft, 15)), add(h, constant(maxHeight)))
		drops := most(add(w, e, n, s), constant(1))
		loose = least(loose, drops)
		share = least(share, doubles(func(wide func(vector) vector) vector {
			return divideDoubles(mulDoubles(wide(loose), double(1<<16)), wide(drops))
		}))
		moved := func(drop vector) vector { return right(mul(drop, share), 16) }
		w, e, n, s = moved(w), moved(e), moved(n), moved(s)
		toAbove, toBelow := l.row("toAbove", 4), l.row("toBelow", 4)
		toAbove.store(1, add(n, toAbove.at(1)))
		toBelow.store(1, add(s, toBelow.at(1)))
		kept := sub(eastward(e, lastEast), w, e, n, s)
		toMiddle.store(0, add(eastward(kept, lastKept), w, toMiddle.at(0)))
	})
	for east, carried := range []vector{lastKept, lastEast} {
		v := build.GP32()
		build.VMOVD(carried.AsX(), v)
		build.ADDL(v, toMiddle.at(east))
	}
	l.end()
}
