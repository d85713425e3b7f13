// Package export writes a world's fields, meshes and records in formats that other programs
// read. Every format but Unity's RAW stores rows north first, each from west to east.
package export

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// Formats lists what Prepare accepts.
var Formats = []string{"r16", "png16", "npy", "geotiff", "exr", "asc", "normal", "normal-dx"}

var extensions = map[string]string{
	"r16": ".r16", "png16": ".png", "npy": ".npy", "geotiff": ".tif", "exr": ".exr", "asc": ".asc", "normal": ".png", "normal-dx": ".png",
}

// File is an export that has been read and checked, and is ready to be written.
type File struct {
	Grid field.Grid
	// Range gives the heights of the codes 0 and 65535, if the file holds codes of heights.
	Range *stagegraph.Range
	// Convention says what the channels of a normal map mean.
	Convention string
	Write      func(io.Writer) error

	format string
	part   func(io.Writer, window) error
}

// Prepare reads the named output of a world, for one of Formats.
func Prepare(ctx context.Context, r *Source, name, format string) (File, error) {
	if !slices.Contains(Formats, format) {
		return File{}, fmt.Errorf("there is no format %q; choose one of %s", format, strings.Join(Formats, ", "))
	}
	f, err := prepare(ctx, r, name, format)
	f.format, f.Write = format, func(w io.Writer) error { return f.part(w, window{cols: f.Grid.Cols, rows: f.Grid.Rows}) }
	return f, err
}

func prepare(ctx context.Context, r *Source, name, format string) (File, error) {
	if format == "r16" || format == "png16" {
		codes, heights, err := sixteenBit(ctx, r, name)
		whole := field.Field{Kind: field.KindMask, Grid: codes.Grid, Data: field.Bytes(codes.Values)} // for its size of sample
		return File{Grid: codes.Grid, Range: heights, part: func(w io.Writer, part window) error {
			if format == "png16" {
				return writePNG(w, field.View[uint16](part.cut(whole)))
			}
			_, err := w.Write(part.cut(whole).Data)
			return err
		}}, err
	}
	f, err := exact(ctx, r, name)
	if err != nil {
		return File{}, err
	}
	file, m := File{Grid: f.Grid}, measure(f)
	switch format {
	case "npy":
		file.part = func(w io.Writer, part window) error { return writeNPY(w, part.cut(f)) }
	case "geotiff":
		file.part = func(w io.Writer, part window) error { return writeGeoTIFF(w, m, part) }
	case "asc":
		file.part = func(w io.Writer, part window) error { return writeASC(w, m, part) }
	case "exr":
		file.part = func(w io.Writer, part window) error {
			return writeEXR(w, part.cols, part.rows, "Y", func(col, row int) uint32 { return math.Float32bits(m.float(m.at(part.Col+col, part.Row+row))) })
		}
		err = m.checkFloats(name)
	default:
		northward := 1.0
		if file.Convention = "red is east, green north (OpenGL) and blue up"; format == "normal-dx" {
			file.Convention, northward = "red is east, green south (DirectX) and blue up", -1
		}
		file.part = func(w io.Writer, part window) error { return writeNormals(w, field.View[int32](f), part, northward) }
		if f.Kind != field.KindHeight {
			err = fmt.Errorf("output %q is a %v field, and only heights have normals; choose another --field", name, f.Kind)
		}
	}
	return file, err
}

// exact returns a field's own integers. For the ground, those are the decoded heights.
func exact(ctx context.Context, r *Source, name string) (field.Field, error) {
	if name != stagegraph.HeightOutput {
		f, err := r.Field(ctx, name)
		if err == nil && f.Kind == field.KindRecords {
			err = fmt.Errorf("output %q holds records, and these formats hold rasters; read it with pcgd inspect --records %[1]s", name)
		}
		return f, err
	}
	if r.state != nil {
		return field.Field{Kind: field.KindHeight, Grid: r.heights.Grid, Data: field.Bytes(r.heights.Values)}, nil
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
func sixteenBit(ctx context.Context, r *Source, name string) (codes field.Raster[uint16], heights *stagegraph.Range, err error) {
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

func writeNPY(w io.Writer, f field.Field) error {
	descr := map[int]string{1: "|u1", 2: "<u2", 4: "<i4"}[f.Kind.Size()]
	if _, err := w.Write(npyHeader(descr, fmt.Sprintf("%d, %d", f.Grid.Rows, f.Grid.Cols))); err != nil {
		return err
	}
	_, err := w.Write(f.Data)
	return err
}

// npyHeader is that of version 1.0 of NumPy's format, whose data starts at a multiple of 64 bytes.
func npyHeader(descr, shape string) []byte {
	const magic, lengthBytes = "\x93NUMPY\x01\x00", 2
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }", descr, shape)
	text += strings.Repeat(" ", 63-(len(magic)+lengthBytes+len(text))%64) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(text))), text...)
}
