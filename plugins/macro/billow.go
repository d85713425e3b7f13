package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/stage"
)

var billowV1 = stage.Define[billowStage](stage.Info{
	Name: "billow", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Rounded lumps with creases between them, rising from height zero: knolls, hummocks and lava.",
})

type billowStage struct {
	Ground        field.Height `input:"height,main,optional" doc:"Ground to add the lumps to."`
	Protect       field.Mask   `input:"protect,optional" doc:"Ground that must not change."`
	AmplitudeMask field.Mask   `input:"amplitude_mask,optional" doc:"Scales the amplitude."`
	Amplitude     fixed.Length `param:"amplitude" default:"100" min:"0" max:"10000" doc:"Height of the first octave's highest possible lump. A third of it is usual."`
	Wavelength    fixed.Length `param:"wavelength" default:"512" min:"0.01" max:"1000000" doc:"Size of the first octave's lattice cells."`
	Octaves       int          `param:"octaves" default:"6" min:"1" max:"16" doc:"How many layers, each finer and lower than the last."`
	Gain          fixed.Ratio  `param:"gain" default:"0.45" min:"0" max:"1" doc:"Each octave's amplitude, as a share of the last one's."`
	Lacunarity    fixed.Ratio  `param:"lacunarity" default:"2" min:"1.1" max:"8" doc:"How many times finer each octave is than the last."`
	Roundness     fixed.Ratio  `param:"roundness" default:"0.1" min:"0" max:"1" doc:"At 0 the creases are sharp."`
	Height        field.Height `output:"height" doc:"The lumps, added to the ground if there is any."`
}

func (s *billowStage) Run(ctx context.Context, env *stage.Env) error {
	octaves := noise.Octaves(s.Amplitude, s.Wavelength, s.Octaves, s.Gain, s.Lacunarity)
	warnOfGrain(env, octaves)
	to, fold := relief{s.Height, s.Ground, s.AmplitudeMask, s.Protect}, newCrease(s.Roundness)
	return noise.Each(ctx, env, s.Height.Grid, append(apart(octaves), nil), func(at noise.Span, sums [][]int32) {
		total := sums[len(octaves)] // the empty series gives zeros
		for k, o := range octaves {
			amplitude := o.Height()
			for i, n := range sums[k] {
				total[i] += int32(fixed.RoundShift(fold.of(n)*amplitude, octaveBits))
			}
		}
		to.add(at, total)
	})
}
