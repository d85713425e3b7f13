package poi

import (
	"errors"
	"fmt"
	"iter"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
)

// Limits on records, which may come from another machine or another plugin.
const (
	maxReach     = 1000 * fixed.Metre  // of a transition or a shoulder, and the width of a road
	maxFootprint = 10000 * fixed.Metre // either side
	maxStretches = 1 << 20             // in all routes
	maxStamps    = 1 << 16
	// maxCover is how many times over the stamps and roads may cover a window, or one of a million samples.
	maxCover = 64
)

// shape is a stamp, or one stretch of a road.
type shape struct {
	box
	kind   string       // a stamp's
	route  int          // a stretch's, from 1
	y      fixed.Length // at its back; a stretch climbs from there
	climb  fixed.Length // for each millimetre, with climbBits fraction bits
	radius fixed.Length // of a stretch's bed, or a transition's reach
	near   area
}

const climbBits = 20

func (s *shape) level(ahead fixed.Length) fixed.Length {
	return s.y + (min(max(ahead, -s.along), s.along)+s.along)*s.climb>>climbBits
}

func (s *shape) rest(from, to fixed.Length) {
	s.y, s.climb = from, (to-from)<<climbBits/max(2*s.along, 1)
}

// works are a layout's stamps and roads, checked and moved into a frame.
type works struct {
	frame
	stamps, stretches []shape
	lines             [][]point // of each route
}

// local checks that a record's position is on the map or near it.
func (f *frame) local(x, y, z fixed.Length) (point, bool) {
	within := func(v, from, size fixed.Length) bool { return v >= from-maxFootprint && v <= from+size+maxFootprint }
	return point{x, z}.minus(f.origin), within(x, f.origin.x, f.size.x) && within(z, f.origin.z, f.size.z) && y >= -field.MaxHeight && y <= field.MaxHeight
}

func (f *frame) rectangle(x, y, z fixed.Length, yaw fixed.Angle, length, width fixed.Length) (box, bool) {
	at, ok := f.local(x, y, z)
	return newBox(at, yaw%fullTurn, length, width), ok && min(length, width) >= 0 && max(length, width) <= maxFootprint
}

// newWorks reads the records. No bed is given less than the radius least. Each shape lists
// the samples within spare of it, and a stretch's within shoulder more.
func newWorks(window field.Grid, stamps []layout.Stamp, routes []layout.Route, least, spare, shoulder fixed.Length) (*works, error) {
	f, err := newFrame(window)
	if err != nil {
		return nil, err
	}
	w, cover := &works{frame: f}, int64(0)
	add := func(shapes *[]shape, s shape, reach fixed.Length) {
		if s.near = s.samplesNear(f.grid, s.radius+spare+reach); s.near.size() > 0 {
			*shapes, cover = append(*shapes, s), cover+s.near.size()
		}
	}
	if len(stamps) > maxStamps {
		return nil, fmt.Errorf("the layout has %d stamps, and the limit is %d", len(stamps), maxStamps)
	}
	for i, s := range stamps {
		b, ok := f.rectangle(s.X, s.Y, s.Z, s.Yaw, s.Length, s.Width)
		known := s.Kind == layout.Platform || s.Kind == layout.Entrance || s.Kind == layout.Transition
		if !ok || !known || s.Reach < 0 || s.Reach > maxReach || i > 0 && s.Order <= stamps[i-1].Order {
			return nil, fmt.Errorf("stamp %d is out of order, of an unknown kind, too large or off the map; it is not of this world's layout", s.Order)
		}
		add(&w.stamps, shape{box: b, kind: s.Kind, y: s.Y, radius: s.Reach}, 0)
	}
	for _, r := range routes {
		if len(r.X) < 2 || len(r.Y) != len(r.X) || len(r.Z) != len(r.X) || r.Width <= 0 || r.Width > maxReach || len(w.stretches)+len(r.X) > maxStretches {
			return nil, fmt.Errorf("route %d needs a width of at most %v and two whole points or more, and all routes at most %d", r.ID, maxReach, maxStretches)
		}
		line := make([]point, len(r.X))
		for i := range line {
			var ok bool
			if line[i], ok = f.local(r.X[i], r.Y[i], r.Z[i]); !ok {
				return nil, fmt.Errorf("route %d leaves the map; it is not of this world's layout", r.ID)
			}
			if i > 0 {
				s := shape{box: segment(line[i-1], line[i]), route: len(w.lines) + 1, radius: max(r.Width/2, least)}
				s.rest(r.Y[i-1], r.Y[i])
				add(&w.stretches, s, shoulder)
			}
		}
		w.lines = append(w.lines, line)
	}
	if cover > maxCover*max(int64(window.Len()), 1<<20) {
		return nil, fmt.Errorf("the stamps and roads cover the ground more than %d times over, which is the limit; use fewer or narrower ones", maxCover)
	}
	return w, nil
}

// inBand returns the shapes that touch some rows, in their order.
func inBand(shapes []shape, first, end int) (touching []*shape) {
	for i := range shapes {
		if s := &shapes[i]; s.near.north < end && s.near.south > first {
			touching = append(touching, s)
		}
	}
	return touching
}

// beside is what locate says of a sample.
type beside struct{ ahead, outside fixed.Length }

// along yields the columns of a row that are within reach of a shape.
func (w *works) along(s *shape, row int, reach fixed.Length) iter.Seq2[int, beside] {
	return func(yield func(int, beside) bool) {
		if row < s.near.north || row >= s.near.south {
			return
		}
		step := w.grid.Spacing
		x, z := fixed.Length(s.near.west)*step-s.middle.x, fixed.Length(row)*step-s.middle.z
		ahead, right, cos, sin := x*s.cos+z*s.sin, z*s.cos-x*s.sin, step*s.cos, step*s.sin
		for col := s.near.west; col < s.near.east; col, ahead, right = col+1, ahead+cos, right-sin {
			outside := s.outside(ahead>>fixed.TrigBits, right>>fixed.TrigBits)
			if outside <= reach && !yield(col, beside{ahead >> fixed.TrigBits, outside}) {
				return
			}
		}
	}
}

// oneRule checks the rules that a layout stage wrote.
func oneRule(rules []layout.Rules) (layout.Rules, error) {
	if len(rules) != 1 {
		return layout.Rules{}, errors.New("rules must hold one record, as poi/layout@1 writes it")
	}
	r := rules[0]
	if r.Cell <= 0 || r.Cell > maxExtent || r.MaxSlope <= 0 || r.MaxSlope > 70*fixed.Degree || min(r.Wade, r.Corridor, r.TrapRadius) < 0 ||
		max(r.Wade, r.Corridor, r.TrapRadius) > maxReach || r.TrapArea < 1 || r.TrapArea > 1e6 {
		return r, errors.New("its rules are beyond the bounds of poi/layout@1's parameters")
	}
	return r, nil
}
