package drainage

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/hydro"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var fillV1 = stage.Define[fillStage](stage.Info{
	Name: "fill", Version: 1, Scratch: 16,
	Doc: "Raises each depression to its spill level, leaving it exactly flat. Samples have eight neighbours.",
})

type fillStage struct {
	Ground  field.Height `input:"height,main" doc:"The ground to fill."`
	Outlets field.Mask   `input:"outlets,optional" doc:"Where water leaves, from drainage/outlets@1. Left out, it leaves at every edge."`
	Protect field.Mask   `input:"protect,optional" doc:"Ground that must not change. A hollow in it stays, and the ground around is filled as if it did not."`
	Filled  field.Height `output:"height" doc:"The lowest ground, nowhere below the input, from which water can reach an outlet without climbing."`
}

func (s *fillStage) Run(ctx context.Context, env *stage.Env) error {
	if err := hydro.FillTo(ctx, env, s.Filled.Raster, s.Ground.Raster, s.Outlets.Raster); err != nil || s.Protect.Values == nil {
		return err
	}
	return kernel.Rows(ctx, env, s.Filled.Rows, func(row int) {
		kernel.Protect(s.Filled.Row(row), s.Ground.Row(row), s.Protect.Row(row))
	})
}
