package preview

import (
	"context"
	"image"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/world"
)

// DrapeGround pictures the colour of dry ground with no light or label, for a renderer to lay on a mesh.
func DrapeGround(ctx context.Context, w *world.World, size, workers int) (*image.RGBA, error) {
	s := newScene(w, workers)
	s.furnish(w)
	view := s.ground.whole(size)
	var masks []func(int, []float32, []float32)
	for _, m := range s.materials {
		masks = append(masks, m.resampled(view, 1))
	}
	holes := s.holes.resampled(view, 1)
	picture, film := image.NewRGBA(image.Rect(0, 0, view.cols, view.rows)), theFilm()
	return picture, s.bands(ctx, view.rows, func(first, end int) {
		rows, weights := make([]float32, len(masks)*view.cols), make([]float32, len(masks))
		hole, scratch := make([]float32, view.cols), make([]float32, s.widest)
		for row := first; row < end; row++ {
			for m, fill := range masks {
				fill(row, rows[m*view.cols:][:view.cols], scratch)
			}
			holes(row, hole, scratch)
			for col := range view.cols {
				for m := range weights {
					weights[m] = rows[m*view.cols+col]
				}
				x, z := view.x+float64(col)*view.step, view.z+float64(row)*view.step
				c := s.albedo(x, z, s.height(x, z), float32(view.step), weights)
				film.expose(picture.Pix[picture.PixOffset(col, row):], c.towards(holeColour, unit(hole[col]/field.MaskOne)))
			}
		}
	})
}

// DrapeField is DrawField over a grid, with no light or label.
func DrapeField(ctx context.Context, over field.Grid, name string, f field.Field, size, workers int) (picture *image.RGBA, legend string, err error) {
	view := gridFrame(over).whole(size)
	paint, legend := painter(name, f, view)
	picture, film := image.NewRGBA(image.Rect(0, 0, view.cols, view.rows)), theFilm()
	err = (&scene{workers: max(workers, 1)}).bands(ctx, view.rows, func(first, end int) {
		colours, values, scratch := make([]colour, view.cols), make([]float32, view.cols), make([]float32, f.Grid.Cols+4)
		for row := first; row < end; row++ {
			paint(row, colours, values, scratch)
			for col, c := range colours {
				film.expose(picture.Pix[picture.PixOffset(col, row):], c)
			}
		}
	})
	if err == nil && f.Kind == field.KindRecords {
		legend, err = plot(ctx, picture, view, f.Data)
	}
	return picture, legend, err
}
