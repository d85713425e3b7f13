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
	for trial := range 1000 {
		side, limit := 1+random.IntN(50), int32(1)<<(20+random.IntN(11))
		if trial%50 == 0 {
			side = 1 + random.IntN(4096)
		}
		weights, src, lead := make([]uint32, side), make([]int32, 1+random.IntN(1500)), random.IntN(side)
		for i := range weights {
			weights[i] = random.Uint32N(1<<WeightBits + 1)
		}
		for i := range src {
			src[i] = int32(min(max(random.Int64N(4*int64(limit))-2*int64(limit), -int64(limit)), int64(limit)))
		}
		waves, quiet := make([]Wave, 2*((lead+len(src))/side+1)), random.IntN(8)
		for i := range waves {
			// A northern phase just below a step of the table shows a lost carry from the southern.
			coarse := 0x3FFFFF * random.Uint32N(2)
			waves[i] = Wave{Phase: random.Uint32() | 0x3FFFF8, East: random.Uint32() &^ coarse, South: random.Uint32() &^ coarse}
			if random.IntN(8) >= quiet {
				waves[i].Amplitude = random.Int32N(1<<23+1) - 1<<22
			}
		}
		p, v := NewPhasors(tables, weights, len(src), lead), random.IntN(side)
		p.Between(waves[:len(waves)/2], waves[len(waves)/2:])
		got, inPlace, want := make([]int32, len(src)), slices.Clone(src), make([]int32, len(src))
		enabled = true
		p.Add(got, src, v, limit)
		p.Add(inPlace, inPlace, v, limit)
		// The reference skips no cell.
		enabled, p.runs = false, [][2]int{{0, len(src)}}
		p.Add(want, src, v, limit)
		if !slices.Equal(got, want) || !slices.Equal(inPlace, want) {
			t.Fatalf("trial %d: got %v, and %v in place; want %v", trial, got, inPlace, want)
		}
	}
}
