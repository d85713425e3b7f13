package stampgroups

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/grade"
	"github.com/pcgd/pcgd/internal/kernel"
)

// pave writes the bed, and moves the centre line's levels to where the bed ended up.
func (w *works) pave(ctx context.Context, a *alignment, r *road) error {
	bed, err := w.layOut(ctx, a)
	if err != nil {
		return err
	}
	// A triangle is at most √2 times as steep as the steeper of its two short sides.
	g := w.Height.Grid
	conflict, err := grade.Limit(ctx, bed, g.Cols, int64(r.Grade)*int64(g.Spacing)/1_414_214)
	if err != nil {
		return err
	}
	if conflict >= 0 {
		i := int(bed[conflict].Index)
		x, z := g.Position(field.Sample{Col: i % g.Cols, Row: i / g.Cols})
		return fmt.Errorf("near (%v, %v) it cannot meet protected ground or an earlier road within a grade of %v; move it, or allow a steeper grade", x, z, r.Grade)
	}
	for _, s := range bed {
		w.Height.Values[s.Index], w.paved[s.Index] = s.Level, true
	}
	for i, p := range a.Points {
		if f := newFrame(g, p, 0, 0); f.touches() {
			a.levels[i] = fixed.Length(kernel.Bilinear(w.Height.Raster, p[0], p[1]))
		}
	}
	return nil
}

// layOut lists the samples of a bed. Those that are protected, or part of an earlier road, are pinned.
func (w *works) layOut(ctx context.Context, a *alignment) ([]grade.Sample, error) {
	g := w.Height.Grid
	rows := make([][]grade.Sample, g.Rows)
	var count atomic.Int64
	err := kernel.Bands(ctx, w.env, g.Rows, func(first, end int) {
		near := make([]kernel.Near, g.Cols)
		for row := first; row < end && count.Load() <= maxBedSamples; row++ {
			for col, to := a.Row(g, row, a.half, near); col < to; col++ {
				if near[col].Distance < 0 {
					continue
				}
				i := row*g.Cols + col
				s := grade.Sample{Index: int32(i), Level: int32(near[col].Between(a.levels))}
				if w.paved[i] || kernel.At(w.Protect.Values, i, 0) == one {
					s.Level, s.Pinned = w.Height.Values[i], true
				}
				rows[row] = append(rows[row], s)
			}
			count.Add(int64(len(rows[row])))
		}
	})
	if err != nil {
		return nil, err
	}
	if count.Load() > maxBedSamples {
		return nil, fmt.Errorf("its bed has more than %d samples, which is the limit; split it, narrow it or use a coarser resolution", maxBedSamples)
	}
	return slices.Concat(rows...), nil
}
