package poi

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

type args = stagetest.Args

func TestEndsPassTheGatesInTheirBands(t *testing.T) {
	l := layoutOf(t, stagetest.Check(t, layoutV1, layoutCase(rolling, 1, args{"spawns": 3, "extractions": 2})))
	if len(l.Spawns) != 3 || len(l.Extractions) != 2 || len(l.POIs) != 14 || len(l.Routes) != 2+3+14 || len(l.Stamps) != 3*19 {
		t.Fatalf("%d spawns, %d extractions, %d POIs, %d routes, %d stamps", len(l.Spawns), len(l.Extractions), len(l.POIs), len(l.Routes), len(l.Stamps))
	}
	relief := func(x, z, half float64) float64 {
		low, high := math.Inf(1), math.Inf(-1)
		for dz := -half; dz <= half; dz += 2 {
			for dx := -half; dx <= half; dx += 2 {
				low, high = min(low, rolling(x+dx, z+dz)), max(high, rolling(x+dx, z+dz))
			}
		}
		return high - low
	}
	for _, s := range slices.Concat(l.Spawns, l.Extractions) {
		x, z := where(s.X, s.Z)
		slope := math.Atan(math.Hypot(rolling(x+0.5, z)-rolling(x-0.5, z), rolling(x, z+0.5)-rolling(x, z-0.5))) * 180 / math.Pi
		if s.Role == layout.RoleSpawn && z < 600 || s.Role == layout.RoleExtraction && z > 200 || slope > 3 || relief(x, z, 4) > 1 || relief(x, z, 32) > 10 {
			t.Errorf("%+v has a slope of %.1f°", s, slope)
		}
	}
}

func TestALedgeOnAMountainsideIsNoSpawn(t *testing.T) {
	ledges := func(_, z float64) float64 { return 4*math.Floor(z/24) + 4*max(math.Mod(z, 24)-14, 0)/10 }
	if reason := rejection(t, layoutV1, layoutCase(ledges, 1, args{"broad_relief": 7 * m})); !strings.Contains(reason, "flat enough for the spawn") {
		t.Error(reason)
	}
	decide(t, ledges, 1, args{"broad_relief": 20 * m, "pois": 0})
}

func TestStartsFollowTheGoldenAngle(t *testing.T) {
	l := decide(t, plane, 1, args{"players": 40})
	spawn, goal := l.Spawns[0], l.Extractions[0]
	for i, s := range l.Starts {
		x, z := float64(s.X-spawn.X), float64(s.Z-spawn.Z)
		turn := float64(spawn.Yaw)/1000*math.Pi/180 + float64(i)*math.Pi*(3-math.Sqrt(5))
		radius := 2500 * math.Sqrt(float64(i))
		facing := math.Atan2(float64(goal.Z-s.Z), float64(goal.X-s.X))*180/math.Pi + 360
		if math.Hypot(x-radius*math.Cos(turn), z-radius*math.Sin(turn)) > 5 || radius > float64(spawn.Width)/2 || math.Abs(facing-float64(s.Yaw)/1000) > 0.01 {
			t.Errorf("start %d is %+v", i, s)
		}
		for _, other := range l.Starts[:i] {
			if fixed.Hypot(s.X-other.X, s.Z-other.Z) < 2498 {
				t.Errorf("start %d crowds another", i)
			}
		}
	}
	if len(l.Starts) != 40 {
		t.Errorf("%d starts", len(l.Starts))
	}
}

func TestGreedyTakesTheFarthestPlace(t *testing.T) {
	l := decide(t, plane, 1, args{"mode": "greedy", "pois": 6})
	sites := sitesOf(l)
	for n := 2; n < len(sites); n++ {
		nearest := func(s layout.Site) float64 {
			return apart(s, slices.MinFunc(sites[:n], func(a, b layout.Site) int { return int(1000 * (apart(a, s) - apart(b, s))) }))
		}
		best := 0.0
		for z := 48 * m; z <= 752*m; z += 8 * m {
			for x := 48 * m; x <= 752*m; x += 8 * m {
				best = max(best, nearest(layout.Site{X: testGrid.X + x, Z: testGrid.Z + z}))
			}
		}
		// A platform keeps off the roads, and the candidates are thinned.
		if got := nearest(sites[n]); got < 0.9*best {
			t.Errorf("POI %d is %.0f m from the rest, and could be %.0f m", sites[n].ID, got, best)
		}
	}
}

