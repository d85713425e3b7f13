package macro

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var maskDistanceV1 = stage.Define[maskDistanceStage](stage.Info{
	Name: "mask_distance", Version: 1, Scratch: 4, Reach: stage.Reach{Extent: stage.Stencil, Param: "far"},
	Doc: "A ramp that rises with the exact distance from an area, or from the domain's edges. For a mask that is strongest beside the area, set range = [1, 0].",
})

type maskDistanceStage struct {
	Area     field.Mask     `input:"mask,optional" doc:"Distances are from the samples where this is a half or more. Left out, they are from the domain's edges, and the ramp rounds the corners."`
	Inside   bool           `param:"inside" default:"false" doc:"Measure inward instead, from the samples where the mask is under a half."`
	Near     fixed.Length   `param:"near" default:"0" min:"0" max:"100000" doc:"Where the ramp starts."`
	Far      fixed.Length   `param:"far" default:"100" min:"0" max:"100000" doc:"Where the ramp ends."`
	Ease     bool           `param:"ease" default:"true" doc:"Round both ends of the ramp, so that it leaves no crease."`
	Range    [2]fixed.Ratio `param:"range" default:"[0, 1]" min:"0" max:"1" doc:"The mask's values at near and at far."`
	Mask     field.Mask     `output:"mask" doc:"The ramp."`
	Distance field.Height   `output:"distance,optional" doc:"The distance itself, rounded down, and no more than far."`
}

func (s *maskDistanceStage) Run(ctx context.Context, env *stage.Env) error {
	if s.Near > s.Far {
		return errors.New("near is beyond far; swap them, and to turn the ramp over set range = [1, 0]")
	}
	line, to, g := kernel.NewRamp(s.Near, s.Far), levelsOf(s.Range), s.Mask.Grid
	ramp := func(d fixed.Length) uint16 {
		if s.Ease {
			return line.Smooth(int64(d))
		}
		return line.Linear(int64(d))
	}
	if s.Area.Values == nil {
		d := env.Domain
		east, south := d.Position(field.Sample{Col: d.Cols - 1, Row: d.Rows - 1})
		return kernel.Rows(ctx, env, g.Rows, func(row int) {
			out, distance := s.Mask.Row(row), kernel.Row(s.Distance.Raster, row)
			x, z := g.Position(field.Sample{Row: row})
			dz := max(min(z-d.Z, south-z), 0)
			down := int64(ramp(dz))
			for i := range out {
				dx := max(min(x-d.X, east-x), 0)
				out[i] = to.of(uint16(kernel.Scale(down, ramp(dx))))
				if x += g.Spacing; distance != nil {
					distance[i] = int32(min(dx, dz, s.Far))
				}
			}
		})
	}
	reach := int32(min(s.Far/g.Spacing, fixed.Length(g.Cols+g.Rows)))
	env.Phase(0, 30)
	vertical, err := s.columns(ctx, env, reach)
	if err != nil {
		return err
	}
	env.Phase(30, 100)
	return kernel.Bands(ctx, env, g.Rows, func(first, end int) {
		squares, hull := make([]int64, g.Cols), make([]parabola, g.Cols)
		within := int64(s.Far*s.Far) / int64(g.Spacing*g.Spacing)
		for row := first; row < end; row++ {
			lowerEnvelope(squares, vertical.Row(row), reach, hull)
			out, distance := s.Mask.Row(row), kernel.Row(s.Distance.Raster, row)
			for i, square := range squares {
				d := s.Far + 1
				if square <= within {
					d = fixed.Length(fixed.Sqrt(square * int64(g.Spacing*g.Spacing)))
				}
				if out[i] = to.of(ramp(d)); distance != nil {
					distance[i] = int32(min(d, s.Far))
				}
			}
		}
	})
}

// columns returns how many samples north or south the area is, or more than reach.
func (s *maskDistanceStage) columns(ctx context.Context, env *stage.Env, reach int32) (field.Raster[int32], error) {
	const strip = 256
	v := kernel.New[int32](s.Area.Grid)
	return v, env.Parallel(ctx, (v.Cols+strip-1)/strip, func(_, job int) error {
		first, end := job*strip, min((job+1)*strip, v.Cols)
		last := slices.Repeat([]int32{reach}, end-first)
		for row := range v.Rows {
			out := v.Row(row)[first:end]
			for i, m := range s.Area.Row(row)[first:end] {
				if (m >= kernel.One/2) == s.Inside {
					out[i] = last[i] + 1
				}
			}
			last = out
		}
		for row := v.Rows - 2; row >= 0; row-- {
			out := v.Row(row)[first:end]
			for i, below := range last {
				out[i] = min(out[i], below+1)
			}
			last = out
		}
		return nil
	})
}

// parabola is the squared distance to one column's nearest sample, which is the least from column start on.
type parabola struct{ col, lift, start int64 }

func (p parabola) at(col int64) int64 { return (col-p.col)*(col-p.col) + p.lift }

// lowerEnvelope is the second phase of Meijster, Roerdink and Hesselink, "A general algorithm
// for computing distance transforms in linear time" (2000). hull is scratch.
func lowerEnvelope(squares []int64, vertical []int32, reach int32, hull []parabola) {
	n := 0
	for col, v := range vertical {
		if v > reach {
			continue
		}
		p := parabola{col: int64(col), lift: int64(v) * int64(v)}
		for n > 0 && p.at(hull[n-1].start) < hull[n-1].at(hull[n-1].start) {
			n--
		}
		if n > 0 {
			p.start = (p.at(0)-hull[n-1].at(0))/(2*(p.col-hull[n-1].col)) + 1
		}
		if p.start < int64(len(vertical)) {
			hull[n] = p
			n++
		}
	}
	for col := len(squares) - 1; col >= 0; col-- {
		if n == 0 {
			squares[col] = math.MaxInt64
			continue
		}
		if squares[col] = hull[n-1].at(int64(col)); hull[n-1].start == int64(col) {
			n--
		}
	}
}
