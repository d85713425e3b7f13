package world

import (
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/paint"
	"github.com/pcgd/pcgd/stagegraph"
)

// Ground says what a snapshot has at a point. docs/queries.md specifies every query.
type Ground uint8

// The kinds of ground.
const (
	GroundAbsent Ground = iota // no tile is there, and the query's other results mean nothing
	GroundHole                 // the results are those that the ground would give if it were there
	GroundSolid
)

func (g Ground) String() string { return [...]string{"absent", "hole", "solid"}[min(g, GroundSolid)] }

// Direction is a vector of length One, to within a unit in each part.
type Direction struct{ X, Y, Z fixed.Ratio }

func direction(v vector) Direction {
	unit := v.Unit()
	return Direction{unit[0], unit[1], unit[2]}
}

// spot is a point in a cell of a tile.
type spot struct {
	*Tile
	corner int   // the index of the cell's north-west height
	u, v   int64 // millimetres east and south of it, 0 to the spacing
}

// locate finds the cell that owns a point.
func (s *Snapshot) locate(x, z fixed.Length) (spot, Ground) {
	if !addressable(x) || !addressable(z) {
		return spot{}, GroundAbsent
	}
	col, u := s.spacing.divide(int64(x - s.lattice.X))
	row, v := s.spacing.divide(int64(z - s.lattice.Z))
	const farthest = stagegraph.MaxAddress + 2*stagegraph.MaxTile
	if uint64(col+farthest) > 2*farthest || uint64(row+farthest) > 2*farthest {
		return spot{}, GroundAbsent
	}
	t, c, r := s.cell(field.Sample{Col: int(col), Row: int(row)})
	if t != nil && !t.Hole(c, r) {
		return spot{t, r*t.heights.Cols + c, u, v}, GroundSolid
	}
	return s.locateOnEdge(field.Sample{Col: int(col), Row: int(row)}, u, v)
}

// locateOnEdge gives a point to a cell west or north of it, if it is on that cell's edge.
func (s *Snapshot) locateOnEdge(cell field.Sample, u, v int64) (found spot, ground Ground) {
	spacing := int64(s.lattice.Spacing)
	for back := range 4 {
		west, north := back&1, back>>1
		if west == 1 && u != 0 || north == 1 && v != 0 {
			continue
		}
		t, col, row := s.cell(field.Sample{Col: cell.Col - west, Row: cell.Row - north})
		if t == nil {
			continue
		}
		p := spot{t, row*t.heights.Cols + col, u + int64(west)*spacing, v + int64(north)*spacing}
		if !t.Hole(col, row) {
			return p, GroundSolid
		}
		if ground == GroundAbsent {
			found, ground = p, GroundHole
		}
	}
	return found, ground
}

// plane returns the height of the cell's north-west corner, and how much the triangle
// under the point rises over one spacing to the east and to the south.
func (p spot) plane() (base, east, south int64) {
	h, cols := p.heights.Values, p.heights.Cols
	// Masks choose the triangle, since a branch would be wrong half of the time.
	southWest := (p.u - p.v) >> 63
	base = int64(h[p.corner])
	third := int64(h[p.corner+1+(cols-1)&int(southWest)])
	first, second := third-base, int64(h[p.corner+cols+1])-third
	swap := (first ^ second) & southWest
	return base, first ^ swap, second ^ swap
}

func (s *Snapshot) heightAt(p spot) fixed.Length {
	base, east, south := p.plane()
	rise, _ := s.spacing.divide(east*p.u + south*p.v + s.spacing.by>>1)
	return fixed.Length(base + rise)
}

// heightAnywhere is Height without the shortcut.
func (s *Snapshot) heightAnywhere(x, z fixed.Length) (fixed.Length, Ground) {
	p, ground := s.locate(x, z)
	if ground == GroundAbsent {
		return 0, ground
	}
	return s.heightAt(p), ground
}

// Normal returns the upward normal of the triangle at a point.
func (s *Snapshot) Normal(x, z fixed.Length) (Direction, Ground) {
	p, ground := s.locate(x, z)
	if ground == GroundAbsent {
		return Direction{}, ground
	}
	_, east, south := p.plane()
	return direction(vector{-east, s.spacing.by, -south}), ground
}

// Slope returns the angle between the triangle at a point and the level, within 0.002°.
func (s *Snapshot) Slope(x, z fixed.Length) (fixed.Angle, Ground) {
	p, ground := s.locate(x, z)
	if ground == GroundAbsent {
		return 0, ground
	}
	_, east, south := p.plane()
	n := vector{east, s.spacing.by, south}.Enlarged()
	return fixed.Atan2(fixed.Hypot(n[0], n[2]), n[1]), ground
}

// Share is how much of a point one material covers.
type Share struct {
	ID     int64
	Name   string
	Weight int // 0 to field.MaskOne
}

func (m *Material) at(x, z fixed.Length) Share {
	share := Share{ID: m.ID, Name: m.Name}
	if len(m.Weights.Values) > 0 {
		b := blendAt(m.Weights.Grid, 2*x, 2*z)
		share.Weight = int(fixed.RoundShift(b.of(m.Weights.Values), 2*blendBits))
	}
	return share
}

// share is that of material i, with the paint.
func (c *Cover) share(i int, x, z fixed.Length) Share {
	share := c.Materials[i].at(x, z)
	if len(c.Paint) == 0 {
		return share
	}
	own, all := 0, 0
	for k := range c.Paint {
		paint := c.Paint[k].at(x, z)
		if all += paint.Weight; paint.ID == share.ID {
			own = paint.Weight
		}
	}
	share.Weight = int(paint.Under(uint16(share.Weight), uint16(own), all))
	return share
}

// Material returns the material with the most weight at a point, and of equals the one with
// the lowest id. Where none has any weight, it returns the zero Share.
func (s *Snapshot) Material(x, z fixed.Length) (most Share, ground Ground) {
	p, ground := s.locate(x, z)
	if ground == GroundAbsent {
		return most, ground
	}
	for i := range p.cover.Materials {
		m := p.cover.share(i, x, z)
		if m.Weight > most.Weight || m.Weight > 0 && m.Weight == most.Weight && m.ID < most.ID {
			most = m
		}
	}
	return most, ground
}

// Materials appends the share of every material at a point, in the cover's order. It
// allocates only if into lacks the room.
func (s *Snapshot) Materials(into []Share, x, z fixed.Length) ([]Share, Ground) {
	p, ground := s.locate(x, z)
	if ground == GroundAbsent {
		return into, ground
	}
	for i := range p.cover.Materials {
		into = append(into, p.cover.share(i, x, z))
	}
	return into, ground
}

// Water returns the depth of the water at a point and the height of its surface. On dry
// ground the depth is 0 and the level is the ground's height.
func (s *Snapshot) Water(x, z fixed.Length) (depth, level fixed.Length, ground Ground) {
	p, ground := s.locate(x, z)
	if ground == GroundAbsent {
		return 0, 0, ground
	}
	height := s.heightAt(p)
	level, wet, deepest := p.cover.levelAt(x, z)
	if wet == 0 {
		return 0, height, ground
	}
	depth = max(level-height, 0)
	if wet < blendOne {
		// Otherwise a stream along a cliff's top would stand in a wall over its foot.
		depth = min(depth, fixed.Length(deepest))
	}
	return depth, height + depth, ground
}
