package export

import (
	"io"
	"math"

	"github.com/pcgd/pcgd/field"
)

// writeNormals writes red east, blue up, and green north if northward is 1 or south if it is −1.
// Slopes are central differences over the whole raster, so that tiles meet without a seam.
func writeNormals(w io.Writer, heights field.Raster[int32], part window, northward float64) error {
	spacing := float64(heights.Spacing)
	return streamPNG(w, part.cols, part.rows, rgb8, func(row int, out []byte) {
		row += part.Row
		up, down := max(row-1, 0), min(row+1, heights.Rows-1)
		north, here, south := heights.Row(up), heights.Row(row), heights.Row(down)
		for i := range part.cols {
			col := part.Col + i
			west, east := max(col-1, 0), min(col+1, heights.Cols-1)
			red := (float64(here[west]) - float64(here[east])) / (float64(east-west) * spacing)
			green := northward * (float64(south[col]) - float64(north[col])) / (float64(down-up) * spacing)
			scale := 127.5 / math.Sqrt(red*red+green*green+1)
			out[3*i], out[3*i+1], out[3*i+2] = byte(128+red*scale), byte(128+green*scale), byte(128+scale)
		}
	})
}
