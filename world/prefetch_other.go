//go:build !amd64

package world

// Plain reads stand in for prefetches. Inlined, they would be optimised away.

//go:noinline
func prefetchPatch(ranges *int32, leaves *uint8) int32 { return *ranges + int32(*leaves) }

//go:noinline
func prefetchLeaf(heights []int32, cols int) (sum int32) {
	for i, n := 0, 0; n <= 1<<leafBits && i < len(heights); i, n = i+cols, n+1 {
		sum += heights[i] + heights[min(i+1<<leafBits, len(heights)-1)]
	}
	return sum
}
