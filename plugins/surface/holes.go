package surface

import (
	"context"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

// maxHolePoints bounds the points of all of a stage's shapes together.
const maxHolePoints = 4096

var holesV1 = stage.Define[holesStage](stage.Info{
	Name: "holes", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Where the ground is left out, for cave mouths, shafts and cellars. Every sample is exactly 0 or 1. Keep it as the output named holes.",
})

type holesStage struct {
	Where     field.Mask  `input:"mask,optional" doc:"More holes, wherever this reaches the threshold."`
	Protect   field.Mask  `input:"protect,optional" doc:"No hole opens where this is above 0."`
	Threshold fixed.Ratio `param:"threshold" default:"0.5" min:"0.001" max:"1" doc:"The least value of mask that makes a hole."`
	Holes     []hole      `param:"hole" doc:"Authored holes, with at most 4,096 points in all."`
	Mask      field.Mask  `output:"mask" doc:"1 in a hole, and 0 elsewhere."`
}

type hole struct {
	ID     uint32
	Points []kernel.Point `param:"points" min:"-500000" max:"500000" doc:"One [x, z] for a disc, or more for a slot along them."`
	Radius fixed.Length   `param:"radius" default:"2" min:"0" max:"10000" doc:"How far the hole reaches from its points and the lines between them."`
	Closed bool           `param:"closed" default:"false" doc:"Makes the points a polygon, with its inside open too."`
}

func (s *holesStage) Run(ctx context.Context, env *stage.Env) error {
	paths, total := make([]kernel.Path, len(s.Holes)), 0
	for i, h := range s.Holes {
		switch total += len(h.Points); {
		case len(h.Points) == 0 || h.Closed && len(h.Points) < 3:
			return fmt.Errorf("hole %d has %d points; give it at least one, or three if it is closed", h.ID, len(h.Points))
		case total > maxHolePoints:
			return fmt.Errorf("the holes have more than %d points; use fewer, or a mask", maxHolePoints)
		case h.Closed:
			h.Points = append(h.Points, h.Points[0])
		}
		paths[i] = kernel.NewPath(h.Points)
	}
	g, threshold := s.Mask.Grid, kernel.MaskOf(s.Threshold)
	nears, insides := make([]kernel.Near, env.Workers*g.Cols), make([]bool, env.Workers*g.Cols)
	return env.Parallel(ctx, g.Rows, func(worker, row int) error {
		out, near, inside := s.Mask.Row(row), nears[worker*g.Cols:][:g.Cols], insides[worker*g.Cols:][:g.Cols]
		clear(out)
		for col, v := range kernel.Row(s.Where.Raster, row) {
			if v >= threshold {
				out[col] = kernel.One
			}
		}
		for i, h := range s.Holes {
			from, to := paths[i].Row(g, row, h.Radius, near)
			for col := from; col < to; col++ {
				if near[col].Distance >= 0 {
					out[col] = kernel.One
				}
			}
			if !h.Closed || !spans(h.Points, g.Z+fixed.Length(row)*g.Spacing) {
				continue
			}
			paths[i].Inside(g, row, inside)
			for col, open := range inside {
				if open {
					out[col] = kernel.One
				}
			}
		}
		for col, v := range kernel.Row(s.Protect.Raster, row) {
			if v > 0 {
				out[col] = 0
			}
		}
		return nil
	})
}

// spans reports whether there are points on both sides of z.
func spans(points []kernel.Point, z fixed.Length) bool {
	north, south := false, false
	for _, p := range points {
		north, south = north || p[1] <= z, south || p[1] > z
	}
	return north && south
}
