package dem

import (
	"context"
	"errors"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
)

// fillVoids gives each void the height of the nearest real sample, counting steps along
// the axes. Of several equally near, the first in row order wins.
func fillVoids(ctx context.Context, env *stage.Env, r field.Raster[int32]) error {
	var front, next []int32
	voids := 0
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
	for _, h := range r.Values {
		if h == void {
			voids++
		}
	}
	switch voids {
	case 0:
		return nil
	case len(r.Values):
		return errors.New("the file holds only voids; check its NoData value")
	}
	env.Warnf("%d of the file's %d samples are voids; each takes the height of the nearest real sample", voids, len(r.Values))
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
