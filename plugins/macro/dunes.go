package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var dunesV1 = stage.Define[dunesStage](stage.Info{
	Name: "dunes", Version: 1, Scratch: 2, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Dunes across a wind, with gentle windward sides, sharp crests and slip faces at the angle of repose. Their crests wind, fork and end. " +
		"Use it again for smaller dunes and for ripples, masked by the windward output. A wavelength under four samples is left out.",
})

type dunesStage struct {
	Ground        field.Height `input:"height,main,optional" doc:"Ground to heap the sand on."`
	Protect       field.Mask   `input:"protect,optional" doc:"Ground that must not change."`
	AmplitudeMask field.Mask   `input:"amplitude_mask,optional" doc:"Scales the amplitude. Lower dunes are narrower too, and keep their slip angle."`
	Amplitude     fixed.Length `param:"amplitude" default:"20" min:"0" max:"1000" doc:"Height of the tallest crests. About a seventh of the wavelength is natural, and crests that are too close for their height are lowered."`
	Wavelength    fixed.Length `param:"wavelength" default:"140" min:"0.1" max:"10000" doc:"Mean distance from crest to crest."`
	Wind          fixed.Angle  `param:"wind" default:"90" min:"-360" max:"360" doc:"Where the wind blows to, clockwise from north. Slip faces look that way."`
	Repose        fixed.Angle  `param:"repose" default:"33" min:"5" max:"60" doc:"Slope of the slip faces, on level ground."`
	Sinuosity     fixed.Ratio  `param:"sinuosity" default:"0.6" min:"0" max:"1" doc:"At 0 crests are long and even. Toward 1 they become chains of crescents, with low horns that run ahead."`
	Forks         fixed.Ratio  `param:"forks" default:"0.5" min:"0" max:"1" doc:"How often crests fork and end. At 0 they never do."`
	Cover         fixed.Ratio  `param:"cover" default:"1" min:"0.2" max:"2" doc:"The share of the wavelength that the tallest windward sides take up. Less leaves level floors between the dunes."`
	Height        field.Height `output:"height" doc:"The dunes, added to the ground if there is any."`
	Depth         field.Height `output:"depth,optional" doc:"How much sand was added."`
	Slip          field.Mask   `output:"slip,optional" doc:"The slip faces, fading out just behind the crest and at the foot."`
	Windward      field.Mask   `output:"windward,optional" doc:"The windward sides, fading out toward the crest and the foot."`
}

// duneShape holds, for a crest of some height, how quickly its two sides fall away.
type duneShape struct {
	lee   uint32 // 2³² over the height in millimetres
	stoss uint32 // lengths of the windward side in a turn, with 16 fraction bits
}

// shapes has an entry for each share of the amplitude.
func (s *dunesStage) shapes() []duneShape {
	table := make([]duneShape, kernel.One+1)
	for i := range table {
		// The lowest dunes have no true slip face, and fade out rather than shrink to a line.
		height := fixed.Hypot(kernel.Scale(s.Amplitude<<8, uint16(i)), s.Amplitude<<8/10)
		length := s.Cover.Of(kernel.One/3 + int64(i)*2/3)
		over := max(min(length, kernel.One*5/4)-kernel.One*3/4, 0)
		length = min(length, kernel.One*5/4) - over*over/kernel.One
		table[i] = duneShape{uint32(1 << 40 / max(height, 512)), uint32(kernel.One << 16 / length)}
	}
	return table
}

func (s *dunesStage) Run(ctx context.Context, env *stage.Env) error {
	g := s.Height.Grid
	if s.Wavelength < 4*g.Spacing {
		if s.Wavelength < 4*env.Domain.Spacing {
			env.Warnf("dunes %v apart are too fine for a spacing of %v, and are left out; they need four samples each", s.Wavelength, env.Domain.Spacing)
		}
		return kernel.Rows(ctx, env, g.Rows, func(row int) {
			raiseRow(s.Height.Row(row), kernel.Row(s.Ground.Raster, row), 0)
			clear(kernel.Row(s.Depth.Raster, row))
			clear(kernel.Row(s.Slip.Raster, row))
			clear(kernel.Row(s.Windward.Raster, row))
		})
	}
	crests, err := s.crests(ctx, env)
	if err != nil {
		return err
	}
	shapes := s.shapes()
	env.Phase(30, 100)
	return kernel.Bands(ctx, env, g.Rows, func(first, end int) {
		coarse, line := make([]duneWave, crests.Cols), make([]duneWave, g.Cols)
		for row := first; row < end; row++ {
			crests.row(line, coarse, g, row)
			s.heap(row, line, shapes)
		}
	})
}

func (s *dunesStage) heap(row int, line []duneWave, shapes []duneShape) {
	const one = kernel.One
	out, ground := s.Height.Row(row)[:len(line)], kernel.Row(s.Ground.Raster, row)
	mask, protect := kernel.Row(s.AmplitudeMask.Raster, row), kernel.Row(s.Protect.Raster, row)
	depth, slip, windward := kernel.Row(s.Depth.Raster, row), kernel.Row(s.Slip.Raster, row), kernel.Row(s.Windward.Raster, row)
	// A slip face spans two samples at least, or it would break up into dots.
	quickest := int64(min(s.Wavelength<<16/(2*s.Height.Spacing), 1<<30))
	amplitude := int64(s.Amplitude)
	clear(slip)
	clear(windward)
	for i, w := range line {
		level := kernel.Scale(int64(w.level), kernel.At(mask, i, one))
		if out[i] = 0; level <= 0 {
			continue
		}
		shape, past := shapes[min(level, one)], int64(w.phase>>8)
		// down and back are the shares of the lee and of the windward side that lie between the sample and a crest.
		down := min(past*max(min(int64(w.drop)*int64(shape.lee)>>(16+4), quickest), 2<<16)>>25, one*5/4)
		back := min((1<<24-past)*int64(shape.stoss)>>25, one)
		toe := max(down-one*3/4, 0)
		profile := one - down + toe*toe>>kernel.MaskBits + (one-back)*(one-back)*(one+back+back>>1)>>(2*kernel.MaskBits)
		out[i] = int32(fixed.RoundShift(amplitude*level*profile, 2*kernel.MaskBits))
		// The mask fades behind the crest too, or whatever it scaled would leave a jagged step there.
		if face := max(one-2*toe, one-10*back); slip != nil && face > 0 {
			slip[i] = uint16(kernel.Scale(int64(eased(face)), eased(4*level)))
		}
		if windward != nil {
			windward[i] = uint16(kernel.Scale(kernel.Scale(int64(eased(min(5*back, 2*(one-back)))), eased(2*toe)), eased(2*level)))
		}
	}
	kernel.Protect(out, nil, protect)
	copy(depth, out)
	for i, h := range ground {
		out[i] = min(h+out[i], field.MaxHeight)
	}
}

func eased(share int64) uint16 { return kernel.Smooth(kernel.Mask(share)) }
