package drainage

import (
	"context"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/hydro"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var breachV1 = stage.Define[breachStage](stage.Info{
	Name: "breach", Version: 1, Scratch: 2*hydro.NetworkScratch + 12,
	Doc: "Drains each depression by cutting a small valley from its floor through its lowest pass, where drainage/fill@1 would bury it. " +
		"It only lowers the ground. A depression is left, with a warning, if the cut would be too deep or would cross protected ground.",
})

type breachStage struct {
	Ground   field.Height `input:"height,main" doc:"The ground to drain."`
	Outlets  field.Mask   `input:"outlets,optional" doc:"Where water leaves, from drainage/outlets@1. Left out, it leaves at every edge."`
	Protect  field.Mask   `input:"protect,optional" doc:"Ground that must not change. No way out is cut where it is half or more."`
	MaxDepth fixed.Length `param:"max_depth" default:"10" min:"0" max:"10000" doc:"The deepest cut."`
	Width    fixed.Length `param:"width" default:"6" min:"0" max:"1000" doc:"The width of the shallowest cut."`
	Side     fixed.Angle  `param:"side" default:"20" min:"1" max:"89" doc:"The mean slope of a cut's sides, which reach at most 48 samples."`
	Grade    fixed.Ratio  `param:"grade" default:"0.001" min:"0" max:"0.1" doc:"The fall of a cut's floor, which is at least a millimetre a sample."`
	Height   field.Height `output:"height" doc:"The drained ground."`
}

// maxSideSamples bounds the work for each sample of a cut's floor.
const maxSideSamples = 48

func (s *breachStage) Run(ctx context.Context, env *stage.Env) error {
	copy(s.Height.Values, s.Ground.Values)
	if err := s.cut(ctx, env); err != nil {
		return err
	}
	env.Phase(90, 100)
	left, err := hydro.CountDepressions(ctx, env, s.Height.Raster, s.Outlets.Raster)
	if left > 0 {
		env.Warnf("%d depressions are left, whose way out is deeper than max_depth or protected; raise max_depth, or follow this stage with drainage/fill@1 or drainage/lakes@1", left)
	}
	return err
}

func (s *breachStage) cut(ctx context.Context, env *stage.Env) error {
	env.Phase(0, 45)
	if cut, err := s.cutFloors(ctx, env, false); err != nil || !cut {
		return err
	}
	env.Phase(45, 55)
	if err := s.cutSides(ctx, env); err != nil {
		return err
	}
	// On rough ground the sides make a few shallow pits of their own. Draining only those
	// keeps this round from cutting a slot out of a depression that the first one left.
	env.Phase(55, 90)
	_, err := s.cutFloors(ctx, env, true)
	return err
}

// cutFloors lowers the way out of each pit, one sample wide, and reports whether it had to.
// When it runs again, it takes only the pits in ground that has been cut.
func (s *breachStage) cutFloors(ctx context.Context, env *stage.Env, again bool) (cut bool, err error) {
	net, err := hydro.Drain(ctx, env, s.Height.Raster, s.Outlets.Values)
	if err != nil {
		return false, err
	}
	heights, fall := s.Height.Values, max(s.Grade.Of(int64(s.Height.Spacing)), 1)
	// brim is the level at which water leaves a sample now, and least the lowest floor
	// there from which a way down can be cut.
	brim, least := make([]int32, len(heights)), make([]int32, len(heights))
	for _, i := range net.Order {
		lowest := int64(s.Ground.Values[i]) - int64(s.MaxDepth)
		if kernel.At(s.Protect.Values, int(i), 0) >= kernel.One/2 {
			lowest = int64(heights[i])
		}
		brim[i] = heights[i]
		if next := net.Next[i]; next != i {
			brim[i], lowest = max(heights[i], brim[next]), max(lowest, int64(least[next])+fall)
		}
		least[i] = kernel.Height(min(lowest, int64(brim[i])))
	}
	if err := ctx.Err(); err != nil {
		return false, err
	}
	onWay := make([]bool, len(heights))
	for _, i := range slices.Backward(net.Order) {
		next := net.Next[i]
		if next == i || !onWay[i] && (heights[i] == brim[i] || heights[i] < least[i] ||
			again && heights[i] == s.Ground.Values[i] || !isPit(s.Height.Raster, int(i))) {
			continue
		}
		// Where the ground beyond cannot be cut, the floor may run level.
		floor := max(kernel.Height(int64(heights[i])-fall), least[next])
		if floor < heights[next] || floor < brim[next] {
			heights[next], onWay[next], cut = min(heights[next], floor), true, true
		}
	}
	return cut, nil
}

func isPit(r field.Raster[int32], i int) bool {
	col, row := i%r.Cols, i/r.Cols
	for z := max(row-1, 0); z <= min(row+1, r.Rows-1); z++ {
		if slices.Min(r.Row(z)[max(col-1, 0):min(col+2, r.Cols)]) < r.Values[i] {
			return false
		}
	}
	return true
}

// cutSides eases the ground down to each sample of a floor.
func (s *breachStage) cutSides(ctx context.Context, env *stage.Env) error {
	const fraction = 8
	g, floors, side := s.Height.Grid, slices.Clone(s.Height.Values), fixed.Tan(s.Side)
	var distances [maxSideSamples + 1][maxSideSamples + 1]int64
	for z := range distances {
		for x := range distances {
			distances[z][x] = fixed.Hypot(int64(x)<<fraction, int64(z)<<fraction)
		}
	}
	for i, floor := range floors {
		if floor == s.Ground.Values[i] {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		env.Progress(i, len(floors))
		depth := int64(s.Ground.Values[i]) - int64(floor)
		radius := min((int64(s.Width)/2+depth<<fixed.SlopeBits/side)<<fraction/int64(g.Spacing), maxSideSamples<<fraction)
		ease, reach, col, row := kernel.NewRamp(radius, 0), int(radius>>fraction), i%g.Cols, i/g.Cols
		for z := max(row-reach, 0); z <= min(row+reach, g.Rows-1); z++ {
			for x := max(col-reach, 0); x <= min(col+reach, g.Cols-1); x++ {
				j := z*g.Cols + x
				ground := int64(s.Ground.Values[j])
				// No side is cut deeper than twice its floor, which spares steep walls.
				drop := kernel.Scale(min(ground-int64(floor), 2*depth, int64(s.MaxDepth)), ease.Smooth(distances[max(z-row, row-z)][max(x-col, col-x)]))
				drop = kernel.Scale(drop, uint16(max(kernel.One-2*int(kernel.At(s.Protect.Values, j, 0)), 0)))
				s.Height.Values[j] = min(s.Height.Values[j], kernel.Height(ground-drop))
			}
		}
	}
	return nil
}
