package engine_test

import (
	"slices"
	"testing"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/stagegraph"
)

func TestAPreviewShowsTheSameLandAndCannotPassForAFullWorld(t *testing.T) {
	const heights = "\norigin = [-8, -4]\ntile = 8\nheight_range = [0, 100]"
	r := newRig(t)
	r.domain = "samples = [33, 17]\nspacing = 1" + heights
	recipe := r.load(block(1, "source"), output(1))
	full := r.build(recipe).World
	reduced, err := recipe.Plan.Reduced(4)
	if err != nil {
		t.Fatal(err)
	}
	// The mark survives the plan's bytes, which is all that a saved world or a client has.
	if recipe.Plan, err = stagegraph.Decode(reduced.Encode()); err != nil {
		t.Fatal(err)
	}
	preview := r.build(recipe).World
	if got := preview.Plan.Domain; got.Preview != 4 || got.Cols != 9 || got.Rows != 5 || full.Plan.Domain.Preview != 0 {
		t.Fatalf("the preview's grid is %+v, and the full one %+v", got, full.Plan.Domain)
	}
	for i, code := range preview.Codes.Values {
		if want := full.Codes.Row(i / 9 * 4)[i%9*4]; code != want {
			t.Fatalf("sample %d is %d, and %d at the same place in the full world", i, code, want)
		}
	}

	r.domain = "samples = [9, 5]\nspacing = 4" + heights
	twin := r.build(r.load(block(1, "source"), output(1))).World
	differ := preview.Digests.Differences(twin.Digests)
	for layer, want := range map[digest.Layer]bool{digest.Source: true, digest.Recipe: true, digest.Field: false, digest.World: true} {
		if slices.Contains(differ, layer) != want {
			t.Errorf("%v differ from those of a full world on the same grid", differ)
		}
	}
	if _, err := reduced.Reduced(2); err == nil {
		t.Error("a preview was reduced again")
	}
}
