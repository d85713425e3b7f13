package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/reg"
)

func solid(kind string) {
	const half, squeeze, ball, shifted, radius, period = 0, 3, 6, 7, 8, 9 // offsets in sdf.Solid
	const longest = 26000
	p := begin(kind, "solid *int32", "dst", "x", "y", "z")
	s := func(n int) reg.VecVirtual { return word(p[4], n) }
	coarse := func(v value) reg.VecVirtual { return least(rightBy(v, s(shifted)), constant(longest)) }
	corner := func(depths ...value) reg.VecVirtual {
		lowest, outside := depths[0], []value{}
		for k, d := range depths {
			if outside = append(outside, clamp(d, -longest, 0)); k > 0 {
				lowest = least(lowest, d)
			}
		}
		return least(lowest, sub(most(lowest, constant(0)), root(squares(outside...))))
	}
	loop(32, func(i reg.Register) {
		point := []value{abs(at(p[1], i)), abs(at(p[2], i)), abs(at(p[3], i))}
		behind := func(axis int) reg.VecVirtual { return sub(s(half+axis), point[axis]) }
		oval := func(axes ...int) reg.VecVirtual {
			var parts []value
			for _, axis := range axes {
				parts = append(parts, right(mul(coarse(point[axis]), s(squeeze+axis)), 15))
			}
			once := root(squares(parts...))
			for k, axis := range axes {
				parts[k] = right(mul(parts[k], s(squeeze+axis)), 15)
			}
			twice := root(squares(parts...))
			depth := leftBy(clamp(divide(mul(sub(s(ball), once), add(once, constant(1))), add(twice, constant(1))), -longest, longest), s(shifted))
			for _, axis := range axes {
				depth = least(depth, behind(axis))
			}
			return depth
		}
		var depth reg.VecVirtual
		switch kind {
		case "ellipsoid":
			depth = oval(0, 1, 2)
		case "cylinder":
			depth = corner(oval(0, 2), behind(1))
		case "torus":
			depth = sub(s(radius), leftBy(root(squares(coarse(abs(oval(0, 1))), coarse(point[2]))), s(shifted)))
		default:
			depth = corner(behind(0), behind(1), behind(2))
		}
		if kind == "strata" {
			whole := s(period)
			nearest := mul(divide(add(point[1], right(whole, 1)), whole), whole)
			depth = least(depth, sub(s(radius), abs(sub(point[1], nearest))))
		}
		build.VMOVDQU(depth, at(p[0], i))
	})
}

// tube leaves out the taper and the floor unless it is whole.
func tube(name string, whole bool) {
	const shifted, axis, length, radius, taper, lean, drop, heading, run, grade, mitres = 0, 1, 4, 5, 6, 7, 8, 9, 11, 12, 13 // offsets in sdf.Tube
	const extent = 1<<14 - 1
	p := begin(name, "tube *int32, offset *[3]int32", "dst", "x", "y", "z", "noise")
	offset := build.Load(build.Param("offset"), build.GP64())
	t := func(n int) reg.VecVirtual { return word(p[5], n) }
	by := t(shifted)
	loop(32, func(i reg.Register) {
		var point, across []value
		along := load(constant(1 << 14))
		for k := range 3 {
			point = append(point, clamp(rightBy(add(word(offset, k), at(p[1+k], i)), by), -extent, extent))
			along = add(along, mul(point[k], t(axis+k)))
		}
		along = right(along, 15)
		for k := range 3 {
			across = append(across, sub(point[k], scale(along, t(axis+k))))
		}
		square, ball := squares(across...), along
		if whole {
			ball = add(ball, right(mul(root(square), t(lean)), 12))
		}
		ball = least(most(ball, constant(0)), t(length))
		distance := root(add(square, squares(sub(along, ball))))
		if whole {
			distance = sub(distance, right(mul(ball, t(taper)), 15))
		}
		depth := add(sub(t(radius), leftBy(distance, by)), at(p[4], i))
		if whole {
			level := func(first int) reg.VecVirtual { return add(mul(point[0], t(first)), mul(point[2], t(first+1))) }
			floor := right(mul(least(most(right(level(heading), 14), constant(0)), t(run)), t(grade)), 14)
			past := right(most(most(add(level(mitres), t(mitres+2)), add(level(mitres+3), t(mitres+5))), constant(0)), 13)
			depth = least(depth, add(t(drop), leftBy(sub(sub(point[1], floor), past), by)))
		}
		build.VMOVDQU(most(depth, at(p[0], i)), at(p[0], i))
	})
}
