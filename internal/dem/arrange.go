package dem

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

// arrange crops, flips and then turns the samples, and works out the size of their cells.
func (r *reader) arrange(f *File) error {
	heights, top := f.Heights, 0
	if r.Crop != [4]int{} {
		left, cols, rows := r.Crop[0], r.Crop[2], r.Crop[3]
		if top = r.Crop[1]; min(left, top) < 0 || cols > heights.Cols-left || rows > heights.Rows-top {
			return fmt.Errorf("crop takes %d × %d samples from column %d and row %d, but the file has %d × %d; it is [column, row, columns, rows], counted from 0 at the north-west", cols, rows, left, top, heights.Cols, heights.Rows)
		}
		heights = newRaster(cols, rows)
		for row := range rows {
			copy(heights.Row(row), f.Heights.Row(top + row)[left:])
		}
	}
	if f.Cell = r.place.cell(top, top+heights.Rows-1); r.Cell[0] != 0 {
		f.Cell = [2]int64{1000 * int64(r.Cell[0]), 1000 * int64(r.Cell[1])}
	}
	mirror(heights, r.Flip == "east_west" || r.Flip == "both", r.Flip == "north_south" || r.Flip == "both")
	turns := r.Rotate / (90 * fixed.Degree) & 3
	if turns%2 == 1 {
		heights, f.Cell = transposed(heights), [2]int64{f.Cell[1], f.Cell[0]}
	}
	mirror(heights, turns == 1 || turns == 2, turns >= 2)
	f.Heights = heights
	return nil
}

func mirror(r field.Raster[int32], eastWest, northSouth bool) {
	if northSouth {
		slices.Reverse(r.Values)
	}
	if eastWest != northSouth {
		for row := range r.Rows {
			slices.Reverse(r.Row(row))
		}
	}
}

func transposed(r field.Raster[int32]) field.Raster[int32] {
	out := newRaster(r.Rows, r.Cols)
	for row := range r.Rows {
		for col, h := range r.Row(row) {
			out.Values[col*out.Cols+row] = h
		}
	}
	return out
}

// adjust rescales the real heights, and then offsets them.
func (r *reader) adjust(heights []int32) (err error) {
	rescale := r.Rescale != [2]fixed.Length{}
	if !rescale && r.Offset == 0 {
		return nil
	}
	low, high := fixed.Length(field.MaxHeight), fixed.Length(-field.MaxHeight)
	for _, h := range heights {
		if h != void {
			low, high = min(low, fixed.Length(h)), max(high, fixed.Length(h))
		}
	}
	for i, h := range heights {
		if h == void {
			continue
		}
		to := fixed.Length(h)
		if rescale {
			to = r.Rescale[0] + fixed.RoundDiv((to-low)*(r.Rescale[1]-r.Rescale[0]), max(high-low, 1))
		}
		if heights[i], err = bounded(int64(to + r.Offset)); err != nil {
			return errors.New("offset moves the ground beyond 1,000 km; make it smaller")
		}
	}
	return nil
}
