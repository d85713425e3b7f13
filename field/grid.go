// Package field holds what passes between stages: typed rasters on a grid, and
// tables of records. x runs east and z south; rows are stored north first.
package field

import (
	"fmt"

	"github.com/pcgd/pcgd/fixed"
)

// Grid places samples in the world. Samples sit on grid corners, and sample (0, 0)
// is the north-west one.
type Grid struct {
	X, Z       fixed.Length // position of sample (0, 0)
	Cols, Rows int
	Spacing    fixed.Length
}

// Sample addresses one sample of a grid.
type Sample struct{ Col, Row int }

// Len is the number of samples.
func (g Grid) Len() int { return g.Cols * g.Rows }

// Position returns where a sample lies in the world.
func (g Grid) Position(s Sample) (x, z fixed.Length) {
	return g.X + fixed.Length(s.Col)*g.Spacing, g.Z + fixed.Length(s.Row)*g.Spacing
}

// Grow returns the grid with n more samples on every side.
func (g Grid) Grow(n int) Grid {
	x, z := g.Position(Sample{-n, -n})
	return Grid{X: x, Z: z, Cols: g.Cols + 2*n, Rows: g.Rows + 2*n, Spacing: g.Spacing}
}

// Coarsen returns the smallest grid of every step-th sample that covers g. Which
// samples those are is fixed by the world's origin, not by g's, so that the coarse
// grids of overlapping windows coincide.
func (g Grid) Coarsen(step int) Grid {
	axis := func(origin fixed.Length, n int) (fixed.Length, int) {
		first := int64(fixed.FloorDiv(origin, g.Spacing))
		before := first - fixed.FloorDiv(first, int64(step))*int64(step)
		return origin - fixed.Length(before)*g.Spacing, int(fixed.CeilDiv(before+int64(n)-1, int64(step))) + 1
	}
	coarse := Grid{Spacing: g.Spacing * fixed.Length(step)}
	coarse.X, coarse.Cols = axis(g.X, g.Cols)
	coarse.Z, coarse.Rows = axis(g.Z, g.Rows)
	return coarse
}

func (g Grid) String() string {
	s := fmt.Sprintf("%d × %d at %v", g.Cols, g.Rows, g.Spacing)
	if g.X != 0 || g.Z != 0 {
		s += fmt.Sprintf(" from (%v, %v)", g.X, g.Z)
	}
	return s
}
