package stagegraph

import (
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/stage"
)

// MaxPreview bounds how many times coarser a preview is.
const MaxPreview = 64

// previewSetting is the one setting of a domain that a recipe cannot write.
const previewSetting = "preview"

func writable(params []stage.Param) []stage.Param {
	return slices.DeleteFunc(slices.Clone(params), func(p stage.Param) bool { return p.Name == previewSetting })
}

// Reduced returns the plan of a preview: the same land on a grid scale times coarser.
// Stages that were that coarse already are unchanged. The scale enters the source and recipe
// digests, so a preview cannot pass for a full world, even one of the same size.
func (p *Plan) Reduced(scale int) (*Plan, error) {
	if scale < 2 || scale > MaxPreview || scale&(scale-1) != 0 || p.Domain.Preview > 1 {
		return nil, fmt.Errorf("a preview is made from a full plan, at a scale that is a power of two from 2 to %d", MaxPreview)
	}
	reduced := *p
	reduced.Domain.Grid, reduced.Domain.Preview = p.Domain.Coarsen(scale), scale
	reduced.Stages = slices.Clone(p.Stages)
	for i := range reduced.Stages {
		reduced.Stages[i].Step = max(p.Stages[i].Step/scale, 1)
	}
	return &reduced, nil
}
