package poi

import "github.com/pcgd/pcgd/fixed"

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
