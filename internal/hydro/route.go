package hydro

import (
	"context"
	"math/bits"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
)

// neighbour is a direction, and how far it moves an index.
type neighbour struct {
	direction uint8
	step      int
}

// neighbours lists the straight directions and then the diagonal ones, in the order that wins ties.
func neighbours(cols int) [8]neighbour {
	return [8]neighbour{
		{field.East, 1}, {field.South, cols}, {field.West, -1}, {field.North, -cols},
		{field.SouthEast, cols + 1}, {field.SouthWest, cols - 1}, {field.NorthWest, -cols - 1}, {field.NorthEast, -cols + 1},
	}
}

// interiorRows runs do, in parallel, on each row that is not an edge.
func interiorRows(ctx context.Context, env *stage.Env, rows int, do func(band, row int)) error {
	return env.Parallel(ctx, (rows+bandRows-1)/bandRows, func(_, band int) error {
		for row := max(band*bandRows, 1); row < min((band+1)*bandRows, rows-1); row++ {
			do(band, row)
		}
		return nil
	})
}

// Route gives each sample the direction of its steepest drop over distance, after
// O'Callaghan and Mark (1984), and resolves flats. It returns how many samples are left
// with no direction although they are not on the edge: the floors of closed depressions.
// It reports progress from 0 to 70%.
func Route(ctx context.Context, env *stage.Env, dst field.Raster[uint8], heights field.Raster[int32]) (closed int, err error) {
	return route(ctx, env, dst, heights, nil)
}

// route takes a mask of further outlets, which may be nil.
func route(ctx context.Context, env *stage.Env, dst field.Raster[uint8], heights field.Raster[int32], outlets []uint16) (closed int, err error) {
	clear(dst.Row(0))
	clear(dst.Row(dst.Rows - 1))
	flat := field.Raster[uint8]{Grid: dst.Grid, Values: make([]uint8, dst.Len())}
	env.Phase(0, 25)
	err = interiorRows(ctx, env, dst.Rows, func(_, row int) {
		steepest(dst.Row(row), flat.Row(row), heights.Row(row-1), heights.Row(row), heights.Row(row+1))
		for i := row * dst.Cols; outlets != nil && i < (row+1)*dst.Cols; i++ {
			if outlets[i] >= Open {
				dst.Values[i], flat.Values[i] = 0, 0
			}
		}
	})
	if err != nil {
		return 0, err
	}
	return resolveFlats(ctx, env, dst, heights, flat.Values)
}

// steepest routes one row, and marks the samples that have no lower neighbour.
func steepest(out, flat []uint8, above, middle, below []int32) {
	n := len(out)
	flat, above, middle, below = flat[:n], above[:n], middle[:n], below[:n]
	// A key is a height and then, in the low 2 bits, the neighbour's rank in a tie.
	key := func(h int32, rank int64) int64 { return int64(h)<<2 | rank }
	out[0], out[n-1] = 0, 0
	for i := 1; i < n-1; i++ {
		straight := min(key(middle[i+1], 0), key(below[i], 1), key(middle[i-1], 2), key(above[i], 3))
		diagonal := min(key(below[i+1], 0), key(below[i-1], 1), key(above[i-1], 2), key(above[i+1], 3))
		h := int64(middle[i])
		s, d := uint64(max(h-straight>>2, 0)), uint64(max(h-diagonal>>2, 0))
		// The diagonal is steeper if d² > 2s², which is ⌈d²/2⌉ > s² without the overflow.
		// Borrows stand in for branches, which would be mispredicted.
		_, diagonalWins := bits.Sub64(s*s, (d*d+1)>>1, 0)
		rank := uint64(straight) ^ (uint64(straight^diagonal) & -diagonalWins)
		_, drains := bits.Sub64(0, s|d, 0)
		out[i] = uint8(drains << (2*(rank&3) + diagonalWins))
		flat[i] = uint8(drains^1) * unreached
	}
}
