// Package dem reads elevation files into millimetres, north row first. Every reader
// checks a header's claims against the file's length before it allocates.
package dem

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

// Limits on a file's grid.
const (
	MaxSide    = 32768
	MaxSamples = 16385 * 16385
)

// void marks a sample with no data, until it is filled.
const void = math.MinInt32

// Options say what a file does not. The zero value of each leaves the file as it is.
// The parameters of macro/import@1 describe them.
type Options struct {
	Format    string
	Range     [2]fixed.Length // heights of the lowest and the highest code
	Size      [2]int          // columns and rows of a file with no header
	Expected  [2]int          // the size to try first when none is given
	ByteOrder string
	Channel   string
	Units     string
	NoData    string
	Mask      bool // read millionths of full strength in place of millimetres

	Crop       [4]int // column, row, columns, rows
	Flip       string
	Rotate     fixed.Angle
	Rescale    [2]fixed.Length
	Offset     fixed.Length
	Voids      string
	VoidHeight fixed.Length
	Cell       [2]fixed.Length
	Latitude   string // of an .hgt's southern edge, as its name has it
}

// File is what Read found.
type File struct {
	Heights field.Raster[int32] // its grid has only its size set
	Voids   []bool              // which heights are made up; nil if none
	Cell    [2]int64            // micrometres between columns and between rows; zero if unknown
	Format  string
	Guessed Options // the settings that the file left open, as they were taken
}

// reader is one call of Read.
type reader struct {
	Options
	env     *stage.Env
	place   place
	guessed Options
}

// Read reads a file, reporting progress and warnings to env.
func Read(ctx context.Context, env *stage.Env, data []byte, options Options) (*File, error) {
	r := reader{Options: options, env: env}
	if err := options.Check(); err != nil {
		return nil, err
	}
	heights, err := r.decode(ctx, data)
	if err != nil {
		return nil, err
	}
	f := &File{Heights: heights, Format: r.Format, Guessed: r.guessed}
	if err := r.arrange(f); err != nil {
		return nil, err
	}
	if err := r.adjust(f.Heights.Values); err != nil {
		return nil, err
	}
	return f, r.fill(ctx, f)
}

// Decode is Read for a caller that wants only the heights.
func Decode(ctx context.Context, env *stage.Env, data []byte, options Options) (field.Raster[int32], error) {
	f, err := Read(ctx, env, data, options)
	if err != nil {
		return field.Raster[int32]{}, err
	}
	return f.Heights, nil
}

// Check finds options that are wrong whatever the file.
func (o Options) Check() error {
	_, isNumber := millimetres([]byte(o.NoData))
	switch {
	case o.ranged() && o.Range[0] >= o.Range[1], o.Rescale != [2]fixed.Length{} && o.Rescale[0] >= o.Rescale[1]:
		return errors.New("range and rescale must each be [lowest, highest], with the lowest below the highest")
	case o.ranged() && given(o.Units):
		return errors.New("range is in metres and sets the scale, as units does; remove one of them")
	case o.Rotate%(90*fixed.Degree) != 0:
		return errors.New("rotate must be a multiple of 90")
	case o.Crop != [4]int{} && min(o.Crop[2], o.Crop[3]) < 2:
		return errors.New("crop must be [column, row, columns, rows], with at least 2 columns and 2 rows")
	case (o.Cell[0] == 0) != (o.Cell[1] == 0):
		return errors.New("cell must be [east to west, north to south], both above 0")
	case o.NoData != "" && !isNumber:
		return fmt.Errorf(`nodata is %.40q; give a number in quotes, such as "-9999"`, o.NoData)
	case o.Latitude != "" && !latitudePattern.MatchString(o.Latitude):
		return fmt.Errorf(`latitude is %.40q; give the start of the tile's name, such as "N44" or "S09"`, o.Latitude)
	case o.VoidHeight != 0 && o.Voids != "level":
		return errors.New(`void_height needs voids = "level"`)
	}
	return nil
}

func (o Options) ranged() bool { return o.Range != [2]fixed.Length{} }

func given(choice string) bool { return choice != "" && choice != "auto" }

var signatures = []struct{ magic, format string }{
	{pngMagic, "png"}, {exrMagic, "exr"}, {npyMagic, "npy"},
	{"II*\x00", "geotiff"}, {"MM\x00*", "geotiff"}, {"II+\x00", "geotiff"}, {"MM\x00+", "geotiff"},
}

const convert = "convert it, as with gdal_translate -of GTiff -co COMPRESS=DEFLATE"

