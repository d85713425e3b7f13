package pcgd_test

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/examples"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// guarded builds a biome under the recipe that docs/edit-rules.md shows.
func guarded(t *testing.T, biome, side string) *world.World {
	page, err := os.ReadFile("docs/edit-rules.md")
	dir := t.TempDir()
	path := filepath.Join(dir, "guarded.hcl")
	source := regexp.MustCompile("(?s)```hcl\r?\ninclude \"alpine(.*?)```").FindSubmatch(page)[1]
	if err = errors.Join(err, os.CopyFS(dir, examples.Files), os.WriteFile(path, append([]byte(`include "`+biome), source...), 0o600)); err != nil {
		t.Fatal(err)
	}
	recipe, diags := dsl.Load(path, pcgd.Catalog(), map[string]string{"side": side})
	if recipe == nil {
		t.Fatal(diags)
	}
	w, err := pcgd.Build(t.Context(), recipe)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

var guardedSide = flag.String("guarded-side", "513", "the samples a side of each biome in TestEachBiomeHasARouteToGuard")

// A wall is refused only if there was a route for it to cut.
func TestEachBiomeHasARouteToGuard(t *testing.T) {
	for _, biome := range []string{"alpine", "plain", "canyon", "island", "dunes", "volcanic"} {
		t.Run(biome, func(t *testing.T) {
			t.Parallel()
			w := guarded(t, biome, *guardedSide)
			start := time.Now()
			a, err := edit.NewAuthority(t.Context(), edit.Unedited(edit.NewBase(&w.Manifest, w)), edit.Options{})
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("the first search took %v", time.Since(start))
			submit := func(want edit.Reason, op edit.Op) {
				t.Helper()
				start := time.Now()
				_, err := a.Submit(t.Context(), edit.Request{Author: "ann", Op: op})
				if refusal := new(edit.Refusal); errors.As(err, &refusal) != (err != nil) || refusal.Reason != want {
					t.Errorf("%+v: got %v, want %q", op, err, want)
				}
				t.Logf("%T, %q: %v", op, want, time.Since(start))
			}
			l, g := w.Gameplay(), w.Plan.Domain.Grid
			spawn, road := l.Spawns[0], l.Routes[0]
			submit(edit.ReasonProtected, edit.Crater{X: spawn.X + 15*fixed.Metre, Z: spawn.Z, Radius: 5 * fixed.Metre, Depth: fixed.Metre})
			submit("", edit.Crater{X: road.X[len(road.X)/3], Z: road.Z[len(road.X)/3], Radius: 10 * fixed.Metre, Depth: 8 * fixed.Metre})

			y, z := fixed.Length(w.Range.Max)+50*fixed.Metre, (spawn.Z+l.Extractions[0].Z)/2
			if z > 980*fixed.Metre && z < 1070*fixed.Metre {
				z = 980 * fixed.Metre // clear of the recipe's zone
			}
			wall := edit.Place{Feature: edit.Feature{Shape: edit.Corridor, Width: g.Spacing + 2, Cut: 45 * fixed.Degree, Fill: 45 * fixed.Degree,
				Points: []world.Point{{X: g.X, Y: y, Z: z}, {X: g.X + fixed.Length(g.Cols)*g.Spacing, Y: y, Z: z}}}}
			submit(edit.ReasonRoute, wall)
			submit(edit.ReasonRoute, wall)
		})
	}
}
