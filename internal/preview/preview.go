// Package preview draws worlds and fields: from above with north up, or in perspective.
// Pictures are for people: they use floats, and enter no digest. They vary colour below the
// size of a sample, but every slope and shadow of the ground is the world's own.
//
// Lengths here are metres, and colours are linear until a picture is finished.
package preview

import (
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"math"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/pngenc"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// The bounds of Options.Size.
const (
	MinSize = 16
	MaxSize = 4097
)

// Left to itself, a picture from above is as large as the domain, within these bounds.
const (
	minPixels = 513
	maxPixels = 1025
)

// Options say what to draw. The zero value is the whole world from above.
type Options struct {
	Workers  int
	Size     int // pixels along the longer side; 0 to suit the view
	Crop     *Crop
	Eye      *Eye
	NoLayout bool        // leave out sites, routes, crossings and the plan of caves
	Digs     volume.Digs // shown in perspectives, with the world's own volume
}

// Crop is a square about a centre.
type Crop struct{ X, Z, Size float64 }

// Eye is where a perspective view is taken from.
type Eye struct {
	X, Z    float64
	Heading float64 // degrees clockwise from north
	Height  float64 // above the ground, or the water on it; below 0 in a cave
	// OnRoute stands Distance metres along the volume's first protected route, whatever X and Z are.
	// Heading is then from the way onward, and Height above the route's floor.
	OnRoute  bool
	Distance float64
}

// Write draws a whole world as a PNG.
func Write(ctx context.Context, out io.Writer, w *world.World, workers int) error {
	picture, err := Draw(ctx, w, Options{Workers: workers})
	if err != nil {
		return err
	}
	return WritePNG(ctx, out, picture, workers)
}

// Draw pictures a world with whatever materials, water, holes and scatter it keeps, and its layout.
func Draw(ctx context.Context, w *world.World, o Options) (picture *image.RGBA, err error) {
	s := newScene(w, o.Workers)
	s.furnish(w)
	var gameplay layout.Layout
	if !o.NoLayout {
		gameplay = w.Gameplay()
	}
	plan, err := volume.Load(ctx, w)
	if err != nil {
		return nil, err
	}
	var f frame
	if o.Eye != nil {
		if err = s.addRock(ctx, w, plan, o.Digs); err == nil {
			picture, err = s.perspective(ctx, o, &gameplay)
		}
	} else if f, err = frameOf(w.Codes.Grid, o); err == nil {
		picture, err = s.above(ctx, f)
	}
	if err != nil {
		return nil, err
	}
	label(picture, w)
	if o.Eye == nil && !o.NoLayout {
		s.drawLayout(picture, f, &gameplay, plan.Operators()) // last, so that the label hides no site
	}
	return picture, nil
}

// WritePNG encodes a picture.
func WritePNG(ctx context.Context, out io.Writer, m *image.RGBA, workers int) error {
	size := m.Rect.Size()
	return pngenc.Write(ctx, out, workers, pngenc.Image{Cols: size.X, Rows: size.Y, Format: pngenc.RGB, Row: func(row int, pixels []byte) {
		from := m.Pix[row*m.Stride:]
		for col := range size.X {
			*(*[3]byte)(pixels[3*col:]) = [3]byte(from[4*col:])
		}
	}})
}

// WriteJPEG encodes a picture, in about a tenth of the bytes.
func WriteJPEG(out io.Writer, m *image.RGBA) error {
	return jpeg.Encode(out, m, &jpeg.Options{Quality: 86})
}

// frame places the centres of pixels, or samples, in the world.
type frame struct {
	x, z, step float64
	cols, rows int
}

func gridFrame(g field.Grid) frame {
	return frame{float64(g.X) / 1000, float64(g.Z) / 1000, float64(g.Spacing) / 1000, g.Cols, g.Rows}
}

func (f frame) east() float64  { return f.x + f.step*float64(f.cols-1) }
func (f frame) south() float64 { return f.z + f.step*float64(f.rows-1) }

func (f frame) holds(x, z float64) bool {
	return x >= f.x && z >= f.z && x <= f.east() && z <= f.south()
}

// part covers as much of a square as lies in f, with size pixels along the longer side.
func (f frame) part(c Crop, size int) (frame, bool) {
	x, z := max(c.X-c.Size/2, f.x), max(c.Z-c.Size/2, f.z)
	width, depth := min(c.X+c.Size/2, f.east())-x, min(c.Z+c.Size/2, f.south())-z
	if !(width > 0 && depth > 0) {
		return frame{}, false
	}
	return cover(x, z, width, depth, size), true
}

func (f frame) whole(size int) frame { return cover(f.x, f.z, f.east()-f.x, f.south()-f.z, size) }

func cover(x, z, width, depth float64, size int) frame {
	step := max(width, depth) / float64(size-1)
	pixels := func(length float64) int { return max(int(math.Round(length/step))+1, 2) }
	return frame{x, z, step, pixels(width), pixels(depth)}
}

func frameOf(g field.Grid, o Options) (frame, error) {
	all, size := gridFrame(g), o.Size
	if o.Crop == nil {
		if size == 0 {
			size = min(max(g.Cols, g.Rows, minPixels), maxPixels)
		}
		return all.whole(size), nil
	}
	if size == 0 {
		size = maxPixels
	}
	f, ok := all.part(*o.Crop, size)
	if !ok {
		return f, fmt.Errorf("the crop lies outside the world, where x runs from %g to %g m and z from %g to %g m", all.x, all.east(), all.z, all.south())
	}
	return f, nil
}
