package volume_test

import (
	"strings"
	"testing"

	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

// corridor is 1.5 m in radius, and runs east from the origin under level ground.
func corridor(t *testing.T, length mm) *volume.Field {
	lattice := world.Lattice{X: -10_000, Z: -10_000, Spacing: 1_000_000, Tile: 128}
	tile, err := world.NewTile(lattice, world.TileCoord{}, 129, 2, make([]int32, 129*2), world.Cover{})
	if err != nil {
		t.Fatal(err)
	}
	ground, _ := world.NewSnapshot(lattice)
	ground, _ = ground.With(tile)
	plan, err := volume.Compile([]ops.Operator{{Op: ops.Subtract, Shape: ops.Passage, X: []mm{0, length}, Y: []mm{deep, deep}, Z: []mm{0, 0}, Radius: []mm{1500, 1500}}})
	if err != nil {
		t.Fatal(err)
	}
	return plan.Over(ground, nil)
}

func TestATraceEndsAtItsLimitOfWork(t *testing.T) {
	t.Parallel()
	f, player := corridor(t, 100_000_000), world.Capsule{Radius: 400, Axis: world.Point{Y: 1000}}
	from := world.Point{Y: deep - 1080}
	near, far := world.Point{X: 10_000_000, Y: from.Y}, world.Point{X: 100_000_000, Y: from.Y}
	if s, err := f.Sweep(player, from, near); err != nil || s.Hit || s.End != near {
		t.Errorf("a slide of 10 km gives %+v, %v", s, err)
	}
	if _, err := f.Sweep(player, from, far); err == nil || !strings.Contains(err.Error(), "shorter sweeps") {
		t.Errorf("a slide of 100 km gives %v", err)
	}
	if ray := f.Raycast(from, far); ray.Hit || !ray.Absent || ray.End.X < 30_000_000 || ray.End.X >= far.X || ray.Distance != ray.End.X {
		t.Errorf("a ray of 100 km gives %+v", ray)
	}
}
