//go:build !amd64

package simd

func errorsAVX2(_, _ []byte, _, _ []uint16) {
	panic("simd: there is no vector code for this processor")
}
