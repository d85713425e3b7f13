// Package export writes a world's fields in formats that other programs read. Every
// format stores rows north first, each from west to east.
package export

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// Formats lists what Prepare accepts.
var Formats = []string{"r16", "png16", "npy"}

// File is an export that has been read and checked, and is ready to be written.
type File struct {
	Grid field.Grid
	// Range gives the heights of the codes 0 and 65535, if the file holds codes of heights.
	Range *stagegraph.Range
	Write func(io.Writer) error
}

// Prepare reads the named output of a world, for one of Formats.
func Prepare(ctx context.Context, r *world.Reader, name, format string) (File, error) {
	if !slices.Contains(Formats, format) {
		return File{}, fmt.Errorf("there is no format %q; choose one of %s", format, strings.Join(Formats, ", "))
	}
	if format == "npy" {
		f, err := exact(ctx, r, name)
		return File{Grid: f.Grid, Write: func(w io.Writer) error { return writeNPY(w, f) }}, err
	}
	codes, heights, err := sixteenBit(ctx, r, name)
	return File{codes.Grid, heights, func(w io.Writer) error {
		if format == "png16" {
			return writePNG(w, codes)
		}
		_, err := w.Write(field.Bytes(codes.Values))
		return err
	}}, err
}

// exact returns a field's own integers. For the ground, those are the decoded heights.
func exact(ctx context.Context, r *world.Reader, name string) (field.Field, error) {
	if name != stagegraph.HeightOutput {
		f, err := r.Field(ctx, name)
		if err == nil && f.Kind == field.KindRecords {
			err = fmt.Errorf("output %q holds records, and these formats hold rasters; read it with pcgd inspect --records %[1]s", name)
		}
		return f, err
	}
	codes, err := r.Codes(ctx)
	var decoded [1 << 16]int32
	for code := range decoded {
		decoded[code] = r.Height(uint16(code))
	}
	heights := make([]int32, len(codes.Values))
	for row := 0; row < codes.Rows && err == nil; row++ {
		for col, code := range codes.Row(row) {
			heights[row*codes.Cols+col] = decoded[code]
		}
		err = ctx.Err()
	}
	return field.Field{Kind: field.KindHeight, Grid: codes.Grid, Data: field.Bytes(heights)}, err
}

// sixteenBit returns the tiles' own codes, another height over its own range, or a mask over 0 to 65535.
func sixteenBit(ctx context.Context, r *world.Reader, name string) (codes field.Raster[uint16], heights *stagegraph.Range, err error) {
	if name == stagegraph.HeightOutput {
		codes, err = r.Codes(ctx)
		return codes, &r.Range, err
	}
	f, err := exact(ctx, r, name)
	if err != nil {
		return codes, nil, err
	}
	switch workers := runtime.GOMAXPROCS(0); f.Kind {
	case field.KindHeight:
		own, err := world.RangeOf(ctx, workers, field.Samples[int32](f.Data))
		if err == nil {
			codes, err = world.Quantise(ctx, workers, field.View[int32](f), own)
		}
		return codes, &own, err
	case field.KindMask:
		codes = field.View[uint16](f)
		for i, v := range codes.Values {
			codes.Values[i] = uint16((uint32(v)*65535 + field.MaskOne/2) / field.MaskOne)
		}
		return codes, nil, nil
	default:
		return codes, nil, fmt.Errorf("output %q is a %v field, and 16-bit formats hold only heights and masks; use --format npy", name, f.Kind)
	}
}

func writePNG(w io.Writer, codes field.Raster[uint16]) error {
	picture := image.NewGray16(image.Rect(0, 0, codes.Cols, codes.Rows))
	for i, code := range codes.Values {
		binary.BigEndian.PutUint16(picture.Pix[2*i:], code)
	}
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, picture)
}

// writeNPY writes version 1.0 of NumPy's format, whose data starts at a multiple of 64 bytes.
func writeNPY(w io.Writer, f field.Field) error {
	const magic, lengthBytes = "\x93NUMPY\x01\x00", 2
	descr := map[int]string{1: "|u1", 2: "<u2", 4: "<i4"}[f.Kind.Size()]
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%d, %d), }", descr, f.Grid.Rows, f.Grid.Cols)
	text += strings.Repeat(" ", 63-(len(magic)+lengthBytes+len(text))%64) + "\n"
	header := append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(text))), text...)
	if _, err := w.Write(header); err != nil {
		return err
	}
	_, err := w.Write(f.Data)
	return err
}
