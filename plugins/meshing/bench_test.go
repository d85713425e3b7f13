package meshing_test

import (
	"math"
	"testing"

	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// A dig of 10 m radius on the corner of four standard tiles, with nothing evaluated beforehand.
func BenchmarkRemeshingADig(b *testing.B) {
	ground := plain(world.Lattice{X: -128000, Z: -128000, Spacing: 500, Tile: 256}, 512, func(x, z float64) float64 { return 9*math.Sin(x/31) + z/4 }, nil)
	before, dig := must(meshing.Join(ground.with())), volume.Dig{Radius: 10000}
	var mesher meshing.Mesher
	var mesh meshing.Mesh
	var page meshing.Page
	for b.Loop() {
		v, stale, err := before.With(before.Field().Plan().Over(ground.Snapshot, digs{dig}), dig.Bounds())
		for i := 0; i < len(stale.Tiles) && err == nil; i++ {
			err = mesher.Build(&mesh, ground.Snapshot, stale.Tiles[i], meshing.Options{Volume: v})
		}
		for i := 0; i < len(stale.Pages) && err == nil; i++ {
			err = mesher.BuildPage(&page, stale.Pages[i], meshing.Options{Volume: v})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
