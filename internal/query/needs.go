package query

import (
	"math"
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// Needs says which of a world's tiles could change an answer, for Reader.Snapshot. The
// request must have passed Check.
func (r Request) Needs(m *world.Manifest) func(world.TileCoord) bool { return r.needs(m, false) }

func (r Request) needs(m *world.Manifest, dug bool) func(world.TileCoord) bool {
	hasVolume := dug || slices.ContainsFunc(m.Outputs, func(o world.Output) bool { return o.Name == stagegraph.VolumeOutput })
	across, down := m.Plan.Domain.Tiles()
	needed := make([]bool, across*down)
	r.visit(m.Lattice(), world.TileCoord{}, world.TileCoord{X: across - 1, Z: down - 1}, hasVolume, func(c world.TileCoord) bool {
		needed[c.Z*across+c.X] = true
		return true
	})
	return func(c world.TileCoord) bool { return needed[c.Z*across+c.X] }
}

// Tiles is Needs for the tiles from first to last of any lattice. It reports false if they are more than most.
func (r Request) Tiles(l world.Lattice, first, last world.TileCoord, most int) (coords []world.TileCoord, ok bool) {
	seen := map[world.TileCoord]bool{}
	r.visit(l, first, last, false, func(c world.TileCoord) bool {
		if !seen[c] {
			seen[c], coords = true, append(coords, c)
		}
		return len(coords) <= most
	})
	return coords, len(coords) <= most
}

// visit calls need for each such tile, perhaps more than once, for as long as it returns true.
func (r Request) visit(l world.Lattice, first, last world.TileCoord, hasVolume bool, need func(world.TileCoord) bool) {
	side := float64(l.Spacing) * float64(l.Tile)
	for _, q := range r.Queries {
		var x0, z0, x1, z1 fixed.Length
		if q.moves() {
			x0, z0, x1, z1 = q.From[0], q.From[2], q.To[0], q.To[2]
		} else {
			x0, z0, x1, z1 = q.At[0], q.At[len(q.At)-1], q.At[0], q.At[len(q.At)-1]
		}
		if x0 > x1 {
			x0, z0, x1, z1 = x1, z1, x0, z0
		}
		const rounding = 128 // millimetres: more than floats lose at the farthest position
		reach := float64(rounding)
		if hasVolume || q.inside() {
			reach += float64(volume.TraceMargin)
		}
		if q.Kind == Sweep {
			c, _ := q.capsule()
			reach += float64(c.Radius + max(c.Axis.X, -c.Axis.X, c.Axis.Z, -c.Axis.Z))
		}
		span := func(a, b float64, first, last int) (from, end int) {
			within := func(n float64) int { return int(min(max(math.Floor(n), float64(first)), float64(last+1))) }
			return within((min(a, b) - reach) / side), within((max(a, b)+reach)/side + 1)
		}
		west, z, dx, dz := float64(x0-l.X), float64(z0-l.Z), float64(x1-x0), float64(z1-z0)
		left, right := west, west+dx
		if dz != 0 {
			// Only the part between the first and the last row, or a long ray could pass millions of columns and need none.
			a, b := (float64(first.Z)*side-reach-z)/dz, (float64(last.Z+1)*side+reach-z)/dz
			left, right = west+dx*min(max(min(a, b), 0), 1), west+dx*min(max(a, b, 0), 1)
		} else if row, end := span(z, z, first.Z, last.Z); row == end {
			continue
		}
		for col, end := span(left, right, first.X, last.X); col < end; col++ {
			enter, exit := 0.0, 1.0
			if dx > 0 {
				enter, exit = max((float64(col)*side-reach-west)/dx, 0), min((float64(col+1)*side+reach-west)/dx, 1)
			}
			for row, end := span(z+enter*dz, z+exit*dz, first.Z, last.Z); row < end; row++ {
				if !need(world.TileCoord{X: col, Z: row}) {
					return
				}
			}
		}
	}
}
