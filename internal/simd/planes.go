package simd

import "math/bits"

//go:generate go -C ../../tools run ./simdgen/planes -out ../internal/simd/planes_amd64.s -stubs ../internal/simd/planes_amd64.go -pkg simd

// Flagged returns a bit for each of up to 64 marks, from the lowest: whether, of some flags, it has exactly those wanted.
func Flagged(marks []uint16, flags, wanted uint16) (plane uint64) {
	if enabled && len(marks) == 64 {
		return flaggedAVX2((*[64]uint16)(marks), flags, wanted)
	}
	for i := len(marks) - 1; i >= 0; i-- {
		plane = plane<<1 | (uint64(marks[i]&flags^wanted)-1)>>63
	}
	return plane
}

// Higher keeps each bit i of among for which a[i] - b[i], wrapping at 32 bits, is more than by.
func Higher(a, b []int32, by int32, among uint64) (plane uint64) {
	if b = b[:len(a)]; enabled && len(a) == 64 {
		return among & higherAVX2((*[64]int32)(a), (*[64]int32)(b), by)
	}
	for ; among != 0; among &= among - 1 {
		i := bits.TrailingZeros64(among)
		plane |= uint64(int64(by)-int64(a[i]-b[i])) >> 63 << i
	}
	return plane
}
