package cubes

import "math/bits"

// Contour calls segment for each piece of the surface's outline on a face. rock tells of the face's
// corners, counter-clockwise from outside the cell, and side i runs from corner i to the next. Each
// piece cuts off one run of air, so rock stays joined and the cells on both sides of a face agree.
// It runs from one side to another in the direction in which the cell's triangles pass along it.
func Contour(rock []bool, segment func(from, to int)) {
	n := len(rock)
	for to := range rock {
		if rock[to] && !rock[(to+1)%n] {
			from := (to + 1) % n
			for !rock[(from+1)%n] {
				from = (from + 1) % n
			}
			segment(from, to)
		}
	}
}

// Face returns the corners of a cell's lower (0) or upper (1) face on an axis, counter-clockwise from outside.
func Face(axis, upper int) [4]int {
	base, u, v := upper<<axis, 1<<((axis+1)%3), 1<<((axis+2)%3)
	if upper == 0 {
		u, v = v, u
	}
	return [4]int{base, base | u, base | u | v, base | v}
}

type entry struct {
	count     uint8
	triangles [MaxTriangles][3]Edge
}

var table = generate()

// generate joins each case's contours into loops, and fills each loop.
func generate() (all [256]entry) {
	for rock := range all {
		var next [24]Edge
		var open uint32
		for f := range 6 {
			corners := Face(f/2, f%2)
			var signs [4]bool
			for i, c := range corners {
				signs[i] = rock>>c&1 == 1
			}
			side := func(i int) Edge {
				a, b := corners[i], corners[(i+1)%4]
				return Edge(bits.TrailingZeros(uint(a^b))<<3 | a&b)
			}
			Contour(signs[:], func(from, to int) { next[side(from)], open = side(to), open|1<<side(from) })
		}
		triangles := all[rock].triangles[:0]
		for open != 0 {
			loop := make([]Edge, 0, 12)
			for e := Edge(bits.TrailingZeros32(open)); open>>e&1 == 1; e = next[e] {
				loop, open = append(loop, e), open&^(1<<e)
			}
			triangles = fill(triangles, loop)
		}
		all[rock].count = uint8(len(triangles))
	}
	return all
}

// fill appends the triangles of a loop that have the cheapest diagonals.
func fill(into [][3]Edge, loop []Edge) [][3]Edge {
	if len(loop) < 3 {
		return into
	}
	apex, _ := cheapest(loop)
	into = append(into, [3]Edge{loop[0], loop[apex], loop[len(loop)-1]})
	return fill(fill(into, loop[:apex+1]), loop[apex:])
}

// cheapest chooses the vertex that makes a triangle with a loop's two ends. The first wins a tie.
func cheapest(loop []Edge) (apex, cost int) {
	for i := 1; i < len(loop)-1; i++ {
		sum := 0
		for _, part := range [2][]Edge{loop[:i+1], loop[i:]} {
			if len(part) > 2 {
				_, inner := cheapest(part)
				sum += inner + diagonal(part[0], part[len(part)-1])
			}
		}
		if apex == 0 || sum < cost {
			apex, cost = i, sum
		}
	}
	return apex, cost
}

// diagonal is the cost of joining the middles of two edges. Short ones are cheap, and of equal ones,
// that from north-west to south-east, as on the ground. One within a face is out of the question:
// the cell beyond might use it too.
func diagonal(a, b Edge) int {
	var d [3]int
	for axis := range d {
		from, to := a.From()>>axis&1+a.To()>>axis&1, b.From()>>axis&1+b.To()>>axis&1
		if from == to && from != 1 {
			return 1 << 20
		}
		d[axis] = to - from
	}
	return 16*(d[0]*d[0]+d[1]*d[1]+d[2]*d[2]) - d[0]*d[2]
}
