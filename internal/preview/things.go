package preview

import (
	"math"
	"slices"

	"github.com/pcgd/pcgd/field"
)

// shape is how a thing is drawn. From above, later shapes cover earlier ones.
type shape uint8

const (
	rock shape = iota
	bush
	tree
	conifer
	shapes
)

var (
	shapeNames = []string{"rock", "bush", "tree", "conifer"}
	// girth is each shape's radius, as a share of its height.
	girth = [shapes]float32{0.85, 0.7, 0.38, 0.22}
)

// thing is a scattered tree or rock.
type thing struct {
	x, z         float64
	size, radius float32
	colour       colour
	seed         uint32
	shape        shape
}

func (s *scene) addThings(t field.Table) {
	ids, colours, names := column(t, "id", field.IntColumn), column(t, "colour", field.IntColumn), column(t, "shape", field.TextColumn)
	xs, zs, sizes := column(t, "x_mm", field.IntColumn), column(t, "z_mm", field.IntColumn), column(t, "size_mm", field.IntColumn)
	if slices.Contains([]*field.Column{ids, colours, names, xs, zs, sizes}, nil) {
		return
	}
	s.things = slices.Grow(s.things, t.Rows)
	for i, id := range ids.Ints {
		seed, size, kind := uint32(id^id>>32), float32(sizes.Ints[i])/1000, shape(max(slices.Index(shapeNames, names.Texts[i]), 0))
		x, z := float64(xs.Ints[i])/1000, float64(zs.Ints[i])/1000
		if size <= 0 || !s.ground.holds(x, z) {
			continue
		}
		c := rgb(colours.Ints[i]).scale(1 + 0.22*hash(seed, 1))
		if kind != rock {
			c.r *= 1 + 0.2*hash(seed, 2)
		}
		s.things = append(s.things, thing{x, z, size, size * girth[kind] * (1 + 0.15*hash(seed, 3)), c, seed, kind})
	}
}

// span is the whole numbers from low to high that are at least first and below end.
func span(low, high float32, first, end int) (int, int) {
	// Conversion truncates, so both are taken from where they are not negative.
	return end - int(clamp(float32(end)-low, 0, float32(end-first))), first + int(clamp(high+1-float32(first), 0, float32(end-first)))
}

func (f frame) place(t *thing) (col, row, radius float32) {
	k := 1 / f.step
	return float32((t.x - f.x) * k), float32((t.z - f.z) * k), t.radius * float32(k)
}

// longest is the length of the longest shadow, as a multiple of a thing's height.
const longest = 2.5

// byBand lists, for each band of a frame's rows, the things whose crowns or shadows may touch it.
func (s *scene) byBand(f frame) [][]*thing {
	bands := make([][]*thing, (f.rows+bandRows-1)/bandRows)
	for i := range s.things {
		t := &s.things[i]
		x, z, radius := f.place(t)
		around := 1.5*radius + 1.5
		reach := around + longest*t.size/float32(f.step)
		if top, bottom := span(z-around, z+reach, 0, f.rows); top < bottom && x-around <= float32(f.cols) && x+reach >= 0 {
			for band := top / bandRows; band*bandRows < bottom; band++ {
				bands[band] = append(bands[band], t)
			}
		}
	}
	return bands
}

