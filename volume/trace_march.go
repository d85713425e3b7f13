package volume

import (
	"fmt"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/contact"
	"github.com/pcgd/pcgd/internal/cubes"
	"github.com/pcgd/pcgd/world"
)

const brickLength = BrickSide * spacing

// marcher tests a mover against the triangles of the lattice's cells, a window of moments at a time.
// It only ever rules cells out; exact tests decide the rest, so nothing slips between two of them.
type marcher struct {
	*tracer
	contact.Mover
	cells  cellReader
	buried bool // at the start
}

// march goes on from a moment until a contact, a plain field, or the end of a leg.
func (t *tracer) march(now int64) (stretch, error) {
	size := t.high.Minus(t.low)
	if max(size[0], size[2]) > int64(maxCapsuleWidth) {
		return stretch{}, fmt.Errorf("a capsule is at most %v wide near caves and digs", maxCapsuleWidth)
	}
	s := stretch{began: now, aim: min(now+contact.Finish>>t.path.N, contact.Finish), marchNext: true}
	m := marcher{tracer: t, cells: cellReader{field: t.field}}
	m.Axis, m.Radius = vectorOf(t.capsule.Axis), int64(t.capsule.Radius)
	m.Begin(t.at(now), t.at(s.aim), t.low, t.high)
	m.buried = m.cells.inRock(m.From)

	// A window doubles over certified space, and is at its least where there may be a surface.
	length, shortest := max(m.Move.Largest(), 1), max(brickLength, size.Largest())
	least := contact.Finish / length * min(shortest, length)
	if length <= 2*shortest {
		least = contact.Finish
	}
	done := int64(0)
	for window := least; done < contact.Finish && !m.Hit && s.marchNext && !t.exhausted(); {
		end := min(done+window, contact.Finish)
		a, b := m.place(done), m.place(end)
		if window > least {
			if t.work++; !certified(t.field.Classify(t.samples(a, b))) {
				window /= 2
				continue
			}
		}
		if m.Moment = end; window > least || !m.bricks(done) {
			window = min(2*window, contact.Finish)
		}
		done = end
		s.marchNext = m.Hit || done == contact.Finish || !t.plain(b, b)
	}

	s.until = now + contact.MulShift(s.aim-now, done, contact.MomentBits)
	s.Buried = m.buried
	if depth, push := m.Overlap(); depth > 0 {
		s.Depth, s.Push = depth, directionOf(push)
	}
	if m.Hit {
		s.Hit, s.Below, s.Normal, s.End = true, m.Below, directionOf(m.Normal), pointAt(m.place(m.Moment))
		s.Fraction = fixed.Ratio(contact.MulShift(int64(fixed.One), m.Moment, contact.MomentBits))
		if s.Distance, s.Point = m.Move.Travelled(m.Moment), s.End; m.Radius > 0 {
			s.Point = pointAt(m.From.Plus(m.Point))
		}
	}
	return s, nil
}

func certified(c Class) bool { return c == Solid || c == Air }

func (m *marcher) place(moment int64) vector { return m.From.Plus(m.Move.Part(moment, 0)) }

// layers is the layers of cubes along one axis that the mover may touch, nearest first.
type layers struct {
	slab                   *contact.Slab
	side, next, left, step int64
}

// across lists the layers, of cubes of a side, between two moments and within two layers.
func (m *marcher) across(axis int, side, enter, exit, first, last int64) layers {
	a, b := contact.MulShift(m.Move[axis], enter, contact.MomentBits), contact.MulShift(m.Move[axis], exit, contact.MomentBits)
	first = max(first, fixed.FloorDiv(m.From[axis]+min(a, b)+m.low[axis]-1, side))
	last = min(last, fixed.FloorDiv(m.From[axis]+max(a, b)+m.high[axis]+1, side))
	if m.Move[axis] < 0 {
		return layers{&m.Slabs[axis], side, last, last - first + 1, -1}
	}
	return layers{&m.Slabs[axis], side, first, last - first + 1, 1}
}

// take returns the next layer, and narrows two moments to when the mover is in it.
func (s *layers) take(enter, exit int64) (layer, from, to int64) {
	layer = s.next
	s.next, s.left = s.next+s.step, s.left-1
	from, to = s.slab.During(layer*s.side, (layer+1)*s.side)
	return layer, max(enter, from), min(exit, to)
}

