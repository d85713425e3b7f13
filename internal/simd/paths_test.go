package simd

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/fixed"
)

// eitherWay returns what f gives with the vector code, and with the reference.
func eitherWay[T any](t *testing.T, f func() T) (vector, reference T) {
	if !enabled {
		t.Skip("there is no vector code to compare")
	}
	defer func() { enabled = true }()
	vector, enabled = f(), false
	return vector, f()
}

// signedWithin is within ±2^bits, and often at an end.
func signedWithin(random *rand.Rand, bits int) fixed.Length {
	most := int64(1)<<bits - 1
	return fixed.Length(min(max(random.Int64N(3*most+1)-3*most/2, -most), most))
}

func TestApproachEqualsItsReference(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		bits := 2 + random.IntN(29)
		dx, dz := signedWithin(random, bits), signedWithin(random, bits)
		length, first := max(fixed.Hypot(dx, dz), 1), random.IntN(9)
		s := Span{signedWithin(random, bits), signedWithin(random, bits), dx << UnitBits / length, dz << UnitBits / length, length, first, first + 1 + random.IntN(20)}
		step, radius := 1+fixed.Length(random.Int64N(1<<max(bits-4, 0))), fixed.Length(random.Int64N(2<<min(bits, 29)))
		before := make([]int64, 64)
		for i := range 32 {
			before[i] = min(random.Int64N(int64(2*radius*radius+1)), int64(radius*radius+1))
		}
		got, want := eitherWay(t, func() []int64 {
			both := slices.Clone(before)
			s.Approach(both[:32], both[32:], 7, step, radius)
			return both
		})
		if !slices.Equal(got, want) {
			t.Fatalf("%+v by %d: got %v, want %v", s, step, got, want)
		}
	}
}

func TestClosenessEqualsItsReference(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		bits := 1 + random.IntN(30)
		points, p := make([][2]fixed.Length, random.IntN(36)), [2]fixed.Length{signedWithin(random, bits), signedWithin(random, bits)}
		for i := range points {
			// A point that is 2³² away would seem near in 32 bits.
			points[i] = [2]fixed.Length{signedWithin(random, bits) + fixed.Length(random.IntN(5)/4)<<32, signedWithin(random, bits)}
		}
		reach := random.Int64N(2 << bits)
		limit, shift := random.Int64N(reach*reach+1), uint(max(2*bits-8-random.IntN(30), 0))
		got, want := eitherWay(t, func() [2]int64 {
			moment, total := Closeness(points, p, reach, limit, shift)
			return [2]int64{moment, total}
		})
		if got != want {
			t.Fatalf("%v about %v: got %v, want %v", points, p, got, want)
		}
	}
}
