package macro

import (
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
)

// landformLine is one row of samples, as the landforms work on it.
type landformLine struct {
	grid    field.Grid
	row     int
	heights []int32
	sea     []uint16 // or nil
	wobble  []int64  // the irregularity, with formBits fraction bits
	most    int64    // the bound on wobble, at most a half
	near    []kernel.Near
	inside  []bool
}

// landform shapes one row.
type landform func(*landformLine)

// landformPieces is how many segments stand for a spline between two of its points.
const landformPieces = 16

// reach returns how far a form of some radius can spread, with the irregularity.
func (l *landformLine) reach(radius fixed.Length) fixed.Length {
	return radius*formOne/fixed.Length(formOne-l.most) + 2
}

// raise adds a profile at one sample. away is 0 at the form's middle and formOne at its foot.
// A form is higher where the irregularity makes it wider.
func (l *landformLine) raise(col int, away int64, height fixed.Length, sharp uint16) {
	t := formOne - away*(formOne-l.wobble[col])>>formBits
	if t > 0 {
		share := kernel.Mix(easeForm(t), t*t>>formBits, sharp) * (formOne + l.wobble[col]) >> formBits
		l.heights[col] = kernel.Height(int64(l.heights[col]) + fixed.RoundShift(share*int64(height), formBits))
	}
}

// perLength returns what turns a distance into a fraction of length, by fractionOf.
func perLength(length fixed.Length) int64 {
	return fixed.CeilDiv(1<<(formBits+28), int64(max(length, 1)))
}

// fractionOf has formBits fraction bits. The distance is at most a few thousand times the length.
func fractionOf(distance fixed.Length, per int64) int64 { return int64(distance) * per >> 28 }

func hillForm(h hillRow) landform {
	sin, cos := fixed.SinCos(h.Angle)
	perLong, perWide, sharp := perLength(h.Radii[0]), perLength(h.Radii[1]), kernel.MaskOf(h.Sharp)
	return func(l *landformLine) {
		g, long, wide := l.grid, l.reach(h.Radii[0]), l.reach(h.Radii[1])
		radius, dz := max(long, wide), g.Z+fixed.Length(l.row)*g.Spacing-h.At[1]
		if max(dz, -dz) > radius {
			return
		}
		colAt := func(x fixed.Length) int {
			return int(min(max(fixed.CeilDiv(x-g.X, g.Spacing), 0), fixed.Length(g.Cols)))
		}
		for col, end := colAt(h.At[0]-radius), colAt(h.At[0]+radius); col < end; col++ {
			dx := g.X + fixed.Length(col)*g.Spacing - h.At[0]
			u := fixed.Length(fixed.RoundShift(int64(dx)*cos+int64(dz)*sin, fixed.TrigBits))
			v := fixed.Length(fixed.RoundShift(int64(dz)*cos-int64(dx)*sin, fixed.TrigBits))
			if u, v = max(u, -u), max(v, -v); u < long && v < wide {
				l.raise(col, fixed.Hypot(fractionOf(u, perLong), fractionOf(v, perWide)), h.Height, sharp)
			}
		}
	}
}

func splineForm(points []kernel.Point, width, height fixed.Length, floor, sharpness fixed.Ratio) landform {
	path, level := kernel.NewPath(kernel.Spline(points, landformPieces, false)), fixed.Length(floor.Of(int64(width/2)))
	per, sharp := perLength(width/2-level), kernel.MaskOf(sharpness)
	return func(l *landformLine) {
		from, to := path.Row(l.grid, l.row, level+l.reach(width/2-level), l.near)
		for col := from; col < to; col++ {
			if d := l.near[col].Distance; d >= 0 {
				l.raise(col, fractionOf(max(d-level, 0), per), height, sharp)
			}
		}
	}
}

func (c coastRow) closed() bool { return c.Sea == "outside" || c.Sea == "inside" }

// lines returns the waterline, and an outline of what lies inside it or to its right. An
// open line is carried on to a distant circle, and the outline returns clockwise along that.
func (c coastRow) lines() (waterline, outline kernel.Path) {
	curve := slices.Compact(kernel.Spline(c.Points, landformPieces, c.closed()))
	if c.closed() {
		return kernel.NewPath(curve), kernel.NewPath(curve)
	}
	const radius, step, turn = 2 * kernel.MaxReach, 20 * fixed.Degree, 360 * fixed.Degree
	toward := func(from kernel.Point, a fixed.Angle) kernel.Point {
		sin, cos := fixed.SinCos(a)
		return kernel.Point{from[0] + radius*fixed.Length(cos)>>fixed.TrigBits, from[1] + radius*fixed.Length(sin)>>fixed.TrigBits}
	}
	bearing := func(from, to kernel.Point) fixed.Angle {
		return fixed.Atan2(int64(to[1]-from[1]), int64(to[0]-from[0]))
	}
	first, last := curve[0], curve[len(curve)-1]
	start, end := toward(first, bearing(curve[1], first)), toward(last, bearing(curve[len(curve)-2], last))
	curve = slices.Concat([]kernel.Point{start}, curve, []kernel.Point{end})
	ring, from := slices.Clone(curve), bearing(first, end)
	for a := step; a < (bearing(first, start)-from+turn)%turn; a += step {
		ring = append(ring, toward(first, from+a))
	}
	return kernel.NewPath(curve), kernel.NewPath(ring)
}

func coastForm(c coastRow, wavelength fixed.Length) landform {
	waterline, outline := c.lines()
	seaInside, perShore, perShelf := c.Sea == "right" || c.Sea == "inside", perLength(c.Shore), perLength(c.Shelf)
	// Both sides leave the waterline on a slope, so that it is a line and not a level band.
	easeOut := func(t int64) int64 { return t * (2*formOne - t) >> formBits }
	return func(l *landformLine) {
		radius := max(c.Shore, c.Shelf) + wavelength*fixed.Length(l.most)>>formBits + 2
		from, to := waterline.Row(l.grid, l.row, radius, l.near)
		outline.Inside(l.grid, l.row, l.inside)
		for col, h := range l.heights {
			inland := radius
			if col >= from && col < to && l.near[col].Distance >= 0 {
				inland = l.near[col].Distance
			}
			if l.inside[col] == seaInside {
				inland = -inland
			}
			if inland += wavelength * fixed.Length(l.wobble[col]) >> formBits; inland >= c.Shore {
				continue
			}
			rise, t := fixed.Length(h)-c.Level, min(fractionOf(max(inland, 0), perShore), formOne)
			if inland < 0 {
				rise, t = -c.Depth, min(fractionOf(min(-inland, c.Shelf), perShelf), formOne)
				if l.sea != nil {
					l.sea[col] = kernel.One
				}
			}
			l.heights[col] = kernel.Height(int64(c.Level) + fixed.RoundShift(int64(rise)*(easeOut(t)+3*easeForm(t)), formBits+2))
		}
	}
}
