package edit

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/world"
)

// guarding returns decisions that keep a route at 35° between some points, given as x and z.
func guarding(spawns, extractions [][2]float64) map[string]any {
	g := layout.Guard{MaxSlope: 35 * fixed.Degree, Wade: 600}
	for _, p := range spawns {
		g.SpawnX, g.SpawnZ = append(g.SpawnX, metresOf(p[0])), append(g.SpawnZ, metresOf(p[1]))
	}
	for _, p := range extractions {
		g.ExtractionX, g.ExtractionZ = append(g.ExtractionX, metresOf(p[0])), append(g.ExtractionZ, metresOf(p[1]))
	}
	return map[string]any{"guards": []layout.Guard{g}}
}

// fence is a wall or a trench that is one sample thick.
func fence(x0, z0, x1, z1, y float64) Place {
	return Place{Feature{Shape: Corridor, Width: 200, Cut: 45 * fixed.Degree, Fill: 45 * fixed.Degree, Points: []world.Point{
		{X: metresOf(x0), Y: metresOf(y), Z: metresOf(z0)}, {X: metresOf(x1), Y: metresOf(y), Z: metresOf(z1)},
	}}}
}

func TestNoWallIsTooThinForTheGuard(t *testing.T) {
	t.Parallel()
	m := startMatch(t, pitch{side: 200, decided: guarding([][2]float64{{10, 100}}, [][2]float64{{190, 100}})}.base(t), Options{})
	for _, y := range []float64{1, -1} {
		for _, x := range []float64{63, 64, 65, 101} {
			m.refuses(ReasonRoute, "a", fence(x, 0, x, 199, y), "(10 m, 100 m)", "35")
		}
		m.refuses(ReasonRoute, "a", fence(0, 0, 199, 199, y))
		m.refuses(ReasonRoute, "a", fence(0, 199, 199, 0, y))
	}
	m.expect(ReasonRoute, Request{Author: "server", Op: mound(190, 100, 4, 30), Trusted: true})
	m.do("a", fence(101, 0, 101, 199, 0.4))

	// An undo can close the last gap too.
	wall := m.do("a", fence(50, 0, 50, 190, 1)).Revision
	m.do("b", Place{slab(45, 20, 55, 30, 0)})
	m.do("a", mound(50, 195, 8, 40))
	m.refuses(ReasonRoute, "b", Undo{})
	m.do("a", Undo{wall})
	m.do("b", Undo{})
	m.refuses(ReasonRoute, "a", Redo{})
}

func TestTheGuardSearchesOnlyWhenItsRouteIsTouched(t *testing.T) {
	t.Parallel()
	m := startMatch(t, pitch{side: 513, decided: guarding([][2]float64{{10, 30}}, [][2]float64{{500, 30}})}.base(t), Options{})
	g := m.guards[0]
	counts := func(detours, searches int) {
		t.Helper()
		if g.detours != detours || g.searches != searches {
			t.Fatalf("there were %d detours and %d searches, want %d and %d", g.detours, g.searches, detours, searches)
		}
	}
	for i := range 20 {
		m.do("a", mound(25*float64(i), 100, 20, 30))
		m.do("a", daub(25*float64(i), 30, 20, 1))
		m.do("a", Undo{m.State().Revision() - 1})
	}
	counts(0, 1)
	m.do("a", fence(250, 0, 250, 100, 5))
	counts(1, 1)
	m.do("a", fence(250, 100, 250, 500, 5))
	counts(2, 2)
	m.refuses(ReasonRoute, "a", fence(250, 500, 250, 512, 5))
	counts(3, 3)
	m.do("a", mound(480, 490, 5, 30))
	counts(3, 3)

	// A restored guard catches up with what was replayed past it.
	again := &match{Authority: valueOf(Restore(t.Context(), m.State().base, bytes.NewReader(imageBytes(t, startMatch(t, m.State().base, Options{}).Image())), Options{})), t: t}
	for _, c := range m.commits {
		if err := again.Replay(t.Context(), c.Entry); err != nil {
			t.Fatal(err)
		}
	}
	again.refuses(ReasonRoute, "a", fence(250, 500, 250, 512, 5))
}

func TestWaterHolesAndBridgesCountForTheGuard(t *testing.T) {
	t.Parallel()
	// The river is too deep north of row 60, and has a hole in it south of row 70.
	p := pitch{side: 129, decided: guarding([][2]float64{{10, 10}}, [][2]float64{{120, 10}})}
	p.water = func(col, row int) int32 { return int32(flagByte(col/4 == 16)) * (500 + 200*int32(flagByte(row < 60))) }
	p.holes = func(col, row int) int32 { return int32(flagByte(col/4 == 16 && row > 70)) * field.MaskOne }
	deepen := Place{slab(60, 55, 72, 75, -0.2)}
	m := startMatch(t, p.base(t), Options{})
	m.refuses(ReasonRoute, "a", deepen)
	deck := slab(60, 20, 72, 24, 0.3)
	deck.Deck = true
	m.do("b", Place{deck})
	m.do("a", deepen)
	m.refuses(ReasonRoute, "b", Undo{})

	p.decided["crossings"] = []layout.Crossing{{Kind: layout.Bridge, X0: 60000, Z0: 20000, X1: 72000, Z1: 25000, Width: 2000}}
	m = startMatch(t, p.base(t), Options{})
	m.do("a", deepen)
	m.refuses(ReasonRoute, "a", fence(66, 15, 66, 30, 5))
}

