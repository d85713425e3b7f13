package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/stage"
)

var dampedV1 = stage.Define[dampedStage](stage.Info{
	Name: "damped", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Fractal noise about height zero whose later octaves fade where the earlier ones are steep, which leaves smooth, worn flanks between rough tops and floors. " +
		"It costs several times as much as macro/noise@1, so give it a coarser resolution.",
})

type dampedStage struct {
	Ground        field.Height `input:"height,main,optional" doc:"Ground to add the noise to. Its own slope damps nothing."`
	Protect       field.Mask   `input:"protect,optional" doc:"Ground that must not change."`
	AmplitudeMask field.Mask   `input:"amplitude_mask,optional" doc:"Scales the amplitude."`
	Amplitude     fixed.Length `param:"amplitude" default:"100" min:"0" max:"10000" doc:"Height of the first octave, from its lowest possible trough to its highest possible crest."`
	Wavelength    fixed.Length `param:"wavelength" default:"512" min:"0.01" max:"1000000" doc:"Size of the first octave's lattice cells."`
	Octaves       int          `param:"octaves" default:"7" min:"1" max:"16" doc:"How many layers, each finer and lower than the last."`
	Gain          fixed.Ratio  `param:"gain" default:"0.5" min:"0" max:"1" doc:"Each octave's amplitude, as a share of the last one's."`
	Lacunarity    fixed.Ratio  `param:"lacunarity" default:"2" min:"1.1" max:"8" doc:"How many times finer each octave is than the last."`
	Damping       fixed.Ratio  `param:"damping" default:"2" min:"0" max:"16" doc:"An octave is divided by 1 + damping × s², where s is the slope so far in units of amplitude ÷ wavelength. At 0 this is plain noise."`
	Height        field.Height `output:"height" doc:"The noise, added to the ground if there is any."`
}

// dampings holds 1 / (1 + x) as a mask, for x from 0 to 64 in steps of 1/64.
var dampings = func() (table [64*64 + 2]uint16) {
	for i := range table {
		table[i] = uint16(fixed.RoundDiv(64*kernel.One, int64(64+i)))
	}
	return table
}()

func (s *dampedStage) Run(ctx context.Context, env *stage.Env) error {
	octaves := noise.Octaves(s.Amplitude, s.Wavelength, s.Octaves, s.Gain, s.Lacunarity)
	warnOfGrain(env, octaves)
	// An octave's slope comes from two copies of it, a little to the east and to the south.
	n, series := len(octaves), apart(octaves)
	toSlope := make([]int64, n)
	for k, share := range noise.Octaves(1<<16, s.Wavelength, n-1, s.Gain, s.Lacunarity) {
		east, south, step := series[k][0], series[k][0], max(share.Wavelength/64, 1)
		east.Shift[0], south.Shift[1] = step, step
		series = append(series, []noise.Octave{east}, []noise.Octave{south})
		toSlope[k] = min(share.Height()*int64(s.Wavelength)/int64(step), 1<<28)
	}
	to, damping := relief{s.Height, s.Ground, s.AmplitudeMask, s.Protect}, s.Damping.Of(1<<8)
	return noise.Each(ctx, env, s.Height.Grid, append(series, nil, nil, nil), func(at noise.Span, sums [][]int32) {
		// The empty series give rows of zeros. Slopes have 16 fraction bits.
		total, dx, dz := sums[len(series)], sums[len(series)+1], sums[len(series)+2]
		for k, o := range octaves {
			amplitude, east, south := o.Height(), sums[k], sums[k]
			if k < n-1 {
				east, south = sums[n+2*k], sums[n+2*k+1]
			}
			for i, here := range sums[k] {
				const steepest = 1 << 24
				x, z := int64(dx[i]), int64(dz[i])
				steep := min((x*x+z*z)*damping>>(32+8-6-kernel.MaskBits), 64*64*kernel.One)
				entry := steep >> kernel.MaskBits
				weight := uint16(kernel.Mix(int64(dampings[entry]), int64(dampings[entry+1]), uint16(steep&(kernel.One-1))))
				total[i] += int32(fixed.RoundShift(kernel.Scale(int64(here), weight)*amplitude, octaveBits))
				scale := kernel.Scale(toSlope[k], weight)
				dx[i] = int32(min(max(x+int64(east[i]-here)*scale>>octaveBits, -steepest), steepest))
				dz[i] = int32(min(max(z+int64(south[i]-here)*scale>>octaveBits, -steepest), steepest))
			}
		}
		to.add(at, total)
	})
}
