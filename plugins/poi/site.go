package poi

import (
	"cmp"
	"context"
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
)

// site is a cell at a place.
type site struct {
	box
	id, parent    int64
	role          string
	cell          *cell
	yaw           fixed.Angle
	length, width fixed.Length
	y             fixed.Length
	earthworks    fixed.Length // the deepest cut or fill
	outward       fixed.Angle
	entrance      point // on the footprint's edge
	threshold     point // where the level way out ends
	gate          int32 // the first cell of its road
}

// radius is that of the circle about a site's footprint.
func (s *site) radius() fixed.Length { return fixed.Hypot(s.length, s.width) / 2 }

// clearance is the room between a platform and the centre line of a road that passes it.
func (p *planner) clearance() fixed.Length { return p.RoadWidth/2 + 2*p.cells.Spacing }

// footprint is the cell's, or for a spawn what its players need if that is more.
func (p *planner) footprint(c *cell) (length, width fixed.Length) {
	least := fixed.Length(0)
	if c.Role == layout.RoleSpawn {
		least = 2*p.startRadius(p.Players-1) + p.PlayerSpacing
	}
	return max(c.Footprint[0], least), max(c.Footprint[1], least)
}

// fit turns a cell about a place until its platform is on dry, free ground within its relief and its road
// can leave. It trades the earthworks of a yaw against how far its entrance turns from a point. It returns nil if no yaw will do.
func (p *planner) fit(c *cell, at, toward point) *site {
	const yaws = 24
	length, width := p.footprint(c)
	if inner := newBox(at, 0, 0, 0); !p.isFree(inner, min(length, width)/2+p.clearance()) {
		return nil
	}
	var best *site
	var bestCost fixed.Length
	out, _, turn := c.side(length, width)
	for i := range fixed.Angle(yaws) {
		// 0, then one step either way, and so on.
		steps := (i + 1) / 2
		s := &site{cell: c, length: length, width: width, outward: turned(at.bearing(toward) + steps*(1-i%2*2)*fullTurn/yaws)}
		cost := fixed.Length(steps) * c.Relief / (2 * yaws)
		if best != nil && cost >= bestCost {
			break
		}
		s.yaw = turned(s.outward - turn)
		s.box = newBox(at, s.yaw, length, width)
		door := newBox(at, s.outward, 0, 0)
		s.entrance, s.threshold = door.at(out, c.Offset), door.at(out+p.EntranceLength, c.Offset)
		s.gate = p.cellAt(door.at(out+max(p.EntranceLength, p.clearance())+p.cells.Spacing*3/2, c.Offset))
		if p.marks[s.gate]&(impassable|wet) == 0 && p.region[s.gate] == p.home && p.settle(s) && (best == nil || cost+s.earthworks < bestCost) {
			best, bestCost = s, cost+s.earthworks
		}
	}
	if best == nil || !p.isDry(best) || p.mayTrap(at, best.radius()+p.TrapRadius+2*p.cells.Spacing, int64(p.TrapArea)/2) {
		return nil
	}
	return best
}

// isFree reports whether everything within reach of a box is on the map and not yet taken.
func (p *planner) isFree(b box, reach fixed.Length) bool {
	e, edge := b.extent(0), max(p.Margin, reach)
	if min(b.middle.x-e.x, b.middle.z-e.z, p.size.x-b.middle.x-e.x, p.size.z-b.middle.z-e.z) < edge {
		return false
	}
	return b.each(p.cells, reach, func(i int, _ fixed.Length) bool { return p.marks[i]&(barred|reserved|road) == 0 })
}

// settle sets a site's level to the mean of the ground under it, if that is free and within the cell's relief.
func (p *planner) settle(s *site) bool {
	low, high, sum, n := unbounded, -unbounded, fixed.Length(0), fixed.Length(0)
	within := s.each(p.cells, p.cells.Spacing, func(i int, _ fixed.Length) bool {
		h := fixed.Length(p.height[i])
		low, high, sum, n = min(low, h), max(high, h), sum+h, n+1
		return high-low <= s.cell.Relief && p.marks[i]&wet == 0
	})
	if !within || n == 0 || !p.isFree(s.box, p.clearance()+p.cells.Spacing) || !p.isFree(s.apron(p.RoadWidth), p.cells.Spacing) {
		return false
	}
	s.y = fixed.RoundDiv(sum, n)
	s.earthworks = max(high-s.y, s.y-low)
	return true
}

// isDry looks at every sample, since a brook can pass between the corners of cells.
func (p *planner) isDry(s *site) bool {
	dry := func(i int, _ fixed.Length) bool { return p.water.Values[i] <= 0 }
	apron := s.apron(p.RoadWidth)
	return p.water.Values == nil || s.each(p.grid, p.cells.Spacing+overhang(p.grid), dry) && apron.each(p.grid, overhang(p.grid), dry)
}

