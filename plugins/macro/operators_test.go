package macro

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

func TestMasksAndProtectionHoldEveryChangeBack(t *testing.T) {
	ground := rollingGround(offOrigin)
	other := stagetest.Heights(offOrigin, func(_, row int) int32 { return int32(300 * row) })
	protect := stagetest.Mask(offOrigin, func(_, row int) uint16 { return kernel.Mask(int64(row-100) * 1024) })
	for _, c := range []struct {
		def  stage.Definition
		mask string
		args stagetest.Args
	}{
		{noiseV1, "amplitude_mask", stagetest.Args{}},
		{ridgedV1, "amplitude_mask", stagetest.Args{}},
		{billowV1, "amplitude_mask", stagetest.Args{}},
		{dampedV1, "amplitude_mask", stagetest.Args{}},
		{cellularV1, "amplitude_mask", stagetest.Args{"mode": "value", "wavelength": 20 * fixed.Metre, "bevel": 3 * fixed.Metre}},
		{dunesV1, "amplitude_mask", stagetest.Args{"wind": -130 * fixed.Degree}},
		{warpV1, "amplitude_mask", stagetest.Args{"amplitude": 12 * fixed.Metre, "wavelength": 60 * fixed.Metre}},
		{blendV1, "mask", stagetest.Args{"other": other}},
		{combineV1, "strength_mask", stagetest.Args{"other": other, "op": "smooth_min"}},
		{blurV1, "strength_mask", stagetest.Args{}},
		{terraceV1, "strength_mask", stagetest.Args{"offset": other}},
		{remapV1, "strength_mask", stagetest.Args{"points": [][2]fixed.Length{{0, 0}, {9000, 100}, {20_000, 50_000}}}},
	} {
		t.Run(c.def.Schema.Name, func(t *testing.T) {
			c.args["height"], c.args[c.mask] = ground, stagetest.Mask(offOrigin, func(int, int) uint16 { return kernel.One })
			if c.def.Schema.Name != "blend" {
				delete(c.args, c.mask)
			}
			free, before := heightsOf(checkOn(t, c.def, c.args)), field.Samples[int32](ground.Data)
			c.args[c.mask], c.args["protect"] = eastward(offOrigin), protect
			for i, h := range heightsOf(checkOn(t, c.def, c.args)) {
				if col, row := i%200, i/200; (col <= 50 || row >= 132) && h != before[i] || col >= 114 && row <= 100 && max(h-free[i], free[i]-h) > 1 {
					t.Fatalf("column %d of row %d is %d; it was %d, and is %d when free", col, row, h, before[i], free[i])
				}
			}
			if slices.Equal(free, before) {
				t.Error("nothing changed")
			}
		})
	}
}

func TestCombineMatchesItsFormulas(t *testing.T) {
	ground := rollingGround(offOrigin)
	round := func(a, b float64) float64 { return math.Pow(max(10_000-math.Abs(a-b), 0), 2) / 40_000 }
	for op, formula := range map[string]func(a, b float64) float64{
		"add": func(a, b float64) float64 { return a + b }, "subtract": func(a, b float64) float64 { return a - b },
		"min": math.Min, "max": math.Max,
		"smooth_min": func(a, b float64) float64 { return min(a, b) - round(a, b) },
		"smooth_max": func(a, b float64) float64 { return max(a, b) + round(a, b) },
	} {
		got := heightsOf(runOn(t, combineV1, offOrigin, stagetest.Args{"height": ground, "op": op, "offset": 7 * fixed.Metre, "strength": fixed.One / 2}))
		for i, h := range field.Samples[int32](ground.Data) {
			if want := (float64(h) + formula(float64(h), 7000)) / 2; math.Abs(float64(got[i])-want) > 1 {
				t.Fatalf("%s of %d gives %d, want %.1f", op, h, got[i], want)
			}
		}
	}
}

// everyHeight has each millimetre from -10 m to 24 m, in order.
var everyHeight = stagetest.Heights(offOrigin, func(col, row int) int32 { return int32(200*row + col - 10_000) })

func TestRemapPassesThroughItsPointsAndNeverTurnsBack(t *testing.T) {
	points := [][2]fixed.Length{{-5000, -90_000}, {0, 0}, {4000, 10}, {4100, 60_000}, {9000, 60_000}, {20_000, 71_000}}
	got := heightsOf(runOn(t, remapV1, offOrigin, stagetest.Args{"height": everyHeight, "points": points}))
	for _, p := range append(points, [2]fixed.Length{-6000, -108_000}, [2]fixed.Length{23_000, 74_000}) {
		if got[p[0]+10_000] != int32(p[1]) {
			t.Errorf("%v gives %d, want %d", p[0], got[p[0]+10_000], p[1])
		}
	}
	if !slices.IsSorted(got) {
		t.Error("the curve turns back")
	}
}

func TestTerracesKeepTheOrderOfHeightsAndFollowTheOffset(t *testing.T) {
	args := stagetest.Args{"height": everyHeight, "step": 4 * fixed.Metre, "strength": fixed.One, "irregularity": fixed.One}
	got := heightsOf(runOn(t, terraceV1, offOrigin, args))
	level := 0
	for i := range got[1:] {
		if got[i] == got[i+1] {
			level++
		}
	}
	if share := 100 * level / len(got); !slices.IsSorted(got) || share < 55 || share > 72 {
		t.Errorf("%d%% is bench, or the order changed", share)
	}
	args["offset"] = stagetest.Heights(offOrigin, func(int, int) int32 { return 700 })
	for i, h := range heightsOf(runOn(t, terraceV1, offOrigin, args))[700:] {
		if h != got[i]+700 {
			t.Fatalf("raised beds give %d, want %d", h, got[i]+700)
		}
	}
}

