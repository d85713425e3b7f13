// Package streampower shapes land by its rivers. Where uplift and incision balance, the
// stream-power law makes a channel's slope fall as a power of the area that it drains.
// The solver relaxes the land toward that profile while the network rearranges itself,
// from a coarse grid, where the large valleys form cheaply, to the finest; after Tzathas,
// Gailleton, Steer and Cordonnier, "Physically-based analytical erosion for fast terrain
// generation" (2024).
package streampower

import (
	"context"
	"errors"
	"math/bits"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/internal/resample"
	"github.com/pcgd/pcgd/stage"
)

// Scratch is the memory that Solve takes, in bytes a sample.
const Scratch = 80

// Problem is what to solve. Its rasters lie on the window; any of them may be empty.
type Problem struct {
	// Ground is the base that land grows on if there is Uplift, and otherwise what is worn down.
	Ground   field.Height
	Uplift   field.Mask
	Hardness field.Mask
	Outlets  field.Mask // half or more is an outlet; empty means every edge sample

	Steepness  fixed.Ratio // the slope of a channel that drains a hectare
	Concavity  fixed.Ratio
	Talus      fixed.Angle
	Hillside   fixed.Length
	Floodplain fixed.Length
	Sediment   uint16 // how far hollows are filled when wearing down
	Creep      uint16
	Effort     fixed.Ratio
}

// Solution is on the window.
type Solution struct {
	Heights field.Raster[int32]
	Area    field.Raster[int32] // samples drained
	Floor   field.Raster[int32] // millimetres to the edge of the floodplain, or 0 off it
}

// coarsest is the size down to which levels are halved.
const coarsest = 40

// rounds is how many a level takes. It depends on the level alone, so a run at a coarser
// resolution is the first part of a finer one, and shows the same land.
func rounds(g field.Grid, effort fixed.Ratio) int {
	byDoubling := []int64{50, 36, 24, 14, 7, 4, 3}
	doublings := bits.Len(uint(max(g.Cols, g.Rows)-1) / coarsest)
	return int(max(effort.Of(byDoubling[min(doublings, len(byDoubling)-1)]), 1))
}

// Solve reports progress from 0 to 95%.
func Solve(ctx context.Context, env *stage.Env, p *Problem) (Solution, error) {
	l, err := solve(ctx, env, p)
	if err != nil {
		return Solution{}, err
	}
	heights := l.inner(l.heights)
	if p.Outlets.Values == nil && p.Uplift.Values == nil {
		lowerEdges(heights)
	}
	return Solution{heights, l.inner(l.area), l.inner(l.floor)}, nil
}

// lowerEdges wears the edges down with the ground within them. As outlets they have kept
// their height, and where no water leaves they would stand as a wall.
func lowerEdges(r field.Raster[int32]) {
	for row := 0; row < r.Rows && min(r.Cols, r.Rows) > 2; row++ {
		line, within := r.Row(row), r.Row(min(max(row, 1), r.Rows-2))
		for col := range line {
			line[col] = min(line[col], within[min(max(col, 1), r.Cols-2)])
		}
	}
}

// Stepper solves, and returns a function that runs one more round on the finest level, for benchmarks.
func Stepper(ctx context.Context, env *stage.Env, p *Problem) (func() error, error) {
	l, err := solve(ctx, env, p)
	return func() error { return l.step(ctx) }, err
}

// stepShare is how much of the way to its graded profile the land moves in one round.
const stepShare = kernel.One / 3

