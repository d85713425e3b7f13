package export

import (
	"encoding/binary"
	"io"
	"math"

	"github.com/pcgd/pcgd/field"
)

// writeGeoTIFF writes one uncompressed band, a strip to a row. The largest world takes a quarter
// of what a classic TIFF can hold. Northing is −z, and each pixel's centre is on its sample.
func writeGeoTIFF(w io.Writer, m measured, part window) error {
	const (
		ascii, short, long, double = 2, 3, 4, 12
		signed, float              = 2, 3
		citation                   = "pcgd world|\x00"
	)
	le, g := binary.LittleEndian, part.of(m.Grid)
	format, line := uint16(float), make([]byte, 4*g.Cols)
	if m.whole() {
		format = signed
	}
	const start = 8
	offsets, counts := make([]uint32, g.Rows), make([]uint32, g.Rows)
	for row := range offsets {
		offsets[row], counts[row] = uint32(start+row*len(line)), uint32(len(line))
	}
	step := float64(g.Spacing) / 1000
	west, north := corner(g)
	tags := []struct {
		id, kind uint16
		values   any
	}{
		{256, long, uint32(g.Cols)},
		{257, long, uint32(g.Rows)},
		{258, short, uint16(32)}, // bits a sample
		{259, short, uint16(1)},  // no compression
		{262, short, uint16(1)},  // black is zero
		{273, long, offsets},
		{277, short, uint16(1)}, // samples a pixel
		{278, long, uint32(1)},  // rows a strip
		{279, long, counts},
		{339, short, format},
		{33550, double, []float64{step, step, 0}},
		{33922, double, []float64{0, 0, 0, west, north, 0}},
		// Pixels are areas, in a local system of metres.
		{34735, short, []uint16{1, 1, 0, 3, 1025, 0, 1, 1, 1026, 34737, uint16(len(citation) - 1), 0, 3076, 0, 1, 9001}},
		{34737, ascii, []byte(citation)},
	}
	at := uint32(start + g.Rows*len(line))
	directory := le.AppendUint16(nil, uint16(len(tags)))
	var extra []byte
	for _, tag := range tags {
		data, _ := binary.Append(nil, le, tag.values)
		count := len(data) / map[uint16]int{ascii: 1, short: 2, long: 4, double: 8}[tag.kind]
		directory = le.AppendUint32(le.AppendUint16(le.AppendUint16(directory, tag.id), tag.kind), uint32(count))
		if len(data) <= 4 {
			directory = append(directory, append(data, 0, 0, 0)[:4]...)
			continue
		}
		directory = le.AppendUint32(directory, at+uint32(2+12*len(tags)+4+len(extra)))
		extra = append(extra, data...)
	}
	_, err := w.Write(le.AppendUint32([]byte("II*\x00"), at))
	for row := 0; row < g.Rows && err == nil; row++ {
		for col := range g.Cols {
			v := m.at(part.Col+col, part.Row+row)
			if format == float {
				le.PutUint32(line[4*col:], math.Float32bits(m.float(v)))
			} else {
				le.PutUint32(line[4*col:], uint32(v))
			}
		}
		_, err = w.Write(line)
	}
	if err == nil {
		_, err = w.Write(append(le.AppendUint32(directory, 0), extra...))
	}
	return err
}

// corner returns the easting and northing, in metres, of half a cell beyond the north-west sample.
func corner(g field.Grid) (west, north float64) {
	return float64(2*g.X-g.Spacing) / 2000, float64(g.Spacing-2*g.Z) / 2000
}
