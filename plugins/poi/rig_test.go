package poi

import (
	"errors"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

const m = fixed.Metre

// testGrid is 800 m square, and does not start at the world's origin.
var testGrid = field.Grid{X: -300 * m, Z: 1000 * m, Cols: 401, Rows: 401, Spacing: 2 * m}

// land gives metres for a place, which is measured from the grid's corner.
type land func(x, z float64) float64

func plane(float64, float64) float64 { return 10 }

func rolling(x, z float64) float64 { return 9 * math.Sin(x/90) * math.Sin(z/70) }

func (l land) on(g field.Grid) field.Field {
	step := float64(g.Spacing) / 1000
	return stagetest.Heights(g, func(col, row int) int32 { return int32(math.Round(1000 * l(float64(col)*step, float64(row)*step))) })
}

func bump(x, z, atX, atZ, radius float64) float64 {
	return math.Exp(-((x-atX)*(x-atX) + (z-atZ)*(z-atZ)) / (radius * radius))
}

// where returns a record's place as a land takes it.
func where(x, z fixed.Length) (float64, float64) {
	return float64(x-testGrid.X) / 1000, float64(z-testGrid.Z) / 1000
}

func apart(a, b layout.Site) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Z-b.Z)) / 1000 }

func unpack[T any](t testing.TB, out stagetest.Outcome, name string, into *[]T) {
	t.Helper()
	table, err := field.ParseTable(out.Outputs[name].Data)
	if err = errors.Join(err, table.Unpack(into)); err != nil {
		t.Fatal(err)
	}
}

func layoutCase(ground land, seed uint64, args stagetest.Args) stagetest.Case {
	all := stagetest.Args{"height": ground.on(testGrid)}
	maps.Copy(all, args)
	return stagetest.Case{Grid: testGrid, Seed: seed, ID: 7, Args: all}
}

func decide(t testing.TB, ground land, seed uint64, args stagetest.Args) layout.Layout {
	t.Helper()
	out, err := stagetest.Run(t, layoutV1, layoutCase(ground, seed, args))
	if err != nil {
		t.Fatal(err)
	}
	return layoutOf(t, out)
}

func layoutOf(t testing.TB, out stagetest.Outcome) (l layout.Layout) {
	t.Helper()
	unpack(t, out, "spawns", &l.Spawns)
	unpack(t, out, "extractions", &l.Extractions)
	unpack(t, out, "pois", &l.POIs)
	unpack(t, out, "starts", &l.Starts)
	unpack(t, out, "routes", &l.Routes)
	unpack(t, out, "crossings", &l.Crossings)
	unpack(t, out, "stamps", &l.Stamps)
	unpack(t, out, "rules", &l.Rules)
	return l
}

func sitesOf(l layout.Layout) []layout.Site { return slices.Concat(l.Spawns, l.Extractions, l.POIs) }

func bakeCase(l layout.Layout, ground, water land) stagetest.Case {
	c := stagetest.Case{Grid: testGrid, Args: stagetest.Args{"height": ground.on(testGrid), "stamps": l.Stamps, "routes": l.Routes, "rules": l.Rules}}
	if water != nil {
		c.Args["water"] = water.on(testGrid)
	}
	return c
}

func checkCase(l layout.Layout, baked stagetest.Outcome) stagetest.Case {
	return stagetest.Case{Grid: testGrid, Args: stagetest.Args{
		"height": baked.Outputs["height"], "water": baked.Outputs["water"], "spawns": l.Spawns, "extractions": l.Extractions,
		"pois": l.POIs, "routes": l.Routes, "crossings": l.Crossings, "rules": l.Rules,
	}}
}

// rejection returns the reason for which a stage rejects a case, which must come with a sketch.
func rejection(t *testing.T, def stage.Definition, c stagetest.Case) string {
	t.Helper()
	_, err := stagetest.Run(t, def, c)
	var r *stage.Rejection
	if !errors.As(err, &r) || r.Sketch == nil {
		t.Fatalf("got %v, not a rejection with a sketch", err)
	}
	return r.Reason
}

func cells(rows ...stagetest.Args) (table []stagetest.Row) {
	for i, args := range rows {
		table = append(table, stagetest.Row{ID: uint32(i + 1), Args: args})
	}
	return table
}
