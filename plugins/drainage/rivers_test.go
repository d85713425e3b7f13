package drainage

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage/stagetest"
)

// findRivers also checks what holds on any ground: reaches join up, and downstream the
// level never rises and the river never shrinks.
func findRivers(t *testing.T, ground field.Field, given args) (rivers []records.River) {
	t.Helper()
	table, err := field.ParseTable(check(t, riversV1, ground, given).Outputs["rivers"].Data)
	if err = cmp.Or(err, table.Unpack(&rivers)); err != nil {
		t.Fatal(err)
	}
	for n, r := range rivers {
		last := len(r.X) - 1
		if n > 0 && rivers[n-1].ID >= r.ID || !slices.IsSorted(r.Width) || !slices.IsSorted(r.Depth) ||
			!slices.IsSortedFunc(r.Level, func(a, b fixed.Length) int { return cmp.Compare(b, a) }) {
			t.Fatalf("river %d repeats an id, shrinks or climbs", r.ID)
		}
		joined := r.Into == 0
		for _, down := range rivers {
			for k := 0; down.ID == r.Into && k < len(down.X); k++ {
				joined = joined || down.X[k] == r.X[last] && down.Z[k] == r.Z[last] && down.Level[k] == r.Level[last] && down.Width[k] >= r.Width[last] && down.Order >= r.Order
			}
		}
		if !joined {
			t.Fatalf("river %d does not meet river %d", r.ID, r.Into)
		}
	}
	return rivers
}

func eastOnly(t *testing.T, ground field.Field) field.Field {
	return check(t, outletsV1, ground, args{"edges": []string{"east"}}).Outputs["mask"]
}

func TestCarvedRiversNeverClimb(t *testing.T) {
	for seed := range uint64(40) {
		ground := rough(seed, 160, 120, 2500)
		rivers := findRivers(t, ground, args{"outlets": eastOnly(t, ground), "min_area": fixed.One / 12, "width": 50 * fixed.Metre, "depth": 3 * fixed.Metre})
		out := check(t, carveV1, ground, args{"rivers": rivers, "floodplain": fixed.Ratio(seed%2) * fixed.One})
		carved, highest := field.View[int32](out.Outputs["height"]), int64(0)
		for _, r := range rivers {
			var above []int64
			for _, up := range rivers {
				if up.Into == r.ID {
					above = append(above, up.Order)
				}
			}
			slices.Sort(above)
			order := int64(1)
			if n := len(above); n > 1 {
				order = max(above[n-1], above[n-2]+1)
			}
			if highest = max(highest, order); r.Order != order {
				t.Errorf("seed %d: orders %v join to make %d", seed, above, r.Order)
			}
			lowest := int64(math.MaxInt64)
			for k := range r.X {
				if actual := kernel.Bilinear(field.View[int32](ground), r.X[k], r.Z[k]); int64(r.Level[k]) > actual+50 {
					t.Fatalf("seed %d: river %d runs at %v over ground at %d", seed, r.ID, r.Level[k], actual)
				}
				// Samples miss the middle of a rounded bed, by less than depth × (spacing / width)².
				width := max(r.Width[k], 3*ground.Grid.Spacing)
				missed := int64(r.Depth[k]*ground.Grid.Spacing*ground.Grid.Spacing/(width*width)) + 5
				bed := kernel.Bilinear(carved, r.X[k], r.Z[k])
				if lowest = min(lowest, bed); bed > lowest+missed {
					t.Errorf("seed %d: the bed of river %d climbs %d mm by point %d of %d, where sampling explains %d", seed, r.ID, bed-lowest, k, len(r.X), missed)
				}
				if kernel.Bilinear(field.View[int32](out.Outputs["water"]), r.X[k], r.Z[k]) <= 0 {
					t.Fatalf("seed %d: river %d is dry at point %d", seed, r.ID, k)
				}
			}
		}
		if highest < 2 {
			t.Errorf("seed %d: there is no confluence", seed)
		}
		check(t, checkRiversV1, out.Outputs["height"], args{"rivers": rivers, "natural": true})
	}
}

func TestAnInflowSetsTheSizeAndMeandersOnTheFlat(t *testing.T) {
	plain := land(300, 61, func(col, row int) int32 { return int32(20*max(row-30, 30-row) - 5*col) })
	for _, meander := range []fixed.Ratio{0, fixed.One} {
		rivers := findRivers(t, plain, args{"outlets": eastOnly(t, plain), "meander": meander, "width": 2 * fixed.Metre,
			"inflow": rows{{ID: 1, Args: args{"at": metres(0, 30), "area": 400 * fixed.One}}}})
		if len(rivers) != 1 || rivers[0].X[0] != 0 || rivers[0].Width[0]/10 != 400 {
			t.Fatalf("four square kilometres gave %v", rivers)
		}
		if swing := slices.Max(rivers[0].Z) - slices.Min(rivers[0].Z); (swing > 4*fixed.Metre) != (meander > 0) {
			t.Errorf("with meander = %v it swings by %v", meander, swing)
		}
	}
}

