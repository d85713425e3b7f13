//go:build !amd64

package simd

func philoxAVX2([][4]uint32, uint64) {
	panic("simd: there is no vector code for this processor")
}
