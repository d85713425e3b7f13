package pcgd_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

var routeDigs = flag.Int("route-digs", 400, "how many edits TestNoDigOrFillBreaksTheCavesRoute makes")

func TestNoDigOrFillBreaksTheCavesRoute(t *testing.T) {
	t.Parallel()
	recipe, diags := dsl.Load("examples/caves.hcl", pcgd.Catalog(), map[string]string{"side": "257"})
	if recipe == nil {
		t.Fatal(diags)
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	w, err := pcgd.Build(t.Context(), recipe)
	check(err)
	a, err := edit.NewAuthority(t.Context(), edit.Unedited(edit.NewBase(&w.Manifest, w)), edit.Options{Rules: edit.DefaultRules()})
	check(err)
	plan, err := a.State().Base().Plan(t.Context())
	check(err)
	isRoute := func(o ops.Operator) bool { return o.Op == ops.Route }
	first := slices.IndexFunc(plan.Operators(), isRoute)
	if first < 0 {
		t.Fatal("the caves have no route")
	}
	route, random, clipped := plan.Operators()[first], rand.New(rand.NewPCG(9, 9)), 0
	near := func(i int) world.Point {
		off := func() fixed.Length { return fixed.Length(random.IntN(8000) - 4000) }
		return world.Point{X: route.X[i] + off(), Y: route.Y[i] + off(), Z: route.Z[i] + off()}
	}
	for n := 1; n <= *routeDigs; n++ {
		i := random.IntN(len(route.X) - 1)
		op := edit.Dig{From: near(i), Radius: fixed.Length(250 + random.IntN([]int{2000, 4000, 10_000}[n%3])), Fill: random.IntN(2) == 0}
		if op.To = op.From; n%2 == 0 {
			op.To = near(i + 1)
		}
		result, err := a.Submit(t.Context(), edit.Request{Author: "ann", Op: op})
		check(err)
		if result.Clipped {
			clipped++
		}
		if n%100 == 0 {
			f, err := a.State().Field(t.Context(), nil)
			check(err)
			check(f.Walk(t.Context(), route, volume.Player()))
		}
	}
	if clipped < *routeDigs/4 || clipped == *routeDigs {
		t.Errorf("%d edits were clipped", clipped)
	}

	// The same edits do break it once it is not protected.
	bare, err := volume.Compile(slices.DeleteFunc(slices.Clone(plan.Operators()), isRoute))
	check(err)
	ground, err := a.State().Snapshot(t.Context(), edit.Modified, nil)
	check(err)
	if bare.Over(ground, a.State().Digs()).Walk(t.Context(), route, volume.Player()) == nil {
		t.Error("the edits leave even an unprotected route walkable")
	}
}
