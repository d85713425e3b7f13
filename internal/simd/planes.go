package simd

//go:generate go -C ../../tools run ./simdgen/planes -out ../internal/simd/planes_amd64.s -stubs ../internal/simd/planes_amd64.go -pkg simd

// Flagged returns a bit for each of up to 64 marks, from the lowest: whether it has flag, which is one bit.
func Flagged(marks []uint16, flag uint16) (bits uint64) {
	if enabled && len(marks) == 64 {
		return flaggedAVX2((*[64]uint16)(marks), flag)
	}
	for i := len(marks) - 1; i >= 0; i-- {
		bits = bits<<1 | -uint64(marks[i]&flag)>>63
	}
	return bits
}

// Higher returns a bit for each of up to 64 heights, from the lowest: whether a[i] - b[i], wrapping at 32 bits, is more than by.
func Higher(a, b []int32, by int32) (bits uint64) {
	if b = b[:len(a)]; enabled && len(a) == 64 {
		return higherAVX2((*[64]int32)(a), (*[64]int32)(b), by)
	}
	for i := len(a) - 1; i >= 0; i-- {
		bits = bits<<1 | uint64(int64(by)-int64(a[i]-b[i]))>>63
	}
	return bits
}
