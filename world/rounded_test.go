package world_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func TestRoundedIsQuantisingAndDecoding(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		height := rapid.Int32Range(-field.MaxHeight, field.MaxHeight)
		a, b, heights := height.Draw(rt, "a"), height.Draw(rt, "b"), rapid.SliceOf(height).Draw(rt, "heights")
		m := world.Manifest{Range: stagegraph.Range{Min: min(a, b), Max: max(a, b)}}
		codes, _ := world.Quantise(t.Context(), 1, field.Raster[int32]{Values: heights}, m.Range)
		for i, h := range heights {
			if got, want := world.Rounded(m.Range, h), m.Height(codes.Values[i]); got != want {
				rt.Fatalf("%d becomes %d, not %d", h, got, want)
			}
		}
	})
}
