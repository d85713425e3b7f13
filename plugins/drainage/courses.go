package drainage

import (
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
)

// shape gives a stem its sizes and, unless it is authored, its course.
func (t *tracing) shape(st *stem) {
	g := t.Ground.Grid
	for _, i := range st.cells {
		// The logarithm of the area in square kilometres, which is kept where its roots fit.
		area := min(fixed.Log2(int64(t.areas[i]))+2*fixed.Log2(int64(g.Spacing))-fixed.Log2(100*hectare), 30<<fixed.LogBits)
		grown := func(size fixed.Length, root int64) fixed.Length {
			return min(max(size*fixed.Length(fixed.Exp2(max(area/root+16<<fixed.LogBits, 0)))>>16, 1), maxWidth)
		}
		st.width, st.depth = append(st.width, grown(t.Width, 2)), append(st.depth, grown(t.Depth, 4))
	}
	if st.id == 0 {
		for _, i := range st.cells {
			st.points = append(st.points, position(g, int(i)))
		}
		t.taper(st)
		smooth(st.points, 16)
		t.meander(st)
		// No bend may be much tighter than the river is wide.
		across := int(min(st.width[len(st.width)-2]/g.Spacing, 6))
		smooth(st.points, 4+across*across/2)
	}
	// An end that lies on another stem is drawn to where that has moved.
	last := len(st.cells) - 1
	for _, end := range [2]int{0, last} {
		n := t.nodes[st.cells[end]]
		if n.stem == st {
			continue
		}
		// Spreading that evenly, and over more than its own length, keeps the line from doubling back.
		to, from := n.stem.points[n.index], st.points[end]
		span := int(min(fixed.Length(last), 8+3*fixed.Hypot(to[0]-from[0], to[1]-from[1])/g.Spacing, 1<<15))
		for k := range span {
			p, share := &st.points[max(end-k, k-end)], uint16((span-k)*kernel.One/span)
			p[0], p[1] = p[0]+kernel.Scale(to[0]-from[0], share), p[1]+kernel.Scale(to[1]-from[1], share)
		}
	}
	if st.id == 0 && st.joins {
		t.merge(st)
	}
}

// merge makes a tributary that touches its river early stay in it down to their confluence.
// Otherwise its bed would dip into the river's and climb out again.
func (t *tracing) merge(st *stem) {
	const window = 40 // points on either side of the confluence
	last := len(st.cells) - 1
	n := t.nodes[st.cells[last]]
	river := n.stem
	touch := (river.width[n.index]+st.width[last-1])/2 + max(river.width[n.index]/3, t.Ground.Spacing)
	for k := max(last-window, 0); k < last-1; k++ {
		met, gap := -1, touch
		for j := max(n.index-window, 0); j <= min(n.index+window, len(river.points)-1); j++ {
			if d := fixed.Hypot(river.points[j][0]-st.points[k][0], river.points[j][1]-st.points[k][1]); d < gap {
				met, gap = j, d
			}
		}
		if met < 0 {
			continue
		}
		for i := k + 1; i < last; i++ {
			st.points[i] = river.points[met+(n.index-met)*(i-k)/(last-k)]
		}
		return
	}
}

// taper lets a stream grow from a trickle, unless an inflow or an authored river feeds it.
func (t *tracing) taper(st *stem) {
	if head := st.cells[0]; t.nodes[head].stem != st || t.fed[head] {
		return
	}
	n := 1
	for n < min(len(st.cells)-1, 24) && t.nodes[st.cells[n]].donors == 1 {
		n++
	}
	for k := range fixed.Length(n) {
		part, whole := fixed.Length(n)+4*k, 5*fixed.Length(n)
		st.width[k], st.depth[k] = max(st.width[k]*part/whole, 1), max(st.depth[k]*part/whole, 1)
	}
}

// smooth averages each point with its neighbours, keeping the ends.
func smooth(points []kernel.Point, passes int) {
	for range passes {
		before := points[0]
		for k := 1; k < len(points)-1; k++ {
			here := points[k]
			for axis := range here {
				points[k][axis] = (before[axis] + 2*here[axis] + points[k+1][axis] + 2) >> 2
			}
			before = here
		}
	}
}

