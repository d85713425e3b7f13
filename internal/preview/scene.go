package preview

import (
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/world"
)

// The outputs that pictures know by name.
const (
	waterOutput = "water"
	holesOutput = "holes"
)

// scene is a world, ready to be drawn.
type scene struct {
	workers      int
	ground       *layer[uint16]
	base, rise   float32 // the height of code 0, and of one code
	exaggeration float32 // of slopes, for lighting
	materials    []material
	palette      map[int64]colour // by id
	water        *layer[int32]
	holes        *layer[uint16]
	things       []thing
	rock         *bedrock // nil without a volume, and from above
	widest       int      // samples in the longest row of any layer
	grain        *grain
}

type material struct {
	*layer[uint16]
	colour colour
}

func newScene(w *world.World, workers int) *scene {
	return &scene{
		workers: max(workers, 1), ground: newLayer(gridFrame(w.Codes.Grid), w.Codes.Values), widest: w.Codes.Cols + 4,
		base: float32(w.Range.Min) / 1000, rise: float32(float64(w.Range.Max)-float64(w.Range.Min)) / 1000 / 65535,
		exaggeration: 1, palette: map[int64]colour{}, grain: theGrain(),
	}
}

// furnish takes what pictures can show from a world's outputs, and passes over the rest.
func (s *scene) furnish(w *world.World) {
	find := func(name string, kind field.Kind) (field.Field, bool) {
		i := slices.IndexFunc(w.Outputs, func(o world.Output) bool {
			return o.Name == name && o.Kind == kind && o.Grid.Cols > 1 && o.Grid.Rows > 1
		})
		if i < 0 {
			return field.Field{}, false
		}
		s.widest = max(s.widest, w.Fields[i].Grid.Cols)
		return w.Fields[i], true
	}
	if f, ok := find(waterOutput, field.KindHeight); ok {
		s.water = layerOf[int32](f)
	}
	if f, ok := find(holesOutput, field.KindMask); ok {
		s.holes = layerOf[uint16](f)
	}
	for _, f := range w.Fields {
		if f.Kind != field.KindRecords {
			continue
		}
		table, err := field.ParseTable(f.Data)
		var palette []records.Material
		switch {
		case err != nil:
		case table.Type == records.Instance{}.RecordType():
			s.addThings(table)
		case table.Unpack(&palette) == nil:
			for _, m := range palette {
				s.palette[m.ID] = rgb(m.Colour)
				if f, ok := find(m.Name, field.KindMask); ok {
					s.materials = append(s.materials, material{layerOf[uint16](f), rgb(m.Colour)})
				}
			}
		}
	}
}

func column(t field.Table, name string, kind field.ColumnType) *field.Column {
	for i, c := range t.Columns {
		if c.Name == name && c.Type == kind {
			return &t.Columns[i]
		}
	}
	return nil
}

func (s *scene) height(x, z float64) float32 { return s.base + s.rise*s.ground.at(x, z) }

// slope is the ground's rise to the east and to the south, over twice reach.
func (s *scene) slope(x, z, reach float64) (east, south float32) {
	k := s.rise / float32(2*reach)
	return k * (s.ground.at(x+reach, z) - s.ground.at(x-reach, z)), k * (s.ground.at(x, z+reach) - s.ground.at(x, z-reach))
}

// depth is how deep water stands over a point of the ground. It interpolates the water's
// level rather than its depth, so that shores follow the ground and not a coarser grid.
func (s *scene) depth(x, z float64, ground float32) float32 {
	if s.water == nil {
		return 0
	}
	c := s.water.locate(x, z)
	mean := s.water.in(c) / 1000
	if mean <= 0 {
		return 0
	}
	west, north := s.water.x+float64(c.index%s.water.cols)*s.water.step, s.water.z+float64(c.index/s.water.cols)*s.water.step
	var level, wet float32
	for corner, weight := range [4]float32{(1 - c.u) * (1 - c.v), c.u * (1 - c.v), (1 - c.u) * c.v, c.u * c.v} {
		dx, dz := corner&1, corner>>1
		if d := s.water.values[c.index+dx+dz*s.water.cols]; d > 0 {
			level += weight * (float32(d)/1000 + s.height(west+float64(dx)*s.water.step, north+float64(dz)*s.water.step))
			wet += weight
		}
	}
	return clamp(level/wet-ground, 0, mean*8*wet)
}

// faded is how much shows of a pattern whose texels have that size, in a pixel of that footprint.
func faded(texel, footprint float32) float32 { return unit(1.5 - 0.5*footprint/texel) }

func (s *scene) tint(y float32) colour { return heightTint.at((y - s.base) / (65535*s.rise + 1e-9)) }

// albedo is the colour of dry ground. Weights has one for each material, and x and z place the pattern.
func (s *scene) albedo(x, z float64, y, footprint float32, weights []float32) colour {
	if len(weights) == 0 {
		return s.tint(y)
	}
	near := faded(0.5, footprint)
	var sum colour
	var total float32
	for i, w := range weights {
		if w < field.MaskOne/64 {
			continue
		}
		if w /= field.MaskOne; near > 0 && w < 0.95 {
			w *= clamp(1+1.1*near*s.grain.at(x*2.6+float64(41*i), z*2.6+float64(67*i)), 0.1, 2)
		}
		w *= w * mix(1, w, near)
		sum, total = sum.plus(s.materials[i].colour.scale(w)), total+w
	}
	c := sum.scale(1 / total)
	if total == 0 {
		c = s.tint(y)
	}
	broad := s.grain.at(x*(1/3.7), z*(1/3.7)) * faded(8, footprint)
	light := 0.17 * broad
	if near > 0 {
		light += 0.2 * near * s.grain.at(z*1.7, x*1.7)
		if k := faded(0.1, footprint); k > 0 {
			light += 0.3 * k * s.grain.at(x*11, z*11)
		}
		if k := faded(0.015, footprint); k > 0 {
			light += 0.5 * k * s.grain.at(z*67, x*67)
		}
	}
	// Snow and pale sand are more even than grass and rock.
	even := 1 - unit(c.g)
	return c.times(colour{1 + even*(light+0.1*broad), 1 + even*light, 1 + even*(light-0.04*broad)})
}

var (
	shallowWater = rgb(0x3C8486)
	deepWater    = rgb(0x163E60)
	holeColour   = rgb(0x0C0A0A)
)

// submerged is the colour of a bed seen through water, which takes red first.
func submerged(bed colour, depth float32) colour {
	body := shallowWater.towards(deepWater, depth/(depth+3))
	through := 0.55 / (1 + depth*(1.2+0.3*depth))
	return body.towards(bed.times(colour{0.42, 0.78, 0.76}), through)
}
