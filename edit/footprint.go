package edit

import "github.com/pcgd/pcgd/fixed"

// OnFeature reports whether a place is on a plate or a corridor, where nothing should grow. Banks and decks do not count.
func (s *State) OnFeature(x, z fixed.Length) bool {
	for _, p := range s.features.list {
		if !p.Deck && p.area.holds(x, z) && p.bears(x, z) {
			return true
		}
	}
	return false
}

func (a Area) holds(x, z fixed.Length) bool {
	return x >= a.West && x <= a.East && z >= a.North && z <= a.South
}

func (p *placed) bears(x, z fixed.Length) bool {
	if p.Shape == Plate {
		return p.encloses(x, z)
	}
	near := pointArea(x, z).widened(fixed.Length(p.half))
	for i := range p.legs {
		l := &p.legs[i]
		if max(l.from.X, l.to.X) < near.West || min(l.from.X, l.to.X) > near.East || max(l.from.Z, l.to.Z) < near.North || min(l.from.Z, l.to.Z) > near.South {
			continue
		}
		if distance, _ := l.measure(x, z); distance <= p.half {
			return true
		}
	}
	return false
}
