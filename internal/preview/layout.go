package preview

import (
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/volume/ops"
)

// The least size, along the longer side, of a picture whose sites have badges, and the least
// width and height of one that has a legend.
const (
	minBadgedPixels = 256
	minLegendPixels = 320
)

// Everything has a dark edge, so that it shows on snow as well as on forest.
const (
	spawnInk      ink = 0x4CF070
	extractionInk ink = 0xFF6AE0
	strongholdInk ink = 0x8CB4FF
	bridgeInk     ink = 0xE8C088
	fordInk       ink = 0x50E0FF
)

type routeStyle struct {
	kind                 string
	ink                  ink
	radius, dash, period float64
}

// routeStyles are in the order of drawing. A route of an unknown kind is drawn as the first.
var routeStyles = []routeStyle{
	{layout.Access, whiteInk, 0.6, 0, 0},
	{layout.Alternate, 0xFFE030, 1.2, 6, 12},
	{layout.Primary, 0xFF3C28, 1.4, 0, 0},
}

// mark is a site as pictures show it.
type mark struct {
	layout.Site
	ink        ink
	name, text string // in the legend, and on its badge
}

func marksOf(l *layout.Layout) (marks []mark) {
	for _, s := range l.POIs {
		m := mark{s, whiteInk, "POI", strconv.FormatInt(s.ID, 10)}
		if s.Role == layout.RoleStronghold {
			m.ink, m.name = strongholdInk, "stronghold"
		}
		marks = append(marks, m)
	}
	for _, s := range l.Spawns {
		marks = append(marks, mark{s, spawnInk, "spawn", "S"})
	}
	for _, s := range l.Extractions {
		marks = append(marks, mark{s, extractionInk, "extraction", "E"})
	}
	return marks
}

func metres(l fixed.Length) float64 { return float64(l) / 1000 }
func radians(a fixed.Angle) float64 { return float64(a) * math.Pi / 180_000 }

// overlay draws a layout over a picture from above.
type overlay struct {
	*pen
	frame
	text   *writer
	scale  float64 // of lines and marks
	legend []legendEntry
	roads  []spot // along every route, for badges to keep off
}

type legendEntry struct {
	name   string
	sample func(at spot)
}

func (s *scene) drawLayout(picture *image.RGBA, f frame, l *layout.Layout, operators []ops.Operator) {
	marks := marksOf(l)
	if len(marks)+len(l.Routes)+len(l.Crossings)+len(operators) == 0 {
		return
	}
	side := max(f.cols, f.rows)
	o := &overlay{pen: newPen(picture), frame: f, scale: max(float64(side)/maxPixels, min(float64(side)/600, 0.8))}
	o.text = newWriter(picture, 12*max(o.scale, 0.8))
	o.caves(s, operators, slices.Concat(l.Entrance, l.Exit))
	o.routes(l.Routes)
	for _, c := range l.Crossings {
		a, b := o.place(c.X0, c.Z0), o.place(c.X1, c.Z1)
		o.crossing(c.Kind, box{a.towards(b, 0.5), a.distance(b), o.pixels(c.Width), math.Atan2(b.y-a.y, b.x-a.x)})
		o.explain(c.Kind, func(at spot) { o.crossing(c.Kind, box{centre: at, length: o.text.size}) })
	}
	platforms := o.platforms(marks, l.Stamps)
	for _, start := range l.Starts {
		if o.pixels(fixed.Metre) > 2*o.scale {
			o.dot(o.place(start.X, start.Z), 2*o.scale, spawnInk)
		}
	}
	if min(f.cols, f.rows) >= minLegendPixels {
		o.drawLegend()
	}
	if side >= minBadgedPixels {
		o.badges(marks, platforms) // last, so that the legend hides no site
	}
}

func (o *overlay) place(x, z fixed.Length) spot {
	return spot{(metres(x) - o.x) / o.step, (metres(z) - o.z) / o.step}
}

func (o *overlay) pixels(l fixed.Length) float64 { return metres(l) / o.step }

func (o *overlay) explain(name string, sample func(at spot)) {
	if !slices.ContainsFunc(o.legend, func(e legendEntry) bool { return e.name == name }) {
		o.legend = append(o.legend, legendEntry{name, sample})
	}
}

func (o *overlay) routes(routes []layout.Route) {
	lines := make([][][]spot, len(routeStyles))
	for _, r := range routes {
		var line []spot
		for i := range r.X {
			// Points that are closer than this add work, and nothing to see.
			if at := o.place(r.X[i], r.Z[i]); i == 0 || i == len(r.X)-1 || at.distance(line[len(line)-1]) > 2.5*o.scale {
				line = append(line, at)
			}
		}
		style := max(slices.IndexFunc(routeStyles, func(s routeStyle) bool { return s.kind == r.Kind }), 0)
		lines[style], o.roads = append(lines[style], line), append(o.roads, line...)
	}
	for i, style := range routeStyles {
		o.route(style, lines[i]...)
	}
	for i, style := range slices.Backward(routeStyles) {
		if len(lines[i]) > 0 {
			o.explain(style.kind, func(at spot) { o.route(style, []spot{{at.x - 9*o.scale, at.y}, {at.x + 9*o.scale, at.y}}) })
		}
	}
}

func (o *overlay) route(s routeStyle, lines ...[]spot) {
	for _, line := range lines {
		o.line(line, (s.radius+0.9)*o.scale, 0, 0)
	}
	o.fill(darkInk, 0.75)
	for _, line := range lines {
		o.line(line, s.radius*o.scale, s.dash*o.scale, s.period*o.scale)
	}
	o.fill(s.ink, 1)
}

