package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var blendV1 = stage.Define[blendStage](stage.Info{
	Name: "blend", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Fades from one ground to another by a mask.",
})

type blendStage struct {
	Ground  field.Height `input:"height,main" doc:"The ground where the mask is 0."`
	Other   field.Height `input:"other,optional" doc:"The ground where the mask is 1. Left out, it is level at 0."`
	Mask    field.Mask   `input:"mask" doc:"How much of the other ground to take."`
	Protect field.Mask   `input:"protect,optional" doc:"Ground that must not change."`
	Offset  fixed.Length `param:"offset" default:"0" min:"-100000" max:"100000" doc:"Raises the other ground first."`
	Height  field.Height `output:"height" doc:"The blend."`
}

func (s *blendStage) Run(ctx context.Context, env *stage.Env) error {
	return edit{s.Height, s.Ground, fixed.One, s.Mask, s.Protect}.run(ctx, env, func(row int, out, _ []int32) {
		raiseRow(out, kernel.Row(s.Other.Raster, row), s.Offset)
	})
}

// raiseRow takes a nil ground as level at 0.
func raiseRow(out, ground []int32, by fixed.Length) {
	for i := range out {
		out[i] = kernel.Height(fixed.Length(kernel.At(ground, i, 0)) + by)
	}
}
