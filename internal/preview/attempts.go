package preview

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/stage"
)

// MaxAttempts is how many attempts a picture shows. Any later ones are left out.
const MaxAttempts = 16

// The sheet of attempts, in pixels and lines.
const (
	panelSide    = stage.MaxSketchSide // so that no sample is lost
	panelsAcross = 4
	sheetMargin  = 14
	linePitch    = 21
	reasonLines  = 4
	legendLines  = 8
)

// Attempt is a seed that was rejected.
type Attempt struct {
	Seed   uint64
	Reason string
	Sketch *stage.Sketch // valid, or nil
}

// DrawAttempts sets one or more attempts side by side, over the legend of their sketches.
func DrawAttempts(attempts []Attempt) *image.RGBA {
	attempts = attempts[:min(len(attempts), MaxAttempts)]
	text := newWriter(nil, 15)
	var reasons [][]string
	var classes []stage.SketchClass
	captionLines, mapHeight := 0, 0
	for _, a := range attempts {
		lines := text.wrap(a.Reason, panelSide, reasonLines)
		reasons, captionLines = append(reasons, lines), max(captionLines, 1+len(lines))
		if a.Sketch == nil {
			continue
		}
		mapHeight = max(mapHeight, panelOf(a.Sketch).Y)
		for _, c := range a.Sketch.Legend {
			if c.Name != "" && !slices.Contains(classes, c) {
				classes = append(classes, c)
			}
		}
	}
	across := min(len(attempts), panelsAcross)
	pitch := image.Pt(panelSide+sheetMargin, mapHeight+captionLines*linePitch+sheetMargin+4)
	width, legendTop := sheetMargin+across*pitch.X, sheetMargin+(len(attempts)+across-1)/across*pitch.Y
	picture := image.NewRGBA(image.Rect(0, 0, width, legendTop+legendLines*linePitch+sheetMargin))
	text.Dst = picture
	paint(picture, picture.Rect, darkInk)
	for i, a := range attempts {
		corner := image.Pt(sheetMargin+i%across*pitch.X, sheetMargin+i/across*pitch.Y)
		if a.Sketch != nil {
			drawSketch(picture, corner, a.Sketch)
		}
		at := spot{float64(corner.X), float64(corner.Y + mapHeight + 4 + linePitch/2)}
		text.write(at, fmt.Sprintf("Attempt %d, seed %d", i+1, a.Seed), 0xFFD060)
		for _, line := range reasons[i] {
			at.y += linePitch
			text.write(at, line, whiteInk)
		}
	}
	picture.Rect.Max.Y = drawClasses(picture, text, legendTop, classes)
	return picture
}

func paint(picture *image.RGBA, r image.Rectangle, c ink) {
	draw.Draw(picture, r, image.NewUniform(c.rgba()), image.Point{}, draw.Src)
}

// drawClasses draws a legend, and returns the row at which the picture may end.
func drawClasses(picture *image.RGBA, text *writer, top int, classes []stage.SketchClass) (bottom int) {
	const swatch, gap = 15, 6
	x, line := sheetMargin, 0
	bottom = top
	for _, c := range classes {
		name := strings.Join(text.wrap(c.Name, panelSide-swatch-gap, 1), "")
		room := swatch + gap + int(text.width(name))
		if x+room > picture.Rect.Dx()-sheetMargin {
			if x, line = sheetMargin, line+1; line == legendLines {
				break
			}
		}
		y := top + line*linePitch
		patch := image.Rect(x, y, x+swatch, y+swatch)
		paint(picture, patch.Inset(-1), 0x808080)
		paint(picture, patch, ink(c.Colour))
		text.write(spot{float64(x + swatch + gap), float64(y + swatch/2)}, name, whiteInk)
		x, bottom = x+room+3*gap, y+swatch+sheetMargin
	}
	return bottom
}

// wrap breaks text into at most some lines of a width, and marks where it was cut short.
func (w *writer) wrap(text string, width float64, most int) (lines []string) {
	rest := []rune(strings.Join(strings.Fields(text), " "))
	for len(rest) > 0 && len(lines) < most {
		end, space := 0, 0
		for used := w.width("…"); end < len(rest); end++ {
			if rest[end] == ' ' {
				space = end
			}
			if used += max(w.width(string(rest[end])), 1); used > width {
				break
			}
		}
		if end < len(rest) && space > 0 {
			end = space + 1
		}
		lines, rest = append(lines, strings.TrimSpace(string(rest[:end]))), rest[end:]
	}
	if len(rest) > 0 {
		lines[most-1] += "…"
	}
	return lines
}

func panelOf(s *stage.Sketch) image.Point {
	return image.Pt(s.Cols, s.Rows).Mul(panelSide).Div(max(s.Cols, s.Rows))
}

func drawSketch(picture *image.RGBA, corner image.Point, s *stage.Sketch) {
	size, light := panelOf(s), shadeOf(s)
	for y := range size.Y {
		for x := range size.X {
			col, row := (float64(x)+0.5)*float64(s.Cols)/float64(size.X), (float64(y)+0.5)*float64(s.Rows)/float64(size.Y)
			c, k := ink(s.Legend[s.Classes[int(row)*s.Cols+int(col)]].Colour).rgba(), float32(1)
			if light != nil {
				k = light.at(col-0.5, row-0.5)
			}
			lit := func(v uint8) uint8 { return uint8(clamp(float32(v)*k+0.5, 0, 255)) }
			c.R, c.G, c.B = lit(c.R), lit(c.G), lit(c.B)
			picture.SetRGBA(corner.X+x, corner.Y+y, c)
		}
	}
}

// shadeOf lights a sketch from the north-west: 1 on level ground. Slopes count against the
// sketch's own mean, so that plains and mountains both show their shapes.
func shadeOf(s *stage.Sketch) *layer[float32] {
	if len(s.Heights) == 0 || s.Cols < 2 || s.Rows < 2 {
		return nil
	}
	height := func(col, row int) float64 {
		return float64(s.Heights[min(max(row, 0), s.Rows-1)*s.Cols+min(max(col, 0), s.Cols-1)])
	}
	values, sum := make([]float32, s.Len()), 0.0
	for i := range values {
		col, row := i%s.Cols, i/s.Cols
		rise := height(col+1, row) - height(col-1, row) + height(col, row+1) - height(col, row-1)
		values[i], sum = float32(rise), sum+math.Abs(rise)
	}
	mean := float32(sum/float64(len(values))) + 1
	for i, rise := range values {
		t := rise / (abs(rise) + 1.5*mean)
		values[i] = 1 + 0.25*t + 0.25*min(t, 0)
	}
	return newLayer(frame{0, 0, 1, s.Cols, s.Rows}, values)
}
