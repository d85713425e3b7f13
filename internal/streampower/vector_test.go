package streampower

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

// anyProblem takes each parameter at an end of its range as often as between, and leaves out any of the rasters.
func anyProblem(random *rand.Rand) (*stage.Env, *Problem) {
	between := func(low, high int64) int64 {
		return []int64{low, high, low + random.Int64N(high-low+1), low + random.Int64N(high-low+1)>>random.IntN(12)}[random.IntN(4)]
	}
	spacing := []fixed.Length{1, 500, 2000, 30_000, 1 << 19, vectorSpacing / 2, vectorSpacing, 1 << 30}[random.IntN(8)]
	g := field.Grid{X: -3 * spacing, Z: 5 * spacing, Cols: 2 + random.IntN(70), Rows: 2 + random.IntN(30), Spacing: spacing}
	p := &Problem{
		Steepness: fixed.Ratio(between(1000, 20_000_000)), Concavity: fixed.Ratio(between(100_000, 900_000)),
		Talus: fixed.Angle(between(int64(fixed.Degree), int64(80*fixed.Degree))), Hillside: fixed.Length(between(0, 10_000_000)),
		Floodplain: fixed.Length(between(0, 10_000_000)), Sediment: uint16(between(0, kernel.One)), Creep: uint16(between(0, kernel.One)), Effort: fixed.One / 10,
	}
	mask := func(oneIn int) (m field.Mask) {
		if random.IntN(3) > 0 {
			m.Raster = kernel.New[uint16](g)
			for range g.Len() / oneIn {
				m.Values[random.IntN(g.Len())] = uint16(between(0, kernel.One))
			}
			m.Values[random.IntN(g.Len())] = kernel.One
		}
		return m
	}
	p.Uplift, p.Hardness, p.Outlets = mask(1), mask(1), mask(5+random.IntN(200))
	if p.Uplift.Values == nil || random.IntN(2) == 0 {
		p.Ground.Raster = kernel.New[int32](g)
		base, relief := between(-field.MaxHeight, field.MaxHeight)*random.Int64N(2), int64(1)<<random.IntN(32)
		for i := range p.Ground.Values {
			p.Ground.Values[i] = kernel.Height(base + between(-relief, relief))
		}
	}
	return &stage.Env{Window: stage.Window{Grid: g}, Random: fixed.Stream{Seed: random.Uint64()}}, p
}

func needVector(t *testing.T) {
	t.Helper()
	if !vector {
		t.Skip("there is no vector code to compare")
	}
	t.Cleanup(func() { vector = true })
}

func TestVectorCodeSolvesAsPlainCodeDoes(t *testing.T) {
	needVector(t)
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 600 {
		env, p := anyProblem(random)
		var solutions [2]Solution
		for k := range solutions {
			vector = k == 0
			var err error
			if solutions[k], err = Solve(t.Context(), env, p); err != nil {
				t.Fatal(err)
			}
		}
		if !reflect.DeepEqual(solutions[0], solutions[1]) {
			t.Fatalf("round %d differs, on %+v", round, env.Window.Grid)
		}
	}
}

// A grid that is quick to solve drains too few samples to reach most classes.
func TestVectorRisesAgreeAtAnyArea(t *testing.T) {
	needVector(t)
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 200 {
		env, p := anyProblem(random)
		l, err := refine(t.Context(), env, p, env.Window.Grid, nil)
		if err != nil {
			t.Fatal(err)
		}
		l.laws = newLaws(p, field.Grid{Cols: 1 << 15, Rows: 1 << 15, Spacing: l.Spacing})
		for i := range l.area {
			l.area[i], l.way[i] = max((16+random.Int32N(17))<<random.IntN(26)>>random.IntN(6)-random.Int32N(2), 1), uint8(random.IntN(none+1))
		}
		var got [2][2][]int32
		for k := range got {
			vector, l.target, l.floor = k == 0, make([]int32, l.Len()), make([]int32, l.Len())
			l.rises(1)
			got[k] = [2][]int32{l.target, l.floor}
		}
		if !reflect.DeepEqual(got[0], got[1]) {
			t.Fatalf("round %d: got %v, want %v", round, got[0], got[1])
		}
	}
}
