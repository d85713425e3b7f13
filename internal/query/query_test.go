package query

import (
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func TestTheTilesThatAQueryNeedsGiveTheSameAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	ground := field.Raster[int32]{Grid: field.Grid{X: -9000, Z: -11_000, Cols: 42, Rows: 39, Spacing: 500}}
	for range ground.Len() {
		ground.Values = append(ground.Values, random.Int32N(2000))
	}
	plan := &stagegraph.Plan{Version: 1, Domain: stagegraph.Domain{Grid: ground.Grid, Tile: 4}}
	w, err := world.New(t.Context(), 1, world.Parts{Plan: plan, Ground: ground, Range: stagegraph.Range{Max: 2000}})
	if err != nil {
		t.Fatal(err)
	}
	whole, err := w.Snapshot(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	within := func(n int64) fixed.Length { return fixed.Length(random.Int64N(2*n)-n) * 250 }
	for i := range 550 {
		q := Query{Kind: Kinds[i%len(Kinds)], At: []fixed.Length{within(50), within(50)}}
		if q.moves() {
			q.At, q.From, q.To = nil, []fixed.Length{within(50), 3000 + within(8), within(50)}, []fixed.Length{within(50), 2000 + within(8), within(50)}
		}
		if q.inside() {
			q.At = []fixed.Length{within(50), within(12), within(50)}
		}
		if q.Kind == Sweep {
			q.Radius, q.Axis = new(fixed.Length(700)), []fixed.Length{within(9), 0, within(9)}
		}
		request := Request{[]Query{q}}
		needs, some := request.Needs(&w.Manifest), whole
		for _, c := range whole.Coords() {
			if !needs(c) {
				some = some.Without(c)
			}
		}
		want, _ := request.Answer(t.Context(), whole, nil)
		got, err := request.Answer(t.Context(), some, nil)
		if diff := cmp.Diff(want, got); err != nil || diff != "" || len(q.At) == 2 && len(some.Coords()) > 4 {
			t.Fatalf("%+v with %d tiles: %v\n%s", q, len(some.Coords()), err, diff)
		}
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	const sweep = `{"queries": [{"kind": "sweep", "from_mm": [0, 0, 0], "to_mm": [0, 0, 0], "radius_mm": 1, `
	for text, want := range map[string]string{
		`{"queries": [{"at": [1, 2]}]}`:                                              `query 1: there is no member "at"`,
		`{"queries": [{"at_mm": [1.5, 2]}]}`:                                         "whole millimetres",
		`{"queries": [{"at_mm": [1, 2]}, {"at_mm": []}]}`:                            "query 2: point needs at_mm, with x and z",
		`{"queries": [{"at_mm": [-9223372036854775808, 2]}]}`:                        "at_mm must be within",
		`{"queries": [{"kind": "sweep", "from_mm": [0, 0, 0], "to_mm": [0, 0, 0]}]}`: "sweep needs radius_mm",
		`{"queries": [{"at_mm": [1, 2]}, {"at_mm": [null, 2]}]}`:                     "query 2: null is not a length",
		`{"queries": [{"at_mm": ["1", 2]}]}`:                                         `"1" is not a length`,
		`{"queries": [{"at_mm": [1e30, 2]}]}`:                                        "at_mm must be within",
		`{"queries": [{"at_mm": 5}]}`:                                                "at_mm cannot be a JSON number",
		`{"queries": [{"at_mm": [1, 2]}, ]}`:                                         "query 2: this is not JSON",
		`{"queries": [{"at_mm": [1, 2]}`:                                             "ends early",
		`{"queries": [{"at_mm": [1, 2]}], "queries": []}`:                            "no other member",
		`{}`:                                    `must be {"queries"`,
		`[{"at_mm": [1, 2]}]`:                   `must be {"queries"`,
		sweep + `"height_mm": 100003}]}`:        "height_mm must be at most",
		sweep + `"axis_mm": [0, -100001, 0]}]}`: "axis_mm must be within",
		`{"queries": [{"at_mm": [` + strings.Repeat("0,", MaxQueryBytes) + `0]}]}`: "query 1: it is longer",
		`{"queries": []} {}`: "more follows",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestEveryMemberIsReadHoweverItsNumbersAreSpelled(t *testing.T) {
	got, err := Parse([]byte(`{"queries": [{"at_mm": [1000.0, -2e3], "radius_mm": null},
		{"kind": "sweep", "from_mm": [1, 2, 36028797018963967], "to_mm": [4, 5, 6], "radius_mm": 7, "height_mm": 80},
		{"kind": "sweep", "from_mm": [1, 2, 3], "to_mm": [4, 5, 6], "radius_mm": 7, "axis_mm": [8, 9, 10]}]}`))
	type list = []fixed.Length
	want := Request{[]Query{
		{At: list{1000, -2000}},
		{Kind: Sweep, From: list{1, 2, world.MaxPosition - 1}, To: list{4, 5, 6}, Radius: new(fixed.Length(7)), Height: new(fixed.Length(80))},
		{Kind: Sweep, From: list{1, 2, 3}, To: list{4, 5, 6}, Radius: new(fixed.Length(7)), Axis: list{8, 9, 10}},
	}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

// Three bytes of text make a whole Query, so reading them all would take 40 times the request's size.
func TestReadingStopsAtTheFirstBadQuery(t *testing.T) {
	data := []byte(`{"queries": [` + strings.Repeat("{},", MaxQueries) + `{}]}`)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Parse(data)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err == nil || used > uint64(len(data)) {
		t.Errorf("got %v, after taking %d bytes", err, used)
	}
}
