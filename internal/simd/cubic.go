package simd

//go:generate go -C ../../tools run ./simdgen/cubic -out ../internal/simd/cubic_amd64.s -stubs ../internal/simd/cubic_amd64.go -pkg simd

// CubicBits is the number of fraction bits of Cubic's offsets.
const CubicBits = 8

const cubicWeightBits = 15

// cubicWeights is the Catmull-Rom filter at each fraction of a sample.
var cubicWeights = func() (table [1 << CubicBits][4]int64) {
	const n, shift = 1 << CubicBits, 3*CubicBits + 1 - cubicWeightBits
	round := func(w int64) int64 { return (w + 1<<(shift-1)) >> shift }
	for t := range int64(n) {
		w := &table[t]
		w[0], w[2], w[3] = round(-t*(n-t)*(n-t)), round(t*(n*n+4*n*t-3*t*t)), round(-t*t*(n-t))
		w[1] = 1<<cubicWeightBits - w[0] - w[2] - w[3]
	}
	return table
}()

// Cubic sets dst[i] to the Catmull-Rom interpolation of src, which has rows of cols samples, at
// column col + i and row row, moved by xs[i] and zs[i]. Halves round upward. Beyond an edge the
// edge's samples repeat. src is within ±limit, which is at most 2³⁰, and dst is clamped to that.
func Cubic(dst, src []int32, cols, col, row int, xs, zs []int32, limit int32) {
	xs, zs = xs[:len(dst)], zs[:len(dst)]
	rows := len(src) / cols
	innerCols, innerRows := max(cols-3, 0), max(rows-3, 0)
	for i := 0; i < len(dst); i++ {
		if enabled {
			i += cubicAVX2(dst[i:], src, xs[i:], zs[i:], &cubicWeights, int64(cols), int64(innerCols), int64(innerRows), int64(col+i-1), int64(row-1), limit)
			if i == len(dst) {
				return
			}
		}
		x, z := col+i+int(xs[i]>>CubicBits)-1, row+int(zs[i]>>CubicBits)-1
		u, v := &cubicWeights[uint8(xs[i])], &cubicWeights[uint8(zs[i])]
		sum := int64(1) << (2*cubicWeightBits - 1)
		for j, weight := range v {
			line := src[min(max(z+j, 0), rows-1)*cols:][:cols]
			if uint(x) < uint(innerCols) {
				taps := line[x : x+4]
				sum += (int64(taps[0])*u[0] + int64(taps[1])*u[1] + int64(taps[2])*u[2] + int64(taps[3])*u[3]) * weight
				continue
			}
			for k := range u {
				sum += int64(line[min(max(x+k, 0), cols-1)]) * u[k] * weight
			}
		}
		dst[i] = min(max(int32(sum>>(2*cubicWeightBits)), -limit), limit)
	}
}
