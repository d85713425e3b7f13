package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var maskBlurV1 = stage.Define[maskBlurStage](stage.Info{
	Name: "mask_blur", Version: 1, Reach: stage.Reach{Extent: stage.Stencil, Param: "radius"},
	Doc: "Softens a mask, as macro/blur@1 does ground.",
})

type maskBlurStage struct {
	Sharp  field.Mask   `input:"mask,main" doc:"The mask to soften."`
	Radius fixed.Length `param:"radius" default:"16" min:"0" max:"100000" doc:"How far a sample spreads, which is three standard deviations."`
	Mask   field.Mask   `output:"mask" doc:"The softened mask."`
}

func (s *maskBlurStage) Run(ctx context.Context, env *stage.Env) error {
	if err := checkBlurRadius(s.Radius, s.Mask.Spacing); err != nil {
		return err
	}
	return kernel.Blur(ctx, env, s.Mask.Raster, s.Sharp.Raster, s.Radius)
}
