package kernel

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
)

// MaxBlurSamples bounds a blur's radius, so that its sums fit in 64 bits.
const MaxBlurSamples = 3000

// Blur writes src through three box filters each way, which is close to a Gaussian. It
// reaches radius, in whole samples and at most MaxBlurSamples, and costs the same for any.
// Beyond an edge the edge's value goes on. dst may be src.
func Blur[T int32 | uint16](ctx context.Context, env *stage.Env, dst, src field.Raster[T], radius fixed.Length) error {
	reach := int(min(radius/src.Spacing, MaxBlurSamples))
	err := Bands(ctx, env, src.Rows, func(first, end int) {
		line := newBlurLine(src.Cols, reach)
		for row := first; row < end; row++ {
			for i, v := range src.Row(row) {
				line.values[i] = int64(v)
			}
			out := dst.Row(row)
			for i, v := range line.blur() {
				out[i] = T(v)
			}
		}
	})
	if err != nil {
		return err
	}
	// Columns are gathered several at a time, so that each cache line is fetched once.
	return Bands(ctx, env, src.Cols, func(first, end int) {
		line, strip := newBlurLine(src.Rows, reach), make([]T, (end-first)*src.Rows)
		for row := range src.Rows {
			for i, v := range dst.Row(row)[first:end] {
				strip[i*src.Rows+row] = v
			}
		}
		for start := 0; start < len(strip); start += src.Rows {
			for i := range line.values {
				line.values[i] = int64(strip[start+i])
			}
			for i, v := range line.blur() {
				strip[start+i] = T(v)
			}
		}
		for row := range src.Rows {
			out := dst.Row(row)[first:end]
			for i := range out {
				out[i] = strip[i*src.Rows+row]
			}
		}
	})
}

// blurLine is a row or a column, with room on both sides for the filter's reach.
type blurLine struct {
	padded, values []int64
	reach          int
}

func newBlurLine(n, reach int) blurLine {
	padded := make([]int64, n+2*reach)
	return blurLine{padded, padded[reach : reach+n], reach}
}

// blur uses up values, and rounds once.
func (l blurLine) blur() []int64 {
	for i := range l.reach {
		l.padded[i], l.padded[len(l.padded)-1-i] = l.values[0], l.values[len(l.values)-1]
	}
	line, weight := l.padded, int64(1)
	for pass := range 3 {
		width := 2 * ((l.reach + pass) / 3)
		var sum int64
		for _, v := range line[:width] {
			sum += v
		}
		for i, entering := range line[width:] {
			leaving := line[i]
			line[i] = sum + entering
			sum += entering - leaving
		}
		line, weight = line[:len(line)-width], weight*int64(width+1)
	}
	for i, sum := range line {
		line[i] = fixed.RoundDiv(sum, weight)
	}
	return line
}
