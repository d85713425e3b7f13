package meshing

import "github.com/pcgd/pcgd/world"

// cutOut makes holes of the cells that a volume draws, in the tile and just outside it.
func (g *ground) cutOut(v *Volume, c world.TileCoord, cells int) {
	west, north := int64(c.X)*int64(cells), int64(c.Z)*int64(cells)
	for _, block := range v.takenUnder(over(g.Grid)) {
		if len(g.cut) == 0 {
			g.cut, g.cutRows = zeroed(g.cut, (g.last.x+2)*(g.last.z+2)), [2]int{g.last.z, 0}
		}
		for z := max(v.blocks.start(block[1])-north, -1); z < min(v.blocks.start(block[1]+1)-north, int64(g.last.z)+1); z++ {
			g.cutRows = [2]int{min(g.cutRows[0], int(z)), max(g.cutRows[1], int(z)+1)}
			for x := max(v.blocks.start(block[0])-west, -1); x < min(v.blocks.start(block[0]+1)-west, int64(g.last.x)+1); x++ {
				g.cut[(z+1)*int64(g.last.x+2)+x+1] = true
				if min(x, z) < 0 || x == int64(g.last.x) || z == int64(g.last.z) {
					continue
				}
				if len(g.holes) == 0 {
					g.holes = zeroed(g.holes, g.last.x*g.last.z)
				}
				g.holes[z*int64(g.last.x)+x] = true
			}
		}
	}
}

// onRim reports whether a sample is a corner of a cell that a volume draws.
func (g *ground) onRim(p point) bool {
	if len(g.cut) == 0 {
		return false
	}
	i, row := p.z*(g.last.x+2)+p.x, g.last.x+2
	return g.cut[i] || g.cut[i+1] || g.cut[i+row] || g.cut[i+row+1]
}

// addSplit appends a triangle, fanned out to have a vertex at each sample of any edge that runs along a volume's rim.
func (m *Mesher) addSplit(t triangle) {
	for i, from := range t {
		to, apex := t[(i+1)%3], t[(i+2)%3]
		if from.x != to.x && from.z != to.z {
			continue
		}
		step := point{min(max(to.x-from.x, -1), 1), min(max(to.z-from.z, -1), 1)}
		for p := (point{from.x + step.x, from.z + step.z}); p != to; p.x, p.z = p.x+step.x, p.z+step.z {
			if m.ground.onRim(p) {
				m.addSplit(triangle{from, p, apex})
				m.addSplit(triangle{p, to, apex})
				return
			}
		}
	}
	m.mesh.Indices = append(m.mesh.Indices, m.vertex(t[0]), m.vertex(t[1]), m.vertex(t[2]))
}
