package dem

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
)

const (
	pngMagic        = "\x89PNG\r\n\x1a\n"
	maxDeflateRatio = 1032
)

// png reads 16-bit grey. Editors also save that with alpha, where clear is a void, or as three equal channels.
func (r *reader) png(ctx context.Context, data []byte) (field.Raster[int32], error) {
	var none field.Raster[int32]
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return none, fmt.Errorf("the file is not a whole PNG: %w", err)
	}
	if m := config.ColorModel; m != color.Gray16Model && m != color.RGBA64Model && m != color.NRGBA64Model {
		return none, errors.New("the PNG has 8 bits a channel or fewer, and so few levels make terraces; save it as 16-bit greyscale")
	}
	if err := checkSize(int64(config.Width), int64(config.Height)); err != nil {
		return none, err
	}
	if 2*int64(config.Width)*int64(config.Height) > maxDeflateRatio*int64(len(data)) {
		return none, fmt.Errorf("the PNG claims %d × %d samples, which its %d bytes cannot hold; it is cut short or damaged", config.Width, config.Height, len(data))
	}
	scale, err := r.scale()
	if err != nil {
		return none, err
	}
	picture, err := png.Decode(&watchedReader{ctx.Err, r.env, bytes.NewReader(data)})
	if err != nil {
		return none, fmt.Errorf("the file is not a whole PNG: %w", err)
	}
	out := newRaster(config.Width, config.Height)
	return out, r.env.Parallel(ctx, out.Rows, func(_, row int) error {
		heights := out.Row(row)
		for col := range heights {
			switch c := pixel(picture, col, row); {
			case c.A == 0:
				heights[col] = void
			case c.R != c.G || c.R != c.B:
				return fmt.Errorf("the PNG has colour at row %d, column %d; save the heights as 16-bit greyscale", row, col)
			default:
				heights[col] = scale[c.R]
			}
		}
		return nil
	})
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
