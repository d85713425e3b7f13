package poi

import (
	"slices"

	"github.com/pcgd/pcgd/fixed"
)

const (
	unbounded = fixed.Length(1) << 40
	// awash is the least depth that earthworks leave, so that they never dam a river.
	awash = 80 // millimetres
	// evening is how far along a road, either way, its bumps are evened out.
	evening = 8 * fixed.Metre
)

// profile sets the stations' levels: the ground's, evened out and held to the grade by as much cut as fill.
// A ford stays wet and can be waded. Under a bridge the channel stays as deep as the grade lets it, so that the
// route can be followed on the ground too. It reports false if the pinned stations cannot all be met.
func (p *planner) profile(stations []station) bool {
	n := len(stations)
	rises := make([]fixed.Length, n)
	for i := 1; i < n; i++ {
		rises[i] = fixed.Length(p.grade.Of(int64(stations[i].along - stations[i-1].along)))
	}
	// cone returns the lowest line within the grade that is nowhere under bound, or with sign -1 the highest nowhere over it.
	cone := func(sign fixed.Length, bound func(i int, s station) fixed.Length) []fixed.Length {
		line := make([]fixed.Length, n)
		for i, s := range stations {
			line[i] = sign * bound(i, s)
		}
		for i := 1; i < n; i++ {
			line[i] = max(line[i], line[i-1]-rises[i])
		}
		for i := n - 1; i > 0; i-- {
			line[i-1] = max(line[i-1], line[i]-rises[i])
		}
		for i := range line {
			line[i] *= sign
		}
		return line
	}
	y := make([]fixed.Length, n)
	for i, s := range stations {
		y[i] = s.y + s.depth
	}
	y = evened(stations, y)
	current := func(i int, _ station) fixed.Length { return y[i] }
	cut, fill := cone(-1, current), cone(1, current)
	for i := range y {
		y[i] = (cut[i] + fill[i]) >> 1
	}
	y = evened(stations, y)

	y = cone(1, func(i int, s station) fixed.Length {
		switch {
		case s.depth == 0:
			return max(y[i], s.nearby+awash)
		case s.bridged:
			return y[i]
		}
		return max(y[i], s.surface-p.Wade/2)
	})
	y = cone(-1, func(i int, s station) fixed.Length {
		if s.depth > 0 {
			return min(y[i], s.surface-min(awash, s.depth))
		}
		return y[i]
	})
	y = cone(1, func(i int, s station) fixed.Length {
		if s.bridged {
			return min(y[i], s.y)
		}
		return y[i]
	})
	for _, sign := range []fixed.Length{1, -1} {
		y = cone(sign, func(i int, s station) fixed.Length {
			if s.pinned {
				return sign * max(sign*y[i], sign*s.y)
			}
			return y[i]
		})
	}
	for i := range stations {
		if stations[i].pinned && y[i] != stations[i].y {
			return false
		}
		stations[i].y = y[i]
	}
	return true
}

// evened averages over as many stations on either side as lie within reach on both.
func evened(stations []station, y []fixed.Length) []fixed.Length {
	result := slices.Clone(y)
	for i, s := range stations {
		sum, n := y[i], 1
		for ; n <= min(i, len(y)-1-i) && max(s.along-stations[i-n].along, stations[i+n].along-s.along) <= evening; n++ {
			sum += y[i-n] + y[i+n]
		}
		result[i] = fixed.RoundDiv(sum, fixed.Length(2*n-1))
	}
	return result
}
