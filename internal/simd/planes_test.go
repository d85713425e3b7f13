package simd

import (
	"math/rand/v2"
	"testing"
)

func TestPlanesEqualTheirReferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	marks, a, b := make([]uint16, 64), make([]int32, 64), make([]int32, 64)
	for range 2000 {
		bits := 1 + random.IntN(31)
		for i := range marks {
			marks[i], a[i], b[i] = uint16(random.Uint32()), int32(signedWithin(random, bits)), int32(signedWithin(random, bits))
		}
		flags, among, by := uint16(random.Uint32()&random.Uint32()), random.Uint64(), int32(signedWithin(random, bits))
		if got, want := eitherWay(t, func() [2]uint64 { return [2]uint64{Flagged(marks, flags, flags&marks[7]), Higher(a, b, by, among)} }); got != want {
			t.Fatalf("got %x, want %x", got, want)
		}
	}
}