// crossing draws a bridge as its deck, and a ford as a frame about the road. Neither is ever too small to see.
func (o *overlay) crossing(kind string, b box) {
	b.length, b.width = max(b.length, 8*o.scale), max(b.width, 6*o.scale)
	if kind != layout.Bridge {
		o.outline(b, fordInk)
		return
	}
	o.box(b, solid, 1.2*o.scale)
	o.fill(darkInk, 1)
	o.box(b, solid, 0)
	o.fill(bridgeInk, 1)
}

func (o *overlay) outline(b box, c ink) {
	o.box(b, -1.6*o.scale, 1.6*o.scale)
	o.fill(darkInk, 0.8)
	o.box(b, -0.9*o.scale, 0.9*o.scale)
	o.fill(c, 1)
}

func (o *overlay) dot(at spot, radius float64, c ink) {
	o.disc(at, radius+1.1*o.scale)
	o.fill(darkInk, 0.9)
	o.disc(at, radius)
	o.fill(c, 1)
}

// platforms draws and returns each site's platform, or its footprint if it has none.
func (o *overlay) platforms(marks []mark, stamps []layout.Stamp) (boxes []box) {
	levelled := map[int64]box{}
	for _, s := range stamps {
		if s.Kind == layout.Platform {
			levelled[s.Site] = box{o.place(s.X, s.Z), o.pixels(s.Length), o.pixels(s.Width), radians(s.Yaw)}
		}
	}
	for _, m := range marks {
		b, ok := levelled[m.ID]
		if !ok {
			b = box{o.place(m.X, m.Z), o.pixels(m.Length), o.pixels(m.Width), radians(m.Yaw)}
		}
		boxes = append(boxes, b)
		o.explain(m.name, func(at spot) { o.dot(at, 0.36*o.text.size, m.ink) })
		large := min(b.length, b.width) > 40*o.scale
		if !large {
			o.box(b, solid, 0)
			o.fill(m.ink, 0.35)
		}
		o.outline(b, m.ink)
		if large {
			o.dot(o.place(m.EntranceX, m.EntranceZ), 3*o.scale, m.ink)
		}
	}
	return boxes
}

// badges names the sites: on a platform that has room, and otherwise beside it, clear of the others if it can be.
func (o *overlay) badges(marks []mark, platforms []box) {
	radius := 0.72 * o.text.size
	var taken []spot
	for _, b := range platforms {
		taken = append(taken, b.centre)
	}
	for i, m := range marks {
		b, at := platforms[i], platforms[i].centre
		if at.x < -1 || at.y < -1 || at.x > float64(o.cols) || at.y > float64(o.rows) {
			continue
		}
		if min(b.length, b.width) < 3.5*radius {
			at = o.beside(b, radius, taken)
		}
		taken = append(taken, at)
		width := o.text.width(m.text)
		o.dot(at, max(radius, 0.6*width), m.ink)
		o.text.write(spot{at.x - width/2, at.y}, m.text, darkInk)
	}
}

func (o *overlay) beside(b box, radius float64, taken []spot) spot {
	sin, cos := math.Sincos(b.angle)
	gap := radius + 3*o.scale
	across := (b.length*math.Abs(cos)+b.width*math.Abs(sin))/2 + gap
	down := (b.length*math.Abs(sin)+b.width*math.Abs(cos))/2 + gap
	best, most, c := b.centre, 0.0, b.centre
	for _, at := range []spot{{c.x, c.y - down}, {c.x + across, c.y}, {c.x - across, c.y}, {c.x, c.y + down}} {
		if min(at.x, at.y, float64(o.cols)-at.x, float64(o.rows)-at.y) < radius {
			continue
		}
		room := 2.5 * radius
		for _, other := range taken {
			if other != c {
				room = min(room, at.distance(other))
			}
		}
		for _, road := range o.roads {
			if math.Abs(road.x-at.x) < 1.5*radius {
				room = min(room, radius+at.distance(road)) // it is better to hide a road than a site
			}
		}
		if room > most {
			best, most = at, room
		}
	}
	return best
}

// drawLegend runs along the bottom edge, where it hides least.
func (o *overlay) drawLegend() {
	size := o.text.size
	lines, widths := [][]legendEntry{nil}, []float64{0}
	room := func(e legendEntry) float64 { return 2.9*size + o.text.width(e.name) }
	for _, e := range o.legend {
		if widths[len(lines)-1]+room(e) > float64(o.cols) {
			lines, widths = append(lines, nil), append(widths, 0)
		}
		last := len(lines) - 1
		lines[last], widths[last] = append(lines[last], e), widths[last]+room(e)
	}
	width, pitch := math.Ceil(slices.Max(widths)), math.Ceil(1.5*size)
	height := pitch * float64(len(lines))
	top := float64(o.rows) - height - 0.5
	o.box(box{centre: spot{width/2 - 0.5, top + height/2}, length: width, width: height}, solid, 0)
	o.fill(darkInk, 0.7)
	for i, line := range lines {
		at := spot{1.3 * size, top + (float64(i)+0.5)*pitch}
		for _, e := range line {
			e.sample(at)
			o.text.write(spot{at.x + 1.15*size, at.y}, e.name, whiteInk)
			at.x += room(e)
		}
	}
}
