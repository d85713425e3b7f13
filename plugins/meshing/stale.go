package meshing

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// Stale lists the meshes that must be built again. All others would come out as they were.
type Stale struct {
	Pages []volume.Coord    // by y, z and x; one that has gone now has no triangles
	Tiles []world.TileCoord // in rows; only those that are present
}

// With returns the volume of a later field, and what is stale in it. changed must cover every sample
// at which the digs differ. Tiles of the ground that were replaced, added or removed are found by
// comparing. The plan and the ground's lattice must be the same.
func (v *Volume) With(f *volume.Field, changed ...volume.Box) (*Volume, Stale, error) {
	if f.Plan() != v.field.Plan() || f.Ground().Lattice() != v.field.Ground().Lattice() {
		return nil, Stale{}, errors.New("the field has another plan or another lattice; make a new volume, and build all its meshes")
	}
	next := newVolume(f, v.alone)
	tiles, shifted := changedGround(v.field.Ground(), f.Ground())
	var boxes []volume.Box
	for _, box := range slices.Concat(changed, shifted) {
		// A normal sees one sample further.
		if box = meet(grown(meet(box, grown(around(v.extent, next.extent), 1)), 1), around(v.extent, next.extent)); !empty(box) {
			boxes = append(boxes, box)
		}
	}
	v.mutex.Lock()
	columns, takens := maps.Clone(v.columns), maps.Clone(v.takens)
	v.mutex.Unlock()
	stale := func(at plot) bool { return !v.alone && v.taken(at) != next.taken(at) }
	for _, box := range boxes {
		first, last := pagesOf(box)
		for at := range plots(corner(first), corner(last)) {
			delete(columns, at)
		}
		for at := range plots(v.blocks.under(box)) {
			delete(takens, at)
		}
	}
	next.columns, next.takens = columns, takens
	var pages []volume.Coord
	for _, box := range boxes {
		box.Min = moved(box.Min, -1) // the cells of the page before end on it
		pages = slices.Concat(pages, v.PagesIn(box), next.PagesIn(box))
		if v.alone {
			continue
		}
		for _, block := range slices.Concat(v.takenUnder(box), next.takenUnder(box)) {
			if !stale(block) {
				continue
			}
			// The seam on the walls of the posts beyond it changes too.
			first, last := v.blocks.posts(block)
			pages = next.appendBands(pages, plot{first[0] - 1, first[1] - 1}, plot{last[0] + 1, last[1] + 1})
			tiles = slices.AppendSeq(tiles, v.tilesUnder(grown(v.blocks.box(block), int64(fixed.CeilDiv(v.blocks.spacing, volume.Spacing)))))
		}
	}
	slices.SortFunc(tiles, func(a, b world.TileCoord) int { return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X)) })
	tiles = slices.DeleteFunc(slices.Compact(tiles), func(c world.TileCoord) bool { return v.alone || f.Ground().Tile(c) == nil })
	return next, Stale{inOrder(pages), tiles}, nil
}

// changedGround returns the tiles whose meshes depend on any that differ, and boxes over whatever pages see of the differences.
func changedGround(before, after *world.Snapshot) (tiles []world.TileCoord, boxes []volume.Box) {
	if before == after {
		return nil, nil
	}
	gone := slices.DeleteFunc(before.Coords(), func(c world.TileCoord) bool { return after.Tile(c) != nil })
	for _, c := range append(gone, after.Coords()...) {
		if before.Tile(c) == after.Tile(c) {
			continue
		}
		for i := range 9 {
			tiles = append(tiles, world.TileCoord{X: c.X + i%3 - 1, Z: c.Z + i/3 - 1})
		}
		for _, g := range differing(before.Tile(c), after.Tile(c)) {
			// A sample moves the cells around it, and a seam sees across its gutter to the normals of the rim.
			boxes = append(boxes, grown(over(g), postSide+2*int64(fixed.CeilDiv(g.Spacing, volume.Spacing))))
		}
	}
	return tiles, boxes
}

// differing returns grids that hold every sample at which two tiles differ in height or in holes. One may be nil.
func differing(a, b *world.Tile) []field.Grid {
	if a == nil || b == nil {
		return []field.Grid{cmp.Or(a, b).Heights().Grid}
	}
	old, now := a.Heights(), b.Heights()
	if old.Grid != now.Grid {
		return []field.Grid{old.Grid, now.Grid}
	}
	low, high, holed := point{now.Cols, now.Rows}, point{-1, -1}, a.HasHoles() || b.HasHoles()
	for z := range now.Rows {
		was := old.Row(z)
		for x, height := range now.Row(z) {
			if height != was[x] || holed && x < now.Cols-1 && z < now.Rows-1 && a.Hole(x, z) != b.Hole(x, z) {
				low, high = point{min(low.x, x), min(low.z, z)}, point{max(high.x, x), z}
			}
		}
	}
	if high.x < 0 {
		return nil
	}
	g := field.Grid{Cols: high.x - low.x + 1, Rows: high.z - low.z + 1, Spacing: now.Spacing}
	g.X, g.Z = now.Position(field.Sample{Col: low.x, Row: low.z})
	return []field.Grid{g}
}