func TestVoronoiEvensOutWhatEachPOIServes(t *testing.T) {
	// Lloyd's method lowers the mean squared distance to the nearest point.
	energy := func(passes int) (sum float64) {
		l := decide(t, plane, 2, args{"lloyd_passes": passes})
		for z := 36 * m; z < 768*m; z += 8 * m {
			for x := 36 * m; x < 768*m; x += 8 * m {
				nearest := math.Inf(1)
				for _, s := range l.POIs {
					nearest = min(nearest, apart(s, layout.Site{X: testGrid.X + x, Z: testGrid.Z + z}))
				}
				sum += nearest * nearest / (92 * 92)
			}
		}
		return sum
	}
	// Hexagons, which nothing beats, give 0.160 of each one's area.
	if rough, relaxed, ideal := energy(0), energy(6), 0.160*736*736/14; relaxed > 0.8*rough || relaxed > 1.2*ideal {
		t.Errorf("%.0f m² after six passes, %.0f before, and %.0f at best", relaxed, rough, ideal)
	}
}

func TestSatellitesRingTheirStrongholds(t *testing.T) {
	catalogue := cells(args{"name": "hut"}, args{"name": "keep", "role": "stronghold", "limit": 2})
	l := decide(t, plane, 3, args{"mode": "stronghold", "strongholds": 2, "pois": 12, "ring": 100 * m, "cell": catalogue})
	for _, s := range l.POIs {
		if s.ID <= 2 {
			if s.Cell != "keep" || s.Parent != 0 {
				t.Errorf("%+v is no stronghold", s)
			}
		} else if s.Parent != (s.ID-1)%2+1 || math.Abs(apart(s, l.POIs[s.Parent-1])-100) > 12 {
			t.Errorf("%+v is off its ring", s)
		}
	}
}

func TestEachTypeFindsItsPlace(t *testing.T) {
	for _, c := range []struct {
		cell   args
		ground land
		x, z   float64
	}{
		{args{"type": "tower"}, func(x, z float64) float64 { return 30 * bump(x, z, 250, 420, 110) }, 250, 420},
		{args{"type": "bunker"}, func(x, z float64) float64 { return 40 * (bump(x, z, 420, 380, 60) + bump(x, z, 600, 380, 60)) }, 510, 380},
		{args{"type": "airfield", "footprint": [2]fixed.Length{150 * m, 20 * m}, "relief": 8 * m}, func(x, z float64) float64 {
			calm := min(max(math.Abs(x-300)-90, math.Abs(z-450)-20, 0)/60, 1)
			return 3 * calm * math.Sin(x/17) * math.Sin(z/19+x/50)
		}, 300, 450},
	} {
		c.cell["name"] = "wanted"
		l := decide(t, c.ground, 1, args{"pois": 1, "cell": cells(c.cell), "type_weight": 20 * fixed.One, "flat_slope": 8 * fixed.Degree})
		if x, z := where(l.POIs[0].X, l.POIs[0].Z); math.Hypot(x-c.x, z-c.z) > 45 {
			t.Errorf("the %s is at (%.0f, %.0f), not near (%.0f, %.0f)", c.cell["type"], x, z, c.x, c.z)
		}
	}
}

func TestTheSeedPicksAnEcologyAndPinsHold(t *testing.T) {
	catalogue := cells(
		args{"name": "igloo", "ecology": "arctic"}, args{"name": "oasis", "ecology": "sandy"}, args{"name": "shed"},
		args{"name": "forge", "ecology": "magma", "asset": `Game/Cells/"Forge" é`, "limit": 1, "scale": 2 * fixed.One,
			"footprint": [2]fixed.Length{20 * m, 30 * m}, "entrance": "left", "entrance_offset": 4 * m})
	picked := map[string]bool{}
	for seed := range uint64(8) {
		l := decide(t, plane, seed, args{"pois": 5, "cell": catalogue, "ecologies": []string{"arctic", "sandy"}, "pin": []stagetest.Row{{ID: 4, Args: args{"cell": "forge"}}}})
		ecology, used := l.Rules[0].Ecology, map[string]int{}
		picked[ecology] = true
		for _, s := range l.POIs {
			used[s.Ecology]++
		}
		if used[ecology] != 2 || used[""] != 2 || used["magma"] != 1 {
			t.Errorf("in %s: %v", ecology, used)
		}
		forge := l.POIs[3]
		sin, cos := math.Sincos(float64(forge.Yaw) / 1000 * math.Pi / 180)
		x, z := float64(forge.EntranceX-forge.X), float64(forge.EntranceZ-forge.Z)
		if ahead, right := x*cos+z*sin, z*cos-x*sin; forge.Asset != `Game/Cells/"Forge" é` || forge.Scale != 2*fixed.One || math.Hypot(ahead-4000, right+15000) > 2 {
			t.Errorf("%+v has its entrance %.0f mm ahead and %.0f to the right", forge, ahead, right)
		}
	}
	if len(picked) != 2 {
		t.Error(picked)
	}
}

