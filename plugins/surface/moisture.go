package surface

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/hydro"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/internal/streampower"
	"github.com/pcgd/pcgd/stage"
)

var moistureV1 = stage.Define[moistureStage](stage.Info{
	Name: "moisture", Version: 1, Scratch: 16,
	Doc: "How damp the ground is: Beven and Kirkby's wetness index, which grows with the area drained and falls with slope, and nearness to open water. " +
		"Steep ground gives about 0.15, level ground 0.4, valley floors 0.6 or more, and the water's edge 1.",
})

type moistureStage struct {
	Ground    field.Height `input:"height" doc:"The final ground."`
	Flow      field.Mask   `input:"flow,optional" doc:"The area drained, from an erosion stage. Left out, water is routed over the ground, through its depressions, to the edges."`
	Water     field.Height `input:"water,optional" doc:"Depth of rivers, lakes and sea."`
	Wetness   fixed.Ratio  `param:"wetness" default:"1" min:"0" max:"4" doc:"Scales the wetness index. At 0 only open water counts."`
	Reach     fixed.Length `param:"reach" default:"50" min:"0.001" max:"10000" doc:"How far open water dampens level ground."`
	Rise      fixed.Length `param:"rise" default:"12" min:"0.001" max:"10000" doc:"How far up a bank open water dampens it."`
	Smoothing fixed.Length `param:"smoothing" default:"12" min:"0" max:"1000" doc:"Radius of the final blur."`
	Mask      field.Mask   `output:"mask" doc:"0 is dry and 1 is wet."`
}

// The wetness index is log₂ of the area drained, in units of 100 m², over the slope.
const (
	flowSpan     = 1088529                   // log₂ 100,000: the span of a flow mask
	levelSlope   = 1 << fixed.SlopeBits / 20 // added to each slope, so that a flat is not endlessly wet
	driestIndex  = -1 << fixed.LogBits
	wettestIndex = 12 << fixed.LogBits
)

func (s *moistureStage) Run(ctx context.Context, env *stage.Env) error {
	flow, scratch := s.Flow, kernel.New[int32](s.Ground.Grid)
	if flow.Values == nil && s.Wetness > 0 {
		flow = s.Mask
		if err := s.route(ctx, env, scratch); err != nil {
			return err
		}
	}
	if s.Water.Values != nil {
		if err := s.dryness(ctx, scratch); err != nil {
			return err
		}
	}
	env.Phase(80, 90)
	index, near := kernel.NewRamp[int64](driestIndex, wettestIndex), kernel.NewRamp[int64](dry, 0)
	err := kernel.Rows(ctx, env, s.Mask.Rows, func(row int) {
		out, drained := s.Mask.Row(row), kernel.Row(flow.Raster, row)
		for col := range out {
			slope := fixed.Log2(kernel.Slope(s.Ground.Raster, col, row)+levelSlope) - fixed.SlopeBits<<fixed.LogBits
			wet := index.Linear(kernel.Scale[int64](flowSpan, kernel.At(drained, col, 0)) - slope)
			if out[col] = kernel.Mask(s.Wetness.Of(int64(wet))); s.Water.Values != nil {
				out[col] += simd.Times(kernel.One-out[col], near.Smooth(int64(scratch.Row(row)[col])))
			}
		}
	})
	if err != nil {
		return err
	}
	env.Phase(90, 100)
	return kernel.Blur(ctx, env, s.Mask.Raster, s.Mask.Raster, s.Smoothing)
}

// route writes the ground's own flow to the output.
func (s *moistureStage) route(ctx context.Context, env *stage.Env, scratch field.Raster[int32]) error {
	env.Phase(0, 20)
	if err := hydro.Fill(ctx, env, scratch, s.Ground.Raster); err != nil {
		return err
	}
	directions := kernel.New[uint8](scratch.Grid)
	if _, err := hydro.Route(ctx, env, directions, scratch); err != nil {
		return err
	}
	env.Phase(70, 80)
	if err := hydro.Accumulate(ctx, env, scratch, directions); err != nil {
		return err
	}
	return streampower.Flow(ctx, env, s.Mask, scratch)
}

// dry is the cost of the way from open water at which it dampens nothing.
const dry = 1 << 24

// dryness writes the cost of the way from open water, in which both distance and change of
// height count, by two chamfer sweeps (Borgefors, 1986).
func (s *moistureStage) dryness(ctx context.Context, cost field.Raster[int32]) error {
	straight := int64(s.Ground.Spacing) * dry / int64(s.Reach)
	diagonal, climb := straight*181/128, dry/int64(s.Rise)
	for i, depth := range s.Water.Values {
		if cost.Values[i] = dry; depth > 0 {
			cost.Values[i] = 0
		}
	}
	for _, sweep := range []struct{ row, col, step int }{{0, 0, 1}, {cost.Rows - 1, cost.Cols - 1, -1}} {
		for row := sweep.row; row >= 0 && row < cost.Rows; row += sweep.step {
			if err := ctx.Err(); err != nil {
				return err
			}
			for col := sweep.col; col >= 0 && col < cost.Cols; col += sweep.step {
				i := row*cost.Cols + col
				if cost.Values[i] == dry {
					continue
				}
				spread := func(c, r int, run int64) {
					if j := r*cost.Cols + c; c >= 0 && c < cost.Cols && r >= 0 && r < cost.Rows {
						rise := int64(s.Ground.Values[j]) - int64(s.Ground.Values[i])
						cost.Values[j] = int32(min(int64(cost.Values[j]), int64(cost.Values[i])+run+max(rise, -rise)*climb))
					}
				}
				spread(col+sweep.step, row, straight)
				spread(col, row+sweep.step, straight)
				spread(col-1, row+sweep.step, diagonal)
				spread(col+1, row+sweep.step, diagonal)
			}
		}
	}
	return nil
}
