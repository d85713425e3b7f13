package poi

import (
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
)

// maxExtent bounds the side of a window, so that squared distances and rotations fit in 64 bits.
const maxExtent = kernel.MaxReach

type point struct{ x, z fixed.Length }

func (p point) plus(q point) point  { return point{p.x + q.x, p.z + q.z} }
func (p point) minus(q point) point { return point{p.x - q.x, p.z - q.z} }

func (p point) squaredTo(q point) int64 { return int64((p.x-q.x)*(p.x-q.x) + (p.z-q.z)*(p.z-q.z)) }
func (p point) to(q point) fixed.Length { return fixed.Length(fixed.Sqrt(p.squaredTo(q))) }

// bearing is the yaw that faces q, from 0 up to 360°.
func (p point) bearing(q point) fixed.Angle {
	return turned(fixed.Atan2(int64(q.z-p.z), int64(q.x-p.x)))
}

// toward returns the point that is part/whole of the way to q.
func (p point) toward(q point, part, whole fixed.Length) point {
	return point{p.x + fixed.RoundDiv((q.x-p.x)*part, whole), p.z + fixed.RoundDiv((q.z-p.z)*part, whole)}
}

const fullTurn = 360 * fixed.Degree

func turned(a fixed.Angle) fixed.Angle { return a - fixed.FloorDiv(a, fullTurn)*fullTurn }

func abs[T ~int | ~int32 | ~int64](n T) T { return max(n, -n) }

// box is a rotated rectangle. One with no width is a segment.
type box struct {
	middle       point
	sin, cos     fixed.Length // with fixed.TrigBits fraction bits
	along, aside fixed.Length // half of its length and of its width
}

func newBox(middle point, yaw fixed.Angle, length, width fixed.Length) box {
	sin, cos := fixed.SinCos(yaw)
	return box{middle, fixed.Length(sin), fixed.Length(cos), (length + 1) / 2, (width + 1) / 2}
}

func segment(a, b point) box {
	length := a.to(b)
	if length == 0 {
		return box{middle: a, cos: 1 << fixed.TrigBits}
	}
	return box{a.toward(b, 1, 2), (b.z - a.z) << fixed.TrigBits / length, (b.x - a.x) << fixed.TrigBits / length, (length + 1) / 2, 0}
}

func (b box) grown(by fixed.Length) box {
	b.along, b.aside = b.along+by, b.aside+by
	return b
}

// at returns the point that lies ahead of the middle, and to its right.
func (b *box) at(ahead, right fixed.Length) point {
	round := func(n fixed.Length) fixed.Length { return fixed.Length(fixed.RoundShift(int64(n), fixed.TrigBits)) }
	return b.middle.plus(point{round(ahead*b.cos - right*b.sin), round(ahead*b.sin + right*b.cos)})
}

// locate returns how far ahead of the middle p is, and how far outside the box. Off the corners,
// that is within 3% of the true distance, which saves a square root at every sample.
func (b *box) locate(p point) (ahead, outside fixed.Length) {
	d := p.minus(b.middle)
	ahead = (d.x*b.cos + d.z*b.sin) >> fixed.TrigBits
	return ahead, b.outside(ahead, (d.z*b.cos-d.x*b.sin)>>fixed.TrigBits)
}

func (b *box) outside(ahead, right fixed.Length) fixed.Length {
	u, v := max(max(ahead, -ahead)-b.along, 0), max(max(right, -right)-b.aside, 0)
	return max(u, v, (max(u, v)*115+min(u, v)*61)>>7)
}

// extent is half the size of the upright rectangle that holds whatever locate puts within reach.
func (b *box) extent(reach fixed.Length) point {
	sin, cos, spare := abs(b.sin), abs(b.cos), reach+reach/16+2
	return point{(b.along*cos+b.aside*sin)>>fixed.TrigBits + spare, (b.along*sin+b.aside*cos)>>fixed.TrigBits + spare}
}

// area is a range of columns and rows.
type area struct{ west, east, north, south int }

// samplesNear returns the samples of g that may be within reach of the box.
func (b *box) samplesNear(g field.Grid, reach fixed.Length) area {
	e := b.extent(reach)
	index := func(at fixed.Length, n int) int {
		return int(min(max(fixed.CeilDiv(at, g.Spacing), 0), fixed.Length(n)))
	}
	m := b.middle.minus(point{g.X, g.Z})
	return area{index(m.x-e.x, g.Cols), index(m.x+e.x, g.Cols), index(m.z-e.z, g.Rows), index(m.z+e.z, g.Rows)}
}

func (a area) size() int64 { return int64(a.east-a.west) * int64(a.south-a.north) }

// each visits the samples of g within reach of the box, for as long as visit returns true.
func (b *box) each(g field.Grid, reach fixed.Length, visit func(i int, outside fixed.Length) bool) bool {
	a := b.samplesNear(g, reach)
	for row := a.north; row < a.south; row++ {
		for col := a.west; col < a.east; col++ {
			x, z := g.Position(field.Sample{Col: col, Row: row})
			if _, outside := b.locate(point{x, z}); outside <= reach && !visit(row*g.Cols+col, outside) {
				return false
			}
		}
	}
	return true
}

// frame converts between the world's positions and the package's.
type frame struct {
	origin point
	grid   field.Grid // the window, moved to (0, 0)
	size   point
}

func newFrame(window field.Grid) (frame, error) {
	f := frame{origin: point{window.X, window.Z}, grid: window}
	f.grid.X, f.grid.Z = 0, 0
	f.size.x, f.size.z = f.grid.Position(field.Sample{Col: window.Cols - 1, Row: window.Rows - 1})
	if max(f.size.x, f.size.z) > maxExtent {
		return f, fmt.Errorf("the world is %v across, and a layout covers at most %v; use fewer samples or a finer spacing", max(f.size.x, f.size.z), maxExtent)
	}
	return f, nil
}

// raster moves an input into the frame.
func (f *frame) raster(h field.Height) field.Raster[int32] {
	return field.Raster[int32]{Grid: f.grid, Values: h.Values}
}

// nearest returns the index of the sample nearest to p.
func (f *frame) nearest(p point) int {
	index := func(at, size fixed.Length) int { return int(fixed.RoundDiv(min(max(at, 0), size), f.grid.Spacing)) }
	return index(p.z, f.size.z)*f.grid.Cols + index(p.x, f.size.x)
}

// spell names a place as a recipe would.
func (f *frame) spell(p point) string {
	p = p.plus(f.origin)
	return fmt.Sprintf("[%d, %d]", fixed.RoundDiv(p.x, fixed.Metre), fixed.RoundDiv(p.z, fixed.Metre))
}
