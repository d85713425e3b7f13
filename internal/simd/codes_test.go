package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCodesFollowTheirFormula(t *testing.T) {
	was := enabled
	defer func() { enabled = was }()
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 20000 {
		span := max(int64(1)<<random.IntN(32)+random.Int64N(3)-1, 1)
		if round%3 == 0 {
			span = 1 + random.Int64N(span)
		}
		low := math.MinInt32 + random.Int64N(math.MaxUint32-span)
		heights := make([]int32, 1+random.IntN(70))
		for i := range heights {
			// Most lie beside a step from one code to the next.
			heights[i] = int32(low + (2*random.Int64N(65536)+1)*span/(2*65535) + random.Int64N(3) - 1)
			if random.IntN(8) == 0 {
				heights[i] = []int32{int32(random.Uint32()), int32(low), int32(low + span)}[random.IntN(3)]
			}
		}
		enabled = was && round%4 != 0
		if least, most := Extremes(heights); least != slices.Min(heights) || most != slices.Max(heights) {
			t.Fatalf("%s code gives %d and %d for %v", Path(), least, most, heights)
		}
		codes := make([]uint16, len(heights))
		Quantise(codes, heights, int32(low), int32(low+span))
		for i, h := range heights {
			if want := (min(max(int64(h)-low, 0), span)*65535 + span/2) / span; int64(codes[i]) != want {
				t.Fatalf("%s code gives %d, not %d, for %d in %d + %d", Path(), codes[i], want, h, low, span)
			}
		}
	}
}
