package macro

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage/stagetest"
)

func maskValues(out stagetest.Outcome) []uint16 {
	return field.Samples[uint16](out.Outputs["mask"].Data)
}

func smoothStep(from, to, x float64) float64 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}

// wantMask compares a mask on offOrigin with a function of the position in metres.
func wantMask(t *testing.T, out stagetest.Outcome, tolerance float64, want func(x, z float64) float64) {
	t.Helper()
	for i, m := range maskValues(out) {
		if x, z := float64(i%200-60), float64(i/200-40); math.Abs(float64(m)/kernel.One-want(x, z)) > tolerance {
			t.Fatalf("at %v, %v the mask is %.4f, want %.4f", x, z, float64(m)/kernel.One, want(x, z))
		}
	}
}

func TestBandsOfHeightAndSlope(t *testing.T) {
	ground := stagetest.Heights(offOrigin, func(col, row int) int32 { return int32(300*col + 400*row) })
	wantMask(t, checkOn(t, maskHeightV1, stagetest.Args{
		"height": ground, "above": [2]fixed.Length{10_000, 30_000}, "below": [2]fixed.Length{60_000, 90_000}, "range": [2]fixed.Ratio{fixed.One, fixed.One / 2},
	}), 2e-4, func(x, z float64) float64 {
		h := 0.3*(x+60) + 0.4*(z+40)
		return 1 - smoothStep(10, 30, h)*(1-smoothStep(60, 90, h))/2
	})
	wantMask(t, checkOn(t, maskSlopeV1, stagetest.Args{"height": ground, "above": [2]fixed.Angle{20_000, 45_000}}), 1e-3,
		func(_, _ float64) float64 { return smoothStep(math.Tan(math.Pi/9), 1, 0.5) })
	level := stagetest.Heights(offOrigin, func(int, int) int32 { return 0 })
	wantMask(t, checkOn(t, maskSlopeV1, stagetest.Args{"height": level, "below": [2]fixed.Angle{5000, 9000}}), 0, func(_, _ float64) float64 { return 1 })
	wantMask(t, checkOn(t, maskHeightV1, stagetest.Args{"height": level, "above": [2]fixed.Length{}}), 0, func(_, _ float64) float64 { return 0 })
}

func TestNoisePatchesCoverWhatTheyAreAsked(t *testing.T) {
	checkOn(t, maskNoiseV1, stagetest.Args{"mask": eastward(offOrigin)})
	checkOn(t, maskBlurV1, stagetest.Args{"mask": eastward(offOrigin)})
	for _, percent := range []int{0, 5, 30, 50, 85, 100} {
		g, covered := field.Grid{Cols: 300, Rows: 300, Spacing: 1000}, 0
		for _, m := range maskValues(runOn(t, maskNoiseV1, g, stagetest.Args{"wavelength": 9 * fixed.Metre, "coverage": fixed.Ratio(percent) * fixed.One / 100})) {
			if m >= kernel.One/2 {
				covered++
			}
		}
		if got := float64(covered) / 900; math.Abs(got-float64(percent)) > min(2.5, float64(percent), float64(100-percent)) {
			t.Errorf("%d%% covers %.1f%%", percent, got)
		}
	}
}

func TestDistanceIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{0, 1, 12, 150} {
		var points [][2]int
		for range count {
			points = append(points, [2]int{random.IntN(200), random.IntN(170)})
		}
		area := stagetest.Mask(offOrigin, func(int, int) uint16 { return kernel.One/2 - 1 })
		for _, p := range points {
			field.Samples[uint16](area.Data)[p[1]*200+p[0]]++
		}
		out := checkOn(t, maskDistanceV1, stagetest.Args{"mask": area, "far": fixed.Length(40_500)})
		for i, got := range field.Samples[int32](out.Outputs["distance"].Data) {
			want := 40_500.0
			for _, p := range points {
				dx, dz := p[0]-i%200, p[1]-i/200
				want = min(want, math.Sqrt(float64(dx*dx+dz*dz)*1e6))
			}
			if got != int32(want) {
				t.Fatalf("with %d points, sample %d is %d away, want %.1f", count, i, got, want)
			}
		}
	}
	wantMask(t, checkOn(t, maskDistanceV1, stagetest.Args{"far": 30 * fixed.Metre}), 2e-4, func(x, z float64) float64 {
		return smoothStep(0, 30, min(x+60, 139-x)) * smoothStep(0, 30, min(z+40, 129-z))
	})
	wantMask(t, checkOn(t, maskDistanceV1, stagetest.Args{"mask": eastward(offOrigin), "inside": true, "ease": false, "far": 30 * fixed.Metre}), 1e-4,
		func(x, _ float64) float64 { return min(max(x-21, 0)/30, 1) })
}

