package hydro

import (
	"context"

	"github.com/pcgd/pcgd/field"
)

// Span is the samples From up to To, which lie in one row.
type Span struct{ From, To int32 }

// Flood returns the ground below level that is connected to sample start, and marks it in
// seen. It does not enter samples that are marked already.
func Flood(ctx context.Context, ground field.Raster[int32], level int32, start int, seen []bool) ([]Span, error) {
	heights, cols := ground.Values, ground.Cols
	if seen[start] || heights[start] >= level {
		return nil, nil
	}
	var spans []Span
	claim := func(i, rowStart int) int {
		from, to := i, i
		for ; to < rowStart+cols && heights[to] < level && !seen[to]; to++ {
			seen[to] = true
		}
		for ; from > rowStart && heights[from-1] < level && !seen[from-1]; from-- {
			seen[from-1] = true
		}
		spans = append(spans, Span{int32(from), int32(to)})
		return to
	}
	claim(start, start-start%cols)
	for k := 0; k < len(spans); k++ {
		if k%256 == 255 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		from, to := int(spans[k].From), int(spans[k].To)
		for _, step := range [2]int{-cols, cols} {
			rowStart := from - from%cols + step
			if rowStart < 0 || rowStart >= len(heights) {
				continue
			}
			for i, end := max(from+step-1, rowStart), min(to+step+1, rowStart+cols); i < end; i++ {
				if !seen[i] && heights[i] < level {
					i = claim(i, rowStart)
				}
			}
		}
	}
	return spans, nil
}

// Sea returns the ground below level that is connected to an edge, and marks it in seen.
func Sea(ctx context.Context, ground field.Raster[int32], level int32, seen []bool) (sea []Span, err error) {
	for row := range ground.Rows {
		step := ground.Cols - 1
		if row == 0 || row == ground.Rows-1 {
			step = 1
		}
		for col := 0; col < ground.Cols; col += step {
			spans, err := Flood(ctx, ground, level, row*ground.Cols+col, seen)
			if err != nil {
				return nil, err
			}
			sea = append(sea, spans...)
		}
	}
	return sea, nil
}
