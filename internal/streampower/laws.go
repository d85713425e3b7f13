package streampower

import (
	"math/bits"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
)

const (
	hectare  = 10_000 * int64(fixed.Metre*fixed.Metre)
	diagonal = 92682 // √2, with 16 fraction bits
	// The table that eases slopes toward the talus angle has this many steps to each multiple of it.
	easeBits, easeSpan = 5, 16
	rockBits           = 7 // hardness is taken in this many steps
)

// laws are one level's tables, which keep powers and roots out of the rounds.
type laws struct {
	// byArea has a stream's slope in balance, and half the width of its floodplain.
	byArea [][2]int32
	// byRock has the steepest slope, and what turns a stream's slope into a share of that.
	byRock  [1<<rockBits + 1][2]int32
	runs    [2]int64 // the distance to a straight neighbour, and to a diagonal one
	channel int32    // the samples that a hillside drains at most
}

// ease holds x / √(1 + x²).
var ease = func() (table [easeSpan<<easeBits + 2]int32) {
	for i := range table {
		table[i] = int32(int64(i) << 32 / fixed.Hypot(int64(i)<<16, 1<<(easeBits+16)))
	}
	return table
}()

// areaClass is a logarithm, in steps of 1/16 from 16 on.
func areaClass(area int32) int {
	shift := bits.Len32(uint32(area)|16) - 5
	return shift<<4 + int(area>>shift)
}

// newLaws tabulates slope = steepness × hectares^-concavity, and a floodplain that widens as the area's root.
func newLaws(p *Problem, g field.Grid) laws {
	l := laws{
		byArea:  make([][2]int32, areaClass(int32(g.Len()))+1),
		runs:    [2]int64{int64(g.Spacing), int64(g.Spacing) * diagonal >> 16},
		channel: int32(min(max(p.Hillside*p.Hillside/g.Spacing/g.Spacing/4, 12), 1<<30)),
	}
	const unit = 1 << fixed.LogBits
	perSample := 2*fixed.Log2(int64(g.Spacing)) - fixed.Log2(hectare)
	for class := 1; class < len(l.byArea); class++ {
		shift := max(class>>4-1, 0)
		hectares := fixed.Log2(int64(class-shift<<4)<<shift) + perSample
		// Adding a hillside's area stops the slope from rising without end toward the ridges.
		padded := fixed.Log2(fixed.Exp2(min(hectares, 36*unit)+24*unit)+int64(p.Hillside*p.Hillside)<<14/(hectare>>10)+1) - 24*unit
		slope := min(p.Steepness.Of(fixed.Exp2(fixed.SlopeBits*unit-p.Concavity.Of(padded))), 1<<30)
		// It is Floodplain wide for a square kilometre, and absent for a brook of a hectare.
		root := fixed.Exp2(min(hectares/2, 16*unit) + 8*unit)
		l.byArea[class] = [2]int32{int32(slope), kernel.Height(int64(p.Floodplain) * max(root-1<<8, 0) / (2 * 9 << 8))}
	}
	for i := range l.byRock {
		// Half-hard rock has the stated steepness; the softest has a quarter of it, and the hardest 7/4.
		hardness := kernel.One/4 + 3*int64(i)<<(kernel.MaskBits-rockBits)/2
		limit := fixed.Tan(p.Talus) * (kernel.One + hardness) >> (kernel.MaskBits + 1)
		l.byRock[i] = [2]int32{int32(limit), int32(hardness << (32 - kernel.MaskBits) / limit)}
	}
	return l
}

// eased returns a stream's slope in balance, eased toward the steepest that the rock can hold.
func eased(slope, limit, share int64) int64 {
	const below = 16 - easeBits
	x := min(slope*share>>16, easeSpan<<16)
	from, to := int64(ease[x>>below]), int64(ease[x>>below+1])
	return (from + (to-from)*(x&(1<<below-1))>>below) * limit >> 16
}
