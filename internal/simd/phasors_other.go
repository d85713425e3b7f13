//go:build !amd64

package simd

func phasorsAVX2([]int32, []uint32, uint32, *uint64, *uint64, *[1024]uint32) {
	panic("simd: there is no vector code for this processor")
}
