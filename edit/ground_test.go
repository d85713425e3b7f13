package edit

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// oddGrid is a multiple of no tile, page or coarse step.
var oddGrid = field.Grid{X: -3000, Z: 7000, Cols: 203, Rows: 150, Spacing: 1000}

func anchoredGround(t *testing.T, s *State, budget int64, x, z, radius fixed.Length) *Ground {
	g := succeeds(NewGround(t.Context(), s, GroundOptions{MemoryLimit: budget}))
	t.Cleanup(g.Close)
	if err := errors.Join(g.Anchor("a", x, z, radius), g.Wait(t.Context())); err != nil {
		t.Fatal(err)
	}
	return g
}

func TestAGroundThatFollowsEditsEqualsAFreshOne(t *testing.T) {
	t.Parallel()
	s, d := ruggedTerrain(), newDice(5)
	g, domain := anchoredGround(t, s, 0, 0, 0, MaxAnchorReach), s.base.grid
	for range 60 {
		earlier := s
		s = d.edit(s, 1)
		succeeds(0, g.Show(t.Context(), s))
		got, fresh, changed := g.View(), succeeds(s.View(t.Context(), Needs{Water: true, Coarse: true})), s.Since(earlier).Tiles
		for _, surface := range []Surface{Modified, Natural, Pristine, Top} {
			for _, pair := range [][2]*sheets{{got.fine, fresh.fine}, {got.coarse, fresh.coarse}} {
				for _, c := range pair[1].snapshots[surface].Coords() {
					if !reflect.DeepEqual(pair[0].snapshots[surface].Tile(c), pair[1].snapshots[surface].Tile(c)) {
						t.Fatalf("revision %d: tile %v of surface %d at step %d differs", s.revision, c, surface, pair[0].step)
					}
				}
			}
			was, want := allHeights(earlier, surface), allHeights(s, surface)
			if !slices.Equal(succeeds(s.Heights(t.Context(), surface)).Values, want.Values) {
				t.Fatalf("surface %d differs when it is read whole", surface)
			}
			for i := 0; i < len(want.Values); i += 7 {
				at := field.Sample{Col: i % domain.Cols, Row: i / domain.Cols}
				x, z := domain.Position(at)
				accuracy := ExactOnly
				if at.Col%got.coarse.step == 0 && at.Row%got.coarse.step == 0 {
					accuracy = Coarse
				}
				if h, precision := got.Height(x, z, surface, accuracy); h != fixed.Length(want.Values[i]) {
					t.Fatalf("surface %d at %v is %v (%v), want %d", surface, at, h, precision, want.Values[i])
				}
				if c := s.base.fine.lattice().TileOf(field.Sample{Col: max(at.Col-1, 0), Row: max(at.Row-1, 0)}); was.Values[i] != want.Values[i] && !slices.Contains(changed, c) {
					t.Fatalf("tile %v changed, and is not among %v", c, changed)
				}
			}
		}
	}
}

func TestExactAnswersDoNotDependOnWhatIsLoaded(t *testing.T) {
	t.Parallel()
	s, random := terrain(oddGrid, 32, rugged), rand.New(rand.NewPCG(1, 2))
	some, all := anchoredGround(t, s, 0, 90_000, 80_000, 45_000).View(), succeeds(s.Snapshot(t.Context(), Modified, nil))
	point := func() world.Point {
		x, z := oddGrid.X+fixed.Length(random.IntN(220)-8)*1000, oddGrid.Z+fixed.Length(random.IntN(170)-8)*1000
		y, _ := all.Height(x, z)
		return world.Point{X: x, Y: y + fixed.Length(random.IntN(9000)), Z: z}
	}
	var seen [Exact + 1]int
	for range 1500 {
		from, to, capsule := point(), point(), world.Capsule{Radius: 1500}
		ray, precision := some.Raycast(from, to, Modified, ExactOnly)
		if seen[precision]++; precision == Exact && ray != all.Raycast(from, to) {
			t.Fatalf("the ray from %v to %v differs", from, to)
		}
		if best, got := some.Raycast(from, to, Modified, Best); got < Approximate || (got == Exact) != (precision == Exact) || best.Fraction > fixed.One {
			t.Fatalf("at best it is %+v, %v", best, got)
		}
		if sweep, got, _ := some.Sweep(capsule, from, to, Modified, ExactOnly); got == Exact && sweep != succeeds(all.Sweep(capsule, from, to)) {
			t.Fatalf("the sweep from %v to %v differs", from, to)
		}
		want, ground := all.Normal(from.X, from.Z)
		if on, got := some.At(from.X, from.Z, Modified, Best); (got == NoData) != (ground == world.GroundAbsent) {
			t.Fatalf("%v is %v, and %v", from, ground, got)
		} else if got == Exact {
			if normal, _ := on.Normal(from.X, from.Z); normal != want {
				t.Fatalf("the normal at %v differs", from)
			}
		}
	}
	if min(seen[Exact], seen[Pending]) < 100 {
		t.Errorf("the rays were %v by precision", seen)
	}
}

