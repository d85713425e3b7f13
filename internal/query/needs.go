package query

import (
	"math"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// Needs says which of a world's tiles could change an answer, for Reader.Snapshot. The
// request must have passed Check.
func (r Request) Needs(m *world.Manifest) func(world.TileCoord) bool {
	l := m.Lattice()
	across, down := m.Plan.Domain.Tiles()
	needed, side := make([]bool, across*down), float64(l.Spacing)*float64(l.Tile)
	for _, q := range r.Queries {
		var x0, z0, x1, z1 fixed.Length
		if q.moves() {
			x0, z0, x1, z1 = q.From[0], q.From[2], q.To[0], q.To[2]
		} else {
			x0, z0, x1, z1 = q.At[0], q.At[1], q.At[0], q.At[1]
		}
		if x0 > x1 {
			x0, z0, x1, z1 = x1, z1, x0, z0
		}
		const rounding = 128 // millimetres: more than floats lose at the farthest position
		reach := float64(rounding)
		if q.Kind == Sweep {
			c, _ := q.capsule()
			reach += float64(c.Radius + max(c.Axis.X, -c.Axis.X, c.Axis.Z, -c.Axis.Z))
		}
		span := func(a, b float64, tiles int) (first, end int) {
			within := func(n float64) int { return int(min(max(math.Floor(n), 0), float64(tiles))) }
			return within((min(a, b) - reach) / side), within((max(a, b)+reach)/side + 1)
		}
		west, z, dx, dz := float64(x0-l.X), float64(z0-l.Z), float64(x1-x0), float64(z1-z0)
		for col, end := span(west, west+dx, across); col < end; col++ {
			enter, exit := 0.0, 1.0
			if dx > 0 {
				enter, exit = max((float64(col)*side-reach-west)/dx, 0), min((float64(col+1)*side+reach-west)/dx, 1)
			}
			for row, end := span(z+enter*dz, z+exit*dz, down); row < end; row++ {
				needed[row*across+col] = true
			}
		}
	}
	return func(c world.TileCoord) bool { return needed[c.Z*across+c.X] }
}