func TestEachSpawnKeepsSomeExtractionOnceItHasOne(t *testing.T) {
	t.Parallel()
	p := pitch{side: 129, decided: guarding([][2]float64{{10, 10}, {10, 120}}, [][2]float64{{120, 10}, {120, 50}})}
	p.height = func(_, row int) int32 { return 3000 * int32(flagByte(row == 100)) }
	m := startMatch(t, p.base(t), Options{})
	m.do("a", fence(0, 90, 128, 90, 5)) // the second spawn has no route to lose
	m.do("a", Undo{})
	m.do("a", Place{slab(20, 95, 30, 105, 0)})
	m.refuses(ReasonRoute, "a", Undo{}, "(10 m, 120 m)")
	m.do("a", mound(120, 10, 5, 30))
	m.refuses(ReasonRoute, "a", mound(120, 50, 5, 30), "(10 m, 10 m)")

	for _, decided := range []map[string]any{guarding([][2]float64{{10, 10}}, nil), guarding([][2]float64{{10, 10}}, [][2]float64{{129, 0}})} {
		if _, err := NewAuthority(t.Context(), Unedited(pitch{side: 129, decided: decided}.base(t)), Options{}); err == nil {
			t.Errorf("%v is guarded", decided)
		}
	}
}

// floodsTo fills triangles from one cell's north-east one, in floats. It knows their neighbours only by the corners that they share.
func floodsTo(ground field.Raster[int32], from, to field.Sample) bool {
	n := ground.Cols
	corners := func(triangle int) [3]int {
		nw := triangle / 2
		return [3]int{nw, nw + []int{n, 1}[triangle%2], nw + n + 1}
	}
	gentle := func(triangle int) bool {
		c := corners(triangle)
		return triangle >= 0 && triangle/2%n < n-1 && c[2] < n*n &&
			math.Hypot(float64(ground.Values[c[1]]-ground.Values[c[0]]), float64(ground.Values[c[2]]-ground.Values[c[1]])) <= 700 // tan 35° over 1 m
	}
	seen := make([]bool, 2*n*n)
	for stack := []int{2*(from.Row*n+from.Col) + 1}; len(stack) > 0; {
		at := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; !gentle(at) || seen[at] {
			continue
		}
		seen[at] = true
		for _, cell := range [...]int{0, 1, -1, n, -n} {
			other, shared := at^1+2*cell, 0
			if other < 0 || other >= len(seen) || seen[other] {
				continue
			}
			for _, a := range corners(at) {
				for _, b := range corners(other) {
					shared += int(flagByte(a == b))
				}
			}
			if shared == 2 {
				stack = append(stack, other)
			}
		}
	}
	return seen[2*(to.Row*n+to.Col)+1]
}

func TestTheGuardAgreesWithAFloodFill(t *testing.T) {
	t.Parallel()
	const side = 140
	refused := 0
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 3))
		from, to := field.Sample{Col: 5 + 58*int(seed%2), Row: 64}, field.Sample{Col: 130, Row: 20 + 36*int(seed)}
		p := pitch{side: side, height: func(int, int) int32 { return random.Int32N(640) }}
		p.decided = guarding([][2]float64{{float64(from.Col), float64(from.Row)}}, [][2]float64{{float64(to.Col), float64(to.Row)}})
		m := startMatch(t, p.base(t), Options{})
		floods := func(s *State) bool { return floodsTo(valueOf(s.Heights(t.Context(), Top)), from, to) }
		open := floods(m.State())
		for step := range 50 {
			at := func() float64 { return float64(random.IntN(side)) }
			x, z := at(), at()
			op := []Op{mound(x, z, 25, 20), fence(x, -1, x, z, 2), fence(x, z, at(), side, -2), Undo{}, mound(x, z, 9, 3)}[random.IntN(5)]
			tried, err := m.prepare(t.Context(), Request{Author: "a", Op: op})
			if err != nil {
				continue
			}
			want := Reason("")
			if floods(tried.after) {
				open = true
			} else if open {
				want = ReasonRoute
				refused++
			}
			if m.expect(want, Request{Author: "a", Op: op}); m.guards[0].routes[0].open != open {
				t.Fatalf("seed %d, step %d: the guard and the flood disagree", seed, step)
			}
		}
	}
	if refused < 10 {
		t.Errorf("only %d edits were refused, so the test shows little", refused)
	}
}
