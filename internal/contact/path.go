package contact

import "math/bits"

// LegBits bounds one leg of a movement to 268 km along each axis, so that a leg's cross
// products with any triangle that it comes near fit in 64 bits.
const LegBits = 28

// Path is a movement, cut into 2ᴺ legs. They join at whole millimetres and leave no gap.
type Path struct {
	From, Move Vector
	N          int
}

// NewPath cuts a movement into as few legs as will do.
func NewPath(from, move Vector) Path {
	return Path{from, move, max(bits.Len64(uint64(move.Largest()))-LegBits, 0)}
}

// Joint returns where a leg starts.
func (p *Path) Joint(i int64) Vector {
	if i == 0 {
		return p.From
	}
	return p.From.Plus(p.Move.Part(i<<(MomentBits-p.N), 0))
}

// Slab says when a moving box overlaps a stretch of one axis. It errs toward overlapping.
type Slab struct {
	low, high int64 // the box at the start, widened by a millimetre to outweigh the rounding of rate
	Backward  int   // 1 if it moves toward minus infinity
	beyond    int64 // just more than the length of the movement
	rate      int64 // moments in a millimetre, with the movement's sign
}

// NewSlab is for a box from low to high along the axis.
func NewSlab(low, high, move int64) Slab {
	length := max(move, -move)
	return Slab{low - 1, high + 1, int(uint64(move) >> 63), length + 1, Finish / max(length, 1) * (move>>63 | 1)}
}

// During returns when the box enters and leaves a stretch.
func (s *Slab) During(low, high int64) (enter, exit int64) {
	a, b := min(max(low-s.high, -s.beyond), s.beyond)*s.rate, min(max(high-s.low, -s.beyond), s.beyond)*s.rate
	return min(a, b), max(a, b)
}

// Halves returns when the box leaves the nearer side of a line and enters the farther, and which side is nearer.
func (s *Slab) Halves(line int64) (leave, enter int64, near int) {
	enter, leave = s.During(line, line)
	return leave, enter, s.Backward
}