// apron is the level way from the entrance to the threshold.
func (s *site) apron(width fixed.Length) box {
	return newBox(s.entrance.toward(s.threshold, 1, 2), s.outward, s.entrance.to(s.threshold), width)
}

// reserve keeps roads off a site, and returns what lets them back.
func (p *planner) reserve(s *site) (release func()) {
	var changed []int
	keep := func(i int, _ fixed.Length) bool {
		if p.marks[i]&reserved == 0 {
			p.marks[i], changed = p.marks[i]|reserved, append(changed, i)
		}
		return true
	}
	apron := s.apron(p.RoadWidth)
	s.each(p.cells, p.clearance(), keep)
	apron.each(p.cells, 0, keep)
	return func() {
		for _, i := range changed {
			p.marks[i] &^= reserved
		}
	}
}

// connect builds a site's road from the nearest one, and takes the site if it can.
func (p *planner) connect(ctx context.Context, s *site) bool {
	release := p.reserve(s)
	if near, ok := p.nearestJunction(p.middle(s.gate)); ok {
		if way := p.search(ctx, s.gate, p.cellAt(near.point), junction, 0); way != nil {
			join, _ := p.nearestJunction(p.middle(way[0]))
			join.anchored, join.pinned, join.along = true, true, 0
			if r := p.newRoute(layout.Access, nil, []station{join}, way[1:], s); r != nil {
				p.take(s)
				p.build(r)
				return true
			}
		}
	}
	release()
	return false
}

func (p *planner) take(s *site) {
	p.sites = append(p.sites, s)
	if p.catalogue.pinned[s.id] == nil {
		s.cell.uses++
	}
}

// goldenAngle is 360° × (2 − φ).
const goldenAngle = 137_508

// startRadius follows Vogel's spiral, in which no two points are nearer than the first two.
func (p *planner) startRadius(player int) fixed.Length {
	return fixed.Length(fixed.Sqrt(int64(player) * int64(p.PlayerSpacing*p.PlayerSpacing)))
}

// recordSites writes the sites in order of id, each with its three stamps, and the players' starts.
func (p *planner) recordSites() {
	sites := slices.SortedFunc(slices.Values(p.sites), func(a, b *site) int { return cmp.Compare(a.id, b.id) })
	for _, s := range sites {
		at, door := s.middle.plus(p.origin), s.entrance.plus(p.origin)
		record := layout.Site{
			ID: s.id, Role: s.role, Type: s.cell.Type, Cell: s.cell.Name, Asset: s.cell.Asset, Ecology: s.cell.Ecology,
			X: at.x, Y: s.y, Z: at.z, Yaw: s.yaw, Scale: s.cell.Scale, Length: s.length, Width: s.width,
			EntranceX: door.x, EntranceZ: door.z, Parent: s.parent,
		}
		switch s.role {
		case layout.RoleSpawn:
			p.Spawns = append(p.Spawns, record)
			p.recordStarts(s)
		case layout.RoleExtraction:
			p.Extractions = append(p.Extractions, record)
		default:
			p.POIs = append(p.POIs, record)
		}
		apron := s.apron(p.RoadWidth).middle.plus(p.origin)
		for _, stamp := range []layout.Stamp{
			{Kind: layout.Platform, X: at.x, Z: at.z, Yaw: s.yaw, Length: s.length, Width: s.width},
			{Kind: layout.Entrance, X: apron.x, Z: apron.z, Yaw: s.outward, Length: p.EntranceLength, Width: p.RoadWidth},
			{Kind: layout.Transition, X: at.x, Z: at.z, Yaw: s.yaw, Length: s.length, Width: s.width, Reach: min(max(p.Transition, 4*s.earthworks), maxReach)},
		} {
			stamp.Order, stamp.Site, stamp.Y = int64(len(p.Stamps)+1), s.id, s.y
			p.Stamps = append(p.Stamps, stamp)
		}
	}
}

func (p *planner) recordStarts(spawn *site) {
	var goal *site
	for _, s := range p.sites {
		if s.role == layout.RoleExtraction && (goal == nil || s.middle.squaredTo(spawn.middle) < goal.middle.squaredTo(spawn.middle)) {
			goal = s
		}
	}
	for player := range p.Players {
		arm := newBox(spawn.middle, spawn.yaw+fixed.Angle(player)*goldenAngle, 0, 0)
		at := arm.at(p.startRadius(player), 0)
		world := at.plus(p.origin)
		p.Starts = append(p.Starts, layout.Start{Spawn: spawn.id, X: world.x, Y: spawn.y, Z: world.z, Yaw: at.bearing(goal.middle)})
	}
}
