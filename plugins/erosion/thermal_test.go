package erosion

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

// cragGrid spans three bands of rows.
var cragGrid = field.Grid{X: -40_000, Z: -6000, Cols: 53, Rows: 71, Spacing: 2000}

// crags is the same rough slope at any spacing.
func crags(g field.Grid) field.Field {
	return stagetest.Heights(g, func(col, row int) int32 {
		x, z := g.Position(field.Sample{Col: col, Row: row})
		return int32(float64(x)/4 + 9000*math.Sin(float64(x)/9000)*math.Cos(float64(z)/11000))
	})
}

// blotches is a mask that is 0, 1 and in between in about equal parts.
func blotches(g field.Grid, seed uint64) field.Field {
	return stagetest.Mask(g, func(col, row int) uint16 {
		w := fixed.Stream{Seed: seed}.At(int32(col/4), int32(row/4), 0, 0)
		return []uint16{0, field.MaskOne, uint16(w[1] % field.MaskOne)}[w[0]%3]
	})
}

// audit checks the balance against the rasters, and the ground against its bedrock and protection.
func audit(t *testing.T, args stagetest.Args, out stagetest.Outcome) balance {
	t.Helper()
	var all []balance
	table, err := field.ParseTable(out.Outputs["balance"].Data)
	if err != nil || table.Unpack(&all) != nil || len(all) != 1 {
		t.Fatalf("the balance is %v: %v", all, err)
	}
	given := func(name string) field.Field { f, _ := args[name].(field.Field); return f }
	b, before, after := all[0], field.Samples[int32](given("height").Data), millimetresOf(out, "height").Values
	if b.MaterialIn != total(before) || b.MaterialLeft != total(after) || b.MaterialIn != b.MaterialOut+b.MaterialLeft ||
		b.WaterIn != b.WaterOut+b.WaterEvaporated+b.WaterLeft || b.MaterialOut < 0 {
		t.Fatalf("%+v does not balance", b)
	}
	if args["border"] == "closed" && (b.MaterialOut != 0 || b.WaterOut != 0) {
		t.Fatalf("something crossed a closed border: %+v", b)
	}
	protect, hardness := field.Samples[uint16](given("protect").Data), field.Samples[uint16](given("hardness").Data)
	wear, deposit := millimetresOf(out, "wear").Values, millimetresOf(out, "deposit").Values
	depth, _ := args["depth"].(fixed.Length)
	for i := range before {
		loose := float64(depth)
		if len(hardness) > 0 {
			loose *= 1 - float64(hardness[i])/field.MaskOne
		}
		if float64(wear[i]) > loose+0.5 || len(protect) > 0 && protect[i] == field.MaskOne && after[i] != before[i] || after[i] != before[i]-wear[i]+deposit[i] {
			t.Fatalf("sample %d went from %d to %d, with %v to lose", i, before[i], after[i], loose)
		}
	}
	return b
}

func TestThermalConservesMassWithEveryMask(t *testing.T) {
	for _, border := range []string{"closed", "open"} {
		args := stagetest.Args{
			"height": crags(cragGrid), "protect": blotches(cragGrid, 1), "hardness": blotches(cragGrid, 2), "strength_mask": blotches(cragGrid, 3),
			"border": border, "depth": fixed.Length(150), "iterations": 7, "talus": 20 * fixed.Degree,
		}
		// Check also compares a smaller window with the whole.
		out := stagetest.Check(t, thermalV1, stagetest.Case{Grid: cragGrid, Args: args})
		if b := audit(t, args, out); border == "open" && b.MaterialOut == 0 || total(millimetresOf(out, "deposit").Values) == 0 {
			t.Errorf("%s: nothing moved: %+v", border, b)
		}
	}
}

func TestThermalMatchesASerialReference(t *testing.T) {
	const iterations, depth, rest = 9, 700, 2000 // 45° over one spacing
	g, ground := cragGrid, crags(cragGrid)
	start := field.Samples[int32](ground.Data)
	want := slices.Clone(start)
	for range iterations {
		old := slices.Clone(want)
		for i, h := range old {
			var drops [4]int64
			for d, step := range [4][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
				if col, row := i%g.Cols+step[0], i/g.Cols+step[1]; col >= 0 && col < g.Cols && row >= 0 && row < g.Rows {
					drops[d] = int64(max(h-old[row*g.Cols+col], 0))
				}
			}
			x, z := max(drops[0], drops[1]), max(drops[2], drops[3])
			share := min(max(x*x+z*z-rest*rest, 0)<<16/(5*(x*x+z*z+rest*rest)), int64(h-start[i]+depth)<<16/max(total(drops[:]), 1))
			for d, step := range [4]int{-1, 1, -g.Cols, g.Cols} {
				if moved := int32(drops[d] * share >> 16); moved > 0 {
					want[i], want[i+step] = want[i]-moved, want[i+step]+moved
				}
			}
		}
	}
	out := stagetest.Check(t, thermalV1, stagetest.Case{Grid: g, Args: stagetest.Args{
		"height": ground, "iterations": iterations, "depth": fixed.Length(depth), "talus": 45 * fixed.Degree,
	}})
	if !slices.Equal(millimetresOf(out, "height").Values, want) || slices.Equal(want, start) {
		t.Error("the stage and the reference differ, or neither did anything")
	}
}

