package poi

import (
	"context"
	"math"
	"math/bits"

	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/stage"
)

// moves reports whether a player can get from one cell to its neighbour: by walking or swimming, by a
// step on or off steep ground that is within the limit, or by falling.
func (s *survey) moves(from, to int32) bool {
	climb := int64(s.height[to]) - int64(s.height[from])
	a, b := s.marks[from]&(steep|wet) == steep, s.marks[to]&(steep|wet) == steep
	return climb <= 0 || !a && !b || climb <= s.rise && (!a || !b)
}

// exits has a bit for each of 64 cells in a row, from the west: whether it escapes, and if not, whether moves allows each way out.
type exits struct{ escapes, east, west, south, north uint64 }

// findEscapes spreads the mark escapes to every cell from which a player can get to one that has it.
// A cell that is barred stops it, and is never a trap.
func (s *survey) findEscapes(ctx context.Context, workers int) {
	env, cols, across := &stage.Env{Workers: workers}, s.cells.Cols, (s.cells.Cols+63)/64
	words := make([]exits, across*s.cells.Rows)
	if kernel.Rows(ctx, env, s.cells.Rows-2, func(row int) {
		for w := range across {
			words[(row+1)*across+w] = s.exitsOf((row+1)*cols+64*w, min(cols-64*w, 64))
		}
	}) != nil {
		return
	}
	var queue []int32
	queued := make([]bool, len(words))
	add := func(i int) {
		if w := &words[i]; !queued[i] && (w.east|w.west|w.south|w.north)&^w.escapes != 0 {
			queue, queued[i] = append(queue, int32(i)), true
		}
	}
	for i := range words {
		add(i)
	}
	for n := 0; len(queue) > 0 && (n&0xffff != 0 || ctx.Err() == nil); n++ {
		i := int(queue[0])
		queue, queued[i] = queue[1:], false
		w := &words[i]
		found := w.escapes | w.south&words[i+across].escapes | w.north&words[i-across].escapes |
			w.east&(words[i+1].escapes<<63) | w.west&(words[i-1].escapes>>63)
		for before := uint64(0); found != before; {
			before, found = found, found|w.east&(found>>1)|w.west&(found<<1)
		}
		if found != w.escapes {
			w.escapes = found
			for _, next := range [4]int{i + 1, i - 1, i + across, i - across} {
				add(next)
			}
		}
	}
	// The caller looks at ctx, which is all that can fail.
	_ = kernel.Rows(ctx, env, s.cells.Rows, func(row int) {
		for w, word := range words[row*across:][:across] {
			line := s.marks[row*cols+64*w:]
			for left := word.escapes; left != 0; left &= left - 1 {
				line[bits.TrailingZeros64(left)] |= escapes
			}
		}
	})
}

// exitsOf is moves for count cells from first, in a row that is not on the rim.
func (s *survey) exitsOf(first, count int) exits {
	own := s.marks[first:][:count]
	free, has := simd.Flagged(own, barred|escapes, 0), simd.Flagged(own, barred|escapes, escapes)
	if free == 0 {
		return exits{escapes: has}
	}
	a := simd.Flagged(own, steep|wet, steep)
	way := func(side int) uint64 {
		from, to := s.height[first:][:count], s.height[first+side:][:count]
		b := simd.Flagged(s.marks[first+side:][:count], steep|wet, steep)
		return free &^ (simd.Higher(to, from, 0, free&a&b) | simd.Higher(to, from, int32(min(s.rise, math.MaxInt32)), free&(a^b)))
	}
	return exits{has, way(1), way(-1), way(s.cells.Cols), way(-s.cells.Cols)}
}
