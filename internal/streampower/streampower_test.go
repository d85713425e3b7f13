package streampower

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

func TestEverySampleDrainsToAnOutletWhateverTheGround(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		l := &level{network: newNetwork(&stage.Env{Workers: 3}, field.Grid{Cols: 4 + random.IntN(30), Rows: 3 + random.IntN(1+round*round/100), Spacing: 1000})}
		heights, levels := make([]int32, l.Len()), []int32{1, 3, 100_000}[round%3]
		for i := range heights {
			heights[i], l.luck[i] = random.Int32N(levels), uint16(random.Uint32())
		}
		for range 1 + random.IntN(3) {
			l.outlet[(1+random.IntN(l.Rows-2))*l.Cols+1+random.IntN(l.Cols-2)] = true
		}
		l.setRing(heights, wall)
		for row := 1; row < l.Rows-1; row++ {
			l.choose(heights, row)
		}
		if err := errors.Join(l.sort(t.Context()), l.connect(t.Context(), heights)); err != nil {
			t.Fatal(err)
		}
		var order []int32
		for _, b := range slices.Concat(l.bands, l.seams) {
			order = append(order, b.order...)
		}
		order = append(order, l.trunk...)
		walks, position := make([]int32, l.Len()), make([]int, l.Len())
		for k, i := range order {
			position[i] = k
		}
		for _, i := range order {
			for walks[i]++; !l.outlet[i]; walks[i]++ {
				next := i + l.steps[l.way[i]]
				if heights[next] == wall || position[next] <= position[i] {
					t.Fatalf("round %d: sample %d is a pit, drains into the ring, or is out of order", round, i)
				}
				i = next
			}
		}
		if len(order) != (l.Cols-2)*(l.Rows-2) || !slices.Equal(walks, l.area) {
			t.Fatalf("round %d: the areas are not the counts of the walks", round)
		}
	}
}

func TestARingRepeatsTheNearestHeights(t *testing.T) {
	l := &level{network: newNetwork(nil, field.Grid{Cols: 5, Rows: 4})}
	values := []int32{0, 0, 0, 0, 0 /**/, 0, 1, 2, 3, 0 /**/, 0, 4, 5, 6, 0 /**/, 0, 0, 0, 0, 0}
	l.setRing(values, wall)
	if l.extend(values); !slices.Equal(values, []int32{1, 1, 2, 3, 3, 1, 1, 2, 3, 3, 4, 4, 5, 6, 6, 4, 4, 5, 6, 6}) {
		t.Errorf("got %v", values)
	}
}

func uniform(g field.Grid) *Problem {
	p := &Problem{Steepness: fixed.One / 2, Concavity: fixed.One * 42 / 100, Talus: 45 * fixed.Degree, Hillside: 30 * fixed.Metre, Floodplain: 50 * fixed.Metre, Creep: kernel.One / 5, Effort: fixed.One}
	p.Uplift.Raster = field.Raster[uint16]{Grid: g, Values: slices.Repeat([]uint16{kernel.One}, g.Len())}
	return p
}

func BenchmarkStep(b *testing.B) {
	g := field.Grid{Cols: 1025, Rows: 1025, Spacing: 2000}
	step, err := Stepper(b.Context(), &stage.Env{Window: stage.Window{Grid: g}}, uniform(g))
	for b.Loop() && err == nil {
		err = step()
	}
	if err != nil {
		b.Fatal(err)
	}
}
