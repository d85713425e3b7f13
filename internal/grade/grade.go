// Package grade limits the slope of road beds. A centre line within a grade is not enough: the
// inside of a bend is steeper, and roads cross. So the limit is enforced between the samples themselves.
package grade

import (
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
	b := bed{neighbours(samples, int32(cols)), rise}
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
	around [][4]int32 // each sample's neighbours to the west, north, east and south, or itself where it has none
	rise   int64
}

func neighbours(samples []Sample, cols int32) [][4]int32 {
	around := make([][4]int32, len(samples))
	for i := range int32(len(around)) {
		around[i] = [4]int32{i, i, i, i}
	}
	for d, back := range [2]int32{1, cols} {
		j := 0
		for i, s := range samples {
			for j < i && samples[j].Index < s.Index-back {
				j++
			}
			if other := samples[j]; other.Index == s.Index-back && (d == 1 || s.Index%cols > 0) && (!s.Pinned || !other.Pinned) {
				around[i][d], around[j][d+2] = int32(j), int32(i)
			}
		}
	}
	return around
}

// lower leaves the highest surface within the grade that lies nowhere above h, whose levels fit in 33 bits. It is Dijkstra's
// method, from the samples that lie too far below a neighbour. All steps are equal, so those that it lowers queue up in order by themselves.
func (b *bed) lower(ctx context.Context, h []int64) {
	const indexBits = 30
	var sources []int64 // a level and an index, which sort quickly as one number
	for i := range b.around {
		if a := &b.around[i]; h[i]+b.rise < max(h[a[0]], h[a[1]], h[a[2]], h[a[3]]) {
			sources = append(sources, h[i]<<indexBits|int64(i))
		}
	}
	slices.Sort(sources)
	var lowered []int32
	for n := 0; len(sources)+len(lowered) > 0 && (n&0xffff != 0 || ctx.Err() == nil); n++ {
		var i int32
		if len(sources) == 0 || len(lowered) > 0 && h[lowered[0]] <= sources[0]>>indexBits {
			i, lowered = lowered[0], lowered[1:]
		} else {
			i, sources = int32(sources[0]&(1<<indexBits-1)), sources[1:]
		}
		for _, j := range &b.around[i] {
			if h[i]+b.rise < h[j] {
				h[j], lowered = h[i]+b.rise, append(lowered, j)
			}
		}
	}
}
