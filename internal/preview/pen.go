package preview

import (
	"image"
	"image/color"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// ink is 0xRRGGBB, as it appears in the finished picture.
type ink uint32

const (
	darkInk  ink = 0x16181C
	whiteInk ink = 0xFFFFFF
)

func (c ink) rgba() color.RGBA { return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255} }

// spot is a place in a picture. Pixels have their centres at whole numbers.
type spot struct{ x, y float64 }

func (a spot) towards(b spot, t float64) spot { return spot{a.x + (b.x-a.x)*t, a.y + (b.y-a.y)*t} }
func (a spot) distance(b spot) float64        { return norm(b.x-a.x, b.y-a.y) }

func norm(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

// pen draws smooth shapes. They are gathered and then filled as one, so that their joints do not show.
type pen struct {
	picture *image.RGBA
	cover   []uint8
	touched []int
}

func newPen(picture *image.RGBA) *pen {
	return &pen{picture: picture, cover: make([]uint8, len(picture.Pix)/4)}
}

// add gathers a shape that lies within reach of a spot, given the distance beyond its edge at an offset from there.
func (p *pen) add(at spot, reach float64, beyond func(x, y float64) float64) {
	size := p.picture.Rect.Size()
	left, right := span(float32(at.x-reach-1), float32(at.x+reach+1), 0, size.X)
	top, bottom := span(float32(at.y-reach-1), float32(at.y+reach+1), 0, size.Y)
	for row := top; row < bottom; row++ {
		for col := left; col < right; col++ {
			d := beyond(float64(col)-at.x, float64(row)-at.y)
			if d > 2 {
				col += int(min(d-2, MaxSize)) // nothing is nearer
				continue
			}
			if i, cover := row*size.X+col, uint8(255*unit(float32(0.5-d))); cover > p.cover[i] {
				if p.cover[i] == 0 {
					p.touched = append(p.touched, i)
				}
				p.cover[i] = cover
			}
		}
	}
}

// fill paints what has been gathered, and forgets it.
func (p *pen) fill(c ink, opacity float32) {
	for _, i := range p.touched {
		pixel, t := p.picture.Pix[4*i:][:3], opacity*float32(p.cover[i])/255
		for channel, v := range pixel {
			pixel[channel] = uint8(mix(float32(v), float32(c>>(16-8*channel)&255), t) + 0.5)
		}
		p.cover[i] = 0
	}
	p.touched = p.touched[:0]
}

func (p *pen) disc(at spot, radius float64) {
	p.add(at, radius, func(x, y float64) float64 { return norm(x, y) - radius })
}

func (p *pen) segment(a, b spot, radius float64) {
	dx, dy := (b.x-a.x)/2, (b.y-a.y)/2
	k := 1 / (dx*dx + dy*dy + 1e-9)
	p.add(a.towards(b, 0.5), norm(dx, dy)+radius, func(x, y float64) float64 {
		t := float64(clamp(float32((x*dx+y*dy)*k), -1, 1))
		return norm(x-t*dx, y-t*dy) - radius
	})
}

// line gathers a line through some spots. With a period, only the first dash pixels of each are drawn.
func (p *pen) line(spots []spot, radius, dash, period float64) {
	travelled := 0.0
	for i := 1; i < len(spots); i++ {
		a, b := spots[i-1], spots[i]
		length := a.distance(b)
		first, last := p.visible(a, b, radius+1)
		switch {
		case first > last || length == 0:
		case period == 0:
			p.segment(a.towards(b, first), a.towards(b, last), radius)
		default:
			// Counting from the picture's edge bounds the work, however far away the line begins.
			a, b := a.towards(b, first), a.towards(b, last)
			seen := min(a.distance(b), 2*MaxSize) + 1e-9
			for at := -math.Mod(travelled+first*length, period); at < seen; at += period {
				if at+dash > 0 {
					p.segment(a.towards(b, max(at, 0)/seen), a.towards(b, min(at+dash, seen)/seen), radius)
				}
			}
		}
		travelled += length
	}
}

// visible returns the shares of the way from a to b between which it is within a margin of the picture.
func (p *pen) visible(a, b spot, margin float64) (first, last float64) {
	size := p.picture.Rect.Size()
	first, last = within(0, 1, a.x, b.x-a.x, -margin, float64(size.X)+margin)
	return within(first, last, a.y, b.y-a.y, -margin, float64(size.Y)+margin)
}

// within narrows a range of t to where start + t × rate is from low to high. It is empty if first > last.
func within(first, last, start, rate, low, high float64) (float64, float64) {
	if rate == 0 {
		if start < low || start > high {
			return 1, 0
		}
		return first, last
	}
	a, b := (low-start)/rate, (high-start)/rate
	return max(first, min(a, b)), min(last, max(a, b))
}

// box is a rectangle, turned clockwise by an angle in radians.
type box struct {
	centre               spot
	length, width, angle float64
}

// box gathers what lies from inner to outer beyond a rectangle's edge.
func (p *pen) box(b box, inner, outer float64) {
	sin, cos := math.Sincos(b.angle)
	p.add(b.centre, norm(b.length/2+outer, b.width/2+outer), func(x, y float64) float64 {
		d := max(math.Abs(x*cos+y*sin)-b.length/2, math.Abs(y*cos-x*sin)-b.width/2)
		return max(d-outer, inner-d)
	})
}

// solid, as the inner bound of a box, fills it.
var solid = math.Inf(-1)

var theFont = sync.OnceValue(func() *opentype.Font {
	f, _ := opentype.Parse(gomedium.TTF) // embedded, so it cannot fail
	return f
})

// writer sets text of one size.
type writer struct {
	font.Drawer
	size float64
}

func newWriter(picture *image.RGBA, size float64) *writer {
	face, _ := opentype.NewFace(theFont(), &opentype.FaceOptions{Size: size, DPI: 72}) // it has no way to fail
	return &writer{font.Drawer{Dst: picture, Face: face}, size}
}

func (w *writer) width(text string) float64 { return float64(w.MeasureString(text)) / 64 }

// write sets text to the right of a spot, with its capitals centred on it.
func (w *writer) write(at spot, text string, c ink) {
	w.Src = image.NewUniform(c.rgba())
	w.Dot = fixed.Point26_6{X: fixed.Int26_6((at.x + 0.5) * 64), Y: fixed.I(int(math.Round(at.y + 0.5 + 0.36*w.size)))}
	w.DrawString(text)
}
