package preview

import (
	"context"
	"math"
	"unsafe"

	"github.com/pcgd/pcgd/internal/sysmem"
	"github.com/pcgd/pcgd/stage"
)

// The sun stands in the north-west, about 33° up, so shadows run along the pixels' diagonal.
const (
	sunSlope  = 0.65
	sunSpread = 0.05 // half its width, as a slope
	sunUp     = 0.545
	sunAside  = 0.593 // towards the west, and as much towards the north
)

var (
	sunLight    = colour{1.42, 1.3, 1.04}
	skyLight    = colour{0.3, 0.385, 0.51}
	bounceLight = colour{0.13, 0.135, 0.125}
)

// lightOn is what falls on a surface with that unit normal, given how much sun and sky it sees.
func lightOn(east, up, south, sun, sky float32) colour {
	facing := unit(sunUp*up - sunAside*(east+south))
	// The sky is brighter near the sun, which keeps shapes readable in shadow.
	open := sky * (0.6 + 0.4*up - 0.26*(east+south))
	return sunLight.scale(facing * sun * (0.6 + 0.4*sky)).plus(skyLight.scale(open)).plus(bounceLight.scale(sky * (1 - up)))
}

func lightOnSlope(east, south, sun, sky float32) colour {
	up := 1 / root(1+east*east+south*south)
	return lightOn(-east*up, up, -south*up, sun, sky)
}

// relief is the ground over a frame, with how much of the sun and the sky each pixel sees.
type relief struct {
	frame
	corners  []float32 // heights at the pixels' corners, which give sharper slopes than their centres
	heights  []float32
	depths   []float32 // of water, in millimetres
	sun, sky *layer[float32]
	bare     *layer[float32] // the sun, without the shadows of things
	things   [][]*thing      // by band
}

func (r *relief) slope(col, row int) (east, south float32) {
	n, s := r.corners[row*(r.cols+1)+col:], r.corners[(row+1)*(r.cols+1)+col:]
	k := float32(0.5 / r.step)
	return k * (n[1] - n[0] + s[1] - s[0]), k * (s[0] - n[0] + s[1] - n[1])
}

const bandRows = 32

// bands runs do over rows, in parallel.
func (s *scene) bands(ctx context.Context, rows int, do func(first, end int)) error {
	return stage.Parallel(ctx, s.workers, (rows+bandRows-1)/bandRows, func(_, band int) error {
		do(band*bandRows, min((band+1)*bandRows, rows))
		return nil
	})
}

// large makes a slice of one or more in huge pages, since page faults would be a third of a picture's time.
func large[T float32 | float64](n int) []T {
	values := make([]T, n)
	sysmem.UseHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), uintptr(n)*unsafe.Sizeof(values[0])))
	return values
}

