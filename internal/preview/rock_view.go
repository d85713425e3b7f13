package preview

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pcgd/pcgd/volume/ops"
)

// stand places the eye, checks that it is in air, and lights the lamp as daylight fades.
func (v *view) stand(e Eye) error {
	floor := vector{e.X, float64(v.surface(e.X, e.Z)), e.Z}
	if e.OnRoute {
		var heading float64
		var found bool
		if floor, heading, found = v.onRoute(e.Distance); !found {
			return errors.New("the world has no protected route in a volume to stand on; use --eye")
		}
		e.Heading += heading
	}
	v.x, v.y, v.z = floor.x, float32(floor.y)+float32(e.Height), floor.z
	v.sin, v.cos = math.Sincos(e.Heading * math.Pi / 180)
	eye := vector{v.x, float64(v.y), v.z}
	depth := v.buried(eye)
	if v.rock != nil {
		p := v.rock.probe()
		depth, v.lamp = p.depth(eye), unit(1.3-4*p.daylight(eye))
	}
	if depth > 0 {
		return fmt.Errorf("the eye is in rock at x %.1f, y %.1f, z %.1f m; raise it, or move it into a cave", eye.x, eye.y, eye.z)
	}
	return nil
}

// onRoute finds a place on the first route's floor, and the heading onward. Beyond its ends the route runs straight on over the ground.
func (s *scene) onRoute(distance float64) (floor vector, heading float64, found bool) {
	const lookAhead = 7
	if s.rock == nil {
		return floor, 0, false
	}
	operators := s.rock.field.Plan().Operators()
	i := slices.IndexFunc(operators, func(o ops.Operator) bool { return o.Op == ops.Route })
	if i < 0 {
		return floor, 0, false
	}
	floor, within := alongRoute(operators[i], distance)
	if !within {
		floor.y = float64(s.surface(floor.x, floor.z))
	}
	ahead, _ := alongRoute(operators[i], distance+lookAhead)
	return floor, math.Atan2(ahead.x-floor.x, floor.z-ahead.z) * 180 / math.Pi, true
}

func alongRoute(o ops.Operator, distance float64) (at vector, within bool) {
	point := func(i int) vector { return vector{metres(o.X[i]), metres(o.Y[i]), metres(o.Z[i])} }
	at = point(0)
	for i := 1; i < len(o.X); i++ {
		step := point(i).step(at, -1)
		length := norm(step.x, step.z) + 1e-9
		if distance <= length || i == len(o.X)-1 {
			return at.step(step, distance/length), distance >= 0 && distance <= length
		}
		at, distance = point(i), distance-length
	}
	return at, true
}

// castRock redraws the rays of a column that the volume bears on. A pixel's four rays share their shading where they meet the same surface.
func (c *caster) castRock(band *strip, col int, p *probe) {
	eye := vector{c.x, float64(c.y), c.z}
	underground := c.buried(eye) > 0
	for row := range c.rows {
		i, twin, slope := col*c.rows+row, col&^1*c.rows+row&^1, c.slopeOf(row)
		ray := vector{c.dx, float64(slope), c.dz}
		stretch, d := math.Sqrt(ray.dot(ray)), ray.unit()
		open := min(float64(band.distances[i]), c.reach) * stretch
		if underground {
			open = 0
		}
		first, last := p.crossing(eye, d, 0, open+1)
		t, hit := open, band.distances[i] < math.MaxFloat32
		if first < last || underground {
			first = min(first, open) // or a ray that lands just short of the regions would set out in rock
			// A pixel's other rays set out from a little short of what its first ray met.
			if near := float64(band.distances[twin]) * stretch; twin != i && near < c.reach && p.depth(eye.step(d, 0.95*near)) <= 0 {
				first = max(first, 0.95*near)
			}
			t, hit = p.march(eye, d, first, open, c.reach*stretch, 0.08)
		} else if first, last = p.crossing(eye.step(d, t), toSun, 0, math.Inf(1)); !hit || first > last {
			continue // the volume neither hides this nor shades it
		}
		if !hit {
			if band.distances[i] < math.MaxFloat32 {
				band.distances[i], band.colours[i] = math.MaxFloat32, c.beyond(slope)
			}
			continue
		}
		distance := float32(t / stretch)
		band.distances[i] = distance
		if twin != i && abs(band.distances[twin]-distance) < distance/60 {
			band.colours[i] = band.colours[twin]
		} else {
			band.colours[i] = c.shadeRock(p, eye.step(d, t), d, distance, slope)
		}
	}
}

