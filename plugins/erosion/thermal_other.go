//go:build !amd64

package erosion

func shedAVX2(_, _, _, _, _, _, _ []int32, _, _ []uint16, _ int, _, _, _ int32) int {
	panic("erosion: there is no vector code for this processor")
}
