package world

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// scramble gives test data that is frozen, since the committed fixture is made of it.
func scramble(seed uint64, i int) uint32 {
	h := (seed<<32 + uint64(i) + 1) * 0x9E3779B97F4A7C15
	return uint32((h ^ h>>31) * 0xBF58476D1CE4E5B9 >> 32)
}

func values[T field.Element](grid field.Grid, at func(i int) T) []T {
	out := make([]T, grid.Len(), grid.Len()+8)
	for i := range out {
		out[i] = at(i)
	}
	return out
}

func table(rows int, seed uint64) []byte {
	column := field.Column{Name: "n", Type: field.IntColumn}
	for i := range rows {
		column.Ints = append(column.Ints, int64(i%7)-int64(seed))
	}
	return field.Table{Type: "numbers@1", Rows: rows, Columns: []field.Column{column}}.Encode()
}

// bareParts are those of a world with nothing but ground.
func bareParts(cols, rows, tile int, seed uint64) Parts {
	grid := field.Grid{X: -1500, Z: 2500, Cols: cols, Rows: rows, Spacing: 500}
	newStage := func(id uint32, name string, decides bool) stagegraph.Stage {
		return stagegraph.Stage{ID: id, Label: name, Uses: stagegraph.Uses{Plugin: "test", Type: name, Version: 1}, Owner: "o", Step: 1, Decides: decides}
	}
	return Parts{
		Name: "sample", Seeds: stagegraph.Seeds{Initial: 1<<63 + seed, Resolved: 1<<63 + seed}.Next(),
		Plan: &stagegraph.Plan{
			Version: 1, Owners: []string{"o"}, Retries: 3, Domain: stagegraph.Domain{Grid: grid, Tile: tile},
			Stages:  []stagegraph.Stage{newStage(1, "land", false), newStage(2, "sites", true)},
			Outputs: []stagegraph.Binding{{Name: "height", Link: stage.Link{Stage: 1, Output: "height"}}},
		},
		Ground: field.Raster[int32]{Grid: grid, Values: values(grid, func(i int) int32 { return int32(scramble(seed, i)%90_000) - 20_000 })},
		Range:  stagegraph.Range{Min: -20_000, Max: 70_000},
	}
}

// fullParts add a layout and an output of every kind, one of them coarse.
func fullParts(cols, rows, tile, records int, seed uint64) Parts {
	p := bareParts(cols, rows, tile, seed)
	grid, coarse := p.Ground.Grid, p.Ground.Coarsen(4)
	keep := func(name string, kind field.Kind, grid field.Grid, data []byte) {
		p.Others = append(p.Others, stage.Named{Name: name, Field: field.Field{Kind: kind, Grid: grid, Data: data}})
		p.Plan.Outputs = append(p.Plan.Outputs, stagegraph.Binding{Name: name, Link: stage.Link{Stage: 1, Output: name}})
	}
	extreme := func(i int) int32 { return []int32{-field.MaxHeight, field.MaxHeight, 0}[scramble(seed, i)%3] }
	keep("area", field.KindCount, grid, field.Bytes(values(grid, func(i int) int32 { return int32(i) })))
	keep("base", field.KindHeight, coarse, field.Bytes(values(coarse, extreme)))
	keep("flow", field.KindDirection, grid, values(grid, func(i int) uint8 { return 1 << (scramble(seed, i) % 9) }))
	keep("list", field.KindRecords, field.Grid{}, table(records, seed))
	keep("wet", field.KindMask, grid, field.Bytes(values(grid, func(i int) uint16 { return uint16(scramble(seed, i) % (field.MaskOne + 1)) })))
	keep("zone", field.KindLabel, grid, field.Bytes(values(grid, func(i int) int32 { return int32(scramble(seed, i)) })))
	slices.SortFunc(p.Plan.Outputs, func(a, b stagegraph.Binding) int { return strings.Compare(a.Name, b.Name) })
	p.Layout = []stagegraph.Decision{{Link: stage.Link{Stage: 2, Output: "sites"}, Records: table(2, seed)}}
	return p
}

func build(tb testing.TB, parts Parts) *World {
	tb.Helper()
	w, err := New(tb.Context(), 3, parts)
	check(tb, err)
	return w
}

// small has 2 × 2 tiles, the last ones cropped.
func small(tb testing.TB, seed uint64) *World { return build(tb, fullParts(8, 6, 4, 3, seed)) }

func save(tb testing.TB, w *World) string {
	tb.Helper()
	dir := filepath.Join(tb.TempDir(), "world")
	check(tb, w.Save(tb.Context(), dir, SaveOptions{Workers: 2}))
	return dir
}

func open(tb testing.TB, dir string) *Reader {
	tb.Helper()
	r, err := Open(dir)
	check(tb, err)
	tb.Cleanup(func() { _ = r.Close() })
	return r
}

// load reads a world that must be whole.
func load(tb testing.TB, dir string) *World {
	tb.Helper()
	r, err := Open(dir)
	check(tb, err)
	defer func() { check(tb, r.Close()) }()
	if found, err := r.Verify(tb.Context()); err != nil || len(found) > 0 {
		tb.Fatal(found, err)
	}
	w, err := r.Load(tb.Context())
	check(tb, err)
	return w
}

func wantSame(tb testing.TB, got, want *World) {
	tb.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmp.Comparer(slices.Equal[[]byte]), cmp.Comparer(slices.Equal[[]uint16])); diff != "" {
		tb.Fatalf("%.2000s", diff)
	}
}

func read(tb testing.TB, path ...string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(tb, err)
	return data
}

func write(tb testing.TB, data []byte, path ...string) {
	tb.Helper()
	check(tb, os.WriteFile(filepath.Join(path...), data, 0o600))
}

func writeJSON(tb testing.TB, dir string, manifest any) {
	tb.Helper()
	data, err := json.Marshal(manifest)
	check(tb, err)
	write(tb, data, dir, manifestName)
}

func names(tb testing.TB, dir string) (list []string) {
	tb.Helper()
	entries, err := os.ReadDir(dir)
	check(tb, err)
	for _, e := range entries {
		list = append(list, packPattern.ReplaceAllString(e.Name(), "pages"))
	}
	return list
}
