package volume_test

import (
	"flag"
	"slices"
	"strconv"
	"testing"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

var cubeSeeds = flag.Int("cube-seeds", 0, "check every point of the cube of examples/caves.hcl, at full size, on this many seeds")

func caves(t testing.TB, seed uint64, side int) (*volume.Plan, *world.Snapshot) {
	recipe, diags := dsl.Load("../examples/caves.hcl", pcgd.Catalog(), map[string]string{"side": strconv.Itoa(side)})
	if recipe == nil {
		t.Fatal(diags)
		return nil, nil
	}
	recipe.Seed = seed
	w, err := pcgd.Build(t.Context(), recipe)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := volume.Load(t.Context(), w)
	if err != nil {
		t.Fatal(err)
	}
	ground, err := w.Snapshot(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return plan, ground
}

func TestCertifiedBricksOfTheCubeHaveNoSignMismatch(t *testing.T) {
	t.Parallel()
	side, margin := 1025, int64(0)
	if *cubeSeeds == 0 {
		side, margin = 257, 92
	}
	for seed := 1; seed <= max(*cubeSeeds, 1); seed++ {
		plan, ground := caves(t, uint64(seed), side)
		f := plan.Over(ground, nil)
		box, _ := plan.Window()
		box.Min = volume.Coord{X: box.Min.X + margin, Y: box.Min.Y + margin, Z: box.Min.Z + margin}
		n := 257 - 2*margin
		box.Max = volume.Coord{X: box.Min.X + n - 1, Y: box.Min.Y + n - 1, Z: box.Min.Z + n - 1}
		got, want := make([]int16, n*n*n), make([]int16, n*n*n)
		if f.Read(t.Context(), got, box, 1) != nil || f.Reference(t.Context(), want, box, 1) != nil || !slices.Equal(got, want) {
			t.Fatalf("seed %d: the pruned field differs from the reference", seed)
		}
		certified := 0
		for i, v := range want {
			x, y, z := box.Min.X+int64(i)%n, box.Min.Y+int64(i)/n/n, box.Min.Z+int64(i)/n%n
			// A sample on a brick's near face is also certified by the brick before.
			for by := (y - 1) >> 3; by <= y>>3; by++ {
				for bz := (z - 1) >> 3; bz <= z>>3; bz++ {
					for bx := (x - 1) >> 3; bx <= x>>3; bx++ {
						if class := f.Class(volume.Coord{X: bx, Y: by, Z: bz}); class != volume.Uncertain && v > 0 != (class == volume.Solid) {
							t.Fatalf("seed %d: (%d, %d, %d) is %d, in a brick of class %d", seed, x, y, z, v, class)
						}
					}
				}
			}
			if f.Class(volume.Coord{X: x >> 3, Y: y >> 3, Z: z >> 3}) != volume.Uncertain {
				certified++
			}
		}
		if t.Logf("seed %d: %d of %d points certified", seed, certified, len(want)); certified < len(want)/5 {
			t.Error("too few points are certified")
		}
	}
}

func BenchmarkCube(b *testing.B) {
	plan, ground := caves(b, 1, 1025)
	box, _ := plan.Window()
	b.Run("uncertain", func(b *testing.B) {
		uncertain := 0
		for b.Loop() {
			f := plan.Over(ground, nil)
			uncertain = 0
			for i := range int64(33 * 33 * 33) {
				if at := (volume.Coord{X: box.Min.X>>3 + i%33, Y: box.Min.Y>>3 + i/33/33, Z: box.Min.Z>>3 + i/33%33}); f.Class(at) == volume.Uncertain {
					f.Brick(at)
					uncertain++
				}
			}
		}
		b.ReportMetric(float64(uncertain), "bricks")
	})
	b.Run("read", func(b *testing.B) {
		into := make([]int16, 257*257*257)
		for b.Loop() {
			if err := plan.Over(ground, nil).Read(b.Context(), into, box, 1); err != nil {
				b.Fatal(err)
			}
		}
	})
}
