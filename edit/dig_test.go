package edit

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/contact"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

func spotAt(x, y, z float64) world.Point {
	return world.Point{X: metresOf(x), Y: metresOf(y), Z: metresOf(z)}
}

func hollow(x, y, z, radius float64) Dig {
	return Dig{From: spotAt(x, y, z), To: spotAt(x, y, z), Radius: metresOf(radius)}
}

func (d Dig) runTo(x, y, z float64) Dig {
	d.To = spotAt(x, y, z)
	return d
}

func (d Dig) filled() Dig {
	d.Fill = true
	return d
}

// dig is a sphere or a capsule, dug or filled, within a spread of a point.
func (d dice) dig(near world.Point, spread, radius int64) Dig {
	around := func(p world.Point, by int64) world.Point {
		return world.Point{X: p.X + d.length(-by, by), Y: p.Y + d.length(-by, by)/2, Z: p.Z + d.length(-by, by)}
	}
	op := Dig{From: around(near, spread), Radius: d.length(250, radius), Fill: d.IntN(3) == 0}
	if op.To = around(op.From, d.Int64N(2)*radius); op.Fill {
		op.Material = d.Int64N(3)
	}
	return op
}

// riddle makes small digs all over terrainGrid.
func (d dice) riddle(s *State, n int) *State {
	for range n {
		s = afterOps(s, d.dig(spotAt(55, 30, 75), 66_000, 1500))
	}
	return s
}

func digsIn(s *State) (all []*dug) {
	for _, r := range s.regions {
		all = append(all, r.digs.all()...)
	}
	slices.SortFunc(all, func(a, b *dug) int { return int(a.id) - int(b.id) })
	return all
}

// plainGap is the distance between two segments, by a search along one of them.
func plainGap(a, b segment) float64 {
	from := func(t float64) float64 {
		own, other, apart := between(a.from, a.to), between(b.from, b.to), between(b.from, a.from)
		var p [3]float64
		var along float64
		for i := range p {
			p[i] = float64(apart[i]) + t*float64(own[i])
			along += p[i] * float64(other[i])
		}
		along = min(max(along/max(float64(other.Dot(other)), 1), 0), 1)
		return math.Hypot(math.Hypot(p[0]-along*float64(other[0]), p[1]-along*float64(other[1])), p[2]-along*float64(other[2]))
	}
	low, high := 0.0, 1.0
	for a.from != a.to && high-low > 1e-7 {
		if third := (high - low) / 3; from(low+third) < from(high-third) {
			high -= third
		} else {
			low += third
		}
	}
	return from(low)
}

func TestSegmentsPassAsNearAsPlainGeometrySays(t *testing.T) {
	t.Parallel()
	d := newDice(3)
	for i := range 5000 {
		size := []int64{300, 5000, int64(MaxDigLength) / 2}[i%3]
		point := func(size int64) world.Point {
			return world.Point{X: d.length(-size, size), Y: d.length(-size, size), Z: d.length(-size, size)}
		}
		a, b := segment{point(size), point(size)}, segment{point(size), point(size)}
		if i%4 == 0 { // nearly parallel
			b = segment{moved(a.from, between(world.Point{}, point(size/100))), moved(a.to, between(world.Point{}, point(size/100)))}
		}
		if gap := fixed.Length(math.Round(plainGap(a, b))); !a.passes(b, gap+2) || gap > 2 && a.passes(b, gap-3) {
			t.Fatalf("%v and %v are %v apart", a, b, gap)
		}
	}
}

func TestADigTreeDependsOnItsDigsAlone(t *testing.T) {
	t.Parallel()
	d, s := newDice(4), ruggedTerrain()
	for round := range 12 {
		before := s
		s = afterOps(d.riddle(s, 400), hollow(float64(10*round), 30, 70, float64(3*round+1)))
		for _, r := range s.regions {
			if newDigTree(r.digs.all()).digest() != r.digs.digest() {
				t.Fatalf("round %d: region %v differs from one built whole", round, r.key)
			}
		}
		back := succeeds(s.Apply(t.Context(), Record{Revision: s.revision + 1, change: succeeds(patchBetween(before, s).inverse())}))
		if back.Digest() != before.Digest() {
			t.Fatalf("round %d: the difference does not lead back", round)
		}
		box, boxes := volume.Dig(d.dig(spotAt(55, 30, 75), 90_000, 9000)).Bounds(), s.Since(before).Boxes
		var want []volume.Dig
		for _, kept := range digsIn(s) {
			if boxesMeet(kept.box, box) {
				want = append(want, volume.Dig(kept.Dig))
			}
			if kept.id > before.revision && !slices.ContainsFunc(boxes, func(b volume.Box) bool { return joinBoxes(b, kept.box) == b }) {
				t.Fatalf("round %d: no changed box holds %+v", round, kept)
			}
		}
		if got := s.Digs().Within(nil, box); !slices.Equal(got, want) || len(boxes) > MaxChangedBoxes {
			t.Fatalf("round %d: %d digs are found of %d, and %d boxes changed", round, len(got), len(want), len(boxes))
		}
	}
}

