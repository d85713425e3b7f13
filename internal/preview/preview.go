// Package preview draws a world from above, north up, as shaded relief. Pictures are for
// people: they use floats, and enter no digest.
package preview

import (
	"context"
	"io"
	"math"

	"github.com/pcgd/pcgd/internal/pngenc"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/world"
)

// The picture's longer side is the domain's, within these bounds.
const (
	minPixels = 513
	maxPixels = 1025
)

// Write draws a world as a PNG.
func Write(ctx context.Context, out io.Writer, w *world.World, workers int) error {
	r, err := sample(ctx, w, workers)
	if err != nil {
		return err
	}
	exaggeration := r.exaggeration()
	return pngenc.Write(ctx, out, workers, pngenc.Image{Cols: r.cols, Rows: r.rows, Format: pngenc.RGB, Row: func(row int, pixels []byte) {
		for col := range r.cols {
			east, south := r.slope(col, row)
			light := shade(east*exaggeration, south*exaggeration)
			for c, v := range tint(r.level[row*r.cols+col]) {
				pixels[3*col+c] = uint8(min(int32(v*light), 255))
			}
		}
	}})
}

// relief is the ground at the picture's size.
type relief struct {
	cols, rows int
	level      []float32 // 0 at the bottom of the world's range and 1 at the top
	perPixel   float32   // the slope of a rise through the whole range over one pixel
}

func sample(ctx context.Context, w *world.World, workers int) (*relief, error) {
	codes := w.Codes
	longer := max(codes.Cols, codes.Rows)
	stride := float64(longer-1) / float64(min(max(longer, minPixels), maxPixels)-1)
	pixels := func(samples int) int { return max(int(math.Round(float64(samples-1)/stride))+1, 2) }
	r := &relief{cols: pixels(codes.Cols), rows: pixels(codes.Rows)}
	r.level = make([]float32, r.cols*r.rows)
	r.perPixel = float32((float64(w.Range.Max) - float64(w.Range.Min)) / (stride * float64(codes.Spacing)))
	locate := func(pixel, samples int) (int, float32) {
		at := min(float64(pixel)*stride, float64(samples-1))
		before := min(int(at), samples-2)
		return before, float32(at - float64(before))
	}
	return r, stage.Parallel(ctx, workers, r.rows, func(_, row int) error {
		z, v := locate(row, codes.Rows)
		north, south := codes.Row(z), codes.Row(z+1)
		for col := range r.cols {
			x, u := locate(col, codes.Cols)
			r.level[row*r.cols+col] = mix(mix(float32(north[x]), float32(north[x+1]), u), mix(float32(south[x]), float32(south[x+1]), u), v) / 65535
		}
		return nil
	})
}

func mix(a, b, t float32) float32 { return a + (b-a)*t }

func (r *relief) slope(col, row int) (east, south float32) {
	w, e, n, s := max(col-1, 0), min(col+1, r.cols-1), max(row-1, 0), min(row+1, r.rows-1)
	return (r.level[row*r.cols+e] - r.level[row*r.cols+w]) * r.perPixel / float32(e-w),
		(r.level[s*r.cols+col] - r.level[n*r.cols+col]) * r.perPixel / float32(s-n)
}

// exaggeration steepens gentle land until its shapes can be seen.
func (r *relief) exaggeration() float32 {
	const wanted, most, stride = 0.35, 20, 7
	var sum, count float64
	for i := 0; i < len(r.level); i += stride {
		east, south := r.slope(i%r.cols, i/r.cols)
		sum, count = sum+float64(east*east+south*south), count+1
	}
	return float32(min(max(wanted/math.Sqrt(sum/count+1e-12), 1), most))
}

// shade lights a slope from the north-west, 45° up. Level ground gives 1.
func shade(east, south float32) float32 {
	const ambient = 0.3
	facing := (1 + (east+south)*math.Sqrt2/2) / float32(math.Sqrt(float64(1+east*east+south*south)))
	return ambient + (1-ambient)*max(facing, 0)
}

// ramp runs from valley green through dry grass and rock to pale summits.
var ramp = [...][3]float32{{84, 124, 82}, {116, 148, 92}, {158, 164, 108}, {170, 150, 114}, {166, 152, 138}, {214, 210, 204}}

func tint(level float32) (colour [3]float32) {
	at := level * float32(len(ramp)-1)
	below := min(int(at), len(ramp)-2)
	for c := range colour {
		colour[c] = mix(ramp[below][c], ramp[below+1][c], at-float32(below))
	}
	return colour
}
