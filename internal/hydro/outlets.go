package hydro

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

// Open is the least value of a mask of outlets that is an outlet.
const Open = field.MaskOne / 2

var errNoOutlet = errors.New("its outlets mask has no outlet, so water has nowhere to go; include an edge, the sea or a point")

// IsOutlet reports whether sample i of g is an outlet. With a nil mask, those on the edge are.
func IsOutlet(outlets []uint16, g field.Grid, i int) bool {
	if outlets != nil {
		return outlets[i] >= Open
	}
	return i < g.Cols || i >= g.Len()-g.Cols || i%g.Cols == 0 || i%g.Cols == g.Cols-1
}

func anyOutlet(outlets []uint16) bool {
	return outlets == nil || slices.ContainsFunc(outlets, func(v uint16) bool { return v >= Open })
}

// ringed returns a copy with a ring of one value around it. A ring higher than any ground
// closes the edges for the routines that take every edge sample as an outlet.
func ringed[T field.Element](r field.Raster[T], ring T) field.Raster[T] {
	out := kernel.New[T](r.Grow(1))
	for col := range out.Cols {
		out.Values[col], out.Values[out.Len()-1-col] = ring, ring
	}
	for row := range r.Rows {
		line := out.Row(row + 1)
		line[0], line[len(line)-1] = ring, ring
		copy(line[1:], r.Row(row))
	}
	return out
}

func unring[T field.Element](dst, src field.Raster[T]) {
	for row := range dst.Rows {
		copy(dst.Row(row), src.Row(row + 1)[1:])
	}
}

// FillTo is Fill toward a mask of outlets, with the other edges closed. An empty mask means every edge.
func FillTo(ctx context.Context, env *stage.Env, dst, src field.Raster[int32], outlets field.Raster[uint16]) error {
	if outlets.Values == nil {
		return Fill(ctx, env, dst, src)
	}
	if !anyOutlet(outlets.Values) {
		return errNoOutlet
	}
	wide := kernel.New[int32](src.Grow(1))
	err := fill(ctx, env, wide, ringed(src, math.MaxInt32), ringed(outlets, 0).Values)
	unring(dst, wide)
	return err
}

// RouteTo is Route toward a mask of outlets, with the other edges closed. An empty mask means every edge.
func RouteTo(ctx context.Context, env *stage.Env, dst field.Raster[uint8], heights field.Raster[int32], outlets field.Raster[uint16]) (closed int, err error) {
	if outlets.Values == nil {
		return Route(ctx, env, dst, heights)
	}
	if !anyOutlet(outlets.Values) {
		return 0, errNoOutlet
	}
	wide := kernel.New[uint8](heights.Grow(1))
	closed, err = route(ctx, env, wide, ringed(heights, math.MaxInt32), ringed(outlets, 0).Values)
	unring(dst, wide)
	return closed, err
}

// CountDepressions returns how many separate ponds FillTo would make.
func CountDepressions(ctx context.Context, env *stage.Env, heights field.Raster[int32], outlets field.Raster[uint16]) (count int, err error) {
	filled := kernel.New[int32](heights.Grid)
	if err := FillTo(ctx, env, filled, heights, outlets); err != nil {
		return 0, err
	}
	var stack []int32
	drain := func(i int) {
		if filled.Values[i] != heights.Values[i] {
			filled.Values[i], stack = heights.Values[i], append(stack, int32(i))
		}
	}
	for start, visited := 0, 0; start < len(filled.Values); start++ {
		if drain(start); len(stack) > 0 {
			count++
		}
		for ; len(stack) > 0; visited++ {
			if visited%4096 == 0 && ctx.Err() != nil {
				return 0, ctx.Err()
			}
			i := int(stack[len(stack)-1])
			stack = stack[:len(stack)-1]
			col, row := i%heights.Cols, i/heights.Cols
			for z := max(row-1, 0); z <= min(row+1, heights.Rows-1); z++ {
				for x := max(col-1, 0); x <= min(col+1, heights.Cols-1); x++ {
					drain(z*heights.Cols + x)
				}
			}
		}
	}
	return count, nil
}
