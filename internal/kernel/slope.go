package kernel

import (
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

// maxSlope saturates slopes at 30,000 to 1, so that two of them can be squared and summed.
const maxSlope = 30_000 << fixed.SlopeBits

// Gradient returns the rise toward the east and toward the south at a sample, with
// fixed.SlopeBits fraction bits, between the samples reach away on either side. At an
// edge it uses the nearest sample there is.
func Gradient(heights field.Raster[int32], col, row, reach int) (east, south int64) {
	w, e, n, s := max(col-reach, 0), min(col+reach, heights.Cols-1), max(row-reach, 0), min(row+reach, heights.Rows-1)
	slope := func(from, to, samples int) int64 {
		rise := (int64(heights.Values[to]) - int64(heights.Values[from])) << fixed.SlopeBits
		return min(max(rise/(int64(samples)*int64(heights.Spacing)), -maxSlope), maxSlope)
	}
	return slope(row*heights.Cols+w, row*heights.Cols+e, e-w), slope(n*heights.Cols+col, s*heights.Cols+col, s-n)
}

// Slope returns the steepness at a sample, from its four neighbours, with fixed.SlopeBits
// fraction bits. Compare it with fixed.Tan of an angle.
func Slope(heights field.Raster[int32], col, row int) int64 {
	return fixed.Hypot(Gradient(heights, col, row, 1))
}

// Bilinear returns a raster's value at a position in the world, rounded to nearest.
// Beyond the grid it is the value at the nearest edge.
func Bilinear[T field.Element](r field.Raster[T], x, z fixed.Length) int64 {
	locate := func(offset fixed.Length, n int) (int, uint16) {
		at := min(max(offset, 0), fixed.Length(n-1)*r.Spacing) << MaskBits / r.Spacing
		before := min(at>>MaskBits, fixed.Length(n-2))
		return int(before), uint16(at - before<<MaskBits)
	}
	col, u := locate(x-r.X, r.Cols)
	row, v := locate(z-r.Z, r.Rows)
	along := func(i int) int64 { return Mix(int64(r.Values[i])<<8, int64(r.Values[i+1])<<8, u) }
	return fixed.RoundShift(Mix(along(row*r.Cols+col), along((row+1)*r.Cols+col), v), 8)
}
