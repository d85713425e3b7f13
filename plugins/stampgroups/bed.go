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
	grid                      field.Grid
	samples                   []bedSample
	straight, diagonal, tight int64 // the most rise between neighbours
}

type bedSample struct {
	index   int32
	level   int32
	pinned  bool     // it is protected, or part of an earlier road
	creased bool     // it is the square corner of a triangle that was too steep
	earlier [4]int32 // its neighbours to the west, north-west, north and north-east, or -1
}

// pave writes the bed, and moves the centre line's levels to where the bed ended up.
func (w *works) pave(ctx context.Context, a *alignment, r *road) error {
	b, err := w.layOut(ctx, a)
	if err != nil {
		return err
	}
	levels, err := b.grade(ctx, r.Grade)
	if err != nil {
		return err
	}
	g := b.grid
	for i, s := range b.samples {
		w.Height.Values[s.index], w.paved[s.index] = int32(levels[i]), true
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
				s := bedSample{index: int32(i), level: int32(near[col].Between(a.levels)), earlier: [4]int32{-1, -1, -1, -1}}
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
	b := &bed{grid: g, samples: slices.Concat(rows...)}
	for d, step := range [4]field.Sample{{Col: -1}, {Col: -1, Row: -1}, {Row: -1}, {Col: 1, Row: -1}} {
		j := 0
		for i := range b.samples {
			s := &b.samples[i]
			col, want := int(s.index)%g.Cols+step.Col, s.index+int32(step.Row*g.Cols+step.Col)
			for j < i && b.samples[j].index < want {
				j++
			}
			if b.samples[j].index == want && col >= 0 && col < g.Cols {
				s.earlier[d] = int32(j)
			}
		}
	}
	return b, nil
}

// maxCreaseRounds is how often creases are sought one by one, before every sample is taken for one.
const maxCreaseRounds = 24

// grade returns levels at which no triangle is too steep, unless it has a side that is pinned.
func (b *bed) grade(ctx context.Context, grade fixed.Ratio) ([]int64, error) {
	// A plane that faces between the eight directions is steeper than any of them, by 1 / cos 22.5°.
	// A triangle on a crease can be steeper than its two short sides by √2.
	most := int64(grade) * int64(b.grid.Spacing)
	b.straight, b.diagonal, b.tight = most/1_082_400, most/765_400, most/1_414_214
	most /= int64(fixed.One)
	for round := 0; ; round++ {
		// With sign -1 the highest surface under the levels becomes the lowest over them.
		var bounds [4][]int64
		for i := range bounds {
			var err error
			if bounds[i], err = b.envelope(ctx, int64(1-i%2*2), i >= 2); err != nil {
				return nil, err
			}
		}
		h, fill, ceiling, floor := bounds[0], bounds[1], bounds[2], bounds[3]
		for i, s := range b.samples {
			if -floor[i] > ceiling[i] {
				x, z := b.grid.Position(field.Sample{Col: int(s.index) % b.grid.Cols, Row: int(s.index) / b.grid.Cols})
				return nil, fmt.Errorf("near (%v, %v) it cannot meet protected ground or an earlier road within a grade of %v; move it, or allow a steeper grade", x, z, grade)
			}
			h[i] = min(max((h[i]-fill[i])>>1, -floor[i]), ceiling[i])
		}
		if !b.markCreases(h, min(most, 3*field.MaxHeight)) {
			return h, nil
		}
		for i := 0; round == maxCreaseRounds && i < len(h); i++ {
			b.samples[i].creased = true
		}
	}
}

// markCreases reports whether it found any new ones. Cells split from north-west to south-east.
func (b *bed) markCreases(h []int64, most int64) (found bool) {
	for i, s := range b.samples {
		for _, corner := range [2]int32{s.earlier[0], s.earlier[2]} {
			if corner < 0 || s.earlier[1] < 0 || b.samples[corner].creased {
				continue
			}
			if p, q := h[corner]-h[i], h[corner]-h[s.earlier[1]]; p*p+q*q > most*most {
				b.samples[corner].creased, found = true, true
			}
		}
	}
	return found
}

// rise is the most allowed between a sample and one of its earlier neighbours.
func (b *bed) rise(i, direction int) int64 {
	s := &b.samples[i]
	switch other := &b.samples[s.earlier[direction]]; {
	case s.pinned && other.pinned:
		return 2 * field.MaxHeight
	case direction%2 == 1:
		return b.diagonal
	case s.creased || other.creased:
		return b.tight
	default:
		return b.straight
	}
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
			for d, j := range b.samples[i].earlier {
				if j >= 0 && h[j]+b.rise(i, d) < h[i] {
					h[i], changed = h[j]+b.rise(i, d), true
				}
			}
		}
		for i := len(h) - 1; i >= 0; i-- {
			for d, j := range b.samples[i].earlier {
				if j >= 0 && h[i]+b.rise(i, d) < h[j] {
					h[j], changed = h[i]+b.rise(i, d), true
				}
			}
		}
	}
	return h, nil
}
