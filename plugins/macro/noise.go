package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/stage"
)

var noiseV1 = stage.Define[noiseStage](stage.Info{
	Name: "noise", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Fractal gradient noise about height zero. A point has the same height whatever the domain or the resolution.",
})

type noiseStage struct {
	Ground        field.Height `input:"height,main,optional" doc:"Ground to add the noise to."`
	Protect       field.Mask   `input:"protect,optional" doc:"Ground that must not change."`
	AmplitudeMask field.Mask   `input:"amplitude_mask,optional" doc:"Scales the amplitude."`
	Amplitude     fixed.Length `param:"amplitude" default:"100" min:"0" max:"10000" doc:"Height of the first octave, from its lowest possible trough to its highest possible crest."`
	Wavelength    fixed.Length `param:"wavelength" default:"512" min:"0.01" max:"1000000" doc:"Size of the first octave's lattice cells."`
	Octaves       int          `param:"octaves" default:"8" min:"1" max:"16" doc:"How many layers, each finer and lower than the last."`
	Gain          fixed.Ratio  `param:"gain" default:"0.5" min:"0" max:"1" doc:"Each octave's amplitude, as a share of the last one's."`
	Lacunarity    fixed.Ratio  `param:"lacunarity" default:"2" min:"1.1" max:"8" doc:"How many times finer each octave is than the last."`
	Height        field.Height `output:"height" doc:"The noise, added to the ground if there is any."`
}

func (s *noiseStage) Run(ctx context.Context, env *stage.Env) error {
	octaves := noise.Octaves(s.Amplitude, s.Wavelength, s.Octaves, s.Gain, s.Lacunarity)
	warnOfGrain(env, octaves)
	if s.AmplitudeMask.Values == nil && s.Protect.Values == nil {
		return noise.Sum(ctx, env, s.Height.Raster, s.Ground.Values, octaves)
	}
	to := relief{s.Height, s.Ground, s.AmplitudeMask, s.Protect}
	return noise.Each(ctx, env, s.Height.Grid, [][]noise.Octave{octaves}, func(at noise.Span, sums [][]int32) { to.add(at, sums[0]) })
}

func warnOfGrain(env *stage.Env, octaves []noise.Octave) {
	for i, o := range octaves {
		if o.Wavelength < env.Domain.Spacing {
			env.Warnf("from octave %d on (%v) the noise is finer than the domain's spacing of %v, so it adds only grain and time; unless this is a preview, use fewer octaves or a longer wavelength",
				i+1, o.Wavelength, env.Domain.Spacing)
			return
		}
	}
}

// relief is where a source of noise puts its heights. All but out are optional.
type relief struct {
	out, ground   field.Height
	mask, protect field.Mask
}

func (r relief) add(at noise.Span, rise []int32) {
	out, ground, mask := noise.Cut(at, r.out.Values), noise.Cut(at, r.ground.Values), noise.Cut(at, r.mask.Values)
	for i, h := range rise {
		out[i] = kernel.Height(int64(kernel.At(ground, i, 0)) + kernel.Scale(int64(h), kernel.At(mask, i, kernel.One)))
	}
	kernel.Protect(out, ground, noise.Cut(at, r.protect.Values))
}
