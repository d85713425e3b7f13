package volume

import (
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/sdf"
	"github.com/pcgd/pcgd/volume/ops"
)

// routeMargin is added to a route's room and rock, since the surface cuts each corner by up to a cell.
const routeMargin = 250

// leg is a piece of a route, from its origin.
type leg struct {
	sdf.Course
	sdf.Profile
	rise  int64
	radii [2]int64
}

func appendLegs(all []*piece, o *ops.Operator) []*piece {
	op, points := &operator{source: o, action: protect}, knots(o)
	profile := sdf.Profile{Headroom: int32(o.Headroom) + routeMargin, Depth: -sdf.Far, Ledge: routeMargin, Reach: lateReach}
	if o.Thickness > 0 {
		profile.Depth = max(int32(o.Thickness), routeMargin) + routeMargin
	}
	var last *leg
	for i, to := range points[1:] {
		from := points[i]
		d := to.at.sub(from.at)
		s := &leg{Course: sdf.NewCourse(d.X, d.Z), rise: d.Y, radii: [2]int64{from.radius, to.radius}, Profile: profile}
		if s.Length == 0 {
			continue
		}
		if last != nil {
			last.Join(&s.Course)
		}
		last = s
		wide := max(from.radius, to.radius) + 2*routeMargin + lateReach + boxSlack
		// The floor runs on past an open end, by at most 1 in 1.
		tall := lateReach + wide*min(max(d.Y, -d.Y), s.Length)/s.Length + 1
		box := around(from.at, to.at, Coord{wide, tall + int64(max(s.Depth, 0)), wide})
		box.Max.Y = around(from.at, to.at, Coord{0, tall + int64(s.Headroom), 0}).Max.Y
		all = append(all, &piece{operator: op, box: box, origin: from.at, leg: s})
	}
	return all
}

func (s *leg) inside(along, side int64) int64 {
	nearest := min(max(along, 0), s.Length)
	return s.radii[0] + (s.radii[1]-s.radii[0])*nearest/s.Length + routeMargin - fixed.Hypot(side, along-nearest)
}

// section is level along each mitre, so the floors of two legs meet there without a step. Past one
// it yields to the next leg. The floor's height is from the point's.
func (s *leg) section(p Coord) sdf.Section {
	along, side := s.Place(p.X, p.Z)
	var floor, yield int64
	after, before := along+side*s.Ends[0].Skew>>sdf.CourseBits, s.Length-along-side*s.Ends[1].Skew>>sdf.CourseBits
	switch {
	case after <= 0:
		floor = -s.runOn(0, -after)
	case before <= 0:
		floor = s.rise + s.runOn(1, -before)
	default:
		floor = fixed.RoundDiv(s.rise*after, after+before)
	}
	for i, within := range [2]int64{after, before} {
		if s.Ends[i].Joint == sdf.Mitred {
			yield = max(yield, -2*within)
		}
	}
	return sdf.Section{Inside: int32(s.inside(along, side)), Floor: int32(floor - p.Y), Yield: int32(yield)}
}

// runOn is how far the floor climbs in some distance past an end.
func (s *leg) runOn(end int, past int64) int64 {
	if s.Ends[end].Joint != sdf.Open {
		return 0
	}
	return fixed.RoundDiv(min(max(s.rise, -s.Length), s.Length)*past, s.Length)
}

// boundRoute returns the most depth of its rock and of its room within a box that the piece reaches.
func (c *piece) boundRoute(box Box) (rock, room int32) {
	s := c.leg
	box = box.clip(c.box)
	low, high := box.Min.times(spacing).sub(c.origin), box.Max.times(spacing).sub(c.origin)
	along, side := s.Place((low.X+high.X)/2, (low.Z+high.Z)/2)
	const rounding = 32
	radius := fixed.Hypot(high.X-low.X, high.Z-low.Z)/2 + rounding
	inside := max(s.radii[0], s.radii[1]) + routeMargin + radius - fixed.Hypot(side, along-min(max(along, 0), s.Length))
	lowest, highest := min(s.rise, 0), max(s.rise, 0)
	for _, floor := range [2]int64{-s.runOn(0, max(radius-along, 0)), s.rise + s.runOn(1, max(along+radius-s.Length, 0))} {
		lowest, highest = min(lowest, floor), max(highest, floor)
	}
	under, over := int32(highest-low.Y), int32(high.Y-lowest)
	return s.Late(min(int32(inside)+s.Ledge, under, over+s.Depth)), s.Late(min(int32(inside), over, s.Headroom+under))
}

// protect applies routes to the field. All rock comes before any room, so room wins.
func (b *batch) protect(routes []*piece) {
	b.depth.Fill(-MaxDensity)
	for _, c := range routes {
		from, step := b.corner.times(spacing).sub(c.origin), b.step*spacing
		b.sections.Rise, b.sections.Profile = int32(step), c.leg.Profile
		for column := range BrickSide * BrickSide {
			b.sections.Set(column, c.leg.section(from.add(Coord{X: int64(column % BrickSide), Z: int64(column / BrickSide)}.times(step))))
		}
		b.sections.Raise(&b.field, &b.depth)
	}
	digging.blend.Apply(&b.field, &b.depth)
}
