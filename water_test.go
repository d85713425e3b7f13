package pcgd_test

import (
	"slices"
	"testing"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// The lakes are coarser than the stages that read them.
func TestNoStageWritesADepthBelowZero(t *testing.T) {
	recipe, diags := dsl.Load("examples/alpine.hcl", pcgd.Catalog(), map[string]string{"side": "2049"})
	if err := diags.Err(); err != nil {
		t.Fatal(err)
	}
	var seen []string
	_, err := engine.Build(t.Context(), recipe, engine.Options{Plugins: pcgd.Plugins(), Workers: 1, Trace: func(s *stagegraph.Stage, o stage.Named) {
		if o.Name != "water" {
			return
		}
		seen = append(seen, s.Label)
		if depths := field.Samples[int32](o.Data); slices.Min(depths) != 0 || slices.Max(depths) == 0 {
			t.Errorf("%v has depths from %d to %d", s, slices.Min(depths), slices.Max(depths))
		}
	}})
	if err != nil || !slices.Equal(seen, []string{"lakes", "beds", "bake"}) {
		t.Errorf("the stages %v wrote water: %v", seen, err)
	}
}
