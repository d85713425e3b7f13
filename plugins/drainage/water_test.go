package drainage

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/hydro"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

type (
	args = stagetest.Args
	rows = []stagetest.Row
)

func check(t *testing.T, def stage.Definition, ground field.Field, given args) stagetest.Outcome {
	t.Helper()
	given["height"] = ground
	return stagetest.Check(t, def, stagetest.Case{Grid: ground.Grid, Seed: 1, Args: given})
}

func refuses(t *testing.T, def stage.Definition, ground field.Field, given args, want string) {
	t.Helper()
	given["height"] = ground
	if _, err := stagetest.Run(t, def, stagetest.Case{Grid: ground.Grid, Args: given}); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s gave the error %v, want one with %q", def.Schema.Name, err, want)
	}
}

func ints(f field.Field) []int32 { return field.Samples[int32](f.Data) }

func metres(x, z fixed.Length) kernel.Point { return kernel.Point{x * 1000, z * 1000} }

func picture(f field.Field) string {
	var b strings.Builder
	for i := range f.Grid.Len() {
		if i > 0 && i%f.Grid.Cols == 0 {
			b.WriteByte(' ')
		}
		if f.Kind == field.KindMask {
			b.WriteByte('0' + byte(field.Samples[uint16](f.Data)[i]/field.MaskOne))
		} else {
			b.WriteByte('0' + byte(ints(f)[i]))
		}
	}
	return b.String()
}

// rough is a valley that falls to the east, with many depressions.
func rough(seed uint64, cols, rows int, bumps int32) field.Field {
	random, coarse := rand.New(rand.NewPCG(seed, 1)), kernel.New[int32](field.Grid{Cols: cols/12 + 2, Rows: rows/12 + 2, Spacing: 12_000})
	for i := range coarse.Values {
		coarse.Values[i] = random.Int32N(bumps)
	}
	return land(cols, rows, func(col, row int) int32 {
		return int32(kernel.Bilinear(coarse, fixed.Length(col)*1000, fixed.Length(row)*1000)) + int32(60*max(row-rows/2, rows/2-row)-25*col)
	})
}

func TestOutletPolicies(t *testing.T) {
	ground := drawn("09999", "90919", "99999", "99999")
	for want, given := range map[string]args{
		"11111 10001 10001 11111": {},
		"00001 00001 00001 11111": {"edges": []string{"east", "south"}},
		"10000 01000 00000 00000": {"edges": []string{}, "sea": true, "sea_level": fixed.Length(5)},
		"10000 10010 10111 10010": {"edges": []string{"west"}, "outlet": rows{{ID: 1, Args: args{"at": metres(3, 2), "radius": fixed.Metre}}}},
	} {
		if got := picture(check(t, outletsV1, ground, given).Outputs["mask"]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	refuses(t, outletsV1, ground, args{"edges": []string{}}, "no outlet")
	refuses(t, outletsV1, ground, args{"outlet": rows{{ID: 4, Args: args{"at": metres(30, 2)}}}}, "outlet 4 is at")
	for _, def := range []stage.Definition{fillV1, routeV1, breachV1, basinsV1, riversV1} {
		refuses(t, def, ground, args{"outlets": stagetest.Mask(ground.Grid, func(int, int) uint16 { return 0 })}, "no outlet")
	}
}

func TestAnyOutletsDrainEverythingAndConserveInflow(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 9))
	for round := range 40 {
		levels := []int32{1, 3, 5000, 2 * field.MaxHeight}[round%4]
		ground := land(2+random.IntN(20), 2+random.IntN(50), func(int, int) int32 { return random.Int32N(levels) - levels/2 })
		g, heights := ground.Grid, ints(ground)
		outlets := stagetest.Mask(g, func(col, row int) uint16 {
			return map[bool]uint16{true: hydro.Open, false: hydro.Open - 1}[col+row == 0 || random.IntN(60) == 0]
		})
		open := field.Samples[uint16](outlets.Data)
		want := slices.Clone(heights)
		for i := range want {
			if open[i] < hydro.Open {
				want[i] = math.MaxInt32
			}
		}
		for moved := true; moved; {
			moved = false
			for i := range want {
				for _, c := range compass {
					if col, row := i%g.Cols+c.col, i/g.Cols+c.row; col >= 0 && row >= 0 && col < g.Cols && row < g.Rows && max(heights[i], want[row*g.Cols+col]) < want[i] {
						want[i], moved = max(heights[i], want[row*g.Cols+col]), true
					}
				}
			}
		}
		filled := check(t, fillV1, ground, args{"outlets": outlets}).Outputs["height"]
		if !slices.Equal(ints(filled), want) {
			t.Fatalf("round %d: the fill is not the lowest surface that drains", round)
		}
		out := check(t, routeV1, filled, args{"outlets": outlets, "inflow": rows{{ID: 1, Args: args{"at": metres(1, 0), "area": fixed.One}}}})
		drained := 0
		for i, direction := range out.Outputs["direction"].Data {
			if (direction == 0) != (open[i] >= hydro.Open) {
				t.Fatalf("round %d: sample %d flows %d", round, i, direction)
			} else if direction == 0 {
				drained += int(ints(out.Outputs["accumulation"])[i])
			}
		}
		if drained != g.Len()+10_000 {
			t.Fatalf("round %d: the outlets drain %d of %d samples and a hectare", round, drained, g.Len())
		}
		// The way out of each sample climbs no higher than its spill level.
		net, err := hydro.Drain(t.Context(), &stage.Env{}, field.View[int32](ground), open)
		if err != nil {
			t.Fatal(err)
		}
		brim := slices.Clone(heights)
		for _, i := range net.Order {
			brim[i] = max(brim[i], brim[net.Next[i]])
		}
		if levels <= 5000 && !slices.Equal(brim, want) {
			t.Fatalf("round %d: a way out misses the lowest pass", round)
		}
	}
}

