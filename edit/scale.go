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

func (s *scale) whole() block { return block{0, 0, s.grid.Cols, s.grid.Rows} }

func (s *scale) blockOf(c world.TileCoord) block {
	return block{c.X * s.tile, c.Z * s.tile, (c.X+1)*s.tile + 1, (c.Z+1)*s.tile + 1}.meet(s.whole())
}

func (s *scale) gridOf(b block) field.Grid {
	a := b.area(s.grid)
	return field.Grid{X: a.West, Z: a.North, Cols: b.cols(), Rows: b.rows(), Spacing: s.grid.Spacing}
}

// tiles visits, in row order, each tile that has any of some samples.
func (s *scale) tiles(e block) iter.Seq[world.TileCoord] {
	return func(yield func(world.TileCoord) bool) {
		if e.empty() {
			return
		}
		for z := max(e.north-1, 0) / s.tile; z <= min((e.south-1)/s.tile, s.down-1); z++ {
			for x := max(e.west-1, 0) / s.tile; x <= min((e.east-1)/s.tile, s.across-1); x++ {
				if !yield(world.TileCoord{X: x, Z: z}) {
					return
				}
			}
		}
	}
}

// copyShared copies the samples that two rasters on one lattice have in common. There must be some.
func copyShared(to, from field.Raster[int32]) {
	east, south := int((from.X-to.X)/to.Spacing), int((from.Z-to.Z)/to.Spacing)
	for row := max(south, 0); row < min(south+from.Rows, to.Rows); row++ {
		copy(to.Row(row)[max(east, 0):], from.Row(row - south)[max(-east, 0):])
	}
}
