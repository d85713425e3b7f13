package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var terraceV1 = stage.Define[terraceStage](stage.Info{
	Name: "terrace", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Steps slopes into benches and cliffs, like beds of rock. Without an offset or a mask, higher ground stays higher, so drainage keeps its course.",
})

type terraceStage struct {
	Ground       field.Height `input:"height,main" doc:"The ground to step."`
	Offset       field.Height `input:"offset,optional" doc:"Raises the beds, so that they dip and wander. Broad, low noise suits it."`
	Protect      field.Mask   `input:"protect,optional" doc:"Ground that must not change."`
	StrengthMask field.Mask   `input:"strength_mask,optional" doc:"Scales the strength."`
	Step         fixed.Length `param:"step" default:"20" min:"0.01" max:"10000" doc:"Mean thickness of a bed."`
	Sharpness    fixed.Ratio  `param:"sharpness" default:"0.6" min:"0" max:"1" doc:"The share of a slope that becomes bench. The rest is cliff."`
	Irregularity fixed.Ratio  `param:"irregularity" default:"0.6" min:"0" max:"1" doc:"How much the beds differ in thickness: at 1, from a tenth of the step to nearly twice it."`
	Strength     fixed.Ratio  `param:"strength" default:"0.8" min:"0" max:"1" doc:"At 1 the benches are dead level; below it they keep some of their slope."`
	Height       field.Height `output:"height" doc:"The stepped ground."`
	Cliff        field.Mask   `output:"cliff,optional" doc:"1 in the middle of each cliff and 0 on the benches, whatever the strength."`
	Bed          field.Mask   `output:"bed,optional" doc:"A random value for each bed, for its colour or hardness."`
}

// stratum is one bed, with the heights that its cliff takes up.
type stratum struct {
	bottom, top int64
	cliff       kernel.Ramp
	value       uint16
}

// stratumAt returns the bed that holds a height. Bed k starts within 0.45 steps of k steps.
func (s *terraceStage) stratumAt(random fixed.Stream, h int64) stratum {
	play := s.Irregularity.Of(int64(s.Step)) * 45 / 100
	floor := func(k int64) (int64, uint16) {
		words := random.At(int32(k), 0, 0, 0)
		return k*int64(s.Step) + fixed.Between(words[0], -play, play), uint16(fixed.Between[int64](words[1], 0, kernel.One))
	}
	k := fixed.RoundDiv(h, int64(s.Step))
	var b stratum
	if b.bottom, b.value = floor(k); h >= b.bottom {
		b.top, _ = floor(k + 1)
	} else {
		b.top = b.bottom
		b.bottom, b.value = floor(k - 1)
	}
	bench := s.Sharpness.Of(b.top-b.bottom) / 2
	b.cliff = kernel.NewRamp(b.bottom+bench, b.top-bench)
	return b
}

func (s *terraceStage) Run(ctx context.Context, env *stage.Env) error {
	return edit{s.Height, s.Ground, s.Strength, s.StrengthMask, s.Protect}.run(ctx, env, func(row int, out, ground []int32) {
		offset, cliff, bed := kernel.Row(s.Offset.Raster, row), kernel.Row(s.Cliff.Raster, row), kernel.Row(s.Bed.Raster, row)
		var b stratum // neighbours are nearly always in the same one
		for i := range ground {
			lift := int64(kernel.At(offset, i, 0))
			h := int64(ground[i]) - lift
			if h < b.bottom || h >= b.top {
				b = s.stratumAt(env.Random, h)
			}
			t := b.cliff.Linear(h)
			out[i] = kernel.Height(kernel.Mix(b.bottom, b.top, kernel.Smooth(t)) + lift)
			if cliff != nil {
				cliff[i] = uint16(kernel.Scale(4*int64(t), kernel.One-t))
			}
			if bed != nil {
				bed[i] = b.value
			}
		}
	})
}
