package macro

import (
	"context"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/stage"
)

var warpV1 = stage.Define[warpStage](stage.Info{
	Name: "warp", Version: 1, Reach: stage.Reach{Extent: stage.Stencil, Samples: 3, Param: "amplitude", Times: 2},
	Doc: "Pushes the ground sideways by smooth noise, which bends straight features and hides the grid. It samples with a cubic filter, so it leaves no creases. " +
		"Each sample reads sixteen, which makes it two or three times the cost of macro/noise@1: warp at a coarse resolution where you can.",
})

type warpStage struct {
	Ground        field.Height `input:"height,main" doc:"The ground to warp."`
	Protect       field.Mask   `input:"protect,optional" doc:"Ground that must not move."`
	AmplitudeMask field.Mask   `input:"amplitude_mask,optional" doc:"Scales the amplitude."`
	Amplitude     fixed.Length `param:"amplitude" default:"60" min:"0" max:"10000" doc:"The farthest that ground can move along each axis. A quarter of it is usual."`
	Wavelength    fixed.Length `param:"wavelength" default:"256" min:"0.01" max:"1000000" doc:"Size of the largest bends."`
	Octaves       int          `param:"octaves" default:"3" min:"1" max:"8" doc:"How many layers, each half as wide as the last."`
	Gain          fixed.Ratio  `param:"gain" default:"0.5" min:"0" max:"1" doc:"Each octave's amplitude, as a share of the last one's."`
	Height        field.Height `output:"height" doc:"The warped ground."`
}

// maxWarpSamples keeps the offsets within the largest amplitude of noise.
const maxWarpSamples = 16_384

// offsets returns the noise that moves samples east and south, in fractions of a sample.
func (s *warpStage) offsets(env *stage.Env) ([][]noise.Octave, error) {
	if s.Amplitude/s.Height.Spacing > maxWarpSamples {
		return nil, fmt.Errorf("an amplitude of %v is more than the limit of %d samples; lower it, or give the stage a coarser resolution", s.Amplitude, maxWarpSamples)
	}
	const whole = 1 << 16
	var total, stretch int64
	shares := noise.Octaves(whole, s.Wavelength, s.Octaves, s.Gain, 2*fixed.One)
	for _, o := range shares {
		total += o.Height()
		stretch += 2 * o.Height() * int64(s.Amplitude) / int64(o.Wavelength)
	}
	warnOfGrain(env, shares)
	if 2*stretch > 3*total {
		env.Warnf("the warp is strong enough to fold the ground over itself; keep the amplitude under %v, or use a longer wavelength or a lower gain",
			s.Amplitude*fixed.Length(3*total)/fixed.Length(2*stretch))
	}
	first := 2 * s.Amplitude << simd.CubicBits * whole / (s.Height.Spacing * fixed.Length(total))
	series := func(channel int) []noise.Octave {
		return noise.Channel(channel, noise.Octaves(first, s.Wavelength, s.Octaves, s.Gain, 2*fixed.One))
	}
	return [][]noise.Octave{series(0), series(1)}, nil
}

// edgeEase scales the offsets along an axis of n samples, so that none reaches past an end,
// where there is no ground to fetch and the edge would smear into stripes.
func (s *warpStage) edgeEase(n int) []uint16 {
	ease, ramp := make([]uint16, n), kernel.NewRamp(2*s.Amplitude+1, 0)
	for i := range ease {
		t := ramp.Linear(int64(min(i, n-1-i)) * int64(s.Height.Spacing))
		ease[i] = kernel.One - uint16(kernel.Scale(int64(t), t))
	}
	return ease
}

func (s *warpStage) Run(ctx context.Context, env *stage.Env) error {
	series, err := s.offsets(env)
	if err != nil {
		return err
	}
	easeX, easeZ := s.edgeEase(s.Height.Cols), s.edgeEase(s.Height.Rows)
	return noise.Each(ctx, env, s.Height.Grid, series, func(at noise.Span, sums [][]int32) {
		xs, zs := sums[0], sums[1][:len(sums[0])]
		// Protection holds the offsets back, since fading the heights would show the ground twice.
		for i, m := range noise.Cut(at, s.AmplitudeMask.Values) {
			xs[i], zs[i] = int32(kernel.Scale(int64(xs[i]), m)), int32(kernel.Scale(int64(zs[i]), m))
		}
		for i, p := range noise.Cut(at, s.Protect.Values) {
			xs[i], zs[i] = int32(kernel.Scale(int64(xs[i]), kernel.One-p)), int32(kernel.Scale(int64(zs[i]), kernel.One-p))
		}
		for i, across := range easeX[at.Col:][:len(xs)] {
			if across != kernel.One {
				xs[i] = int32(kernel.Scale(int64(xs[i]), across))
			}
		}
		if down := easeZ[at.Row]; down != kernel.One {
			for i, z := range zs {
				zs[i] = int32(kernel.Scale(int64(z), down))
			}
		}
		simd.Cubic(noise.Cut(at, s.Height.Values), s.Ground.Values, s.Ground.Cols, at.Col, at.Row, xs, zs, field.MaxHeight)
	})
}