func TestATowerSlumpsToARoundConeAtAnySpacing(t *testing.T) {
	for _, spacing := range []fixed.Length{1000, 2000} {
		mid := int(32_000 / spacing)
		g := field.Grid{Cols: 2*mid + 1, Rows: 2*mid + 1, Spacing: spacing}
		tower := stagetest.Heights(g, func(col, row int) int32 {
			return int32(max(60_000-6*math.Hypot(float64(col-mid), float64(row-mid))*float64(spacing), 0))
		})
		out, err := stagetest.Run(t, thermalV1, stagetest.Case{Grid: g, Args: stagetest.Args{
			"height": tower, "iterations": 2000, "depth": 100 * fixed.Metre, "talus": 35 * fixed.Degree,
		}})
		if err != nil {
			t.Fatal(err)
		}
		slope := math.Tan(35 * math.Pi / 180)
		peak := math.Cbrt(10_000 * 10_000 * 60_000 * slope * slope) // of the cone with the tower's volume
		for _, at := range [][2]int{{12, 0}, {0, -12}, {8, 8}, {-10, 6}} {
			got := millimetresOf(out, "height").Row(mid + at[1]*1000/int(spacing))[mid+at[0]*1000/int(spacing)]
			if want := peak - slope*1000*math.Hypot(float64(at[0]), float64(at[1])); math.Abs(float64(got)-want) > peak/25 {
				t.Errorf("at a spacing of %v, %v is %d high, not %.0f", spacing, at, got, want)
			}
		}
	}
}

func TestACliffStandsAboveItsScree(t *testing.T) {
	g := field.Grid{Cols: 40, Rows: 3, Spacing: 2000}
	cliff := stagetest.Heights(g, func(col, _ int) int32 { return int32(min(max(14-col, 0), 4)) * 10_000 })
	out, err := stagetest.Run(t, thermalV1, stagetest.Case{Grid: g, Args: stagetest.Args{"height": cliff, "iterations": 200}})
	if err != nil {
		t.Fatal(err)
	}
	h := millimetresOf(out, "height").Row(1)
	if scree := h[15] - h[16]; h[11]-h[12] < 9000 || scree < 1300 || scree > 1450 || h[0] != 40_000 || h[39] != 0 {
		t.Errorf("the profile is %v", h)
	}
}

func TestSolversSurviveTheExtremes(t *testing.T) {
	for _, spacing := range []fixed.Length{1, 2000, 10_000_000 << 10} {
		for _, side := range []int{2, 5} {
			for _, border := range []string{"closed", "open"} {
				g := field.Grid{Cols: side, Rows: side, Spacing: spacing}
				ground := stagetest.Heights(g, func(col, row int) int32 { return int32(1-(col+row)%2*2) * field.MaxHeight })
				args := stagetest.Args{"height": ground, "border": border, "depth": 10_000 * fixed.Metre, "talus": fixed.Degree}
				out, err := stagetest.Run(t, thermalV1, stagetest.Case{Grid: g, Args: args})
				if err != nil {
					t.Fatal(err)
				}
				audit(t, args, out)
				args = stagetest.Args{
					"height": ground, "border": border, "depth": 100 * fixed.Metre, "rain": 100 * fixed.One, "capacity": 1000 * fixed.One,
					"timestep": 10 * fixed.One, "erosion": fixed.One / 10, "deposition": fixed.One / 10, "steps": 3, "max_substeps": 1000,
				}
				if out, err = stagetest.Run(t, hydraulicV1, stagetest.Case{Grid: g, Args: args}); err == nil {
					audit(t, args, out)
				} else if !strings.Contains(err.Error(), "; ") || strings.Contains(err.Error(), "panic") {
					t.Errorf("the error has no remedy: %v", err)
				}
			}
		}
	}
}

func TestThermalStopsAtTheLowestHeightOverAnOpenBorder(t *testing.T) {
	g := field.Grid{Cols: 3, Rows: 3, Spacing: 1000}
	ground := stagetest.Heights(g, func(col, _ int) int32 { return int32(col)*100_000 - field.MaxHeight })
	out, err := stagetest.Run(t, thermalV1, stagetest.Case{Grid: g, Args: stagetest.Args{"height": ground, "border": "open"}})
	if err != nil {
		t.Fatal(err)
	}
	if err := out.Outputs["height"].Check(); err != nil {
		t.Error(err)
	}
}

// A mask that protects nothing keeps the stage from its vector code. So does asking for the flow, as stagetest would.
func TestThermalIsTheSameWithoutVectorCode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		g := field.Grid{Cols: 2 + random.IntN(50), Rows: 2 + random.IntN(40), Spacing: 1 << random.IntN(20)}
		base, relief := int64(random.IntN(3)-1)*field.MaxHeight, int64(1)<<[]int{random.IntN(32), 17, 18}[round%3]
		s := thermalStage{
			Border: []string{"closed", "open"}[round%2], Iterations: 3, Talus: fixed.Angle(1+random.IntN(80)) * fixed.Degree,
			Depth: 10_000 * fixed.Metre >> random.IntN(25), Strength: min(fixed.Ratio(random.Int64N(2*int64(fixed.One))), fixed.One),
		}
		s.Ground.Raster = field.View[int32](stagetest.Heights(g, func(int, int) int32 { return kernel.Height(base + random.Int64N(relief+3) - relief/2) }))
		for _, mask := range []*field.Mask{&s.Hardness, &s.StrengthMask} {
			if random.IntN(2) == 0 {
				mask.Raster = field.View[uint16](blotches(g, random.Uint64()))
			}
		}
		var got [2][]int32
		for k := range got {
			s.Height.Raster = kernel.New[int32](g)
			if err := s.Run(t.Context(), &stage.Env{Workers: 2}); err != nil {
				t.Fatal(err)
			}
			got[k], s.Protect.Raster = s.Height.Values, kernel.New[uint16](g)
		}
		if !slices.Equal(got[0], got[1]) {
			t.Fatalf("round %d differs, on %+v", round, g)
		}
	}
}
