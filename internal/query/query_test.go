package query

import (
	"math/rand/v2"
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
	whole, err := w.Snapshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	within := func(n int64) fixed.Length { return fixed.Length(random.Int64N(2*n)-n) * 250 }
	for i := range 900 {
		q := Query{Kind: Kinds[i%len(Kinds)], At: []fixed.Length{within(50), within(50)}}
		if q.moves() {
			q.At, q.From, q.To = nil, []fixed.Length{within(50), 3000 + within(8), within(50)}, []fixed.Length{within(50), 2000 + within(8), within(50)}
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
		want, _ := request.Answer(t.Context(), whole)
		got, err := request.Answer(t.Context(), some)
		if diff := cmp.Diff(want, got); err != nil || diff != "" || !q.moves() && len(some.Coords()) > 4 {
			t.Fatalf("%+v with %d tiles: %v\n%s", q, len(some.Coords()), err, diff)
		}
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"queries": [{"at": [1, 2]}]}`:                                              `unknown field "at"`,
		`{"queries": [{"at_mm": [1.5, 2]}]}`:                                         "whole millimetres",
		`{"queries": [{"at_mm": [1, 2]}, {"at_mm": []}]}`:                            "query 2: point needs at_mm, with x and z",
		`{"queries": [{"at_mm": [-9223372036854775808, 2]}]}`:                        "at_mm must be within",
		`{"queries": [{"kind": "sweep", "from_mm": [0, 0, 0], "to_mm": [0, 0, 0]}]}`: "sweep needs radius_mm",
		`{"queries": []} {}`:                                                         "more follows",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
