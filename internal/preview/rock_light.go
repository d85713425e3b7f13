package preview

import (
	"math"

	"github.com/pcgd/pcgd/volume"
)

const (
	skyReach  = 48 // a ray that meets no rock in this distance sees the sky
	lampReach = 11 // where the headlamp has half of its strength
	// asGround is how near a surface must be to the ground for it to look as the ground does.
	asGround = 0.3
)

var (
	toSun     = vector{-sunAside, sunUp, -sunAside}
	lampLight = colour{2.1, 1.9, 1.6}
	// skyRays lie on a spiral, from the zenith to a little under the horizon, where sunlit land is.
	skyRays = func() (rays [40]vector) {
		for i := range rays {
			up := 1 - 1.15*(float64(i)+0.5)/float64(len(rays))
			sin, cos := math.Sincos(float64(i) * math.Pi * (3 - math.Sqrt(5)))
			rays[i] = vector{y: up}.step(vector{cos, 0, sin}, math.Sqrt(1-up*up))
		}
		return rays
	}()
)

// hidden reports whether the volume's rock lies in a direction. From above the ground only added rock
// counts, because the ground's own shade is in the relief, which runs on beyond the volume.
func (p *probe) hidden(from, d vector, reach, fineness float64) bool {
	if p.buried(from) > 0 {
		t, hit := p.march(from, d, 0, 0, reach, fineness)
		return hit && (d.y > 0.3 || p.buried(from.step(d, t)) > asGround || p.buried(from.step(d, t-1)) > 0)
	}
	first, last := p.crossing(from, d, 0, reach)
	t, hit := p.march(from, d, first, last, last, fineness)
	return hit && p.buried(from.step(d, t)) < -asGround
}

// daylight is the share of the sky that the volume leaves to a position, from the whole metres about it that are in air.
func (p *probe) daylight(at vector) float32 {
	c := at.in(1)
	u, v, w := float32(at.x-float64(c.X)), float32(at.y-float64(c.Y)), float32(at.z-float64(c.Z))
	var sum, total float32
	for i := range int64(8) {
		weight := mix(1-u, u, float32(i&1))*mix(1-v, v, float32(i>>2))*mix(1-w, w, float32(i>>1&1)) + 1e-6
		if seen := p.daylightAt(volume.Coord{X: c.X + i&1, Y: c.Y + i>>2, Z: c.Z + i>>1&1}); seen >= 0 {
			sum, total = sum+weight*seen, total+weight
		}
	}
	if total == 0 {
		return unit(-p.buried(at) * 10)
	}
	return sum / total
}

// daylightAt is negative in rock.
func (p *probe) daylightAt(c volume.Coord) float32 {
	at := vector{float64(c.X), float64(c.Y), float64(c.Z)}
	b := p.find(at.in(brickSize))
	if b == nil {
		if p.buried(at) > 0 {
			return -1
		}
		return 1
	}
	slot := &b.daylight[c.Y&1<<2|c.Z&1<<1|c.X&1]
	if slot.Load() == 0 {
		seen := float32(-1)
		if p.depth(at) < -0.05 {
			open := 0
			for _, d := range skyRays {
				if !p.hidden(at, d, skyReach, 0.4) {
					open++
				}
			}
			seen = float32(open) / float32(len(skyRays))
		}
		slot.Store(math.Float32bits(seen) + 1)
	}
	return math.Float32frombits(slot.Load() - 1)
}

// openness is low in creases and hollows.
func (p *probe) openness(at, normal vector) float32 {
	var open float32
	for _, t := range [...]float64{0.3, 0.8, 1.8} {
		open += unit(-1.15 * p.depth(at.step(normal, t)) / float32(t))
	}
	return 0.15 + 0.85*open/3
}

// mottle is a pattern on a surface that faces any way.
func (s *scene) mottle(at, normal vector, scale float64) float32 {
	x, y, z := float32(normal.x*normal.x), float32(normal.y*normal.y), float32(normal.z*normal.z)
	at = vector{}.step(at, scale)
	return (x*s.grain.at(at.z, at.y+50) + y*s.grain.at(at.x, at.z) + z*s.grain.at(at.x+90, at.y)) / root(x*x+y*y+z*z+1e-6)
}

// stone is the colour of the volume's own material at a point, and how much of the point has one.
func (p *probe) stone(at, normal vector) (colour, float32) {
	// Borders wander, and are soft, so that the lattice does not show in them.
	wander := at.step(vector{float64(p.mottle(at, normal, 7)), float64(p.mottle(at, normal, 5.3)), float64(p.mottle(at, normal, 6.1))}, 0.3)
	var sum colour
	var share float32
	for _, d := range [...]vector{{1, 0.2, -0.6}, {-0.6, 1, -0.2}, {0.2, -0.6, 1}, {-1, -1, -0.8}} {
		if id := p.material(wander.step(d, 0.1)); id != 0 {
			c, ok := p.palette[id]
			if !ok {
				c = bareColour
			}
			sum, share = sum.plus(c), share+1
		}
	}
	if share == 0 {
		return bareColour, 0
	}
	return sum.scale(1 / share), share / 4
}

// weathering varies the colour of rock: beds run level, and water stains run down.
func (s *scene) weathering(at, normal vector, footprint float32) colour {
	wall := 1 - float32(normal.y*normal.y)
	beds, stain := s.grain.at(at.y*9, (at.x+at.z)/3), s.mottle(vector{at.x, at.y / 6, at.z}, normal, 2.2)
	light := 0.3*wall*beds*faded(0.15, footprint) + 0.3*stain + 0.22*s.mottle(at, normal, 11)*faded(0.1, footprint) + 0.2*s.mottle(at, normal, 47)*faded(0.025, footprint)
	return colour{1 + light, 1 + light + 0.03*stain, 1 + light + 0.12*stain}
}

// bareColour is that of rock which has no material.
var bareColour = rgb(0x857868)
