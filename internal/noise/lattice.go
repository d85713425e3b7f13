// Package noise is 2D gradient noise on the world's lattice, in integers, after Perlin,
// "Improving noise" (2002). docs/determinism.md specifies its arithmetic.
package noise

import (
	"fmt"
	"math"

	"github.com/pcgd/pcgd/fixed"
)

// Fraction bits. Those of a line and of an amplitude add up to sumBits.
const (
	unitBits      = 24 // positions within a cell, and what is derived from them
	gradientBits  = 15
	lineBits      = 23
	amplitudeBits = 7
	sumBits       = lineBits + amplitudeBits
	unit          = 1 << unitBits
)

// Philox dimensions.
const (
	dimensionGradient = 0
	dimensionOffset   = 1
)

// Octave is one layer of noise.
type Octave struct {
	Wavelength fixed.Length
	Amplitude  int64           // millimetres from trough to crest, with amplitudeBits fraction bits
	Event      uint32          // its Philox event
	Shift      [2]fixed.Length // added to every x and z
}

// Height is the octave's amplitude, rounded to the millimetre.
func (o Octave) Height() int64 { return fixed.RoundShift(o.Amplitude, amplitudeBits) }

// Deviation is the standard deviation of a series' sum, in millimetres.
func Deviation(octaves []Octave) int64 {
	const ofOne fixed.Ratio = 152_600 // measured, for one octave of amplitude 1
	var squares int64
	for _, o := range octaves {
		squares += o.Height() * o.Height()
	}
	return ofOne.Of(fixed.Sqrt(squares))
}

// Octaves returns a fractal series. The gain is at most one.
func Octaves(amplitude, wavelength fixed.Length, count int, gain, lacunarity fixed.Ratio) []Octave {
	octaves := make([]Octave, count)
	o := Octave{Wavelength: wavelength, Amplitude: int64(amplitude) << amplitudeBits}
	for i := range octaves {
		octaves[i] = o
		o.Event++
		o.Amplitude = fixed.RoundDiv(o.Amplitude*int64(gain), int64(fixed.One))
		o.Wavelength = max(fixed.RoundDiv(o.Wavelength*fixed.Length(fixed.One), fixed.Length(lacunarity)), 1)
	}
	return octaves
}

// Limits on a series.
const (
	MaxOctaves    = 16
	MaxAmplitude  = 10_000 * fixed.Metre
	MaxWavelength = 1_000_000 * fixed.Metre
)

// Channel moves a series, in place, to randomness of its own, for a stage that needs
// several. Octaves returns channel 0. Noise uses the Philox dimensions 0 and 1.
func Channel(channel int, octaves []Octave) []Octave {
	for i := range octaves {
		octaves[i].Event = uint32(channel*MaxOctaves + i)
	}
	return octaves
}

type gradient struct{ x, z int64 }

// gradients are evenly spread, and √½ long so that an octave stays within ±½.
var gradients = func() (table [240]gradient) {
	const length = 23170 // ⌊√½ × 2^gradientBits⌋
	for i := range table {
		sin, cos := fixed.SinCos(fixed.Angle(i) * 360 * fixed.Degree / fixed.Angle(len(table)))
		table[i] = gradient{fixed.RoundShift(cos*length, fixed.TrigBits), fixed.RoundShift(sin*length, fixed.TrigBits)}
	}
	return table
}()

// lineOf gives the gradients along one lattice line. One draw serves four points in a row.
type lineOf struct {
	random fixed.Stream
	z      int32
	event  uint32
	drawn  bool
	group  int32
	words  [4]uint32
}

func (l *lineOf) at(x int32) gradient {
	if !l.drawn || x>>2 != l.group {
		l.drawn, l.group, l.words = true, x>>2, l.random.At(x>>2, l.z, l.event, dimensionGradient)
	}
	return gradients[uint64(l.words[x&3])*uint64(len(gradients))>>32]
}

// offset shifts an octave's lattice. Gradient noise is zero at every lattice point, and
// without this those of all octaves would coincide.
func offset(random fixed.Stream, o Octave) (x, z fixed.Length) {
	words := random.At(0, 0, o.Event, dimensionOffset)
	return fixed.Length(words[0]) * o.Wavelength >> 32, fixed.Length(words[1]) * o.Wavelength >> 32
}

// place is where a column or a row of samples lies in the lattice. With t the fraction
// of the cell and f its quintic fade, near is t(1-f) and far is (t-1)f.
type place struct {
	cell            int32
	fade, near, far int32
	run             int32 // samples from this one to the end of its cell, or of the window
}

const alongBits = gradientBits + unitBits

// along returns the noise on a lattice line, between two of its points, and its slope toward the south.
func (p *place) along(west, east gradient) (value, slope int64) {
	return west.x*int64(p.near) + east.x*int64(p.far), west.z<<unitBits + (east.z-west.z)*int64(p.fade)
}

func placeOf(position, wavelength fixed.Length) place {
	cell := fixed.FloorDiv(position, wavelength)
	t := int64(position-cell*wavelength) << unitBits / int64(wavelength)
	cube := fixed.RoundShift(fixed.RoundShift(t*t, unitBits-4)*t, unitBits+2) // with 2 more bits, as it is scaled up next
	fade := min(fixed.RoundShift(cube*(fixed.RoundShift(t*(6*t-15*unit), unitBits)+10*unit), unitBits+2), unit)
	return place{
		cell: int32(cell), fade: int32(fade),
		near: int32(fixed.RoundShift(t*(unit-fade), unitBits)), far: int32(fixed.RoundShift((t-unit)*fade, unitBits)),
	}
}

// places locates n samples. Lattice coordinates have 32 bits, and an address beyond
// them is refused, never wrapped onto another.
func places(first, spacing fixed.Length, n int, wavelength fixed.Length) ([]place, error) {
	last := first + fixed.Length(n-1)*spacing
	if fixed.FloorDiv(first, wavelength) < math.MinInt32 || fixed.FloorDiv(last, wavelength) >= math.MaxInt32 {
		return nil, fmt.Errorf("an octave of %v has no lattice this far from the world's origin; use fewer octaves or a longer wavelength", wavelength)
	}
	all := make([]place, n)
	for i := n - 1; i >= 0; i-- {
		all[i] = placeOf(first+fixed.Length(i)*spacing, wavelength)
		if all[i].run = 1; i < n-1 && all[i].cell == all[i+1].cell {
			all[i].run += all[i+1].run
		}
	}
	return all, nil
}
