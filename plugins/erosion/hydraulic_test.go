package erosion

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

func TestHydraulicConservesMassAndWaterWithEveryMask(t *testing.T) {
	for _, border := range []string{"closed", "open"} {
		args := stagetest.Args{
			"height": crags(cragGrid), "protect": blotches(cragGrid, 1), "hardness": blotches(cragGrid, 2), "strength_mask": blotches(cragGrid, 3),
			"rain_mask": blotches(cragGrid, 4), "border": border, "depth": fixed.Length(40), "steps": 8, "rain": 10 * fixed.One,
		}
		out := stagetest.Check(t, hydraulicV1, stagetest.Case{Grid: cragGrid, Args: args})
		b := audit(t, args, out)
		if border == "open" && (b.MaterialOut == 0 || b.WaterOut == 0) || b.WaterEvaporated == 0 || slices.Max(millimetresOf(out, "wear").Values) != 40 {
			t.Errorf("%s: too little happened: %+v", border, b)
		}
	}
}

func TestRainOnALevelFloorOnlyPonds(t *testing.T) {
	g := field.Grid{Cols: 4, Rows: 3, Spacing: 500}
	args := stagetest.Args{"height": stagetest.Heights(g, func(_, _ int) int32 { return -7 }), "border": "closed", "evaporation": fixed.Ratio(0)}
	if b := audit(t, args, stagetest.Check(t, hydraulicV1, stagetest.Case{Grid: g, Args: args})); b.WaterLeft != 12*40*2000 {
		t.Errorf("40 s at 2 mm a second left %+v", b)
	}
}

// The reference has real numbers and no parallel work, and scatters where the solver gathers.
func TestPipesStayPositiveAndFollowASerialReference(t *testing.T) {
	const dt, dx, steps = 0.05, 2.0, 200
	g := cragGrid
	s := &hydraulicStage{
		Ground: field.Height{Raster: field.View[int32](crags(g))}, Strength: fixed.One, Rain: 10 * fixed.One, Capacity: 4 * fixed.One,
		Erosion: fixed.One / 2, Deposition: fixed.One / 4, Evaporation: fixed.One / 50, Depth: 100 * fixed.Metre,
		Timestep: fixed.One / 20, MaxSubsteps: 1, Border: "closed",
	}
	p, n := newPipes(s), g.Len()
	bed, water, load, speeds := make([]float64, n), make([]float64, n), make([]float64, n), make([][2]float64, n)
	for i, h := range s.Ground.Values {
		bed[i] = float64(h) / 1000
	}
	for range steps {
		if err := p.step(t.Context(), &stage.Env{Workers: 3}); err != nil || slices.Min(p.now.water) < 0 || slices.Min(p.now.sediment) < 0 {
			t.Fatalf("water or sediment is negative, or: %v", err)
		}
		oldWater, oldLoad, descent := slices.Clone(water), slices.Clone(load), make([]float64, n)
		for i := range n {
			for axis, j := range [2]int{i + 1, i + g.Cols} {
				if j >= n || axis == 0 && j%g.Cols == 0 {
					continue
				}
				a, b := bed[i]+oldWater[i], bed[j]+oldWater[j]
				depth := max(a, b) - max(bed[i], bed[j])
				v := (speeds[i][axis] + 9.81*dt*(a-b)/dx) * depth / (depth + dt*(depth+0.05))
				speeds[i][axis] = v
				from, to := i, j
				if v < 0 {
					from, to, v = j, i, -v
				}
				water[from], water[to] = water[from]-oldWater[from]*v*dt/dx, water[to]+oldWater[from]*v*dt/dx
				load[from], load[to] = load[from]-oldLoad[from]*v*dt/dx, load[to]+oldLoad[from]*v*dt/dx
				descent[from] += v * max(bed[from]-bed[to], 0) / dx
			}
		}
		for i := range n {
			spare := 4*water[i]*descent[i] - load[i]
			cut := dt * (max(spare, 0)/2 + min(spare, 0)/4)
			bed[i], load[i], water[i] = bed[i]-cut, load[i]+cut, water[i]*(1-dt/50)+0.01*dt
		}
	}
	var change, miss float64
	for i, h := range s.Ground.Values {
		change += math.Abs(bed[i] - float64(h)/1000)
		miss += math.Abs(bed[i] - float64(p.now.bed[p.index(i%g.Cols, i/g.Cols)])/1e6)
	}
	if change < 0.01*float64(n) || miss > change/100 {
		t.Errorf("the bed changed by %.1f m in all, and misses the reference by %.1f m", change, miss)
	}
}

func TestTheSameStormAtAnotherSpacingOrTimestep(t *testing.T) {
	wear := func(spacing fixed.Length, perSecond int) float64 {
		g := field.Grid{Cols: int(64_000/spacing) + 1, Rows: int(64_000/spacing) + 1, Spacing: spacing}
		out, err := stagetest.Run(t, hydraulicV1, stagetest.Case{Grid: g, Args: stagetest.Args{
			"height": crags(g), "timestep": fixed.One / fixed.Ratio(perSecond), "steps": 20 * perSecond,
		}})
		if err != nil {
			t.Fatal(err)
		}
		return meanOf(millimetresOf(out, "wear").Values)
	}
	usual := wear(2000, 1)
	for name, other := range map[string]float64{"spacing": wear(1000, 1), "timestep": wear(2000, 10)} {
		if usual < 10 || math.Abs(other-usual) > usual/8 {
			t.Errorf("the mean wear is %.1f mm, and %.1f mm at a finer %s", usual, other, name)
		}
	}
}

func TestHydraulicFailsRatherThanClamps(t *testing.T) {
	for want, args := range map[string]stagetest.Args{
		"max_substeps is 2; raise it":     {"max_substeps": 2},
		"keep their product at 1 or less": {"erosion": 2 * fixed.One},
		"the solver is unstable at":       {"capacity": 1000 * fixed.One, "rain": 50 * fixed.One, "depth": 100 * fixed.Metre},
	} {
		args["height"] = crags(cragGrid)
		if _, err := stagetest.Run(t, hydraulicV1, stagetest.Case{Grid: cragGrid, Args: args}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, not %q", err, want)
		}
	}
}
