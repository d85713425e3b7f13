package dem

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
)

const pngMagic = "\x89PNG\r\n\x1a\n"

// png reads grey, or heights packed into colours. Editors also save grey with alpha, where
// clear is a void, or as three equal channels.
func (r *reader) png(ctx context.Context, data []byte) (field.Raster[int32], error) {
	var none field.Raster[int32]
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return none, fmt.Errorf("the file is not a whole PNG: %w", err)
	}
	if err := checkSize(int64(config.Width), int64(config.Height)); err != nil {
		return none, err
	}
	depth, channels := int64(data[24]), [...]int64{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[data[25]] // DecodeConfig has checked both
	if depth*channels*int64(config.Width)*int64(config.Height)/8 > maxDeflateRatio*int64(len(data)) {
		return none, cannotHold(int64(config.Width), int64(config.Height), len(data))
	}
	channel := slices.Index([]string{"R", "G", "B", "A"}, strings.ToUpper(r.Channel))
	if r.Channel != "" && channel < 0 {
		return none, fmt.Errorf("a PNG has no channel %.40q; set channel to R, G, B or A", r.Channel)
	}
	picture, err := png.Decode(&watchedReader{ctx.Err, r.env, bytes.NewReader(data)})
	if err != nil {
		return none, fmt.Errorf("the file is not a whole PNG: %w", err)
	}
	if r.Format == "png" && depth <= 8 && channel < 0 && !r.Mask && !r.ranged() {
		if r.Format = packing(picture); r.Format != "png" {
			r.guessed.Format = r.Format
			r.env.Warnf("the PNG's colours are taken for packed heights; set format = %q if that is right", r.Format)
		}
	}
	height, err := r.pngHeights(depth, channel)
	if err != nil {
		return none, err
	}
	out := newRaster(config.Width, config.Height)
	return out, r.env.Parallel(ctx, out.Rows, func(_, row int) (err error) {
		heights := out.Row(row)
		for col := range heights {
			switch c := pixel(picture, col, row); {
			case c.A == 0 && channel < 0:
				heights[col] = void
			case r.Format == "png" && channel < 0 && (c.R != c.G || c.R != c.B):
				return fmt.Errorf(`the PNG has colour at row %d, column %d; save it as greyscale, set channel to R, G, B or A, or for packed heights set format to "terrain_rgb" or "terrarium" and no range`, row, col)
			default:
				if heights[col], err = height(c); err != nil {
					return atSample(err, row, col)
				}
			}
		}
		return nil
	})
}

// pngHeights returns the rule that makes a height of a pixel.
func (r *reader) pngHeights(depth int64, channel int) (func(color.NRGBA64) (int32, error), error) {
	if r.Format != "png" {
		if depth > 8 || given(r.Units) || r.NoData != "" {
			return nil, fmt.Errorf(`%s has 8 bits a channel, in metres, and takes neither units nor nodata; remove them, or set format = "png"`, r.Format)
		}
		return func(c color.NRGBA64) (int32, error) {
			code := int64(c.R>>8)<<16 | int64(c.G>>8)<<8 | int64(c.B>>8)
			if r.Format == "terrarium" {
				return int32(fixed.RoundShift(1000*code, 8) - 32768_000), nil
			}
			return bounded(100*code - 10000_000)
		}, nil
	}
	t := sampleType{'u', 2}
	if depth <= 8 {
		t.bytes = 1
	}
	s, err := r.scaleOf(t, stated{codes: true})
	return func(c color.NRGBA64) (int32, error) {
		return s.height(uint64([...]uint16{c.R, c.G, c.B, c.A}[max(channel, 0)] >> (16 - 8*t.bytes)))
	}, err
}

// packing tells the two packings apart by red, since each has its own span of reds for heights on Earth.
func packing(picture image.Image) string {
	low, high, coloured := uint16(255), uint16(0), false
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if c := pixel(picture, x, y); c.A != 0 {
				low, high, coloured = min(low, c.R>>8), max(high, c.R>>8), coloured || c.R != c.G || c.R != c.B
			}
		}
	}
	switch {
	case coloured && high <= 2:
		return "terrain_rgb"
	case coloured && low >= 84 && high <= 163:
		return "terrarium"
	}
	return "png"
}

// pixel does not multiply by alpha.
func pixel(picture image.Image, x, y int) color.NRGBA64 {
	switch p := picture.(type) {
	case *image.Gray16:
		grey := p.Gray16At(x, y).Y
		return color.NRGBA64{R: grey, G: grey, B: grey, A: 0xFFFF}
	case *image.NRGBA64:
		return p.NRGBA64At(x, y)
	default:
		if c, ok := p.At(x, y).(color.NRGBA); ok {
			return color.NRGBA64{R: 257 * uint16(c.R), G: 257 * uint16(c.G), B: 257 * uint16(c.B), A: 257 * uint16(c.A)}
		}
		r, g, b, a := p.At(x, y).RGBA()
		return color.NRGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: uint16(a)}
	}
}

// watchedReader lets a decoder that knows no context be cancelled, and report progress.
type watchedReader struct {
	cancelled func() error
	env       *stage.Env
	source    *bytes.Reader
}

func (w *watchedReader) Read(p []byte) (int, error) {
	if err := w.cancelled(); err != nil {
		return 0, err
	}
	size := int(w.source.Size())
	w.env.Progress(size-w.source.Len(), size)
	return w.source.Read(p)
}