func solve(ctx context.Context, env *stage.Env, p *Problem) (*level, error) {
	if p.Outlets.Values != nil && !anyOutlet(p.Outlets.Values) {
		return nil, errors.New("its outlets mask has no outlet, so water has nowhere to go; include an edge, the sea or a point")
	}
	grids := []field.Grid{env.Window.Grid}
	for g := grids[0]; max(g.Cols, g.Rows) > coarsest; grids = append(grids, g) {
		g = g.Coarsen(2)
	}
	var total, done int64
	for _, g := range grids {
		total += int64(g.Len()) * int64(rounds(g, p.Effort))
	}
	env.Phase(0, 95)
	quiet := &stage.Env{Random: env.Random, Workers: env.Workers}
	var l *level
	for _, g := range slices.Backward(grids) {
		var err error
		if l, err = refine(ctx, quiet, p, g, l); err != nil {
			return nil, err
		}
		for range rounds(g, p.Effort) {
			if err := l.step(ctx); err != nil {
				return nil, err
			}
			done += int64(g.Len())
			env.Progress(int(1000*done/total), 1000)
		}
	}
	return l, nil
}

// inner takes the ring off, in place.
func (l *level) inner(values []int32) field.Raster[int32] {
	out := field.Raster[int32]{Grid: l.Grow(-1), Values: values[:l.Grow(-1).Len()]}
	for row := range out.Rows {
		copy(out.Row(row), values[(row+1)*l.Cols+1:])
	}
	return out
}

// sampled returns one of the problem's rasters on a level's grid, or nil if it is empty.
func sampled[T int32 | uint16](ctx context.Context, env *stage.Env, kind field.Kind, r field.Raster[T], g field.Grid) ([]T, error) {
	if r.Values == nil {
		return nil, nil
	}
	out := kernel.New[T](g)
	return out.Values, resampleTo(ctx, env, kind, out, r)
}

func resampleTo[T int32 | uint16](ctx context.Context, env *stage.Env, kind field.Kind, dst, src field.Raster[T]) error {
	return resample.Field(ctx, env, field.Field{Kind: kind, Grid: dst.Grid, Data: field.Bytes(dst.Values)}, field.Field{Kind: kind, Grid: src.Grid, Data: field.Bytes(src.Values)})
}

// leastShared is the fewest samples for which waking other workers pays.
const leastShared = 30_000

// refine makes the level on grid g, starting from the coarser one if there is one.
func refine(ctx context.Context, env *stage.Env, p *Problem, g field.Grid, coarser *level) (*level, error) {
	if g.Len() < leastShared {
		env = &stage.Env{Random: env.Random, Workers: 1}
	}
	l := &level{network: newNetwork(env, g.Grow(1)), Problem: p}
	l.heights, l.target, l.floor = make([]int32, l.Len()), l.basin, l.source
	l.full, l.half = slices.Repeat([]uint16{kernel.One}, l.Cols), slices.Repeat([]uint16{kernel.One / 2}, l.Cols)
	var errs [3]error
	l.ground, errs[0] = sampled(ctx, env, field.KindHeight, p.Ground.Raster, l.Grid)
	l.uplift, errs[1] = sampled(ctx, env, field.KindMask, p.Uplift.Raster, l.Grid)
	l.rock, errs[2] = sampled(ctx, env, field.KindMask, p.Hardness.Raster, l.Grid)
	if err := errors.Join(errs[0], errs[1], errs[2], l.draw(ctx)); err != nil {
		return nil, err
	}
	l.laws = newLaws(p, l.Grid)
	l.markOutlets()
	if coarser != nil {
		return l, l.inherit(ctx, coarser)
	}
	for i := range l.heights {
		if l.heights[i] = kernel.At(l.ground, i, 0); !l.outlet[i] && l.uplift != nil {
			l.heights[i] = kernel.Height(int64(l.heights[i]) + kernel.Scale(int64(l.Spacing)*(1<<16+int64(l.luck[i]))>>16, l.uplift[i]))
		}
	}
	return l, nil
}

// anyOutlet looks at four samples at a time. Half or more has one of its top two bits set.
func anyOutlet(mask []uint16) bool {
	var all uint16
	for ; len(mask) >= 4; mask = mask[4:] {
		all |= mask[0] | mask[1] | mask[2] | mask[3]
	}
	for _, v := range mask {
		all |= v
	}
	return all >= kernel.One/2
}