// meander swings a stem from side to side, in bends of random length and size that are
// about ten widths to the wave, as far as the valley's floor leaves room.
func (t *tracing) meander(st *stem) {
	g, last := t.Ground.Grid, len(st.points)-1
	axis := slices.Clone(st.points)
	smooth(axis, 48)
	path, steep := kernel.NewPath(axis), kernel.NewRamp(fixed.Tan(7*fixed.Degree), fixed.Tan(2*fixed.Degree))
	ground := func(p kernel.Point) fixed.Length { return fixed.Length(kernel.Bilinear(t.surface, p[0], p[1])) }
	shifts := make([]kernel.Point, len(axis))
	var phase fixed.Angle
	var bend [4]uint32
	for k, turn := 1, fixed.Angle(-1); k < last; k++ {
		if phase/(180*fixed.Degree) != turn {
			at := position(g, int(st.cells[k]))
			turn, bend = phase/(180*fixed.Degree), t.env.Random.At(int32(at[0]/g.Spacing), int32(at[1]/g.Spacing), 0, 0)
		}
		wave := max(10*st.width[k]+20*fixed.Metre, 14*g.Spacing) * fixed.Between[fixed.Length](bend[0], 60, 170) / 100
		phase += fixed.Angle((path.Along[k] - path.Along[k-1]) * 360_000 / wave)
		a, b := max(k-6, 0), min(k+6, last)
		dx, dz := axis[b][0]-axis[a][0], axis[b][1]-axis[a][1]
		run := max(fixed.Hypot(dx, dz), 1)
		sin, _ := fixed.SinCos(phase)
		swing := fixed.Length(t.Meander.Of(int64(wave*fixed.Between[fixed.Length](bend[1], 5, 20)/100) * sin >> fixed.TrigBits))
		swing = kernel.Scale(swing, steep.Smooth(int64((ground(axis[a])-ground(axis[b]))<<fixed.SlopeBits/run)))
		swing = kernel.Scale(swing, kernel.NewRamp(0, wave/2).Smooth(int64(min(path.Along[k], path.Length()-path.Along[k]))))
		swing = kernel.Scale(swing, kernel.At(t.MeanderMask.Values, int(st.cells[k]), kernel.One))
		p := st.points[k]
		for range 6 {
			shift := kernel.Point{-dz * swing / run, dx * swing / run}
			moved := kernel.Point{p[0] + shift[0], p[1] + shift[1]}
			rise := ground(moved) - ground(p)
			if _, inside := nearest(g, moved); inside && rise <= st.depth[k]+fixed.Metre/2 && rise >= -st.depth[k] {
				shifts[k] = shift
				break
			}
			swing = swing * 2 / 3
		}
	}
	smooth(shifts, 6)
	for k, shift := range shifts {
		st.points[k][0] += shift[0]
		st.points[k][1] += shift[1]
	}
}

// setLevels puts the water just below the lowest ground that it has passed.
func (t *tracing) setLevels() {
	for _, i := range t.cells {
		t.nodes[i].level, t.nodes[i].bank = field.MaxHeight, field.MaxHeight
	}
	standing := func(i int32) bool { return kernel.At(t.Water.Values, int(i), 0) > 0 }
	for _, i := range t.cells {
		n, down := t.nodes[i], t.nodes[t.Next[i]]
		p := n.stem.points[n.index]
		surface := fixed.Length(t.surface.Values[i])
		if !standing(i) {
			surface = min(surface, fixed.Length(kernel.Bilinear(t.surface, p[0], p[1])))
		}
		n.bank = min(n.bank, surface)
		n.level = min(n.level, surface-fixed.Length(t.Incision.Of(int64(n.stem.depth[n.index]))))
		down.level, down.bank = min(down.level, n.level), min(down.bank, n.bank)
	}
	// Standing water backs up into the river, which must not arrive below it.
	for _, i := range slices.Backward(t.cells) {
		n := t.nodes[i]
		if n.level = max(n.level, t.nodes[t.Next[i]].level, -field.MaxHeight); standing(i) {
			n.level = n.bank
		}
	}
	for _, st := range t.stems {
		for _, i := range st.cells {
			st.level = append(st.level, t.nodes[i].level)
		}
	}
}
