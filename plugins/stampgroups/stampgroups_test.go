package stampgroups

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

type args = stagetest.Args

const m = fixed.Metre

var (
	grid  = field.Grid{X: -100 * m, Z: -80 * m, Cols: 201, Rows: 161, Spacing: m}
	kinds = []string{"mound", "ridge", "outcrop", "crater", "dune"}
)

// table numbers its rows from 1.
func table(rows ...args) (all []stagetest.Row) {
	for i, row := range rows {
		all = append(all, stagetest.Row{ID: uint32(i + 1), Args: row})
	}
	return all
}

func land(g field.Grid, metres func(x, z float64) float64) field.Field {
	return stagetest.Heights(g, func(col, row int) int32 {
		x, z := g.Position(field.Sample{Col: col, Row: row})
		return int32(math.Round(1000 * metres(float64(x)/1000, float64(z)/1000)))
	})
}

func level(_, _ float64) float64   { return 0 }
func rolling(x, z float64) float64 { return x/5 + 6*math.Sin(x/17)*math.Cos(z/13) }

func heightsOf(out stagetest.Outcome) field.Raster[int32] {
	return field.View[int32](out.Outputs["height"])
}

func stampsOf(t *testing.T, out stagetest.Outcome) (all []records.Stamp) {
	t.Helper()
	packed, err := field.ParseTable(out.Outputs["stamps"].Data)
	if err != nil || packed.Unpack(&all) != nil {
		t.Fatal("the stamps cannot be read:", err)
	}
	return all
}