func TestTheBudgetHoldsAsAnchorsMoveAndEditsGrow(t *testing.T) {
	t.Parallel()
	const budget = 150_000
	s := terrain(oddGrid, 32, rugged)
	g := anchoredGround(t, s, budget, 0, 10_000, MaxAnchorReach)
	expect := func(x, z fixed.Length, want Precision) int {
		t.Helper()
		tiles, bytes := g.View().Loaded()
		if _, got := g.View().Height(x, z, Modified, ExactOnly); got != want || bytes > budget {
			t.Fatalf("(%v, %v) is %v with %d bytes loaded; want %v", x, z, got, bytes, want)
		}
		return tiles
	}
	before := expect(0, 10_000, Exact)
	expect(190_000, 150_000, Pending)
	succeeds(0, g.Show(t.Context(), afterOps(s, mound(0, 10, 100, 5))))
	if after := expect(0, 10_000, Exact); after >= before {
		t.Errorf("%d tiles fit before an edit copied them, and %d after", before, after)
	}
	succeeds(0, errors.Join(g.Show(t.Context(), s), g.Wait(t.Context())))
	if again := expect(0, 10_000, Exact); again != before {
		t.Errorf("%d tiles fit after an undo, want %d", again, before)
	}
	succeeds(0, errors.Join(g.Anchor("a", 190_000, 150_000, 0), g.Wait(t.Context())))
	expect(0, 10_000, Pending)
	expect(190_000, 150_000, Exact)
	succeeds(0, g.Show(t.Context(), s, Area{189_000, 149_000, 191_000, 151_000}))
	expect(190_000, 150_000, Pending)
	g.Release("a")
	if succeeds(0, g.Wait(t.Context())); expect(0, 10_000, Pending) != 0 {
		t.Error("tiles stay with no anchor")
	}
}

// stalledSource holds up every load once it is told to.
type stalledSource struct {
	Source
	stall   atomic.Bool
	stalled chan struct{}
}

func (s *stalledSource) Snapshot(ctx context.Context, keep func(world.TileCoord) bool) (*world.Snapshot, error) {
	if s.stall.Load() {
		s.stalled <- struct{}{}
		<-ctx.Done()
	}
	return s.Source.Snapshot(ctx, keep)
}

func TestShowDoesNotWaitBehindLoading(t *testing.T) {
	t.Parallel()
	plain := terrain(oddGrid, 32, func(int, int) int32 { return 0 })
	source := &stalledSource{Source: plain.base.source, stalled: make(chan struct{}, 1)}
	g := anchoredGround(t, Unedited(NewBase(plain.base.manifest, source)), 0, -1<<40, 0, 0)
	source.stall.Store(true)
	succeeds(0, g.Anchor("a", 101_000, 87_000, 0))
	<-source.stalled
	succeeds(0, g.Show(t.Context(), afterOps(plain, mound(101, 87, 9, 2))))
	if h, precision := g.View().Height(101_000, 87_000, Modified, Best); h != 2000 || precision != Approximate {
		t.Errorf("the mound is %v, %v", h, precision)
	}
}

