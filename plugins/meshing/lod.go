package meshing

import "slices"

// lod meshes the tile as a grid of every step-th column and row. Along a side whose
// border has other vertices, the outermost cells give way to a stitched strip.
func (m *Mesher) lod(step int) {
	g := &m.ground
	cols, rows := m.gridLines(step)
	var stitched [4]bool
	for s, lines := range [4][]int{northSide: cols, eastSide: rows, southSide: cols, westSide: rows} {
		stitched[s] = !slices.Equal(lines, m.borders[s])
	}
	if stitched != [4]bool{} && (len(cols) == 2 || len(rows) == 2) {
		if g.last.x == 1 || g.last.z == 1 {
			m.stitchAcross()
			return
		}
		// Strips need a line inside the tile to end on, and the new line's ends are on no border.
		cols, rows, stitched = withMiddle(cols), withMiddle(rows), [4]bool{true, true, true, true}
	}
	cols, rows = inset(cols, stitched[westSide], stitched[eastSide]), inset(rows, stitched[northSide], stitched[southSide])
	for j, south := range rows[1:] {
		m.addRow(cols, rows[j], south)
	}
	depths := [4]int{northSide: rows[0], eastSide: g.last.x - cols[len(cols)-1], southSide: g.last.z - rows[len(rows)-1], westSide: cols[0]}
	for s, lines := range [4][]int{northSide: cols, eastSide: rows, southSide: cols, westSide: rows} {
		if stitched[s] {
			m.stitch(side(s), lines, depths[s])
		}
	}
}

// addRow adds the cells between two of the grid's rows. None is partly in a hole.
func (m *Mesher) addRow(cols []int, north, south int) {
	g := &m.ground
	nearRim := len(g.cut) > 0 && south >= g.cutRows[0] && north <= g.cutRows[1]
	above, below := m.vertexOf[north*g.Cols:][:g.Cols], m.vertexOf[south*g.Cols:][:g.Cols]
	for i, east := range cols[1:] {
		west := cols[i]
		switch northWest, southEast := (point{west, north}), (point{east, south}); {
		case g.hole(northWest):
		case nearRim && east-west+south-north > 2, above[west] == 0, below[west] == 0, above[east] == 0, below[east] != 0:
			m.add(triangle{northWest, {west, south}, southEast})
			m.add(triangle{northWest, southEast, {east, north}})
		default: // nearly every cell has one new vertex
			v := m.mesh.appendVertex(g, southEast, 0)
			below[east] = v + 1
			m.mesh.Indices = append(m.mesh.Indices, above[west]-1, below[west]-1, v, above[west]-1, v, above[east]-1)
		}
	}
}

// gridLines returns the grid's columns and rows. They include each one that a hole's rim
// runs along, so that holes have the same shape at every step.
func (m *Mesher) gridLines(step int) (cols, rows []int) {
	g := &m.ground
	cols, rows = appendSteps(m.cols[:0], step, g.last.x), appendSteps(m.rows[:0], step, g.last.z)
	if len(g.holes) > 0 && step > 1 {
		for x := 1; x < g.last.x; x++ {
			for z := range g.last.z {
				if g.hole(point{x - 1, z}) != g.hole(point{x, z}) {
					cols = append(cols, x)
					break
				}
			}
		}
		for z := 1; z < g.last.z; z++ {
			if !slices.Equal(g.holes[(z-1)*g.last.x:][:g.last.x], g.holes[z*g.last.x:][:g.last.x]) {
				rows = append(rows, z)
			}
		}
		slices.Sort(cols)
		slices.Sort(rows)
	}
	m.cols, m.rows = slices.Compact(cols), slices.Compact(rows)
	return m.cols, m.rows
}

func withMiddle(lines []int) []int {
	if len(lines) > 2 {
		return lines
	}
	return []int{0, lines[1] / 2, lines[1]}
}

func inset(lines []int, first, last bool) []int {
	if first {
		lines = lines[1:]
	}
	if last {
		lines = lines[:len(lines)-1]
	}
	return lines
}