func TestBlurAndResampleKeepARampAndLoseAChequer(t *testing.T) {
	fine := offOrigin
	fine.Cols, fine.Rows, fine.Spacing = 4*199+1, 4*169+1, 250
	chequer := stagetest.Heights(fine, func(col, row int) int32 { return int32(10*col - 30*row + 50 - (col+row)%2*100) })
	blurred := heightsOf(runOn(t, blurV1, fine, stagetest.Args{"height": chequer, "radius": 3 * fixed.Metre}))
	for i, h := range heightsOf(checkOn(t, resampleV1, stagetest.Args{"height": chequer})) {
		col, row := i%200*4, i/200*4
		if want := int32(10*col - 30*row); min(col, row, fine.Cols-col, fine.Rows-row) > 12 && (h != want || blurred[row*fine.Cols+col] != want) {
			t.Fatalf("sample %d is %d resampled and %d blurred, want %d", i, h, blurred[row*fine.Cols+col], want)
		}
	}
	ramp := stagetest.Heights(offOrigin, func(col, _ int) int32 { return int32(40 * col) })
	for i, h := range heightsOf(runOn(t, resampleV1, fine, stagetest.Args{"height": ramp})) {
		if h != int32(i%fine.Cols*10) {
			t.Fatalf("going finer, sample %d is %d", i, h)
		}
	}
}

func TestWarpIsBoundedSmoothAndExactOnAParabola(t *testing.T) {
	of := func(at func(col, row int) int32) []int32 {
		out := runOn(t, warpV1, offOrigin, stagetest.Args{"height": stagetest.Heights(offOrigin, at), "amplitude": 20 * fixed.Metre, "wavelength": 80 * fixed.Metre})
		if len(out.Warnings) > 0 {
			t.Error(out.Warnings)
		}
		return heightsOf(out)
	}
	// A warped ramp shows where each sample came from.
	xs, zs := of(func(col, _ int) int32 { return int32(256 * col) }), of(func(_, row int) int32 { return int32(256 * row) })
	bowl, farthest := of(func(col, row int) int32 { return int32(100 * (col*col + col*row)) }), 0.0
	for i := range xs {
		x, z := float64(xs[i])/256, float64(zs[i])/256
		farthest = max(farthest, math.Abs(x-float64(i%200)), math.Abs(z-float64(i/200)))
		if min(x, z, 198-x, 168-z) > 1 && math.Abs(float64(bowl[i])-100*(x*x+x*z)) > 4 {
			t.Fatalf("sample %d is %d, want %.1f", i, bowl[i], 100*(x*x+x*z))
		}
		if i%200 > 0 && xs[i] <= xs[i-1] {
			t.Fatalf("the ground folds or smears at sample %d", i)
		}
	}
	if bend := largestDifference(xs, 200, 2); farthest > 20 || farthest < 5 || bend > 40 {
		t.Errorf("samples move up to %.1f m, and the offsets bend by %d/256", farthest, bend)
	}
	out := runOn(t, warpV1, offOrigin, stagetest.Args{"height": everyHeight, "amplitude": 200 * fixed.Metre})
	if len(out.Warnings) != 1 || !strings.Contains(out.Warnings[0], "fold") {
		t.Errorf("a strong warp gives %q", out.Warnings)
	}
}

func TestOperatorsAndMasksExplainMistakes(t *testing.T) {
	for _, c := range []struct {
		def  stage.Definition
		args stagetest.Args
		want string
	}{
		{remapV1, stagetest.Args{"points": [][2]fixed.Length{{0, 0}}}, "two pairs"},
		{remapV1, stagetest.Args{"points": [][2]fixed.Length{{5, 0}, {5, 1}}}, "rising order"},
		{blurV1, stagetest.Args{"radius": 4000 * fixed.Metre}, "coarser resolution"},
		{maskHeightV1, stagetest.Args{"above": [2]fixed.Length{2, 1}}, "smaller first"},
		{maskSlopeV1, stagetest.Args{"above": [2]fixed.Angle{30, 40}, "below": [2]fixed.Angle{10, 20}}, "swap"},
		{maskDistanceV1, stagetest.Args{"near": 200 * fixed.Metre}, "swap"},
		{maskShapeV1, stagetest.Args{"polygon": []stagetest.Row{{ID: 4, Args: stagetest.Args{"points": []kernel.Point{}}}}}, "polygon 4 needs"},
		{maskShapeV1, stagetest.Args{"band": []stagetest.Row{{ID: 4, Args: stagetest.Args{"points": make([]kernel.Point, 600)}}}}, "limit is 4096"},
	} {
		if name := c.def.Schema.Name; name != "mask_shape" && name != "mask_distance" {
			c.args["height"] = everyHeight
		}
		if _, err := stagetest.Run(t, c.def, stagetest.Case{Grid: offOrigin, Args: c.args}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.def.Schema.Name, err, c.want)
		}
	}
}
