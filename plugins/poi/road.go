package poi

import (
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/layout"
)

// How closely a recorded route follows the surveyed one.
const (
	sideways       = 250 // millimetres
	upward         = 100
	longestStretch = 24 * fixed.Metre
)

// station is a point of a road's centre line. They are a cell or two apart.
type station struct {
	point
	y        fixed.Length
	along    fixed.Length
	anchored bool // it does not move sideways
	pinned   bool // nor up or down
	crossing bool // it lies between the ends of a straight crossing
	depth    fixed.Length
	surface  fixed.Length
	nearby   fixed.Length // the highest surface of any water on the road here
	bridged  bool
}

// route is a road as surveyed.
type route struct {
	kind     string
	from, to *site // from is nil at a junction
	stations []station
}

// stationsOf turns the cells of a way into stations. Crossings stay straight.
func (p *planner) stationsOf(way []int32) (stations []station) {
	for i, cell := range way {
		s := station{point: p.middle(cell)}
		if i > 0 {
			last := &stations[len(stations)-1]
			from, cells := last.point, max(abs(s.x-last.x), abs(s.z-last.z))/p.cells.Spacing
			if cells > 2 || p.marks[p.cellAt(from.toward(s.point, 1, 2))]&blocked != 0 {
				last.anchored, s.anchored = true, true
				for n := fixed.Length(1); n < cells; n++ {
					stations = append(stations, station{point: from.toward(s.point, n, cells), anchored: true, crossing: true})
				}
			}
		}
		stations = append(stations, s)
	}
	return stations
}

// approach is the level way from the middle of a site out through its entrance.
func (s *site) approach() []station {
	var stations []station
	for _, at := range []point{s.middle, s.entrance, s.threshold} {
		stations = append(stations, station{point: at, y: s.y, anchored: true, pinned: true})
	}
	return stations
}

// newRoute surveys a road that starts with head, follows a way, and ends in a site. It returns nil if its
// ends are too near for the difference in their heights.
func (p *planner) newRoute(kind string, from *site, head []station, way []int32, to *site) *route {
	tail := to.approach()
	slices.Reverse(tail)
	r := &route{kind, from, to, slices.Concat(head, p.stationsOf(way), tail)}
	p.straighten(r.stations)
	for i := range r.stations {
		s := &r.stations[i]
		if s.depth, s.surface = p.waterAt(s.point); s.pinned {
			s.depth = 0
		} else {
			s.y = fixed.Length(kernel.Bilinear(p.ground, s.x, s.z))
		}
		s.nearby = p.surfaceNear(s.point)
		if i > 0 {
			s.along = r.stations[i-1].along + max(s.to(r.stations[i-1].point), 1)
		}
	}
	// A bridge takes in the shallows that are in line with its deep water.
	for range 2 {
		for i := range r.stations {
			s := &r.stations[i]
			s.bridged = s.bridged || s.depth > p.Wade || s.depth > 0 && s.crossing && i > 0 && r.stations[i-1].bridged
		}
		slices.Reverse(r.stations)
	}
	if !p.profile(r.stations) {
		return nil
	}
	for i, s := range r.stations {
		// The grade can force a ford down, next to lower water.
		r.stations[i].bridged = s.bridged || s.depth > 0 && s.surface-s.y > p.Wade*3/4+awash
	}
	return r
}

// surfaceNear returns the highest surface of the water that a road's bed may touch.
func (p *planner) surfaceNear(at point) fixed.Length {
	highest, reach := -unbounded, p.RoadWidth/2+p.cells.Spacing
	if p.water.Values == nil {
		return highest
	}
	cols := make([]int, 0, 9)
	for x := -reach; x <= reach; x += reach/4 + 1 {
		cols = append(cols, p.nearest(point{at.x + x, 0}))
	}
	for z := -reach; z <= reach; z += reach/4 + 1 {
		row := p.nearest(point{0, at.z + z})
		for _, col := range cols {
			if depth := p.water.Values[row+col]; depth > 0 {
				highest = max(highest, fixed.Length(p.ground.Values[row+col])+fixed.Length(depth))
			}
		}
	}
	return highest
}

// straighten rounds off the grid's corners, without leaving open ground or entering water.
func (p *planner) straighten(stations []station) {
	const passes = 12
	for range passes {
		before := stations[0].point
		for i := 1; i < len(stations)-1; i++ {
			s, after := &stations[i], stations[i+1].point
			to := point{(before.x + 2*s.x + after.x + 2) >> 2, (before.z + 2*s.z + after.z + 2) >> 2}
			before = s.point
			if !s.anchored && p.marks[p.cellAt(to)]&(impassable|wet)&^(p.marks[p.cellAt(s.point)]&wet) == 0 {
				s.point = to
			}
		}
	}
}

// wetRuns yields the start and the end of each run of stations in water that are all bridged, or all forded.
func (r *route) wetRuns(yield func(first, end int) bool) {
	for first := 0; first < len(r.stations); first++ {
		end := first
		for end < len(r.stations) && r.stations[end].depth > 0 && r.stations[end].bridged == r.stations[first].bridged {
			end++
		}
		if end > first && !yield(first, end) {
			return
		}
		first = max(first, end-1)
	}
}

