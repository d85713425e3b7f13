// Package kernel holds the small integer routines that many stages share: running over
// rows, applying masks, ramps, slopes, blurring and the geometry of paths.
package kernel

import (
	"context"
	"math"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/stage"
)

// One is a mask's full strength, and MaskBits its logarithm.
const (
	One      = field.MaskOne
	MaskBits = 15
)

// BandRows is how many rows one job of Rows or Bands has.
const BandRows = 32

// Bands runs do on consecutive ranges of rows, in parallel, reporting progress.
func Bands(ctx context.Context, env *stage.Env, rows int, do func(first, end int)) error {
	return env.Parallel(ctx, (rows+BandRows-1)/BandRows, func(_, band int) error {
		do(band*BandRows, min((band+1)*BandRows, rows))
		return nil
	})
}

// Rows runs do on each row, in parallel, reporting progress.
func Rows(ctx context.Context, env *stage.Env, rows int, do func(row int)) error {
	return Bands(ctx, env, rows, func(first, end int) {
		for row := first; row < end; row++ {
			do(row)
		}
	})
}

// New returns a scratch raster of zeros.
func New[T field.Element](g field.Grid) field.Raster[T] {
	return field.Raster[T]{Grid: g, Values: make([]T, g.Len())}
}

// Row returns a row of an optional input or output, or nil if there is none.
func Row[T field.Element](r field.Raster[T], row int) []T {
	if r.Values == nil {
		return nil
	}
	return r.Row(row)
}

// At returns sample i of an optional input or of its row, or otherwise if there is none.
func At[T field.Element](values []T, i int, otherwise T) T {
	if values == nil {
		return otherwise
	}
	return values[i]
}

// Height saturates millimetres at the bounds of a height field.
func Height[T ~int64](mm T) int32 { return int32(min(max(mm, -field.MaxHeight), field.MaxHeight)) }

// Mask saturates a strength at 0 and One.
func Mask(strength int64) uint16 { return uint16(min(max(strength, 0), One)) }

// MaskOf rounds a ratio to a mask's value.
func MaskOf(r fixed.Ratio) uint16 { return Mask(r.Of(One)) }

// Scale returns n × mask, rounded to nearest. n is within ±2⁴⁷.
func Scale[T ~int64](n T, mask uint16) T { return (n*T(mask) + One/2) >> MaskBits }

// Mix returns a where the mask is 0 and b where it is One, exactly.
func Mix[T ~int64](a, b T, mask uint16) T { return a + Scale(b-a, mask) }

// Protect takes changed heights back to the original ones, by as much as protect says.
// The slices are rows or whole fields. A nil protect does nothing, and a nil original is level zero.
func Protect(changed, original []int32, protect []uint16) {
	for i, p := range protect {
		if p != 0 {
			changed[i] = int32(Mix(int64(changed[i]), int64(At(original, i, 0)), p))
		}
	}
}

// Smooth returns 3t² - 2t³, for a mask value t.
func Smooth(t uint16) uint16 {
	return uint16((int64(t)*int64(t)*(3*One-2*int64(t)) + One*One/2) >> (2 * MaskBits))
}

// Ramp turns a number into a mask without dividing.
type Ramp struct{ from, span, sign, perUnit int64 }

// NewRamp returns a ramp that is 0 at from and One at to, which may be the smaller. If they
// are equal, it steps to One just above them. They are within ±2⁴⁰.
func NewRamp[T ~int64](from, to T) Ramp {
	r := Ramp{from: int64(from), span: max(int64(to-from), int64(from-to), 1), sign: 1}
	if to < from {
		r.sign = -1
	}
	r.perUnit = fixed.CeilDiv(One<<42, r.span)
	return r
}

// Linear returns the ramp's value at x, which is within ±2⁶¹.
func (r Ramp) Linear(x int64) uint16 {
	return uint16(min(max((x-r.from)*r.sign, 0), r.span) * r.perUnit >> 42)
}

// Smooth is Linear, eased at both ends.
func (r Ramp) Smooth(x int64) uint16 { return Smooth(r.Linear(x)) }

// CopyDepths fills an optional output with the depths of an optional input. Enlarging a coarse
// field overshoots beside a shore, so a depth below 0 becomes 0.
func CopyDepths(out, in []int32) {
	if in == nil {
		clear(out)
		return
	}
	simd.WeightedSum(out, [][]int32{in}, []int32{2}, 1, 0, math.MaxInt32)
}
