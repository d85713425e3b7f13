package studio

import (
	"encoding/binary"
	"math"
	"net/http"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/world"
)

// MaxEditedSamples bounds one window of a match's ground. The page's largest is its overview, of 1025².
const MaxEditedSamples = 2 << 20

// gamma stands in for the curve of sRGB.
const gamma = 2.2

func coloursOf(palette []records.Material) map[int64][3]float32 {
	colours := map[int64][3]float32{}
	for _, m := range palette {
		linear := func(shift int) float32 { return float32(math.Pow(float64(m.Colour>>shift&0xFF)/255, gamma)) }
		colours[m.ID] = [3]float32{linear(16), linear(8), linear(0)}
	}
	return colours
}

func putMetres(into []byte, mm fixed.Length) {
	binary.LittleEndian.PutUint32(into, math.Float32bits(float32(float64(mm)/1000)))
}

func (m *match) getEdited(w http.ResponseWriter, r *http.Request, v *view) error {
	g := v.Codes.Grid
	p, err := patchOf(r, g)
	if err != nil {
		return err
	}
	count := p.Cols * p.Rows
	if count > MaxEditedSamples {
		return refuse(http.StatusBadRequest, "%d × %d samples are more than %d; ask for fewer cols and rows, or a longer step", p.Cols, p.Rows, MaxEditedSamples)
	}
	now, data := m.asked(r).ground, make([]byte, 12*count)
	heights, depths, paints := data, data[4*count:], data[8*count:]
	lattice := now.Lattice()
	for j := range p.Rows {
		var tile *world.Tile
		var paint []world.Material
		for i := range p.Cols {
			at, n := p.sample(g, i, j), 4*(j*p.Cols+i)
			c := lattice.TileOf(field.Sample{Col: min(at.Col, g.Cols-2), Row: min(at.Row, g.Rows-2)})
			if tile == nil || tile.Coord() != c {
				tile = now.Tile(c)
				paint = tile.Cover().Paint
			}
			own := tile.Heights()
			index := (at.Row-c.Z*lattice.Tile)*own.Cols + at.Col - c.X*lattice.Tile
			putMetres(heights[n:], fixed.Length(own.Values[index]))
			if v.info.Water {
				depth, _, _ := now.Water(g.Position(at))
				putMetres(depths[n:], depth)
			}
			m.putPaint(paints[n:], paint, index)
		}
	}
	return writeBytes(w, "application/octet-stream", data)
}

// putPaint mixes the paint at one sample of a tile.
func (m *match) putPaint(into []byte, paint []world.Material, index int) {
	var sum [3]float32
	var total float32
	for _, p := range paint {
		if cover := float32(p.Weights.Values[index]) / field.MaskOne; cover > 0 {
			for channel, value := range m.colours[p.ID] {
				sum[channel] += cover * value
			}
			total += cover
		}
	}
	if total == 0 {
		return
	}
	for channel, value := range sum {
		into[channel] = byte(255*math.Pow(float64(min(value, 1)), 1/gamma) + 0.5)
	}
	into[3] = byte(255*min(total, 1) + 0.5)
}
