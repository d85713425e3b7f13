//go:build !amd64

package simd

func descendAVX2(_ []uint8, _, _, _ []int32, _ []uint16) {
	panic("simd: there is no vector code for this processor")
}
