package meshing

import (
	"math/bits"
	"slices"
)

// bisection refines the inside of a tile as a right-triangulated irregular network (Evans,
// Kirkpatrick and Townsend, 2001), from the top down. Each triangle is tested against
// every sample under it, not only the one that would split it, so the bound is true.
//
// The network is on a square lattice whose side is a power of two. Its lines map to the
// nearest columns and rows, and several may map to one, which lets it fit any tile.
// It stops one cell short of the borders: the strips that join it to them have no sample
// inside, so a tile never needs a border vertex that its neighbour does not know of.
type bisection struct {
	*ground
	within     int64
	size       int    // of the lattice, in cells
	cols, rows []int  // of each line of the lattice
	used       []bool // for each point of the lattice, whether it is a vertex
	// holeSums counts the holes north-west of each sample. It is empty if there are none.
	holeSums []int32
}

// adaptive meshes the tile so that no sample is further than within above or below it.
func (m *Mesher) adaptive(within int64) {
	g, b := &m.ground, &m.bisection
	if g.last.x == 1 || g.last.z == 1 {
		m.stitchAcross()
		return
	}
	b.reset(g, within)
	n := b.size
	roots := [2]triangle{{{n, n}, {0, 0}, {0, n}}, {{0, 0}, {n, n}, {n, 0}}}
	for _, t := range roots {
		b.test(t[0], t[1], t[2])
	}
	for _, t := range roots {
		m.addLeaves(t[0], t[1], t[2])
	}
	for s := northSide; s <= westSide; s++ {
		m.cols = b.appendRim(m.cols[:0], s)
		m.stitch(s, m.cols, 1)
	}
}

func (b *bisection) reset(g *ground, within int64) {
	b.ground, b.within = g, within
	b.size = 1 << bits.Len(uint(max(g.last.x, g.last.z, 3)-3))
	b.cols, b.rows = b.cols[:0], b.rows[:0]
	for i := range b.size + 1 {
		b.cols = append(b.cols, 1+(i*(g.last.x-2)+b.size/2)/b.size)
		b.rows = append(b.rows, 1+(i*(g.last.z-2)+b.size/2)/b.size)
	}
	b.used = zeroed(b.used, (b.size+1)*(b.size+1))
	for _, corner := range [4]point{{0, 0}, {b.size, 0}, {0, b.size}, {b.size, b.size}} {
		*b.isUsed(corner) = true
	}
	if b.holeSums = b.holeSums[:0]; len(g.holes) == 0 {
		return
	}
	b.holeSums = zeroed(b.holeSums, g.Len())
	for z := range g.last.z {
		var inRow int32
		for x := range g.last.x {
			if g.hole(point{x, z}) {
				inRow++
			}
			b.holeSums[g.index(point{x + 1, z + 1})] = b.holeSums[g.index(point{x + 1, z})] + inRow
		}
	}
}

func (b *bisection) isUsed(p point) *bool { return &b.used[p.z*(b.size+1)+p.x] }
func (b *bisection) sample(p point) point { return point{b.cols[p.x], b.rows[p.z]} }

// middle returns the lattice point half way along a hypotenuse, if there is one.
func middle(p, q point) (point, bool) {
	x, z := p.x+q.x, p.z+q.z
	return point{x >> 1, z >> 1}, (x|z)&1 == 0
}

// test splits the lattice's triangle with the hypotenuse from p to q, unless it fits the ground.
func (b *bisection) test(p, q, apex point) {
	if mid, ok := middle(p, q); ok && !*b.isUsed(mid) && !b.fits(&triangle{b.sample(p), b.sample(q), b.sample(apex)}, b.sample(mid)) {
		b.split(mid)
	}
}

