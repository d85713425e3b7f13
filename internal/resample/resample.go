// Package resample moves fields from one grid to another, in integers. Heights use a
// Catmull-Rom cubic, which leaves no creases; masks are bilinear; the other kinds take
// the nearest sample. A sample that falls on one of the source's is copied exactly.
package resample

import (
	"context"
	"math"
	"sync"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/stage"
)

const (
	bits = 24 // fraction bits of positions and weights
	one  = 1 << bits
)

// Axis puts destination sample i at (Offset + i × Num) / Den in the source's samples.
// A position beyond either end counts as that end.
type Axis struct{ Offset, Num, Den int64 }

// at returns the source sample at or before destination sample i, and the fraction past it.
func (a Axis) at(i, sourceLen int) (int, int64) {
	p := min(max(a.Offset+int64(i)*a.Num, 0), int64(sourceLen-1)*a.Den)
	return int(p / a.Den), p % a.Den << bits / a.Den
}

func (a Axis) aligned() bool { return a.Offset%a.Den == 0 && a.Num%a.Den == 0 }

// Field fills dst from src, of the same kind, by their positions in the world.
func Field(ctx context.Context, env *stage.Env, dst, src field.Field) error {
	x := Axis{int64(dst.Grid.X - src.Grid.X), int64(dst.Grid.Spacing), int64(src.Grid.Spacing)}
	z := Axis{int64(dst.Grid.Z - src.Grid.Z), x.Num, x.Den}
	switch src.Kind {
	case field.KindHeight:
		return Heights(ctx, env, field.View[int32](dst), field.View[int32](src), x, z, -field.MaxHeight, field.MaxHeight)
	case field.KindMask:
		return bilinear(ctx, env, field.View[uint16](dst), field.View[uint16](src), x, z)
	case field.KindDirection:
		return nearest(ctx, env, field.View[uint8](dst), field.View[uint8](src), x, z)
	default:
		return nearest(ctx, env, field.View[int32](dst), field.View[int32](src), x, z)
	}
}

// nearest gives a tie to the sample in the east or south.
func nearest[T field.Element](ctx context.Context, env *stage.Env, dst, src field.Raster[T], x, z Axis) error {
	pick := func(a Axis, i, n int) int {
		before, t := a.at(i, n)
		return before + int(t>>(bits-1))
	}
	cols := make([]int, dst.Cols)
	for i := range cols {
		cols[i] = pick(x, i, src.Cols)
	}
	return kernel.Bands(ctx, env, dst.Rows, func(first, end int) {
		for row := first; row < end; row++ {
			from, to := src.Row(pick(z, row, src.Rows)), dst.Row(row)
			for i, col := range cols {
				to[i] = from[col]
			}
		}
	})
}

func bilinear(ctx context.Context, env *stage.Env, dst, src field.Raster[uint16], x, z Axis) error {
	if x.aligned() && z.aligned() {
		return nearest(ctx, env, dst, src, x, z)
	}
	type tap struct {
		west, east int
		t          int64
	}
	taps := make([]tap, dst.Cols)
	for i := range taps {
		west, t := x.at(i, src.Cols)
		taps[i] = tap{west, min(west+1, src.Cols-1), t}
	}
	return kernel.Bands(ctx, env, dst.Rows, func(first, end int) {
		blended := make([]int64, src.Cols) // with 8 fraction bits
		for row := first; row < end; row++ {
			above, t := z.at(row, src.Rows)
			south := src.Row(min(above+1, src.Rows-1))
			for i, north := range src.Row(above) {
				blended[i] = fixed.RoundShift(int64(north)*(one-t)+int64(south[i])*t, bits-8)
			}
			to := dst.Row(row)
			for i, p := range taps {
				to[i] = uint16(fixed.RoundShift(blended[p.west]*(one-p.t)+blended[p.east]*p.t, bits+8))
			}
		}
	})
}

// cubicTap is four source samples and their weights, which sum to one.
type cubicTap struct {
	index  [4]int32
	weight [4]int32
}

