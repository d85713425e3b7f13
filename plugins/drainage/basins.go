package drainage

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/hydro"
	"github.com/pcgd/pcgd/stage"
)

var basinsV1 = stage.Define[basinsStage](stage.Info{
	Name: "basins", Version: 1, Scratch: hydro.NetworkScratch + 4,
	Doc: "Labels each sample by the outlet that it drains to. The ground need not be filled: flow leaves a depression through its lowest pass. " +
		"A basin's id follows from where its mouth is, so a change elsewhere does not renumber it.",
})

type basinsStage struct {
	Ground  field.Height `input:"height" doc:"The ground."`
	Outlets field.Mask   `input:"outlets,optional" doc:"Where water leaves, from drainage/outlets@1. Left out, it leaves at every edge."`
	MinArea fixed.Ratio  `param:"min_area" default:"1" min:"0" max:"1000000" doc:"Hectares that a basin must drain. Smaller ones, and outlets that nothing drains into, are labelled 0."`
	Label   field.Label  `output:"basin" doc:"1 plus the place of the basin's mouth, in row order, on this stage's grid."`
	Basins  []basin      `output:"basins" doc:"Each basin's id, mouth and area, in order of id."`
}

type basin struct {
	ID   int64        `column:"id"`
	X    fixed.Length `column:"x_mm"`
	Z    fixed.Length `column:"z_mm"`
	Area int64        `column:"area_m2"`
}

// RecordType implements field.Record.
func (basin) RecordType() string { return "basins@1" }

func (s *basinsStage) Run(ctx context.Context, env *stage.Env) error {
	g := s.Ground.Grid
	net, err := hydro.Drain(ctx, env, s.Ground.Raster, s.Outlets.Values)
	if err != nil {
		return err
	}
	areas, least := net.Areas(nil), max(samplesIn(g, s.MinArea), 2)
	for i, next := range net.Next {
		if s.Label.Values[i] = 0; int(next) == i && int64(areas[i]) >= least {
			s.Label.Values[i] = next + 1
			mouth := position(g, i)
			s.Basins = append(s.Basins, basin{int64(i) + 1, mouth[0], mouth[1], int64(areas[i]) * int64(g.Spacing) / 1000 * int64(g.Spacing) / 1000})
		}
	}
	for _, i := range net.Order {
		s.Label.Values[i] = s.Label.Values[net.Next[i]]
	}
	return ctx.Err()
}
