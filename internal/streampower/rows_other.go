//go:build !amd64

package streampower

const noKernel = "streampower: there is no vector code for this processor"

func chooseAVX2(_ []uint8, _, _, _ []int32, _ []uint16, _ []bool, _ int) int { panic(noKernel) }

func risesAVX2(_, _, _, _, _, _ []int32, _ []uint8, _, _ []uint16, _, _ [][2]int32, _ []int32, _ int, _, _, _ int32) int {
	panic(noKernel)
}

func lowerAVX2(_, _ []int32, _ []bool, _, _ int, _, _, _ int32) int { panic(noKernel) }

func creepAVX2(_, _, _, _, _ []int32, _ []bool, _ int, _, _ int32) int { panic(noKernel) }

func rimsAVX2(_ []uint8, _, _, _ []int32, _ int) int { panic(noKernel) }

func bilinearAVX2(_, _, _, _ []int32, _ int, _, _, _, _ int32) int { panic(noKernel) }
