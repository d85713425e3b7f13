package surface

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var slopeV1 = stage.Define[slopeStage](stage.Info{
	Name: "slope", Version: 1, Reach: stage.Reach{Extent: stage.Stencil, Samples: 1, Param: "radius"},
	Doc: "The ground's steepness as a mask, in proportion to its angle.",
})

type slopeStage struct {
	Ground field.Height   `input:"height" doc:"The ground to measure."`
	Range  [2]fixed.Angle `param:"range" default:"[0, 90]" min:"0" max:"90" doc:"The angles that give 0 and 1. The first may be the steeper."`
	Radius fixed.Length   `param:"radius" default:"0" min:"0" max:"1000" doc:"Slope is measured between the samples this far to either side, and at least one."`
	Mask   field.Mask     `output:"mask" doc:"The steepness."`
}

func (s *slopeStage) Run(ctx context.Context, env *stage.Env) error {
	ramp, reach := kernel.NewRamp(s.Range[0], s.Range[1]), int(max(s.Radius/s.Ground.Spacing, 1))
	return kernel.Rows(ctx, env, s.Mask.Rows, func(row int) {
		out := s.Mask.Row(row)
		for col := range out {
			slope := fixed.Hypot(kernel.Gradient(s.Ground.Raster, col, row, reach))
			out[col] = ramp.Linear(int64(fixed.Atan2(slope, 1<<fixed.SlopeBits)))
		}
	})
}
