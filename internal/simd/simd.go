// Package simd holds the vector kernels that stages share, each beside the scalar
// reference that it equals bit for bit. PCGD_SIMD=off selects the references.
package simd

//go:generate go -C ../../tools run ./simdgen -out ../internal/simd/kernels_amd64.s -stubs ../internal/simd/kernels_amd64.go -pkg simd

import (
	"os"
	"strings"
)

// Variable is the environment variable that can switch vector code off.
const Variable = "PCGD_SIMD"

var enabled = supported && !strings.EqualFold(os.Getenv(Variable), "off")

// Path names the code that this process runs: "avx2" or "scalar".
func Path() string {
	if enabled {
		return "avx2"
	}
	return "scalar"
}

// WeightedSum sets dst[i] to the sum of rows[k][i] × weights[k], divided by 2^shift with
// halves rounded upward, and clamped to low..high. The sum wraps at 64 bits and the
// quotient at 32. shift is 1 to 32. No row is shorter than dst, and none overlaps it
// unless it is dst itself.
func WeightedSum(dst []int32, rows [][]int32, weights []int32, shift uint, low, high int32) {
	weights = weights[:len(rows)]
	for _, row := range rows {
		_ = row[:len(dst)] // the vector code checks no bounds
	}
	done := 0
	if enabled && len(dst) >= 32 && len(rows) > 0 {
		done = len(dst) &^ 31
		weightedSumAVX2(dst[:done], rows, weights, uint64(shift), low, high)
	}
	weightedSumScalar(dst, done, rows, weights, shift, low, high)
}

// weightedSumScalar is the reference, from sample start on.
func weightedSumScalar(dst []int32, start int, rows [][]int32, weights []int32, shift uint, low, high int32) {
	if len(rows) == 4 { // a cubic filter, whose sums then stay in a register
		out := dst[start:]
		a, b, c, d, w := rows[0][start:][:len(out)], rows[1][start:][:len(out)], rows[2][start:][:len(out)], rows[3][start:][:len(out)], [4]int32(weights)
		for i := range out {
			sum := int64(a[i])*int64(w[0]) + int64(b[i])*int64(w[1]) + int64(c[i])*int64(w[2]) + int64(d[i])*int64(w[3])
			out[i] = min(max(int32((sum+1<<((shift-1)&63))>>(shift&63)), low), high)
		}
		return
	}
	var block [64]int64
	for ; start < len(dst); start += len(block) {
		sums := block[:min(len(block), len(dst)-start)]
		for i := range sums {
			sums[i] = 1 << (shift - 1)
		}
		for k, row := range rows {
			weight := int64(weights[k])
			for i, v := range row[start:][:len(sums)] {
				sums[i] += int64(v) * weight
			}
		}
		for i, sum := range sums {
			dst[start+i] = min(max(int32(sum>>shift), low), high)
		}
	}
}

// PairSum sets dst[i] to the sum of rows[k][i][j] × weights[k][j], wrapping at 32 bits. It
// does four times the products of WeightedSum in the same time. No row is shorter than dst.
func PairSum(dst []int32, rows [][][2]int16, weights [][2]int16) {
	weights = weights[:len(rows)]
	for _, row := range rows {
		_ = row[:len(dst)]
	}
	done := 0
	if enabled && len(dst) >= 64 && len(rows) > 0 {
		done = len(dst) &^ 63
		pairSumAVX2(dst[:done], rows, weights)
	}
	pairSumScalar(dst, done, rows, weights)
}

// pairSumScalar is the reference, from sample start on.
func pairSumScalar(dst []int32, start int, rows [][][2]int16, weights [][2]int16) {
	sums := dst[start:]
	clear(sums)
	for k := 0; k < len(rows) && len(sums) > 0; k++ {
		first, second := int32(weights[k][0]), int32(weights[k][1])
		for i, pair := range rows[k][start:][:len(sums)] {
			sums[i] += int32(pair[0])*first + int32(pair[1])*second
		}
	}
}
