package stream_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/stream"
	"github.com/pcgd/pcgd/world"
)

func TestStreamedTilesEqualTheWindowBuiltWhole(t *testing.T) {
	t.Parallel()
	const side, last = 3, 1 << 30 / 64
	recipe := changed(endless(t), func(p *stagegraph.Plan) { p.Domain.Tile = 64 })
	random := rand.New(rand.NewPCG(9, 9))
	for _, first := range []world.TileCoord{{}, at(-2, -1), at(-70_001, 313), at(-last, -last), at(last-side, last-side), at(-last, last-side)} {
		whole, coords := builtWhole(t, recipe, first, side), square(first, side)
		// Alone and in batches, which share their halos.
		s := open(t, recipe, stream.Options{Workers: 1 + random.IntN(3)})
		random.Shuffle(len(coords), func(i, j int) { coords[i], coords[j] = coords[j], coords[i] })
		for _, some := range [][]world.TileCoord{coords[:1], coords[1:3], coords} {
			for _, tile := range must(s.Tiles(t.Context(), some...))(t) {
				ok(t, differs(tile, whole))
			}
		}
		if n := s.Stats().Generated; n != side*side {
			t.Errorf("%d tiles were generated", n)
		}
	}
}

func TestTheIdentityIsTheBuiltWorldsWithoutItsField(t *testing.T) {
	t.Parallel()
	recipe := hills(t)
	w := must(pcgd.Build(t.Context(), recipe))(t)
	if got := open(t, recipe, stream.Options{}).Identity(); got != (stream.Identity{Source: w.Digests.Source, Recipe: w.Digests.Recipe, Range: w.Range}) {
		t.Errorf("got %v", got)
	}
}

func TestASnapshotAnswersAsTheBuiltWorldsDoes(t *testing.T) {
	t.Parallel()
	for _, waterStep := range []int{1, 4} {
		recipe := changed(endless(t), func(p *stagegraph.Plan) {
			p.Domain.Tile, p.Domain.Spacing, p.Stage(80).Step = 50, 40*metre, waterStep // wide enough for a coast
			p.Outputs = slices.DeleteFunc(slices.Clone(p.Outputs), func(b stagegraph.Binding) bool { return b.Name == "scatter" })
		})
		s, built := open(t, recipe, stream.Options{}), must(builtWhole(t, recipe, at(-1, -1), 4).Snapshot(t.Context(), nil))(t)
		must(s.Tiles(t.Context(), square(at(0, 0), 2)...))(t)
		random, wet, streamed := rand.New(rand.NewPCG(1, 2)), 0, s.Snapshot()
		for range 2000 {
			x, z := fixed.Length(random.Int64N(4_000_000)), fixed.Length(random.Int64N(4_000_000))
			ask := func(s *world.Snapshot) []any {
				height, ground := s.Height(x, z)
				water, level, _ := s.Water(x, z)
				material, _ := s.Material(x, z)
				return []any{height, ground, water, level, material}
			}
			if got, want := ask(streamed), ask(built); !reflect.DeepEqual(got, want) {
				t.Fatalf("at (%v, %v) got %v, want %v", x, z, got, want)
			} else if !reflect.ValueOf(got[2]).IsZero() {
				wet++
			}
		}
		if wet == 0 {
			t.Error("no point was in water")
		}
	}
}

