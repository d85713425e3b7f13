package poi

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

func sampleAt(x, z fixed.Length) int {
	return int((z-testGrid.Z+m)/(2*m))*testGrid.Cols + int((x-testGrid.X+m)/(2*m))
}

func TestBakeChangesOnlyWhatTheFootprintsCover(t *testing.T) {
	l := decide(t, rolling, 5, nil)
	c := bakeCase(l, rolling, nil)
	before, after := field.View[int32](land(rolling).on(testGrid)), field.View[int32](stagetest.Check(t, bakeV1, c).Outputs["height"])
	masks := stagetest.Check(t, footprintsV1, stagetest.Case{Grid: testGrid, Args: args{"stamps": l.Stamps, "routes": l.Routes, "verge": 16 * m}})
	cleared, platform := field.View[uint16](masks.Outputs["cleared"]), field.View[uint16](masks.Outputs["platform"])
	var changed int
	var area, wanted float64
	for i, h := range after.Values {
		if h != before.Values[i] {
			if changed++; cleared.Values[i] != field.MaskOne {
				t.Fatalf("sample %d changed, far from the layout", i)
			}
		}
		if platform.Values[i] == field.MaskOne {
			area += 4
			if !slices.ContainsFunc(sitesOf(l), func(s layout.Site) bool { return s.Y == fixed.Length(h) }) {
				t.Fatalf("sample %d is on a platform, at no site's level", i)
			}
		}
	}
	for _, s := range sitesOf(l) {
		wanted += float64(s.Length*s.Width) / 1e6
	}
	if changed < 2000 || math.Abs(area/wanted-1) > 0.1 {
		t.Errorf("%d samples changed; the platforms cover %.0f m², not %.0f", changed, area, wanted)
	}
}

func TestTheEarlierStampKeepsItsGround(t *testing.T) {
	x, z := testGrid.X+100*m, testGrid.Z+100*m
	l := layout.Layout{Rules: decide(t, plane, 1, args{"pois": 0}).Rules, Stamps: []layout.Stamp{
		{Order: 1, Kind: layout.Platform, X: x, Y: 12 * m, Z: z, Length: 20 * m, Width: 20 * m},
		{Order: 2, Kind: layout.Platform, X: x + 10*m, Y: 7 * m, Z: z, Length: 40 * m, Width: 10 * m},
		{Order: 3, Kind: layout.Transition, X: x, Y: 12 * m, Z: z, Length: 20 * m, Width: 20 * m, Reach: 10 * m},
	}}
	got := field.View[int32](stagetest.Check(t, bakeV1, bakeCase(l, plane, nil)).Outputs["height"]).Values
	// Halfway across the transition, which starts a sample and a half out, the ground is halfway.
	for at, want := range map[fixed.Length]int32{8 * m: 12000, 16 * m: 7000, -18 * m: 11000, -24 * m: 10000} {
		if h := got[sampleAt(x+at, z)]; abs(h-want) > 2 {
			t.Errorf("%v east of the middle the ground is %d, not %d", at, h, want)
		}
	}
}

func TestWaterKeepsItsSurface(t *testing.T) {
	level, water := river(2.5)
	// The river falls faster than a road's bed may tilt across.
	ground := land(func(x, z float64) float64 { return level(x, z) + 2*math.Sin(x/12)*bump(0, z, 0, 400, 60) })
	out := stagetest.Check(t, bakeV1, bakeCase(decide(t, ground, 1, args{"water": water.on(testGrid)}), ground, water))
	h, depth := field.View[int32](out.Outputs["height"]).Values, field.View[int32](out.Outputs["water"])
	was, deep, filled := field.View[int32](ground.on(testGrid)).Values, field.View[int32](water.on(testGrid)).Values, 0
	for i, d := range depth.Values {
		if deep[i] > 0 && (d == 0 || h[i]+d != was[i]+deep[i]) {
			t.Fatalf("the surface moved, or the ground rose out of it, at sample %d", i)
		}
		if d < deep[i] {
			filled++
		}
	}
	if filled == 0 || slices.Min(depth.Row(200)) < 80 {
		t.Errorf("%d samples were filled, and the middle of the river is %d mm deep somewhere", filled, slices.Min(depth.Row(200)))
	}
}