func (s *scene) relief(ctx context.Context, f frame) (*relief, error) {
	n := f.cols * f.rows
	all := large[float32](5*n + (f.cols+1)*(f.rows+1))
	part := func(i int) []float32 { return all[i*n:][:n:n] }
	r := &relief{f, all[5*n:], part(0), part(1), newLayer(f, part(2)), newLayer(f, part(3)), nil, s.byBand(f)}
	corners := s.ground.resampled(frame{f.x - f.step/2, f.z - f.step/2, f.step, f.cols + 1, f.rows + 1}, 0.5)
	err := s.bands(ctx, f.rows+1, func(first, end int) {
		scratch := make([]float32, s.widest)
		for row := first; row < end; row++ {
			out := r.corners[row*(f.cols+1):][:f.cols+1]
			corners(row, out, scratch)
			for i, code := range out {
				out[i] = s.base + s.rise*code
			}
		}
	})
	if err != nil {
		return nil, err
	}
	depths := s.water.resampled(f, 0.75)
	err = s.bands(ctx, f.rows, func(first, end int) {
		scratch := make([]float32, s.widest)
		for row := first; row < end; row++ {
			depth := r.depths[row*f.cols:][:f.cols]
			depths(row, depth, scratch) // light falls on the water, not on its bed
			north, south := r.corners[row*(f.cols+1):], r.corners[(row+1)*(f.cols+1):]
			for col, d := range depth {
				r.heights[row*f.cols+col] = (north[col]+north[col+1]+south[col]+south[col+1])/4 + clamp(d, 0, math.MaxFloat32)/1000
			}
		}
	})
	if err != nil {
		return nil, err
	}
	var sums []float64
	err = stage.Parallel(ctx, s.workers, 2, func(_, job int) error {
		if job == 0 {
			s.castShadows(r)
		} else {
			sums = r.summedArea()
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := s.bands(ctx, f.rows, func(first, end int) { r.occlude(sums, first, end) }); err != nil {
		return nil, err
	}
	if len(s.things) == 0 {
		return r, nil
	}
	r.bare = newLayer(f, append(part(4)[:0], r.sun.values...))
	return r, s.bands(ctx, f.rows, func(first, end int) { s.shadeUnderThings(r, first, end) })
}

// castShadows sweeps away from the sun, carrying the heights below which all of it is hidden
// and below which any is. Between them lies the penumbra, which so widens with distance.
func (s *scene) castShadows(r *relief) {
	type shadow struct{ all, any float32 }
	run := float32(r.step * math.Sqrt2)
	// Ground outside the frame casts shadows into it.
	entering := func(col, row int) shadow {
		found := shadow{-1e9, -1e9}
		x, z := r.x+float64(col)*r.step, r.z+float64(row)*r.step
		for d := r.step; s.ground.holds(x-d, z-d); d += max(r.step, d/64) {
			h, far := s.height(x-d, z-d), float32(d*math.Sqrt2)
			found = shadow{max(found.all, h-far*(sunSlope+sunSpread)), max(found.any, h-far*(sunSlope-sunSpread))}
		}
		return found
	}
	diagonals := make([]shadow, r.cols+r.rows)
	for col := range r.cols {
		diagonals[r.rows+col] = entering(col, 0)
	}
	for row := range r.rows {
		line, sun := diagonals[r.rows-row:][:r.cols], r.sun.values[row*r.cols:][:r.cols]
		line[0] = entering(0, row)
		for col, h := range r.heights[row*r.cols:][:r.cols] {
			d := line[col]
			sun[col] = unit((h - d.all + 0.4*run) / (d.any - d.all + 0.4*run))
			if h > d.any {
				d = shadow{h, h}
			}
			line[col] = shadow{d.all - run*(sunSlope+sunSpread), d.any - run*(sunSlope-sunSpread)}
		}
	}
}

func (r *relief) summedArea() []float64 {
	stride := r.cols + 1
	sums := large[float64](stride * (r.rows + 1))
	for row := range r.rows {
		var sum float64
		above, here := sums[row*stride+1:][:r.cols], sums[(row+1)*stride+1:][:r.cols]
		for col, h := range r.heights[row*r.cols:][:r.cols] {
			sum += float64(h)
			here[col] = above[col] + sum
		}
	}
	return sums
}

// occlude hides sky from ground that lies below its surroundings, at three scales. Windows
// shrink evenly at the frame's edges, so that a plain slope stays open there.
func (r *relief) occlude(sums []float64, first, end int) {
	stride := r.cols + 1
	for row := first; row < end; row++ {
		sky, heights := r.sky.values[row*r.cols:][:r.cols], r.heights[row*r.cols:][:r.cols]
		for _, reach := range [...]int{3, 12, 48} {
			down := min(reach, row, r.rows-1-row)
			north, south := sums[(row-down)*stride:][:stride], sums[(row+down+1)*stride:][:stride]
			k := float32(1.5 / (float64(reach) * r.step))
			// hide does a run of columns whose windows reach equally far across.
			hide := func(first, end, across int) {
				share, sky := 1/float64((2*down+1)*(2*across+1)), sky[first:end]
				southEast, southWest := south[first+across+1:][:len(sky)], south[first-across:][:len(sky)]
				northEast, northWest := north[first+across+1:][:len(sky)], north[first-across:][:len(sky)]
				for i, h := range heights[first:][:len(sky)] {
					below := (float32((southEast[i]-southWest[i]-northEast[i]+northWest[i])*share) - h) * k
					sky[i] += positive(below+0.04) - positive(below-0.6) - 0.04
				}
			}
			for col := 0; col < r.cols; {
				across, end := min(reach, col, r.cols-1-col), col+1
				if across == reach {
					end = r.cols - reach
				}
				hide(col, end, across)
				col = end
			}
		}
		for col, hidden := range sky {
			sky[col] = 1 / (1 + hidden)
		}
	}
}
