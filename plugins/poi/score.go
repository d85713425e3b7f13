package poi

import (
	"github.com/pcgd/pcgd/fixed"
)

// fullScore is what the best place for a type gets over the worst.
const fullScore = 1000

// What the types look at.
const (
	towerHeight = 12 * fixed.Metre
	sightRange  = 300 * fixed.Metre
	passWidth   = 70 * fixed.Metre // to either flank
)

// around returns the height at a distance in one of the eight directions.
func (p *planner) around(at place, direction int, distance fixed.Length) fixed.Length {
	d, cells := compass[direction&7], distance/p.cells.Spacing
	if direction&1 == 1 {
		cells = cells * 181 >> 8
	}
	n, cols := int32(min(max(cells, 1), maxCellsAcross)), int32(p.cells.Cols)
	col, row := min(max(at.cell%cols+n*d[0], 0), cols-1), min(max(at.cell/cols+n*d[1], 0), int32(p.cells.Rows-1))
	return fixed.Length(p.height[row*cols+col])
}

// roughness is the relief within a distance, as thousandths of twice that distance.
func (p *planner) roughness(at place, distance fixed.Length) int64 {
	low, high := fixed.Length(p.height[at.cell]), fixed.Length(p.height[at.cell])
	for direction := range compass {
		h := p.around(at, direction, distance)
		low, high = min(low, h), max(high, h)
	}
	return int64((high - low) * 500 / max(distance, p.cells.Spacing))
}

// scores rates every candidate for a cell. Each type's measures are scaled to the range that this map offers.
func (p *planner) scores(c *cell) []int64 {
	scores := make([]int64, len(p.candidates))
	add := func(weight int64, measure func(place) int64) {
		values, low, high := make([]int64, len(scores)), int64(unbounded), int64(-unbounded)
		for i, at := range p.candidates {
			values[i] = measure(at)
			low, high = min(low, values[i]), max(high, values[i])
		}
		for i, v := range values {
			scores[i] += weight * (v - low) / max(high-low, 1)
		}
	}
	switch c.Type {
	case "tower":
		add(fullScore/4, func(at place) int64 { return int64(p.height[at.cell]) })
		add(fullScore*3/8, p.prominence)
		add(fullScore*3/8, p.sight)
	case "bunker":
		add(fullScore, p.pass)
	case "airfield":
		add(fullScore, func(at place) int64 {
			return -int64(min(p.runway(at, max(c.Footprint[0], c.Footprint[1])), 2*c.Relief))
		})
	default:
		add(fullScore/4, func(at place) int64 { return at.merit })
	}
	return scores
}

// prominence is the height over the ground about.
func (p *planner) prominence(at place) (sum int64) {
	for direction := range compass {
		for _, distance := range [2]fixed.Length{sightRange / 6, sightRange / 2} {
			sum += int64(fixed.Length(p.height[at.cell]) - p.around(at, direction, distance))
		}
	}
	return sum
}

// sight counts the points on eight rays that can be seen from the top of a tower, and are not above it.
func (p *planner) sight(at place) (seen int64) {
	const points = 10
	eye := fixed.Length(p.height[at.cell]) + towerHeight
	for direction := range compass {
		// The horizon so far is rise over run.
		rise, run := -unbounded, fixed.Length(1)
		for n := fixed.Length(1); n <= points && rise <= 0; n++ {
			if h := p.around(at, direction, sightRange*n/points) - eye; h*run >= rise*n {
				rise, run, seen = h, n, seen+1
			}
		}
	}
	return seen
}

// pass is how far the lower flank stands over the higher end of the way through, on the best axis.
func (p *planner) pass(at place) int64 {
	best := -unbounded
	for axis := range 4 {
		flanks := min(p.around(at, axis, passWidth), p.around(at, axis+4, passWidth))
		ends := max(p.around(at, axis+2, passWidth), p.around(at, axis+6, passWidth))
		best = max(best, min(flanks-ends, 2*(flanks-fixed.Length(p.height[at.cell]))))
	}
	return int64(max(best, 0))
}

// runway is the relief along a strip, on the best axis.
func (p *planner) runway(at place, length fixed.Length) fixed.Length {
	best := unbounded
	for axis := range 4 {
		low, high := fixed.Length(p.height[at.cell]), fixed.Length(p.height[at.cell])
		for n := range 8 {
			h := p.around(at, axis+n%2*4, length*fixed.Length(n/2+1)/8)
			low, high = min(low, h), max(high, h)
		}
		best = min(best, high-low)
	}
	return best
}
