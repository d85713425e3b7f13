package stampgroups

import (
	"context"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

// frame is a stamp's own axes, and the samples within its radius.
type frame struct {
	grid       field.Grid
	at         kernel.Point
	radius     fixed.Length
	sin, cos   int64
	first, end int // rows
}

func newFrame(g field.Grid, at kernel.Point, yaw fixed.Angle, radius fixed.Length) frame {
	f := frame{grid: g, at: at, radius: radius}
	f.sin, f.cos = fixed.SinCos(yaw)
	f.first, f.end = within(at[1]-g.Z, radius, g.Spacing, g.Rows)
	return f
}

// within returns the range of n samples that are no farther than radius from an offset.
func within(offset, radius, spacing fixed.Length, n int) (from, to int) {
	index := func(x fixed.Length) int { return int(min(max(fixed.CeilDiv(x, spacing), 0), fixed.Length(n))) }
	return index(offset - radius), index(offset + radius + 1)
}

// span returns the columns within the radius, in one of the frame's rows.
func (f *frame) span(row int) (from, to int) {
	dz := f.grid.Z + fixed.Length(row)*f.grid.Spacing - f.at[1]
	return within(f.at[0]-f.grid.X, fixed.Length(fixed.Sqrt(int64(f.radius*f.radius-dz*dz))), f.grid.Spacing, f.grid.Cols)
}

// area is the number of samples in the frame's bounding box.
func (f *frame) area() int64 {
	from, to := within(f.at[0]-f.grid.X, f.radius, f.grid.Spacing, f.grid.Cols)
	return int64(to-from) * int64(f.end-f.first)
}

const localBits = 4

// local returns a sample's place along and across the stamp, in millimetres with localBits fraction bits.
func (f *frame) local(col, row int) (along, across int64) {
	dx, dz := int64(f.grid.X+fixed.Length(col)*f.grid.Spacing-f.at[0]), int64(f.grid.Z+fixed.Length(row)*f.grid.Spacing-f.at[1])
	return (dx*f.cos + dz*f.sin) >> (fixed.TrigBits - localBits), (dz*f.cos - dx*f.sin) >> (fixed.TrigBits - localBits)
}

// maxCover bounds the work of one stage: how many times over its footprints may cover the window.
const maxCover = 64

// checkCover lets a small window have as much work as one of a million samples.
func checkCover(g field.Grid, samples int64) error {
	if samples > maxCover*max(int64(g.Len()), 1<<20) {
		return fmt.Errorf("the footprints cover the ground more than %d times over, which is the limit; use fewer or smaller ones", maxCover)
	}
	return nil
}

// begin copies the ground, and clears an optional mask.
func begin(ctx context.Context, env *stage.Env, out, ground field.Height, mask field.Mask) error {
	return kernel.Rows(ctx, env, out.Rows, func(row int) {
		copy(out.Row(row), ground.Row(row))
		clear(kernel.Row(mask.Raster, row))
	})
}

// restraint is what holds a stage's changes back.
type restraint struct {
	strength      fixed.Ratio
	mask, protect field.Mask
}

// apply takes one row of heights back toward the ground, and fades an optional footprint to match.
func (r restraint) apply(row int, heights, ground []int32, footprint []uint16) {
	strength, mask, protect := kernel.MaskOf(r.strength), kernel.Row(r.mask.Raster, row), kernel.Row(r.protect.Raster, row)
	if strength == one && mask == nil && protect == nil {
		return
	}
	for col, h := range heights {
		if h == ground[col] && kernel.At(footprint, col, 0) == 0 {
			continue
		}
		share := uint16(kernel.Scale(kernel.Scale(int64(strength), kernel.At(mask, col, one)), one-kernel.At(protect, col, 0)))
		heights[col] = int32(kernel.Mix(int64(ground[col]), int64(h), share))
		if footprint != nil {
			footprint[col] = uint16(kernel.Scale(int64(footprint[col]), share))
		}
	}
}

// touches reports whether the bounding box meets the window, even between samples, so that
// a coarser resolution lists the same stamps.
func (f *frame) touches() bool {
	east, south := f.grid.Position(field.Sample{Col: f.grid.Cols - 1, Row: f.grid.Rows - 1})
	return max(f.grid.X-f.at[0], f.at[0]-east, f.grid.Z-f.at[1], f.at[1]-south) <= f.radius
}
