// Package grade limits the slope of road beds. A centre line within a grade is not enough: the
// inside of a bend is steeper, and roads cross. So the limit is enforced between the samples themselves.
package grade

import (
	"cmp"
	"context"
	"slices"
)

// Sample is one sample of a bed.
type Sample struct {
	Index  int32 // in its grid
	Level  int32 // in millimetres
	Pinned bool  // it must stay at its level
	Capped bool  // it must not rise above its level, unless a pinned one needs it to
}

// Limit moves the levels of samples, which are in the order of a grid with cols columns, until no two
// neighbours differ by more than rise. It cuts as much as it fills. Where two pinned samples
// cannot both be met, it returns the place in samples of the first, and otherwise -1.
func Limit(ctx context.Context, samples []Sample, cols int, rise int64) (conflict int, err error) {
	b := bed{earlier: neighbours(samples, int32(cols)), rise: rise}
	// Negating the levels turns the highest surface under them into the lowest over them.
	cut, fill := make([]int64, len(samples)), make([]int64, len(samples))
	for i, s := range samples {
		cut[i], fill[i] = int64(s.Level), -int64(s.Level)
	}
	b.lower(ctx, cut)
	b.lower(ctx, fill)
	for i, s := range samples {
		if cut[i] = (cut[i] - fill[i]) >> 1; s.Capped {
			cut[i] = min(cut[i], int64(s.Level))
		}
	}
	b.lower(ctx, cut)
	for i, s := range samples {
		if fill[i] = -cut[i]; s.Pinned {
			fill[i] = min(fill[i], -int64(s.Level))
		}
	}
	b.lower(ctx, fill)
	for i, s := range samples {
		if cut[i] = -fill[i]; s.Pinned {
			cut[i] = min(cut[i], int64(s.Level))
		}
	}
	b.lower(ctx, cut)
	conflict = -1
	for i := range samples {
		switch s := &samples[i]; {
		case !s.Pinned:
			s.Level = int32(cut[i])
		case cut[i] != int64(s.Level) && conflict < 0:
			conflict = i
		}
	}
	return conflict, ctx.Err()
}

type bed struct {
	earlier [][2]int32 // each sample's neighbours to the west and north, or -1
	rise    int64
}

func neighbours(samples []Sample, cols int32) [][2]int32 {
	earlier := make([][2]int32, len(samples))
	for d, back := range [2]int32{1, cols} {
		j := 0
		for i, s := range samples {
			for j < i && samples[j].Index < s.Index-back {
				j++
			}
			earlier[i][d] = -1
			if other := samples[j]; other.Index == s.Index-back && (d == 1 || s.Index%cols > 0) && (!s.Pinned || !other.Pinned) {
				earlier[i][d] = int32(j)
			}
		}
	}
	return earlier
}

// lower leaves the highest surface within the grade that lies nowhere above h. It sweeps to and
// fro, as a chamfer distance does, which settles any real road in a few turns.
func (b *bed) lower(ctx context.Context, h []int64) {
	const maxSweeps = 12
	for sweeps, changed := 0, true; changed && ctx.Err() == nil; sweeps++ {
		if changed = false; sweeps == maxSweeps {
			b.spread(ctx, h)
			return
		}
		for i := range h {
			for _, j := range b.earlier[i] {
				if j >= 0 && h[j]+b.rise < h[i] {
					h[i], changed = h[j]+b.rise, true
				}
			}
		}
		for i := len(h) - 1; i >= 0; i-- {
			for _, j := range b.earlier[i] {
				if j >= 0 && h[i]+b.rise < h[j] {
					h[j], changed = h[i]+b.rise, true
				}
			}
		}
	}
}

// spread is lower by Dijkstra's method, for a bed that winds so much that sweeping would take a turn for each
// bend. All steps are equal, so the samples that were lowered queue up in order by themselves.
func (b *bed) spread(ctx context.Context, h []int64) {
	later, order := slices.Repeat([][2]int32{{-1, -1}}, len(h)), make([]int32, len(h))
	for i, earlier := range b.earlier {
		order[i] = int32(i)
		for d, j := range earlier {
			if j >= 0 {
				later[j][d] = int32(i)
			}
		}
	}
	first := slices.Clone(h)
	slices.SortFunc(order, func(i, j int32) int { return cmp.Compare(first[i], first[j]) })
	var lowered []int32
	for len(order)+len(lowered) > 0 && (len(order)&0xffff != 1 || ctx.Err() == nil) {
		var i int32
		if len(order) == 0 || len(lowered) > 0 && h[lowered[0]] <= first[order[0]] {
			i, lowered = lowered[0], lowered[1:]
		} else {
			i, order = order[0], order[1:]
		}
		for _, j := range [4]int32{b.earlier[i][0], b.earlier[i][1], later[i][0], later[i][1]} {
			if j >= 0 && h[i]+b.rise < h[j] {
				h[j], lowered = h[i]+b.rise, append(lowered, j)
			}
		}
	}
}
