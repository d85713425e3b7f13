package simd

import (
	"math/rand/v2"
	"testing"
)

func TestPriceEqualsItsReference(t *testing.T) {
	const cells = 41
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		g := Terrain{Heights: make([]int32, cells), Costs: make([]uint32, cells), Marks: make([]uint16, cells), Tolls: make([]uint8, cells), Shut: 1<<random.IntN(8) | 1<<(8+random.IntN(8))}
		bits, sofar, times := 1+random.IntN(30), min(random.Uint32()>>random.IntN(32), 1<<31), 1+random.Uint32N(12)
		for i := range cells {
			g.Heights[i], g.Marks[i], g.Tolls[i] = int32(signedWithin(random, bits)), uint16(random.Uint32()&random.Uint32()&random.Uint32()), uint8(random.Uint32())
			g.Costs[i] = [...]uint32{0, 1, sofar, sofar + random.Uint32N(5000)}[random.IntN(4)]
		}
		for i := range 16 {
			perRise := min(random.Int32()>>random.IntN(32), 1<<28)
			g.Set(i, random.Int32N(cells)-cells/2, Pace+random.Int32N(21), perRise, [2]uint8{uint8(random.IntN(Start + 1)), uint8(random.IntN(Start + 1))})
		}
		got, want := eitherWay(t, func() (offers [16]uint32) {
			better := g.Price(&offers, cells/2, sofar, times)
			for i := range offers {
				offers[i] = (offers[i] + 1) * (better >> i & 1)
			}
			return offers
		})
		if got != want {
			t.Fatalf("%+v: got %v, want %v", g, got, want)
		}
	}
}
