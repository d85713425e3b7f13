package edit

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

var writeFormats = flag.Bool("write-formats", false, "write the fixtures of the current format version")

func formatFixture(suffix string) []byte { return succeeds(os.ReadFile("testdata/v1." + suffix)) }

func updateFor(from, to *State, near world.Point) []byte {
	var b bytes.Buffer
	succeeds(0, to.WriteUpdate(&b, succeeds(from.Inventory(to.Outline())), near))
	return b.Bytes()
}

func saveBytes(s *State) []byte {
	var b bytes.Buffer
	succeeds(0, s.Save(&b))
	return b.Bytes()
}

// checkUsable requires a state to give sound heights, and to survive a save.
func checkUsable(t *testing.T, s *State) {
	matchHeights(t, "top", allHeights(s, Top), func(int, float64, float64) (float64, float64) { return 0, field.MaxHeight })
	if got, err := Load(s.base, bytes.NewReader(saveBytes(s))); err != nil || got.Digest() != s.Digest() {
		t.Fatalf("the save does not load: %v", err)
	}
}

var fixtureOps = []Op{
	Brush{Tool: Raise, X: 108_000, Z: 20_000, Radius: 3000, Hardness: 250_000, Amount: 1200},
	Brush{Tool: Lower, X: 107_000, Z: 21_000, Radius: 2000, Amount: 500},
	Brush{Tool: Flatten, X: -20_000, Z: 7300, Radius: 2000, Strength: 700_000, Height: 19_000},
	Brush{Tool: Smooth, X: 108_000, Z: 20_000, Radius: 2500, Strength: fixed.One},
	Brush{Tool: Paint, X: 5000, Z: 30_000, Radius: 1500, Strength: 900_000, Material: 2},
	Crater{X: 129_000, Z: 141_000, Radius: 1500, Depth: 700, Rim: 200},
	Place{Feature{Author: "ann", Owner: "camp", Shape: Plate, Points: pointsAt(28_000, 10, 50, 30, 52, 21, 70), Cut: 45_000, Fill: 35_000, Reach: 9000}},
	Stamp{X: 60_000, Z: 60_000, Width: 3000, Length: 2000, Yaw: 30_000, Height: 900},
	Place{Feature{Author: "ann", Shape: Corridor, Width: 4000, Deck: true, Points: pointsAt(40_000, 0, 90, 30, 95, 50, 120)}},
	hollow(100, 25, 30, 2).runTo(118, 22, 31),
	Dig{From: spotAt(0, 30, 20), To: spotAt(0, 30, 20), Radius: 900, Fill: true, Material: 3},
}

func TestVersion1OfEachFormatIsRead(t *testing.T) {
	s, half := ruggedTerrain(), afterOps(ruggedTerrain(), slices.Concat(fixtureOps[:7], fixtureOps[:2], fixtureOps[9:10])...).spoiled(world.TileCoord{})
	want := afterOps(s, fixtureOps...)
	if *writeFormats {
		e, batch := Encoder{}, []byte(nil)
		for i, op := range fixtureOps {
			batch = e.Append(batch, recordOf(afterOps(s, fixtureOps[:i]...), op))
		}
		for suffix, data := range map[string][]byte{"records": batch, "pcgedits": saveBytes(want), "outline": want.Outline(),
			"inventory": succeeds(half.Inventory(want.Outline())), "update": updateFor(half, want, world.Point{})} {
			succeeds(0, os.WriteFile("testdata/v1."+suffix, data, 0o644))
		}
	}
	for _, r := range succeeds(new(Decoder).Decode(formatFixture("records"))) {
		s = succeeds(s.Apply(t.Context(), r))
	}
	loaded, updated := succeeds(Load(s.base, bytes.NewReader(formatFixture("pcgedits")))), succeeds(half.Update(bytes.NewReader(formatFixture("update")), nil))
	for i, got := range []*State{s, loaded, updated} {
		if got.Digest() != want.Digest() || got.revision != 11 {
			t.Errorf("fixture %d gives %v at revision %d", i, got.Digest(), got.revision)
		}
	}
	if !bytes.Equal(succeeds(half.Inventory(formatFixture("outline"))), formatFixture("inventory")) {
		t.Error("the inventory differs")
	}
	if h := succeeds(ReadHeader(bytes.NewReader(formatFixture("pcgedits")))); h != (Header{s.base.manifest.Digests.World, 11, want.Digest()}) {
		t.Errorf("the header is %+v", h)
	}
}

