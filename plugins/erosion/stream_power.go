package erosion

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/streampower"
	"github.com/pcgd/pcgd/stage"
)

var streamPowerV1 = stage.Define[streamPowerStage](stage.Info{
	Name: "stream_power", Version: 1, Scratch: streampower.Scratch,
	Doc: "Cuts valleys into given ground, by stream power, from coarse to fine. Each stream cuts down until it is no steeper than its " +
		"drained area allows, so gentle ground and tablelands between the streams are left standing.",
})

type streamPowerStage struct {
	Ground       field.Height `input:"height,main" doc:"The ground to erode."`
	Hardness     field.Mask   `input:"hardness,optional" doc:"Hard rock stands steeper. Half is the stated steepness; 0 is a quarter of it and 1 seven quarters."`
	Outlets      field.Mask   `input:"outlets,optional" doc:"Where water leaves, from drainage/outlets@1. These keep their height. Left out, it leaves at every edge."`
	Protect      field.Mask   `input:"protect,optional" doc:"Ground that must not change."`
	StrengthMask field.Mask   `input:"strength_mask,optional" doc:"Scales the strength."`
	Strength     fixed.Ratio  `param:"strength" default:"1" min:"0" max:"1" doc:"How much of the change is made."`
	Steepness    fixed.Ratio  `param:"steepness" default:"0.1" min:"0.001" max:"20" doc:"The steepest that a stream draining one hectare can stay. Less cuts deeper."`
	Concavity    fixed.Ratio  `param:"concavity" default:"0.45" min:"0.1" max:"0.9" doc:"How quickly streams flatten as they grow: slope falls as area to this power."`
	Talus        fixed.Angle  `param:"talus" default:"45" min:"1" max:"80" doc:"The slope that valley sides approach and never pass."`
	Hillside     fixed.Length `param:"hillside" default:"40" min:"0" max:"10000" doc:"About how far a slope runs before streams furrow it. More gives broader, smoother hills."`
	Floodplain   fixed.Length `param:"floodplain" default:"0" min:"0" max:"10000" doc:"Width of the level valley floor of a river that drains a square kilometre."`
	Sediment     fixed.Ratio  `param:"sediment" default:"1" min:"0" max:"1" doc:"How far sediment fills the hollows that lie too low to be drained by cutting."`
	Creep        fixed.Ratio  `param:"creep" default:"0.2" min:"0" max:"1" doc:"How much hillsides are rounded in each round."`
	Effort       fixed.Ratio  `param:"effort" default:"1" min:"0.1" max:"10" doc:"Scales the number of rounds."`
	Height       field.Height `output:"height" doc:"The eroded ground."`
	Flow         field.Mask   `output:"flow,optional" doc:"The area drained, by its logarithm: 0 at 100 m² and 1 at 10 km²."`
	Wear         field.Height `output:"wear,optional" doc:"How far the ground was lowered."`
	Deposit      field.Height `output:"deposit,optional" doc:"How far the ground was raised."`
}

func (s *streamPowerStage) Run(ctx context.Context, env *stage.Env) error {
	land, err := streampower.Solve(ctx, env, &streampower.Problem{
		Ground: s.Ground, Hardness: s.Hardness, Outlets: s.Outlets, Steepness: s.Steepness, Concavity: s.Concavity, Talus: s.Talus,
		Hillside: s.Hillside, Floodplain: s.Floodplain, Sediment: kernel.MaskOf(s.Sediment), Creep: kernel.MaskOf(s.Creep), Effort: s.Effort,
	})
	if err != nil {
		return err
	}
	env.Phase(95, 100)
	strength := kernel.MaskOf(s.Strength)
	err = kernel.Rows(ctx, env, s.Height.Rows, func(row int) {
		out, ground, mask := s.Height.Row(row), s.Ground.Row(row), kernel.Row(s.StrengthMask.Raster, row)
		for i, h := range land.Heights.Row(row) {
			out[i] = int32(kernel.Mix(int64(ground[i]), int64(h), uint16(kernel.Scale(int64(strength), kernel.At(mask, i, kernel.One)))))
		}
		kernel.Protect(out, ground, kernel.Row(s.Protect.Raster, row))
		account(out, ground, kernel.Row(s.Wear.Raster, row), kernel.Row(s.Deposit.Raster, row))
	})
	if err != nil {
		return err
	}
	return streampower.Flow(ctx, env, s.Flow, land.Area)
}
