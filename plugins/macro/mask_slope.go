package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var maskSlopeV1 = stage.Define[maskSlopeStage](stage.Info{
	Name: "mask_slope", Version: 1, Reach: stage.Reach{Extent: stage.Stencil, Samples: 1},
	Doc: "Selects a band of slopes, with soft edges. A slope is measured across two samples, so a coarser resolution overlooks small bumps.",
})

type maskSlopeStage struct {
	Ground field.Height   `input:"height" doc:"The ground."`
	Above  [2]fixed.Angle `param:"above" default:"[0, 0]" min:"0" max:"90" doc:"The mask rises from 0 at the first slope to 1 at the second. With [0, 0], level ground is selected too."`
	Below  [2]fixed.Angle `param:"below" default:"[90, 90]" min:"0" max:"90" doc:"The mask falls from 1 at the first slope to 0 at the second."`
	Range  [2]fixed.Ratio `param:"range" default:"[0, 1]" min:"0" max:"1" doc:"The mask's values outside the band and inside it."`
	Mask   field.Mask     `output:"mask" doc:"The band."`
}

func (s *maskSlopeStage) Run(ctx context.Context, env *stage.Env) error {
	if _, err := newSoftBand(s.Above, s.Below); err != nil {
		return err
	}
	// The edges become rises across two samples, so that no sample needs a division.
	const fraction = 4
	rises := func(angles [2]fixed.Angle) (r [2]int64) {
		for i, a := range angles {
			r[i] = min(fixed.Tan(a), 1<<28) * int64(s.Ground.Spacing) >> (fixed.SlopeBits - 1 - fraction)
		}
		return r
	}
	above, below := rises(s.Above), rises(s.Below)
	if s.Above[1] == 0 {
		above = [2]int64{-1, -1}
	}
	if s.Below[0] == 90*fixed.Degree {
		below = [2]int64{1 << 40, 1 << 40}
	}
	band, to := softBand{kernel.NewRamp(above[0], above[1]), kernel.NewRamp(below[0], below[1])}, levelsOf(s.Range)
	g := s.Ground
	return kernel.Rows(ctx, env, g.Rows, func(row int) {
		n, so := max(row-1, 0), min(row+1, g.Rows-1)
		out, here, north, south := s.Mask.Row(row), g.Row(row), g.Row(n), g.Row(so)
		for i := range out {
			w, e := max(i-1, 0), min(i+1, g.Cols-1)
			// At an edge the two samples are half as far apart.
			dx, dz := (int64(here[e])-int64(here[w]))*int64(3-e+w), (int64(south[i])-int64(north[i]))*int64(3-so+n)
			const steepest = 1 << (30 - fraction)
			out[i] = to.of(band.at(fixed.Hypot(min(max(dx, -dx), steepest)<<fraction, min(max(dz, -dz), steepest)<<fraction)))
		}
	})
}
