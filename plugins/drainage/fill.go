package drainage

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/hydro"
	"github.com/pcgd/pcgd/stage"
)

var fillV1 = stage.Define[fillStage](stage.Info{
	Name: "fill", Version: 1, Scratch: 6,
	Doc: "Raises each depression to its spill level, leaving it exactly flat. Samples have eight neighbours, and every edge sample is an outlet.",
})

type fillStage struct {
	Ground field.Height `input:"height,main" doc:"The ground to fill."`
	Filled field.Height `output:"height" doc:"The lowest ground, nowhere below the input, from which water can reach an edge without climbing."`
}

func (s *fillStage) Run(ctx context.Context, env *stage.Env) error {
	return hydro.Fill(ctx, env, s.Filled.Raster, s.Ground.Raster)
}
