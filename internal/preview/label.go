package preview

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/pcgd/pcgd/world"
)

// glyphs are 5 × 7, a row in each byte, with the leftmost dot in bit 4.
var glyphs = map[rune][7]byte{
	'P': {30, 17, 17, 30, 16, 16, 16},
	'R': {30, 17, 17, 30, 20, 18, 17},
	'E': {31, 16, 16, 30, 16, 16, 31},
	'V': {17, 17, 17, 17, 17, 10, 4},
	'I': {14, 4, 4, 4, 4, 4, 14},
	'W': {17, 17, 17, 21, 21, 27, 17},
	'/': {1, 1, 2, 4, 8, 16, 16},
	'1': {4, 12, 4, 4, 4, 4, 14},
	'2': {14, 17, 1, 2, 4, 8, 31},
	'3': {30, 1, 1, 14, 1, 1, 30},
	'4': {2, 6, 10, 18, 31, 2, 2},
	'6': {6, 8, 16, 30, 17, 17, 14},
	'8': {14, 17, 17, 14, 17, 17, 14},
}

var labelColour = color.RGBA{200, 32, 32, 255}

// label marks the picture of a reduced world, in its top left corner.
func label(picture *image.RGBA, w *world.World) {
	if w.Plan == nil || w.Plan.Domain.Preview < 2 {
		return
	}
	text, dot := fmt.Sprintf("PREVIEW 1/%d", w.Plan.Domain.Preview), max(picture.Rect.Dx()/340, 1)+1
	if picture.Rect.Dx() < 200 {
		dot = 1
	}
	fill := func(x, y, width, height int, c color.Color) {
		draw.Draw(picture, image.Rect(x*dot, y*dot, (x+width)*dot, (y+height)*dot), image.NewUniform(c), image.Point{}, draw.Src)
	}
	fill(0, 0, 6*len(text)+3, 11, labelColour)
	for i, letter := range text {
		for y, bits := range glyphs[letter] {
			for x := range 5 {
				if bits>>(4-x)&1 != 0 {
					fill(2+6*i+x, 2+y, 1, 1, color.White)
				}
			}
		}
	}
}
