package erosion

import (
	"context"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var hydraulicV1 = stage.Define[hydraulicStage](stage.Info{
	Name: "hydraulic", Version: 1, Scratch: 52,
	Doc: "A storm: rain runs off through virtual pipes, cuts rills where it gathers speed and lays fans where it slows. " +
		"Each step is split into as many substeps as keep water from crossing more than a sample. The stage fails, and never clamps, " +
		"if that takes more than max_substeps or the bed overshoots. At the end all sediment settles, so no millimetre is made or lost. " +
		"Halving the spacing costs eight times as much: about 500 samples a side is enough.",
})

type hydraulicStage struct {
	Ground       field.Height `input:"height,main" doc:"The ground to erode."`
	Hardness     field.Mask   `input:"hardness,optional" doc:"Hard rock has less to give: all of the depth at 0, and none at 1."`
	Protect      field.Mask   `input:"protect,optional" doc:"Ground that must not change. Water runs over it, and sediment stops against it."`
	RainMask     field.Mask   `input:"rain_mask,optional" doc:"Scales the rain."`
	StrengthMask field.Mask   `input:"strength_mask,optional" doc:"Scales the strength."`
	Strength     fixed.Ratio  `param:"strength" default:"1" min:"0" max:"1" doc:"Scales the rate of erosion."`
	Rain         fixed.Ratio  `param:"rain" default:"2" min:"0" max:"100" doc:"Millimetres a second. One violent storm stands for many."`
	Capacity     fixed.Ratio  `param:"capacity" default:"4" min:"0" max:"1000" doc:"The sediment that water can carry, as a share of its own depth, for each metre a second at which it descends."`
	Erosion      fixed.Ratio  `param:"erosion" default:"0.3" min:"0" max:"100" doc:"The share of its spare capacity that water takes up in a second."`
	Deposition   fixed.Ratio  `param:"deposition" default:"0.3" min:"0" max:"100" doc:"The share of its excess sediment that water drops in a second."`
	Evaporation  fixed.Ratio  `param:"evaporation" default:"0.02" min:"0" max:"100" doc:"The share of the water that dries in a second."`
	Depth        fixed.Length `param:"depth" default:"2" min:"0" max:"100" doc:"Depth of the bedrock, which is never cut."`
	Timestep     fixed.Ratio  `param:"timestep" default:"1" min:"0.001" max:"10" doc:"Seconds in a step."`
	Steps        int          `param:"steps" default:"40" min:"0" max:"10000" doc:"How many steps the storm lasts."`
	MaxSubsteps  int          `param:"max_substeps" default:"64" min:"1" max:"1000" doc:"The most substeps that one step may take."`
	Border       string       `param:"border" default:"open" choices:"closed open" doc:"Nothing crosses a closed border. Beyond an open one lies dry ground, level or falling as it does inside, and what runs onto it is counted in the balance."`
	Height       field.Height `output:"height" doc:"The eroded ground."`
	Flow         field.Mask   `output:"flow,optional" doc:"The water that ran over a sample: half at 10 m³ for each metre of width."`
	Wear         field.Height `output:"wear,optional" doc:"How far the ground was lowered."`
	Deposit      field.Height `output:"deposit,optional" doc:"How far the ground was raised."`
	Balance      []balance    `output:"balance" doc:"One record: the material and the water that came in, left and remain, as sums of depths."`
}

func (s *hydraulicStage) Run(ctx context.Context, env *stage.Env) error {
	for _, rate := range []struct {
		name  string
		value fixed.Ratio
	}{{"erosion", s.Erosion}, {"deposition", s.Deposition}, {"evaporation", s.Evaporation}} {
		if rate.value*s.Timestep > fixed.One*fixed.One {
			return fmt.Errorf("%s = %v with timestep = %v is unstable, as one step would move more than there is; keep their product at 1 or less",
				rate.name, rate.value, s.Timestep)
		}
	}
	p := newPipes(s)
	for step := range s.Steps {
		env.Phase(95*step/s.Steps, 95*(step+1)/s.Steps)
		if err := p.step(ctx, env); err != nil {
			return fmt.Errorf("in step %d: %w", step+1, err)
		}
	}
	if err := p.settle(); err != nil {
		return err
	}
	env.Phase(95, 100)
	half := max(10*int64(fixed.Metre)*int64(fixed.Metre)*micro/int64(s.Height.Spacing), 1)
	return kernel.Rows(ctx, env, s.Height.Rows, func(row int) {
		account(s.Height.Row(row), s.Ground.Row(row), kernel.Row(s.Wear.Raster, row), kernel.Row(s.Deposit.Raster, row))
		flow := kernel.Row(s.Flow.Raster, row)
		for col := range flow {
			flow[col] = uint16(kernel.One - half*kernel.One/(p.passed[p.index(col, row)]+half))
		}
	})
}
