package preview

import (
	"context"
	"fmt"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

var (
	paper      = rgb(0xC4C0B6)
	maskRamp   = rampOf(0x23204A, 0x35608D, 0x2A948A, 0x7CC75A, 0xF6E75A)
	amountRamp = rampOf(0xC4C0B6, 0xE8C060, 0xD8702C, 0x8C1C28)
	waterRamp  = rampOf(0x86C4DC, 0x3C84BC, 0x142C6C)
	countRamp  = rampOf(0xC4C0B6, 0xA4B8BC, 0x4C8CC0, 0x1C489C, 0x0C144C)
	hues       = rampOf(0xD85050, 0xD8C848, 0x58B858, 0x48C0C8, 0x5868D8, 0xC858C8, 0xD85050)
)

// IsAmount guesses from an output's name whether its heights are a depth or a thickness, rather than ground.
func IsAmount(name string) bool {
	return slices.Contains([]string{waterOutput, "depth", "wear", "deposit", "sediment", "soil", "distance"}, name)
}

// DrawField pictures any field from above, over the relief of a world's ground. The legend
// says in a line how to read it.
func DrawField(ctx context.Context, w *world.World, name string, f field.Field, o Options) (picture *image.RGBA, legend string, err error) {
	view, err := frameOf(w.Codes.Grid, o)
	if err != nil {
		return nil, "", err
	}
	s := newScene(w, o.Workers)
	s.widest = max(s.widest, f.Grid.Cols)
	r, err := s.relief(ctx, view)
	if err != nil {
		return nil, "", err
	}
	s.exaggerate()
	paint, legend := painter(name, f, view)
	relief := float32(0.4) // enough to place a field, and too little to change what its colours say
	if f.Kind == field.KindRecords {
		relief = 0.8
	}
	picture, film := image.NewRGBA(image.Rect(0, 0, view.cols, view.rows)), theFilm()
	err = s.bands(ctx, view.rows, func(first, end int) {
		colours, values, scratch := make([]colour, view.cols), make([]float32, view.cols), make([]float32, s.widest)
		for row := first; row < end; row++ {
			paint(row, colours, values, scratch)
			for col, c := range colours {
				east, south := r.slope(col, row)
				light := lightOnSlope(east*s.exaggeration, south*s.exaggeration, 1, r.sky.values[row*view.cols+col])
				film.expose(picture.Pix[picture.PixOffset(col, row):], c.scale(mix(1, light.g, relief)))
			}
		}
	})
	if err == nil && f.Kind == field.KindRecords {
		legend, err = plot(ctx, picture, view, f.Data)
	}
	if err != nil {
		return nil, "", err
	}
	label(picture, w)
	return picture, legend, nil
}

// rowPainter fills one row of colours. Values is as long as that, and scratch as a row of the field.
type rowPainter func(row int, colours []colour, values, scratch []float32)

func painter(name string, f field.Field, view frame) (rowPainter, string) {
	smoothly := func(fill func(int, []float32, []float32), of func(float32) colour) rowPainter {
		return func(row int, colours []colour, values, scratch []float32) {
			fill(row, values, scratch)
			for col, v := range values {
				colours[col] = of(v)
			}
		}
	}
	pointwise := func(of func(x, z float64) colour) rowPainter {
		return func(row int, colours []colour, _, _ []float32) {
			for col := range colours {
				colours[col] = of(view.x+float64(col)*view.step, view.z+float64(row)*view.step)
			}
		}
	}
	switch f.Kind {
	case field.KindMask:
		return smoothly(layerOf[uint16](f).resampled(view, 1), func(v float32) colour { return maskRamp.at(v / field.MaskOne) }),
			"a mask: 0 is dark blue, a half teal and 1 yellow"
	case field.KindHeight:
		l := layerOf[int32](f)
		low, high := slices.Min(l.values), slices.Max(l.values)
		most, above, words := max(abs(float32(low)), abs(float32(high)), 1), amountRamp, "yellow to red above it and blue below"
		if name == waterOutput {
			above, words = waterRamp, "darker blue where deeper"
		}
		return smoothly(l.resampled(view, 1), func(v float32) colour {
			if v < 0 && low < 0 {
				return countRamp.at(root(-v / most))
			}
			return paper.towards(above.at(root(unit(v/most))), unit(v/min(most/50, 30)))
		}), fmt.Sprintf("%v to %v: grey at 0, %s", fixed.Length(low), fixed.Length(high), words)
	case field.KindCount:
		l := layerOf[int32](f)
		most := slices.Max(l.values)
		k := 1 / math.Log(float64(max(most, 2)))
		return pointwise(func(x, z float64) colour {
			return countRamp.at(float32(k * math.Log(float64(max(l.greatest(x, z, view.step), 1)))))
		}), fmt.Sprintf("counts up to %d: darker by their logarithm", most)
	case field.KindLabel:
		l := layerOf[int32](f)
		return pointwise(func(x, z float64) colour { return distinct(int64(l.nearest(x, z))) }),
			fmt.Sprintf("labels from %d to %d: a colour for each, and grey for 0", slices.Min(l.values), slices.Max(l.values))
	case field.KindDirection:
		l := layerOf[uint8](f)
		return pointwise(func(x, z float64) colour {
			if d := l.nearest(x, z); d != 0 {
				return hues.at(float32(bits.TrailingZeros8(d)) / 8)
			}
			return colour{}
		}), "directions: east is red, south green, west cyan and north violet; outlets are black"
	default:
		return pointwise(func(float64, float64) colour { return paper }), ""
	}
}

// greatest looks over a whole pixel, so that reducing does not break a line one sample wide.
func (l *layer[T]) greatest(x, z, width float64) T {
	most := l.nearest(x, z)
	if n := int(math.Ceil(width*l.perMetre - 0.01)); n > 1 {
		for i := range n * n {
			most = max(most, l.nearest(x+float64(i%n-n/2)*l.step, z+float64(i/n-n/2)*l.step))
		}
	}
	return most
}

// distinct steps round the hues by the golden ratio, which keeps small ids far apart, tens included.
func distinct(id int64) colour {
	if id == 0 {
		return paper
	}
	n := uint32(id ^ id>>32)
	return hues.at(float32(n*0x9E3779B9)/(1<<32)).towards(paper, 0.2+0.2*hash(n, 5)).scale(0.85 + 0.3*hash(n, 9))
}
