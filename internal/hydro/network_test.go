package hydro

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

// plainDrain is Drain as its comment tells it.
func plainDrain(ground field.Raster[int32], outlets []uint16) Network {
	heights, lowest := ground.Values, slices.Min(ground.Values)
	shift := max(bits.Len32(uint32(slices.Max(heights)-lowest))-levelBits, 0)
	net, taken := Network{Next: slices.Repeat([]int32{-1}, len(heights))}, make([]bool, len(heights))
	var queue []int
	for i := range heights {
		if IsOutlet(outlets, ground.Grid, i) {
			net.Next[i], queue = int32(i), append(queue, i)
		}
	}
	for len(queue) > 0 {
		i := slices.MinFunc(queue, func(a, b int) int { return cmp.Compare((heights[a]-lowest)>>shift, (heights[b]-lowest)>>shift) })
		queue = slices.DeleteFunc(queue, func(j int) bool { return j == i })
		var steepest int64
		for k, to := range [8][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
			col, row := i%ground.Cols+to[0], i/ground.Cols+to[1]
			if col < 0 || col >= ground.Cols || row < 0 || row >= ground.Rows {
				continue
			}
			j := row*ground.Cols + col
			drop := int64(max(heights[i]-heights[j], 0))
			if net.Next[j] < 0 {
				net.Next[j], queue = int32(i), append(queue, j)
			} else if slope := drop * drop * int64(2-k/4); taken[j] && slope > steepest && int(net.Next[i]) != i {
				net.Next[i], steepest = int32(j), slope
			}
		}
		taken[i], net.Order = true, append(net.Order, int32(i))
	}
	return net
}

func TestDrainMatchesAPlainSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 400 {
		ground := kernel.New[int32](field.Grid{Cols: 2 + random.IntN(25), Rows: 2 + random.IntN(40), Spacing: 1000})
		relief := []int32{1, 3, 50, 100_000, 2 * field.MaxHeight}[round%5]
		for i := range ground.Values {
			ground.Values[i] = random.Int32N(relief) - relief/2
		}
		var outlets []uint16
		if round%2 == 0 {
			outlets = make([]uint16, ground.Len())
			for range 1 + random.IntN(4) {
				outlets[random.IntN(len(outlets))] = Open
			}
		}
		got, err := Drain(t.Context(), &stage.Env{Workers: 2}, ground, outlets)
		want := plainDrain(ground, outlets)
		if err != nil || !slices.Equal(got.Order, want.Order) || !slices.Equal(got.Next, want.Next) {
			t.Fatalf("round %d differs: %v", round, err)
		}
		areas := make([]int32, ground.Len())
		for source := range areas {
			i := int32(source)
			for areas[i]++; want.Next[i] != i; areas[i]++ {
				i = want.Next[i]
			}
		}
		if !slices.Equal(got.Areas(nil), areas) {
			t.Fatalf("round %d: the areas are not the counts of the walks", round)
		}
	}
}