func densities(t *testing.T, f *volume.Field, box volume.Box) []int16 {
	values := make([]int16, (box.Max.X-box.Min.X+1)*(box.Max.Y-box.Min.Y+1)*(box.Max.Z-box.Min.Z+1))
	succeeds(0, f.Read(t.Context(), values, box, 1))
	return values
}

func TestDroppingCoveredDigsChangesNoSign(t *testing.T) {
	t.Parallel()
	centre := spotAt(20, 30, 40)
	box, dropped := volume.Box{Min: volume.Coord{X: 60, Y: 100, Z: 140}, Max: volume.Coord{X: 100, Y: 140, Z: 180}}, 0
	bare := succeeds(levelTerrain().Field(t.Context(), nil))
	for seed := range uint64(12) {
		d, s := newDice(seed), levelTerrain()
		var all volume.DigList
		for i := range 12 {
			op := d.dig(centre, 1500, 2500)
			switch last := len(all) - 1; i % 4 {
			case 1: // samples lie exactly on these
				op = hollow(20, 30, 40, 1.25)
			case 2:
				op = Dig(all[last])
				op.Radius += d.length(0, 1)
			case 3:
				op = Dig(all[last])
				op.To.X, op.Radius = op.To.X+d.length(1, 300), op.Radius+d.length(0, 3*int64(op.rounding()))
			}
			if i%4 > 0 {
				op.Fill = d.IntN(2) == 0
			}
			s, all = afterOps(s, op), append(all, volume.Dig(op))
			f := bare.With(bare.Ground(), s.Digs())
			if !slices.EqualFunc(densities(t, f, box), densities(t, f.Plan().Over(f.Ground(), all), box), func(a, b int16) bool { return a > 0 == (b > 0) }) {
				t.Fatalf("seed %d: a sign differs after %+v", seed, all)
			}
		}
		dropped += len(all) - s.CountDigs()
	}
	if dropped < 30 {
		t.Errorf("only %d digs were dropped", dropped)
	}
}

func TestTheFieldRoundsADigByLessThanIsAllowedFor(t *testing.T) {
	t.Parallel()
	d, bare := newDice(2), succeeds(levelTerrain().Field(t.Context(), nil))
	for i := range 300 {
		op := Dig{From: spotAt(50, -400, 70), Radius: d.length(250, []int64{2000, 15_000, 60_000}[i%3])}
		way := []int64{0, 9000, 250_000}[i/3%3]
		op.To = moved(op.From, contact.Vector{d.Int64N(way + 1), -d.Int64N(way + 1), d.Int64N(way + 1)})
		op.From, op.To = op.To, op.From // the rounding is worst far from the start
		f := bare.With(bare.Ground(), volume.DigList{volume.Dig(op)})
		at := volume.Coord{X: 200, Y: -1600 + int64(op.Radius/volume.Spacing), Z: 280}
		for range 30 {
			near := volume.Coord{X: at.X + d.Int64N(3), Y: at.Y + d.Int64N(2), Z: at.Z + d.Int64N(3)}
			p := moved(world.Point{}, contact.Vector{near.X * 250, near.Y * 250, near.Z * 250})
			if want := plainGap(segment{p, p}, op.axis()) - float64(op.Radius); math.Abs(float64(f.Density(near))-want) > float64(op.rounding()-2) {
				t.Fatalf("%+v: the density at %v is %d, and the distance %.1f", op, p, f.Density(near), want)
			}
		}
	}
}

