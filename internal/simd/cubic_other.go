//go:build !amd64

package simd

func cubicAVX2(_, _, _, _ []int32, _ *[256][4]int64, _, _, _, _, _ int64, _ int32) int {
	panic("simd: there is no vector code for this processor")
}