func TestTheArithmeticOfEditsIsPinned(t *testing.T) {
	t.Parallel()
	s := newDice(11).edit(ruggedTerrain(), 150)
	got := s.Digest().String() + " " + digest.Of(field.Bytes(allHeights(s, Top).Values)).String()
	if got != "7c3bf3f077a2f8539972c6b3d04651ae09158a28a28286b6dfcd90aa7059f87c c480d4a43fd47a98663e85bf32bf434b6abaf0148f4ded22f518cb938dd33ea5" {
		t.Errorf("the state and its heights are %s", got)
	}
}

func TestDamageIsNeverTakenForEdits(t *testing.T) {
	t.Parallel()
	s, save := ruggedTerrain(), formatFixture("pcgedits")
	want := succeeds(ReadHeader(bytes.NewReader(save)))
	for n := range save {
		if _, err := Load(s.base, bytes.NewReader(save[:n])); err == nil {
			t.Fatalf("loaded the first %d bytes", n)
		}
		flipped := slices.Clone(save)
		flipped[n] ^= 1 << (n % 8)
		if got, err := Load(s.base, bytes.NewReader(flipped)); err == nil && (got.Digest() != want.State || got.revision != want.Revision) {
			t.Fatalf("a flip in byte %d gives another state", n)
		}
	}
	if _, err := Load(s.base, bytes.NewReader(append(save, 0))); err == nil {
		t.Error("loaded stray bytes")
	}
	inventory, batch := formatFixture("inventory"), formatFixture("records")
	for n := 1; n < len(inventory); n++ {
		if _, err := s.Inventory(inventory[:n]); err == nil || s.WriteUpdate(new(bytes.Buffer), inventory[:n], world.Point{}) == nil {
			t.Fatalf("took the first %d bytes of an inventory", n)
		}
	}
	whole := 0
	for n := 1; n < len(batch); n++ {
		if _, err := new(Decoder).Decode(batch[:n]); err == nil {
			whole++
		}
	}
	if whole != len(fixtureOps)-1 {
		t.Errorf("%d cuts of a batch are read, which is not one for each record", whole)
	}
	data := patchBetween(s, afterOps(s, fixtureOps[7:]...)).data
	for n := range data {
		if _, _, _, err := (&patch{data[:n]}).decode(s.base); err == nil {
			t.Fatalf("took the first %d bytes of a patch", n)
		}
	}
}