func TestAViewShowsAllOfAnEditOrNone(t *testing.T) {
	t.Parallel()
	s := terrain(oddGrid, 32, func(int, int) int32 { return 0 })
	const x, z = 61_000, 71_000 // where four tiles meet
	g := anchoredGround(t, s, 0, x, z, 20_000)
	var readers sync.WaitGroup
	var done atomic.Bool
	defer func() { done.Store(true); readers.Wait() }()
	for reader := range fixed.Length(2) {
		readers.Go(func() {
			for n := fixed.Length(0); !done.Load(); n++ {
				v := g.View()
				for i := range fixed.Length(8) {
					if h, _ := v.Height(x+i&1*8000-4000, z+i&2*4000-4000, Top, Accuracy(i&4/2)); h != fixed.Length(v.State().Revision())*1000 {
						t.Errorf("revision %d shows %v", v.State().Revision(), h)
						return
					}
				}
				if reader == 0 && n%64 == 0 {
					succeeds(0, g.Anchor("a", x+n/64%2*100_000, z, 20_000))
				}
			}
		})
	}
	for range 200 {
		s = afterOps(s, Brush{Tool: Raise, X: x, Z: z, Radius: 20_000, Hardness: fixed.One / 2, Amount: 1000})
		succeeds(0, g.Show(t.Context(), s))
	}
}

// lakeSource is level ground, with 2 m of water over its first 20 columns, and two materials.
type lakeSource struct{ lattice world.Lattice }

func (lakeSource) Raw(world.PageID) ([]byte, error) { return nil, world.ErrNoPage }

func (l lakeSource) Snapshot(context.Context, func(world.TileCoord) bool) (*world.Snapshot, error) {
	g := field.Grid{Cols: 65, Rows: 65, Spacing: 1000}
	level, water := field.Raster[int32]{Grid: g, Values: make([]int32, g.Len())}, field.Raster[int32]{Grid: g}
	water.Values = slices.Repeat(append(slices.Repeat([]int32{2000}, 20), make([]int32, 45)...), g.Rows)
	grass := field.Raster[uint16]{Grid: g, Values: slices.Repeat([]uint16{field.MaskOne}, g.Len())}
	cover := world.Cover{Water: water, Bed: level, Materials: []world.Material{{ID: 1, Name: "grass", Weights: grass}, {ID: 2, Name: "mud"}}}
	return succeeds(world.NewSnapshot(l.lattice)).With(succeeds(world.NewTile(l.lattice, world.TileCoord{}, g.Cols, g.Rows, level.Values, cover)))
}

func TestWaterKeepsItsLevelAndPaintCoversMaterials(t *testing.T) {
	t.Parallel()
	m := terrain(field.Grid{Cols: 65, Rows: 65, Spacing: 1000}, 64, rugged).base.manifest
	s := Unedited(NewBase(m, lakeSource{m.Lattice()}))
	g := anchoredGround(t, s, 0, 0, 0, 0)
	dig := func(x fixed.Length) Brush { return Brush{Tool: Lower, X: x, Z: 8000, Radius: 6000, Amount: 3000} }
	succeeds(0, g.Show(t.Context(), afterOps(s, dig(8000), dig(40_000), mound(8, 40, 8, 9), Brush{Tool: Paint, X: 40_000, Z: 40_000, Radius: 5000, Strength: fixed.One * 3 / 4, Material: 2})))
	v := g.View()
	for _, accuracy := range []Accuracy{ExactOnly, Coarse} {
		for _, c := range [][3]fixed.Length{{8000, 8000, 5000}, {8000, 60_000, 2000}, {40_000, 8000, 0}, {8000, 40_000, 0}} {
			on, _ := v.At(c[0], c[1], Modified, accuracy)
			depth, _, _ := on.Water(c[0], c[1])
			level, precision := v.Height(c[0], c[1], Water, accuracy)
			ray, _ := v.Raycast(world.Point{X: c[0], Y: 50_000, Z: c[1]}, world.Point{X: c[0], Y: -50_000, Z: c[1]}, Water, accuracy)
			if wet := c[2] > 0; depth != c[2] || wet != (precision != NoData) || wet && (level != 2000 || ray.Point.Y != 2000) || ray.Hit != wet && accuracy != Coarse {
				t.Errorf("at %v, the depth is %v and the level %v (%v); the ray %+v", c, depth, level, precision, ray)
			}
		}
		for surface, want := range map[Surface][2]int{Top: {field.MaskOne / 4, field.MaskOne * 3 / 4}, Pristine: {field.MaskOne, 0}} {
			on, _ := v.At(40_000, 40_000, surface, accuracy)
			if shares, _ := on.Materials(nil, 40_000, 40_000); [2]int{shares[0].Weight, shares[1].Weight} != want {
				t.Errorf("surface %d has %v, want %v", surface, shares, want)
			}
		}
	}
}
