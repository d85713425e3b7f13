package simd

import (
	"math/rand/v2"
	"testing"

	"github.com/pcgd/pcgd/fixed"
)

func TestDrawEqualsAStream(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		s, dst := fixed.Stream{Seed: random.Uint64(), Stage: random.Uint32()}, make([][4]uint32, random.IntN(40))
		x, z, event, dimension := int32(signedWithin(random, 1+random.IntN(31))), int32(random.Uint32()), random.Uint32(), uint8(random.Uint32())
		Draw(dst, s, x, z, event, dimension)
		for i, got := range dst {
			if want := s.At(x+int32(i), z, event, dimension); got != want {
				t.Fatalf("at %d + %d: got %x, want %x", x, i, got, want)
			}
		}
	}
}
