package hydro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
)

// Accumulate counts the samples that drain through each sample, itself included.
// The directions come from Route: none leaves the grid, and none forms a cycle.
func Accumulate(ctx context.Context, env *stage.Env, dst field.Raster[int32], directions field.Raster[uint8]) error {
	return AccumulateWith(ctx, env, dst, directions, nil)
}

// Inflow is area from beyond the grid, which enters at a sample.
type Inflow struct {
	At      int
	Samples int32
}

// AccumulateWith is Accumulate with inflows. Together with the grid's samples they must fit in 32 bits.
func AccumulateWith(ctx context.Context, env *stage.Env, dst field.Raster[int32], directions field.Raster[uint8], inflows []Inflow) error {
	var steps [256]int
	for _, n := range neighbours(dst.Cols) {
		steps[n.direction] = n.step
	}
	// waiting has a bit for each neighbour whose flow has yet to arrive, by its direction.
	// The last bit is never cleared, so only a sample that nothing drains into has none.
	waiting, flow, counts := make([]uint8, dst.Len()), directions.Values, dst.Values
	for row := range dst.Rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		for i := row * dst.Cols; i < (row+1)*dst.Cols; i++ {
			waiting[i+steps[flow[i]]] |= flow[i]
			counts[i] = 1
		}
	}
	for _, in := range inflows {
		counts[in.At] += in.Samples
	}
	for row := range dst.Rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		env.Progress(row, dst.Rows)
		for source := row * dst.Cols; source < (row+1)*dst.Cols; source++ {
			if waiting[source] != 0 {
				continue
			}
			for i, count := source, counts[source]; flow[i] != 0; {
				direction := flow[i]
				i += steps[direction]
				count += counts[i]
				if counts[i] = count; waiting[i] != direction {
					waiting[i] &^= direction
					break
				}
			}
		}
	}
	return nil
}
