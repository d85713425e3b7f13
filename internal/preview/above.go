package preview

import (
	"context"
	"image"
	"math"
	"sync"

	"github.com/pcgd/pcgd/field"
)

func (s *scene) above(ctx context.Context, f frame) (*image.RGBA, error) {
	r, err := s.relief(ctx, f)
	if err != nil {
		return nil, err
	}
	if len(s.materials) == 0 {
		s.exaggerate()
	}
	var masks []func(int, []float32, []float32)
	for _, m := range s.materials {
		masks = append(masks, m.resampled(f, 1))
	}
	holes := s.holes.resampled(f, 1)
	picture, film := image.NewRGBA(image.Rect(0, 0, f.cols, f.rows)), theFilm()
	canvases := sync.Pool{New: func() any { return new(make([]colour, bandRows*f.cols)) }}
	return picture, s.bands(ctx, f.rows, func(first, end int) {
		whole, _ := canvases.Get().(*[]colour)
		defer canvases.Put(whole)
		canvas, scratch := (*whole)[:(end-first)*f.cols], make([]float32, s.widest)
		rows, weights := make([]float32, len(masks)*f.cols), make([]float32, len(masks))
		hole := make([]float32, f.cols)
		for row := first; row < end; row++ {
			for m, fill := range masks {
				fill(row, rows[m*f.cols:][:f.cols], scratch)
			}
			holes(row, hole, scratch)
			for col := range f.cols {
				for m := range weights {
					weights[m] = rows[m*f.cols+col]
				}
				canvas[(row-first)*f.cols+col] = s.pixel(r, col, row, weights).towards(holeColour, unit(hole[col]/field.MaskOne))
			}
		}
		s.paintCrowns(r, canvas, first, end)
		for i, c := range canvas {
			film.expose(picture.Pix[4*(first*f.cols+i):], c)
		}
	})
}

func (s *scene) pixel(r *relief, col, row int, weights []float32) colour {
	i, x, z := row*r.cols+col, r.x+float64(col)*r.step, r.z+float64(row)*r.step
	east, south := r.slope(col, row)
	sun, sky, depth := r.sun.values[i], r.sky.values[i], r.depths[i]*0.001
	albedo := s.albedo(x, z, r.heights[i], float32(r.step), weights)
	land := albedo.times(lightOnSlope(east*s.exaggeration, south*s.exaggeration, sun, sky))
	if depth <= 0 {
		return land
	}
	// A few centimetres on average fill a pixel, so a river narrower than one still shows.
	opaque := float32(0.08)
	if r.step < 0.75*s.water.step {
		depth, opaque = s.depth(x, z, s.height(x, z)), 0.2
	}
	bed := 0.6 / (1 + depth)
	water := submerged(albedo, depth).times(lightOnSlope(east*bed*0.5, south*bed*0.5, 0.25+0.75*sun, 0.5+0.5*sky))
	if near := faded(0.3, float32(r.step)); near > 0 {
		water = water.scale(1 + 0.09*near*s.grain.at(x*1.5, z*4))
	}
	return land.towards(water, unit(depth/opaque))
}

// exaggerate steepens the lighting of gentle land until its shapes can be seen. It is for
// pictures that have nothing but relief to show.
func (s *scene) exaggerate() {
	const wanted, most, probes = 0.2, 20, 96
	f := s.ground.whole(probes)
	var sum float64
	for i := range f.cols * f.rows {
		east, south := s.slope(f.x+float64(i%f.cols)*f.step, f.z+float64(i/f.cols)*f.step, max(s.ground.step, f.step/10))
		sum += float64(east*east + south*south)
	}
	s.exaggeration = float32(min(max(wanted/math.Sqrt(sum/float64(f.cols*f.rows)+1e-12), 1), most))
}
