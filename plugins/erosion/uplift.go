package erosion

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/streampower"
	"github.com/pcgd/pcgd/stage"
)

var upliftV1 = stage.Define[upliftStage](stage.Info{
	Name: "uplift", Version: 1, Scratch: streampower.Scratch,
	Doc: "Grows mountains and valleys from a mask of uplift, by stream power, from coarse to fine. " +
		"Every sample drains to an outlet. About 1,000 samples a side is enough; add erosion/gullies@1 for close detail.",
})

type upliftStage struct {
	Ground     field.Height `input:"height,main,optional" doc:"A smooth base for the land to grow on. Outlets stay at its height. Left out, it is level at 0."`
	Uplift     field.Mask   `input:"uplift" doc:"High where mountains belong, and near 0 on plains."`
	Hardness   field.Mask   `input:"hardness,optional" doc:"Hard rock stands steeper. Half is the stated steepness; 0 is a quarter of it and 1 seven quarters."`
	Outlets    field.Mask   `input:"outlets,optional" doc:"Where water leaves, from drainage/outlets@1. Left out, it leaves at every edge."`
	Protect    field.Mask   `input:"protect,optional" doc:"Ground that keeps the base's height."`
	Relief     fixed.Length `param:"relief" default:"0" min:"0" max:"10000" doc:"If set, the land is scaled in the end to rise exactly this far above its base."`
	Steepness  fixed.Ratio  `param:"steepness" default:"0.3" min:"0.001" max:"20" doc:"The slope of a stream that drains one hectare, under full uplift."`
	Concavity  fixed.Ratio  `param:"concavity" default:"0.42" min:"0.1" max:"0.9" doc:"How quickly streams flatten as they grow: slope falls as area to this power."`
	Talus      fixed.Angle  `param:"talus" default:"45" min:"1" max:"80" doc:"The slope that hillsides approach and never pass, before any scaling."`
	Hillside   fixed.Length `param:"hillside" default:"40" min:"0" max:"10000" doc:"About how far a slope runs before streams furrow it. More gives broader, smoother hills."`
	Floodplain fixed.Length `param:"floodplain" default:"0" min:"0" max:"10000" doc:"Width of the level valley floor of a river that drains a square kilometre."`
	Creep      fixed.Ratio  `param:"creep" default:"0.2" min:"0" max:"1" doc:"How much hillsides are rounded in each round."`
	Effort     fixed.Ratio  `param:"effort" default:"1" min:"0.1" max:"10" doc:"Scales the number of rounds."`
	Height     field.Height `output:"height" doc:"The land."`
	Flow       field.Mask   `output:"flow,optional" doc:"The area drained, by its logarithm: 0 at 100 m² and 1 at 10 km²."`
	Wear       field.Height `output:"wear,optional" doc:"How far the land lies below where uplift alone would have taken it, if its summit had not been worn at all."`
	Deposit    field.Height `output:"deposit,optional" doc:"Depth of the sediment in floodplains, taking the valley's sides to go on beneath it at 1 in 4."`
}

func (s *upliftStage) Run(ctx context.Context, env *stage.Env) error {
	land, err := streampower.Solve(ctx, env, &streampower.Problem{
		Ground: s.Ground, Uplift: s.Uplift, Hardness: s.Hardness, Outlets: s.Outlets,
		Steepness: s.Steepness, Concavity: s.Concavity, Talus: s.Talus, Hillside: s.Hillside, Floodplain: s.Floodplain, Creep: kernel.MaskOf(s.Creep), Effort: s.Effort,
	})
	if err != nil {
		return err
	}
	grown := func(i int) int64 { return int64(land.Heights.Values[i]) - int64(kernel.At(s.Ground.Values, i, 0)) }
	summit := int64(1)
	for i := range land.Heights.Values {
		summit = max(summit, grown(i))
	}
	relief := summit
	if s.Relief > 0 {
		relief = int64(s.Relief)
	}
	env.Phase(95, 100)
	err = kernel.Rows(ctx, env, s.Height.Rows, func(row int) {
		for i := row * s.Height.Cols; i < (row+1)*s.Height.Cols; i++ {
			rise, open := fixed.RoundDiv(grown(i)*relief, summit), kernel.One-kernel.At(s.Protect.Values, i, 0)
			s.Height.Values[i] = kernel.Height(int64(kernel.At(s.Ground.Values, i, 0)) + kernel.Scale(rise, open))
			if s.Wear.Values != nil {
				s.Wear.Values[i] = kernel.Height(kernel.Scale(max(kernel.Scale(relief, s.Uplift.Values[i])-rise, 0), open))
			}
			if s.Deposit.Values != nil {
				s.Deposit.Values[i] = int32(kernel.Scale(int64(land.Floor.Values[i]/4), open))
			}
		}
	})
	if err != nil {
		return err
	}
	return streampower.Flow(ctx, env, s.Flow, land.Area)
}
