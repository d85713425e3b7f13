package pngenc

import (
	"bytes"
	"image/color"
	"image/png"
	"testing"
)

func TestTheStandardDecoderReadsEveryPixelBack(t *testing.T) {
	value := func(i, row int) byte { return byte(i*i/5 + row*row/3) }
	for _, format := range []Format{RGB, Grey16} {
		for _, rows := range []int{1, 64, 300} {
			m := Image{37, rows, format, func(row int, pixels []byte) {
				for i := range pixels {
					pixels[i] = value(i, row)
				}
			}}
			var serial, parallel bytes.Buffer
			if err, err2 := Write(t.Context(), &serial, 1, m), Write(t.Context(), &parallel, 3, m); err != nil || err2 != nil || !bytes.Equal(serial.Bytes(), parallel.Bytes()) {
				t.Fatalf("the bytes depend on the workers, or %v, %v", err, err2)
			}
			decoded, err := png.Decode(&serial)
			if err != nil || decoded.Bounds().Dx() != 37 || decoded.Bounds().Dy() != rows {
				t.Fatal(err)
			}
			for i := range 37 * rows {
				x, y := i%37, i/37
				var want color.Color = color.RGBA{value(3*x, y), value(3*x+1, y), value(3*x+2, y), 255}
				if format == Grey16 {
					want = color.Gray16{uint16(value(2*x, y))<<8 | uint16(value(2*x+1, y))}
				}
				if got := decoded.At(x, y); got != want {
					t.Fatalf("(%d, %d) is %v, want %v", x, y, got, want)
				}
			}
		}
	}
}
