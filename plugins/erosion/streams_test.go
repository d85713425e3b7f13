package erosion

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/hydro"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

var valleyGrid = field.Grid{X: -400_000, Z: -8000, Cols: 97, Rows: 81, Spacing: 8000}

func evenMask(g field.Grid, v uint16) field.Field {
	return stagetest.Mask(g, func(int, int) uint16 { return v })
}

func millimetresOf(out stagetest.Outcome, name string) field.Raster[int32] {
	return field.View[int32](out.Outputs[name])
}

func grow(t *testing.T, g field.Grid, args stagetest.Args) field.Raster[int32] {
	t.Helper()
	args["uplift"] = evenMask(g, kernel.One)
	out, err := stagetest.Run(t, upliftV1, stagetest.Case{Grid: g, Seed: 3, Args: args})
	if err != nil {
		t.Fatal(err)
	}
	return millimetresOf(out, "height")
}

func meanOf(values []int32) (mean float64) {
	for _, v := range values {
		mean += float64(v) / float64(len(values))
	}
	return mean
}

// The fit routes the result afresh, with the drainage plugin's own code.
func TestGrownLandDrainsAndKeepsTheStreamPowerLaw(t *testing.T) {
	g := field.Grid{Cols: 161, Rows: 161, Spacing: 10_000}
	for _, concavity := range []float64{0.3, 0.6} {
		land := grow(t, g, stagetest.Args{
			"concavity": fixed.Ratio(concavity * 1e6), "steepness": fixed.One / 10, "talus": 80 * fixed.Degree, "hillside": fixed.Length(0), "creep": fixed.Ratio(0), "effort": 3 * fixed.One,
		})
		ways, area := kernel.New[uint8](g), kernel.New[int32](g)
		pits, err := hydro.Route(t.Context(), &stage.Env{}, ways, land)
		if err != nil || hydro.Accumulate(t.Context(), &stage.Env{}, area, ways) != nil || pits > g.Len()/500 {
			t.Fatalf("%d pits, %v", pits, err)
		}
		var n, sx, sy, sxx, sxy float64
		for i, way := range ways.Values {
			if step := map[uint8]int{field.East: 1, field.West: -1, field.South: g.Cols, field.North: -g.Cols}[way]; step != 0 && area.Values[i] >= 20 && land.Values[i] > land.Values[i+step] {
				x, y := math.Log(float64(area.Values[i])/100), math.Log(float64(land.Values[i]-land.Values[i+step])/10_000)
				n, sx, sy, sxx, sxy = n+1, sx+x, sy+y, sxx+x*x, sxy+x*y
			}
		}
		slope := (n*sxy - sx*sy) / (n*sxx - sx*sx)
		if steepness := math.Exp((sy - slope*sx) / n); math.Abs(-slope-concavity) > 0.08 || math.Abs(steepness-0.1) > 0.02 {
			t.Errorf("the concavity is %.3f and the steepness %.3f, want %.1f and 0.1", -slope, steepness, concavity)
		}
	}
}

