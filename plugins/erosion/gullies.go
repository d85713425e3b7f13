package erosion

import (
	"context"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var gulliesV1 = stage.Define[gulliesStage](stage.Info{
	Name: "gullies", Version: 1, Scratch: 6, Reach: stage.Reach{Extent: stage.Stencil, Samples: 18, Param: "wavelength", Times: 3},
	Doc: "Close detail: gullies and ribs that run down the slope. Each octave follows the ground that the last one left, " +
		"so that fine gullies branch from coarse ones. Gentle ground stays quiet, and octaves finer than three samples are left out.",
})

type gulliesStage struct {
	Ground        field.Height   `input:"height,main" doc:"The ground to furrow."`
	Protect       field.Mask     `input:"protect,optional" doc:"Ground that must not change."`
	AmplitudeMask field.Mask     `input:"amplitude_mask,optional" doc:"Scales the amplitude."`
	Amplitude     fixed.Length   `param:"amplitude" default:"1.5" min:"0" max:"1000" doc:"Height from gully to rib in the first octave."`
	Wavelength    fixed.Length   `param:"wavelength" default:"16" min:"0.1" max:"10000" doc:"Distance between the first octave's gullies, at most 4,096 samples."`
	Octaves       int            `param:"octaves" default:"3" min:"1" max:"6" doc:"How many layers, each half as wide as the last."`
	Gain          fixed.Ratio    `param:"gain" default:"0.45" min:"0" max:"1" doc:"Each octave's amplitude, as a share of the last one's."`
	Slope         [2]fixed.Angle `param:"slope" default:"[8, 35]" min:"0" max:"89" doc:"The slopes at which gullies begin, and are at their deepest."`
	Height        field.Height   `output:"height" doc:"The furrowed ground."`
	Flow          field.Mask     `output:"flow,optional" doc:"How deep in a gully a sample lies, as a share of the deepest possible."`
	Wear          field.Height   `output:"wear,optional" doc:"How far the ground was lowered."`
	Deposit       field.Height   `output:"deposit,optional" doc:"How far the ground was raised, on the ribs."`
}

func (s *gulliesStage) Run(ctx context.Context, env *stage.Env) error {
	if s.Slope[0] > s.Slope[1] {
		return errors.New("slope must be [begin, deepest], with the gentler first")
	}
	if s.Wavelength > maxFurrowSamples*s.Ground.Spacing {
		return fmt.Errorf("wavelength is more than %d samples, which is the limit; shorten it, or give the stage a coarser resolution", maxFurrowSamples)
	}
	from, deepest := s.Ground.Raster, int64(0)
	octave := furrows{wavelength: s.Wavelength, amplitude: int64(s.Amplitude), steep: kernel.NewRamp(fixed.Tan(s.Slope[0]), fixed.Tan(s.Slope[1]))}
	for ; octave.event < uint32(s.Octaves) && octave.wavelength >= 3*from.Spacing; octave.event++ {
		env.Phase(90*int(octave.event)/s.Octaves, 90*int(octave.event+1)/s.Octaves)
		if err := octave.cut(ctx, env, s.Height.Raster, from, s.AmplitudeMask.Raster); err != nil {
			return err
		}
		from, deepest = s.Height.Raster, deepest+octave.amplitude/2
		octave.wavelength, octave.amplitude = octave.wavelength/2, s.Gain.Of(octave.amplitude)
	}
	env.Phase(90, 100)
	depth := kernel.NewRamp(0, deepest)
	return kernel.Rows(ctx, env, from.Rows, func(row int) {
		out, ground := s.Height.Row(row), s.Ground.Row(row)
		if octave.event == 0 {
			copy(out, ground)
		}
		kernel.Protect(out, ground, kernel.Row(s.Protect.Raster, row))
		account(out, ground, kernel.Row(s.Wear.Raster, row), kernel.Row(s.Deposit.Raster, row))
		flow := kernel.Row(s.Flow.Raster, row)
		for i := range flow {
			flow[i] = depth.Linear(int64(ground[i]) - int64(out[i]))
		}
	})
}