// build marks a route on the survey, so that platforms keep off it and later roads can join it.
func (p *planner) build(r *route) {
	p.routes = append(p.routes, r)
	for i, s := range r.stations[1:] {
		p.mark(segment(r.stations[i].point, s.point), p.cells.Spacing*3/4, road)
		if cell := p.cellAt(s.point); !s.anchored && p.marks[cell]&(impassable|wet) == 0 {
			p.marks[cell] |= junction
			p.junctions = append(p.junctions, s)
		}
	}
}

// nearestJunction returns the station nearest to a point at which a road may join, the earliest of equals.
func (p *planner) nearestJunction(to point) (nearest station, ok bool) {
	for _, s := range p.junctions {
		if (!ok || s.squaredTo(to) < nearest.squaredTo(to)) && p.marks[p.cellAt(s.point)]&impassable == 0 {
			nearest, ok = s, true
		}
	}
	return nearest, ok
}

// corners returns the stations that a record needs: the rest lie nearly on the lines between them.
func (r *route) corners() []station {
	all := r.stations
	kept := []station{all[0]}
	for first, last := 0, 1; last < len(all); last++ {
		fits := last < len(all)-1 && !all[last].pinned && all[last-1].depth+all[last].depth+all[last+1].depth == 0
		if fits {
			a, b := all[first], all[last+1]
			line, length := segment(a.point, b.point), b.along-a.along
			fits = length <= longestStretch && !slices.ContainsFunc(all[first+1:last+1], func(s station) bool {
				_, off := line.locate(s.point)
				return off > sideways || abs(a.y+(b.y-a.y)*(s.along-a.along)/length-s.y) > upward
			})
		}
		if !fits {
			kept, first = append(kept, all[last]), last
		}
	}
	return kept
}

func (r *route) line() (line []point) {
	for _, s := range r.corners() {
		line = append(line, s.point)
	}
	return line
}

// recordRoutes writes the routes, and their crossings. A bridge that two routes share is recorded once.
func (p *planner) recordRoutes() {
	for i, r := range p.routes {
		record := layout.Route{ID: int64(i + 1), Kind: r.kind, To: r.to.id, Width: p.RoadWidth}
		if r.from != nil {
			record.From = r.from.id
		}
		for _, s := range r.corners() {
			at := s.plus(p.origin)
			record.X, record.Y, record.Z = append(record.X, at.x), append(record.Y, s.y), append(record.Z, at.z)
		}
		p.Routes = append(p.Routes, record)
		for first, end := range r.wetRuns {
			p.recordCrossing(r, record.ID, first, end)
		}
	}
}

func (p *planner) recordCrossing(r *route, id int64, first, end int) {
	all := r.stations
	c := layout.Crossing{Kind: layout.Ford, Route: id, Width: p.RoadWidth, Level: unbounded}
	for _, s := range all[first:end] {
		c.Level = min(c.Level, s.surface)
	}
	dry := [2]fixed.Length{all[first].surface + awash, all[end-1].surface + awash}
	first--
	if all[end-1].bridged {
		// The deck reaches along the straight part, to where the road stands clear of the water.
		const clearance = 600 // millimetres
		c.Kind, c.Asset = layout.Bridge, p.BridgeAsset
		for all[first].y < c.Level+clearance && all[first].crossing {
			first--
		}
		for all[end].y < c.Level+clearance && all[end].crossing {
			end++
		}
	}
	a, b := all[first].plus(p.origin), all[end].plus(p.origin)
	c.X0, c.Y0, c.Z0, c.X1, c.Y1, c.Z1 = a.x, all[first].y, a.z, b.x, all[end].y, b.z
	if c.Kind == layout.Bridge {
		c.Y0, c.Y1 = max(c.Y0, dry[0]), max(c.Y1, dry[1])
	}
	if !slices.ContainsFunc(p.Crossings, func(o layout.Crossing) bool {
		return o.Kind == c.Kind && point{o.X0, o.Z0}.to(a)+point{o.X1, o.Z1}.to(b) <= p.cells.Spacing/2
	}) {
		c.ID = int64(len(p.Crossings) + 1)
		p.Crossings = append(p.Crossings, c)
	}
}

// overlap returns the share of one line's length that lies within a distance of another, sampled every step or less.
func overlap(line, other []point, within, step fixed.Length) fixed.Ratio {
	var shared, total fixed.Length
	near := 0
	for i, b := range line[1:] {
		a := line[i]
		length := a.to(b)
		for n, pieces := fixed.Length(0), fixed.CeilDiv(length, step); n < pieces; n++ {
			at, piece := a.toward(b, 2*n+1, 2*pieces), length/pieces
			total += piece
			// The last stretch that was near is the likeliest to be near again.
			for k := range len(other) - 1 {
				j := (near + k) % (len(other) - 1)
				if nearSegment(at, other[j], other[j+1], within) {
					shared, near = shared+piece, j
					break
				}
			}
		}
	}
	return fixed.Ratio(shared) * fixed.One / fixed.Ratio(max(total, 1))
}

func nearSegment(p, a, b point, within fixed.Length) bool {
	if p.x < min(a.x, b.x)-within || p.x > max(a.x, b.x)+within || p.z < min(a.z, b.z)-within || p.z > max(a.z, b.z)+within {
		return false
	}
	line := segment(a, b)
	ahead, _ := line.locate(p)
	return p.squaredTo(line.at(min(max(ahead, -line.along), line.along), 0)) <= int64(within*within)
}
