//go:build !amd64

package simd

const supported = false

func weightedSumAVX2([]int32, [][]int32, []int32, uint64, int32, int32) {
	panic("simd: there is no vector code for this processor")
}

func pairSumAVX2([]int32, [][][2]int16, [][2]int16) {
	panic("simd: there is no vector code for this processor")
}
