package volume_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

func TestADigIsClippedWhenARouteUndoesSomeOfIt(t *testing.T) {
	t.Parallel()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	lattice := world.Lattice{Spacing: fixed.Metre, Tile: 32}
	tile, err := world.NewTile(lattice, world.TileCoord{}, 33, 33, make([]int32, field.Grid{Cols: 33, Rows: 33}.Len()), world.Cover{})
	check(err)
	ground, err := world.NewSnapshot(lattice)
	check(err)
	ground, err = ground.With(tile)
	check(err)
	routed, err := volume.Compile([]ops.Operator{{
		Op: ops.Route, Shape: ops.Passage, Thickness: 1000, Headroom: 2200,
		X: []fixed.Length{8000, 16_000, 24_000}, Y: []fixed.Length{-20_000, -18_000, -19_000}, Z: []fixed.Length{16_000, 14_000, 18_000}, Radius: []fixed.Length{900, 900, 900},
	}})
	check(err)
	bare, err := volume.Compile(nil)
	check(err)
	// Far above and below the ground, a dig alone says which samples it holds.
	signs := func(p *volume.Plan, d volume.Dig, lift fixed.Length) []int16 {
		d.From.Y, d.To.Y = d.From.Y+lift, d.To.Y+lift
		b := d.Bounds()
		values := make([]int16, (b.Max.X-b.Min.X+1)*(b.Max.Y-b.Min.Y+1)*(b.Max.Z-b.Min.Z+1))
		check(p.Over(ground, volume.DigList{d}).Read(t.Context(), values, b, 1))
		return values
	}
	random, clipped := rand.New(rand.NewPCG(1, 9)), 0
	for i := range 200 {
		at := world.Point{X: fixed.Length(6000 + random.IntN(20_000)), Y: fixed.Length(-23_000 + random.IntN(9000)), Z: fixed.Length(12_000 + random.IntN(8000))}
		d := volume.Dig{From: at, To: at, Radius: fixed.Length(250 + random.IntN(1800)), Fill: i%2 == 0}
		d.To.X += fixed.Length(random.IntN(2000))
		alone := signs(bare, d, fixed.Length(1-i%2)*40*fixed.Metre)
		want := !slices.EqualFunc(alone, signs(routed, d, 0), func(alone, got int16) bool { return alone > 0 != d.Fill || got > 0 == d.Fill })
		if routed.Clips(d) != want || bare.Clips(d) {
			t.Fatalf("%+v is clipped: want %v", d, want)
		}
		if want {
			clipped++
		}
	}
	if clipped < 40 || clipped > 160 {
		t.Errorf("%d of 200 are clipped", clipped)
	}
}
