//go:build !amd64

package simd

func priceAVX2(_ *[16]uint32, _ *[16]int32, _ *int32, _ *uint32, _ *uint16, _ *uint8, _ uint16, _, _ uint32) uint32 {
	panic("simd: there is no vector code for this processor")
}