// shadeRock passes smoothly from the ground's look to the volume's, as a surface leaves the ground.
func (c *caster) shadeRock(p *probe, at, d vector, distance, slope float32) colour {
	// Water lies on the ground, and hides the rock beneath it.
	if ground := c.height(at.x, at.z); c.depth(at.x, at.z, ground) > 0 && c.y > ground && abs(c.buried(at)) < asGround {
		return c.shade(distance, slope, true)
	}
	footprint := 1.5 * distance / c.focal
	east, south := c.slope(at.x, at.z, max(0.6*c.ground.step, float64(footprint)/2))
	normal, albedo := vector{float64(-east), 1, float64(-south)}.unit(), c.groundColour(at.x, at.z, float32(at.y), footprint, east, south)
	sun, sky := c.lit(at.x, at.z)
	open := float32(1)
	if off := abs(c.buried(at)) * float32(normal.y); p.find(at.in(brickSize)) != nil {
		own, changed := p.normal(at), smooth(2*off/asGround-0.4)
		normal = normal.step(own.step(normal, -1), float64(changed)).unit()
		stone, share := p.stone(at, normal)
		grain, cliff := c.weathering(at, normal, footprint), smooth(root(east*east+south*south)-1)
		stone = stone.times(grain)
		// Without a material, the ground's cover holds only on what faces upward near the surface, and on a cliff.
		if share < 1 && cliff > 0 {
			stone = stone.towards(c.groundColour(at.x, at.z, float32(at.y), saturated, east, south).times(grain), cliff*(1-share))
		}
		albedo = albedo.towards(stone, max(share, changed*smooth(off-0.3), changed*smooth(2-3*float32(own.y))))
		sun, sky, open = mix(sun, 1, smooth(off-0.3)), mix(sky, 1, smooth(off/2)), mix(1, p.openness(at, own), changed)
		normal = c.roughened(at, normal, changed*faded(0.06, footprint))
	}
	if sun > 0 && (normal.dot(toSun) < 0 || p.hidden(at.step(normal, 0.25), toSun, 4*skyReach, 0.15)) {
		sun = 0
	}
	// Light that has bounced reaches farther in than the sky does.
	day := p.daylight(at.step(normal, 0.7))
	day = (day + root(day)) / 2
	light := lightOn(float32(normal.x), float32(normal.y), float32(normal.z), sun, sky*day*open)
	light = light.plus(sunLight.scale(0.3 * day * (1 - day) * open))
	if c.lamp > 0 {
		light = light.plus(lampLight.scale(c.lamp * c.lampOn(p, at, normal, d, open) * (1 - day)))
	}
	return c.hazed(albedo.times(light.plus(skyLight.scale(0.012*open))), distance)
}

// roughened tilts a normal by the grain of the rock.
func (s *scene) roughened(at, normal vector, strength float32) vector {
	if strength == 0 {
		return normal
	}
	bump := func(at vector) float32 {
		return s.mottle(vector{at.x, 1.7 * at.y, at.z}, normal, 5) + 0.2*s.mottle(at, normal, 19)
	}
	here := bump(at)
	rise := func(d vector) float64 { return float64(bump(at.step(d, 0.04)) - here) }
	return normal.step(vector{rise(vector{x: 1}), rise(vector{y: 1}), rise(vector{z: 1})}, float64(-1.1*strength)).unit()
}

// lampOn is the headlamp's light. The lamp is a little aside from the eye, or nothing would have a shadow.
func (c *caster) lampOn(p *probe, at, normal, d vector, open float32) float32 {
	lamp := vector{c.x + 0.3*c.cos, float64(c.y) + 0.25, c.z + 0.3*c.sin}
	back := lamp.step(at, -1)
	distance, toLamp := math.Sqrt(back.dot(back)), back.unit()
	direct := unit(float32(normal.dot(toLamp)))
	if _, hidden := p.march(at.step(normal, 0.12), toLamp, 0.2, 0, distance-1, 0.15); hidden {
		direct = 0
	}
	beam := 0.25 + 0.75*smooth(3.3*float32(d.x*c.sin-d.z*c.cos)-2.3)
	return (0.85*direct*beam + 0.15) * open / float32(1+distance*distance/(lampReach*lampReach))
}