func (b *bisection) fits(t *triangle, mid point) bool {
	area := t.twiceArea()
	if area == 0 {
		// With two corners in one place it vanishes. With three in line, one would sit on a neighbour's edge.
		return t[0] == t[1] || t[1] == t[2] || t[2] == t[0]
	}
	if len(b.holeSums) > 0 {
		if some, all := b.holesNear(t); some {
			return all
		}
	}
	// Most triangles that fail do so in the middle of the hypotenuse, which saves the scan.
	at := func(p point) int64 { return int64(b.Values[b.index(p)]) }
	if t[0].x+t[1].x == 2*mid.x && t[0].z+t[1].z == 2*mid.z {
		if off := at(t[0]) + at(t[1]) - 2*at(mid); max(off, -off) > 2*b.within {
			return false
		}
	}
	limit := b.within * int64(area)
	return t.deviation(&b.Raster, limit) <= limit
}

// holesNear reports whether some, or all, of the cells in a triangle's box are holes. The
// box takes in any strip that it touches, so that the strip gets the vertices it needs.
func (b *bisection) holesNear(t *triangle) (some, all bool) {
	reach := func(low, high, last int) (int, int) {
		if low == 1 {
			low = 0
		}
		if high == last-1 {
			high = last
		}
		return low, high
	}
	low, high := t.box()
	if len(b.cut) > 0 {
		// A volume's rim has every sample, and splitting a triangle for it afterwards could break the bound.
		low, high = point{max(low.x-1, 1), max(low.z-1, 1)}, point{min(high.x+1, b.last.x-1), min(high.z+1, b.last.z-1)}
	}
	west, east := reach(low.x, high.x, b.last.x)
	north, south := reach(low.z, high.z, b.last.z)
	sum := func(x, z int) int { return int(b.holeSums[b.index(point{x, z})]) }
	holes := sum(east, south) - sum(west, south) - sum(east, north) + sum(west, north)
	return holes > 0, holes == (east-west)*(south-north)
}

// split makes a vertex of a point, after the apexes of the two triangles that it splits,
// and tests the four that result.
func (b *bisection) split(mid point) {
	*b.isUsed(mid) = true
	size := (mid.x | mid.z) & -(mid.x | mid.z)
	var half point // of the hypotenuse
	switch {
	case mid.z&size == 0:
		half = point{size, 0}
	case mid.x&size == 0:
		half = point{0, size}
	case (mid.x^mid.z)&(2*size) == 0:
		half = point{size, size}
	default:
		half = point{size, -size}
	}
	for range 2 {
		p, q, apex := point{mid.x - half.x, mid.z - half.z}, point{mid.x + half.x, mid.z + half.z}, point{mid.x + half.z, mid.z - half.x}
		if min(apex.x, apex.z) >= 0 && max(apex.x, apex.z) <= b.size {
			if !*b.isUsed(apex) {
				b.split(apex)
			}
			b.test(apex, p, mid)
			b.test(q, apex, mid)
		}
		half = point{-half.x, -half.z}
	}
}

// addLeaves adds the triangles that one of the lattice's has been split into.
func (m *Mesher) addLeaves(p, q, apex point) {
	b := &m.bisection
	if mid, ok := middle(p, q); ok && *b.isUsed(mid) {
		m.addLeaves(apex, p, mid)
		m.addLeaves(q, apex, mid)
	} else if t := (triangle{b.sample(p), b.sample(q), b.sample(apex)}); t.twiceArea() > 0 {
		m.add(t)
	}
}

// appendRim appends the places of the vertices along one side of the network.
func (b *bisection) appendRim(list []int, s side) []int {
	lattice, places := ground{last: point{b.size, b.size}}, b.cols
	if s == eastSide || s == westSide {
		places = b.rows
	}
	// Inside a tile two cells thick the network is a line, with no triangle to test.
	line := b.last.x == 2 || b.last.z == 2
	for i, place := range places {
		if line || *b.isUsed(lattice.on(s, i, 0)) {
			list = append(list, place)
		}
	}
	return slices.Compact(list)
}
