package volume

import (
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/sdf"
	"github.com/pcgd/pcgd/volume/ops"
)

// routeMargin is added to a route's room and rock, since the surface cuts each corner by up to a cell.
const routeMargin = spacing

// leg is a piece of a route, from its origin.
type leg struct {
	sdf.Course
	rise            int64
	radii           [2]int64
	headroom, depth int64 // with their margins; depth is 0 if it keeps no rock
}

func appendLegs(all []*piece, o *ops.Operator) []*piece {
	op, points := &operator{source: o, action: protect}, knots(o)
	var last *leg
	for i, to := range points[1:] {
		from := points[i]
		d := to.at.sub(from.at)
		s := &leg{Course: sdf.NewCourse(d.X, d.Z), rise: d.Y, radii: [2]int64{from.radius, to.radius}, headroom: int64(o.Headroom) + routeMargin}
		if s.Length == 0 {
			continue
		}
		if o.Thickness > 0 {
			s.depth = max(int64(o.Thickness), routeMargin) + routeMargin
		}
		if last != nil {
			last.Join(&s.Course)
		}
		last = s
		wide := max(from.radius, to.radius) + 2*routeMargin + lateReach + boxSlack
		// The floor runs on past an open end, by at most 1 in 1.
		tall := lateReach + wide*min(max(d.Y, -d.Y), s.Length)/s.Length + 1
		box := around(from.at, to.at, Coord{wide, tall + s.depth, wide})
		box.Max.Y = around(from.at, to.at, Coord{0, tall + s.headroom, 0}).Max.Y
		all = append(all, &piece{operator: op, box: box, origin: from.at, leg: s})
	}
	return all
}

// section is what a leg asks of one column, in millimetres above its origin.
type section struct {
	inside int64 // how far within the clear width the column is
	floor  int64
	yield  int64 // past a mitre, how far both room and rock draw back from the floor, which is the next leg's
}

func (s *leg) inside(along, side int64) int64 {
	nearest := min(max(along, 0), s.Length)
	return s.radii[0] + (s.radii[1]-s.radii[0])*nearest/s.Length + routeMargin - fixed.Hypot(side, along-nearest)
}

// section is level along each mitre, so the floors of two legs meet there without a step.
func (s *leg) section(x, z int64) section {
	along, side := s.Place(x, z)
	c := section{inside: s.inside(along, side)}
	after, before := along+side*s.Ends[0].Skew>>sdf.CourseBits, s.Length-along-side*s.Ends[1].Skew>>sdf.CourseBits
	switch {
	case after <= 0:
		c.floor = -s.runOn(0, -after)
	case before <= 0:
		c.floor = s.rise + s.runOn(1, -before)
	default:
		c.floor = fixed.RoundDiv(s.rise*after, after+before)
	}
	for i, within := range [2]int64{after, before} {
		if s.Ends[i].Joint == sdf.Mitred {
			c.yield = max(c.yield, -2*within)
		}
	}
	return c
}

// runOn is how far the floor climbs in some distance past an end.
func (s *leg) runOn(end int, past int64) int64 {
	if s.Ends[end].Joint != sdf.Open {
		return 0
	}
	return fixed.RoundDiv(min(max(s.rise, -s.Length), s.Length)*past, s.Length)
}

// late makes a depth that is out of reach have no effect.
func late(depth int64) int32 {
	if depth < -lateReach {
		return -MaxDensity
	}
	return int32(min(depth, MaxDensity))
}

// depths returns those of a height in the rock that is kept, and in the room.
func (s *leg) depths(c section, y int64) (rock, room int32) {
	y -= c.floor
	if rock = -MaxDensity; s.depth > 0 {
		rock = late(min(c.inside+routeMargin, -y-c.yield, y+s.depth))
	}
	return rock, late(min(c.inside, y-c.yield, s.headroom-y))
}

// boundRoute returns the most of each of depths within a box that the piece reaches.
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
	if rock = -MaxDensity; s.depth > 0 {
		rock = late(min(inside+routeMargin, highest-low.Y, high.Y-lowest+s.depth))
	}
	return rock, late(min(inside, high.Y-lowest, s.headroom+highest-low.Y))
}

// protect applies routes to the field. All rock comes before any room, so room wins.
func (b *batch) protect(routes []*piece) {
	const layer = BrickSide * BrickSide
	room := &b.depth
	room.Fill(-MaxDensity)
	for _, c := range routes {
		from, step := b.corner.times(spacing).sub(c.origin), b.step*spacing
		for column := range layer {
			section := c.leg.section(from.X+int64(column%BrickSide)*step, from.Z+int64(column/BrickSide)*step)
			if section.inside+routeMargin < -lateReach {
				continue
			}
			for i, y := column, from.Y; i < len(room); i, y = i+layer, y+step {
				rock, clear := c.leg.depths(section, y)
				b.field[i], room[i] = max(b.field[i], rock), max(room[i], clear)
			}
		}
	}
	digging.blend.Apply(&b.field, room)
}
