package simd

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSharesEqualTheirReferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	share := func() uint16 { return uint16(min(max(random.IntN(2*whole)-whole/2, 0), whole)) }
	for range 5000 {
		n, bits, amount, strength := random.IntN(70), 1+random.IntN(26), share(), share()
		before, patches := make([]uint16, 2*n), make([]int32, n)
		for i := range n {
			before[i], before[n+i], patches[i] = share(), share(), int32(signedWithin(random, bits))
		}
		got, want := eitherWay(t, func() []uint16 {
			both := slices.Clone(before)
			Roughen(both[:n], patches, amount, strength)
			Take(both[:n], both[n:])
			return both
		})
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
