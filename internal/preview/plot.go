package preview

import (
	"context"
	"fmt"
	"image"

	"github.com/pcgd/pcgd/field"
)

var lineColour = rgb(0x1858C0)

// plot draws records by their x_mm and z_mm columns: lists as lines, and numbers as points.
func plot(ctx context.Context, picture *image.RGBA, view frame, data []byte) (legend string, err error) {
	t, err := field.ParseTable(data)
	if err != nil {
		return "", err
	}
	perMM := 1 / (1000 * view.step)
	place := func(x, z int64) point {
		return point{float32((float64(x) - 1000*view.x) * perMM), float32((float64(z) - 1000*view.z) * perMM)}
	}
	if xs, zs := column(t, "x_mm", field.ListColumn), column(t, "z_mm", field.ListColumn); xs != nil && zs != nil {
		widths := column(t, "width_mm", field.ListColumn)
		for row := 0; row < t.Rows && ctx.Err() == nil; row++ {
			x, z := xs.Lists[row], zs.Lists[row]
			for i := range min(len(x), len(z)) {
				radius, before := float32(0.6), max(i-1, 0)
				if widths != nil && i < len(widths.Lists[row]) {
					radius = max(radius, float32(float64(widths.Lists[row][i])*perMM/2))
				}
				stroke(picture, place(x[before], z[before]), place(x[i], z[i]), -1, radius, lineColour)
			}
		}
		return fmt.Sprintf("%d %s records, as lines", t.Rows, t.Type), ctx.Err()
	}
	xs, zs := column(t, "x_mm", field.IntColumn), column(t, "z_mm", field.IntColumn)
	if xs == nil || zs == nil {
		return "", fmt.Errorf("%s records have no x_mm and z_mm columns to draw them by; pcgd inspect --records prints those that a world keeps", t.Type)
	}
	radii, colours, parents := column(t, "radius_mm", field.IntColumn), column(t, "colour", field.IntColumn), column(t, "parent", field.IntColumn)
	dot := clamp(float32(view.cols)/root(float32(t.Rows+1))/5*float32(max(1, 0.5/view.step)), 0.8, 4)
	for row := 0; row < t.Rows && ctx.Err() == nil; row++ {
		at, c := place(xs.Ints[row], zs.Ints[row]), rgb(0xC02828)
		if colours != nil {
			c = rgb(colours.Ints[row]).scale(0.7)
		} else if parents != nil && parents.Ints[row] != 0 {
			c = distinct(parents.Ints[row]).scale(0.4)
		}
		if radii != nil {
			radius := float32(float64(radii.Ints[row]) * perMM)
			stroke(picture, at, at, radius-0.5, radius+0.5, c)
		}
		stroke(picture, at, at, -1, dot, c)
	}
	return fmt.Sprintf("%d %s records, as points", t.Rows, t.Type), ctx.Err()
}

type point struct{ x, y float32 }

// stroke paints the pixels whose distance from a segment is between inner and outer.
func stroke(picture *image.RGBA, a, b point, inner, outer float32, c colour) {
	var ink [4]byte
	theFilm().expose(ink[:], c)
	left, right := span(min(a.x, b.x)-outer-1, max(a.x, b.x)+outer+1, 0, picture.Rect.Dx())
	top, bottom := span(min(a.y, b.y)-outer-1, max(a.y, b.y)+outer+1, 0, picture.Rect.Dy())
	dx, dy := b.x-a.x, b.y-a.y
	for row := top; row < bottom; row++ {
		for col := left; col < right; col++ {
			x, y := float32(col)-a.x, float32(row)-a.y
			t := unit((x*dx + y*dy) / (dx*dx + dy*dy + 1e-9))
			d := root((x-t*dx)*(x-t*dx) + (y-t*dy)*(y-t*dy))
			if cover := unit(outer-d+0.5) * unit(d-inner+0.5); cover > 0 {
				pixel := picture.Pix[picture.PixOffset(col, row):]
				for i, v := range ink[:3] {
					pixel[i] = uint8(mix(float32(pixel[i]), float32(v), cover) + 0.5)
				}
			}
		}
	}
}