func TestUpliftHonoursReliefOutletsAndProtection(t *testing.T) {
	g := valleyGrid
	out := stagetest.Check(t, upliftV1, stagetest.Case{Grid: g, Args: stagetest.Args{
		"height": stagetest.Heights(g, func(int, int) int32 { return 5000 }), "uplift": evenMask(g, kernel.One), "relief": 120 * fixed.Metre, "floodplain": 80 * fixed.Metre,
		"outlets": stagetest.Mask(g, func(col, row int) uint16 {
			return kernel.Mask(kernel.One - kernel.One*int64(math.Abs(float64(col-41))+float64(row)))
		}),
		"protect": stagetest.Mask(g, func(col, row int) uint16 { return kernel.Mask(kernel.One * int64(3-col-row)) }),
	}})
	land := millimetresOf(out, "height")
	if outlet, kept, summit := land.Values[41], land.Values[1], slices.Max(land.Values); outlet != 5000 || kept != 5000 || summit != 125_000 {
		t.Errorf("the outlet is at %d, protected ground at %d and the summit at %d", outlet, kept, summit)
	}
	if far := meanOf(land.Row(g.Rows - 1)); far < 50_000 {
		t.Errorf("the closed edge is at %.0f mm on average, as if water left there", far)
	}
	flow := field.View[uint16](out.Outputs["flow"]).Values
	if want := (math.Log10(float64(g.Len())*64) - 2) / 5 * kernel.One; math.Abs(float64(flow[41])-want) > 3 {
		t.Errorf("the one outlet has the flow %d, want the whole domain's, %.0f", flow[41], want)
	}
	_, err := stagetest.Run(t, upliftV1, stagetest.Case{Grid: g, Args: stagetest.Args{"uplift": evenMask(g, 1), "outlets": evenMask(g, 0)}})
	if err == nil || !strings.Contains(err.Error(), "no outlet") {
		t.Errorf("with no outlet: %v", err)
	}
}

func TestHardRockStandsHigherAndACoarseRunShowsTheSameLand(t *testing.T) {
	g := field.Grid{Cols: 129, Rows: 129, Spacing: 8000}
	soft, hard := grow(t, g, stagetest.Args{"hardness": evenMask(g, kernel.One/4)}), grow(t, g, stagetest.Args{"hardness": evenMask(g, kernel.One)})
	if meanOf(hard.Values) < 1.5*meanOf(soft.Values) {
		t.Errorf("hard rock averages %.0f mm and soft %.0f", meanOf(hard.Values), meanOf(soft.Values))
	}
	fine, coarse := grow(t, g, stagetest.Args{}), grow(t, g.Coarsen(2), stagetest.Args{})
	var apart float64
	for i, h := range coarse.Values {
		apart += math.Abs(float64(h-fine.Row(i / 65 * 2)[i%65*2])) / float64(len(coarse.Values))
	}
	if apart > 0.2*meanOf(fine.Values) {
		t.Errorf("the two differ by %.0f mm on average, of %.0f", apart, meanOf(fine.Values))
	}
}

func TestStreamPowerCutsATablelandAndAccountsForIt(t *testing.T) {
	g := valleyGrid
	ground := stagetest.Heights(g, func(col, row int) int32 { return int32(min(row*40_000, 90_000) + col*row%7*100) })
	out := stagetest.Check(t, streamPowerV1, stagetest.Case{Grid: g, Args: stagetest.Args{
		"height": ground, "steepness": fixed.One / 2, "sediment": fixed.Ratio(0), "creep": fixed.Ratio(0),
		"outlets": stagetest.Mask(g, func(_, row int) uint16 { return kernel.Mask(kernel.One * int64(1-row)) }),
		"protect": stagetest.Mask(g, func(col, _ int) uint16 { return kernel.Mask(kernel.One * int64(4-col)) }),
	}})
	before, after, wear, deposit := field.View[int32](ground).Values, millimetresOf(out, "height").Values, millimetresOf(out, "wear").Values, millimetresOf(out, "deposit").Values
	standing, cut := 0, 0
	for i, h := range after {
		if h != before[i]-wear[i]+deposit[i] || h != before[i] && (i%g.Cols < 4 || i < g.Cols) {
			t.Fatalf("sample %d goes from %d to %d, with wear %d and deposit %d", i, before[i], h, wear[i], deposit[i])
		}
		if wear[i] > 30_000 {
			cut++
		} else if wear[i] < 2000 {
			standing++
		}
	}
	if cut < g.Len()/50 || standing < g.Len()/4 {
		t.Errorf("of %d samples, %d are cut deep and %d are left standing", g.Len(), cut, standing)
	}
}

