package surface

import (
	"math/bits"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

// A slope's class is the square of the rise across two samples, as a tiny floating-point
// number. It needs no root and no division, and a band of slope is a table by class.
// Neighbouring classes differ by a fifth of a percent at most.
const (
	classBits    = 8 // of mantissa
	slopeClasses = (64 - classBits) << classBits
	maxRise      = 1<<31 - 1
)

// classify fills one row with the classes of kernel.Slope.
func classify(out []uint16, ground field.Raster[int32], row int) {
	north, south := max(row-1, 0), min(row+1, ground.Rows-1)
	above, middle, below := ground.Row(north)[:len(out)], ground.Row(row)[:len(out)], ground.Row(south)[:len(out)]
	down, last := int64(2/(south-north)), len(out)-1
	for i := 1; i < last; i++ {
		out[i] = classOf(int64(middle[i+1])-int64(middle[i-1]), down*(int64(below[i])-int64(above[i])))
	}
	out[0] = classOf(2*(int64(middle[1])-int64(middle[0])), down*(int64(below[0])-int64(above[0])))
	out[last] = classOf(2*(int64(middle[last])-int64(middle[last-1])), down*(int64(below[last])-int64(above[last])))
}

func classOf(east, south int64) uint16 {
	east, south = min(max(east, -east), maxRise), min(max(south, -south), maxRise)
	square := uint64(east*east + south*south)
	shift := bits.Len64(square >> (classBits + 1))
	return uint16(shift<<classBits) + uint16(square>>(shift&63))
}

// byClass returns a band of slope's value for each class.
func (b *band) byClass(spacing fixed.Length) []uint16 {
	table := make([]uint16, slopeClasses)
	for class := range table {
		shift := max(class>>classBits-1, 0)
		square := int64(class-shift<<classBits) << shift
		// Small squares get fraction bits first, which their roots would lose.
		extra := min((bits.LeadingZeros64(uint64(square))-1)/2, fixed.SlopeBits)
		table[class] = b.at(min(fixed.Sqrt(square<<(2*extra))<<(fixed.SlopeBits-extra)/int64(2*spacing), beyond-1))
	}
	return table
}