func TestFillSparesProtectedGround(t *testing.T) {
	ground := drawn("5555", "5115", "5555")
	protect := stagetest.Mask(ground.Grid, func(col, _ int) uint16 { return uint16(col%2) * kernel.One })
	if got := picture(check(t, fillV1, ground, args{"protect": protect}).Outputs["height"]); got != "5555 5155 5555" {
		t.Error(got)
	}
}

func TestBreachDrainsRoughGroundByCuttingAlone(t *testing.T) {
	for seed := range uint64(6) {
		ground := rough(seed, 90, 70, 4000)
		cut := check(t, breachV1, ground, args{}).Outputs["height"]
		if slices.Equal(relaxed(ground), ints(ground)) || !slices.Equal(relaxed(cut), ints(cut)) {
			t.Errorf("seed %d: there was no depression, or there still is one", seed)
		}
		shallow := check(t, breachV1, ground, args{"max_depth": fixed.Length(300)}).Outputs["height"]
		for i, h := range ints(ground) {
			if ints(cut)[i] > h || ints(shallow)[i] < h-300 {
				t.Fatalf("seed %d: sample %d was raised, or cut too deep", seed, i)
			}
		}
	}
}

func TestBreachTakesTheLowestPass(t *testing.T) {
	// A crater whose rim is lowest in the east, 2 m above its floor.
	crater := land(61, 61, func(col, row int) int32 {
		r := int32(fixed.Hypot(int64(col-30)*100, int64(row-30)*100))
		return min(r*2, 9000-4*r) - int32(col-30)*66
	})
	cut := ints(check(t, breachV1, crater, args{}).Outputs["height"])
	at := 27*61 + 45
	for i := at; i <= 33*61+45; i += 61 {
		if cut[i] < cut[at] {
			at = i
		}
	}
	if cut[at] >= 0 || cut[at+3*61] >= ints(crater)[at+3*61] || cut[at-30] != ints(crater)[at-30] {
		t.Errorf("the pass is at %d; its side or the far rim is wrong", cut[at])
	}
	protect := stagetest.Mask(crater.Grid, func(col, _ int) uint16 { return map[bool]uint16{true: kernel.One}[col == 45] })
	for _, given := range []args{{"max_depth": fixed.Metre}, {"protect": protect}} {
		if !slices.Equal(ints(check(t, breachV1, crater, given).Outputs["height"]), ints(crater)) {
			t.Error("a depression that cannot be drained was changed")
		}
	}
}

