package meshing

import (
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/cubes"
	"github.com/pcgd/pcgd/volume"
)

// Where steps change, each face and each edge of the lattice is cut at the finest step of the pages
// that share it. A cell with such a part is no longer a cube but a polyhedron, and is meshed by the
// rule that made the table: outline the rock on every face, join the outlines into loops, and fill
// them. The cells on both sides of a face draw the same outline, so nothing can be open. This does
// the job of the transition cells of Lengyel (2010), for any steps and at corners too.

// segment is a piece of an outline, between the vertices of two edges.
type segment struct{ from, to edge }

// stepAt returns that of the face or the edge between two nodes.
func (p *pager) stepAt(a, b node) int {
	step := p.steps[1][1]
	if step == 1 {
		return 1
	}
	column := func(axis int) int {
		if a[axis] != b[axis] || a[axis]%pageSide != 0 {
			return 1
		}
		return 2 * a[axis] / pageSide
	}
	x, z := column(0), column(2)
	return min(step, p.steps[1][x], p.steps[z][1], p.steps[z][x])
}

// meetsFiner reports whether any part of a cell is cut. If one is, so is an upright edge.
func (p *pager) meetsFiner(cell node) bool {
	step := p.steps[1][1]
	for i := range 4 {
		if n := (node{cell[0] + i&1*step, 0, cell[2] + i>>1*step}); p.stepAt(n, n) < step {
			return true
		}
	}
	return false
}

// outline appends the segments on the lower (0) or upper (1) face of a cube along an axis.
func (p *pager) outline(cube node, size, axis, upper int) {
	var corners [4]node
	for i, c := range cubes.Face(axis, upper) {
		corners[i] = node{cube[0] + c&1*size, cube[1] + c>>1&1*size, cube[2] + c>>2*size}
	}
	if half := size / 2; p.stepAt(corners[0], corners[2]) < size {
		for _, c := range cubes.Face(axis, upper) {
			p.outline(node{cube[0] + c&1*half, cube[1] + c>>1&1*half, cube[2] + c>>2*half}, half, axis, upper)
		}
		return
	}
	var rock [4 * MaxPageStep]bool
	var sides [4 * MaxPageStep]edge
	n := 0
	for i, at := range corners {
		end, along := corners[(i+1)%4], 0
		for at[along] == end[along] {
			along++
		}
		stride := p.stepAt(at, end) * (end[along] - at[along]) / size
		for ; at != end; at[along] += stride {
			low := at
			low[along] += min(stride, 0)
			rock[n], sides[n] = p.rock(at), edgeAt(low, along)
			n++
		}
	}
	cubes.Contour(rock[:n], func(from, to int) { p.segments = append(p.segments, segment{sides[from], sides[to]}) })
}

// transition meshes a cell that meets a finer page.
func (p *pager) transition(cell node) {
	p.segments = p.segments[:0]
	for face := range 6 {
		p.outline(cell, p.steps[1][1], face/2, face%2)
	}
	for rest := p.segments; len(rest) > 0; {
		n := 1
		for ; rest[n-1].to != rest[0].from; n++ {
			next := n + slices.IndexFunc(rest[n:], func(s segment) bool { return s.from == rest[n-1].to })
			rest[n], rest[next] = rest[next], rest[n]
		}
		// A loop of two runs along a cut edge and back. The cells on its two sides meet each other.
		if n > 2 {
			p.fan(cell, rest[:n])
		}
		rest = rest[n:]
	}
}

// fan fills a loop from a vertex in its middle. That is strictly inside the cell, so no triangle is
// without area, and no other cell has its edges.
func (p *pager) fan(cell node, loop []segment) {
	p.loop = p.loop[:0]
	var middle place
	var normal [3]int64
	for _, s := range loop {
		v := p.vertex(s.from)
		p.loop = append(p.loop, v)
		for i := range middle {
			middle[i], normal[i] = middle[i]+p.places[v][i], normal[i]+p.out.normal(v, i)
		}
	}
	for i, low := range cell.place() {
		middle[i] = min(max(middle[i]/fixed.Length(len(loop)), low+1), low+fixed.Length(p.steps[1][1])*volume.Spacing-1)
	}
	if normal == [3]int64{} {
		normal[1] = 1
	}
	hub := p.add(middle, normal, p.out.Materials[p.loop[0]])
	for i, v := range p.loop {
		p.out.Indices = append(p.out.Indices, v, p.loop[(i+1)%len(loop)], hub)
	}
}
