package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestDescendGoesDownAndEqualsItsReference(t *testing.T) {
	was := enabled
	defer func() { enabled = was }()
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 2000 {
		n, spread := 2+random.IntN(40), []int32{2, 1000, 1 << 21, math.MaxInt32}[round%4]
		heights, luck, got, want := make([]int32, 3*n), make([]uint16, n), make([]uint8, n), make([]uint8, n)
		for i := range heights {
			heights[i], luck[i%n] = random.Int32N(spread)-random.Int32N(spread), []uint16{0, math.MaxUint16, uint16(random.Uint32())}[random.IntN(3)]
		}
		enabled = was
		Descend(got, heights, heights[n:], heights[2*n:], luck)
		enabled = false
		Descend(want, heights, heights[n:], heights[2*n:], luck)
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		steps := []int{1, n + 1, n, n - 1, -1, -n - 1, -n, -n + 1}
		for i := 1; i < n-1; i++ {
			lower := func(step int) bool { return heights[n+i+step] < heights[n+i] }
			if got[i] == NoDescent && slices.ContainsFunc(steps, lower) || got[i] != NoDescent && !lower(steps[got[i]]) {
				t.Fatalf("round %d: way %d of sample %d is wrong", round, got[i], i)
			}
		}
	}
}