func TestLakes(t *testing.T) {
	ground := drawn("0999999", "0931929", "0999969")
	lake := func(given args) rows { given["at"] = metres(3, 1); return rows{{ID: 12, Args: given}} }
	for want, given := range map[string]args{
		"0000000 0013000 0000000": {"lake": lake(args{"level": fixed.Length(4)})},
		"0000000 0002040 0000000": {"lake": lake(args{"depth": fixed.Length(2)}), "natural": true, "min_area": fixed.Ratio(0), "min_depth": fixed.Length(0)},
		"0000000 0068000 0000000": {"natural": true, "min_area": fixed.Ratio(200), "min_depth": fixed.Length(0)},
		"3000000 3068000 3000000": {"sea": true, "sea_level": fixed.Length(3), "report": "warning", "lake": lake(args{"level": fixed.Length(10)})},
	} {
		out := check(t, lakesV1, ground, given)
		if got := picture(out.Outputs["water"]); got != want || (len(out.Warnings) == 1) != (given["report"] != nil) {
			t.Errorf("got %s and %q, want %s", got, out.Warnings, want)
		}
	}
	refuses(t, lakesV1, ground, args{"lake": lake(args{"level": fixed.Length(10)})}, "lake 12 spills")
	refuses(t, lakesV1, ground, args{"lake": lake(args{"level": fixed.Length(1)})}, "lake 12 is dry")

	bowl := drawn("99999", "95459", "94149", "95459", "99999")
	sinks := check(t, lakesV1, bowl, args{"lake": rows{{ID: 1, Args: args{"at": metres(2, 2), "depth": fixed.Length(1)}}}}).Outputs["outlets"]
	if out := check(t, routeV1, bowl, args{"outlets": sinks}); len(out.Warnings) > 0 || ints(out.Outputs["accumulation"])[12] != 9 {
		t.Errorf("flow does not end in the lake: %q", out.Warnings)
	}
}

func TestBasinsKeepTheirIDs(t *testing.T) {
	label := func(middle string) []int32 {
		return ints(check(t, basinsV1, drawn("999999999", "945686549", middle, "945686549", "999999999"), args{"min_area": fixed.Ratio(0)}).Outputs["basin"])
	}
	before, after := label("123484321"), label("123484021")
	if before[11] != 19 || before[15] != 27 || before[0] != 0 || after[11] != 19 || after[15] != 27 {
		t.Errorf("labels %v, then %v", before, after)
	}
}

func TestExtremesDoNoHarm(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 3))
	for round := range 15 {
		spacing := []fixed.Length{1, 1000, 10_000_000}[round%3]
		g := field.Grid{X: -spacing, Cols: 2 + round/3*3, Rows: 2 + round/3*2, Spacing: spacing}
		ground := stagetest.Heights(g, func(int, int) int32 { return (random.Int32N(3) - 1) * field.MaxHeight })
		check(t, breachV1, ground, args{"max_depth": 10_000 * fixed.Metre, "side": fixed.Degree})
		check(t, basinsV1, ground, args{})
		water := check(t, lakesV1, ground, args{"natural": true, "sea": true}).Outputs["water"]
		rivers := findRivers(t, ground, args{"water": water, "min_area": fixed.Ratio(100), "width": 1000 * fixed.Metre, "depth": 100 * fixed.Metre, "meander": 3 * fixed.One})
		check(t, carveV1, ground, args{"rivers": rivers, "water": water, "floodplain": 20 * fixed.One})
		check(t, checkRiversV1, ground, args{"rivers": rivers, "natural": true, "report": "warning"})
	}
	refuses(t, carveV1, drawn("00", "00"), args{"rivers": []records.River{{ID: 3}}}, "river 3 needs")
}
