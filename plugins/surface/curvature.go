package surface

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var curvatureV1 = stage.Define[curvatureStage](stage.Info{
	Name: "curvature", Version: 1, Scratch: 4, Reach: stage.Reach{Extent: stage.Stencil, Param: "radius"},
	Doc: "Ridges and hollows: how far the ground stands above or below the weighted mean of the ground around it.",
})

type curvatureStage struct {
	Ground  field.Height `input:"height" doc:"The ground to measure."`
	Radius  fixed.Length `param:"radius" default:"12" min:"0.001" max:"1000" doc:"How far around to look, from one sample to 3,000."`
	Bend    fixed.Angle  `param:"bend" default:"15" min:"0.1" max:"80" doc:"A sharp ridge or valley whose sides are about this steep gives full strength."`
	Mask    field.Mask   `output:"mask" doc:"0 in hollows, a half on any plane, and 1 on ridges."`
	Convex  field.Mask   `output:"convex,optional" doc:"Ridges, rims and summits."`
	Concave field.Mask   `output:"concave,optional" doc:"Hollows, valley floors and the feet of cliffs."`
}

func (s *curvatureStage) Run(ctx context.Context, env *stage.Env) error {
	c, err := measureCurvature(ctx, env, s.Ground.Raster, s.Radius, s.Bend)
	if err != nil {
		return err
	}
	return kernel.Rows(ctx, env, s.Mask.Rows, func(row int) {
		for i := row * s.Mask.Cols; i < (row+1)*s.Mask.Cols; i++ {
			convex, concave := c.at(i)
			s.Mask.Values[i] = uint16((kernel.One + int32(convex) - int32(concave)) / 2)
			if s.Convex.Values != nil {
				s.Convex.Values[i] = convex
			}
			if s.Concave.Values != nil {
				s.Concave.Values[i] = concave
			}
		}
	})
}

type curvature struct {
	ground, mean []int32
	full         kernel.Ramp
}

// measureCurvature reports progress up to 70%, and leaves the rest as the current phase.
func measureCurvature(ctx context.Context, env *stage.Env, ground field.Raster[int32], radius fixed.Length, bend fixed.Angle) (curvature, error) {
	radius = min(max(radius/ground.Spacing, 1), kernel.MaxBlurSamples) * ground.Spacing
	mean := kernel.New[int32](ground.Grid)
	env.Phase(0, 70)
	err := kernel.Blur(ctx, env, mean, ground, radius)
	env.Phase(70, 100)
	// The blur's weight lies, on average, 0.28 of its radius to one side of a ridge.
	full := fixed.Tan(bend) * int64(radius) * 28 / 100 >> fixed.SlopeBits
	return curvature{ground.Values, mean.Values, kernel.NewRamp(0, full)}, err
}

func (c *curvature) at(i int) (convex, concave uint16) {
	above := int64(c.ground[i]) - int64(c.mean[i])
	return c.full.Linear(above), c.full.Linear(-above)
}
