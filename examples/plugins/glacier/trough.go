package main

import (
	"context"
	"math"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
)

var troughV1 = stage.Define[trough](stage.Info{
	Name: "trough", Version: 1, Scratch: 8,
	Doc: "Widens V-shaped valleys into U-shaped troughs. Each sample of a glacier's course carries a bowl, and the ground " +
		"is cut down to the lowest of them: spurs are cut short, valley heads become cirques, and close troughs leave an arête.",
})

type trough struct {
	Ground   field.Height `input:"height,main" doc:"The ground, with its river valleys."`
	Flow     field.Mask   `input:"flow,optional" doc:"The flow of drainage/route@1. Left out, ice covers all the ground."`
	Source   fixed.Ratio  `param:"source" default:"0.5" min:"0" max:"0.99" doc:"The flow at which a glacier starts: 0.4 is 1 ha drained, and 0.6 is 10 ha."`
	Width    fixed.Length `param:"width" default:"260" min:"1" max:"100000" doc:"Width of a trough at the height of wall."`
	Wall     fixed.Length `param:"wall" default:"70" min:"0.1" max:"10000" doc:"Height above the floor at which width is measured."`
	Depth    fixed.Length `param:"depth" default:"40" min:"0" max:"10000" doc:"How far a flow of 1 lowers the floor. Side valleys, with less, are left hanging."`
	Shoulder fixed.Length `param:"shoulder" default:"6" min:"0" max:"1000" doc:"Height over which the rim is rounded."`
	Carved   field.Height `output:"height" doc:"The ground, nowhere higher than it was."`
}

const (
	// fraction is the bits kept below a millimetre, so that a wide bowl on a fine grid still curves.
	fraction = 16
	// maxCurve keeps curve × distance² within 62 bits on the largest window.
	maxCurve = 1 << 32
	noIce    = math.MaxInt64
)

func (s *trough) Run(ctx context.Context, env *stage.Env) error {
	g := s.Ground.Grid
	// A bowl rises by wall × (2 × distance / width)². Taken in two steps, the product cannot overflow.
	curve := int64(s.Wall) << fraction
	for range 2 {
		curve = min(curve, math.MaxInt64/4/int64(g.Spacing)) * 2 * int64(g.Spacing) / int64(s.Width)
	}
	curve = min(max(curve, 1), maxCurve)

	// The lowest of many paraboloids can be found along rows, and then along columns.
	floors, hulls := make([]int64, g.Len()), make([]hull, env.Workers)
	env.Phase(0, 40)
	if err := env.Parallel(ctx, g.Rows, func(worker, row int) error {
		line := floors[row*g.Cols:][:g.Cols]
		for col := range line {
			line[col] = s.floor(row*g.Cols + col)
		}
		hulls[worker].lower(line, g.Cols, 1, curve)
		return nil
	}); err != nil {
		return err
	}
	env.Phase(40, 90)
	if err := env.Parallel(ctx, g.Cols, func(worker, col int) error {
		hulls[worker].lower(floors[col:], g.Rows, g.Cols, curve)
		return nil
	}); err != nil {
		return err
	}
	env.Phase(90, 100)
	return env.Parallel(ctx, g.Rows, func(_, row int) error {
		out := s.Carved.Row(row)
		for col, h := range s.Ground.Row(row) {
			out[col] = int32(max(softMin(int64(h), floors[row*g.Cols+col]>>fraction, int64(s.Shoulder)), -field.MaxHeight))
		}
		return nil
	})
}

// floor is the bottom of the bowl at a sample.
func (s *trough) floor(i int) int64 {
	height := int64(s.Ground.Values[i])
	if s.Flow.Values == nil {
		return height << fraction
	}
	source := s.Source.Of(field.MaskOne)
	ice := int64(s.Flow.Values[i]) - source
	if ice < 0 {
		return noIce
	}
	return (height - int64(s.Depth)*ice/(field.MaskOne-source)) << fraction
}

// softMin is the lower of a and b, rounded off where they are within k of each other.
func softMin(a, b, k int64) int64 {
	near := max(k-max(a-b, b-a), 0)
	return min(a, b) - near*near/max(4*k, 1)
}

// hull is the lower envelope of the parabolas on one line, found in linear time as in Felzenszwalb
// and Huttenlocher, "Distance transforms of sampled functions".
type hull []parabola

// parabola is the lowest from the sample start on.
type parabola struct{ at, bottom, start int64 }

// lower replaces n values, stride apart, by the least of value[j] + curve × (i − j)².
func (h *hull) lower(values []int64, n, stride int, curve int64) {
	list := (*h)[:0]
	for i := range n {
		next := parabola{at: int64(i), bottom: values[i*stride]}
		if next.bottom == noIce {
			continue
		}
		for ; len(list) > 0; list, next.start = list[:len(list)-1], 0 {
			last := list[len(list)-1]
			next.start = fixed.CeilDiv(next.bottom-last.bottom+curve*(next.at*next.at-last.at*last.at), 2*curve*(next.at-last.at))
			if next.start > last.start {
				break
			}
		}
		list = append(list, next)
	}
	*h = list
	for i := 0; i < n && len(list) > 0; i++ {
		for len(list) > 1 && list[1].start <= int64(i) {
			list = list[1:]
		}
		away := int64(i) - list[0].at
		values[i*stride] = list[0].bottom + curve*away*away
	}
}
