package preview

import (
	"context"
	"image"
	"math"
	"slices"
	"sort"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/layout"
)

const (
	eyePixels = 1280
	halfView  = 0.66 // the tangent of half the horizontal field of view
	caveView  = 1    // the same among caves, where everything is near
	nearest   = 0.25 // nothing closer is drawn
	nearSide  = 320  // of the square that has finer shadows

	probeColumns = 24 // from which the pitch and the sea are decided
)

var (
	horizonColour = colour{0.62, 0.75, 0.88}
	zenithColour  = colour{0.09, 0.28, 0.66}
	cutColour     = rgb(0x4A4038)
)

// view is a camera that pitches by shifting its lens. Each column of pixels so stays in one
// upright plane, and is drawn from one profile of the ground.
type view struct {
	*scene
	x, z       float64
	y          float32
	sin, cos   float64 // of the heading
	cols, rows int     // rays, at twice the picture's pixels
	focal      float32 // in rays
	top        float32 // the slope of the top row
	horizon    float32 // the slope at which the sky begins
	reach      float64 // to the farthest corner of the world
	haze       float32 // the distance over which half of a colour is lost
	atSea      bool    // whether open water lies all about the world
	seaLevel   float32
	near, far  *relief
	lamp       float32 // how bright the headlamp is, up to 1
}

// station is a point of a profile. Distances are along the heading.
type station struct{ distance, height float32 }

func (s *scene) perspective(ctx context.Context, o Options, gameplay *layout.Layout) (*image.RGBA, error) {
	width := o.Size
	if width == 0 {
		width = eyePixels
	}
	picture := image.NewRGBA(image.Rect(0, 0, width, width*9/16))
	v := &view{scene: s, cols: 2 * width, rows: 2 * picture.Rect.Dy(), focal: float32(width) / halfView}
	err := v.stand(*o.Eye)
	if err != nil {
		return nil, err
	}
	height := float64(v.y - s.surface(v.x, v.z))
	g := s.ground.frame
	v.reach = math.Hypot(max(v.x-g.x, g.east()-v.x), max(v.z-g.z, g.south()-v.z))
	v.haze = float32(max(5*v.reach, 6000))
	if height < 0 || o.Eye.OnRoute {
		v.focal = float32(width) / caveView
	}
	probes := v.trace(0, v.cols, (v.cols-1)/probeColumns)
	v.findSea(probes)
	if v.top = 1.2 * float32(v.rows) / 2 / v.focal; height > 0 && !o.Eye.OnRoute {
		v.aim(probes, height)
	}
	if v.far, err = s.relief(ctx, g.whole(min(max(g.cols, g.rows, minPixels), 2049))); err != nil {
		return nil, err
	}
	if f, ok := g.part(Crop{v.x + 0.4*nearSide*v.sin, v.z - 0.4*nearSide*v.cos, nearSide}, 1281); ok && height < nearSide/2 {
		if v.near, err = s.relief(ctx, f); err != nil {
			return nil, err
		}
	}
	figures, beams, film := v.figures(), v.beams(gameplay), theFilm()
	return picture, s.bands(ctx, v.cols, func(first, end int) {
		band := strip{first, end, make([]colour, (end-first)*v.rows), make([]float32, (end-first)*v.rows)}
		casters := v.trace(first, end, 1)
		for i, c := range casters {
			c.cast(&band, i)
		}
		if v.rock != nil {
			p := v.rock.probe()
			for i, c := range casters {
				c.castRock(&band, i, p)
			}
		}
		for i, c := range casters {
			for b := range beams {
				c.paintBeam(&band, i, &beams[b])
			}
		}
		for i := range figures {
			v.paintFigure(&band, &figures[i])
		}
		for col := first; col < end; col += 2 {
			left, right := band.colours[(col-first)*v.rows:], band.colours[(col-first+1)*v.rows:]
			for row := 0; row < v.rows; row += 2 {
				film.expose(picture.Pix[picture.PixOffset(col/2, row/2):], left[row].plus(left[row+1]).plus(right[row]).plus(right[row+1]).scale(0.25))
			}
		}
	})
}

// strip is some columns of rays, each from the top down.
type strip struct {
	first, end int
	colours    []colour
	distances  []float32
}

func (s *scene) surface(x, z float64) float32 {
	h := s.height(x, z)
	return h + s.depth(x, z, h)
}

// aim leaves a little sky above the skyline, as far as that keeps the foreground in view.
func (v *view) aim(probes []*caster, height float64) {
	skyline, lowest := float32(-2), float32(0)
	for _, c := range probes {
		if len(c.profile) == 0 {
			continue
		}
		highest := float32(-2)
		for _, p := range c.profile {
			highest = max(highest, (p.height-v.y)/p.distance)
		}
		skyline, lowest = max(skyline, highest), min(lowest, highest)
	}
	// Where no sea runs on to the true horizon, the sky comes down to the world's edge.
	if !v.atSea {
		v.horizon = min(max(lowest, skyline-0.2), 0)
	}
	half := float32(v.rows) / 2 / v.focal
	v.top = clamp(skyline+0.12, mix(half*0.8, -0.3, unit(float32(height/(height+60)))), 1.55*half)
}

