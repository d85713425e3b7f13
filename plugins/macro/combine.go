package macro

import (
	"context"
	"strings"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var combineV1 = stage.Define[combineStage](stage.Info{
	Name: "combine", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Adds or subtracts two grounds, or keeps the lower or the higher. With an offset in place of the other ground, it lifts by a mask, or sets a floor or a ceiling.",
})

type combineStage struct {
	Ground       field.Height `input:"height,main" doc:"The first ground."`
	Other        field.Height `input:"other,optional" doc:"The second ground. Left out, it is level at 0."`
	Protect      field.Mask   `input:"protect,optional" doc:"Ground that must not change."`
	StrengthMask field.Mask   `input:"strength_mask,optional" doc:"Scales the strength."`
	Op           string       `param:"op" default:"add" choices:"add subtract min max smooth_min smooth_max" doc:"How the two are joined."`
	Offset       fixed.Length `param:"offset" default:"0" min:"-100000" max:"100000" doc:"Raises the other ground first."`
	Smoothness   fixed.Length `param:"smoothness" default:"10" min:"0.001" max:"10000" doc:"For the smooth operations, the difference in height below which the crease is rounded. It moves by a quarter of this."`
	Strength     fixed.Ratio  `param:"strength" default:"1" min:"0" max:"100" doc:"Scales the change to the first ground."`
	Height       field.Height `output:"height" doc:"The result."`
}

func (s *combineStage) Run(ctx context.Context, env *stage.Env) error {
	sign, width := int64(1), int64(0)
	if s.Op == "subtract" || strings.HasSuffix(s.Op, "min") {
		sign = -1
	}
	if strings.HasPrefix(s.Op, "smooth") {
		width = int64(s.Smoothness)
	}
	const bits = 36
	perWidth := 1 << bits / int64(s.Smoothness)
	return edit{s.Height, s.Ground, s.Strength, s.StrengthMask, s.Protect}.run(ctx, env, func(row int, out, ground []int32) {
		raiseRow(out, kernel.Row(s.Other.Raster, row), s.Offset)
		if s.Op == "add" || s.Op == "subtract" {
			for i, h := range ground {
				out[i] = kernel.Height(int64(h) + sign*int64(out[i]))
			}
			return
		}
		for i, h := range ground {
			a, b := sign*int64(h), sign*int64(out[i])
			overlap := max(width-max(a-b, b-a), 0)
			out[i] = kernel.Height(sign * (max(a, b) + fixed.RoundShift(overlap*perWidth*overlap, bits+2)))
		}
	})
}
