package measure

import (
	"testing"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
)

func BenchmarkGround(b *testing.B) {
	recipe, diags := dsl.Load("../../examples/alpine.hcl", pcgd.Catalog(), nil)
	if recipe == nil {
		b.Fatal(diags)
	}
	w, err := pcgd.Build(b.Context(), recipe)
	if err != nil {
		b.Fatal(err)
	}
	var s scratch
	for b.Loop() {
		if _, err := s.ground(b.Context(), 1, w); err != nil {
			b.Fatal(err)
		}
	}
}
