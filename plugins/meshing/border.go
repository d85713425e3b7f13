package meshing

// A border is the list of samples along a side that are vertices, in rising order. It is
// worked out from what the tiles on both sides see alike, which is why they never crack.

// shared returns the detail of the border between two tiles, whichever of them asks.
// An adaptive tile has its way, so that its bound holds; of two LODs, the coarser has.
func shared(a, b Detail) Detail {
	switch {
	case a.Within > 0 && b.Within > 0:
		return Detail{Within: min(a.Within, b.Within)}
	case a.Within > 0:
		return a
	case b.Within > 0:
		return b
	}
	return Detail{Step: max(a.Step, b.Step)}
}

// appendSteps appends 0, every multiple of step below last, and last.
func appendSteps(list []int, step, last int) []int {
	for i := 0; i < last; i += step {
		list = append(list, i)
	}
	return append(list, last)
}

// appendBorder appends a side's border, which also has a vertex wherever a hole begins or
// ends on either side of it, and at every sample beside a cell that a volume draws.
func (g *ground) appendBorder(list []int, s side, d Detail) []int {
	last, outside := g.length(s), g.holesBeyond[s]
	list = append(list, 0)
	for i := 1; i <= last; i++ {
		kept := i == last || d.Step > 0 && i%d.Step == 0 || outside[i-1] != outside[i] || g.holeBeside(s, i-1) != g.holeBeside(s, i)
		if !kept && !g.onRim(g.on(s, i, 0)) {
			continue
		}
		if d.Within > 0 {
			// Half the bound shortens the strips' thin triangles, which would smear colours along the border.
			list = g.appendBetween(list, s, list[len(list)-1], i, int64(d.Within)/2)
		}
		list = append(list, i)
	}
	return list
}

// appendBetween appends enough samples between two for the line through them to stay
// within a distance of all the rest (Douglas and Peucker, 1973). The first wins a tie.
func (g *ground) appendBetween(list []int, s side, from, to int, within int64) []int {
	at := func(i int) int64 { return int64(g.Values[g.index(g.on(s, i, 0))]) }
	first, final, span := at(from), at(to), int64(to-from)
	worst, where := within*span, 0
	for i := from + 1; i < to; i++ {
		off := first*int64(to-i) + final*int64(i-from) - at(i)*span
		if off = max(off, -off); off > worst {
			worst, where = off, i
		}
	}
	if where == 0 {
		return list
	}
	list = append(g.appendBetween(list, s, from, where, within), where)
	return g.appendBetween(list, s, where, to, within)
}

// stitch fills the strip between a side's border and a parallel line of vertices, depth
// further in. Where both have a vertex at the same place, an edge joins the two, so no
// triangle straddles the end of a hole.
func (m *Mesher) stitch(s side, inner []int, depth int) {
	g, outer := &m.ground, m.borders[s]
	for len(outer) > 1 || len(inner) > 1 {
		t := triangle{g.on(s, outer[0], 0), g.on(s, inner[0], depth)}
		if len(inner) == 1 || len(outer) > 1 && outer[0]+outer[1] < inner[0]+inner[1] {
			outer = outer[1:]
			t[2] = g.on(s, outer[0], 0)
		} else {
			inner = inner[1:]
			t[2] = g.on(s, inner[0], depth)
		}
		if t.twiceArea() < 0 {
			t[1], t[2] = t[2], t[1]
		}
		m.add(t)
	}
}

// stitchAcross meshes a tile that is one cell thick, and so has nothing but borders.
func (m *Mesher) stitchAcross() {
	if m.ground.last.z == 1 {
		m.stitch(northSide, m.borders[southSide], 1)
	} else {
		m.stitch(westSide, m.borders[eastSide], 1)
	}
}

// hangSkirts adds a wall that faces outwards below each border, except beside holes.
func (m *Mesher) hangSkirts(depth int64) {
	g := &m.ground
	for s := northSide; s <= westSide; s++ {
		var low uint32
		joined := false
		for i, from := range m.borders[s][:len(m.borders[s])-1] {
			if g.holeBeside(s, from) {
				joined = false
				continue
			}
			p, q := g.on(s, from, 0), g.on(s, m.borders[s][i+1], 0)
			if !joined {
				low = m.mesh.appendVertex(g, p, depth)
			}
			a, b, nextLow := m.vertex(p), m.vertex(q), m.mesh.appendVertex(g, q, depth)
			if s == northSide || s == eastSide {
				m.mesh.Indices = append(m.mesh.Indices, a, b, low, b, nextLow, low)
			} else {
				m.mesh.Indices = append(m.mesh.Indices, a, low, b, b, low, nextLow)
			}
			low, joined = nextLow, true
		}
	}
}
