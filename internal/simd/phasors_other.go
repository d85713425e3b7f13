//go:build !amd64

package simd

func spreadWavesAVX2(_, _ [][2]uint32, _, _ []int32, _ *[6]uint32, _, _ int, _ *[8]uint32) {
	panic("simd: there is no vector code for this processor")
}

func blendWavesAVX2(_ []uint32, _, _ [][2]uint32, _ []uint32, _ uint32, _ *[1024]uint32, _ []int32) {
	panic("simd: there is no vector code for this processor")
}

func addProfilesAVX2(_, _ []int32, _, _ []uint32, _, _ []int32, _ *[65536]int16, _ int32) {
	panic("simd: there is no vector code for this processor")
}
