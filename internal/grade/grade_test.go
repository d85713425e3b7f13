package grade

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// The reference relaxes every pair of neighbours until nothing changes.
func TestLowerMatchesRelaxationOnAWindingBed(t *testing.T) {
	const cols, rows = 201, 9
	random := rand.New(rand.NewPCG(1, 2))
	var samples []Sample
	var h []int64
	for i := range int32(cols * rows) {
		if col, row := i%cols, i/cols; col%2 == 0 || row == col/2%2*(rows-1) {
			samples, h = append(samples, Sample{Index: i}), append(h, 5000+random.Int64N(400))
		}
	}
	h[len(h)/2] = 0
	b, want := bed{neighbours(samples, cols), 7}, slices.Clone(h)
	for changed := true; changed; {
		changed = false
		for i, s := range samples {
			for j := range samples[:i] {
				if gap := s.Index - samples[j].Index; (gap == cols || gap == 1 && s.Index%cols > 0) && max(want[i], want[j]) > min(want[i], want[j])+7 {
					want[i], want[j], changed = min(want[i], want[j]+7), min(want[j], want[i]+7), true
				}
			}
		}
	}
	if b.lower(t.Context(), h); !slices.Equal(h, want) {
		t.Error("they differ")
	}
}