// caster draws one column.
type caster struct {
	*view
	dx, dz      float64 // the column's step in the world for each metre of distance
	next, leave float64 // the distances of the next station, and of the world's far edge
	profile     []station
	weights     []float32
}

func (c *caster) point(distance float32) (x, z float64) {
	return c.x + c.dx*float64(distance), c.z + c.dz*float64(distance)
}

// trace finds the profiles of some columns. They advance together, and so read the same memory.
func (v *view) trace(first, end, stride int) (casters []*caster) {
	for col := first; col < end; col += stride {
		casters = append(casters, v.caster(col))
	}
	for going := true; going; {
		going = false
		for _, c := range casters {
			if d := c.next; d < c.leave {
				c.add(d)
				if c.next += max(min(d/32, v.ground.step/2), d/600); c.next >= c.leave {
					c.add(c.leave)
				}
				going = true
			}
		}
	}
	return casters
}

func (c *caster) add(distance float64) {
	c.profile = append(c.profile, station{float32(distance), c.surface(c.point(float32(distance)))})
}

func (v *view) caster(col int) *caster {
	c := &caster{view: v, weights: make([]float32, len(v.materials)), profile: make([]station, 0, 2048)}
	aside := (float64(col) + 0.5 - float64(c.cols)/2) / float64(c.focal)
	c.dx, c.dz = c.sin+aside*c.cos, aside*c.sin-c.cos
	g := c.ground.frame
	c.next, c.leave = nearest, c.reach
	for _, axis := range [][3]float64{{g.x - c.x, g.east() - c.x, c.dx}, {g.z - c.z, g.south() - c.z, c.dz}} {
		a, b := axis[0]/(axis[2]+1e-12), axis[1]/(axis[2]+1e-12)
		c.next, c.leave = max(c.next, min(a, b)), min(c.leave, max(a, b))
	}
	return c
}

func (c *caster) slopeOf(row int) float32 { return c.top - (float32(row)+0.5)/c.focal }

// cast fills one column of a strip. The second column of a pixel is shaded only where it
// meets something else than the first did.
func (c *caster) cast(band *strip, col int) {
	colours, distances := band.colours[col*c.rows:][:c.rows], band.distances[col*c.rows:][:c.rows]
	row := c.rows - 1
	borrowed := func() bool {
		beside := (col-1)*c.rows + row
		if col%2 == 0 || abs(band.distances[beside]-distances[row]) > distances[row]/200 {
			return false
		}
		colours[row] = band.colours[beside]
		return true
	}
	for i, p := range c.profile {
		for ; row >= 0; row-- {
			slope := c.slopeOf(row)
			under := p.height - c.y - slope*p.distance
			if under < 0 {
				break
			}
			if i == 0 {
				colours[row], distances[row] = c.side(p, slope, under), p.distance
				continue
			}
			q := c.profile[i-1]
			over := c.y + slope*q.distance - q.height
			distances[row] = mix(q.distance, p.distance, unit(over/(over+under)))
			if !borrowed() {
				colours[row] = c.shade(distances[row], slope, true)
			}
		}
	}
	for ; row >= 0; row-- {
		if distances[row] = math.MaxFloat32; !borrowed() {
			colours[row] = c.beyond(c.slopeOf(row))
		}
	}
}

// side is the colour of a ray that passes under the world's near edge.
func (c *caster) side(edge station, slope, under float32) colour {
	x, z := c.point(edge.distance)
	if edge.distance <= nearest {
		return c.shade(edge.distance, slope, false)
	}
	if distance, ok := c.toSea(slope); ok && distance <= edge.distance {
		return c.shade(distance, slope, true)
	}
	if edge.height-under < c.base-float32(c.reach)/100 {
		return c.sky(slope - c.horizon)
	}
	return c.hazed(cutColour.scale(1+0.3*c.grain.at((x+z)/40, float64(edge.height-under))), edge.distance)
}

// beyond is the colour of a ray that leaves the world.
func (c *caster) beyond(slope float32) colour {
	if distance, ok := c.toSea(slope); ok {
		// Land at the edge may lie lower than the sea, which still begins beyond it.
		return c.shade(max(distance, 1.01*c.farEdge().distance), slope, true)
	}
	return c.sky(slope - c.horizon)
}

// farEdge is where the column leaves the world. One that misses the world has the place of the eye.
func (c *caster) farEdge() station {
	if len(c.profile) == 0 {
		return station{0, c.surface(c.x, c.z)}
	}
	return c.profile[len(c.profile)-1]
}

