package volume

import (
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/layout"
)

const (
	// outside stands for a mouth, where a room's index is expected.
	outside = -1
	bend    = 11 * metre // about how far a passage runs between turns
	pieces  = 4          // of each bend
)

// way is a passage between two rooms, or between a mouth and a room.
type way struct {
	kind     string
	from, to int
	floor    []point
	width    fixed.Length
}

// passageHeight is the most that is planned from a passage's floor to its roof.
func (p *planner) passageHeight() fixed.Length { return max(p.Width*6/5, p.Headroom+metre) }

// addWay adds a passage to a room, from another or from a mouth, if it is gentle enough, covered and clear of the rest.
func (p *planner) addWay(from, to int, kind string, m *mouth) bool {
	w := way{kind: kind, from: from, to: to, width: p.Width}
	if kind != layout.Through {
		w.width = max(p.share(p.Width, 60, 80), 3*metre)
	}
	// It is level across the floors of its rooms, and on a mouth's threshold.
	var start point
	end, level := p.rooms[to].point, [2]fixed.Length{metre, p.rooms[to].length * 9 / 20}
	if m != nil {
		start = m.point
		w.floor = p.wind([]point{start, start.ahead(m.out, -throat*2/3, 0)}, end)
	} else {
		start, level[0] = p.rooms[from].point, p.rooms[from].length*9/20
		w.floor = p.wind([]point{start}, end)
	}
	along := make([]fixed.Length, len(w.floor))
	for i, at := range w.floor[1:] {
		along[i+1] = along[i] + w.floor[i].run(at)
	}
	sloping := along[len(along)-1] - level[0] - level[1]
	if sloping <= 0 || abs(end.y-start.y) > rise(p.Grade, sloping) {
		return false
	}
	for i := range w.floor {
		at := &w.floor[i]
		at.y = start.toward(end, min(max(along[i]-level[0], 0), sloping), sloping).y
		open := m != nil && along[i] < throat+p.Cover
		if open && p.height(*at) < at.y || !open && !p.covered(*at, w.width*3/4, p.passageHeight()) || !p.clear(*at, w.width/2, p.passageHeight(), from, to) {
			return false
		}
	}
	p.ways = append(p.ways, w)
	return true
}

// wind returns a smooth line through some points and on to an end, which swings from side to side.
func (p *planner) wind(first []point, end point) (line []point) {
	var turns []kernel.Point
	for _, at := range first {
		turns = append(turns, kernel.Point{at.x, at.z})
	}
	start := first[len(first)-1]
	n, side := max(fixed.RoundDiv(start.run(end), bend), 2), p.side()
	for i := fixed.Length(1); i < n; i++ {
		at := start.toward(end, i, n).ahead(start.bearing(end), p.length(-bend, bend)/8, side*p.share(fixed.Length(p.Winding.Of(int64(start.run(end)/n))), 15, 65))
		if turns = append(turns, kernel.Point{at.x, at.z}); p.pick(4) > 0 {
			side = -side
		}
	}
	for _, at := range kernel.Spline(append(turns, kernel.Point{end.x, end.z}), pieces, false) {
		line = append(line, point{x: at[0], z: at[1]})
	}
	return line
}
