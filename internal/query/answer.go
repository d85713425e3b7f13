package query

import (
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// Answer has the members of its kind. A point that is not on solid ground has only Ground, and a pending one has none.
type Answer struct {
	Kind string `json:"kind"`

	Ground    string          `json:"ground,omitempty"`
	Height    *fixed.Length   `json:"height_mm,omitempty"`
	Normal    *[3]fixed.Ratio `json:"normal_ppm,omitempty"` // also a hit's
	Slope     *fixed.Angle    `json:"slope_mdeg,omitempty"`
	Material  string          `json:"material,omitempty"`
	Materials []Share         `json:"materials,omitzero"`
	Depth     *fixed.Length   `json:"water_depth_mm,omitempty"`
	Level     *fixed.Length   `json:"water_level_mm,omitempty"` // only under water

	Visible *bool `json:"visible,omitempty"`
	Absent  *bool `json:"absent,omitempty"`
	*Movement
	*Inside

	Precision string `json:"precision"`
}

// Dry is the Ground of the water's surface where there is none.
const Dry = "dry"

// Share is one material's part of a point.
type Share struct {
	ID     int64       `json:"id"`
	Name   string      `json:"name"`
	Weight fixed.Ratio `json:"weight_ppm"`
}

// Movement is how far a ray or a capsule got.
type Movement struct {
	Hit      bool             `json:"hit"`
	Distance fixed.Length     `json:"distance_mm"`
	Fraction fixed.Ratio      `json:"fraction_ppm"`
	End      [3]fixed.Length  `json:"end_mm"`
	Point    *[3]fixed.Length `json:"point_mm,omitempty"`
	Below    bool             `json:"below"`
	Buried   bool             `json:"buried"`
	Overlap  *fixed.Length    `json:"overlap_mm,omitempty"`
	Push     *[3]fixed.Ratio  `json:"push_ppm,omitempty"`
}

func pointOf(v []fixed.Length) world.Point      { return world.Point{X: v[0], Y: v[1], Z: v[2]} }
func partsOf(d world.Direction) *[3]fixed.Ratio { return &[3]fixed.Ratio{d.X, d.Y, d.Z} }

func (q Query) answer(g Ground) (Answer, error) {
	a := Answer{Kind: q.kind()}
	surface, accuracy := q.surface(), q.accuracy()
	var precision edit.Precision
	switch q.Kind {
	case Raycast:
		var t world.Trace
		t, precision = g.Raycast(pointOf(q.From), pointOf(q.To), surface, accuracy)
		a.trace(t)
	case Sight:
		var visible, certain bool
		visible, certain, precision = g.Sight(pointOf(q.From), pointOf(q.To), surface, accuracy)
		a.Visible, a.Absent = &visible, new(!certain)
	case Sweep:
		capsule, lift := q.capsule()
		from, to := pointOf(q.From), pointOf(q.To)
		from.Y, to.Y = from.Y+lift, to.Y+lift
		sweep, got, err := g.Sweep(capsule, from, to, surface, accuracy)
		if precision = got; err != nil {
			return a, err
		}
		sweep.End.Y -= lift
		a.trace(sweep.Trace)
		if a.Overlap = &sweep.Depth; sweep.Depth > 0 {
			a.Push = partsOf(sweep.Push)
		}
	case Density, Clearance:
		precision = a.inside(g, pointOf(q.At), surface, accuracy)
	default:
		precision = a.point(g, q.At[0], q.At[1], surface, accuracy)
	}
	if precision == edit.Pending {
		a = Answer{Kind: a.Kind}
	}
	a.Precision = precision.String()
	return a, nil
}

// capsule also returns how far the capsule's position is above the query's.
func (q Query) capsule() (c world.Capsule, lift fixed.Length) {
	c.Radius = *q.Radius
	if q.Height != nil {
		c.Axis.Y, lift = *q.Height-2*c.Radius, c.Radius
	} else if q.Axis != nil {
		c.Axis = pointOf(q.Axis)
	}
	return c, lift
}

func (a *Answer) trace(t world.Trace) {
	a.Absent = &t.Absent
	a.Movement = &Movement{Hit: t.Hit, Distance: t.Distance, Fraction: t.Fraction, End: [3]fixed.Length{t.End.X, t.End.Y, t.End.Z}, Below: t.Below, Buried: t.Buried}
	if t.Hit {
		a.Point, a.Normal = &[3]fixed.Length{t.Point.X, t.Point.Y, t.Point.Z}, partsOf(t.Normal)
	}
}

// materials names the one with the most weight, and of equals the lowest id, as a snapshot does.
func (a *Answer) materials(shares []world.Share) {
	var most world.Share
	a.Materials = make([]Share, len(shares))
	for i, m := range shares {
		a.Materials[i] = Share{m.ID, m.Name, fixed.RoundDiv(fixed.Ratio(m.Weight)*fixed.One, field.MaskOne)}
		if m.Weight > most.Weight || m.Weight > 0 && m.Weight == most.Weight && m.ID < most.ID {
			most = m
		}
	}
	a.Material = most.Name
}

func (a *Answer) point(g Ground, x, z fixed.Length, surface edit.Surface, accuracy edit.Accuracy) edit.Precision {
	s, precision := g.At(x, z, surface, accuracy)
	bed := s
	if surface == edit.Water {
		bed, _ = g.At(x, z, edit.Modified, accuracy)
	}
	if s == nil {
		if a.Ground = world.GroundAbsent.String(); bed != nil {
			a.Ground = Dry
		}
		return precision
	}
	height, found := g.Height(x, z, surface, accuracy)
	switch {
	case found == edit.NoData:
		a.Ground = world.GroundHole.String()
		return precision
	case found == edit.Pending:
		return found
	case found < precision:
		// The top of a volume needs more ground around it than the sheet does.
		return a.point(g, x, z, surface, edit.Coarse)
	}
	a.Ground = world.GroundSolid.String()
	asks := func(kind string) bool { return a.Kind == kind || a.Kind == Point }
	if asks(Height) {
		a.Height = &height
	}
	if asks(Normal) {
		normal, _ := s.Normal(x, z)
		a.Normal = partsOf(normal)
	}
	if asks(Slope) {
		slope, _ := s.Slope(x, z)
		a.Slope = &slope
	}
	if asks(Material) {
		shares, _ := s.Materials(nil, x, z)
		a.materials(shares)
	}
	if surface == edit.Top && a.Kind != Height && g.HasVolume() {
		f, _ := g.FieldAt(x, z, surface, accuracy)
		a.overhead(f, x, z)
	}
	if asks(Water) {
		depth, level, _ := bed.Water(x, z)
		if a.Depth = &depth; depth > 0 {
			a.Level = &level
		}
	}
	return precision
}