func TestCheckFindsWhatLaterStagesSpoil(t *testing.T) {
	l := decide(t, rolling, 2, nil)
	primary, poi := l.Routes[0], l.POIs[3]
	onRoad := sampleAt(primary.X[len(primary.X)/2], primary.Z[len(primary.X)/2])
	for want, spoil := range map[string]func(l *layout.Layout, c *stagetest.Case, ground, water []int32){
		"out of level":        func(_ *layout.Layout, _ *stagetest.Case, h, _ []int32) { h[sampleAt(poi.X, poi.Z)] += 3 },
		"domain.height_range": func(_ *layout.Layout, c *stagetest.Case, _, _ []int32) { c.HeightRange = &[2]int32{0, 1000} },
		"under water":         func(_ *layout.Layout, _ *stagetest.Case, _, w []int32) { w[sampleAt(poi.X, poi.Z)] = 10 },
		"route meets a slope": func(_ *layout.Layout, _ *stagetest.Case, h, _ []int32) { h[onRoad] += 6000 },
		"with no bridge":      func(_ *layout.Layout, _ *stagetest.Case, _, w []int32) { w[onRoad] = 700 },
		"is unreachable":      func(l *layout.Layout, c *stagetest.Case, _, _ []int32) { c.Args["routes"] = l.Routes[:len(l.Routes)-1] },
		"no alternate route":  func(l *layout.Layout, c *stagetest.Case, _, _ []int32) { c.Args["routes"] = l.Routes[:1] },
		"corridor by 100%": func(_ *layout.Layout, c *stagetest.Case, _, _ []int32) {
			twin := primary
			twin.Kind = layout.Alternate
			c.Args["routes"] = []layout.Route{primary, twin}
		},
		"there is a trap": func(_ *layout.Layout, _ *stagetest.Case, h, _ []int32) {
			// Behind the site, away from its road.
			middle := sampleAt(poi.X-(poi.EntranceX-poi.X)*5/2, poi.Z-(poi.EntranceZ-poi.Z)*5/2)
			for i := range 25 {
				h[middle+(i/5-2)*testGrid.Cols+i%5-2] = -20000
			}
		},
	} {
		baked, _ := stagetest.Run(t, bakeV1, bakeCase(l, rolling, nil))
		c := checkCase(l, baked)
		if _, err := stagetest.Run(t, checkV1, c); err != nil {
			t.Fatal(err)
		}
		spoil(&l, &c, field.View[int32](baked.Outputs["height"]).Values, field.View[int32](baked.Outputs["water"]).Values)
		if reason := rejection(t, checkV1, c); !strings.Contains(reason, want) {
			t.Errorf("got %q, want %q", reason, want)
		}
	}
}

// A client bakes whatever records a server sends.
func TestWildRecordsAreRefusedOrBakedWithoutAPanic(t *testing.T) {
	good, ground := decide(t, rolling, 1, args{"pois": 2}), land(rolling).on(testGrid)
	random, refused := rand.New(rand.NewPCG(1, 2)), 0
	for range 150 {
		l := layout.Layout{Stamps: slices.Clone(good.Stamps), Routes: slices.Clone(good.Routes), Rules: slices.Clone(good.Rules)}
		s, r := &l.Stamps[random.IntN(len(l.Stamps))], &l.Routes[random.IntN(len(l.Routes))]
		r.X, r.Y, r.Z = slices.Clone(r.X), slices.Clone(r.Y), r.Z[:len(r.Z)-random.IntN(20)/19]
		targets := []*fixed.Length{&s.X, &s.Y, &s.Z, &s.Length, &s.Width, &s.Reach, &r.Width, &r.X[1], &r.Y[1], &l.Rules[0].Cell}
		wild := []fixed.Length{math.MinInt64, math.MaxInt64, -1, 0, 1, 1 << 32, field.MaxHeight, -field.MaxHeight, 9000 * m, 300 * m}
		*targets[random.IntN(len(targets))], s.Yaw = wild[random.IntN(len(wild))], fixed.Angle(wild[random.IntN(len(wild))])
		for _, c := range []struct {
			stage.Definition
			args
		}{{bakeV1, args{"height": ground, "rules": l.Rules}}, {footprintsV1, args{}}} {
			c.args["stamps"], c.args["routes"] = l.Stamps, l.Routes
			if _, err := stagetest.Run(t, c.Definition, stagetest.Case{Grid: testGrid, Args: c.args}); err != nil {
				if refused++; strings.Contains(err.Error(), "panic") {
					t.Fatal(err)
				}
			}
		}
	}
	if refused < 50 || refused > 280 {
		t.Errorf("%d of 300 were refused", refused)
	}
}
