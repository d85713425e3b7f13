package macro

import (
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/noise"
)

// A shaped octave is first summed alone, with an amplitude of octaveUnit.
const (
	octaveBits = 22
	octaveUnit = 1 << octaveBits
)

// apart returns each octave as a series of its own, of amplitude octaveUnit.
func apart(octaves []noise.Octave) [][]noise.Octave {
	series := make([][]noise.Octave, len(octaves))
	for i, o := range octaves {
		series[i] = noise.Octaves(octaveUnit, o.Wavelength, 1, 0, fixed.One)
		series[i][0].Event = o.Event
	}
	return series
}

// crease is twice the absolute value of an octave, 0 to octaveUnit, with a parabola in place of the corner.
type crease struct{ width, perWidth int64 }

func newCrease(roundness fixed.Ratio) crease {
	width := max(roundness.Of(octaveUnit/2), 1)
	return crease{width, 1 << 38 / width}
}

func (c crease) of(n int32) int64 {
	size := 2 * int64(max(n, -n))
	near := min(size, c.width)
	return min(size-near+near*c.perWidth*near>>39, octaveUnit)
}
