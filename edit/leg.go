package edit

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// leg is one edge of a plate, or one straight stretch of a corridor.
type leg struct {
	from, to    world.Point
	east, south int64 // its direction, with fixed.TrigBits fraction bits
	length      int64
	grade       int64 // with as many
	first, last bool  // of a corridor, which is level beyond its ends
}

// layLegs joins the points. It passes over one that repeats the last, as files that close a ring do.
func (p *placed) layLegs() error {
	if p.Shape == Plate && p.lowest != p.highest {
		return fmt.Errorf("the corners are at heights from %v to %v; give them all one", fixed.Length(p.lowest), fixed.Length(p.highest))
	}
	for i, from := range p.Points {
		to := p.Points[(i+1)%len(p.Points)]
		if from == to || p.Shape == Corridor && i == len(p.Points)-1 {
			continue
		}
		l := leg{from: from, to: to}
		dx, rise, dz := int64(to.X-from.X), int64(to.Y-from.Y), int64(to.Z-from.Z)
		if dx != 0 || dz != 0 {
			// Scaled up, a short leg has as exact a direction as a long one.
			up := fixed.TrigBits - bits.Len64(uint64(max(dx, -dx, dz, -dz)))
			norm := fixed.Hypot(dx<<up, dz<<up)
			l.east, l.south = fixed.RoundDiv(dx<<(up+fixed.TrigBits), norm), fixed.RoundDiv(dz<<(up+fixed.TrigBits), norm)
			l.length = fixed.RoundShift(dx*l.east+dz*l.south, fixed.TrigBits)
		}
		if max(rise, -rise) > MaxCorridorGrade*l.length {
			return fmt.Errorf("from point %d to the next, the height changes by %v over %v; make it at most %d times the distance",
				i+1, fixed.Length(rise), fixed.Length(l.length), MaxCorridorGrade)
		}
		l.grade = fixed.RoundDiv(rise<<fixed.TrigBits, l.length)
		p.legs = append(p.legs, l)
	}
	if len(p.legs) == 0 {
		return errors.New("the points are all in one place; move them apart")
	}
	p.legs[0].first, p.legs[len(p.legs)-1].last = true, true
	if p.Shape == Plate {
		return checkSimple(p.legs)
	}
	return nil
}

// measure returns the distance of a point from the leg, and the height of the leg's line beside it.
func (l *leg) measure(x, z fixed.Length) (distance, level int64) {
	dx, dz := int64(x-l.from.X), int64(z-l.from.Z)
	along := fixed.RoundShift(dx*l.east+dz*l.south, fixed.TrigBits)
	across := fixed.RoundShift(dz*l.east-dx*l.south, fixed.TrigBits)
	distance = max(across, -across)
	if beyond := max(-along, along-l.length); beyond > 0 {
		distance = fixed.Hypot(beyond, across)
		if l.first {
			along = max(along, 0)
		}
		if l.last {
			along = min(along, l.length)
		}
	}
	return distance, int64(l.from.Y) + fixed.RoundShift(along*l.grade, fixed.TrigBits)
}

// side is 1, -1 or 0 for a point to the right of the leg's line, to its left, or on it.
func (l *leg) side(x, z fixed.Length) int {
	return cmp.Compare((l.to.X-l.from.X)*(z-l.from.Z), (l.to.Z-l.from.Z)*(x-l.from.X))
}

// holds reports whether a point lies on the leg.
func (l *leg) holds(p world.Point) bool {
	return l.side(p.X, p.Z) == 0 && (p.X-l.from.X)*(p.X-l.to.X)+(p.Z-l.from.Z)*(p.Z-l.to.Z) <= 0
}

func (l *leg) straddles(o *leg) bool { return o.side(l.from.X, l.from.Z)*o.side(l.to.X, l.to.Z) < 0 }

// checkSimple refuses a ring that crosses or touches itself.
func checkSimple(ring []leg) error {
	if len(ring) < 3 {
		return errors.New("the plate has no area; give it three different corners")
	}
	for i := range ring {
		for j := range ring {
			a, b := &ring[i], &ring[j]
			if i != j && (a.straddles(b) && b.straddles(a) || j != (i+1)%len(ring) && a.holds(b.from)) {
				return fmt.Errorf("the plate's edges %d and %d meet; list its corners in order around it", min(i, j)+1, max(i, j)+1)
			}
		}
	}
	return nil
}

// encloses reports whether a point is within a plate. One on an edge may be either.
func (p *placed) encloses(x, z fixed.Length) (inside bool) {
	for i := range p.legs {
		if l := &p.legs[i]; (l.from.Z > z) != (l.to.Z > z) && (l.side(x, z) > 0) == (l.to.Z > z) {
			inside = !inside
		}
	}
	return inside
}
