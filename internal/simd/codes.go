package simd

//go:generate go -C ../../tools run ./simdgen/codes -out ../internal/simd/codes_amd64.s -stubs ../internal/simd/codes_amd64.go -pkg simd

import (
	"math"
	"math/bits"
	"slices"
)

// Extremes returns the lowest and the highest of one or more values.
func Extremes(values []int32) (low, high int32) {
	low, high = values[0], values[0]
	if done := len(values) &^ 15; enabled && done > 0 {
		var lanes [16]int32
		extremesAVX2(values[:done], &lanes)
		low, high, values = slices.Min(lanes[:8]), slices.Max(lanes[8:]), values[done:]
	}
	for _, v := range values {
		// Branches, since they are nearly always predicted and conditional moves form a chain.
		if v < low {
			low = v
		}
		if v > high {
			high = v
		}
	}
	return low, high
}

// Quantise sets each code to ⌊((h − low) × 65535 + span/2) / span⌋, where h is clamped to
// low..high and span is high − low, which is above zero.
func Quantise(codes []uint16, heights []int32, low, high int32) {
	codes = codes[:len(heights)]
	span := uint64(int64(high) - int64(low))
	if done := len(codes) &^ 15; enabled && done > 0 && span < 1<<30 {
		// With the span shifted up to 31 bits, a product by scale is the code or one short of it.
		shift := bits.LeadingZeros32(uint32(span)) - 1
		quantiseAVX2(codes[:done], heights, low, high, uint32(span), uint32(shift), uint32(65535<<32/(span<<shift)), uint32(span/2-span+1))
		codes, heights = codes[done:], heights[done:]
	}
	numerator := func(h int32) uint64 { return uint64(uint32(min(max(h, low), high)-low))*65535 + span/2 }
	if span == 1 || span >= 1<<24 {
		for i, h := range heights {
			codes[i] = uint16(numerator(h) / span)
		}
		return
	}
	// Multiplying by this is exact while numerator × span stays below 2⁶⁴.
	reciprocal := math.MaxUint64/span + 1
	for i, h := range heights {
		code, _ := bits.Mul64(numerator(h), reciprocal)
		codes[i] = uint16(code)
	}
}
