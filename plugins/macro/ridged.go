package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/stage"
)

var ridgedV1 = stage.Define[ridgedStage](stage.Info{
	Name: "ridged", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Winding, branching ridges that rise from height zero: Musgrave's ridged multifractal. Fine octaves gather on the crests, and valleys stay smooth. " +
		"It costs several times as much as macro/noise@1, so give it a coarser resolution.",
})

type ridgedStage struct {
	Ground        field.Height `input:"height,main,optional" doc:"Ground to add the ridges to."`
	Protect       field.Mask   `input:"protect,optional" doc:"Ground that must not change."`
	AmplitudeMask field.Mask   `input:"amplitude_mask,optional" doc:"Scales the amplitude."`
	Amplitude     fixed.Length `param:"amplitude" default:"100" min:"0" max:"10000" doc:"Height of the first octave's crests."`
	Wavelength    fixed.Length `param:"wavelength" default:"512" min:"0.01" max:"1000000" doc:"Size of the first octave's lattice cells."`
	Octaves       int          `param:"octaves" default:"6" min:"1" max:"16" doc:"How many layers, each finer and lower than the last."`
	Gain          fixed.Ratio  `param:"gain" default:"0.45" min:"0" max:"1" doc:"Each octave's amplitude, as a share of the last one's."`
	Lacunarity    fixed.Ratio  `param:"lacunarity" default:"2" min:"1.1" max:"8" doc:"How many times finer each octave is than the last."`
	Roundness     fixed.Ratio  `param:"roundness" default:"0.1" min:"0" max:"1" doc:"At 0 the crests are knife edges."`
	Focus         fixed.Ratio  `param:"focus" default:"0.8" min:"0" max:"1" doc:"How strongly each octave keeps to the crests of those before it."`
	Height        field.Height `output:"height" doc:"The ridges, added to the ground if there is any."`
}

func (s *ridgedStage) Run(ctx context.Context, env *stage.Env) error {
	octaves := noise.Octaves(s.Amplitude, s.Wavelength, s.Octaves, s.Gain, s.Lacunarity)
	warnOfGrain(env, octaves)
	to, fold, focus := relief{s.Height, s.Ground, s.AmplitudeMask, s.Protect}, newCrease(s.Roundness), kernel.MaskOf(s.Focus)
	return noise.Each(ctx, env, s.Height.Grid, append(apart(octaves), nil, nil), func(at noise.Span, sums [][]int32) {
		// The empty series give two rows of zeros.
		total, shade := sums[len(octaves)], sums[len(octaves)+1]
		for k, o := range octaves {
			addRidges(total, shade, sums[k], o.Height(), fold, focus)
		}
		to.add(at, total)
	})
}

// addRidges adds one octave. shade is how much the octaves before it hold it back.
//
//go:noinline
func addRidges(total, shade, octave []int32, amplitude int64, fold crease, focus uint16) {
	total, shade = total[:len(octave)], shade[:len(octave)]
	for i, n := range octave {
		ridge := octaveUnit - fold.of(n)
		ridge = (ridge * ridge >> octaveBits) * int64(octaveUnit-shade[i]) >> octaveBits
		total[i] += int32(fixed.RoundShift(ridge*amplitude, octaveBits))
		shade[i] = int32(kernel.Scale(octaveUnit-ridge, focus))
	}
}