func (a Axis) cubic(i, n int) cubicTap {
	at, t := a.at(i, n)
	t2 := fixed.RoundShift(t*t, bits)
	t3 := fixed.RoundShift(t2*t, bits)
	w := [4]int64{(2*t2 - t3 - t) >> 1, 0, (4*t2 - 3*t3 + t) >> 1, (t3 - t2) >> 1}
	w[1] = one - w[0] - w[2] - w[3]
	// Past an end the source continues in a straight line, so that a ramp stays one.
	if at == 0 {
		w[0], w[1], w[2] = 0, w[1]+2*w[0], w[2]-w[0]
	}
	if at+2 >= n {
		w[1], w[2], w[3] = w[1]-w[3], w[2]+2*w[3], 0
	}
	var tap cubicTap
	for k := range 4 {
		tap.index[k], tap.weight[k] = int32(min(max(at-1+k, 0), n-1)), int32(w[k])
	}
	return tap
}

// Heights filters along x and then along z, rounding to the millimetre after each, and
// keeps what it interpolates within low..high.
func Heights(ctx context.Context, env *stage.Env, dst, src field.Raster[int32], x, z Axis, low, high int32) error {
	if x.aligned() && z.aligned() {
		return nearest(ctx, env, dst, src, x, z)
	}
	filter := newRowFilter(x, dst.Cols, src.Cols)
	// Source row r, once filtered along x, waits in slot r mod 4. A fifth row is scratch.
	spare := sync.Pool{New: func() any {
		return &field.Raster[int32]{Grid: field.Grid{Cols: dst.Cols}, Values: make([]int32, 5*dst.Cols)}
	}}
	return kernel.Bands(ctx, env, dst.Rows, func(first, end int) {
		slots := spare.Get().(*field.Raster[int32])
		defer spare.Put(slots)
		held, rows, weights := [4]int32{-1, -1, -1, -1}, make([][]int32, 0, 4), make([]int32, 0, 4)
		for row := first; row < end; row++ {
			tap := z.cubic(row, src.Rows)
			rows, weights = rows[:0], weights[:0]
			for k, r := range tap.index {
				if tap.weight[k] == 0 {
					continue
				}
				slot := slots.Row(int(r & 3))
				if rows, weights = append(rows, slot), append(weights, tap.weight[k]); held[r&3] != r {
					held[r&3] = r
					filter.apply(slot, src.Row(int(r)), slots.Row(4))
				}
			}
			simd.WeightedSum(dst.Row(row), rows, weights, bits, low, high)
		}
	})
}

// rowFilter is the cubic along x. Where it enlarges by a whole factor, every factor-th sample has the
// same weights, so those samples are one weighted sum of the shifted source.
type rowFilter struct {
	taps                 []cubicTap
	first, factor, count int // that holds for count × factor samples from first
}

func newRowFilter(x Axis, cols, sourceCols int) rowFilter {
	f := rowFilter{taps: make([]cubicTap, cols)}
	inner := 0
	for i := range f.taps {
		f.taps[i] = x.cubic(i, sourceCols)
		if index := f.taps[i].index; index[3]-index[0] == 3 {
			inner++
			f.first = i + 1 - inner
		}
	}
	if x.Num > 0 && x.Den%x.Num == 0 && x.Den/x.Num <= int64(inner/32) {
		f.factor = int(x.Den / x.Num)
		f.count = inner / f.factor
	}
	return f
}

func (f *rowFilter) apply(dst, src, scratch []int32) {
	end := f.first + f.count*f.factor
	filterRow(dst[:f.first], src, f.taps)
	filterRow(dst[end:], src, f.taps[end:])
	for phase := f.first; phase < f.first+f.factor; phase++ {
		tap := &f.taps[phase]
		from := src[tap.index[0]:]
		sums := from[1:][:f.count]
		if tap.weight != [4]int32{1: one} {
			sums = scratch[:f.count]
			simd.WeightedSum(sums, [][]int32{from, from[1:], from[2:], from[3:]}, tap.weight[:], bits, math.MinInt32, math.MaxInt32)
		}
		interleave(dst[phase:], sums, f.factor)
	}
}

func interleave(dst, src []int32, stride int) {
	for i, v := range src {
		dst[i*stride] = v
	}
}

func filterRow(dst, src []int32, taps []cubicTap) {
	for i := range dst {
		p := &taps[i]
		dst[i] = int32(fixed.RoundShift(
			int64(src[p.index[0]])*int64(p.weight[0])+int64(src[p.index[1]])*int64(p.weight[1])+
				int64(src[p.index[2]])*int64(p.weight[2])+int64(src[p.index[3]])*int64(p.weight[3]), bits))
	}
}
