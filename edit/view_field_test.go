package edit

import (
	"testing"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

func TestAViewsQueriesSeeItsDigs(t *testing.T) {
	t.Parallel()
	pit, bridge := world.Point{X: 10_000, Y: 20_000, Z: 40_000}, slab(30, 30, 40, 50, 25)
	bridge.Author, bridge.Deck = "ann", true
	level := terrain(terrainGrid, 32, func(int, int) int32 { return 20_000 })
	s := afterOps(level, Dig{From: pit, To: pit, Radius: 2900}, Place{Feature: bridge})
	v := succeeds(s.View(t.Context(), Needs{Coarse: true}))
	above, below := world.Point{X: pit.X, Y: 30_000, Z: pit.Z}, world.Point{X: pit.X, Z: pit.Z}
	for _, a := range []Accuracy{ExactOnly, Coarse} {
		for surface, want := range [...][2]fixed.Length{Modified: {20_000, 17_100}, Natural: {20_000, 20_000}, Pristine: {20_000, 20_000}, Top: {17_100, 17_100}} {
			if Surface(surface) == Water {
				continue
			}
			height, _ := v.Height(pit.X, pit.Z, Surface(surface), a)
			ray, _ := v.Raycast(above, below, Surface(surface), a)
			sweep, _, err := v.Sweep(world.Capsule{Radius: 100}, above, below, Surface(surface), a)
			visible, _, _ := v.Sight(world.Point{X: pit.X, Y: 17_100, Z: pit.Z}, above, Surface(surface), a)
			if off := sweep.End.Y - 100 - want[1]; err != nil || height != want[0] || ray.End.Y != want[1] || off < 0 || off > 3 || visible != (want[1] == 17_100) {
				t.Errorf("surface %d, accuracy %d: height %v, ray %+v, sweep %+v, visible %v, %v", surface, a, height, ray, sweep, visible, err)
			}
		}
		if deck, _ := v.Height(35_000, 40_000, Top, a); deck != 25_000 {
			t.Errorf("accuracy %d: the deck is at %v", a, deck)
		}
	}
}

func TestExactAnswersInDigsDoNotDependOnWhatIsLoaded(t *testing.T) {
	t.Parallel()
	d, s := newDice(3), terrain(terrainGrid, 16, rugged)
	near := func() world.Point {
		p := world.Point{X: d.length(0, 40_000), Z: d.length(30_000, 70_000)}
		p.Y = fixed.Length(rugged(int(p.X-terrainGrid.X)/500, int(p.Z-terrainGrid.Z)/500)) + d.length(-3000, 3000)
		return p
	}
	for range 20 {
		at := near()
		s = afterOps(s, Dig{From: at, To: at, Radius: 4000})
	}
	whole := succeeds(s.View(t.Context(), Needs{}))
	some := succeeds(s.View(t.Context(), Needs{Tiles: func(c world.TileCoord) bool { return c.X <= 5 }}))
	var precisions [Exact + 1]int
	for range 400 {
		from, to := near(), near()
		want, _ := whole.Raycast(from, to, Modified, ExactOnly)
		got, precision := some.Raycast(from, to, Modified, ExactOnly)
		if precisions[precision]++; precision == Exact && got != want {
			t.Fatalf("from %v to %v gives %+v, want %+v", from, to, got, want)
		}
	}
	if precisions[Exact] < 50 || precisions[Pending] < 50 {
		t.Errorf("the precisions were %v", precisions)
	}
}
