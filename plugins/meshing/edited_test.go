package meshing_test

import (
	"math/rand/v2"
	"testing"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// The tiles are those that a Ground mends edit by edit, and the heights are made afresh.
func TestEditsAcrossBordersOpenNoCrack(t *testing.T) {
	t.Parallel()
	const tile = 32
	ctx, r := t.Context(), rand.New(rand.NewPCG(8, 8))
	heights := newLand(90, 75, tile, world.TileCoord{}, hills, nil).heights
	g := heights.Grid
	w := must(world.New(ctx, 1, world.Parts{
		Plan: &stagegraph.Plan{Version: 1, Domain: stagegraph.Domain{Grid: g, Tile: tile}}, Ground: heights, Range: stagegraph.Range{Min: -10_000, Max: 10_000},
	}))
	a := must(edit.NewAuthority(ctx, edit.Unedited(edit.NewBase(&w.Manifest, w)), edit.Options{}))
	ground := must(edit.NewGround(ctx, a.State(), edit.GroundOptions{}))
	defer ground.Close()
	must(0, ground.Anchor("all", g.X, g.Z, 100*fixed.Metre))
	must(0, ground.Wait(ctx))

	x, z := g.X+tile*g.Spacing, g.Z+tile*g.Spacing // where four tiles meet
	road := edit.Feature{Shape: edit.Corridor, Width: 2000, Cut: 60_000, Fill: 45_000, Reach: 3000, Points: []world.Point{{X: x - 6000, Y: 4000, Z: z - 5000}, {X: 2 * x, Y: 9000, Z: 2 * z}}}
	deck := edit.Feature{Shape: edit.Plate, Deck: true, Cut: 90_000, Fill: 90_000, Points: []world.Point{{X: x, Y: 30_000, Z: z}, {X: 2 * x, Y: 30_000, Z: z}, {X: x, Y: 30_000, Z: 2 * z}}}
	for _, op := range []edit.Op{
		edit.Brush{Tool: edit.Raise, X: x, Z: z, Radius: 100, Amount: 90_000}, // the shared corner alone
		edit.Brush{Tool: edit.Lower, X: 2 * x, Z: z, Radius: 5000, Amount: 40_000},
		edit.Crater{X: 2 * x, Z: 2 * z, Radius: 3000, Depth: 2000, Rim: 500},
		edit.Place{Feature: road},
		edit.Place{Feature: deck},
		edit.Brush{Tool: edit.Smooth, X: x, Z: z + 900, Radius: 6000, Strength: fixed.One},
		edit.Remove{ID: 4},
		edit.Undo{Revision: 6},
	} {
		must(a.Submit(ctx, edit.Request{Author: "ann", Op: op}))
		must(0, ground.Show(ctx, a.State()))
		for _, surface := range []edit.Surface{edit.Modified, edit.Top} {
			s, _ := ground.View().At(x, z, surface, edit.ExactOnly)
			chosen := map[world.TileCoord]meshing.Detail{}
			for _, c := range s.Coords() {
				chosen[c] = details[r.IntN(len(details))]
			}
			land{Snapshot: s, heights: must(a.State().Heights(ctx, surface))}.check(t, func(c world.TileCoord) meshing.Detail { return chosen[c] })
		}
	}
}
