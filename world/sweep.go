package world

import (
	"fmt"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/contact"
)

// Limits on a capsule.
const (
	// MaxCapsule bounds its radius, and each part of its axis. Its exact arithmetic is sized for this.
	MaxCapsule = contact.MaxCapsule
	// MaxCapsuleCells bounds its width along x and z, and so the work of each step of a sweep.
	MaxCapsuleCells = 512
	// MaxSweepCells bounds the cells that one sweep comes near, and so its work. It is
	// twice the widest capsule's square; a player's capsule slides 20 km or more over 25 cm cells.
	MaxSweepCells = 2 * MaxCapsuleCells * MaxCapsuleCells
)

// Capsule is every point within Radius of the segment from its position to its position
// plus Axis. A zero Axis makes a sphere.
type Capsule struct {
	Axis   Point
	Radius fixed.Length
}

// Sweep is how far a capsule got, and how it overlapped the ground before it moved.
type Sweep struct {
	Trace
	Depth fixed.Length // of the deepest overlap, rounded up; the radius if the axis pierces the ground
	Push  Direction    // the way out of that overlap; zero if Depth is
}

// Sweep moves a capsule in a straight line, and finds where it first touches a triangle
// that it would go on to overlap. A triangle that it overlaps at the start stops it at
// once if the move brings them closer or the axis pierces it, and otherwise never. The
// error is for a capsule or a sweep beyond the limits.
func (s *Snapshot) Sweep(c Capsule, from, to Point) (Sweep, error) {
	axis, radius := c.Axis.vector(), int64(c.Radius)
	if err := contact.CheckCapsule(axis, c.Radius); err != nil {
		return Sweep{}, err
	}
	switch {
	case 2*radius+(vector{axis[0], axis[2]}).Largest() > MaxCapsuleCells*s.spacing.by:
		return Sweep{}, fmt.Errorf("a capsule is at most %d cells wide, which here is %v", MaxCapsuleCells, MaxCapsuleCells*s.lattice.Spacing)
	case !from.addressable() || !to.addressable():
		return Sweep{Trace: Trace{End: from, Absent: true}}, nil
	}
	w := walk{Snapshot: s, Mover: contact.Mover{Axis: axis, Radius: radius}}
	w.low, w.high = contact.Extent(axis, radius)
	result := Sweep{Trace: w.trace(from, to)}
	if w.exhausted() {
		return Sweep{}, fmt.Errorf("this sweep comes near more than %d cells; use a smaller capsule, or several shorter sweeps", MaxSweepCells)
	}
	if depth, push := w.Overlap(); depth > 0 {
		result.Depth, result.Push = depth, direction(push)
	}
	return result, nil
}

func (w *walk) exhausted() bool { return w.neared > MaxSweepCells }
