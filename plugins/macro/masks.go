package macro

import (
	"errors"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
)

// levels stretches a mask over a stage's range parameter.
type levels struct{ low, high int64 }

func levelsOf(r [2]fixed.Ratio) levels {
	return levels{int64(kernel.MaskOf(r[0])), int64(kernel.MaskOf(r[1]))}
}

func (l levels) of(m uint16) uint16 { return uint16(kernel.Mix(l.low, l.high, m)) }

// softBand is One between two soft edges.
type softBand struct{ rise, fall kernel.Ramp }

func newSoftBand[T ~int64](above, below [2]T) (softBand, error) {
	switch {
	case above[0] > above[1] || below[0] > below[1]:
		return softBand{}, errors.New("above and below must each be [from, to], with the smaller first; to turn the mask over, set range = [1, 0]")
	case above[0] > below[1]:
		return softBand{}, errors.New("nothing is both over above and under below; swap them, and for the outside of the band set range = [1, 0]")
	}
	return softBand{kernel.NewRamp(above[0], above[1]), kernel.NewRamp(below[0], below[1])}, nil
}

func (b *softBand) at(x int64) uint16 {
	return uint16(kernel.Scale(int64(b.rise.Smooth(x)), kernel.One-b.fall.Smooth(x)))
}
