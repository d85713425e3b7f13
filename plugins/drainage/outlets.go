package drainage

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/hydro"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var outletsV1 = stage.Define[outletsStage](stage.Info{
	Name: "outlets", Version: 1, Scratch: 2,
	Doc: "Says where water leaves the map: at chosen edges, in the sea, at authored points, or at several of these. " +
		"The drainage and erosion stages take the mask as their outlets, and treat every other edge as closed.",
})

type outletsStage struct {
	Ground   field.Height  `input:"height,optional" doc:"The ground, which the sea needs."`
	Edges    []string      `param:"edges" default:"[north, east, south, west]" choices:"north east south west" doc:"The open edges. [] closes them all."`
	Sea      bool          `param:"sea" default:"false" doc:"Whether ground below sea_level that is connected to any edge is an outlet."`
	SeaLevel fixed.Length  `param:"sea_level" default:"0" min:"-100000" max:"100000" doc:"The height of the sea."`
	Points   []outletPoint `param:"outlet" doc:"Authored outlets, such as a sinkhole or one gap in a closed edge."`
	Mask     field.Mask    `output:"mask" doc:"1 at an outlet and 0 elsewhere."`
}

type outletPoint struct {
	ID     uint32
	At     kernel.Point `param:"at" min:"-500000" max:"500000" doc:"Its centre. The nearest sample is always an outlet."`
	Radius fixed.Length `param:"radius" default:"0" min:"0" max:"100000" doc:"Samples this near are outlets too."`
}

func (s *outletsStage) Run(ctx context.Context, env *stage.Env) error {
	if err := checkSea(s.Sea, s.SeaLevel); err != nil {
		return err
	}
	g, out := s.Mask.Grid, s.Mask.Values
	clear(out)
	openEdges(s.Mask, s.Edges...)
	if s.Sea {
		if s.Ground.Values == nil {
			return errors.New("the sea needs the ground; give it a height")
		}
		sea, err := hydro.Sea(ctx, s.Ground.Raster, int32(s.SeaLevel), make([]bool, g.Len()))
		if err != nil {
			return err
		}
		if len(sea) == 0 {
			env.Warnf("no edge is below the sea level of %v, so there is no sea", s.SeaLevel)
		}
		mark(out, sea)
	}
	near := make([]kernel.Near, g.Cols)
	for _, p := range s.Points {
		i, err := place(g, p.At, "outlet", p.ID)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		out[i] = kernel.One
		path := kernel.NewPath([]kernel.Point{p.At})
		for row := range g.Rows {
			for col, end := path.Row(g, row, p.Radius, near); col < end; col++ {
				if near[col].Distance >= 0 {
					out[row*g.Cols+col] = kernel.One
				}
			}
		}
	}
	if !slices.Contains(out, kernel.One) {
		return errors.New("there is no outlet, so water has nowhere to go; open an edge, raise the sea or add an outlet block")
	}
	return nil
}

func checkSea(sea bool, level fixed.Length) error {
	if !sea && level != 0 {
		return errors.New("sea_level is set but there is no sea; add sea = true")
	}
	return nil
}

func openEdges(mask field.Mask, edges ...string) {
	for _, edge := range edges {
		first, step, n := 0, 1, mask.Cols
		switch edge {
		case "south":
			first = mask.Len() - mask.Cols
		case "west":
			step, n = mask.Cols, mask.Rows
		case "east":
			first, step, n = mask.Cols-1, mask.Cols, mask.Rows
		}
		for k := range n {
			mask.Values[first+k*step] = kernel.One
		}
	}
}

// mark sets spans of a mask, which may be nil.
func mark(mask []uint16, spans []hydro.Span) {
	if mask == nil {
		return
	}
	for _, span := range spans {
		for i := span.From; i < span.To; i++ {
			mask[i] = kernel.One
		}
	}
}