func TestMistakesInTheCatalogueAreErrorsAndNotRejections(t *testing.T) {
	pinned := func(id uint32, name string) []stagetest.Row {
		return []stagetest.Row{{ID: id, Args: args{"cell": name}}}
	}
	for want, a := range map[string]args{
		"a name of its own":     {"cell": cells(args{"name": "a"}, args{"name": "a"})},
		"off the end":           {"cell": cells(args{"name": "a", "entrance_offset": 9 * m})},
		"names no POI":          {"cell": cells(args{"name": "a"}), "pin": pinned(15, "a")},
		"not a cell of role":    {"cell": cells(args{"name": "a", "role": "spawn"}), "pin": pinned(1, "a")},
		"11 short of cells":     {"cell": cells(args{"name": "a", "limit": 3})},
		`"wet", the catalogue`:  {"cell": cells(args{"name": "a", "ecology": "dry"}, args{"name": "b", "ecology": "wet", "limit": 1})},
		"lower margin":          {"margin": 300 * m},
		"swap them":             {"spawn_band": [2]fixed.Ratio{fixed.One, 0}},
		"three traversal cells": {"cell_size": 400 * m},
	} {
		_, err := stagetest.Run(t, layoutV1, layoutCase(plane, 1, a))
		if r := (*stage.Rejection)(nil); err == nil || errors.As(err, &r) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// river runs from west to east, 14 m wide.
func river(depth float64) (ground, water land) {
	water = func(_, z float64) float64 { return depth * max(1-(z-400)*(z-400)/49, 0) }
	return func(x, z float64) float64 { return 10 - water(x, z) - 0.3*max(1-math.Abs(z-400)/30, 0) }, water
}

func TestRiversAreFordedOrBridged(t *testing.T) {
	for kind, depth := range map[string]float64{layout.Ford: 0.4, layout.Bridge: 2.5} {
		ground, water := river(depth)
		l := decide(t, ground, 1, args{"water": water.on(testGrid), "pois": 4, "bridge_asset": "truss"})
		for _, r := range l.Routes[:2] {
			if !slices.ContainsFunc(l.Crossings, func(c layout.Crossing) bool {
				_, from := where(c.X0, c.Z0)
				_, to := where(c.X1, c.Z1)
				return c.Route == r.ID && c.Kind == kind && (c.Asset == "truss") == (kind == layout.Bridge) && from > 405 && to < 395 && min(c.Y0, c.Y1) > c.Level
			}) {
				t.Errorf("the %s route has no %s among %+v", r.Kind, kind, l.Crossings)
			}
		}
		stagetest.Check(t, checkV1, checkCase(l, stagetest.Check(t, bakeV1, bakeCase(l, ground, water))))
	}
}

func TestUnplayableLandIsRejected(t *testing.T) {
	riverbed, water := river(2.5)
	wall := func(_, z float64) float64 { return 30 * min(max(z-400, 0)/10, 1) }
	gorge := func(x, z float64) float64 {
		return min(max(math.Abs(x-400)-16-max(math.Abs(z-400)-260, 0), 0)*3, 60) * (1 + 0.2*math.Sin(z/3))
	}
	// Flat ground is left only where pits are.
	pitted := func(x, z float64) float64 {
		if math.Hypot(math.Mod(x, 32)-16, math.Mod(z, 32)-16) < 5 {
			return -3
		}
		return 0
	}
	for _, c := range []struct {
		want   string
		ground land
		args   args
	}{
		{"the extraction is disconnected", wall, nil},
		{"the extraction is disconnected", riverbed, args{"water": water.on(testGrid), "span": 10 * m}},
		{"overlaps the primary's corridor", gorge, nil},
		{"POI 1 is unreachable", rolling, args{"cell": cells(args{"name": "a", "footprint": [2]fixed.Length{200 * m, 200 * m}, "relief": m})}},
		{"near a trap", pitted, nil},
	} {
		if reason := rejection(t, layoutV1, layoutCase(c.ground, 1, c.args)); !strings.Contains(reason, c.want) {
			t.Errorf("got %q, want %q", reason, c.want)
		}
	}
	decide(t, pitted, 1, args{"trap_area": 100000, "pois": 0})
}

func TestRoutesUseTheOnlyGapAndAvoidTheMask(t *testing.T) {
	wall := func(x, z float64) float64 {
		return 20 * max(1-math.Abs(z-400)/10, 0) * min(max(math.Abs(x-150)-20, 0)/5, 1)
	}
	avoid := stagetest.Mask(testGrid, func(col, _ int) uint16 { return uint16(min(col/300, 1) << 15) })
	l := decide(t, wall, 4, args{"avoid": avoid})
	for _, r := range l.Routes {
		for i := range r.X {
			if x, z := where(r.X[i], r.Z[i]); math.Abs(z-400) < 8 && math.Abs(x-150) > 19 || x > 600 {
				t.Errorf("route %d passes (%.0f, %.0f)", r.ID, x, z)
			}
			if i > 0 && float64(abs(r.Y[i]-r.Y[i-1])) > 0.225*float64(fixed.Hypot(r.X[i]-r.X[i-1], r.Z[i]-r.Z[i-1]))+2 {
				t.Errorf("route %d is over its grade at point %d", r.ID, i)
			}
		}
	}
}

func TestCellsAreNeverFinerThanSamples(t *testing.T) {
	coarse := testGrid
	coarse.Cols, coarse.Rows, coarse.Spacing = 129, 129, 16*m
	out := stagetest.Check(t, layoutV1, stagetest.Case{Grid: coarse, Args: args{"height": land(rolling).on(coarse)}})
	if l := layoutOf(t, out); l.Rules[0].Cell != 16*m || len(l.POIs) != 14 {
		t.Errorf("%+v, %d POIs", l.Rules, len(l.POIs))
	}
}

func TestSlopeIsMeasuredAcrossACell(t *testing.T) {
	fine := testGrid
	fine.Spacing = m / 2
	// Each half-metre facet of this cobble is at 45°, and each 2 m cell is level.
	cobble := stagetest.Heights(fine, func(col, _ int) int32 { return int32(col%2) * 500 })
	c := stagetest.Case{Grid: fine, Args: args{"height": cobble, "pois": 0, "corridor": 5 * m}}
	if _, err := stagetest.Run(t, layoutV1, c); err != nil {
		t.Error(err)
	}
	c.Args["cell_size"] = m / 2
	rejection(t, layoutV1, c)
}

// Random land is seldom playable, so the test of every stage at its bounds rarely gets past the first gate.
func TestPlayableLandSurvivesAnyParameterAtItsBounds(t *testing.T) {
	ground, water := river(2.5)
	small := testGrid
	small.Cols, small.Rows, small.Spacing = 161, 161, 5*m
	for _, p := range layoutV1.Schema.Params {
		for _, n := range []int64{p.Min, p.Max} {
			value := map[stage.Type]any{stage.TypeInteger: int(n), stage.TypeLength: fixed.Length(n), stage.TypeRatio: fixed.Ratio(n), stage.TypeAngle: fixed.Angle(n)}[p.Type]
			if value == nil || len(p.Dims) > 0 {
				continue
			}
			a := args{"height": ground.on(small), "water": water.on(small), "pois": 4, "strongholds": 2, "mode": []string{"voronoi", "stronghold", "greedy"}[len(p.Name)%3]}
			a[p.Name] = value
			out, err := stagetest.Run(t, layoutV1, stagetest.Case{Grid: small, Args: a})
			if err == nil {
				l := layoutOf(t, out)
				_, err = stagetest.Run(t, bakeV1, stagetest.Case{Grid: small, Args: args{"height": a["height"], "stamps": l.Stamps, "routes": l.Routes, "rules": l.Rules}})
			}
			if r := (*stage.Rejection)(nil); err != nil && !errors.As(err, &r) && !strings.Contains(err.Error(), "three traversal cells") && p.Name != "margin" {
				t.Errorf("%s = %v: %v", p.Name, value, err)
			}
		}
	}
}