// bricks visits those on the way from a moment to m.Moment, and reports whether any was uncertain.
func (m *marcher) bricks(begin int64) (uncertain bool) {
	const anywhere = int64(world.MaxPosition)
	for ys := m.across(1, brickLength, begin, m.Moment, -anywhere, anywhere); ys.left > 0; {
		y, enter, exit := ys.take(begin, m.Moment)
		for zs := m.across(2, brickLength, enter, max(exit, 0), -anywhere, anywhere); zs.left > 0 && enter <= exit; {
			z, enter, exit := zs.take(enter, min(exit, m.Moment))
			for xs := m.across(0, brickLength, enter, max(exit, 0), -anywhere, anywhere); xs.left > 0 && enter <= exit && !m.exhausted(); {
				x, enter, exit := xs.take(enter, min(exit, m.Moment))
				if m.work++; enter <= exit && m.near(vector{x, y, z}, brickLength, enter, exit) && m.field.Class(Coord{x, y, z}) == Uncertain {
					m.work, uncertain = m.work+brickWork, true
					m.brick(vector{x * BrickSide, y * BrickSide, z * BrickSide}, enter, exit)
				}
			}
		}
	}
	return uncertain
}

// near rules out a cube that only the corners of a capsule's box come to.
func (m *marcher) near(cube vector, side, enter, exit int64) bool {
	low := vector{cube[0] * side, cube[1] * side, cube[2] * side}
	return m.Radius == 0 || m.MayReach(low, low.Plus(vector{side, side, side}), enter, exit)
}

// brick visits the cells on the way in the brick that starts at a sample.
func (m *marcher) brick(first vector, begin, end int64) {
	const side, last = spacing, BrickSide - 1
	for ys := m.across(1, side, begin, end, first[1], first[1]+last); ys.left > 0; {
		y, enter, exit := ys.take(begin, min(end, m.Moment))
		for zs := m.across(2, side, enter, max(exit, 0), first[2], first[2]+last); zs.left > 0 && enter <= exit; {
			z, enter, exit := zs.take(enter, min(exit, m.Moment))
			for xs := m.across(0, side, enter, max(exit, 0), first[0], first[0]+last); xs.left > 0 && enter <= exit; {
				x, enter, exit := xs.take(enter, min(exit, m.Moment))
				if cell := (vector{x, y, z}); enter <= exit && m.cells.load(cell) && m.near(cell, side, enter, exit) {
					m.cell(cell, enter, exit)
				}
			}
		}
	}
}

func (m *marcher) cell(cell vector, enter, exit int64) {
	m.work += cellWork
	var buffer [cubes.MaxTriangles]contact.Triangle
	triangles := m.cells.triangles(buffer[:0], cell, m.From)
	for i := range triangles {
		t := &triangles[i]
		if m.Radius > 0 {
			if enter <= m.Moment && !m.Misses(t, enter, min(exit, m.Moment)) && !m.inHole(t) {
				m.Sweep(t)
			}
			continue
		}
		if _, ok := t.Crossing(m.Move); !ok || m.inHole(t) {
			continue
		}
		// At an edge that it only grazes, a ray meets both faces, and the one toward it wins.
		facing := int64(0)
		if (m.Move.Dot(t.Normal) < 0) != m.buried {
			facing = 1
		}
		m.Meet(t.Corner, t.Normal, [3]int64{facing, cell[2], cell[0]})
	}
}

// inHole reports whether a triangle is of the ground, with its middle in a hole. Meshes leave those out too.
func (m *marcher) inHole(t *contact.Triangle) bool {
	sum := t.Spans[0].Plus(t.Spans[1])
	middle := pointAt(m.From.Plus(t.Corner).Plus(vector{fixed.FloorDiv(sum[0], 3), fixed.FloorDiv(sum[1], 3), fixed.FloorDiv(sum[2], 3)}))
	height, ground := m.field.ground.Height(middle.X, middle.Z)
	return ground == world.GroundHole && max(middle.Y-height, height-middle.Y) <= Spacing
}
