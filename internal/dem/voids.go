package dem

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

// fill applies the policy for voids, and notes where they were.
func (r *reader) fill(ctx context.Context, f *File) error {
	heights := f.Heights.Values
	first := slices.Index(heights, void)
	if first < 0 {
		return nil
	}
	f.Voids = make([]bool, len(heights))
	voids, lowest := 0, int32(field.MaxHeight)
	for i, h := range heights {
		if f.Voids[i] = h == void; h == void {
			voids++
		} else {
			lowest = min(lowest, h)
		}
	}
	if voids == len(heights) && !r.Mask {
		if r.Crop != [4]int{} {
			return errors.New("the crop holds only voids; choose another part of the file")
		}
		return errors.New("the file holds only voids; check its NoData value, and set nodata if that is wrong")
	}
	count := fmt.Sprintf("%d of the file's %d samples are voids", voids, len(heights))
	switch r.Voids {
	case "error":
		return fmt.Errorf(`%s, the first at row %d, column %d; crop them off, or set voids to "nearest", "smooth", "lowest" or "level"`, count, first/f.Heights.Cols, first%f.Heights.Cols)
	case "level", "lowest":
		level := int32(r.VoidHeight)
		if r.Voids == "lowest" {
			level = lowest
		}
		r.env.Warnf("%s; each is set to %s", count, fixed.Decimal(int64(level), 1000))
		for i := range heights {
			if f.Voids[i] {
				heights[i] = level
			}
		}
		return nil
	case "smooth":
		r.env.Warnf("%s; they are bridged from the real samples around them", count)
		bridgeVoids(f)
	default:
		r.env.Warnf("%s; each takes the height of the nearest real sample", count)
	}
	return fillVoids(ctx, f.Heights)
}

// bridgeVoids draws straight lines across each hole, along rows and along columns, and favours
// the shorter of a sample's two. It leaves the voids that no line crosses.
func bridgeVoids(f *File) {
	r := f.Heights
	spans := make([]uint16, r.Len()) // of the line that first crossed each sample
	bridge := func(start, step, n int) {
		last := -1
		for k := range n {
			if f.Voids[start+k*step] {
				continue
			}
			for j := last + 1; last >= 0 && j < k; j++ {
				i, span := start+j*step, int64(k-last)
				h := fixed.RoundDiv(int64(r.Values[start+last*step])*int64(k-j)+int64(r.Values[start+k*step])*int64(j-last), span)
				if other := int64(spans[i]); other > 0 {
					h = fixed.RoundDiv(h*other+int64(r.Values[i])*span, other+span)
				}
				r.Values[i], spans[i] = int32(h), uint16(span)
			}
			last = k
		}
	}
	for row := range r.Rows {
		bridge(row*r.Cols, 1, r.Cols)
	}
	for col := range r.Cols {
		bridge(col, r.Cols, r.Rows)
	}
}

// fillVoids gives each void the height of the nearest real sample, counting steps along
// the axes. Of several equally near, the first in row order wins.
func fillVoids(ctx context.Context, r field.Raster[int32]) error {
	var front, next []int32
	neighbours := func(i int, visit func(j int)) {
		row, col := i/r.Cols, i%r.Cols
		if row > 0 {
			visit(i - r.Cols)
		}
		if col > 0 {
			visit(i - 1)
		}
		if col < r.Cols-1 {
			visit(i + 1)
		}
		if row < r.Rows-1 {
			visit(i + r.Cols)
		}
	}
	for i, h := range r.Values {
		if i%r.Cols == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		shore := false
		if h != void {
			neighbours(i, func(j int) { shore = shore || r.Values[j] == void })
		}
		if shore {
			front = append(front, int32(i))
		}
	}
	for len(front) > 0 && ctx.Err() == nil {
		for _, i := range front {
			neighbours(int(i), func(j int) {
				if r.Values[j] == void {
					r.Values[j], next = r.Values[i], append(next, int32(j))
				}
			})
		}
		front, next = next, front[:0]
	}
	return ctx.Err()
}
