package surface

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage/stagetest"
)

func wood() rows {
	return rows{
		{ID: 1, Args: args{"asset": "oak", "spacing": 5 * m, "density": fixed.One * 4 / 5, "wavelength": 30 * m}},
		{ID: 2, Args: args{"asset": "fern", "spacing": 3 * m / 2, "wavelength": 30 * m, "height": [2]fixed.Length{0, 99 * m}}},
		{ID: 7, Args: args{"asset": "stone", "spacing": 3 * m, "slope": [2]fixed.Angle{10 * deg, 90 * deg}, "wavelength": 30 * m}},
	}
}

func scatter(t *testing.T, g field.Grid, a args) []records.Instance {
	t.Helper()
	out := stagetest.Check(t, scatterV1, stagetest.Case{Grid: g, Seed: 3, ID: 9, Args: a})
	return unpack[records.Instance](t, out.Outputs["instances"])
}

func keep(t *testing.T, all []records.Instance, wanted func(x, z float64) bool) []records.Instance {
	t.Helper()
	kept := slices.DeleteFunc(slices.Clone(all), func(p records.Instance) bool { return !wanted(float64(p.X)/1000, float64(p.Z)/1000) })
	if len(kept) < 100 {
		t.Fatalf("%d instances prove little", len(kept))
	}
	return kept
}

func TestScatterKeepsItsDistancesAndStandsOnTheGround(t *testing.T) {
	fine := field.Grid{X: grid.X, Z: grid.Z, Cols: 241, Rows: 201, Spacing: m / 2}
	all := keep(t, scatter(t, grid, args{"height": land(fine, hills), "species": wood()}), func(_, _ float64) bool { return true })
	spacing := map[string]fixed.Length{"oak": 5 * m, "fern": 3 * m / 2, "stone": 3 * m}
	for i, p := range all {
		near(t, "y", float64(p.Y)/1000, hills(float64(p.X)/1000, float64(p.Z)/1000), 0.006)
		if i > 0 && p.ID <= all[i-1].ID || p.Size < 6*m || p.Size > 12*m || p.Yaw < 0 || p.Yaw >= 360*deg {
			t.Fatalf("instance %d is %+v", i, p)
		}
		for _, q := range all[:i] {
			least := spacing[p.Asset]
			if p.Asset != q.Asset {
				least = min(least, spacing[q.Asset], 2*m)
			}
			if fixed.Hypot(p.X-q.X, p.Z-q.Z) < least {
				t.Fatalf("%+v and %+v are nearer than %v", p, q, least)
			}
		}
	}
}

func TestALocalChangeMovesNothingFarAway(t *testing.T) {
	before := scatter(t, grid, args{"height": land(grid, hills), "species": wood()})
	after := scatter(t, grid, args{"species": wood(), "height": land(grid, func(x, z float64) float64 {
		return hills(x, z) + 2*max(12-math.Hypot(x, z), 0)
	})})
	far := func(x, z float64) bool { return math.Hypot(x, z) > 12+2+2 }
	if slices.Equal(before, after) || !slices.Equal(keep(t, before, far), keep(t, after, far)) {
		t.Error("a mound must change what is near it, and nothing else")
	}
	for _, p := range after {
		if i := slices.IndexFunc(before, func(q records.Instance) bool { return q.ID == p.ID }); i >= 0 {
			if p.Y = before[i].Y; p != before[i] {
				t.Fatalf("%+v became %+v", before[i], p)
			}
		}
	}
}

func TestOverlappingWindowsAgree(t *testing.T) {
	other := field.Grid{X: -23 * m, Z: -71 * m, Cols: 130, Rows: 110, Spacing: m}
	shared := func(x, z float64) bool { return x > -23+5 && x < 60-5 && z > -40+5 && z < 38-5 }
	a := scatter(t, grid, args{"height": land(grid, hills), "species": wood()})
	b := scatter(t, other, args{"height": land(other, hills), "species": wood()})
	if !slices.Equal(keep(t, a, shared), keep(t, b, shared)) {
		t.Error("they differ")
	}
}

func TestDensityAndExclusions(t *testing.T) {
	place := func(own, shared args) []records.Instance {
		own["asset"], own["spacing"], own["clumping"] = "a", m, fixed.Ratio(0)
		shared["height"], shared["species"] = land(grid, level), rows{{ID: 1, Args: own}}
		return scatter(t, grid, shared)
	}
	full := float64(len(place(args{"density": fixed.One}, args{})))
	near(t, "sites for each square", full/(120*100), 0.4, 0.05)
	near(t, "the share taken", float64(len(place(args{"density": fixed.One / 4}, args{})))/full, 0.25, 0.02)

	coarse := grid.Coarsen(4)
	south := stagetest.Mask(coarse, func(_, row int) uint16 { return uint16(row / 20 * one) })
	north := stagetest.Mask(coarse, func(_, row int) uint16 { return uint16(one - min(row/3, 1)*one) })
	lake := land(coarse, func(x, _ float64) float64 { return max(x-40, 0) })
	for _, mask := range []string{"mask", "density_mask"} {
		all := place(args{mask: eastward(grid), "exclude": south}, args{"water": lake, "exclude": north})
		if len(keep(t, all, func(x, z float64) bool { return x > -40 && x < 40.001 && z > -32 && z < 40 })) != len(all) {
			t.Errorf("with %s, something stands where it is excluded", mask)
		}
	}
}

func TestScatterRefusesALatticeTooLarge(t *testing.T) {
	g := field.Grid{Cols: 2, Rows: 2, Spacing: 1000 * m}
	a := args{"height": land(g, level), "species": rows{{ID: 1, Args: args{"asset": "a", "spacing": m / 10}}}}
	if _, err := stagetest.Run(t, scatterV1, stagetest.Case{Grid: g, Args: a}); err == nil || !strings.Contains(err.Error(), "times across") {
		t.Errorf("got %v", err)
	}
}
