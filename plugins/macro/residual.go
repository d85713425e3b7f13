package macro

import (
	"context"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/stage"
)

var residualV1 = stage.Define[residualStage](stage.Info{
	Name: "residual", Version: 1, Scratch: 4, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Adds local roughness in patches, and leaves a stated share of the ground exactly as it was.",
})

type residualStage struct {
	Ground        field.Height `input:"height,main,optional" doc:"Ground to roughen."`
	Protect       field.Mask   `input:"protect,optional" doc:"Ground that must not change."`
	AmplitudeMask field.Mask   `input:"amplitude_mask,optional" doc:"Scales the amplitude."`
	Amplitude     fixed.Length `param:"amplitude" default:"1.5" min:"0" max:"1000" doc:"Height of the first octave, from its lowest possible trough to its highest possible crest."`
	Wavelength    fixed.Length `param:"wavelength" default:"20" min:"0.1" max:"10000" doc:"Size of the largest bumps."`
	Octaves       int          `param:"octaves" default:"4" min:"1" max:"16" doc:"How many layers, each about half as wide as the last."`
	Gain          fixed.Ratio  `param:"gain" default:"0.45" min:"0" max:"1" doc:"Each octave's amplitude, as a share of the last one's."`
	Share         fixed.Ratio  `param:"quiet" default:"0.5" min:"0" max:"1" doc:"The share of the ground that stays quiet, over an area of many patches."`
	Patch         fixed.Length `param:"patch" default:"160" min:"1" max:"100000" doc:"Size of the quiet and the rough patches."`
	Height        field.Height `output:"height" doc:"The roughened ground."`
	Quiet         field.Mask   `output:"quiet,optional" doc:"1 on the quiet ground, falling to 0 where roughness is full. It ignores protect and the amplitude's mask."`
}

// threshold returns the value of the patches' noise below which the quiet share lies. It
// surveys a fixed piece of the world and not the window, so that all windows agree.
func (s *residualStage) threshold(ctx context.Context, env *stage.Env, patches []noise.Octave) (int64, error) {
	switch s.Share {
	case 0:
		return -4 * formOne, nil
	case fixed.One:
		return 4 * formOne, nil
	}
	survey := kernel.New[int32](field.Grid{Cols: 96, Rows: 96, Spacing: s.Patch * 618 / 1000})
	err := noise.Sum(ctx, env, survey, nil, patches)
	slices.Sort(survey.Values)
	return int64(survey.Values[s.Share.Of(int64(survey.Len()-1))]), err
}

func (s *residualStage) Run(ctx context.Context, env *stage.Env) error {
	env.Phase(0, 1)
	patches, pattern := formOctaves(1, s.Patch, 3, 400_000), kernel.New[int32](s.Height.Grid)
	threshold, err := s.threshold(ctx, env, patches)
	if err != nil {
		return err
	}
	env.Phase(1, 30)
	if err := noise.Sum(ctx, env, pattern, nil, patches); err != nil {
		return err
	}
	env.Phase(30, 60)
	if err := noise.Sum(ctx, env, s.Height.Raster, nil, noise.Octaves(s.Amplitude, s.Wavelength, s.Octaves, s.Gain, 2_130_000)); err != nil {
		return err
	}
	env.Phase(60, 100)
	ramp := kernel.NewRamp(threshold, threshold+formOne/3)
	return kernel.Rows(ctx, env, pattern.Rows, func(row int) {
		out, ground := s.Height.Row(row), kernel.Row(s.Ground.Raster, row)
		mask, quiet := kernel.Row(s.AmplitudeMask.Raster, row), kernel.Row(s.Quiet.Raster, row)
		for i, n := range pattern.Row(row) {
			rough := ramp.Smooth(int64(n))
			out[i] = kernel.Height(int64(kernel.At(ground, i, 0)) + kernel.Scale(kernel.Scale(int64(out[i]), rough), kernel.At(mask, i, kernel.One)))
			if quiet != nil {
				quiet[i] = kernel.One - rough
			}
		}
		kernel.Protect(out, ground, kernel.Row(s.Protect.Raster, row))
	})
}
