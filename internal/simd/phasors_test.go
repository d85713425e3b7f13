package simd

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomTables(random *rand.Rand) *PhasorTables {
	t := &PhasorTables{}
	for i := range t.Phasors {
		t.Phasors[i] = random.Uint32N(1<<PhasorBits)<<16 | random.Uint32N(1<<PhasorBits)
	}
	for i := range t.Profiles {
		t.Profiles[i] = int16(random.Uint32())
	}
	return t
}

func TestPhasorsEqualsItsReference(t *testing.T) {
	if !enabled {
		t.Skip("there is no vector code to compare")
	}
	defer func() { enabled = true }()
	random := rand.New(rand.NewPCG(1, 2))
	tables := randomTables(random)
	for range 2000 {
		n := random.IntN(50)
		weights, got, want := make([]uint32, n, n+PhasorSlack), make([]int32, n, n+PhasorSlack), make([]int32, n, n+PhasorSlack)
		for i := range weights {
			weights[i] = random.Uint32N(1<<WeightBits + 1)
		}
		pair := func() *WavePair {
			// A northern phase just below a step of the table shows a lost carry from the southern.
			return &WavePair{random.Uint64() | 0x3FFFF8<<32, random.Uint64() &^ (0x3FFFFF << 32 * random.Uint64N(2)), random.Int32()}
		}
		lower, west, east := random.Uint32N(1<<WeightBits+1), pair(), pair()
		enabled = true
		Phasors(got, weights, lower, west, east, tables)
		enabled = false
		Phasors(want, weights, lower, west, east, tables)
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