func TestShapesFadeWithTheirDistance(t *testing.T) {
	box := func(x, z, w, h float64) float64 { return math.Hypot(max(math.Abs(x)-w, 0), max(math.Abs(z)-h, 0)) }
	one := func(args stagetest.Args) []stagetest.Row { return []stagetest.Row{{ID: 1, Args: args}} }
	args := stagetest.Args{
		"feather":   10 * fixed.Metre,
		"circle":    one(stagetest.Args{"at": kernel.Point{-30_000, -10_000}, "radius": 15 * fixed.Metre, "value": fixed.One / 2}),
		"rectangle": one(stagetest.Args{"at": kernel.Point{80_000, 10_000}, "size": [2]fixed.Length{80_000, 40_000}, "angle": 30 * fixed.Degree}),
		"polygon":   one(stagetest.Args{"points": []kernel.Point{{-90_000, 60_000}, {10_000, 60_000}, {10_000, 120_000}, {-90_000, 120_000}}}),
		"band":      one(stagetest.Args{"points": []kernel.Point{{0, 100_000}, {50_000, 100_000}, {100_000, 100_000}}, "width": 8 * fixed.Metre}),
	}
	moved := func(by float64) func(x, z float64) float64 {
		return func(x, z float64) float64 {
			sin, cos := math.Sincos(math.Pi / 6)
			d := min(box((x-80)*cos+(z-10)*sin, (z-10)*cos-(x-80)*sin, 40, 20), box(x+40, z-90, 50, 30), box(x-50, z-100, 50, 0)-4)
			return max(1-smoothStep(0, 10, d-by), (1-smoothStep(15, 25, math.Hypot(x+30, z+10)-by))/2)
		}
	}
	regular := checkOn(t, maskShapeV1, args)
	wantMask(t, regular, 1e-3, moved(0))
	args["irregularity"], args["wavelength"] = 6*fixed.Metre, 30*fixed.Metre
	ragged := maskValues(checkOn(t, maskShapeV1, args))
	for i, m := range ragged {
		if x, z, v := float64(i%200-60), float64(i/200-40), float64(m)/kernel.One; v > moved(6)(x, z)+1e-3 || v < moved(-6)(x, z)-1e-3 {
			t.Fatalf("at %v, %v the outline has moved too far", x, z)
		}
	}
	if slices.Equal(ragged, maskValues(regular)) {
		t.Error("the outlines did not move")
	}
}

func TestMaskTermsFoldInOrder(t *testing.T) {
	southward := stagetest.Mask(offOrigin, func(_, row int) uint16 { return kernel.Mask(int64(row) * 256) })
	for op, formula := range map[string]func(a, b float64) float64{
		"multiply": func(a, b float64) float64 { return a * (1 + b) / 2 }, "min": func(a, b float64) float64 { return min(a, (1+b)/2) },
		"max": func(a, b float64) float64 { return max(a, b/2) }, "add": func(a, b float64) float64 { return min(a+b/2, 1) },
		"subtract": func(a, b float64) float64 { return max(a-b/2, 0) },
	} {
		wantMask(t, checkOn(t, maskCombineV1, stagetest.Args{"mask": eastward(offOrigin), "invert": true, "term": []stagetest.Row{
			{ID: 1, Args: stagetest.Args{"mask": southward, "op": op, "weight": fixed.One / 2, "invert": true}}, {ID: 2, Args: stagetest.Args{"mask": southward}},
		}}), 1e-4, func(x, z float64) float64 {
			south := min((z+40)/128, 1)
			return formula(1-min(max((x+10)/64, 0), 1), 1-south) * south
		})
	}
}
