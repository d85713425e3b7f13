package measure

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/buffers"
	"github.com/pcgd/pcgd/layout"
)

// surface has a sample every metre.
func surface(cols, rows int, mm func(x, z int) int) field.Raster[int32] {
	r := raster(new([]int32), field.Grid{Cols: cols, Rows: rows, Spacing: fixed.Metre})
	for i := range r.Values {
		r.Values[i] = int32(mm(i%cols, i/cols))
	}
	return r
}

func landOf(t *testing.T, heights field.Raster[int32]) Land {
	t.Helper()
	land, err := Landform(t.Context(), 2, heights)
	if err != nil {
		t.Fatal(err)
	}
	return land
}

func TestLevelGroundAndPlanesOfAnySize(t *testing.T) {
	for _, size := range [][2]int{{2, 2}, {3, 3}, {2, 4000}, {4000, 5}, {4000, 9}, {90, 40}} {
		if got := landOf(t, surface(size[0], size[1], func(int, int) int { return 7 })); got != (Land{Quiet: fixed.One}) {
			t.Errorf("level, %v: %+v", size, got)
		}
		got := landOf(t, surface(size[0], size[1], func(x, z int) int { return 600*x + 800*z }))
		if got.Relief != fixed.Length(600*(size[0]-1)+800*(size[1]-1)) || got.SlopeP10 != 45*fixed.Degree || got.SlopeP99 != 45*fixed.Degree ||
			got.Quiet != 0 || got.ClosedBasins != 0 || got.Concavity != 0 {
			t.Errorf("a plane, %v: %+v", size, got)
		}
	}
}

func TestClosedForms(t *testing.T) {
	pit := landOf(t, surface(100, 50, func(x, z int) int {
		if min(x, z) > 0 && max(x, z) < 10 {
			return 0
		}
		return 1000
	}))
	if pit.ClosedBasins != share(81, 5000) {
		t.Errorf("a pit of 9 × 9: %+v", pit)
	}
	cone := landOf(t, surface(201, 201, func(x, z int) int { return -int(1000 * min(math.Hypot(float64(x-100), float64(z-100)), 95)) }))
	if cone.GridBias > fixed.One/100 || math.Abs(float64(cone.Quiet)/1e6-(1-math.Pi*95*95/201/201)) > 0.01 {
		t.Errorf("a cone: %+v", cone)
	}
	// Each row is a channel whose area is x, and whose slope is x^-0.5.
	graded := landOf(t, surface(1000, 5, func(x, _ int) int { return -int(200_000 * math.Sqrt(float64(x))) }))
	if math.Abs(float64(graded.Concavity)-500_000) > 2000 || graded.GridBias != fixed.One {
		t.Errorf("graded channels: %+v", graded)
	}
}

func TestAnyHeightsGiveBoundedMeasuresOnAnyWorkers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cols, rows := rapid.IntRange(2, 12).Draw(t, "cols"), rapid.IntRange(2, 70).Draw(t, "rows")
		heights := surface(cols, rows, func(int, int) int { return rapid.IntRange(-field.MaxHeight, field.MaxHeight).Draw(t, "height") })
		one, err := Landform(t.Context(), 1, heights)
		three, _ := Landform(t.Context(), 3, heights)
		if err != nil || one != three || max(one.GridBias, one.Quiet, one.ClosedBasins) > fixed.One || one.SlopeP10 > one.SlopeP99 || one.SlopeP99 >= 90*fixed.Degree {
			t.Fatalf("%+v, %+v, %v", one, three, err)
		}
	})
}

// The pin is for other platforms, where a fused multiplication would move it.
func TestPinnedMeasures(t *testing.T) {
	got := landOf(t, surface(300, 200, func(x, z int) int {
		return 90*x + (z-100)*(z-100)*3 + int(fixed.Stream{Seed: 1}.At(int32(x), int32(z), 0, 0)[0]%200)
	}))
	if want := (Land{56944, 6629, 17558, 28802, 32605, 237767, 17, 387676, 449149}); got != want {
		t.Errorf("got %#v", got)
	}
}

func TestLayoutMeasures(t *testing.T) {
	route := func(kind string) layout.Route {
		return layout.Route{Kind: kind, X: []fixed.Length{0, 3000, 3000}, Z: []fixed.Length{0, 4000, 2000}}
	}
	got := layoutOf(layout.Layout{
		Routes:    []layout.Route{route(layout.Primary), route(layout.Access), route(layout.Access)},
		Crossings: []layout.Crossing{{Kind: layout.Ford}, {Kind: layout.Bridge}, {Kind: layout.Ford}},
		Checks:    []layout.Check{{Steepest: 5, Overlap: 2}, {Steepest: 3, Overlap: 4}},
	})
	if want := (Layout{Primary: 7000, Access: 14000, Overlap: 4, Steepest: 5, Fords: 2, Bridges: 1}); *got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestSeedsShareBuffers(t *testing.T) {
	recipe, diags := dsl.Load("../../cmd/pcgd/testdata/matrix/layout.hcl", pcgd.Catalog(), nil)
	if recipe == nil {
		t.Fatal(diags)
	}
	var made []int
	pool := buffers.NewPool(func(size int) ([]byte, error) { made[len(made)-1]++; return make([]byte, size), nil })
	local := NewLocal(engine.Options{Plugins: pcgd.Plugins(), Buffers: pool, Workers: 1})
	recipe.Seed = 2
	want, err := pcgd.Build(t.Context(), recipe)
	if err != nil {
		t.Fatal(err)
	}
	for _, seed := range []uint64{2, 1, 2} {
		made = append(made, 0)
		row, err := local.Seed(t.Context(), Job{Recipe: recipe, Replay: true}, seed)
		if err != nil || !row.Replay.Identical || (row.Digests == want.Digests) != (seed == 2) {
			t.Fatalf("seed %d: %+v, %v", seed, row, err)
		}
	}
	if made[0] == 0 || made[2] != 0 {
		t.Errorf("the seeds made %v buffers", made)
	}
}
