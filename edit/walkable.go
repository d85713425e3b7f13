package edit

import (
	"cmp"
	"context"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// markWalkable sets the triangles between some samples that are gentle enough, in no hole, clear of digs and caves, and nowhere too deep.
func (m *walkMap) markWalkable(ctx context.Context, b block, walkable *[pageSide * plotRow]uint16) error {
	ground, err := m.state.heightsIn(ctx, Top, b)
	if err != nil {
		return err
	}
	cols, limit := b.cols(), m.rise*m.rise
	for row := range b.rows() - 1 {
		north, south, out := ground.Row(row), ground.Row(row+1), walkable[row*plotRow:][:plotRow]
		for col := range cols - 1 {
			nw, ne, sw, se := int64(north[col]), int64(north[col+1]), int64(south[col]), int64(south[col+1])
			out[2*col] = uint16(flagByte((sw-nw)*(sw-nw)+(se-sw)*(se-sw) <= limit))
			out[2*col+1] = uint16(flagByte((ne-nw)*(ne-nw)+(se-ne)*(se-ne) <= limit))
		}
	}
	bar := func(col, row, half int) {
		if col, row = col-b.west, row-b.north; col >= 0 && col < pageSide && row >= 0 && row < pageSide {
			walkable[row*plotRow+2*col+half] = 0
		}
	}
	barCell := func(col, row int) {
		bar(col, row, 0)
		bar(col, row, 1)
	}
	m.eachDisturbed(b, ground, barCell)
	if err := m.eachBroken(ctx, b, ground, barCell); err != nil {
		return err
	}
	side := m.state.base.fine.tile
	for cells := range (block{b.west, b.north, b.east - 1, b.south - 1}).pieces(side) {
		t, err := m.state.base.tile(ctx, world.TileCoord{X: cells.west / side, Z: cells.north / side})
		if err != nil {
			return err
		}
		for row := cells.north; row < cells.south && t.HasHoles(); row++ {
			for col := cells.west; col < cells.east; col++ {
				if t.Hole(col%side, row%side) {
					barCell(col, row)
				}
			}
		}
		err = m.eachDeep(ctx, t, block{cells.west, cells.north, cells.east + 1, cells.south + 1}, func(col, row int) {
			// Six triangles meet at a sample.
			for _, at := range [6][3]int{{0, 0, 0}, {0, 0, 1}, {-1, -1, 0}, {-1, -1, 1}, {-1, 0, 1}, {0, -1, 0}} {
				bar(col+at[0], row+at[1], at[2])
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// walkerHeadroom is the space over the ground that a fill must leave.
const walkerHeadroom = 2 * fixed.Metre

// digSlack is how near to a cell's middle a dig may touch the cell.
func (m *walkMap) digSlack() fixed.Length { return min(m.grid.Spacing*3/4+digFringe, MaxDigLength) }

// cellsNear returns the north-west samples of the cells that a dig may touch.
func (m *walkMap) cellsNear(d *dug) block {
	return blockIn(m.grid, d.area().widened(m.digSlack()+m.grid.Spacing))
}

// eachDisturbed visits the cells between some samples whose ground a dig may break, or over which a fill may stand.
// It errs only toward visiting.
func (m *walkMap) eachDisturbed(b block, ground field.Raster[int32], visit func(col, row int)) {
	for d := range m.state.digsMeeting(boxOver(b.area(m.grid).widened(m.digSlack()))) {
		cells, reach := m.cellsNear(d).meet(block{b.west, b.north, b.east - 1, b.south - 1}), d.Radius+m.digSlack()
		bottom, top := d.levels()
		for row := cells.north; row < cells.south; row++ {
			north, south := ground.Row(row-b.north), ground.Row(row-b.north+1)
			for col := cells.west; col < cells.east; col++ {
				i := col - b.west
				low, high := fixed.Length(min(north[i], north[i+1], south[i], south[i+1])), fixed.Length(max(north[i], north[i+1], south[i], south[i+1]))
				if d.Fill {
					high += walkerHeadroom
				}
				if high < bottom-digFringe || low > top+digFringe {
					continue
				}
				x, z := m.grid.Position(field.Sample{Col: col, Row: row})
				x, z = x+m.grid.Spacing/2, z+m.grid.Spacing/2
				column := segment{world.Point{X: x, Y: max(low, min(d.From.Y, d.To.Y, high)), Z: z}, world.Point{X: x, Y: min(high, max(d.From.Y, d.To.Y, low)), Z: z}}
				if column.passes(d.axis(), reach) {
					visit(col, row)
				}
			}
		}
	}
}

// groundLeeway is how far the recipe's volume may move the ground that a route crosses, up or down, in samples of its lattice.
const groundLeeway = 4

// eachBroken visits the cells between some samples in whose middle the recipe's volume opens the ground, or stands on it.
func (m *walkMap) eachBroken(ctx context.Context, b block, ground field.Raster[int32], visit func(col, row int)) error {
	plan, err := m.state.base.Plan(ctx)
	if err != nil || len(plan.Operators()) == 0 {
		return err
	}
	area := b.area(m.grid)
	lattice := world.Lattice{X: area.West, Z: area.North, Spacing: m.grid.Spacing, Tile: pageSide}
	tile, err1 := world.NewTile(lattice, world.TileCoord{}, b.cols(), b.rows(), ground.Values, world.Cover{})
	plot, err2 := world.NewSnapshot(lattice)
	if err = cmp.Or(err1, err2); err == nil {
		plot, err = plot.With(tile)
	}
	f := plan.Over(plot, nil)
	if err != nil || f.Plain(boxOver(area)) {
		return err
	}
	for row := b.north; row < b.south-1; row++ {
		for col := b.west; col < b.east-1; col++ {
			x, z := m.grid.Position(field.Sample{Col: col, Row: row})
			i, k := sampleAt(x+(m.grid.Spacing+volume.Spacing)/2), sampleAt(z+(m.grid.Spacing+volume.Spacing)/2)
			height, kind := plot.Height(fixed.Length(i)*volume.Spacing, fixed.Length(k)*volume.Spacing)
			under, over := volume.Coord{X: i, Y: sampleAt(height) - groundLeeway, Z: k}, volume.Coord{X: i, Y: sampleAt(height) + groundLeeway, Z: k}
			if kind == world.GroundSolid && !f.Plain(volume.Box{Min: under, Max: over}) && (f.Density(under) <= 0 || f.Density(over) > 0) {
				visit(col, row)
			}
		}
	}
	return nil
}

// eachDeep visits those of some samples of a base tile at which a query of Top finds too much water to wade.
func (m *walkMap) eachDeep(ctx context.Context, t *world.Tile, b block, visit func(col, row int)) (err error) {
	water := t.Cover().Water
	if len(water.Values) == 0 {
		return nil
	}
	// Water reaches no farther than this from its own samples, which may be coarse.
	reach := water.Spacing - 1
	near := blockIn(water.Grid, b.area(m.grid).widened(reach))
	var top *world.Snapshot
	for row := near.north; row < near.south; row++ {
		for i, depth := range water.Row(row)[near.west:near.east] {
			if depth <= 0 {
				continue
			}
			if top == nil {
				if top, err = m.state.Snapshot(ctx, Top, func(c world.TileCoord) bool { return c == t.Coord() }); err != nil {
					return err
				}
			}
			wet := blockIn(m.grid, pointArea(water.Position(field.Sample{Col: near.west + i, Row: row})).widened(reach)).meet(b)
			for k := range max(wet.cols(), 0) * max(wet.rows(), 0) {
				at := field.Sample{Col: wet.west + k%wet.cols(), Row: wet.north + k/wet.cols()}
				x, z := m.grid.Position(at)
				if depth, _, _ := top.Water(x, z); depth > m.wish.Wade && !m.bridged(x, z) {
					visit(at.Col, at.Row)
				}
			}
		}
	}
	return nil
}

// bridged reports whether a sample is a corner of a cell under one of the layout's bridges. As in the
// layout's own check, a route follows the ground there, and the water does not count.
func (m *walkMap) bridged(x, z fixed.Length) bool {
	return slices.ContainsFunc(m.bridges, func(c layout.Crossing) bool {
		reach := min(c.Width/2+m.grid.Spacing*3/2, MaxExtent)
		if !pointArea(c.X0, c.Z0).joined(pointArea(c.X1, c.Z1)).nearTo(x, z, reach) {
			return false
		}
		dx, dz := c.X1-c.X0, c.Z1-c.Z0
		aside := (x-c.X0)*dz - (z-c.Z0)*dx
		return max(aside, -aside) <= reach*fixed.Hypot(dx, dz)
	})
}
