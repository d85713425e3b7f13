//go:build !amd64

package simd

func roughenAVX2(_ []uint16, _ []int32, _, _ uint16) {
	panic("simd: there is no vector code for this processor")
}

func takeAVX2(_, _ []uint16) {
	panic("simd: there is no vector code for this processor")
}
