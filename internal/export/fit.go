package export

import (
	"math"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/layout"
)

// The ways to reach a size that an engine accepts.
const (
	Crop     = "crop"
	Pad      = "pad"
	Resample = "resample"
)

// axis places an export's samples along x or z, in the world's millimetres.
type axis struct {
	from, step float64
	samples    int
}

func (a axis) length() float64 { return a.step * float64(a.samples-1) }

func (a axis) holds(low, high float64) bool {
	const slack = 0.01 // for the rounding of a resampled step
	return low >= a.from-slack && high <= a.from+a.length()+slack
}

// view is where an export's samples lie.
type view struct{ x, z axis }

func viewOf(g field.Grid) view {
	return view{axis{float64(g.X), float64(g.Spacing), g.Cols}, axis{float64(g.Z), float64(g.Spacing), g.Rows}}
}

// centres returns the middles of the cells.
func (v view) centres() view {
	shift := func(a axis) axis { return axis{a.from + a.step/2, a.step, a.samples - 1} }
	return view{shift(v.x), shift(v.z)}
}

// stretched returns another number of samples between the same corners.
func (v view) stretched(cols, rows int) view {
	return view{axis{v.x.from, v.x.length() / float64(cols-1), cols}, axis{v.z.from, v.z.length() / float64(rows-1), rows}}
}

// tap is a place between two samples of a raster, or the nearest one if it lies outside.
type tap struct {
	low, high int
	part      float64
}

func (a axis) tap(at float64) tap {
	at = min(max((at-a.from)/a.step, 0), float64(a.samples-1))
	return tap{int(at), min(int(at)+1, a.samples-1), at - math.Floor(at)}
}

// taps finds each of the view's columns and rows in a grid.
func (v view) taps(g field.Grid) (cols, rows []tap) {
	along := func(a, in axis) []tap {
		taps := make([]tap, a.samples)
		for i := range taps {
			taps[i] = in.tap(a.from + float64(i)*a.step)
		}
		return taps
	}
	return along(v.x, viewOf(g).x), along(v.z, viewOf(g).z)
}

// blend is bilinear, and exact on a sample.
func blend[T field.Element](r *field.Raster[T], x, z tap) float64 {
	north := r.Values[z.low*r.Cols:]
	if x.part == 0 && z.part == 0 {
		return float64(north[x.low])
	}
	south := r.Values[z.high*r.Cols:]
	return (float64(north[x.low])*(1-x.part)+float64(north[x.high])*x.part)*(1-z.part) +
		(float64(south[x.low])*(1-x.part)+float64(south[x.high])*x.part)*z.part
}

// keepsake is the box of something that a crop should keep.
type keepsake struct {
	kind      string
	id, worth int64
	x, z      [2]float64
}

func (v view) keeps(k keepsake) bool { return v.x.holds(k.x[0], k.x[1]) && v.z.holds(k.z[0], k.z[1]) }

// keepsakes ranks spawns and extractions above POIs, and those above routes.
func keepsakes(l layout.Layout, g field.Grid) (all []keepsake) {
	whole := viewOf(g)
	add := func(kind string, id, worth int64, west, east, north, south float64) {
		// What overhangs the world itself is no crop's fault.
		within := func(a axis, v float64) float64 { return min(max(v, a.from), a.from+a.length()) }
		all = append(all, keepsake{kind, id, worth,
			[2]float64{within(whole.x, west), within(whole.x, east)}, [2]float64{within(whole.z, north), within(whole.z, south)}})
	}
	for i, s := range slices.Concat(l.Spawns, l.Extractions, l.POIs) {
		sin, cos := math.Sincos(float64(s.Yaw) * math.Pi / 180_000)
		sin, cos = math.Abs(sin)/2, math.Abs(cos)/2
		dx, dz := math.Round(cos*float64(s.Length)+sin*float64(s.Width)), math.Round(sin*float64(s.Length)+cos*float64(s.Width))
		worth := int64(1 << 40)
		if i >= len(l.Spawns)+len(l.Extractions) {
			worth = 1 << 20
		}
		add(s.Role, s.ID, worth, float64(s.X)-dx, float64(s.X)+dx, float64(s.Z)-dz, float64(s.Z)+dz)
	}
	for _, r := range l.Routes {
		if half := float64(r.Width) / 2; len(r.X) > 0 {
			add("route", r.ID, 1, float64(slices.Min(r.X))-half, float64(slices.Max(r.X))+half, float64(slices.Min(r.Z))-half, float64(slices.Max(r.Z))+half)
		}
	}
	return all
}

// crop returns the window of a size that keeps the most worth, and of equals the most central.
// Along a side that is too short, it starts at the world's edge and runs past the other.
func crop(g field.Grid, cols, rows int, keep []keepsake) view {
	v := viewOf(g)
	spareX, spareZ := max(g.Cols-cols, 0), max(g.Rows-rows, 0)
	v.x.samples, v.z.samples = cols, rows
	shifts := func(a axis, box [2]float64, spare int) (least, most int) {
		return max(int(math.Ceil((box[1]-a.from-a.length())/a.step)), 0), min(int((box[0]-a.from)/a.step), spare)
	}
	var bestCol, bestRow, bestOff int
	best, changes := int64(-1), make([]int64, spareZ+2)
	for col := range spareX + 1 {
		clear(changes)
		for _, k := range keep {
			west, east := shifts(v.x, k.x, spareX)
			if north, south := shifts(v.z, k.z, spareZ); west <= col && col <= east && north <= south {
				changes[north] += k.worth
				changes[south+1] -= k.worth
			}
		}
		var worth int64
		for row := range spareZ + 1 {
			worth += changes[row]
			if off := (2*col-spareX)*(2*col-spareX) + (2*row-spareZ)*(2*row-spareZ); worth > best || worth == best && off < bestOff {
				best, bestCol, bestRow, bestOff = worth, col, row, off
			}
		}
	}
	v.x.from += float64(bestCol) * v.x.step
	v.z.from += float64(bestRow) * v.z.step
	return v
}

// pick chooses among ascending sizes: for a crop the largest that fits, for padding the
// smallest that covers, and for resampling the nearest. Failing that, it takes the nearer end.
func pick(sizes []int, samples int, fit string) int {
	i, found := slices.BinarySearch(sizes, samples)
	below, above := sizes[max(i-1, 0)], sizes[min(i, len(sizes)-1)]
	if found || fit == Pad || fit == Resample && above-samples <= samples-below {
		return above
	}
	return below
}

// multiples lists step + plus, 2 × step + plus, and so on.
func multiples(step, count, plus int) (sizes []int) {
	for n := range count {
		sizes = append(sizes, (n+1)*step+plus)
	}
	return sizes
}