func TestStreamPowerLeavesNoWallAlongAHighEdge(t *testing.T) {
	g := valleyGrid
	ground := stagetest.Heights(g, func(_, row int) int32 { return int32(row * 4000) })
	land := millimetresOf(stagetest.Check(t, streamPowerV1, stagetest.Case{Grid: g, Args: stagetest.Args{"height": ground}}), "height")
	if edge, within := meanOf(land.Row(g.Rows-1)), meanOf(land.Row(g.Rows-2)); edge > within || edge > 250_000 {
		t.Errorf("the high edge averages %.0f mm, and the row within it %.0f", edge, within)
	}
}

func TestStreamsSurviveTheExtremes(t *testing.T) {
	for _, g := range []field.Grid{{Cols: 2, Rows: 2, Spacing: 1}, {Cols: 2, Rows: 90, Spacing: 10_000_000}, {Cols: 50, Rows: 45, Spacing: 1}} {
		ground := stagetest.Heights(g, func(col, row int) int32 { return int32((col+row)%3-1) * field.MaxHeight })
		args := stagetest.Args{
			"height": ground, "steepness": 20 * fixed.One, "concavity": fixed.One * 9 / 10, "talus": 80 * fixed.Degree,
			"floodplain": 10_000 * fixed.Metre, "hillside": 10_000 * fixed.Metre, "effort": fixed.One / 10,
		}
		stagetest.Check(t, streamPowerV1, stagetest.Case{Grid: g, Args: args})
		args["uplift"], args["relief"] = evenMask(g, kernel.One), 10_000*fixed.Metre
		stagetest.Check(t, upliftV1, stagetest.Case{Grid: g, Args: args})
		if _, err := stagetest.Run(t, gulliesV1, stagetest.Case{Grid: g, Args: stagetest.Args{"height": ground, "wavelength": min(maxFurrowSamples*g.Spacing, 10_000*fixed.Metre), "amplitude": 1000 * fixed.Metre}}); err != nil {
			t.Error(err)
		}
	}
}

func TestGulliesRunDownTheSlopeAndLeaveLevelGround(t *testing.T) {
	g := field.Grid{X: -50_500, Z: -3000, Cols: 300, Rows: 300, Spacing: 500}
	for _, down := range [][2]int{{1, 0}, {0, -1}, {2, 1}} {
		// The ramp levels off over the last fifth of its run.
		ground := stagetest.Heights(g, func(col, row int) int32 { return int32(300 * min(down[0]*col+down[1]*row, 240*down[0])) })
		out := stagetest.Check(t, gulliesV1, stagetest.Case{Grid: g, Args: stagetest.Args{
			"height": ground, "wavelength": 6 * fixed.Metre, "amplitude": fixed.Metre / 2, "octaves": 2,
			"protect":        stagetest.Mask(g, func(_, row int) uint16 { return kernel.Mask(kernel.One * int64(3-row)) }),
			"amplitude_mask": stagetest.Mask(g, func(col, _ int) uint16 { return kernel.Mask(kernel.One * int64(col-2)) }),
		}})
		before, after := field.View[int32](ground), millimetresOf(out, "height")
		change := func(col, row int) float64 { return float64(after.Row(row)[col] - before.Row(row)[col]) }
		var along, across float64
		for row := 10; row < 130; row++ {
			for col := 10; col < 130; col++ {
				along += math.Abs(change(col+down[0], row+down[1]) - change(col, row))
				across += math.Abs(change(col-down[1], row+down[0]) - change(col, row))
				if math.Abs(change(col, row)) > 363 || change(col, 2) != 0 || change(2, row) != 0 || down[0] > 0 && change(col+160, row+160) != 0 && col > 110 {
					t.Fatalf("down %v: ground near (%d, %d) that should be left, or left within the amplitude, is not", down, col, row)
				}
			}
		}
		if across < 2*along || across < 120*120*20 {
			t.Errorf("down %v: the ground varies by %.0f across the slope and %.0f along it", down, across, along)
		}
	}
}