// shadeUnderThings adds the things' shadows to a band's rows, each cast on the plane of the ground at its foot.
func (s *scene) shadeUnderThings(r *relief, first, end int) {
	const diagonal = math.Sqrt2 / 2
	perMetre := float32(1 / r.step)
	for _, t := range r.things[first/bandRows] {
		x, z, radius := r.place(t)
		tall, around := t.size*perMetre, 1.5*radius+0.5
		east, south := s.slope(t.x, t.z, float64(t.size))
		length := tall/clamp(sunSlope+(east+south)*diagonal, 1.0/longest, 10) + 0.5
		reach, small := max(length*diagonal+radius*0.5+0.5, around), unit(2*radius)
		top, bottom := span(z-around, z+reach, first, end)
		westmost, eastmost := span(x-around, x+reach, 0, r.cols)
		half, perArea, perLength, sharpness := (around+0.5)/diagonal, 1/(around*around), diagonal/length, 1/(1+0.15*radius)
		for row := top; row < bottom; row++ {
			axis, sky, sun := x+float32(row)-z, r.sky.values[row*r.cols:][:r.cols], r.sun.values[row*r.cols:][:r.cols]
			left, right := span(axis-half, axis+half, westmost, eastmost)
			for col := left; col < right; col++ {
				dx, dz := float32(col)-x, float32(row)-z
				sky[col] *= 1 - 0.35*small*positive(1-(dx*dx+dz*dz)*perArea)
				along, aside := (dx+dz)*perLength, abs(dx-dz)*diagonal
				if along < -0.1 || along > 1 || aside > radius+1 {
					continue
				}
				width := radius * t.shape.outline(along)
				if radius > 3 && t.shape != rock {
					width *= 1 + 0.3*s.grain.at(float64(dx/radius*7)+float64(t.seed&255), float64(dz/radius*7))
				}
				shade := (width-aside)*sharpness + 0.5
				sun[col] *= 1 - 0.88*small*(positive(shade)-positive(shade-1))
			}
		}
	}
}

// outline is a shape's width at some share of its height, as a share of its radius.
func (k shape) outline(up float32) float32 {
	switch {
	case k < tree:
		return root(unit(1 - up*up))
	case k == conifer && up > 0.1:
		return (1 - up) * (1 / 0.9)
	case k == tree && up > 0.22:
		return root(unit(1 - (up-0.6)*(up-0.6)*(1/0.16)))
	default:
		return 0.06
	}
}

// paintCrowns draws the things from above, over a band's rows.
func (s *scene) paintCrowns(r *relief, canvas []colour, first, end int) {
	var layers [shapes][]*thing
	for _, t := range r.things[first/bandRows] {
		layers[t.shape] = append(layers[t.shape], t)
	}
	for _, t := range slices.Concat(layers[:]...) {
		x, z, radius := r.place(t)
		left, right := span(x-1.25*radius-0.5, x+1.25*radius+0.5, 0, r.cols)
		top, bottom := span(z-1.25*radius-0.5, z+1.25*radius+0.5, first, end)
		if left >= right || top >= bottom {
			continue
		}
		sun, small, detail := s.sunOn(t, r), unit(2*radius), unit(radius/3-0.5)
		for row := top; row < bottom; row++ {
			for col := left; col < right; col++ {
				u, v := (float32(col)-x)/radius, (float32(row)-z)/radius
				out, leaf, clump := root(u*u+v*v), float32(0), float32(0)
				if detail > 0 {
					leaf, clump = s.texture(t, u, v)
					leaf, clump = leaf*detail, clump*detail
				}
				if radius > 12 {
					fine, tilt := s.texture(t, 3*u+9, 3*v)
					leaf, clump = 0.8*leaf+0.5*fine, 0.8*clump+0.6*tilt
				}
				cover := small * unit((1+0.3*leaf-out)*radius+0.5)
				if cover == 0 {
					continue
				}
				up := root(clamp(1-0.8*out*out, 0.1, 1))
				if t.shape == conifer {
					u, v, up = 0.75*u/(out+0.15), 0.75*v/(out+0.15), 0.66
				}
				light := lightOn(0.85*u-clump, up, 0.85*v-clump, sun, 1-0.3*unit(out)).scale(1.25 + 0.7*leaf)
				at := &canvas[(row-first)*r.cols+col]
				*at = at.towards(t.colour.times(light), cover)
			}
		}
	}
}

// texture gives the unevenness of a thing's surface, and how that tilts it towards the sun.
func (s *scene) texture(t *thing, u, v float32) (leaf, clump float32) {
	k := [shapes]float64{1.6, 4, 4.5, 6}[t.shape]
	x, z := k*float64(u)+float64(t.seed&255), k*float64(v)+float64(t.seed>>8&255)
	leaf = s.grain.at(x, z)
	return leaf, 0.7 * (s.grain.at(x+0.6, z+0.6) - leaf)
}

// sunOn is how much sun reaches the upper part of a thing.
func (s *scene) sunOn(t *thing, r *relief) float32 {
	d := float64(t.size)*0.6 + r.step
	return 0.1 + 0.9*max(r.bare.at(t.x, t.z), r.bare.at(t.x-d, t.z-d))
}
