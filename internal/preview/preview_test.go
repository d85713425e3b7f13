package preview

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func written(t *testing.T, cols, rows int, code func(col, row int) int) image.Image {
	t.Helper()
	w := &world.World{Codes: field.Raster[uint16]{Grid: field.Grid{Cols: cols, Rows: rows, Spacing: 1000}, Values: make([]uint16, cols*rows)}}
	w.Range = stagegraph.Range{Max: 50_000}
	for i := range w.Codes.Values {
		w.Codes.Values[i] = uint16(code(i%cols, i/cols))
	}
	var file bytes.Buffer
	if err := Write(t.Context(), &file, w, 2); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestAHillIsWhereItStandsAndLitFromTheNorthWest(t *testing.T) {
	picture := written(t, 513, 257, func(col, row int) int { return max(65535-20*((col-400)*(col-400)+(row-70)*(row-70)), 0) })
	grey := func(x, y int) uint8 { return color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y }
	if lit, shaded := grey(370, 40), grey(430, 100); lit < shaded+40 {
		t.Errorf("the north-west slope is %d bright and the south-east one %d", lit, shaded)
	}
	if summit, mirrored, flipped := grey(400, 70), grey(112, 70), grey(400, 186); summit < mirrored+40 || mirrored != flipped {
		t.Errorf("the summit is %d bright, and its mirror images %d and %d", summit, mirrored, flipped)
	}
}

func TestThePictureKeepsTheDomainsShape(t *testing.T) {
	for _, c := range [][4]int{{2, 2, 513, 513}, {2049, 1025, 1025, 513}, {2, 3000, 2, 1025}} {
		if size := written(t, c[0], c[1], func(int, int) int { return 0 }).Bounds().Size(); size != image.Pt(c[2], c[3]) {
			t.Errorf("%d × %d samples give %v pixels", c[0], c[1], size)
		}
	}
}
