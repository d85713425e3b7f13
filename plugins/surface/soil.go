package surface

import (
	"context"
	"errors"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/stage"
)

var soilV1 = stage.Define[soilStage](stage.Info{
	Name: "soil", Version: 1, Scratch: 4, Reach: stage.Reach{Extent: stage.Stencil, Param: "radius"},
	Doc: "How much loose ground lies on the rock. Soil is deep in hollows and where sediment was laid, thin on ridges and where the ground was worn, " +
		"and absent from cliffs. It changes no height.",
})

type soilStage struct {
	Ground       field.Height   `input:"height" doc:"The final ground."`
	Deposit      field.Height   `input:"deposit,optional" doc:"Sediment from an erosion stage."`
	Wear         field.Height   `input:"wear,optional" doc:"Wear from an erosion stage."`
	DeepestMask  field.Mask     `input:"depth_mask,optional" doc:"Scales the depth."`
	Deepest      fixed.Length   `param:"depth" default:"2" min:"0.001" max:"1000" doc:"Depth in a level hollow. A level plain has half of it, and a sharp ridge none."`
	Slope        [2]fixed.Angle `param:"slope" default:"[15, 42]" min:"0" max:"89" doc:"The slopes at which soil begins to thin, and is gone."`
	Radius       fixed.Length   `param:"radius" default:"16" min:"0.001" max:"1000" doc:"The size of the hollows and ridges that count."`
	DepositShare fixed.Ratio    `param:"deposit_share" default:"1" min:"0" max:"10" doc:"Soil gained for each metre of deposit."`
	WearShare    fixed.Ratio    `param:"wear_share" default:"0.1" min:"0" max:"10" doc:"Soil lost for each metre of wear."`
	Mask         field.Mask     `output:"mask" doc:"0 on bare rock, and 1 where soil has the stated depth or more."`
	Depth        field.Height   `output:"depth,optional" doc:"The soil's depth."`
}

func (s *soilStage) Run(ctx context.Context, env *stage.Env) error {
	if s.Slope[0] > s.Slope[1] {
		return errors.New("slope must be [thinning, gone], with the gentler first")
	}
	c, err := measureCurvature(ctx, env, s.Ground.Raster, s.Radius, 15*fixed.Degree)
	if err != nil {
		return err
	}
	steep, deep := kernel.NewRamp(fixed.Tan(s.Slope[0]), fixed.Tan(s.Slope[1])), kernel.NewRamp(0, s.Deepest)
	return kernel.Rows(ctx, env, s.Mask.Rows, func(row int) {
		for col := range s.Mask.Cols {
			i := row*s.Mask.Cols + col
			convex, concave := c.at(i)
			depth := fixed.RoundShift(int64(s.Deepest)*(kernel.One+int64(concave)-int64(convex)), kernel.MaskBits+1)
			depth = max(depth-s.WearShare.Of(int64(max(kernel.At(s.Wear.Values, i, 0), 0))), 0)
			depth += s.DepositShare.Of(int64(max(kernel.At(s.Deposit.Values, i, 0), 0)))
			holds := kernel.One - steep.Smooth(kernel.Slope(s.Ground.Raster, col, row))
			depth = kernel.Scale(depth, simd.Times(holds, kernel.At(s.DeepestMask.Values, i, kernel.One)))
			if s.Mask.Values[i] = deep.Linear(depth); s.Depth.Values != nil {
				s.Depth.Values[i] = kernel.Height(depth)
			}
		}
	})
}
