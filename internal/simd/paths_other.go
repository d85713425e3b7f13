//go:build !amd64

package simd

func approachAVX2(_, _ []int64, _ *int64, _, _ int, _, _ int64) {
	panic("simd: there is no vector code for this processor")
}

func closenessAVX2(_ *int64, _ int, _, _, _, _ int64, _ uint64) (_, _ int64) {
	panic("simd: there is no vector code for this processor")
}
