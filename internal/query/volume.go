package query

import (
	"slices"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// Inside is what the volume has at a point.
type Inside struct {
	Rock    bool          `json:"rock"`
	Density *int16        `json:"density,omitempty"`
	Class   string        `json:"class,omitempty"`
	Floor   *fixed.Length `json:"floor_mm,omitempty"`
	Ceiling *fixed.Length `json:"ceiling_mm,omitempty"`
}

var classes = [...]string{volume.Uncertain: "uncertain", volume.Solid: "solid", volume.Air: "air", volume.Absent: "absent"}

func nearestSample(at world.Point) volume.Coord {
	nearest := func(p fixed.Length) int64 { return int64(fixed.RoundDiv(p, volume.Spacing)) }
	return volume.Coord{X: nearest(at.X), Y: nearest(at.Y), Z: nearest(at.Z)}
}

func (a *Answer) inside(g Ground, at world.Point, surface edit.Surface, accuracy edit.Accuracy) edit.Precision {
	f, precision := g.FieldAt(at.X, at.Z, surface, accuracy)
	if f == nil {
		a.Ground = world.GroundAbsent.String()
		return precision
	}
	if a.Kind == Clearance {
		floor, ceiling := f.Clearance(at)
		if a.Inside = (&Inside{Rock: floor.Buried}); floor.Hit {
			a.Floor, a.Normal = &floor.End.Y, partsOf(floor.Normal)
		}
		if ceiling.Hit {
			a.Ceiling = &ceiling.End.Y
		}
		return precision
	}
	sample := nearestSample(at)
	brick := func(n int64) int64 { return fixed.FloorDiv(n, volume.BrickSide) }
	class := f.Class(volume.Coord{X: brick(sample.X), Y: brick(sample.Y), Z: brick(sample.Z)})
	a.Inside = &Inside{Rock: f.Buried(at), Density: new(f.Density(sample)), Class: classes[class]}
	if a.Rock || *a.Density > -int16(volume.Spacing) {
		a.materials(sharesAt(f, at))
	}
	return precision
}

// sharesAt gives the materials of the rock at a point: one that an operator or a fill gave it, or else the ground's.
func sharesAt(f *volume.Field, at world.Point) []world.Share {
	shares, _ := f.Ground().Materials(nil, at.X, at.Z)
	id := f.Material(nearestSample(at))
	if id == 0 {
		return shares
	}
	for i := range shares {
		shares[i].Weight = 0
	}
	i := slices.IndexFunc(shares, func(s world.Share) bool { return s.ID == id })
	if i < 0 {
		i, shares = len(shares), append(shares, world.Share{ID: id, Name: undergroundName(f.Ground(), at, id)})
	}
	shares[i].Weight = field.MaskOne
	return shares
}

// undergroundName returns the palette's name for a material that is nowhere on the ground, or "".
func undergroundName(s *world.Snapshot, at world.Point, id int64) string {
	l := s.Lattice()
	col, row := int(fixed.FloorDiv(at.X-l.X, l.Spacing)), int(fixed.FloorDiv(at.Z-l.Z, l.Spacing))
	// A point on the east or south edge of the last tile is in the cell before.
	for _, cell := range []field.Sample{{Col: col, Row: row}, {Col: col - 1, Row: row}, {Col: col, Row: row - 1}, {Col: col - 1, Row: row - 1}} {
		if t := s.Tile(l.TileOf(cell)); t != nil {
			names := t.Cover().Underground
			if i := slices.IndexFunc(names, func(m world.Material) bool { return m.ID == id }); i >= 0 {
				return names[i].Name
			}
		}
	}
	return ""
}

// overhead replaces what the ground's own sheet says of a point by what the top of the volume does.
func (a *Answer) overhead(f *volume.Field, x, z fixed.Length) {
	top := f.Top(x, z)
	if sample := nearestSample(top.End); f.Plain(volume.Box{Min: sample, Max: sample}) {
		return
	}
	if a.Normal != nil {
		a.Normal = partsOf(top.Normal)
	}
	if n := top.Normal; a.Slope != nil {
		a.Slope = new(fixed.Atan2(fixed.Hypot(int64(n.X), int64(n.Z)), int64(n.Y)))
	}
	if a.Materials != nil {
		a.materials(sharesAt(f, top.End))
	}
}
