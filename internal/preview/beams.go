package preview

import (
	"math"

	"github.com/pcgd/pcgd/layout"
)

// beam is a block with upright sides, for perspectives. Its top runs straight from one end to the other.
type beam struct {
	x, y, z              float64 // the middle of the top edge of its first end
	sin, cos, grade      float64 // of its yaw, and its rise in a metre
	length, width, depth float64
	colour               colour
}

// shifted moves a beam forward, to its right and up.
func (b beam) shifted(forward, right, up float64) beam {
	b.x, b.y, b.z = b.x+forward*b.cos-right*b.sin, b.y+forward*b.grade+up, b.z+forward*b.sin+right*b.cos
	return b
}

func (b beam) sized(length, width, depth float64) beam {
	b.length, b.width, b.depth = length, width, depth
	return b
}

// beams returns a deck with rails for each bridge, and a flag for each site.
func (v *view) beams(l *layout.Layout) (all []beam) {
	const postGap, mostPosts = 2.5, 64
	for _, c := range l.Crossings {
		dx, dz := metres(c.X1)-metres(c.X0), metres(c.Z1)-metres(c.Z0)
		length, width := norm(dx, dz), metres(c.Width)
		if c.Kind != layout.Bridge || length == 0 {
			continue
		}
		deck := beam{metres(c.X0), metres(c.Y0), metres(c.Z0), dz / length, dx / length, (metres(c.Y1) - metres(c.Y0)) / length, length, width, 0.4, rgb(0x8C7050)}
		all = append(all, deck.shifted(0, 0, 0.03))
		gaps := min(math.Ceil(length/postGap), mostPosts)
		for _, side := range []float64{-width/2 + 0.1, width/2 - 0.1} {
			all = append(all, deck.shifted(0, side, 1.1).sized(length, 0.12, 0.12))
			for i := range int(gaps) + 1 {
				all = append(all, deck.shifted((length-0.14)*float64(i)/gaps, side, 1).sized(0.14, 0.14, 1))
			}
		}
	}
	for _, m := range marksOf(l) {
		x, z := metres(m.X), metres(m.Z)
		distance := norm(x-v.x, z-v.z)
		if distance < 2 {
			continue // it would hide everything
		}
		// A flag faces the eye, and grows with distance so that it never vanishes.
		tall := max(6, distance/36)
		pole := beam{x, metres(m.Y) + tall, z, v.sin, v.cos, 0, tall / 36, tall / 36, tall, rgb(int64(darkInk))}
		flag := pole.shifted(pole.length, 0, 0).sized(0.42*tall, tall/100, 0.28*tall)
		flag.colour = rgb(int64(m.ink))
		all = append(all, pole, flag)
	}
	return all
}

// paintBeam draws a beam in one column of a strip.
func (c *caster) paintBeam(band *strip, col int, b *beam) {
	// The eye, and the column's step for each metre of distance, along the beam and across it.
	x, z := c.x-b.x, c.z-b.z
	along, ahead := x*b.cos+z*b.sin, c.dx*b.cos+c.dz*b.sin
	across, aside := z*b.cos-x*b.sin, c.dz*b.cos-c.dx*b.sin
	end, leave := within(nearest, math.MaxFloat32, along, ahead, 0, b.length)
	enter, leave := within(end, leave, across, aside, -b.width/2, b.width/2)
	if enter > leave {
		return
	}
	east, south := -math.Copysign(1, ahead)*b.cos, -math.Copysign(1, ahead)*b.sin
	if enter > end {
		east, south = math.Copysign(1, aside)*b.sin, -math.Copysign(1, aside)*b.cos
	}
	above := float64(c.y) - b.y - along*b.grade
	for row := range c.rows {
		rate, i := float64(c.slopeOf(row))-ahead*b.grade, col*c.rows+row
		first, last := within(enter, leave, above, rate, -b.depth, 0)
		if first > last || float32(first) >= band.distances[i] {
			continue
		}
		sun, _ := c.lit(c.point(float32(first)))
		light := lightOn(float32(east), 0, float32(south), sun, 1).plus(sunLight.scale(0.12))
		if first > enter {
			light = lightOn(0, float32(math.Copysign(1, -rate)), 0, sun, 1)
		}
		band.colours[i], band.distances[i] = c.hazed(b.colour.times(light), float32(first)), float32(first)
	}
}
