package drainage

import (
	"runtime"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

func TestARiverIsIncisedDownToADryOutlet(t *testing.T) {
	floor := land(120, 41, func(_, row int) int32 { return int32(100 * max(row-30, 10-row, 0)) })
	rivers := findRivers(t, floor, args{"outlets": eastOnly(t, floor), "min_area": 10 * fixed.One, "width": 4 * fixed.Metre,
		"inflow": rows{{ID: 1, Args: args{"at": metres(0, 20), "area": 100 * fixed.One}}}})
	if len(rivers) != 1 {
		t.Fatalf("got %v", rivers)
	}
	for k, level := range rivers[0].Level {
		if want := -rivers[0].Depth[k] / 2; level > want+1 {
			t.Fatalf("point %d is at %v, want %v", k, level, want)
		}
	}
	for i, h := range ints(check(t, carveV1, floor, args{"rivers": rivers}).Outputs["height"]) {
		if h > ints(floor)[i]+1 {
			t.Fatalf("sample %d is raised to %d", i, h)
		}
	}
}

func TestAFloodplainLeavesNoStepAtAShore(t *testing.T) {
	coast := land(160, 81, func(col, row int) int32 { return int32(5*max(row-40, 40-row) + 10*(100-col)) })
	// Resampled from a coarser grid, the water begins abruptly and in blocks.
	water := land(160, 81, func(col, row int) int32 { return 8 * max(-ints(coast)[row/4*4*160+col/4*4], 0) })
	rivers := findRivers(t, coast, args{"outlets": eastOnly(t, coast), "water": water, "min_area": 10 * fixed.One, "width": 6 * fixed.Metre, "meander": fixed.Ratio(0),
		"inflow": rows{{ID: 1, Args: args{"at": metres(0, 40), "area": 100 * fixed.One}}}})
	carved := ints(check(t, carveV1, coast, args{"rivers": rivers, "water": water, "floodplain": 2 * fixed.One}).Outputs["height"])
	for i, depth := range ints(water) {
		if depth > 0 && ints(water)[i-1] == 0 && carved[i-1] > max(ints(coast)[i-1], 0)+50 {
			t.Fatalf("the shore at (%d, %d) is raised from %d to %d", i%160, i/160, ints(coast)[i-1], carved[i-1])
		}
	}
}

func TestARiverInALakeLeavesNoPoolsOrBanksOnItsShore(t *testing.T) {
	shore := land(80, 41, func(_, row int) int32 { return int32(min(1000*(16-row), 3000) - 3500*max(1-max(row-11, 11-row), 0)) })
	// Resampled from a coarser grid, a film of water runs up the shore.
	water := land(80, 41, func(_, row int) int32 { return int32(max(1000*(row-16), 10*min(max(row-12, 0), 1))) })
	river := records.River{ID: 1, X: []fixed.Length{0, 79_000}, Z: []fixed.Length{22_000, 22_000},
		Level: []fixed.Length{0, 0}, Width: []fixed.Length{6000, 6000}, Depth: []fixed.Length{1000, 1000}}
	out := check(t, carveV1, shore, args{"rivers": []records.River{river}, "water": water, "floodplain": 2 * fixed.One})
	for i, depth := range ints(out.Outputs["water"]) {
		if h := ints(out.Outputs["height"])[i]; h > 0 && depth > 10 {
			t.Fatalf("%d mm of water stand on ground at %d", depth, h)
		} else if i/80 == 11 && h > ints(shore)[i] {
			t.Fatalf("a gully in the shore is made up to %d", h)
		}
	}
}

func TestBreachCountsTheDepressionsThatItLeaves(t *testing.T) {
	ground := drawn("999999999", "900919989", "909919999", "999999999")
	for depth, want := range map[fixed.Length]string{0: "3 depressions", 5: "2 depressions", 100: ""} {
		got := strings.Join(check(t, breachV1, ground, args{"max_depth": depth}).Warnings, "")
		if !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("with max_depth = %v it warns %q, want %q", depth, got, want)
		}
	}
}

func TestScratchCoversOutlets(t *testing.T) {
	ground := land(400, 400, func(col, row int) int32 { return int32(row - col) })
	given := args{"height": ground, "outlets": eastOnly(t, ground)}
	for _, def := range []stage.Definition{fillV1, routeV1} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		out, err := stagetest.Run(t, def, stagetest.Case{Grid: ground.Grid, Args: given})
		runtime.ReadMemStats(&after)
		used := int(after.TotalAlloc - before.TotalAlloc)
		for _, f := range out.Outputs {
			used -= len(f.Data)
		}
		if err != nil || used > def.Schema.Scratch*ground.Grid.Len() {
			t.Errorf("%s declares %d bytes a sample and uses %d: %v", def.Schema.Name, def.Schema.Scratch, used/ground.Grid.Len(), err)
		}
	}
}
