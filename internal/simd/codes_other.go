//go:build !amd64

package simd

func extremesAVX2([]int32, *[16]int32) {
	panic("simd: there is no vector code for this processor")
}

func quantiseAVX2(_ []uint16, _ []int32, _, _ int32, _, _, _, _ uint32) {
	panic("simd: there is no vector code for this processor")
}