func TestASaveIsRefusedOverAnotherBase(t *testing.T) {
	t.Parallel()
	_, err := Load(levelTerrain().base, bytes.NewReader(formatFixture("pcgedits")))
	for _, s := range []*State{levelTerrain(), ruggedTerrain()} {
		if !errors.Is(err, ErrOtherBase) || !strings.Contains(err.Error(), s.base.manifest.Digests.World.String()) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAnUpdateLeadsFromAnyStateToAnyOther(t *testing.T) {
	t.Parallel()
	d, states := newDice(12), []*State{ruggedTerrain()}
	for i := range 5 {
		states = append(states, d.edit(states[d.IntN(i+1)], 1+d.IntN(12)))
	}
	states = append(states, states[5].spoiled(world.TileCoord{X: 4, Z: 99}))
	for i, from := range states {
		for j, to := range states {
			// The writer has moved on since its outline.
			var late bytes.Buffer
			succeeds(0, to.WriteUpdate(&late, succeeds(from.Inventory(states[d.IntN(len(states))].Outline())), d.point()))
			for _, update := range [][]byte{updateFor(from, to, d.point()), late.Bytes(), saveBytes(to)} {
				if got, err := from.Update(bytes.NewReader(update), nil); err != nil || got.Digest() != to.Digest() || got.revision != to.revision {
					t.Fatalf("from %d to %d: %v", i, j, err)
				}
			}
		}
	}
}

func TestAnUpdateHasOnlyWhatDiffers(t *testing.T) {
	t.Parallel()
	s := newDice(13).edit(ruggedTerrain(), 60)
	drifted, whole := s.spoiled(world.TileCoord{X: 1, Z: 1}), len(saveBytes(s))
	// A repair has the page, and the keys of the others in its region.
	page := len(packValues(nil, s.page(pageKey{x: 1, z: 1}).values)) + 5*len(s.regions[0].pages)
	same, repair, built := updateFor(s, s, world.Point{}), updateFor(drifted, s, world.Point{}), updateFor(s, afterOps(s, fixtureOps[6]), world.Point{})
	if len(same) > 100 || len(repair) > page+100 || len(built) > 200 {
		t.Errorf("of %d bytes: %d for nothing, %d for a page, %d for a feature", whole, len(same), len(repair), len(built))
	}
	if _, err := drifted.Update(bytes.NewReader(same), nil); err == nil {
		t.Error("a drifted state passed for the writer's")
	}
}

func TestTheNearestGroundArrivesFirst(t *testing.T) {
	t.Parallel()
	s, near := ruggedTerrain(), world.Point{X: 170_000, Z: 190_000}
	want := afterOps(s, Brush{Tool: Raise, Radius: 300_000, Amount: 9000})
	heights, update, calls := allHeights(want, Natural), bytes.NewReader(updateFor(s, want, near)), 0
	succeeds(s.Update(iotest.OneByteReader(update), func(partial *State, pending []Area) {
		waits := func(x, z fixed.Length) bool {
			return slices.ContainsFunc(pending, func(a Area) bool { return a.West <= x && x <= a.East && a.North <= z && z <= a.South })
		}
		if waits(129_000, 141_000) != (calls == 0) || !waits(0, 9000) || update.Len() == 0 {
			t.Errorf("call %d, with %d bytes unread, waits for %v", calls, update.Len(), pending)
		}
		calls++
		matchHeights(t, calls, allHeights(partial, Natural), func(i int, x, z float64) (float64, float64) {
			if waits(fixed.Length(x), fixed.Length(z)) {
				return 0, field.MaxHeight
			}
			return float64(heights.Values[i]), 0
		})
	}))
	if calls < 2 {
		t.Errorf("%d calls", calls)
	}
}

// BenchmarkLateJoin writes and reads the save of one area after few strokes, and after many.
func BenchmarkLateJoin(b *testing.B) {
	d, s := newDice(14), ruggedTerrain()
	for _, c := range []struct {
		name    string
		strokes uint64
	}{{"1000", 1000}, {"100000", 100_000}} {
		for s.revision < c.strokes {
			at := d.point()
			s = afterOps(s, Brush{Tool: Tool(1 + d.IntN(2)), X: at.X, Z: at.Z, Radius: 8000, Amount: d.length(50, 500)})
		}
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				succeeds(Load(s.base, bytes.NewReader(saveBytes(s))))
			}
			b.ReportMetric(float64(len(saveBytes(s))), "bytes")
		})
	}
}

func FuzzUpdateOfEdits(f *testing.F) {
	header := len(Header{}.pack())
	f.Add(formatFixture("pcgedits")[header:])
	f.Add(formatFixture("update")[header:])
	s, start := afterOps(ruggedTerrain(), fixtureOps[:7]...), formatFixture("pcgedits")[:header]
	f.Fuzz(func(t *testing.T, body []byte) {
		_, _ = ReadHeader(bytes.NewReader(body))
		// No mutation passes the digest, but what arrives before it must be sound too.
		_, _ = s.Update(bytes.NewReader(slices.Concat(start, body)), func(partial *State, _ []Area) { checkUsable(t, partial) })
	})
}

func FuzzInventoryOfEdits(f *testing.F) {
	f.Add(formatFixture("outline"))
	f.Add(formatFixture("inventory"))
	s := afterOps(ruggedTerrain(), fixtureOps...)
	most := len(saveBytes(s)) + 100
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = s.Inventory(data)
		if b := new(bytes.Buffer); s.WriteUpdate(b, data, world.Point{}) == nil && b.Len() > most {
			t.Errorf("the update has %d bytes", b.Len())
		}
	})
}