// markOutlets makes an outlet of the sample nearest to each of the window's, so that no level loses one.
func (l *level) markOutlets() {
	if l.Outlets.Values == nil {
		for row := 1; row < l.Rows-1; row++ {
			for col := 1; col < l.Cols-1; col++ {
				l.outlet[row*l.Cols+col] = row == 1 || row == l.Rows-2 || col == 1 || col == l.Cols-2
			}
		}
		return
	}
	fine := l.Outlets
	for row := range fine.Rows {
		if !anyOutlet(fine.Row(row)) {
			continue
		}
		for col, v := range fine.Row(row) {
			if v >= kernel.One/2 {
				x, z := fine.Position(field.Sample{Col: col, Row: row})
				l.outlet[int(fixed.RoundDiv(z-l.Z, l.Spacing))*l.Cols+int(fixed.RoundDiv(x-l.X, l.Spacing))] = true
			}
		}
	}
}

// inherit takes over what the coarser level did to the ground, enlarged and a little
// warped, so that its valleys do not stay on its grid.
func (l *level) inherit(ctx context.Context, coarser *level) error {
	for i, ground := range coarser.ground {
		coarser.heights[i] -= ground
	}
	change, small := field.Raster[int32]{Grid: l.Grid, Values: l.area}, coarser.inner(coarser.heights)
	if err := resampleTo(ctx, l.env, field.KindHeight, change, small); err != nil {
		return err
	}
	shiftX, shiftZ := field.Raster[int32]{Grid: l.Grid, Values: l.target}, field.Raster[int32]{Grid: l.Grid, Values: l.floor}
	channel := 2 * bits.Len64(uint64(l.Spacing))
	for k, shift := range []field.Raster[int32]{shiftX, shiftZ} {
		octaves := noise.Octaves(min(6*l.Spacing, noise.MaxAmplitude), min(7*l.Spacing, noise.MaxWavelength), 1, 0, 2*fixed.One)
		if err := noise.Sum(ctx, l.env, shift, nil, noise.Channel(channel+k, octaves)); err != nil {
			return err
		}
	}
	return kernel.Rows(ctx, l.env, l.Rows, func(row int) {
		out, xs, zs, done := l.heights[row*l.Cols:][:l.Cols], shiftX.Row(row), shiftZ.Row(row), 0
		if side := max(l.Cols, l.Rows); vector && side < 1<<16 && fixed.Length(side)*l.Spacing < 1<<30 {
			done = bilinearAVX2(out, change.Values, xs, zs, len(out), int32(row)*int32(l.Spacing), int32(l.Spacing), int32(l.Cols), int32(l.Rows))
		}
		for col := done; col < len(out); col++ {
			x, z := l.Position(field.Sample{Col: col, Row: row})
			out[col] = int32(kernel.Bilinear(change, x+fixed.Length(xs[col]), z+fixed.Length(zs[col])))
		}
		for col, outlet := range l.outlet[row*l.Cols:][:len(out)] {
			if outlet {
				out[col] = 0
			}
		}
		for col, ground := range kernel.Row(field.Raster[int32]{Grid: l.Grid, Values: l.ground}, row) {
			out[col] = kernel.Height(int64(ground) + int64(out[col]))
		}
	})
}

// Flow turns drained areas into a mask that is 0 up to 100 m² and full at 10 km², and follows the logarithm between.
func Flow(ctx context.Context, env *stage.Env, out field.Mask, area field.Raster[int32]) error {
	if out.Values == nil {
		return nil
	}
	perSample := 2 * fixed.Log2(int64(area.Spacing))
	ramp := kernel.NewRamp(fixed.Log2(hectare/100), fixed.Log2(1000*hectare))
	return kernel.Rows(ctx, env, out.Rows, func(row int) {
		for col, n := range area.Row(row) {
			out.Row(row)[col] = ramp.Linear(fixed.Log2(int64(n)) + perSample)
		}
	})
}