var unsupported = []struct{ magic, name, remedy string }{
	{"\xff\xd8\xff\xe0", "a JPEG image", "its losses make bumps, so get the original, or " + convert},
	{"\xff\xd8\xff\xe1", "a JPEG image", "its losses make bumps, so get the original, or " + convert},
	{"RIFF", "a WebP image or other RIFF data", "save it as PNG"},
	{"EHFA_HEADER", "an Erdas image", convert}, {"\x89HDF", "HDF or NetCDF", convert}, {"CDF\x01", "NetCDF", convert},
	{"\x00\x00\x00\x0cjP  ", "a JPEG 2000 image", convert}, {"UHL1", "DTED", convert},
	{"binterr1.", "a Binary Terrain file", convert}, {"TERRAGENTERRAIN", "a Terragen file", convert},
	{"DSAA\n", "a Surfer grid", convert}, {"DSAA\r", "a Surfer grid", convert}, {"<VRTDataset", "a list of other files for GDAL", convert},
	{"8BPS\x00", "a Photoshop image", "save it as 16-bit greyscale PNG"},
	{"LASF", "a point cloud", "make a GeoTIFF of its ground"},
	{"\x1f\x8b\x08", "gzip data", "unpack it"},
	{"<!DOCTYPE", "a web page", "download it again"}, {"<html", "a web page", "download it again"},
	{"version https://git-lfs", "a Git LFS pointer", "run git lfs pull"},
}

func (r *reader) detect(data []byte) (string, error) {
	for _, s := range signatures {
		if bytes.HasPrefix(data, []byte(s.magic)) {
			return s.format, nil
		}
	}
	for _, u := range unsupported {
		if bytes.HasPrefix(data, []byte(u.magic)) {
			return "", fmt.Errorf("the file is %s, not an elevation file that this stage reads; %s", u.name, u.remedy)
		}
	}
	switch {
	case looksLikeASC(data):
		return "asc", nil
	case bytes.HasPrefix(data, []byte("BM")) && len(data) >= 6 && int32At(data[2:], 0) == int64(len(data)):
		return "", errors.New("the file is a BMP image, not an elevation file that this stage reads; save it as PNG")
	case r.Size == [2]int{} && looksLikeText(data):
		return "", fmt.Errorf("the file is text that starts with %.40q, and has no .asc header; if it is a grid or a list of points, %s", data, convert)
	case r.ranged() || r.Mask:
		return "r16", nil
	}
	r.guessed.Format = "hgt"
	return "hgt", nil
}

// looksLikeText wants a line break too, since level ground can be one letter over and over.
func looksLikeText(data []byte) bool {
	return bytes.Contains(data, []byte("\n")) && !slices.ContainsFunc(data, func(c byte) bool { return c > '~' || c < ' ' && c != '\t' && c != '\n' && c != '\r' })
}

// decode returns the whole file, north row first and with its voids marked.
func (r *reader) decode(ctx context.Context, data []byte) (none field.Raster[int32], err error) {
	if bytes.HasPrefix(data, []byte(zipMagic)) && (!given(r.Format) || looksLikeZip(data)) {
		if data, err = r.unzip(data); err != nil {
			return none, err
		}
	}
	if len(data) == 0 {
		return none, errors.New("the file is empty")
	}
	if !given(r.Format) {
		if r.Format, err = r.detect(data); err != nil {
			return none, err
		}
	}
	is := func(formats ...string) bool { return slices.Contains(formats, r.Format) }
	switch headerless := is("hgt", "r16", "r32"); {
	case r.ranged() && is("asc", "hgt", "terrain_rgb", "terrarium"):
		return none, fmt.Errorf("range is for files that carry no scale, and %s holds heights already; remove range, or change it to rescale", r.Format)
	case r.Size != [2]int{} && !headerless:
		return none, fmt.Errorf("size is for files with no header, and %s states its own; remove size", r.Format)
	case given(r.ByteOrder) && !headerless:
		return none, fmt.Errorf("byte_order is for files with no header, and this one is %s; remove byte_order", r.Format)
	case r.Channel != "" && !is("png", "exr", "geotiff"):
		return none, fmt.Errorf("%s has no channels to choose from; remove channel", r.Format)
	case r.Latitude != "" && !is("hgt"):
		return none, fmt.Errorf("latitude is for .hgt, and this file is %s; remove it, or set cell", r.Format)
	}
	switch r.Format {
	case "png", "terrain_rgb", "terrarium":
		return r.png(ctx, data)
	case "asc":
		return r.asc(ctx, data)
	case "geotiff":
		return r.tiff(ctx, data)
	case "exr":
		return r.exr(ctx, data)
	case "npy":
		return r.npy(ctx, data)
	}
	return r.raw(ctx, data)
}

// checkSize takes 64 bits, since the size comes from a header.
func checkSize(cols, rows int64) error {
	if min(cols, rows) < 2 || max(cols, rows) > MaxSide || cols*rows > MaxSamples {
		return fmt.Errorf("the file claims %d × %d samples; each side must be 2 to %d, and the whole at most %d", cols, rows, MaxSide, MaxSamples)
	}
	return nil
}

func newRaster(cols, rows int) field.Raster[int32] {
	return kernel.New[int32](field.Grid{Cols: cols, Rows: rows})
}
