package drainage

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/hydro"
	"github.com/pcgd/pcgd/stage"
)

var routeV1 = stage.Define[routeStage](stage.Info{
	Name: "route", Version: 1, Scratch: 4,
	Doc: "D8 flow by steepest drop over distance. A tie goes to the first of E, S, W, N, SE, SW, NW, NE. " +
		"A flat drains toward its exits and away from higher ground. Every edge sample is an outlet, " +
		"and so, with a warning, is the floor of a depression that has not been filled.",
})

type routeStage struct {
	Ground       field.Height    `input:"height" doc:"The ground, usually filled."`
	Direction    field.Direction `output:"direction" doc:"1 E, 2 SE, 4 S, 8 SW, 16 W, 32 NW, 64 N, 128 NE; 0 at an outlet."`
	Accumulation field.Count     `output:"accumulation,optional" doc:"Samples drained, itself included."`
}

func (s *routeStage) Run(ctx context.Context, env *stage.Env) error {
	closed, err := hydro.Route(ctx, env, s.Direction.Raster, s.Ground.Raster)
	if err != nil {
		return err
	}
	if closed > 0 {
		env.Warnf("%d samples lie on the floors of closed depressions, where flow ends; put drainage/fill@1 before this stage to carry it on to the edges", closed)
	}
	if s.Accumulation.Values == nil {
		return nil
	}
	env.Phase(70, 100)
	return hydro.Accumulate(ctx, env, s.Accumulation.Raster, s.Direction.Raster)
}
