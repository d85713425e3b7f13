// Package dem reads elevation files into millimetres, north row first. Every reader
// checks a header's claims against the file's length before it allocates.
package dem

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"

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

// Options say what a file does not.
type Options struct {
	Format   string          // auto, hgt, asc, png or r16
	Range    [2]fixed.Length // heights of the lowest and the highest code; zero if not given
	Size     [2]int          // columns and rows of a file with no header; zero if not given
	Expected [2]int          // the size to try first when none is given
}

// reader is one call of Decode.
type reader struct {
	Options
	env *stage.Env
}

// Decode reads a file, reporting progress and warnings to env. The result's grid has only its size set.
func Decode(ctx context.Context, env *stage.Env, data []byte, options Options) (field.Raster[int32], error) {
	r := reader{options, env}
	heights, err := r.decode(ctx, data)
	if err != nil {
		return field.Raster[int32]{}, err
	}
	return heights, fillVoids(ctx, env, heights)
}

var unsupported = []struct{ magic, name string }{
	{"II*\x00", "a TIFF"}, {"MM\x00*", "a TIFF"}, {"II+\x00", "a BigTIFF"}, {"MM\x00+", "a BigTIFF"},
	{"\x76\x2f\x31\x01", "an EXR image"}, {"\x93NUMPY", "a NumPy array"}, {"\xff\xd8\xff\xe0", "a JPEG image"},
	{"PK\x03\x04", "a zip archive, which must be unpacked"}, {"\x1f\x8b\x08", "gzip data, which must be unpacked"},
	{"<!DOCTYPE", "a web page"}, {"<html", "a web page"}, {"version https://git-lfs", "a Git LFS pointer"},
}

func (r *reader) decode(ctx context.Context, data []byte) (field.Raster[int32], error) {
	var none field.Raster[int32]
	if len(data) == 0 {
		return none, errors.New("the file is empty")
	}
	format := r.Format
	if format == "auto" {
		for _, u := range unsupported {
			if bytes.HasPrefix(data, []byte(u.magic)) {
				return none, fmt.Errorf("the file is %s; this stage reads .hgt, .asc, R16 and 16-bit PNG, so convert it, as with gdal_translate -of AAIGrid", u.name)
			}
		}
		switch {
		case bytes.HasPrefix(data, []byte(pngMagic)):
			format = "png"
		case looksLikeASC(data):
			format = "asc"
		case r.Range != [2]fixed.Length{}:
			format = "r16"
		default:
			format = "hgt"
		}
	}
	if r.Range != [2]fixed.Length{} && (format == "asc" || format == "hgt") {
		return none, fmt.Errorf("range is for PNG and R16, and an .%s file holds metres already; remove range", format)
	}
	if r.Size != [2]int{} && (format == "asc" || format == "png") {
		return none, fmt.Errorf("size is for files with no header, and a .%s file states its own; remove size", format)
	}
	switch format {
	case "png":
		return r.png(ctx, data)
	case "asc":
		return r.asc(ctx, data)
	case "r16":
		return r.r16(ctx, data)
	default:
		return r.hgt(ctx, data)
	}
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

// scale returns the height of each 16-bit code, by the same rule as a world's tiles.
func (r *reader) scale() ([]int32, error) {
	low, high := r.Range[0], r.Range[1]
	if r.Range == [2]fixed.Length{} {
		high = 1000 * fixed.Metre
		r.env.Warnf("PNG and R16 files carry no scale, so this one is taken to span 0 to %v; set range = [lowest, highest] to the heights of the codes 0 and 65535", high)
	}
	if low >= high {
		return nil, errors.New("range must be [lowest, highest], with the lowest below the highest")
	}
	heights := make([]int32, 1<<16)
	for code := range heights {
		heights[code] = int32(low + (fixed.Length(code)*(high-low)+32767)/65535)
	}
	return heights, nil
}
