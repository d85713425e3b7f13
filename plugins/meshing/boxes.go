package meshing

import (
	"cmp"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// everyHeight is beyond any sample of a field.
const everyHeight = int64(world.MaxPosition / volume.Spacing)

// boxOf returns the samples at the corners of a page's cells.
func boxOf(page volume.Coord) volume.Box {
	low := volume.Coord{X: page.X * pageSide, Y: page.Y * pageSide, Z: page.Z * pageSide}
	return volume.Box{Min: low, Max: moved(low, pageSide)}
}

// pagesOf returns the first and last pages whose cells hold any of a box's samples, or touch one.
func pagesOf(box volume.Box) (first, last volume.Coord) {
	page := func(c volume.Coord) volume.Coord { return volume.Coord{X: c.X >> 6, Y: c.Y >> 6, Z: c.Z >> 6} }
	return page(moved(box.Min, -1)), page(box.Max)
}

func moved(c volume.Coord, by int64) volume.Coord {
	return volume.Coord{X: c.X + by, Y: c.Y + by, Z: c.Z + by}
}

func grown(box volume.Box, by int64) volume.Box {
	return volume.Box{Min: moved(box.Min, -by), Max: moved(box.Max, by)}
}

func corner(c volume.Coord) plot { return plot{c.X, c.Z} }

// upright returns the box over some samples, at every height.
func upright(first, last plot) volume.Box {
	return volume.Box{Min: volume.Coord{X: first[0], Y: -everyHeight, Z: first[1]}, Max: volume.Coord{X: last[0], Y: everyHeight, Z: last[1]}}
}

// over returns the least upright box that holds a grid of the ground.
func over(g field.Grid) volume.Box {
	east, south := g.Position(field.Sample{Col: g.Cols - 1, Row: g.Rows - 1})
	return upright(
		plot{int64(fixed.FloorDiv(g.X, volume.Spacing)), int64(fixed.FloorDiv(g.Z, volume.Spacing))},
		plot{int64(fixed.CeilDiv(east, volume.Spacing)), int64(fixed.CeilDiv(south, volume.Spacing))})
}

func meet(a, b volume.Box) volume.Box {
	return volume.Box{
		Min: volume.Coord{X: max(a.Min.X, b.Min.X), Y: max(a.Min.Y, b.Min.Y), Z: max(a.Min.Z, b.Min.Z)},
		Max: volume.Coord{X: min(a.Max.X, b.Max.X), Y: min(a.Max.Y, b.Max.Y), Z: min(a.Max.Z, b.Max.Z)},
	}
}

func around(a, b volume.Box) volume.Box {
	return volume.Box{
		Min: volume.Coord{X: min(a.Min.X, b.Min.X), Y: min(a.Min.Y, b.Min.Y), Z: min(a.Min.Z, b.Min.Z)},
		Max: volume.Coord{X: max(a.Max.X, b.Max.X), Y: max(a.Max.Y, b.Max.Y), Z: max(a.Max.Z, b.Max.Z)},
	}
}

func empty(b volume.Box) bool { return b.Min.X > b.Max.X || b.Min.Y > b.Max.Y || b.Min.Z > b.Max.Z }

// inOrder sorts pages by y, z and x, and drops repeats.
func inOrder(pages []volume.Coord) []volume.Coord {
	slices.SortFunc(pages, func(a, b volume.Coord) int {
		return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X))
	})
	return slices.Compact(pages)
}