func TestALateJoinerPaysForWhatWasDug(t *testing.T) {
	t.Parallel()
	m := startMatch(t, bumpyPitch.base(t), Options{})
	for i := range 1001 {
		op := hollow(50, 0, 50, 2)
		op.Fill = i%2 == 1
		m.do("ann", op)
	}
	if n := m.State().CountDigs(); n != 1 {
		t.Errorf("digging and filling one place keeps %d digs", n)
	}
	d := newDice(1)
	for range 300 {
		m.do("ann", d.dig(spotAt(50, 0, 50), 8000, 1000))
	}
	riddled := m.State()
	m.do("bob", hollow(50, 0, 50, 20))
	if n := len(saveBytes(m.State())); n > 128 || len(m.commits[len(m.commits)-1].Change.Boxes) > MaxChangedBoxes {
		t.Errorf("a save of one dig takes %d bytes", n)
	}
	m.refuses(ReasonConflict, "ann", Undo{}, "the rock near", "bob (dig at revision 1302) must undo")
	if m.do("bob", Undo{}).State != riddled.Digest() {
		t.Error("an undo does not bring back what the dig covered")
	}
	m.do("ann", Undo{})
	m.refuses(ReasonConflict, "bob", Redo{}, "ann", "must redo")
}

func TestAnUpdateHasOnlyTheDigsThatDiffer(t *testing.T) {
	t.Parallel()
	d := newDice(5)
	early := d.riddle(d.edit(ruggedTerrain(), 5), 5000)
	late := afterOps(early, hollow(100, 30, 100, 1).runTo(125, 30, 100))
	for _, pair := range [][2]*State{{early, late}, {late, early}} {
		update, pending := updateFor(pair[0], pair[1], world.Point{}), []Area(nil)
		got := succeeds(pair[0].Update(bytes.NewReader(update), func(_ *State, areas []Area) { pending = areas }))
		if whole := len(saveBytes(late)); got.Digest() != pair[1].Digest() || len(update) > whole/20 {
			t.Errorf("an update takes %d bytes, and a save %d", len(update), whole)
		}
		// The dig belongs to the region that starts at 108 m.
		if len(pending) != 1 || !pending[0].holds(99_000, 100_000) || pending[0].holds(50_000, 100_000) {
			t.Errorf("%v is pending", pending)
		}
	}
	if _, err := ruggedTerrain().Update(bytes.NewReader(updateFor(early, late, world.Point{})), nil); err == nil {
		t.Error("an update is taken by a state that lacks its bins")
	}
	if got := succeeds(late.Update(bytes.NewReader(updateFor(late, ruggedTerrain(), world.Point{})), nil)); got.Digs() != nil {
		t.Error("digs outlast an update to a state with none")
	}
}

func TestADigOnAStreamTakesAFewBytes(t *testing.T) {
	t.Parallel()
	d, step := newDice(6), hollow(50, 20, 50, 1.5)
	var sent []Record
	var e Encoder
	var batch []byte
	for i := range uint64(200) {
		if step.From, step.To = step.To, moved(step.To, between(world.Point{}, d.dig(world.Point{}, 500, 250).From)); i == 100 {
			if len(batch) > 100*10+20 {
				t.Errorf("100 steps of a tunnel take %d bytes", len(batch))
			}
		}
		r := Record{i + 1, "ann", step}
		if i >= 100 {
			r = Record{i + 1, fmt.Sprint(d.IntN(3)), []change{d.dig(d.point(), 9000, 9000), d.brush(Raise)}[d.IntN(2)]}
		}
		sent, batch = append(sent, r), e.Append(batch, r)
	}
	if got := succeeds(new(Decoder).Decode(batch)); !slices.Equal(got, sent) {
		t.Error("the records differ")
	}
}

// BenchmarkDig is of a request, with its entry and its showing, among earlier digs over a square kilometre or in one quarry.
func BenchmarkDig(b *testing.B) {
	base := pitch{side: 1025}.base(b)
	for _, c := range []struct{ earlier, spread int64 }{{10, 500_000}, {100_000, 500_000}, {100_000, 50_000}} {
		d, s := newDice(1), Unedited(base)
		next := func() Dig { return d.dig(spotAt(512, 0, 512), c.spread, 1500) }
		for range c.earlier {
			s = afterOps(s, next())
		}
		b.Run(fmt.Sprint(c.earlier, "_over_", c.spread/500, "m"), func(b *testing.B) {
			ground := valueOf(NewGround(b.Context(), s, GroundOptions{}))
			defer ground.Close()
			var a *Authority
			s.Digest()
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if i%10 == 0 {
					a = valueOf(NewAuthority(b.Context(), s, Options{Rules: DefaultRules(), Committed: func(c Commit) { _ = ground.Show(b.Context(), c.State) }}))
				}
				valueOf(a.Submit(b.Context(), Request{Author: "a", Op: next()}))
			}
		})
	}
}
