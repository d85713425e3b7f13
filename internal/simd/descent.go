package simd

//go:generate go -C ../../tools run ./simdgen/descent -out ../internal/simd/descent_amd64.s -stubs ../internal/simd/descent_amd64.go -pkg simd

// NoDescent is the way of a sample that has no lower neighbour.
const NoDescent = 8

// Descend draws a way down for each sample of the middle row but its first and last. Ways 0 to 7
// go clockwise from east. The odds are the slope squared, which would count a diagonal's drop a
// half; counting it three eighths leaves as many slopes facing along the axes as between them.
// Drops saturate at 2²⁰. No other slice is shorter than ways.
func Descend(ways []uint8, above, middle, below []int32, luck []uint16) {
	above, middle, below, luck = above[:len(ways)], middle[:len(ways)], below[:len(ways)], luck[:len(ways)]
	done := 0
	if enabled && len(ways) >= 6 {
		done = (len(ways) - 2) &^ 3
		descendAVX2(ways[1:][:done], above, middle, below, luck[1:])
	}
	for i := done + 1; i < len(ways)-1; i++ {
		h := int64(middle[i])
		odds := func(neighbour int32) int64 {
			drop := min(max(h-int64(neighbour), 0), 1<<20)
			return drop * drop
		}
		s0 := 8 * odds(middle[i+1])
		s1 := s0 + 3*odds(below[i+1])
		s2 := s1 + 8*odds(below[i])
		s3 := s2 + 3*odds(below[i-1])
		s4 := s3 + 8*odds(middle[i-1])
		s5 := s4 + 3*odds(above[i-1])
		s6 := s5 + 8*odds(above[i])
		s7 := s6 + 3*odds(above[i+1])
		drawn := s7 * int64(luck[i]) >> 16
		// Each sum above the draw takes one off; with no way down, none does.
		ways[i] = uint8(NoDescent + (drawn-s0)>>63 + (drawn-s1)>>63 + (drawn-s2)>>63 + (drawn-s3)>>63 +
			(drawn-s4)>>63 + (drawn-s5)>>63 + (drawn-s6)>>63 + (drawn-s7)>>63)
	}
}
