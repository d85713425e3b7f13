package poi

import (
	"context"

	"github.com/pcgd/pcgd/fixed"
)

// moves reports whether a player can get from one cell to its neighbour: by walking or swimming, by a
// step on or off steep ground that is within the limit, or by falling.
func (s *survey) moves(from, to int32) bool {
	climb := int64(s.height[to]) - int64(s.height[from])
	a, b := s.marks[from]&(steep|wet) == steep, s.marks[to]&(steep|wet) == steep
	return climb <= 0 || !a && !b || climb <= s.rise && (!a || !b)
}

// findEscapes spreads the mark escapes to every cell from which a player can get to one that has it.
// A cell that is barred stops it, and is never a trap.
func (s *survey) findEscapes(ctx context.Context) {
	var stack []int32
	sides := s.sides()
	for i := range int32(len(s.marks)) {
		if s.marks[i]&(escapes|barred) != escapes {
			continue
		}
		for at := i; ; at, stack = stack[len(stack)-1], stack[:len(stack)-1] {
			for _, side := range sides {
				if from := at + side; s.marks[from]&(escapes|barred) == 0 && s.moves(from, at) {
					// The scan will come to the later cells by itself.
					if s.marks[from] |= escapes; from < i {
						stack = append(stack, from)
					}
				}
			}
			if len(stack) == 0 {
				break
			}
		}
		if i&0xffff == 0 && ctx.Err() != nil {
			return
		}
	}
}

// cellsIn returns how many cells it takes to cover some square metres, and at least one.
func (s *survey) cellsIn(area int64) int64 {
	return max(fixed.CeilDiv(area*1e6, int64(s.cells.Spacing*s.cells.Spacing)), 1)
}

// mayTrap reports whether area square metres within radius of p have no way out. It does not ask whether a
// player can get there or stand there, since earthworks may change that.
func (s *survey) mayTrap(p point, radius fixed.Length, area int64) bool {
	around, left := newBox(p, 0, 0, 0), s.cellsIn(area)
	return !around.each(s.cells, radius+radius/32, func(i int, _ fixed.Length) bool {
		if s.marks[i]&(escapes|barred) == 0 {
			left--
		}
		return left > 0
	})
}

// trapNear returns the cells within radius of p that a player can get to from p and stand on, and not get
// back from, if they cover area square metres or more.
func (s *survey) trapNear(p point, radius fixed.Length, area int64) []int32 {
	if !s.mayTrap(p, radius, area) {
		return nil
	}
	var trap []int32
	start := s.cellAt(p)
	seen := map[int32]bool{start: true}
	for queue := []int32{start}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if s.marks[at]&barred != 0 {
			continue
		}
		if s.marks[at]&(escapes|steep) == 0 {
			trap = append(trap, at)
		}
		for _, side := range s.sides() {
			if to := at + side; !seen[to] && s.moves(at, to) && s.middle(to).squaredTo(p) <= int64(radius*radius) {
				seen[to], queue = true, append(queue, to)
			}
		}
	}
	if int64(len(trap)) < s.cellsIn(area) {
		return nil
	}
	return trap
}
