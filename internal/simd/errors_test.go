package simd

import (
	"math/rand/v2"
	"testing"
)

func TestErrorsGiveTheRowBack(t *testing.T) {
	was := enabled
	defer func() { enabled = was }()
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 400 {
		n := 1 + round/4
		low, high, row, above := make([]byte, n), make([]byte, n), make([]uint16, n), make([]uint16, n)
		for i := range row {
			row[i], above[i] = uint16(random.Uint32()), uint16(random.Uint32())
		}
		enabled = was && round%2 == 0
		Errors(low, high, row, above)
		var rise uint16
		for i := range row {
			e := uint16(high[i])<<8 | uint16(low[i])
			if rise += e>>1 ^ -(e & 1); above[i]+rise != row[i] {
				t.Fatalf("sample %d of %d is wrong with %s code", i, n, Path())
			}
		}
	}
}
