package hydro

import (
	"context"
	"math"
	"slices"

	"github.com/pcgd/pcgd/field"
)

// pass is a place where two basins touch, and the level at which water crosses it.
type pass struct{ level, a, b int32 }

// passFinder collects the lowest pass between each pair of basins. It remembers only
// recent pairs, so it may keep several for one pair, of which the lowest counts later.
type passFinder struct {
	found  []pass
	recent [1 << recentBits]int32 // indexes into found, by a hash of the pair
}

const recentBits = 12

func (f *passFinder) add(a, b, level int32) {
	a, b = min(a, b), max(a, b)
	slot := &f.recent[(uint32(a)*0x9E3779B1+uint32(b)*0x85EBCA77)>>(32-recentBits)]
	if int(*slot) < len(f.found) {
		if p := &f.found[*slot]; p.a == a && p.b == b {
			p.level = min(p.level, level)
			return
		}
	}
	*slot = int32(len(f.found))
	f.found = append(f.found, pass{level, a, b})
}

// within returns the passes inside a band, between the band's own basin numbers.
func (f *passFinder) within(b *band, labels, heights field.Raster[int32]) []pass {
	f.found = f.found[:0]
	for row := b.first; row < b.end; row++ {
		// A band's only row is compared with itself, which covers its east-west pairs.
		f.rows(labels.Row(max(row-1, b.first)), labels.Row(row), heights.Row(max(row-1, b.first)), heights.Row(row))
	}
	return slices.Clone(f.found)
}

// rows adds the passes from each sample of the lower row to its western neighbour and the three above.
func (f *passFinder) rows(upper, lower, upperHeights, lowerHeights []int32) {
	n := len(lower)
	upper, upperHeights, lowerHeights = upper[:n], upperHeights[:n], lowerHeights[:n]
	// The first and last columns are all outlets, so they have no pass between them.
	for i := 1; i < n; i++ {
		nw, ne, sw, se := upper[i-1], upper[i], lower[i-1], lower[i]
		if (nw^se)|(ne^se)|(sw^se) == 0 {
			continue
		}
		if sw != se {
			f.add(^sw, ^se, max(lowerHeights[i-1], lowerHeights[i]))
		}
		if ne != se {
			f.add(^ne, ^se, max(upperHeights[i], lowerHeights[i]))
		}
		if nw != se {
			f.add(^nw, ^se, max(upperHeights[i-1], lowerHeights[i]))
		}
		if ne != sw {
			f.add(^ne, ^sw, max(upperHeights[i], lowerHeights[i-1]))
		}
	}
}

// between returns the passes across the border of two bands, between global basin numbers.
func (f *passFinder) between(upper, lower *band, labels, heights field.Raster[int32]) []pass {
	global := func(b *band, row int) []int32 {
		out := slices.Clone(labels.Row(row))
		for i, label := range out {
			out[i] = ^b.global(^label)
		}
		return out
	}
	f.found = f.found[:0]
	f.rows(global(upper, upper.end-1), global(lower, lower.first), heights.Row(upper.end-1), heights.Row(lower.first))
	return slices.Clone(f.found)
}

// checkEvery is how many items a serial loop handles between two looks at its context.
const checkEvery = 1 << 18

// spillLevels returns, for each basin, the level at which it first connects to the outlet.
// It is Kruskal's algorithm, with each set's members kept in a ring.
func spillLevels(ctx context.Context, lists [][]pass, basins int) ([]int32, error) {
	passes, err := sortPasses(ctx, lists)
	if err != nil {
		return nil, err
	}
	parent, ring, spill := make([]int32, basins), make([]int32, basins), make([]int32, basins)
	for i := range parent {
		parent[i], ring[i] = int32(i), int32(i)
	}
	find := func(i int32) int32 {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	for i, p := range passes {
		if i%checkEvery == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		a, b := find(p.a), find(p.b)
		if a == b {
			continue
		}
		a, b = min(a, b), max(a, b)
		if parent[b] = a; a != outlet {
			ring[a], ring[b] = ring[b], ring[a]
			continue
		}
		spill[b] = p.level
		for member := ring[b]; member != b; member = ring[member] {
			spill[member] = p.level
		}
	}
	return spill, nil
}

// sortPasses joins lists in order of level, by a radix sort over only the bits in which levels differ.
func sortPasses(ctx context.Context, lists [][]pass) ([]pass, error) {
	const digitBits = 11
	total, low, high := 0, int32(math.MaxInt32), int32(math.MinInt32)
	for _, list := range lists {
		total += len(list)
		for _, p := range list {
			low, high = min(low, p.level), max(high, p.level)
		}
	}
	var sorted, spare []pass
	for shift := 0; shift == 0 || uint32(high-low)>>shift != 0; shift += digitBits {
		if sorted, spare = spare, sorted; sorted == nil {
			sorted = make([]pass, total)
		}
		digit := func(p pass) uint32 { return uint32(p.level-low) >> shift % (1 << digitBits) }
		var next [1<<digitBits + 1]int
		for _, list := range lists {
			for _, p := range list {
				next[digit(p)+1]++
			}
		}
		for d := 1; d < len(next); d++ {
			next[d] += next[d-1]
		}
		for _, list := range lists {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			for _, p := range list {
				sorted[next[digit(p)]] = p
				next[digit(p)]++
			}
		}
		lists = slices.Collect(slices.Chunk(sorted, checkEvery))
	}
	return sorted, nil
}
