package preview

import (
	"math"
	"sync"
)

// colour is linear light, or the share of it that a surface reflects.
type colour struct{ r, g, b float32 }

func (c colour) plus(d colour) colour   { return colour{c.r + d.r, c.g + d.g, c.b + d.b} }
func (c colour) times(d colour) colour  { return colour{c.r * d.r, c.g * d.g, c.b * d.b} }
func (c colour) scale(k float32) colour { return colour{c.r * k, c.g * k, c.b * k} }

func (c colour) towards(d colour, t float32) colour {
	return colour{mix(c.r, d.r, t), mix(c.g, d.g, t), mix(c.b, d.b, t)}
}

func mix(a, b, t float32) float32 { return a + (b-a)*t }
func root(v float32) float32      { return float32(math.Sqrt(float64(v))) }
func abs(v float32) float32       { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// positive has no branch, for where one would be mispredicted.
func positive(v float32) float32 {
	bits := math.Float32bits(v)
	return math.Float32frombits(bits &^ uint32(int32(bits)>>31))
}

// clamp is quicker than min and max, which must mind NaN and the sign of zero. NaN gives low.
func clamp(v, low, high float32) float32 {
	if v > high {
		return high
	}
	if v > low {
		return v
	}
	return low
}

func unit(v float32) float32 { return clamp(v, 0, 1) }

func smooth(v float32) float32 {
	v = unit(v)
	return v * v * (3 - 2*v)
}

const gamma = 2.2

var linear = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(math.Pow(float64(i)/255, gamma))
	}
	return table
}()

// rgb reads 0xRRGGBB.
func rgb(code int64) colour {
	return colour{linear[code>>16&255], linear[code>>8&255], linear[code&255]}
}

// film maps light to a byte. It has a shoulder, so that sunlit snow keeps its shapes.
type film [filmSteps * filmRange]uint8

const (
	filmSteps = 4096
	filmRange = 3
)

var theFilm = sync.OnceValue(func() *film {
	const knee = 0.5
	var f film
	for i := range f {
		v := (float64(i) + 0.5) / filmSteps
		if v > knee {
			v = 1 - (1-knee)*math.Exp((knee-v)/(1-knee))
		}
		f[i] = uint8(255*math.Pow(v, 1/gamma) + 0.5)
	}
	return &f
})

func (f *film) expose(pixel []byte, c colour) {
	const most = filmSteps*filmRange - 1
	*(*[4]byte)(pixel) = [4]byte{f[int(clamp(c.r*filmSteps, 0, most))], f[int(clamp(c.g*filmSteps, 0, most))], f[int(clamp(c.b*filmSteps, 0, most))], 255}
}

// ramp is evenly spaced colours.
type ramp []colour

func rampOf(codes ...int64) (r ramp) {
	for _, code := range codes {
		r = append(r, rgb(code))
	}
	return r
}

func (r ramp) at(level float32) colour {
	below, t := split(float64(unit(level))*float64(len(r)-1), len(r))
	return r[below].towards(r[below+1], t)
}

// heightTint runs from valley green through dry grass and rock to pale summits.
var heightTint = rampOf(0x547C52, 0x74945C, 0x9EA46C, 0xAA9672, 0xA6988A, 0xD6D2CC)

// hash gives a value from -1 to 1.
func hash(a, b uint32) float32 {
	h := a*0x9E3779B1 ^ b*0x85EBCA77
	h = (h ^ h>>15) * 0x2C1B3C6D
	h = (h ^ h>>13) * 0x297A2D39
	return float32(int32(h^h>>16)) / (1 << 31)
}

// grain is a tile of noise with four octaves, the finest one texel across. It varies by about ±0.4.
type grain [grainSide * grainSide]float32

const grainSide = 256

var theGrain = sync.OnceValue(func() *grain {
	var g grain
	for octave := range uint32(4) {
		period, wrap := uint32(1)<<octave, uint32(grainSide-1)>>octave
		for i := range g {
			x, z := uint32(i%grainSide)+3*octave, uint32(i/grainSide)+5*octave
			at := func(dx, dz uint32) float32 { return hash((x>>octave+dx)&wrap+octave<<8, (z>>octave+dz)&wrap+77) }
			u, v := smooth(float32(x%period)/float32(period)), smooth(float32(z%period)/float32(period))
			g[i] += 0.4 * mix(mix(at(0, 0), at(1, 0), u), mix(at(0, 1), at(1, 1), u), v)
		}
	}
	return &g
})

// at turns the tile, so that neither its texels nor its repeats follow the world's grid.
func (g *grain) at(x, z float64) float32 {
	const wrap = grainSide - 1
	a, b := int64((0.8*x+0.6*z)*1024), int64((0.8*z-0.6*x)*1024)
	col, row, u, v := a>>10&wrap, b>>10&wrap, float32(a&1023)/1024, float32(b&1023)/1024
	next, north, south := (col+1)&wrap, row*grainSide, (row+1)&wrap*grainSide
	return mix(mix(g[north+col], g[north+next], u), mix(g[south+col], g[south+next], u), v)
}
