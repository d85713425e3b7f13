package macro

import (
	"context"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/internal/territory"
	"github.com/pcgd/pcgd/stage"
)

var morphologyV1 = stage.Define[morphologyStage](stage.Info{
	Name: "morphology", Version: 1, Scratch: 6, Reach: stage.Reach{Extent: stage.Stencil, Param: "blend"},
	Doc: "Adds medium forms, tens to hundreds of metres across, chosen by subregion and blended over the borders. " +
		"Forms that share a subregion add up, and each has randomness of its own, by its id.",
})

type morphologyRow struct {
	ID            uint32
	Subregions    []int        `param:"subregions" default:"[]" min:"0" doc:"The ids of the subregions that have it. Empty means all."`
	Shape         string       `param:"shape" default:"rolling" choices:"rolling hummocks ridges benches flat" doc:"Swells and dips; knolls on level ground; winding crests; level tops behind scarps; or nothing."`
	Amplitude     fixed.Length `param:"amplitude" default:"10" min:"0" max:"10000" doc:"Height from the form's lowest ground to its highest. Rolling is centred on the ground, and the others stand on it."`
	AmplitudeMask field.Mask   `input:"amplitude_mask,optional" doc:"Scales the amplitude."`
	Wavelength    fixed.Length `param:"wavelength" default:"160" min:"1" max:"100000" doc:"Roughly the distance from one form to the next."`
}

type morphologyStage struct {
	Ground       field.Height    `input:"height,main,optional" doc:"Ground to add the forms to."`
	Subregion    field.Label     `input:"subregion" doc:"The subregions."`
	Protect      field.Mask      `input:"protect,optional" doc:"Ground that must not change."`
	StrengthMask field.Mask      `input:"strength_mask,optional" doc:"Scales the strength."`
	Strength     fixed.Ratio     `param:"strength" default:"1" min:"0" max:"16" doc:"Scales every form."`
	Blend        fixed.Length    `param:"blend" default:"80" min:"0" max:"10000" doc:"How far a form fades on each side of a border."`
	Forms        []morphologyRow `param:"form" doc:"The forms."`
	Height       field.Height    `output:"height" doc:"The ground with the forms on it."`
}

// A form's noise has formBits fraction bits, so that tall forms show no steps. It seldom leaves ±formOne.
const (
	formBits = 20
	formOne  = 1 << formBits
)

// formOctaves returns such noise. Channels wrap where Philox's events end.
func formOctaves(channel uint32, wavelength fixed.Length, count int, gain fixed.Ratio) []noise.Octave {
	const channels, lacunarity = (fixed.MaxEvent + 1) / noise.MaxOctaves, 2_130_000
	return noise.Channel(int(channel%channels), noise.Octaves(2*formOne, wavelength, count, gain, lacunarity))
}

// easeForm is 3t² - 2t³, with t kept within 0 and formOne.
func easeForm(t int64) int64 {
	t = min(max(t, 0), formOne)
	return t * t * (3*formOne - 2*t) >> (2 * formBits)
}

// profile returns what turns noise into the row's shape, or nil if it is flat.
func (r morphologyRow) profile() func(n int64) int64 {
	switch r.Shape {
	case "rolling":
		return func(n int64) int64 { return easeForm((n+formOne)/2) - formOne/2 }
	case "hummocks":
		return func(n int64) int64 { return easeForm(n + formOne/16) }
	case "ridges":
		// A hyperbola in place of |n| rounds the crest.
		const round = formOne / 8
		return func(n int64) int64 {
			t := max(formOne+round-fixed.Hypot(n, round), 0)
			return t * t * t >> (2 * formBits)
		}
	case "benches":
		return func(n int64) int64 { return (easeForm(4*n+formOne) + easeForm(4*n-formOne)) / 2 }
	}
	return nil
}

func (s *morphologyStage) Run(ctx context.Context, env *stage.Env) error {
	if len(s.Forms) > territory.MaxRows {
		return fmt.Errorf("there are %d form blocks; the limit, territory.MaxRows, is %d", len(s.Forms), territory.MaxRows)
	}
	clear(s.Height.Values)
	weight, pattern := kernel.New[uint16](s.Height.Grid), kernel.New[int32](s.Height.Grid)
	for i, form := range s.Forms {
		profile := form.profile()
		if profile == nil {
			continue
		}
		env.Phase(90*i/len(s.Forms), 90*(i+1)/len(s.Forms))
		if err := territory.Weight(ctx, env, weight, s.Subregion.Raster, form.Subregions, s.Blend); err != nil {
			return err
		}
		if err := noise.Sum(ctx, env, pattern, nil, formOctaves(form.ID, form.Wavelength, 3, 330_000)); err != nil {
			return err
		}
		err := kernel.Rows(ctx, env, weight.Rows, func(row int) {
			out, n, mask := s.Height.Row(row), pattern.Row(row), kernel.Row(form.AmplitudeMask.Raster, row)
			for col, w := range weight.Row(row) {
				if w != 0 {
					rise := fixed.RoundShift(profile(int64(n[col]))*int64(form.Amplitude), formBits)
					out[col] += int32(kernel.Scale(kernel.Scale(rise, w), kernel.At(mask, col, kernel.One)))
				}
			}
		})
		if err != nil {
			return err
		}
	}
	env.Phase(90, 100)
	return layOver(ctx, env, s.Height, s.Ground, s.Strength, s.StrengthMask, s.Protect)
}