func TestNothingLiesBeyondTheAddressLimit(t *testing.T) {
	t.Parallel()
	s := open(t, hills(t), stream.Options{})
	// The limit is no multiple of 10, so the last tiles straddle it.
	first, last := s.Bounds()
	if first != at(-107374183, -107374183) || last != at(107374182, 107374182) {
		t.Errorf("the bounds are %v and %v", first, last)
	}
	for _, c := range []world.TileCoord{at(first.X-1, 0), at(0, first.Z-1), at(last.X+1, 0), at(0, last.Z+1), at(1<<31-1, -1<<31)} {
		if _, err := s.Tile(t.Context(), c); !errors.Is(err, stream.ErrOutOfRange) || !strings.Contains(err.Error(), "tiles run from (-107374183,") {
			t.Errorf("%v: %v", c, err)
		}
	}
	corner := stream.Point{X: 10 * metre << 30, Z: -10 * metre << 30, Radius: 50 * metre, VelocityX: stream.MaxSpeed, VelocityZ: -stream.MaxSpeed}
	ok(t, s.SetPoint("corner", corner))
	ok(t, s.Wait(t.Context()))
	if _, ground := s.Snapshot().Height(corner.X, corner.Z); ground != world.GroundSolid {
		t.Errorf("the corner is %v", ground)
	}
	for want, p := range map[string]stream.Point{
		"beyond the address limit": {X: corner.X + 100*metre}, "give 0 to 6400 m": {Radius: 6401 * metre}, "radius": {Radius: -1}, "velocity": {VelocityZ: -1 << 63},
	} {
		if err := s.SetPoint("bad", p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWhatKeepsARecipeFromStreamingIsNamed(t *testing.T) {
	t.Parallel()
	_, err := pcgd.Stream(load(t, "../examples/hills.hcl"), stream.Options{})
	var refusal *engine.UnstreamableError
	if !errors.As(err, &refusal) || len(refusal.Obstacles) != 2 || !strings.Contains(err.Error(), "add height_range") || refusal.Obstacles[1].Stage.Label != "filled" {
		t.Errorf("got %v", err)
	}
	_, err = pcgd.Stream(load(t, "../cmd/pcgd/testdata/matrix/structure.hcl"), stream.Options{})
	if err == nil || !strings.Contains(err.Error(), `cannot be cut into tiles; remove "corners"`) {
		t.Errorf("got %v", err)
	}
	open(t, changed(load(t, "../examples/hills.hcl"), func(p *stagegraph.Plan) {
		p.Domain.Range, p.Stage(20).Disabled = &stagegraph.Range{Max: 1}, true
	}), stream.Options{})
}

func TestGroundBeyondTheRangeIsMarked(t *testing.T) {
	t.Parallel()
	for top, want := range map[int32]bool{200_000: false, -199_000: true} {
		s := open(t, changed(hills(t), func(p *stagegraph.Plan) { p.Domain.Range = &stagegraph.Range{Min: -200_000, Max: top} }), stream.Options{})
		if got := must(s.Tile(t.Context(), at(5, 5)))(t).Clipped; got != want {
			t.Errorf("with a top of %d, Clipped is %v", top, got)
		}
	}
}

func TestInstancesKeepTheirOwnIDsWhereThoseWrapRound(t *testing.T) {
	t.Parallel()
	const wrap = 1 << 23 * 7 / 112 // in tiles of 112 m, for the spruce's spacing of 7 m
	recipe := parse(t, `
recipe "everywhere" { owners = ["land"] }
domain {
  samples      = [57, 57]
  spacing      = 2
  tile         = 56
  height_range = [-500, 500]
}
stage "ground" {
  uses  = "macro/noise@1"
  id    = 70
  owner = "land"
}
stage "woods" {
  uses   = "surface/scatter@1"
  id     = 110
  owner  = "land"
  height = stage.ground.height
  species {
    id      = 1
    asset   = "spruce"
    spacing = 7
    density = 1
    slope   = [0, 90]
  }
}
output {
  height  = stage.ground.height
  scatter = stage.woods.instances
}`)
	s := open(t, recipe, stream.Options{})
	for _, first := range []world.TileCoord{at(wrap-1, wrap-1), at(-wrap-1, -wrap-1)} {
		whole, seen, lowest, highest := builtWhole(t, recipe, first, 2), map[int64]bool{}, int64(1<<24), int64(0)
		for _, tile := range must(s.Tiles(t.Context(), square(first, 2)...))(t) {
			ok(t, differs(tile, whole))
			var placed []records.Instance
			scatter, _ := tile.Output("scatter")
			ok(t, must(field.ParseTable(scatter.Data))(t).Unpack(&placed))
			for _, p := range placed {
				if seen[p.ID] {
					t.Errorf("two instances have the id %d", p.ID)
				}
				seen[p.ID], lowest, highest = true, min(lowest, p.ID%(1<<24)), max(highest, p.ID%(1<<24))
			}
		}
		if len(seen) < 100 || highest-lowest < 1<<23 {
			t.Errorf("%d instances in the columns %d to %d do not straddle the wrap", len(seen), lowest, highest)
		}
	}
}

func BenchmarkTile(b *testing.B) {
	s, x := open(b, endless(b), stream.Options{Workers: 1}), 0
	b.ReportAllocs()
	for b.Loop() {
		x++
		must(s.Tile(b.Context(), at(x%64, 0)))(b)
	}
}
