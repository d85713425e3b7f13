//go:build !amd64

package simd

func flaggedAVX2(*[64]uint16, uint16, uint16) uint64 {
	panic("simd: there is no vector code for this processor")
}

func higherAVX2(_, _ *[64]int32, _ int32) uint64 {
	panic("simd: there is no vector code for this processor")
}
