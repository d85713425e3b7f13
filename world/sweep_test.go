package world

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/contact"
)

type floats [3]float64

func (a floats) plus(b floats) floats   { return floats{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }
func (a floats) times(k float64) floats { return floats{a[0] * k, a[1] * k, a[2] * k} }
func (a floats) minus(b floats) floats  { return a.plus(b.times(-1)) }
func (a floats) dot(b floats) float64   { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
func (a floats) length() float64        { return math.Sqrt(a.dot(a)) }
func (a floats) cross(b floats) floats {
	return floats{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

func toSegment(p, a, b floats) float64 {
	e := b.minus(a)
	return p.minus(a).minus(e.times(min(max(p.minus(a).dot(e)/max(e.dot(e), 1), 0), 1))).length()
}

// toTriangle needs a normal that was computed exactly, since slivers leave floats none.
func toTriangle(p floats, tri [3]floats, normal floats) float64 {
	nearest, within := math.Inf(1), true
	for i, a := range tri {
		b := tri[(i+1)%3]
		nearest, within = min(nearest, toSegment(p, a, b)), within && b.minus(a).cross(p.minus(a)).dot(normal) >= 0
	}
	if within {
		return math.Abs(p.minus(tri[0]).dot(normal))
	}
	return nearest
}

// lowest finds the minimum of a convex function from 0 to end, by golden sections.
func lowest(end float64, f func(float64) float64) float64 {
	const golden = 0.6180339887498949
	a, b := 0.0, end
	x, y := b-golden*b, golden*b
	fx, fy := f(x), f(y)
	for range 56 {
		if fx <= fy {
			b, y, fy = y, x, fx
			x = b - golden*(b-a)
			fx = f(x)
		} else {
			a, x, fx = x, y, fy
			y = a + golden*(b-a)
			fy = f(y)
		}
	}
	return min(fx, fy)
}

func (d *land) capsule() Capsule {
	size := min(2*int64(d.grid.Spacing), int64(MaxCapsule))
	c := Capsule{Radius: 1 + fixed.Length(d.Int64N(size))}
	switch d.IntN(3) {
	case 0:
		c.Axis.Y = d.spread(size)
	case 1:
		c.Axis = Point{d.spread(size), d.spread(size), d.spread(size)}
	}
	return c
}

// The reference only measures distances, by searching; it shares no method with the sweep.
func TestSweepsAgreeWithMeasuredDistances(t *testing.T) {
	hits, overlaps := 0, 0
	for seed := range uint64(60) {
		d := newLand(t, seed, false)
		for i := 0; i < 8 && len(d.triangles) < 100; i++ {
			c, from, to := d.capsule(), d.place(1), d.place(1)
			if y, ground := d.Height(from.X, from.Z); ground == GroundSolid && i%2 == 0 {
				from.Y = y + d.spread(3*int64(c.Radius))
			}
			got, err := d.Sweep(c, from, to)
			check(t, err)
			axis, move, r := between(Point{}, c.Axis).floats(), between(from, to).floats(), float64(c.Radius)
			fail := func(why string, value float64) {
				t.Helper()
				t.Fatalf("seed %d: %+v from %v to %v gives %+v, but %s %v", seed, c, from, to, got, why, value)
			}
			const tolerance = 1.0
			free, atStart, atEnd, onGround := max(float64(got.Distance)-1, 0)/max(move.length(), 1), r, math.Inf(1), math.Inf(1)
			end, point := between(from, got.End).floats(), between(from, got.Point).floats()
			for _, p := range d.triangles {
				tri := [3]floats{between(from, p[0]).floats(), between(from, p[1]).floats(), between(from, p[2]).floats()}
				n := between(p[0], p[1]).cross(between(p[0], p[2])).floats()
				n = n.times(1 / n.length())
				onGround = min(onGround, toTriangle(point, tri, n))
				if lowest(1, func(t float64) float64 { return toTriangle(move.times(t), tri, n) }) > axis.length()+r+2 {
					continue
				}
				distance := func(at floats) float64 {
					return lowest(1, func(s float64) float64 { return toTriangle(at.plus(axis.times(s)), tri, n) })
				}
				start := distance(floats{})
				atStart, atEnd = min(atStart, start), min(atEnd, distance(end))
				allowed := 0.01
				if move.length() > 1<<contact.LegBits {
					allowed = tolerance
				}
				if least := lowest(free, func(t float64) float64 { return distance(move.times(t)) }); least < min(r, start)-allowed {
					fail("on the way it comes within", least)
				}
			}
			if depth := float64(got.Depth); depth < r-atStart-0.01 || depth > r-atStart+1.01 {
				fail("it starts at a distance of", atStart)
			}
			if got.Depth > 0 {
				overlaps++
			}
			if !got.Hit {
				continue
			}
			if hits++; atEnd > r+tolerance || onGround > tolerance {
				fail("nothing is there; the nearest is at", atEnd)
			}
			if off := toSegment(point.plus(got.Normal.floats().times(r)), end, end.plus(axis)); got.Depth == 0 && off > 2*tolerance {
				fail("the normal misses the axis by", off)
			}
			if along := got.Normal.floats().dot(move) / max(move.length(), 1); got.Depth < c.Radius && along > 1e-5 {
				fail("it is moving away, at", along)
			}
		}
	}
	if hits < 100 || overlaps < 40 {
		t.Fatalf("only %d hits and %d overlaps", hits, overlaps)
	}
}

func TestASweepThatStartsInContact(t *testing.T) {
	s, player := flatLand(t), Capsule{Point{Y: 1000}, 400}
	for _, c := range []struct {
		name              string
		y, rise           fixed.Length
		hit, below, under bool
		end, depth        fixed.Length
	}{
		{"resting, and sliding", 400, 0, false, false, false, 400, 0},
		{"resting, and pressing", 400, -1, true, false, false, 400, 0},
		{"landing at the very end", 900, -500, true, false, false, 400, 0},
		{"sunk, and pressing", 390, -1, true, false, false, 390, 10},
		{"sunk, and leaving", 390, 5000, false, false, false, 5390, 10},
		{"pierced", -300, 5000, true, false, true, -300, 400},
		{"underneath, and rising", -3000, 5000, true, true, true, -1400, 0},
	} {
		got, err := s.Sweep(player, Point{5000, c.y, 5100}, Point{9000, c.y + c.rise, 7000})
		if err != nil || got.Hit != c.hit || got.Below != c.below || got.Buried != c.under || got.End.Y != c.end || got.Depth != c.depth {
			t.Errorf("%s: %+v, %v", c.name, got, err)
		}
	}
	for _, c := range []Capsule{{}, {Radius: MaxCapsule + 1}, {Point{Y: math.MinInt64}, 1}, {Point{X: MaxCapsule}, MaxCapsule}} {
		if _, err := s.Sweep(c, Point{}, Point{}); err == nil {
			t.Errorf("%+v is accepted", c)
		}
	}
}

func TestASweepsWorkIsBounded(t *testing.T) {
	// Holes count as well, and keep the test quick.
	const cells, spacing = 1024, 250
	l := Lattice{Spacing: spacing, Tile: cells}
	open := field.Raster[uint16]{Grid: field.Grid{Cols: 17, Rows: 17, Spacing: 64 * spacing}, Values: slices.Repeat([]uint16{field.MaskOne}, 17*17)}
	tile, err := NewTile(l, TileCoord{}, cells+1, cells+1, make([]int32, (cells+1)*(cells+1)), Cover{Holes: open})
	check(t, err)
	s, err := NewSnapshot(l)
	check(t, err)
	s, err = s.With(tile)
	check(t, err)
	widest, middle := Capsule{Radius: MaxCapsuleCells * spacing / 2}, fixed.Length(cells*spacing/2)
	if got, err := s.Sweep(widest, Point{middle, 1 << 20, middle}, Point{middle, -1 << 20, middle}); err != nil || got.Hit {
		t.Errorf("dropping the widest capsule gives %+v, %v", got, err)
	}
	for _, far := range []fixed.Length{2 * middle, MaxPosition} {
		if _, err := s.Sweep(widest, Point{}, Point{far, 0, far}); err == nil || !strings.Contains(err.Error(), "shorter sweeps") {
			t.Errorf("dragging it to %v gives %v", far, err)
		}
	}
}
