package stampgroups

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
)

// bed is the samples of one road's surface, in the grid's order. A centre line within the grade is
// not enough: the inside of a bend is steeper, and a road can cross itself. So the limit is
// enforced between the samples themselves.
type bed struct {
	samples []bedSample
	rise    int64 // the most allowed between neighbours
}

type bedSample struct {
	index   int32
	level   int32
	pinned  bool     // it is protected, or part of an earlier road
	earlier [2]int32 // its neighbours to the west and north, or -1
}

// pave writes the bed, and moves the centre line's levels to where the bed ended up.
func (w *works) pave(ctx context.Context, a *alignment, r *road) error {
	b, err := w.layOut(ctx, a)
	if err != nil {
		return err
	}
	// A triangle is at most √2 times as steep as the steeper of its two short sides.
	g := w.Height.Grid
	b.rise = int64(r.Grade) * int64(g.Spacing) / 1_414_214

	// With sign -1 the highest surface under the levels becomes the lowest over them.
	var bounds [4][]int64
	for i := range bounds {
		if bounds[i], err = b.envelope(ctx, int64(1-i%2*2), i >= 2); err != nil {
			return err
		}
	}
	cut, fill, ceiling, floor := bounds[0], bounds[1], bounds[2], bounds[3]
	for i, s := range b.samples {
		if -floor[i] > ceiling[i] {
			x, z := g.Position(field.Sample{Col: int(s.index) % g.Cols, Row: int(s.index) / g.Cols})
			return fmt.Errorf("near (%v, %v) it cannot meet protected ground or an earlier road within a grade of %v; move it, or allow a steeper grade", x, z, r.Grade)
		}
		w.Height.Values[s.index], w.paved[s.index] = int32(min(max((cut[i]-fill[i])>>1, -floor[i]), ceiling[i])), true
	}
	for i, p := range a.Points {
		if f := newFrame(g, p, 0, 0); f.touches() {
			a.levels[i] = fixed.Length(kernel.Bilinear(w.Height.Raster, p[0], p[1]))
		}
	}
	return nil
}

func (w *works) layOut(ctx context.Context, a *alignment) (*bed, error) {
	g := w.Height.Grid
	rows := make([][]bedSample, g.Rows)
	var count atomic.Int64
	err := kernel.Bands(ctx, w.env, g.Rows, func(first, end int) {
		near := make([]kernel.Near, g.Cols)
		for row := first; row < end && count.Load() <= maxBedSamples; row++ {
			for col, to := a.Row(g, row, a.half, near); col < to; col++ {
				if near[col].Distance < 0 {
					continue
				}
				i := row*g.Cols + col
				s := bedSample{index: int32(i), level: int32(near[col].Between(a.levels)), earlier: [2]int32{-1, -1}}
				if w.paved[i] || kernel.At(w.Protect.Values, i, 0) == one {
					s.level, s.pinned = w.Height.Values[i], true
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
	b := &bed{samples: slices.Concat(rows...)}
	for d, step := range [2]field.Sample{{Col: -1}, {Row: -1}} {
		j := 0
		for i := range b.samples {
			s := &b.samples[i]
			col, want := int(s.index)%g.Cols+step.Col, s.index+int32(step.Row*g.Cols+step.Col)
			for j < i && b.samples[j].index < want {
				j++
			}
			if other := b.samples[j]; other.index == want && col >= 0 && (!s.pinned || !other.pinned) {
				s.earlier[d] = int32(j)
			}
		}
	}
	return b, nil
}

// envelope returns the highest surface within the grade that lies nowhere above sign times the levels,
// or only the pinned ones. It sweeps to and fro, as a chamfer distance does, until nothing changes.
func (b *bed) envelope(ctx context.Context, sign int64, onlyPinned bool) ([]int64, error) {
	h := make([]int64, len(b.samples))
	for i, s := range b.samples {
		if h[i] = sign * int64(s.level); onlyPinned && !s.pinned {
			h[i] = 1 << 60
		}
	}
	for changed := true; changed; {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		changed = false
		for i := range h {
			for _, j := range b.samples[i].earlier {
				if j >= 0 && h[j]+b.rise < h[i] {
					h[i], changed = h[j]+b.rise, true
				}
			}
		}
		for i := len(h) - 1; i >= 0; i-- {
			for _, j := range b.samples[i].earlier {
				if j >= 0 && h[i]+b.rise < h[j] {
					h[j], changed = h[i]+b.rise, true
				}
			}
		}
	}
	return h, nil
}
