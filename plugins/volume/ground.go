package volume

import (
	"context"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

// area is a rectangle of the map.
type area struct{ west, north, east, south fixed.Length }

// areaOf is more than an operator can change.
func areaOf(o ops.Operator) area {
	reach := o.HalfX + o.HalfY + o.HalfZ + slices.Max(append([]fixed.Length{0}, o.Radius...)) + o.Amplitude + o.Warp + o.Smooth + 8*metre
	return area{slices.Min(o.X) - reach, slices.Min(o.Z) - reach, slices.Max(o.X) + reach, slices.Max(o.Z) + reach}
}

func (a area) meets(b area) bool {
	return a.west <= b.east && b.west <= a.east && a.north <= b.south && b.north <= a.south
}

// fieldOver lays a table over a ground. It copies only the ground about the operators that matter, each height as decode gives it.
func fieldOver(ctx context.Context, env *stage.Env, table []ops.Operator, matters func(ops.Operator) bool, ground field.Height, decode func(int32) int32) (*volume.Field, error) {
	const side = 64
	plan, err := volume.Compile(table)
	if err != nil {
		return nil, err
	}
	var areas []area
	for _, o := range table {
		if matters(o) {
			areas = append(areas, areaOf(o))
		}
	}
	lattice := world.Lattice{X: ground.X, Z: ground.Z, Spacing: ground.Spacing, Tile: side}
	across, down := (ground.Cols+side-2)/side, (ground.Rows+side-2)/side
	tiles := make([]*world.Tile, across*down)
	err = env.Parallel(ctx, len(tiles), func(_, i int) (err error) {
		col, row := i%across*side, i/across*side
		west, north := ground.X+fixed.Length(col)*ground.Spacing, ground.Z+fixed.Length(row)*ground.Spacing
		if !slices.ContainsFunc(areas, area{west, north, west + side*ground.Spacing, north + side*ground.Spacing}.meets) {
			return nil
		}
		cols, rows := min(side+1, ground.Cols-col), min(side+1, ground.Rows-row)
		heights := make([]int32, cols*rows)
		for n := range heights {
			heights[n] = decode(ground.Row(row + n/cols)[col+n%cols])
		}
		tiles[i], err = world.NewTile(lattice, world.TileCoord{X: i % across, Z: i / across}, cols, rows, heights, world.Cover{})
		return err
	})
	if err != nil {
		return nil, err
	}
	snapshot, err := world.NewSnapshot(lattice)
	if err == nil {
		snapshot, err = snapshot.With(slices.DeleteFunc(tiles, func(t *world.Tile) bool { return t == nil })...)
	}
	if err != nil {
		return nil, err
	}
	return plan.Over(snapshot, nil), nil
}

func changesRock(o ops.Operator) bool { return o.Op != ops.Window && o.Op != ops.Paint }

func exactly(height int32) int32 { return height }

// sampleAt is the nearest sample of the volume's lattice.
func sampleAt(p point) volume.Coord {
	nearest := func(l fixed.Length) int64 { return int64(fixed.RoundDiv(l, volume.Spacing)) }
	return volume.Coord{X: nearest(p.x), Y: nearest(p.y), Z: nearest(p.z)}
}

// snapped moves a point onto that sample.
func snapped(p point) point {
	c := sampleAt(p)
	return point{fixed.Length(c.X) * volume.Spacing, fixed.Length(c.Y) * volume.Spacing, fixed.Length(c.Z) * volume.Spacing}
}
