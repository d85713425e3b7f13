package stream

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// Limits on points.
const (
	MaxPoints      = 1024
	MaxRadius      = 500_000 * fixed.Metre
	MaxRadiusTiles = 64                    // a radius is also at most this many tiles
	MaxSpeed       = 100_000 * fixed.Metre // a second, along each axis
)

const (
	// leadSeconds is how far ahead of a moving point tiles are wanted too, up to its radius.
	leadSeconds = 2
	// strollSpeed is the speed at which direction has half of its full weight.
	strollSpeed = fixed.Metre
)

// Point keeps the tiles within its radius loaded, and those within its radius of where it will soon be.
// The nearest come first. At speed, a tile ahead counts as half as far, and one behind as half as far again.
type Point struct {
	X, Z                 fixed.Length
	Radius               fixed.Length
	VelocityX, VelocityZ fixed.Length // in a second
}

// tracked is a registered point, and the tiles that it wants.
type tracked struct {
	name  string
	wants []want
}

type want struct {
	coord world.TileCoord
	cost  fixed.Length
}

// compareWants gives a tie to the north, and then to the west.
func compareWants(a, b want) int {
	if a.cost != b.cost {
		return cmp.Compare(a.cost, b.cost)
	}
	return cmp.Or(cmp.Compare(a.coord.Z, b.coord.Z), cmp.Compare(a.coord.X, b.coord.X))
}

// SetPoint registers a point, or moves the one of that name. Work is put in a new order at once,
// and what nobody wants any more is cancelled.
func (s *Stream) SetPoint(name string, p Point) error {
	if err := s.maker.checkPoint(p); err != nil {
		return err
	}
	wants := s.maker.wants(p)
	return s.update(func() error {
		switch i := slices.IndexFunc(s.points, func(t *tracked) bool { return t.name == name }); {
		case i >= 0:
			s.points[i].wants = wants
		case len(s.points) >= MaxPoints:
			return fmt.Errorf("the stream has %d points, which is the limit; move or remove one", MaxPoints)
		default:
			s.points = append(s.points, &tracked{name, wants})
		}
		s.rank()
		return nil
	})
}

// RemovePoint forgets a point, if there is one of that name.
func (s *Stream) RemovePoint(name string) {
	_ = s.update(func() error { // a closed stream has no use for its points
		s.points = slices.DeleteFunc(s.points, func(t *tracked) bool { return t.name == name })
		s.rank()
		return nil
	})
}

func (m *maker) width() fixed.Length { return m.lattice.Spacing * fixed.Length(m.lattice.Tile) }

func (m *maker) checkPoint(p Point) error {
	l, width := m.lattice, m.width()
	west, north := l.X+fixed.Length(m.first.X)*width, l.Z+fixed.Length(m.first.Z)*width
	east, south := l.X+fixed.Length(m.last.X+1)*width, l.Z+fixed.Length(m.last.Z+1)*width
	switch most := min(MaxRadius, MaxRadiusTiles*width); {
	case p.X < west || p.X > east || p.Z < north || p.Z > south:
		return fmt.Errorf("the point (%v, %v) is %w; the stream runs from (%v, %v) to (%v, %v)", p.X, p.Z, ErrOutOfRange, west, north, east, south)
	case p.Radius < 0 || p.Radius > most:
		return fmt.Errorf("the point's radius is %v; give 0 to %v", p.Radius, most)
	case min(p.VelocityX, p.VelocityZ) < -MaxSpeed || max(p.VelocityX, p.VelocityZ) > MaxSpeed:
		return fmt.Errorf("the point's velocity is above the limit of %v a second", MaxSpeed)
	}
	return nil
}

func length(x, z fixed.Length) fixed.Length { return fixed.Length(fixed.Sqrt(int64(x*x + z*z))) }

// wants lists a point's tiles, the most urgent first.
func (m *maker) wants(p Point) (wants []want) {
	width, speed := m.width(), length(p.VelocityX, p.VelocityZ)
	x, z := p.X-m.lattice.X, p.Z-m.lattice.Z
	lead := min(leadSeconds*speed, p.Radius)
	aheadX, aheadZ := x+p.VelocityX*lead/max(speed, 1), z+p.VelocityZ*lead/max(speed, 1)
	span := func(a, b fixed.Length, first, last int) (int, int) {
		clamp := func(at fixed.Length) int {
			return int(min(max(fixed.FloorDiv(at, width), fixed.Length(first)), fixed.Length(last)))
		}
		return clamp(min(a, b) - p.Radius - 1), clamp(max(a, b) + p.Radius)
	}
	// toward is the way from a position to the nearest of a tile, along one axis.
	toward := func(tile int, from fixed.Length) fixed.Length {
		return min(max(from, fixed.Length(tile)*width), fixed.Length(tile+1)*width) - from
	}
	west, east := span(x, aheadX, m.first.X, m.last.X)
	north, south := span(z, aheadZ, m.first.Z, m.last.Z)
	for row := north; row <= south; row++ {
		for col := west; col <= east; col++ {
			dx, dz := toward(col, x), toward(row, z)
			if distance := length(dx, dz); distance <= p.Radius || length(toward(col, aheadX), toward(row, aheadZ)) <= p.Radius {
				wants = append(wants, want{world.TileCoord{X: col, Z: row}, distance - (dx*p.VelocityX+dz*p.VelocityZ)/(2*(speed+strollSpeed))})
			}
		}
	}
	slices.SortFunc(wants, compareWants)
	return wants
}

// rank gives the places that the budget has to the tiles that are most urgent for any point.
func (s *Stream) rank() {
	s.clock++
	for _, t := range s.ranked {
		t.ranked, t.used = false, s.clock
	}
	clear(s.ranked)
	s.ranked, s.stats.Short = s.ranked[:0], false
	capacity := s.budget.capacity()
	var wants []want
	for _, p := range s.points {
		wants = append(wants, p.wants[:min(len(p.wants), capacity+1)]...)
	}
	slices.SortFunc(wants, compareWants)
	for _, w := range wants {
		if t := s.slots[w.coord]; t != nil && t.ranked {
			continue
		}
		if len(s.ranked) == capacity {
			s.stats.Short = true
			return
		}
		t := s.slot(w.coord)
		t.ranked, s.ranked = true, append(s.ranked, t)
	}
}
