package preview

import (
	"cmp"
	"slices"
)

// figure is a thing as the camera sees it. Its sizes are in rays.
type figure struct {
	*thing
	distance   float32
	col, foot  float32
	tall, wide float32 // wide is its radius
	steep      float32 // how far it is looked down on, as a slope
	sun        float32
}

// figures lists the things in view, nearest first, so that most of what is hidden is never shaded.
func (v *view) figures() (all []figure) {
	for i := range v.things {
		t := &v.things[i]
		dx, dz := t.x-v.x, t.z-v.z
		distance := float32(dx*v.sin - dz*v.cos)
		// A tree right before the eye would hide everything.
		if distance < 1 || t.shape >= tree && float32(dx*dx+dz*dz) < 6*t.size*t.size && v.y < v.height(t.x, t.z)+2*t.size {
			continue
		}
		k, drop := v.focal/distance, v.y-v.height(t.x, t.z)
		f := figure{t, distance, float32(v.cols)/2 + float32(dx*v.cos+dz*v.sin)*k, v.top*v.focal + drop*k, t.size * k, t.radius * k, unit(drop / distance), 0}
		if f.col+2*f.wide > 0 && f.col-2*f.wide < float32(v.cols) {
			f.sun = v.sunOn(t, v.far)
			all = append(all, f)
		}
	}
	slices.SortStableFunc(all, func(a, b figure) int { return cmp.Compare(a.distance, b.distance) })
	return all
}

var barkColour = rgb(0x54443A)

func (v *view) paintFigure(band *strip, f *figure) {
	left, right := span(f.col-1.4*f.wide, f.col+1.4*f.wide, band.first, band.end)
	if left >= right {
		return
	}
	top, bottom := span(f.foot-1.15*f.tall, f.foot+0.25*f.tall, 0, v.rows)
	sin, cos, front := float32(v.sin), float32(v.cos), f.distance-0.5*f.radius
	for col := left; col < right; col++ {
		for row := top; row < bottom; row++ {
			i := (col-band.first)*v.rows + row
			if band.distances[i] <= front {
				continue
			}
			p, ok := v.partOf(f, (float32(col)-f.col)/f.wide, (f.foot-float32(row))/f.tall)
			if !ok {
				continue
			}
			back := root(unit(1 - p.right*p.right - p.up*p.up))
			up, back := p.up+back*f.steep*0.6, back-p.up*f.steep*0.6
			light := lightOn(p.right*cos-back*sin, clamp(up, -1, 1), p.right*sin+back*cos, f.sun*p.open, 0.35+0.65*p.open)
			if f.shape != rock {
				light = light.plus(sunLight.scale((0.06 + 0.16*f.sun) * p.open)) // leaves pass light through
			}
			band.colours[i], band.distances[i] = v.hazed(p.colour.times(light), f.distance), front
		}
	}
}

// part is a point on a figure.
type part struct {
	colour    colour
	right, up float32 // of its normal
	open      float32 // how much light gets in to it
}

// partOf finds what lies u radii to the right of a figure's axis, at the share h of its height.
func (v *view) partOf(f *figure, u, h float32) (part, bool) {
	if abs(u) > f.shape.outline(clamp(h-0.12, 0.11, 0.9))+0.5 && f.shape == conifer {
		return part{}, false
	}
	leaf, clump := v.texture(f.thing, u, -h*f.size/f.radius)
	var fine float32
	if f.wide > 12 {
		fine, _ = v.texture(f.thing, 5*u, 5*h*f.size/f.radius)
	}
	if f.wide > 50 {
		finer, _ := v.texture(f.thing, 17*u, 17*h*f.size/f.radius)
		fine = 0.7*fine + 0.8*finer
	}
	switch f.shape {
	case conifer:
		// Tiers of boughs, each drooping at its tips.
		tier := (h+0.05*abs(u)+0.03*leaf)*9 + float32(f.seed&7)/8 + 9
		tier -= float32(int(tier))
		width := (1 - h) / 0.88 * (1.1 - 0.4*tier + 0.25*leaf + 0.25*fine)
		if h > 0.12-0.08*f.steep+0.04*leaf && h < 1 && abs(u) < width {
			return part{f.colour.scale(1 + 0.3*leaf + 0.6*fine), 0.8 * u / width, 0.45, unit(0.5 + 0.5*h + 0.4*(0.5-tier) + 0.3*leaf)}, true
		}
	case rock:
		if up := max(h, 0); max(abs(u)+0.35*up, up+0.3*u*hash(f.seed, 4), 0.72*(abs(u)+up)) < 0.95+0.3*leaf+0.05*fine {
			facet := func(v float32) float32 { return float32(int(v*3+8.5)-8) / 3 }
			return part{f.colour.scale(1 + 0.15*leaf + 0.3*fine), 0.7 * facet(u+0.6*leaf), 0.75 * facet(up+0.2+2*clump), unit(0.6 + h)}, true
		}
	default:
		up := (h - 0.6) / 0.4
		if f.shape == bush {
			up = (h - 0.35) / 0.65
		}
		if u*u+up*up < 0.9+0.7*leaf+0.45*fine {
			return part{f.colour.scale(1 + 0.25*leaf + 0.6*fine), 0.7 * u, 0.65*up + 0.15 + clump, unit(0.7 + 0.3*up + 0.4*leaf + 0.3*fine)}, true
		}
	}
	if trunk := 0.075 * (1 - 0.5*h); f.shape >= tree && h < 0.5 && abs(u) < trunk {
		return part{barkColour.scale(1 + 0.5*fine), 0.9 * u / trunk, 0, 0.6}, true
	}
	return part{}, false
}