func run(t *testing.T, def stage.Definition, g field.Grid, seed uint64, a args) stagetest.Outcome {
	t.Helper()
	out, err := stagetest.Run(t, def, stagetest.Case{Grid: g, Seed: seed, Args: a})
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// check adds to stagetest.Check that only unprotected ground within a record's radius changes.
func check(t *testing.T, def stage.Definition, a args) stagetest.Outcome {
	t.Helper()
	out := stagetest.Check(t, def, stagetest.Case{Grid: grid, Args: a})
	ground, _ := a["height"].(field.Field)
	protect, protected := a["protect"].(field.Field)
	stamps, changed := stampsOf(t, out), false
	for i, h := range field.Samples[int32](ground.Data) {
		if h == heightsOf(out).Values[i] {
			continue
		}
		changed = true
		x, z := grid.Position(field.Sample{Col: i % grid.Cols, Row: i / grid.Cols})
		if protected && field.Samples[uint16](protect.Data)[i] == one ||
			!slices.ContainsFunc(stamps, func(s records.Stamp) bool { return fixed.Hypot(s.X-x, s.Z-z) <= s.Radius }) {
			t.Fatalf("(%v, %v) changed", x, z)
		}
	}
	if !changed {
		t.Fatal("nothing changed")
	}
	return out
}

func stripes() field.Field {
	return stagetest.Mask(grid, func(col, _ int) uint16 { return uint16(col / 9 % 3 * one / 2) })
}

func everyKind(zone args) args {
	var stamps []args
	for _, kind := range kinds {
		stamps = append(stamps, args{"kind": kind, "radius": 6 * m, "level": fixed.One / 2})
	}
	zone["spacing"], zone["group"] = 30*m, table(args{"spread": 14 * m, "stamp": table(stamps...)})
	return zone
}

func TestZonesKeepTheirConditions(t *testing.T) {
	ground := land(grid, rolling)
	labels := stagetest.Heights(grid, func(_, row int) int32 { return int32(row / 40) })
	labels.Kind = field.KindLabel
	out := check(t, zonesV1, args{
		"height": ground, "subregion": labels, "protect": stripes(), "strength_mask": stripes(),
		"zone": table(everyKind(args{
			"subregions": []int{1, 2}, "elevation": [2]fixed.Length{-15 * m, 100 * m}, "slope": [2]fixed.Angle{0, 22 * fixed.Degree},
			"density_mask": stagetest.Mask(grid, func(col, _ int) uint16 { return uint16(min(max(170-col, 0), 1) * one) }),
		})),
	})
	for _, s := range stampsOf(t, out) {
		x, z := float64(s.X)/1000, float64(s.Z)/1000
		slope := math.Hypot(rolling(x+4, z)-rolling(x-4, z), rolling(x, z+4)-rolling(x, z-4)) / 8
		if z < -40.5 || z > 39.5 || x > 70 || x > -96 && (rolling(x, z) < -15.1 || slope > 0.43) || s.Parent == 0 {
			t.Errorf("%+v stands where it should not", s)
		}
	}
}

func TestZonesFollowTheirWeightsAndKeepTheirGaps(t *testing.T) {
	g := field.Grid{Cols: 41, Rows: 41, Spacing: 100 * m}
	only := func(kind string, weight fixed.Ratio) args {
		return args{"weight": weight * fixed.One, "members": [2]int{4, 4}, "gap": fixed.One, "stamp": table(args{"kind": kind})}
	}
	zone := args{"spacing": 100 * m, "density": fixed.One / 2, "group": table(only("mound", 3), only("ridge", 0), only("dune", 1))}
	clusters, count, ids := map[int64][]records.Stamp{}, map[string]int{}, map[int64]bool{}
	for _, s := range stampsOf(t, run(t, zonesV1, g, 1, args{"height": land(g, level), "zone": table(zone)})) {
		for _, o := range clusters[s.Parent] {
			if d := fixed.Hypot(s.X-o.X, s.Z-o.Z); d < s.Radius+o.Radius || d > 120*m || s.Kind != o.Kind || ids[s.ID] {
				t.Fatalf("%+v and %+v are not siblings", s, o)
			}
		}
		if clusters[s.Parent] == nil {
			count[s.Kind]++
		}
		clusters[s.Parent], ids[s.ID] = append(clusters[s.Parent], s), true
	}
	if math.Abs(float64(count["mound"]-630)) > 70 || math.Abs(float64(count["dune"]-210)) > 45 || count["ridge"] != 0 {
		t.Errorf("about 1,680 cells gave %v", count)
	}
}

func TestZonesOweNothingToTheWindowOrToOtherZones(t *testing.T) {
	stamp := func(g field.Grid, seed uint64, zones ...args) stagetest.Outcome {
		return run(t, zonesV1, g, seed, args{"height": land(g, rolling), "zone": table(zones...)})
	}
	part := grid.Grow(-23)
	whole, small := stamp(grid, 1, everyKind(args{})), stamp(part, 1, everyKind(args{}))
	for row := 8; row < part.Rows-8; row++ {
		if !slices.Equal(heightsOf(small).Row(row)[8:part.Cols-8], heightsOf(whole).Row(row + 23)[31:grid.Cols-31]) {
			t.Fatalf("the windows differ in row %d", row)
		}
	}
	first, both := stampsOf(t, whole), stampsOf(t, stamp(grid, 1, everyKind(args{}), everyKind(args{})))
	if !slices.Equal(first, both[:len(first)]) || both[len(first)].X == first[0].X || stampsOf(t, stamp(grid, 2, everyKind(args{})))[0].X == first[0].X {
		t.Error("a second zone moved or repeated the first, or the seed moved nothing")
	}
}

func TestProfiles(t *testing.T) {
	draw := func(a args) func(x, z fixed.Length) float64 {
		a["at"], a["radius"], a["height"] = kernel.Point{}, 60*m, 10*m
		h := heightsOf(check(t, authoredV1, args{"height": land(grid, level), "stamp": table(a)}))
		return func(x, z fixed.Length) float64 { return float64(kernel.Bilinear(h, x*m, z*m)) / 1000 }
	}
	for _, kind := range kinds {
		at, peak := draw(args{"kind": kind, "roughness": fixed.One}), 0.0
		for i := range fixed.Length(121 * 121) {
			x, z := i%121-60, i/121-60
			if peak = max(peak, at(x, z)); x*x+z*z > 59*59 && math.Abs(at(x, z)) > 0.05 {
				t.Fatalf("a rough %s ends in a step", kind)
			}
		}
		if peak < 8 || peak > 13 {
			t.Errorf("a %s of 10 m is %.1f m high", kind, peak)
		}
	}
	plain := fixed.Ratio(0)
	mound, crater := draw(args{"kind": "mound", "roughness": plain}), draw(args{"kind": "crater", "roughness": plain})
	ridge := draw(args{"kind": "ridge", "roughness": plain, "rotation": 90 * fixed.Degree})
	file := draw(args{"kind": "file", "format": "r16", "path": stage.Asset{0, 0, 0, 1, 0, 0, 0, 1}})
	for name, pair := range map[string][2]float64{
		"mound": {mound(18, -24), 10 * 0.75 * 0.75}, "crater's floor": {crater(0, 0), -6}, "crater's rim": {crater(0, 27), 9.6},
		"ridge's side": {ridge(25, 0), 0}, "ridge's crest": {ridge(0, 30) / ridge(0, 0), 0.75 * 0.75},
		"file": {file(30, 0), 7.5}, "file's rim": {file(0, 48), 2.5},
	} {
		if math.Abs(pair[0]-pair[1]) > 0.03 {
			t.Errorf("the %s is %.2f, not %.2f", name, pair[0], pair[1])
		}
	}
}

func settlement() args {
	return args{"kind": "flatten", "at": kernel.Point{-40 * m, 0}, "size": [2]fixed.Length{60 * m, 20 * m}, "rotation": 90 * fixed.Degree, "absolute": true, "height": -5 * m}
}

func TestAuthoredStampsFoldInOrderAndSurviveTheSeed(t *testing.T) {
	ground := land(grid, func(x, z float64) float64 { return x/5 + math.Cos(z*math.Pi) })
	a := args{"height": ground, "stamp": table(
		settlement(),
		args{"kind": "raise", "at": kernel.Point{-40 * m, 20 * m}, "radius": 4 * m, "falloff": 4 * m, "height": 2 * m},
		args{"kind": "smooth", "at": kernel.Point{50 * m, -40 * m}},
		args{"kind": "outcrop", "at": kernel.Point{50 * m, 50 * m}, "height": 9 * m},
	)}
	h := heightsOf(check(t, authoredV1, a))
	for _, c := range [][3]fixed.Length{{-31, -29, -5000}, {-50, 30, -5000}, {-40, 20, -3000}, {-34, 20, -4000}, {-14, 0, -1800}, {50, -40, 10_000}} {
		if got := kernel.Bilinear(h, c[0]*m, c[1]*m); math.Abs(float64(got-int64(c[2]))) > 10 {
			t.Errorf("(%d, %d) is at %d, not %d", c[0], c[1], got, c[2])
		}
	}
	if !slices.Equal(h.Values, heightsOf(run(t, authoredV1, grid, 99, a)).Values) {
		t.Error("the seed changed the stamps")
	}
	a["protect"], a["strength_mask"] = stripes(), stripes()
	check(t, authoredV1, a)
}

func TestRoadsKeepTheirGradeAndSpareASettlement(t *testing.T) {
	const grade = 0.08
	roads := table(
		// From the settlement round a hairpin, and then across itself.
		args{"grade": fixed.Ratio(grade * 1e6), "points": []kernel.Point{{-40 * m, 0}, {30 * m, 10 * m}, {80 * m, 0}, {82 * m, 10 * m}, {40 * m, 50 * m}, {10 * m, -90 * m}}},
		args{"grade": fixed.Ratio(grade * 1e6), "points": []kernel.Point{{-110 * m, -60 * m}, {90 * m, -50 * m}}},
	)
	for seed := range uint64(4) {
		rough := run(t, zonesV1, grid, seed, args{"height": land(grid, rolling), "zone": table(everyKind(args{}))})
		town := run(t, authoredV1, grid, seed, args{"height": rough.Outputs["height"], "stamp": table(settlement())})
		a := args{"height": town.Outputs["height"], "protect": town.Outputs["mask"], "road": roads}
		out := check(t, corridorV1, a)
		h, bed, paved := heightsOf(out), field.Samples[uint16](out.Outputs["bed"].Data), 0
		if kernel.Bilinear(h, -35*m, m) != -5000 || !slices.Equal(h.Values, heightsOf(run(t, corridorV1, grid, 99, a)).Values) {
			t.Error("the settlement moved, or the seed changed the road")
		}
		for i := range len(bed) - grid.Cols - 1 {
			east, south := i+1, i+grid.Cols
			if east%grid.Cols == 0 || min(bed[i], bed[east], bed[south], bed[south+1]) < one {
				continue
			}
			paved++
			for _, corner := range [2]int{east, south} {
				if slope := math.Hypot(float64(h.Values[corner]-h.Values[i]), float64(h.Values[corner]-h.Values[south+1])) / 1000; slope > grade {
					t.Fatalf("seed %d: a triangle at sample %d has a grade of %.3f", seed, i, slope)
				}
			}
		}
		if paved < 2000 {
			t.Errorf("only %d cells are paved", paved)
		}
	}
}

func TestMistakesNameTheirRemedy(t *testing.T) {
	only := func(name string, row args) args { return args{name: table(row)} }
	for _, c := range []struct {
		def  stage.Definition
		args args
		want string
	}{
		{zonesV1, only("zone", args{"subregions": []int{1}}), "zone 1: it lists subregions"},
		{zonesV1, only("zone", only("group", args{"members": [2]int{3, 2}})), "group 1: members is [3, 2]"},
		{zonesV1, only("zone", only("group", only("stamp", args{"kind": "file"}))), "stamp 1: path and"},
		{zonesV1, only("zone", args{"spacing": m, "group": table(args{"spread": 5000 * m, "stamp": table(args{})})}), "would try more than"},
		{zonesV1, only("zone", args{"spacing": 4 * m, "group": table(args{"stamp": table(args{"radius": 150 * m})})}), "times over"},
		{authoredV1, only("stamp", args{"kind": "dune", "at": kernel.Point{}, "size": [2]fixed.Length{m, m}}), "size is for"},
		{corridorV1, only("road", args{"points": []kernel.Point{{}}}), "two places or more"},
		{corridorV1, args{"protect": stripes(), "road": table(args{"points": []kernel.Point{{-90 * m, 0}, {90 * m, 0}}})}, "cannot meet protected ground"},
	} {
		c.args["height"] = land(grid, rolling)
		if _, err := stagetest.Run(t, c.def, stagetest.Case{Grid: grid, Args: c.args}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, not %q", err, c.want)
		}
	}
}

func TestExtremes(t *testing.T) {
	for _, spacing := range []fixed.Length{1, m, 10_000 * m << 10} {
		g := field.Grid{Cols: 2, Rows: 2, Spacing: spacing}
		ground := stagetest.Heights(g, func(col, row int) int32 { return int32(1-(col+row)%2*2) * field.MaxHeight })
		var stamps []args
		for _, kind := range append([]string{"flatten", "raise", "smooth"}, kinds...) {
			stamps = append(stamps,
				args{"kind": kind, "at": kernel.Point{}, "radius": 100_000 * m, "height": 10_000 * m, "bowl": 20 * fixed.One, "rim": fixed.One / 20, "roughness": fixed.One},
				args{"kind": kind, "at": kernel.Point{}, "radius": m / 10, "height": -m, "aspect": fixed.Ratio(1), "falloff": 0 * m, "level": fixed.One})
		}
		for _, def := range Plugin().Stages {
			stagetest.Check(t, def, stagetest.Case{Grid: g, Args: args{"height": ground}})
		}
		stagetest.Check(t, authoredV1, stagetest.Case{Grid: g, Args: args{"height": ground, "stamp": table(stamps...)}})
		stagetest.Check(t, corridorV1, stagetest.Case{Grid: g, Args: args{"height": ground, "road": table(
			args{"points": []kernel.Point{{}, {}}, "grade": fixed.Ratio(0), "shoulder": 0 * m},
			args{"points": []kernel.Point{{-500_000 * m, -500_000 * m}, {500_000 * m, 500_000 * m}}, "width": 200 * m, "shoulder": 1000 * m},
		)}})
	}
}
