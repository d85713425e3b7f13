package export

import (
	"context"
	"math"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/world"
)

// Paint colours vertices by a world's materials and water, or else by height. Any goroutine may use it.
type Paint struct {
	low, span float64 // of the ground, in metres
	weights   []field.Raster[uint16]
	colours   []colour         // of each of weights
	ids       []int64          // likewise
	byID      map[int64]colour // every material, with weights or without
}

// colour is linear red, green and blue, as glTF wants them.
type colour [3]float64

func linear(code int64) (c colour) {
	for i := range c {
		c[i] = math.Pow(float64(code>>(16-8*i)&255)/255, 2.2)
	}
	return c
}

func (c colour) towards(d colour, t float64) colour {
	return colour{c[0] + (d[0]-c[0])*t, c[1] + (d[1]-c[1])*t, c[2] + (d[2]-c[2])*t}
}

var (
	byHeight    = []colour{linear(0x547C52), linear(0x9EA46C), linear(0xAA9672), linear(0xD6D2CC)}
	waterColour = linear(0x2A6074)
	rockColour  = linear(0x8A8278) // of a volume, away from the ground, where it names no material
)

// PaintOf takes the colours of a world in memory.
func PaintOf(w *world.World) *Paint {
	p, _ := newPaint(&w.Manifest, func(i int) (field.Field, error) { return w.Fields[i], nil })
	return p
}

// ReadPaint reads the colours of a world on disk.
func ReadPaint(ctx context.Context, r *world.Reader) (*Paint, error) {
	return newPaint(&r.Manifest, func(i int) (field.Field, error) { return r.Field(ctx, r.Outputs[i].Name) })
}

func newPaint(m *world.Manifest, output func(i int) (field.Field, error)) (*Paint, error) {
	p := &Paint{low: float64(m.Range.Min) / 1000, span: max(1, float64(m.Range.Max)-float64(m.Range.Min)) / 1000}
	var palette []records.Material
	for i, o := range m.Outputs {
		if o.Kind != field.KindRecords {
			continue
		}
		f, err := output(i)
		if err != nil {
			return nil, err
		}
		var materials []records.Material
		if table, err := field.ParseTable(f.Data); err == nil && table.Unpack(&materials) == nil {
			palette = append(palette, materials...)
		}
	}
	p.byID = map[int64]colour{}
	for _, material := range slices.Backward(palette) {
		p.byID[material.ID] = linear(material.Colour)
	}
	for i, o := range m.Outputs {
		k := slices.IndexFunc(palette, func(material records.Material) bool { return material.Name == o.Name })
		if k < 0 || o.Kind != field.KindMask {
			continue
		}
		f, err := output(i)
		if err != nil {
			return nil, err
		}
		p.weights, p.colours = append(p.weights, field.View[uint16](f)), append(p.colours, linear(palette[k].Colour))
		p.ids = append(p.ids, palette[k].ID)
	}
	return p, nil
}

var plainGrey = [4]byte{128, 128, 128, 255}

func (c colour) bytes() [4]byte {
	return [4]byte{byte(255*c[0] + 0.5), byte(255*c[1] + 0.5), byte(255*c[2] + 0.5), 255}
}

// pageVertex has the colour of its material. Without one it has the ground's, which gives way to bare rock within a metre.
func (p *Paint) pageVertex(s *world.Snapshot, page *meshing.Page, v int) [4]byte {
	if p == nil {
		return plainGrey
	}
	if c, known := p.byID[page.Materials[v]]; known && page.Materials[v] != 0 {
		return c.bytes()
	}
	at := func(axis int) fixed.Length { return fixed.Length(math.Round(1000 * float64(page.Positions[3*v+axis]))) }
	x, z, l := page.X+at(0), page.Z+at(2), s.Lattice()
	height, ground := s.Height(x, z)
	const skin, fade = 250, 750 // millimetres
	bare := max(math.Abs(float64(at(1)-height))-skin, 0) / fade
	if bare >= 1 || page.Materials[v] != 0 || ground == world.GroundAbsent {
		return rockColour.bytes()
	}
	var paint []world.Material
	if tile := s.Tile(l.TileOf(field.Sample{Col: int(fixed.FloorDiv(x-l.X, l.Spacing)), Row: int(fixed.FloorDiv(z-l.Z, l.Spacing))})); tile != nil {
		paint = tile.Cover().Paint
	}
	return p.ground(s, paint, x, z, float64(height)/1000).towards(rockColour, bare).bytes()
}

// vertex returns red, green, blue and alpha.
func (p *Paint) vertex(s *world.Snapshot, tile world.TileCoord, m *meshing.Mesh, v int) [4]byte {
	if p == nil {
		return plainGrey
	}
	sample := int(m.Samples[v])
	x, z := m.Grid.Position(field.Sample{Col: sample % m.Grid.Cols, Row: sample / m.Grid.Cols})
	return p.ground(s, s.Tile(tile).Cover().Paint, x, z, float64(m.Positions[3*v+1])).bytes()
}

// ground returns its colour at a point, whose height is in metres.
func (p *Paint) ground(s *world.Snapshot, paint []world.Material, x, z fixed.Length, height float64) colour {
	level := min(max((height-p.low)/p.span, 0), 1) * float64(len(byHeight)-1)
	below := min(int(level), len(byHeight)-2)
	c := byHeight[below].towards(byHeight[below+1], level-float64(below))
	var total float64
	bare := 1.0
	for _, coat := range paint {
		bare -= interpolate(coat.Weights, x, z) / field.MaskOne
	}
	for i, weights := range p.weights {
		w := interpolate(weights, x, z) * max(bare, 0)
		for _, coat := range paint {
			if coat.ID == p.ids[i] {
				w += interpolate(coat.Weights, x, z)
			}
		}
		// Squaring favours the main material, as pictures do.
		if w > 0 {
			total += w * w
			c = c.towards(p.colours[i], w*w/total)
		}
	}
	const halfHidden = 200 // millimetres of water
	if depth, _, _ := s.Water(x, z); depth > 0 {
		c = c.towards(waterColour, float64(depth)/float64(depth+halfHidden))
	}
	return c
}

// interpolate reads a raster between its samples. One with no cell is 0.
func interpolate[T field.Element](r field.Raster[T], x, z fixed.Length) float64 {
	if r.Cols < 2 || r.Rows < 2 {
		return 0
	}
	axis := func(offset fixed.Length, samples int) (int, float64) {
		at := min(max(float64(offset)/float64(r.Spacing), 0), float64(samples-1))
		cell := min(int(at), samples-2)
		return cell, at - float64(cell)
	}
	col, u := axis(x-r.X, r.Cols)
	row, v := axis(z-r.Z, r.Rows)
	along := func(values []T) float64 { return float64(values[col])*(1-u) + float64(values[col+1])*u }
	return along(r.Row(row))*(1-v) + along(r.Row(row+1))*v
}
