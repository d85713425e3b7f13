package meshing

import (
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/cubes"
	"github.com/pcgd/pcgd/volume"
)

// edge names one of the lattice by its lower end and its axis. Its length follows from where it
// lies. It owns the vertex on it, which is made once for all the cells around.
type edge int32

func edgeAt(n node, axis int) edge {
	return edge(((n[1]*(pageSide+1)+n[2])*(pageSide+1)+n[0])*3 + axis)
}

func (e edge) start() (n node, axis int) {
	const side = pageSide + 1
	i := uint32(e) / 3
	return node{int(i % side), int(i / (side * side)), int(i / side % side)}, int(uint32(e) % 3)
}

// place is x, y and z from a page's lowest corner.
type place [3]fixed.Length

func (n node) place() place {
	return place{fixed.Length(n[0]) * volume.Spacing, fixed.Length(n[1]) * volume.Spacing, fixed.Length(n[2]) * volume.Spacing}
}

// floor is the height of the page's lowest samples.
func (p *pager) floor() fixed.Length { return fixed.Length(p.page.Y*pageSide) * volume.Spacing }

func (p *pager) vertex(e edge) uint32 {
	if p.vertexOf[e] == 0 {
		p.cross(e)
	}
	return p.vertexOf[e] - 1
}

// cross makes the vertex on an edge, from what every page that shares the edge sees alike.
func (p *pager) cross(e edge) {
	from, axis := e.start()
	to := from
	to[axis]++
	step := p.stepAt(from, to)
	to[axis] = from[axis] + step
	length := int32(step) * int32(volume.Spacing)
	first, near := p.slope(from)
	second, far := p.slope(to)
	along := cubes.Crossing(first, second, length)
	at, rock, air, outwards := from.place(), from, to, int64(1)
	at[axis] += fixed.Length(along)
	if first <= 0 {
		rock, air, outwards = to, from, -1
	}
	var normal [3]int64
	for i := range normal {
		normal[i] = -int64(near[i])*int64(length-along) - int64(far[i])*int64(along)
	}
	// Across a thin wall the differences see both of its sides. The edge's own ends cannot be wrong.
	if normal[axis]*outwards <= 0 {
		normal[axis] = (int64(first) - int64(second)) * 2 * int64(volume.Spacing)
	}
	// The ground's own surface looks the same whether a page draws it or a tile, whatever rock lies under it.
	material := p.field.Material(p.sample(rock))
	if material != 0 && p.groundAlone(air, min(first, second)) && p.groundAlone(rock, max(first, second)) {
		material = 0
	}
	p.vertexOf[e], p.crossed = 1+p.add(at, normal, material), append(p.crossed, e)
}

// groundAlone reports whether a sample has the density that the ground would give it.
func (p *pager) groundAlone(n node, density int16) bool {
	over := fixed.Length(p.column.heights[n[2]][n[0]]) - p.floor() - fixed.Length(n[1])*volume.Spacing
	return fixed.Length(density) == min(max(over, -volume.MaxDensity), volume.MaxDensity)
}

// slope returns a sample's density, and its central differences. Where the ground ends they are one-sided.
func (p *pager) slope(n node) (int16, [3]int32) {
	x, y, z := n[0], n[1], n[2]
	b, i := p.brick(x, y, z), y&7<<6|z&7<<3|x&7
	beside := func(within bool, offset, x, y, z int) int32 {
		if within {
			return int32(b[(i+offset)&511])
		}
		return int32(p.density(x, y, z))
	}
	west, east := beside(x&7 > 0, -1, x-1, y, z), beside(x&7 < 7, 1, x+1, y, z)
	down, up := beside(y&7 > 0, -64, x, y-1, z), beside(y&7 < 7, 64, x, y+1, z)
	north, south := beside(z&7 > 0, -8, x, y, z-1), beside(z&7 < 7, 8, x, y, z+1)
	if absent := p.column.absent; absent != nil {
		mirror := func(before, after *int32, noBefore, noAfter bool) {
			if noBefore {
				*before = 2*int32(b[i]) - *after
			} else if noAfter {
				*after = 2*int32(b[i]) - *before
			}
		}
		mirror(&west, &east, absent[topOf(x-1, z)], absent[topOf(x+1, z)])
		mirror(&north, &south, absent[topOf(x, z-1)], absent[topOf(x, z+1)])
	}
	return b[i], [3]int32{east - west, up - down, south - north}
}

// add appends a vertex. Its normal may have any length but 0.
func (p *pager) add(at place, normal [3]int64, material int64) uint32 {
	p.places = append(p.places, at)
	p.out.appendVertex(place{at[0], at[1] + p.floor(), at[2]}, normal, material)
	return uint32(len(p.places) - 1)
}
