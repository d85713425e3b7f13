package streampower

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"math/bits"
	"slices"
)

// exit is a pair of neighbours in different basins.
type exit struct {
	level, from int32
	way         uint8
}

// rank breaks ties between samples. No two have the same, since of two that share a source one drains the other.
func (n *network) rank(i int32) int64 { return int64(n.source[i])<<32 | int64(n.area[i]) }

// connect leads every pit to an outlet, by reversing the way down from its basin's lowest
// pass, after Cordonnier, Bovy and Braun (2019). It merges basins in Borůvka's rounds, and
// needs and renews the sorting. There must be an outlet.
func (n *network) connect(ctx context.Context, heights []int32) error {
	pits := n.pits()
	if len(pits) == 0 {
		return nil
	}
	n.setRing(n.basin, 0)
	joined := make([]int32, len(pits)+1) // the basin that each has been merged into; 0 drains to an outlet
	for k, i := range pits {
		n.basin[i], joined[k+1] = int32(k+1), int32(k+1)
	}
	if err := cmp.Or(n.upstream(ctx, n.label, n.basin), n.each(ctx, n.bands, n.findRims)); err != nil {
		return err
	}
	find := func(b int32) int32 {
		for joined[b] != b {
			joined[b] = joined[joined[b]]
			b = joined[b]
		}
		return b
	}
	exits := make([]exit, len(joined))
	for sunk := true; sunk; {
		for b := range exits {
			exits[b].level = wall
		}
		for k := range n.bands {
			n.bands[k].found = n.lowestExits(heights, n.bands[k].found, joined, exits)
		}
		for b, e := range exits {
			// Of two basins that chose each other, the second finds itself on both sides.
			if e.level == wall || find(n.basin[e.from+n.steps[e.way]]) == int32(b) {
				continue
			}
			joined[b] = find(n.basin[e.from+n.steps[e.way]])
			for i, way := e.from, e.way; way != none^4; {
				way, n.way[i] = n.way[i], way
				i, way = i+n.steps[way], way^4
			}
		}
		sunk = false
		for b := range joined {
			joined[b] = find(int32(b))
			sunk = sunk || joined[b] != 0
		}
	}
	return n.resort(ctx, pits)
}

// resort renews the areas and the orders once the pits drain. Only the samples downstream of a
// pit have changed, and they move to the end of the trunk.
func (n *network) resort(ctx context.Context, pits []int32) error {
	// Sorting leaves nothing waiting, so that can mark them.
	changed, marked := n.changed[:0], n.waiting
	for _, i := range pits {
		start := len(changed)
		for ; marked[i] == 0; i += n.steps[n.way[i]] {
			changed, marked[i] = append(changed, i), 1
		}
		slices.Reverse(changed[start:])
	}
	slices.Reverse(changed)
	for _, i := range changed {
		area := int32(1)
		for way, step := range n.steps[:none] {
			area += n.area[i+step] & -int32(isZero(n.way[i+step]^uint8(way^4)))
		}
		n.area[i] = area
	}
	n.trunk, n.changed = append(unmarked(n.trunk, marked), changed...), changed
	return n.env.Parallel(ctx, len(n.bands), func(_, k int) error {
		if n.bands[k].order = unmarked(n.bands[k].order, marked); k < len(n.seams) {
			n.seams[k].order = unmarked(n.seams[k].order, marked)
		}
		return nil
	})
}

// unmarked filters samples in place.
//
//go:noinline
func unmarked(samples []int32, marked []uint8) []int32 {
	kept := 0
	for _, i := range samples {
		samples[kept] = i
		kept += int(marked[i] ^ 1)
	}
	return samples[:kept]
}

// pits lists the samples that have no way down and are not outlets, from the highest rank.
// It puts the outlets in basin 0.
func (n *network) pits() (pits []int32) {
	for row := 1; row < n.Rows-1; row++ {
		for i, end := row*n.Cols+1, (row+1)*n.Cols-1; ; i++ {
			// The ring has no way down either, so the search ends there.
			if i += bytes.IndexByte(n.way[i:], none); i == end {
				break
			}
			if n.basin[i] = 0; !n.outlet[i] {
				pits = append(pits, int32(i))
			}
		}
	}
	slices.SortFunc(pits, func(a, b int32) int { return cmp.Compare(n.rank(b), n.rank(a)) })
	return pits
}

// label gives each sample the basin of the next one down.
func (n *network) label(order []int32) {
	basin, way := n.basin, n.way
	for _, i := range slices.Backward(order) {
		basin[i] = basin[i+n.steps[way[i]]]
	}
}

// findRims lists the samples of a band that drain to a pit and touch another basin.
func (n *network) findRims(b *band) {
	found, marks := b.found[:0], make([]uint8, n.Cols/8+8)
	for row := b.first; row < b.end; row++ {
		start := row * n.Cols
		middle := n.basin[start:][:n.Cols]
		above, below := n.basin[start-n.Cols:][:len(middle)], n.basin[start+n.Cols:][:len(middle)]
		done := 0
		if vector {
			done = rimsAVX2(marks, above, middle, below, len(middle)-2)
		}
		for i := 0; i < done; i += 64 {
			for word := binary.LittleEndian.Uint64(marks[i/8:]); word != 0; word &= word - 1 {
				found = append(found, int32(start+1+i+bits.TrailingZeros64(word)))
			}
		}
		for i := done + 2; i < len(middle); i++ {
			if own := middle[i-1]; own != 0 && (above[i-2]^own)|(above[i-1]^own)|(above[i]^own)|(middle[i-2]^own)|
				(middle[i]^own)|(below[i-2]^own)|(below[i-1]^own)|(below[i]^own) != 0 {
				found = append(found, int32(start+i-1))
			}
		}
	}
	b.found = found
}

// lowestExits lowers each merged basin's exit to its lowest pass among rims, and returns
// the rims that are still sunk. Of equal passes, that from the higher rank wins.
func (n *network) lowestExits(heights, rims, joined []int32, exits []exit) []int32 {
	sunk := rims[:0]
	for _, i := range rims {
		own := joined[n.basin[i]]
		if own == 0 {
			continue
		}
		sunk = append(sunk, i)
		best := &exits[own]
		for way := 0; way < none && heights[i] <= best.level; way++ {
			j := i + n.steps[way]
			if level := max(heights[i], heights[j]); level <= best.level && joined[n.basin[j]] != own &&
				(level < best.level || n.rank(i) > n.rank(best.from)) {
				*best = exit{level, i, uint8(way)}
			}
		}
	}
	return sunk
}
