package poi

import (
	"context"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
)

// compass lists the eight directions of a crossing, as columns and rows. Direction d+4 is the reverse of d.
var compass = [8][2]int32{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// hop returns how many cells away a straight crossing lands, or 0 if there is none. A crossing passes over
// blocked cells that hold water, between low banks of about one height. It is the same from either end.
func (p *planner) hop(from int32, direction int) int32 {
	d := compass[direction]
	stride, pace := d[1]*int32(p.cells.Cols)+d[0], p.cells.Spacing
	if direction&1 == 1 {
		pace = pace * 1414 / 1000
	}
	start := fixed.Length(p.height[from])
	highest, water := start, int32(-1)
	for n, at := int32(1), from+stride; fixed.Length(n-1)*pace <= p.Span; n, at = n+1, at+stride {
		m, h := p.marks[at], fixed.Length(p.height[at])
		switch {
		case m&(barred|reserved) != 0 || abs(h-start) > 4*p.BankHeight:
			return 0
		case m&blocked != 0:
			if highest = max(highest, h); m&wet != 0 && (water < 0 || p.height[at] < p.height[water]) {
				water = at
			}
			continue
		case water < 0 || abs(h-start) > fixed.Length(p.grade.Of(int64(fixed.Length(n)*pace))) || highest > max(h, start)+fixed.Metre:
			return 0
		}
		if _, surface := p.waterAt(p.middle(water)); max(h, start)-surface > p.BankHeight {
			return 0
		}
		return n
	}
	return 0
}

// findBanks marks both ends of every crossing.
func (p *planner) findBanks(ctx context.Context) error {
	if p.water.Values == nil {
		return nil
	}
	cols, ends := int32(p.cells.Cols), make([][]int32, p.cells.Rows)
	err := kernel.Rows(ctx, p.env, p.cells.Rows, func(row int) {
		for i := int32(row) * cols; i < int32(row+1)*cols; i++ {
			if p.marks[i]&blocked != 0 || (p.marks[i+1]|p.marks[i+cols+1]|p.marks[i+cols]|p.marks[i+cols-1])&blocked == 0 {
				continue
			}
			for direction, d := range compass[:4] {
				if stride := d[1]*cols + d[0]; p.marks[i+stride]&blocked != 0 {
					if n := p.hop(i, direction); n > 0 {
						ends[row] = append(ends[row], i, i+n*stride)
					}
				}
			}
		}
	})
	for _, cells := range ends {
		for _, i := range cells {
			p.marks[i] |= bank
		}
	}
	return err
}

// findRegions numbers the connected regions of open cells from 1, in the order of their first cells, and
// returns how many cells each has.
func (p *planner) findRegions(ctx context.Context) (sizes []int32) {
	p.region, sizes = make([]int32, len(p.marks)), []int32{0}
	cols := int32(p.cells.Cols)
	free := func(i int32) bool { return p.marks[i]&blocked == 0 && p.region[i] == 0 }
	var stack []int32
	for first := range int32(len(p.marks)) {
		if !free(first) {
			continue
		}
		id, size := int32(len(sizes)), int32(0)
		for stack = append(stack, first); len(stack) > 0 && ctx.Err() == nil; {
			at := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; !free(at) {
				continue
			}
			for free(at - 1) {
				at--
			}
			// Along the run, only the start of each run above and below is kept for later.
			for above, below := false, false; free(at); at++ {
				p.region[at] = id
				size++
				north, south := free(at-cols), free(at+cols)
				if north && !above {
					stack = append(stack, at-cols)
				}
				if south && !below {
					stack = append(stack, at+cols)
				}
				if above, below = north, south; p.marks[at]&bank == 0 {
					continue
				}
				for direction, d := range compass {
					if n := p.hop(at, direction); n > 0 {
						stack = append(stack, at+n*(d[1]*cols+d[0]))
					}
				}
			}
		}
		sizes = append(sizes, size)
	}
	return sizes
}
