package simd

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestWeightedSumEqualsItsReferenceAndItsDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	extremes := []int32{math.MinInt32, math.MaxInt32, -1, 0, 1}
	draw := func() int32 {
		if random.IntN(8) == 0 {
			return extremes[random.IntN(len(extremes))]
		}
		return int32(random.Uint32()) >> random.IntN(32)
	}
	for range 400 {
		n, shift := random.IntN(200), uint(1+random.IntN(32))
		rows, weights := make([][]int32, random.IntN(40)), []int32{}
		for k := range rows {
			skew := random.IntN(8) // rows need no alignment
			rows[k] = make([]int32, skew+n)[skew:]
			for i := range rows[k] {
				rows[k][i] = draw()
			}
			weights = append(weights, draw())
		}
		low, high := int32(math.MinInt32), int32(math.MaxInt32)
		if a, b := draw(), draw(); random.IntN(2) == 0 {
			low, high = min(a, b), max(a, b)
		}
		got, reference := slices.Repeat([]int32{77}, n+1), make([]int32, n)
		WeightedSum(got[:n], rows, weights, shift, low, high)
		weightedSumScalar(reference, 0, rows, weights, shift, low, high)
		if !slices.Equal(got, append(reference, 77)) {
			t.Fatalf("the %s path differs from the reference, or writes past the end", Path())
		}
		for i := 0; i < n; i += 13 {
			sum := new(big.Int).Lsh(big.NewInt(1), shift-1)
			for k := range rows {
				sum.Add(sum, big.NewInt(int64(rows[k][i])*int64(weights[k])))
			}
			wrapped := int32(sum.Rsh(sum, shift).And(sum, big.NewInt(math.MaxUint32)).Int64())
			if want := min(max(wrapped, low), high); got[i] != want {
				t.Fatalf("sample %d is %d, want %d", i, got[i], want)
			}
		}
	}
}

func TestPairSumEqualsItsDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	draw := func() [2]int16 {
		if random.IntN(8) == 0 {
			return [2]int16{math.MinInt16, math.MinInt16} // the one pair of products that overflows
		}
		return [2]int16{int16(random.Uint32()), int16(random.Uint32())}
	}
	for range 200 {
		n := random.IntN(300)
		rows, weights, want := make([][][2]int16, random.IntN(20)), [][2]int16{}, make([]int32, n)
		for k := range rows {
			weights = append(weights, draw())
			for i := range n {
				rows[k] = append(rows[k], draw())
				want[i] += int32(int64(rows[k][i][0])*int64(weights[k][0]) + int64(rows[k][i][1])*int64(weights[k][1]))
			}
		}
		got, reference := slices.Repeat([]int32{77}, n+1), slices.Repeat([]int32{77}, n)
		PairSum(got[:n], rows, weights)
		pairSumScalar(reference, 0, rows, weights)
		if !slices.Equal(reference, want) || !slices.Equal(got, append(want, 77)) {
			t.Fatalf("the %s path or the reference is wrong", Path())
		}
	}
}
