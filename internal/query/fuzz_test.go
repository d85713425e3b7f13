package query

import (
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func FuzzQueries(f *testing.F) {
	ground := field.Raster[int32]{Grid: field.Grid{X: -4000, Z: -4000, Cols: 18, Rows: 15, Spacing: 500}}
	for i := range int32(ground.Len()) {
		ground.Values = append(ground.Values, i*i%2000)
	}
	plan := &stagegraph.Plan{Version: 1, Domain: stagegraph.Domain{Grid: ground.Grid, Tile: 4}}
	w, err := world.New(f.Context(), 1, world.Parts{Plan: plan, Ground: ground, Range: stagegraph.Range{Max: 2000}})
	if err != nil {
		f.Fatal(err)
	}
	s, err := w.Snapshot(f.Context(), nil)
	if err != nil {
		f.Fatal(err)
	}
	for _, query := range []string{
		`"at_mm":[1e3,-2e3]`, `"kind":"density","at_mm":[1,2e2,3]`, `"kind":"clearance","at_mm":[1,25e2,3]`,
		`"kind":"raycast","from_mm":[-1e10,3e3,1],"to_mm":[1e10,-1e1,1e2]`, `"kind":"sight","from_mm":[1,3e3,1],"to_mm":[1e3,-1e1,1e2],"surface":"top"`,
		`"kind":"sweep","from_mm":[1,3e3,3],"to_mm":[4e3,-5e2,6],"radius_mm":7e1,"height_mm":8e2`,
		`"kind":"sweep","from_mm":[1,3e3,3],"to_mm":[4e3,-5e2,6],"radius_mm":7e1,"axis_mm":[8e1,9,1e2],"accuracy":"exact"`,
	} {
		f.Add([]byte(`{"queries":[{` + query + `}]}`))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := Parse(data)
		if err != nil {
			return
		}
		r.Needs(&w.Manifest)(world.TileCoord{})
		if response, err := r.Answer(t.Context(), s, nil); err == nil && len(response.Answers) != len(r.Queries) {
			t.Errorf("%d queries got %d answers", len(r.Queries), len(response.Answers))
		}
	})
}
