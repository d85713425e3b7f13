// Package worldtest gives the tests of the HTTP API and its parts a small world to serve.
package worldtest

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/world"
)

// Asset stands for a file that the recipe reads. It takes three parts.
var Asset = sync.OnceValue(func() []byte {
	data := make([]byte, 2*publish.AssetPartBytes+1234)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it cannot fail
	return data
})

var trace publish.Trace

// The path is from a package directly under internal/.
var build = sync.OnceValues(func() (*world.World, error) {
	recipe, diags := dsl.Load("../../cmd/pcgd/testdata/matrix/layout.hcl", pcgd.Catalog(), nil)
	if recipe == nil {
		return nil, diags
	}
	recipe.Plan.Domain.Tile = 64
	result, err := engine.Build(context.Background(), recipe, engine.Options{Plugins: pcgd.Plugins(), Trace: trace.Record})
	if err != nil {
		return nil, err
	}
	return result.World, nil
})

// World returns a world of 4 × 5 tiles with a layout and other outputs. If it is hidden, only its descriptor
// says so, which is the least that a server could do.
func World(t testing.TB, hidden bool) (*publish.World, *world.World) {
	t.Helper()
	w, err := build()
	if err != nil {
		t.Fatal(err)
	}
	packed, err := publish.PackLayout(w.Layout)
	if err != nil {
		t.Fatal(err)
	}
	match := publish.Match{ID: "m", Generation: 1, Hidden: hidden, Assets: map[stage.AssetID]int64{stage.AssetID(digest.Of(Asset())): int64(len(Asset()))}}
	return &publish.World{
		Manifest: &w.Manifest, Pages: w, Layout: packed, Snapshot: func(ctx context.Context) (*world.Snapshot, error) { return w.Snapshot(ctx, nil) }, StageDigests: trace.Digests(w.Plan),
		Descriptor: publish.Describe(&w.Manifest, match, ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))),
		ReadAsset: func(_ stage.AssetID, into []byte, offset int64) (int, error) {
			return bytes.NewReader(Asset()).ReadAt(into, offset)
		},
	}, w
}
