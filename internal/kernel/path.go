package kernel

import (
	"sync"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/simd"
)

// MaxReach bounds the radius about a path, and how far an authored point lies from the origin: 500 km.
const MaxReach = 500_000 * fixed.Metre

// Point is x and z in the world. A recipe writes it as [x, z].
type Point = [2]fixed.Length

// Spline returns a Catmull-Rom curve through points, as pieces segments between each two.
// So points[i] is point i × pieces of the curve. A closed curve ends where it starts.
func Spline(points []Point, pieces int, closed bool) []Point {
	n := len(points)
	if n < 2 {
		return points
	}
	at := func(i, axis int) int64 {
		switch {
		case closed:
			return int64(points[(i+n)%n][axis])
		case i < 0:
			return int64(2*points[0][axis] - points[1][axis])
		case i >= n:
			return int64(2*points[n-1][axis] - points[n-2][axis])
		}
		return int64(points[i][axis])
	}
	spans := n - 1
	if closed {
		spans = n
	}
	curve, m := make([]Point, 0, spans*pieces+1), int64(pieces)
	for i := range spans {
		for t := range m {
			var p Point
			for axis := range p {
				start := at(i, axis)
				a, c, d := at(i-1, axis)-start, at(i+1, axis)-start, at(i+2, axis)-start
				p[axis] = fixed.Length(start + fixed.RoundDiv((((d-a-3*c)*t+(2*a+4*c-d)*m)*t+(c-a)*m*m)*t, 2*m*m*m))
			}
			curve = append(curve, p)
		}
	}
	return append(curve, points[spans%n])
}

// Path is a polyline, for finding the samples near it.
type Path struct {
	Points []Point
	Along  []fixed.Length // the distance from the start to each point
}

// NewPath takes one point or more, with no two neighbours more than 4 × MaxReach apart on an axis.
func NewPath(points []Point) Path {
	if len(points) == 1 {
		points = []Point{points[0], points[0]}
	}
	p := Path{points, make([]fixed.Length, len(points))}
	for i := 1; i < len(points); i++ {
		p.Along[i] = p.Along[i-1] + fixed.Hypot(points[i][0]-points[i-1][0], points[i][1]-points[i-1][1])
	}
	return p
}

// Length is that of the whole path.
func (p Path) Length() fixed.Length { return p.Along[len(p.Along)-1] }

// Near says where a sample's nearest point on a path is.
type Near struct {
	Distance fixed.Length // or -1 beyond the radius
	Segment  int32        // the point is between Points[Segment] and the next
	Fraction uint16       // of the way along that segment, as a mask value
}

// Row fills near[from:to] for one row of a grid; no other sample of it is within radius,
// which is at most MaxReach. Of segments that are equally near, the first wins.
func (p Path) Row(g field.Grid, row int, radius fixed.Length, near []Near) (from, to int) {
	_, z := g.Position(field.Sample{Row: row})
	scratch := rowScratches.Get().(*rowScratch)
	defer rowScratches.Put(scratch)
	spans := p.spans(scratch.spans[:0], g, z, radius)
	if scratch.spans = spans; len(spans) == 0 {
		return 0, 0
	}
	if len(scratch.squares) < g.Cols+3 {
		scratch.squares, scratch.which = make([]int64, g.Cols+3), make([]int64, g.Cols+3)
	}
	from = g.Cols
	for k := range spans {
		from, to = min(from, spans[k].First), max(to, spans[k].End)
	}
	squares, beyond := scratch.squares[:to], int64(radius*radius+1)
	for col := from; col < to; col++ {
		squares[col] = beyond
	}
	for k := range spans {
		spans[k].Approach(scratch.squares, scratch.which, int64(k), g.Spacing, radius)
	}
	for col := from; col < to; col++ {
		if squares[col] == beyond {
			near[col] = Near{Distance: -1}
			continue
		}
		s := &spans[scratch.which[col]]
		along := s.Along(s.X + fixed.Length(col-s.First)*g.Spacing)
		near[col] = Near{fixed.Length(fixed.Sqrt(squares[col])), s.segment, uint16(along << MaskBits / s.Length)}
	}
	return from, to
}

type span struct {
	simd.Span
	segment int32
}

type rowScratch struct {
	spans          []span
	squares, which []int64 // for each column, the least squared distance yet and the span that gave it
}

var rowScratches = sync.Pool{New: func() any { return &rowScratch{} }}

// spans appends those of the row at z, in the order of their segments.
func (p Path) spans(spans []span, g field.Grid, z, radius fixed.Length) []span {
	const stride = 16
	col := func(x fixed.Length) int {
		return int(min(max(fixed.CeilDiv(x-g.X, g.Spacing), 0), fixed.Length(g.Cols)))
	}
	for i := 0; i < len(p.Points)-1; i++ {
		a, b := p.Points[i], p.Points[i+1]
		gap := max(min(a[1], b[1])-z, z-max(a[1], b[1]), 0)
		if gap > radius {
			// Segments are passed over while they are too short to bring the path near.
			if last := min(i+stride, len(p.Points)-1); p.Along[last]-p.Along[i] < gap-radius {
				i = last - 1
			}
			continue
		}
		reach := fixed.Length(fixed.Sqrt(int64(radius*radius - gap*gap)))
		if first, end := col(min(a[0], b[0])-reach), col(max(a[0], b[0])+reach+1); first < end {
			length := max(p.Along[i+1]-p.Along[i], 1)
			spans = append(spans, span{simd.Span{
				X: g.X + fixed.Length(first)*g.Spacing - a[0], Z: z - a[1], Length: length, First: first, End: end,
				UnitX: (b[0] - a[0]) << simd.UnitBits / length, UnitZ: (b[1] - a[1]) << simd.UnitBits / length,
			}, int32(i)})
		}
	}
	return spans
}

// Between interpolates a quantity that is given at each of the path's points, such as Along.
func (n Near) Between(values []fixed.Length) fixed.Length {
	return Mix(values[n.Segment], values[n.Segment+1], n.Fraction)
}

// Inside sets inside[col] for each sample of a row, by the even-odd rule, taking the path as closed.
// A sample on a western or northern side is inside.
func (p Path) Inside(g field.Grid, row int, inside []bool) {
	clear(inside)
	_, z := g.Position(field.Sample{Row: row})
	for i, b := range p.Points {
		a := p.Points[(i+len(p.Points)-1)%len(p.Points)]
		if a[1] > b[1] {
			a, b = b, a
		}
		if a[1] <= z && z < b[1] {
			x := a[0] + fixed.CeilDiv((b[0]-a[0])*(z-a[1]), b[1]-a[1])
			if col := max(fixed.CeilDiv(x-g.X, g.Spacing), 0); col < fixed.Length(g.Cols) {
				inside[col] = !inside[col]
			}
		}
	}
	for col := 1; col < g.Cols; col++ {
		inside[col] = inside[col] != inside[col-1]
	}
}
