package meshing

import (
	"math"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/world"
)

// side is one of a tile's four.
type side int

const (
	northSide side = iota
	eastSide
	southSide
	westSide
)

var outwards = [4]point{northSide: {0, -1}, eastSide: {1, 0}, southSide: {0, 1}, westSide: {-1, 0}}

// absent stands for a sample that no tile holds.
const absent = math.MinInt32

// ground is one tile, with as much of its surroundings as its mesh depends on.
type ground struct {
	field.Raster[int32]
	last point // the south-east sample
	// holes has one for each cell, in rows. It is empty for a tile that has none.
	holes []bool
	// The samples and the cells just outside each side, from west to east or north to south.
	beyond      [4][]int32
	holesBeyond [4][]bool
	// cut has one for each cell, with a ring around the tile: whether a volume draws it. It is empty if none is.
	cut     []bool
	cutRows [2]int // the first and last of samples that touch those cells
}

func (g *ground) load(snapshot *world.Snapshot, tile *world.Tile) {
	g.Raster = tile.Heights()
	g.last, g.holes, g.cut = point{g.Cols - 1, g.Rows - 1}, g.holes[:0], g.cut[:0]
	if tile.HasHoles() {
		for z := range g.last.z {
			for x := range g.last.x {
				g.holes = append(g.holes, tile.Hole(x, z))
			}
		}
	}
	c, cells := tile.Coord(), snapshot.Lattice().Tile
	address := func(p point) field.Sample { return field.Sample{Col: c.X*cells + p.x, Row: c.Z*cells + p.z} }
	for s := northSide; s <= westSide; s++ {
		samples, holes := g.beyond[s][:0], g.holesBeyond[s][:0]
		for i := range g.length(s) + 1 {
			p := g.on(s, i, -1)
			height, ok := snapshot.Sample(address(p))
			if !ok {
				height = absent
			}
			// A cell has the address of its north-west sample.
			if s == eastSide || s == southSide {
				p = g.on(s, i, 0)
			}
			samples, holes = append(samples, height), append(holes, snapshot.Hole(address(p)))
		}
		g.beyond[s], g.holesBeyond[s] = samples, holes
	}
}

// length is the number of cells along a side.
func (g *ground) length(s side) int {
	if s == northSide || s == southSide {
		return g.last.x
	}
	return g.last.z
}

// on returns the sample that is i along a side, and depth in from it.
func (g *ground) on(s side, i, depth int) point {
	switch s {
	case northSide:
		return point{i, depth}
	case southSide:
		return point{i, g.last.z - depth}
	case westSide:
		return point{depth, i}
	default:
		return point{g.last.x - depth, i}
	}
}

func (g *ground) index(p point) int { return p.z*g.Cols + p.x }

// hole reports whether the cell south-east of p is left out.
func (g *ground) hole(p point) bool { return len(g.holes) > 0 && g.holes[p.z*g.last.x+p.x] }

// holeBeside reports whether the i-th cell along the inside of a side is left out.
func (g *ground) holeBeside(s side, i int) bool {
	p := g.on(s, i, 0)
	return g.hole(point{min(p.x, g.last.x-1), min(p.z, g.last.z-1)})
}

// rise is the change in height over two cells, centred on the sample at index i. The
// samples before and after it are stride away, unless it is on one of the two sides.
func (g *ground) rise(i, stride, at, last int, first, final []int32, along int) int64 {
	before, after := first[along], final[along]
	if at > 0 {
		before = g.Values[i-stride]
	}
	if at < last {
		after = g.Values[i+stride]
	}
	return difference(before, g.Values[i], after)
}

// difference is from the sample before to that after. Where the world ends, the one that there is counts twice.
func difference(before, own, after int32) int64 {
	switch {
	case before == absent:
		return 2 * (int64(after) - int64(own))
	case after == absent:
		return 2 * (int64(own) - int64(before))
	}
	return int64(after) - int64(before)
}

// gradient gives the central differences at a sample, to the east and to the south.
func (g *ground) gradient(p point) (east, south int64) {
	i := g.index(p)
	if p.x > 0 && p.z > 0 && p.x < g.last.x && p.z < g.last.z {
		return int64(g.Values[i+1]) - int64(g.Values[i-1]), int64(g.Values[i+g.Cols]) - int64(g.Values[i-g.Cols])
	}
	return g.rise(i, 1, p.x, g.last.x, g.beyond[westSide], g.beyond[eastSide], p.z),
		g.rise(i, g.Cols, p.z, g.last.z, g.beyond[northSide], g.beyond[southSide], p.x)
}
