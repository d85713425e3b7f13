package macro

import (
	"context"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var blurV1 = stage.Define[blurStage](stage.Info{
	Name: "blur", Version: 1, Reach: stage.Reach{Extent: stage.Stencil, Param: "radius"},
	Doc: "Smooths the ground with a filter close to a Gaussian. Any radius costs the same, but a wide one loses nothing at a coarser resolution.",
})

type blurStage struct {
	Ground       field.Height `input:"height,main" doc:"The ground to smooth."`
	Protect      field.Mask   `input:"protect,optional" doc:"Ground that must not change."`
	StrengthMask field.Mask   `input:"strength_mask,optional" doc:"Scales the strength."`
	Radius       fixed.Length `param:"radius" default:"16" min:"0" max:"100000" doc:"How far a sample spreads, which is three standard deviations."`
	Strength     fixed.Ratio  `param:"strength" default:"1" min:"-4" max:"1" doc:"How far the ground moves toward its smoothed self. Below 0 it is sharpened."`
	Height       field.Height `output:"height" doc:"The smoothed ground."`
}

func (s *blurStage) Run(ctx context.Context, env *stage.Env) error {
	if err := checkBlurRadius(s.Radius, s.Height.Spacing); err != nil {
		return err
	}
	env.Phase(0, 90)
	if err := kernel.Blur(ctx, env, s.Height.Raster, s.Ground.Raster, s.Radius); err != nil {
		return err
	}
	env.Phase(90, 100)
	return edit{s.Height, s.Ground, s.Strength, s.StrengthMask, s.Protect}.run(ctx, env, func(int, []int32, []int32) {})
}

func checkBlurRadius(radius, spacing fixed.Length) error {
	if radius/spacing > kernel.MaxBlurSamples {
		return fmt.Errorf("a radius of %v is %d samples, and the limit is %d; give the stage a coarser resolution", radius, int64(radius/spacing), kernel.MaxBlurSamples)
	}
	return nil
}