func TestRiversMeetTheSeaAtItsLevel(t *testing.T) {
	coast := land(120, 41, func(col, row int) int32 { return int32(80*max(row-20, 20-row) + 40*(90-col)) })
	sea := check(t, lakesV1, coast, args{"sea": true, "outlets": eastOnly(t, coast)})
	rivers := findRivers(t, coast, args{"water": sea.Outputs["water"], "outlets": sea.Outputs["outlets"], "min_area": fixed.One / 10})
	out := check(t, carveV1, coast, args{"rivers": rivers, "water": sea.Outputs["water"]})
	if len(rivers) != 1 || slices.Min(rivers[0].Level) != 0 {
		t.Fatalf("got %v", rivers)
	}
	for i, depth := range ints(sea.Outputs["water"]) {
		if surface := ints(out.Outputs["height"])[i] + ints(out.Outputs["water"])[i]; depth > 0 && (surface < 0 || surface > 20) {
			t.Fatalf("the sea stands at %d at sample %d", surface, i)
		}
	}
}

func TestRiverValidityAfterStamps(t *testing.T) {
	ground := land(160, 81, func(col, row int) int32 { return int32(50*max(row-40, 40-row) - 20*col) })
	outlets := eastOnly(t, ground)
	rivers := findRivers(t, ground, args{"outlets": outlets, "min_area": fixed.One / 5,
		"river": rows{{ID: 7, Args: args{"points": []kernel.Point{metres(5, 30), metres(80, 40), metres(159, 40)}}}}})
	if rivers[0].ID != 7 || rivers[0].Into != 0 || rivers[0].Z[0] != 30*fixed.Metre {
		t.Fatalf("the authored river is %v", rivers[0])
	}
	carved := check(t, carveV1, ground, args{"rivers": rivers}).Outputs["height"]
	stamped := func(z int, rise int32) (field.Field, args) {
		return land(160, 81, func(col, row int) int32 {
				return ints(carved)[row*160+col] + rise*int32(max(144-(col-80)*(col-80)-(row-z)*(row-z), 0))/144
			}), args{"rivers": rivers, "source": rows{
				{ID: 1, Args: args{"stamps": []records.Stamp{{ID: 1, Stage: 20, Radius: 9000}}}},
				{ID: 2, Args: args{"stamps": []records.Stamp{{ID: 55, Stage: 30, Kind: "mound", X: 80_000, Z: fixed.Length(z) * 1000, Radius: 12_000}}}},
			}}
	}
	beside, given := stamped(52, 5000)
	if out := check(t, checkRiversV1, beside, given); !slices.Equal(ints(out.Outputs["height"]), ints(beside)) {
		t.Error("the ground was changed")
	}
	sunk, given := stamped(40, -5000)
	refuses(t, checkRiversV1, sunk, given, "stamp 55 (mound) of stage 30 reverses river 7")
	dammed, given := stamped(40, 5000)
	refuses(t, checkRiversV1, dammed, given, "stamp 55 (mound) of stage 30 dams river 7")
	given["report"] = "warning"
	if out := check(t, checkRiversV1, dammed, given); len(out.Warnings) != 1 {
		t.Errorf("warned %q", out.Warnings)
	}

	// Drainage that is worked out again from the stamped ground goes round the mound.
	through := func(ground field.Field) (most int32) {
		filled := check(t, fillV1, ground, args{"outlets": outlets}).Outputs["height"]
		counts := ints(check(t, routeV1, filled, args{"outlets": outlets}).Outputs["accumulation"])
		for row := 37; row <= 43; row++ {
			most = max(most, counts[row*160+80])
		}
		return most
	}
	if before, after := through(carved), through(dammed); before < 3000 || after > 20 {
		t.Errorf("%d samples drain through the place before the stamp, and %d after", before, after)
	}

	protect := stagetest.Mask(ground.Grid, func(col, _ int) uint16 { return map[bool]uint16{true: kernel.One}[col/10 == 10] })
	out := check(t, carveV1, ground, args{"rivers": rivers, "protect": protect, "floodplain": fixed.One, "floodplain_mask": protect})
	if len(out.Warnings) == 0 || !strings.Contains(out.Warnings[0], "blocks river 7 ") {
		t.Errorf("warned %q", out.Warnings)
	}
	for i, h := range ints(out.Outputs["height"]) {
		if (i%160/10 == 10 || i >= 70*160) && h != ints(ground)[i] {
			t.Fatalf("sample %d is protected or far from the river, but was changed", i)
		}
	}
}

func TestAuthoredRiversOnAnyCourse(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for seed := range uint64(40) {
		var authored rows
		for id := range uint32(3) {
			var points []kernel.Point
			for range 2 + random.IntN(4) {
				points = append(points, kernel.Point{fixed.Length(random.IntN(39_000)), fixed.Length(random.IntN(29_000))})
			}
			authored = append(authored, stagetest.Row{ID: id + 1, Args: args{"points": points}})
		}
		ground := rough(seed, 40, 30, 2000)
		given := args{"height": ground, "river": authored, "min_area": fixed.One / 200}
		if _, err := stagetest.Run(t, riversV1, stagetest.Case{Grid: ground.Grid, Args: given}); err != nil && strings.Contains(err.Error(), "has no length") {
			continue
		}
		if rivers := findRivers(t, ground, given); rivers[2].ID != 3 {
			t.Fatalf("seed %d: an authored river is missing", seed)
		}
	}
}
