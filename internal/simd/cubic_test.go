package simd

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCubicEqualsItsReference(t *testing.T) {
	if !enabled {
		t.Skip("there is no vector code to compare")
	}
	defer func() { enabled = true }()
	const limit = 1 << 30
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		cols, rows := 2+random.IntN(40), 2+random.IntN(20)
		src, xs, zs := make([]int32, cols*rows), make([]int32, cols), make([]int32, cols)
		for i := range src {
			src[i] = []int32{-limit, limit, random.Int32N(limit)}[random.IntN(3)]
		}
		for i := range xs {
			xs[i], zs[i] = random.Int32N(2000)-1000, random.Int32N(2000)-1000
		}
		col, row := random.IntN(cols), random.IntN(rows)
		got, want := make([]int32, cols-col), make([]int32, cols-col)
		enabled = true
		Cubic(got, src, cols, col, row, xs, zs, limit)
		enabled = false
		Cubic(want, src, cols, col, row, xs, zs, limit)
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
