package drainage

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/hydro"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/streampower"
	"github.com/pcgd/pcgd/stage"
)

var routeV1 = stage.Define[routeStage](stage.Info{
	Name: "route", Version: 1, Scratch: 11,
	Doc: "D8 flow by steepest drop over distance. A tie goes to the first of E, S, W, N, SE, SW, NW, NE. " +
		"A flat drains toward its exits and away from higher ground. Flow ends at the outlets, " +
		"and, with a warning, on the floor of a depression that has not been filled.",
})

type routeStage struct {
	Ground       field.Height    `input:"height" doc:"The ground, usually filled."`
	Outlets      field.Mask      `input:"outlets,optional" doc:"Where water leaves, from drainage/outlets@1. Left out, it leaves at every edge."`
	Inflows      []inflow        `param:"inflow" doc:"Rivers that enter from beyond the map."`
	Direction    field.Direction `output:"direction" doc:"1 E, 2 SE, 4 S, 8 SW, 16 W, 32 NW, 64 N, 128 NE; 0 at an outlet."`
	Accumulation field.Count     `output:"accumulation,optional" doc:"Samples drained, itself and inflows included."`
	Flow         field.Mask      `output:"flow,optional" doc:"The area drained, by its logarithm: 0 at 100 m² and 1 at 10 km²."`
}

func (s *routeStage) Run(ctx context.Context, env *stage.Env) error {
	inflows, err := placeInflows(s.Inflows, s.Ground.Grid, s.Outlets)
	if err != nil {
		return err
	}
	closed, err := hydro.RouteTo(ctx, env, s.Direction.Raster, s.Ground.Raster, s.Outlets.Raster)
	if err != nil {
		return err
	}
	if closed > 0 {
		env.Warnf("%d samples lie on the floors of closed depressions, where flow ends; put drainage/fill@1 before this stage to carry it on to the edges", closed)
	}
	area := s.Accumulation.Raster
	if area.Values == nil {
		if s.Flow.Values == nil {
			return nil
		}
		area = kernel.New[int32](s.Ground.Grid)
	}
	env.Phase(70, 100)
	if err := hydro.AccumulateWith(ctx, env, area, s.Direction.Raster, inflows); err != nil {
		return err
	}
	return streampower.Flow(ctx, env, s.Flow, area)
}
