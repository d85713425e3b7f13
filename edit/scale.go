package edit

import (
	"iter"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// scale is every step-th sample of the world, cut into tiles. Where the step does not divide
// the world, its last column or row lies beyond the edge, and stands for the edge.
type scale struct {
	grid         field.Grid
	step         int
	tile         int // cells along a tile
	across, down int
}

func newScale(domain field.Grid, step, tile int) scale {
	s := scale{grid: domain, step: step, tile: tile}
	s.grid.Cols, s.grid.Rows, s.grid.Spacing = (domain.Cols+step-2)/step+1, (domain.Rows+step-2)/step+1, domain.Spacing*fixed.Length(step)
	s.across, s.down = stagegraph.Domain{Grid: s.grid, Tile: tile}.Tiles()
	return s
}

func (s *scale) lattice() world.Lattice {
	return world.Lattice{X: s.grid.X, Z: s.grid.Z, Spacing: s.grid.Spacing, Tile: s.tile}
}

func (s *scale) index(c world.TileCoord) int { return c.Z*s.across + c.X }

// extent is a rectangle of a scale's samples. It includes its edges.
type extent struct{ west, north, east, south int }

func (e extent) empty() bool { return e.west > e.east || e.north > e.south }

func (e extent) clip(o extent) extent {
	return extent{max(e.west, o.west), max(e.north, o.north), min(e.east, o.east), min(e.south, o.south)}
}

func (e extent) join(o extent) extent {
	return extent{min(e.west, o.west), min(e.north, o.north), max(e.east, o.east), max(e.south, o.south)}
}

func (s *scale) whole() extent { return extent{0, 0, s.grid.Cols - 1, s.grid.Rows - 1} }

func (s *scale) extentOf(c world.TileCoord) extent {
	return extent{c.X * s.tile, c.Z * s.tile, (c.X + 1) * s.tile, (c.Z + 1) * s.tile}.clip(s.whole())
}

// within returns the samples that lie in an area.
func (s *scale) within(a Area) extent {
	g := s.grid
	first := func(p fixed.Length, n int) int { return int(min(max(fixed.CeilDiv(p, g.Spacing), 0), fixed.Length(n))) }
	last := func(p fixed.Length, n int) int {
		return int(min(max(fixed.FloorDiv(p, g.Spacing), -1), fixed.Length(n-1)))
	}
	return extent{first(a.West-g.X, g.Cols), first(a.North-g.Z, g.Rows), last(a.East-g.X, g.Cols), last(a.South-g.Z, g.Rows)}
}

func (s *scale) areaOf(e extent) (a Area) {
	a.West, a.North = s.grid.Position(field.Sample{Col: e.west, Row: e.north})
	a.East, a.South = s.grid.Position(field.Sample{Col: e.east, Row: e.south})
	return a
}

func (s *scale) gridOf(e extent) field.Grid {
	a := s.areaOf(e)
	return field.Grid{X: a.West, Z: a.North, Cols: e.east - e.west + 1, Rows: e.south - e.north + 1, Spacing: s.grid.Spacing}
}

// tiles visits, in row order, each tile that has any of some samples.
func (s *scale) tiles(e extent) iter.Seq[world.TileCoord] {
	return func(yield func(world.TileCoord) bool) {
		if e.empty() {
			return
		}
		for z := max(e.north-1, 0) / s.tile; z <= min(e.south/s.tile, s.down-1); z++ {
			for x := max(e.west-1, 0) / s.tile; x <= min(e.east/s.tile, s.across-1); x++ {
				if !yield(world.TileCoord{X: x, Z: z}) {
					return
				}
			}
		}
	}
}

func (a Area) meets(o Area) bool {
	return a.West <= o.East && o.West <= a.East && a.North <= o.South && o.North <= a.South
}

// copyShared copies the samples that two rasters on one lattice have in common. There must be some.
func copyShared(to, from field.Raster[int32]) {
	east, south := int((from.X-to.X)/to.Spacing), int((from.Z-to.Z)/to.Spacing)
	for row := max(south, 0); row < min(south+from.Rows, to.Rows); row++ {
		copy(to.Row(row)[max(east, 0):], from.Row(row - south)[max(-east, 0):])
	}
}
