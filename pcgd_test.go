package pcgd_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/world"
)

func ExampleBuild() {
	recipe, diags := dsl.Load("examples/hills.hcl", pcgd.Catalog(), map[string]string{"side": "513"})
	if recipe == nil {
		log.Fatal(diags)
	}
	w, err := pcgd.Build(context.Background(), recipe)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(w.Tiles), "tiles, the last of", w.Tile(world.TileCoord{X: 1, Z: 1}).Grid)
	// Output: 4 tiles, the last of 257 × 257 at 0.5 m from (128 m, 128 m)
}

func TestRebuildVerifies(t *testing.T) {
	recipe, _ := dsl.Load("examples/hills.hcl", pcgd.Catalog(), map[string]string{"side": "300"})
	built, err := pcgd.Build(t.Context(), recipe)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := pcgd.Rebuild(t.Context(), &built.Manifest, nil); err != nil || !slices.Equal(again.Codes.Values, built.Codes.Values) {
		t.Fatalf("the rebuilt ground differs, or %v", err)
	}
	claim := built.Manifest
	claim.Tiles = slices.Clone(claim.Tiles)
	claim.Tiles[2][0]++
	claim.Digests.Field[0]++
	var mismatch *pcgd.MismatchError
	if _, err = pcgd.Rebuild(t.Context(), &claim, nil); !errors.As(err, &mismatch) || mismatch.Layer != digest.Field || !strings.Contains(err.Error(), "1 of 4 tiles differ: (0, 1)") {
		t.Fatalf("got %v", err)
	}
}
