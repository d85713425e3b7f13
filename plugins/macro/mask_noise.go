package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/stage"
)

var maskNoiseV1 = stage.Define[maskNoiseStage](stage.Info{
	Name: "mask_noise", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Patches: fractal noise through a soft threshold.",
})

type maskNoiseStage struct {
	Within     field.Mask     `input:"mask,main,optional" doc:"Multiplies the result, to keep the patches within an area."`
	Wavelength fixed.Length   `param:"wavelength" default:"400" min:"0.01" max:"1000000" doc:"Size of the first octave's lattice cells, and roughly of a patch."`
	Octaves    int            `param:"octaves" default:"4" min:"1" max:"16" doc:"How many layers, each half as wide as the last."`
	Gain       fixed.Ratio    `param:"gain" default:"0.5" min:"0" max:"1" doc:"Each octave's amplitude, as a share of the last one's. More makes ragged patches."`
	Coverage   fixed.Ratio    `param:"coverage" default:"0.5" min:"0" max:"1" doc:"The share of a large area that is over the threshold."`
	Softness   fixed.Ratio    `param:"softness" default:"0.4" min:"0" max:"4" doc:"Width of the threshold. At 0 patches have hard edges, and at 1 it spans nearly all of the noise."`
	Range      [2]fixed.Ratio `param:"range" default:"[0, 1]" min:"0" max:"1" doc:"The mask's values between the patches and in them."`
	Mask       field.Mask     `output:"mask" doc:"The patches."`
}

func (s *maskNoiseStage) Run(ctx context.Context, env *stage.Env) error {
	octaves := noise.Octaves(1<<18, s.Wavelength, s.Octaves, s.Gain, 2*fixed.One)
	warnOfGrain(env, octaves)
	deviation := noise.Deviation(octaves)
	threshold, half := -deviation*normalQuantile(s.Coverage)>>16, s.Softness.Of(deviation*23/8)
	edge, to := kernel.NewRamp(threshold-half, threshold+half), levelsOf(s.Range)
	return noise.Each(ctx, env, s.Mask.Grid, [][]noise.Octave{octaves}, func(at noise.Span, sums [][]int32) {
		out, within := noise.Cut(at, s.Mask.Values), noise.Cut(at, s.Within.Values)
		for i, n := range sums[0] {
			out[i] = to.of(edge.Smooth(int64(n)))
		}
		for i, m := range within {
			out[i] = uint16(kernel.Scale(int64(out[i]), m))
		}
	})
}

// normalQuantile returns how many deviations, with 16 fraction bits, leave a share p of a normal
// distribution below them. It is Tukey's lambda distribution, 4.91 (p^0.14 - (1-p)^0.14).
func normalQuantile(p fixed.Ratio) int64 {
	if p == 0 || p == fixed.One {
		return (2*p.Of(1) - 1) * 1000 << 16
	}
	power := func(p fixed.Ratio) int64 {
		return fixed.Exp2((fixed.Log2(int64(p))-fixed.Log2(int64(fixed.One)))*14/100 + 16<<fixed.LogBits)
	}
	return (power(p) - power(fixed.One-p)) * 491 / 100
}