// findSea carries deep water on to the horizon if a third of the view leaves the world over it.
// It decides for every column at once, or each bay would stand in the sky as a band.
func (v *view) findSea(probes []*caster) {
	const deep = 3000 // millimetres
	var levels []float32
	for _, c := range probes {
		if edge := c.farEdge(); v.water != nil && v.water.at(c.point(edge.distance)) >= deep && edge.height < v.y {
			levels = append(levels, edge.height)
		}
	}
	if v.atSea = 3*len(levels) >= len(probes); v.atSea {
		v.seaLevel = slices.Min(levels)
	}
}

// toSea is the distance at which a ray comes down to the open sea.
func (v *view) toSea(slope float32) (float32, bool) {
	return (v.seaLevel - v.y) / slope, v.atSea && slope < 0
}

func (c *caster) sky(slope float32) colour {
	if slope <= 0 {
		return horizonColour.towards(colour{0.42, 0.5, 0.6}, unit(-slope*1.5))
	}
	sky := horizonColour.towards(zenithColour, slope/(slope+0.22))
	x, z := c.dx/float64(slope+0.08), c.dz/float64(slope+0.08)
	cloud := c.grain.at(x*1.3+90, z*1.3) + 0.45*c.grain.at(z*5, x*5) + 0.15*c.grain.at(x*19, z*19)
	return sky.towards(colour{1.05, 1.03, 1}, 0.7*smooth(cloud*1.2-0.1)*unit(slope*7))
}

func (v *view) hazed(c colour, distance float32) colour {
	d := distance / v.haze
	d *= 1.2 * d / (d + 0.07) // the foreground keeps its blacks
	return colour{mix(c.r, horizonColour.r, d/(d+1.5)), mix(c.g, horizonColour.g, d/(d+1.25)), mix(c.b, horizonColour.b, d/(d+0.95))}
}

// lit returns how much sun and sky reach a point of the ground.
func (v *view) lit(x, z float64) (sun, sky float32) {
	at := v.far.sun.locate(x, z)
	sun, sky = v.far.sun.in(at), v.far.sky.in(at)
	if n := v.near; n != nil && n.holds(x, z) {
		at, t := n.sun.locate(x, z), unit(float32(min(x-n.x, z-n.z, n.east()-x, n.south()-z))/16)
		sun, sky = mix(sun, n.sun.in(at), t), mix(sky, n.sky.in(at), t/2)
	}
	return sun, sky
}

// groundColour is the albedo of the ground, given its slope.
func (c *caster) groundColour(x, z float64, y, footprint, east, south float32) colour {
	var at cell
	for i, m := range c.materials {
		if i == 0 || m.step != c.materials[i-1].step {
			at = m.locate(x, z)
		}
		c.weights[i] = m.in(at)
	}
	// On a cliff the pattern stands upright, so that it does not smear down the face.
	if abs(east) > max(abs(south), 1) {
		x = 1.5 * float64(y)
	} else if abs(south) > 1 {
		z = 1.5 * float64(y)
	}
	return c.albedo(x, z, y, footprint, c.weights)
}

func (c *caster) shade(distance, slope float32, mirror bool) colour {
	x, z := c.point(distance)
	footprint, y := 1.5*distance/c.focal, c.height(x, z)
	east, south := c.slope(x, z, max(0.6*c.ground.step, float64(footprint)/2))
	albedo := c.groundColour(x, z, y, footprint, east, south)
	sun, sky := c.lit(x, z)
	seen := albedo.times(lightOnSlope(east, south, sun, sky))
	g, depth := &c.ground.frame, c.depth(x, z, y)
	offshore := float32(max(g.x-x, x-g.east(), g.z-z, z-g.south(), 0))
	if c.atSea {
		depth = max(depth, min(offshore, 3)) // beyond a dry edge too
	}
	if depth > 0 {
		water := submerged(albedo, depth*1.5+offshore/3).times(lightOn(0, 1, 0, 0.25+0.75*unit(sun+offshore/30), 1))
		if mirror {
			grazing := 1 - unit(-slope/root(1+slope*slope))
			grazing *= grazing
			ripple := 0.04*c.grain.at(x*3, z*3)*faded(0.1, footprint) + 0.02*c.grain.at(z/2, x/2)*faded(1, footprint)
			water = water.towards(c.reflected(station{distance, y + depth}, abs(ripple-slope)), 0.02+0.6*grazing*grazing*grazing)
		}
		seen = seen.towards(water, unit(depth/0.06))
	}
	if c.holes != nil {
		seen = seen.towards(holeColour, c.holes.at(x, z)/field.MaskOne)
	}
	return c.hazed(seen, distance)
}

// reflected follows a ray from the water up through the column's profile.
func (c *caster) reflected(from station, slope float32) colour {
	const stride = 5
	top := c.base + 65535*c.rise
	for i := sort.Search(len(c.profile), func(i int) bool { return c.profile[i].distance > from.distance }) + stride; i < len(c.profile); i += stride {
		p := c.profile[i]
		y := from.height + 0.05 + slope*(p.distance-from.distance)
		if y > top {
			break
		}
		if y < p.height {
			return c.shade(p.distance, slope, false)
		}
	}
	return c.sky(slope)
}
