package sdk

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func below[T ~int64 | uint16](r *rand.Rand, n T) T { return T(r.Int64N(int64(n))) }

// randomWorld favours the limits of spacing, origin and range, and the steepest ground.
func randomWorld(t *testing.T, r *rand.Rand) *world.World {
	tile := pick(r, 1, 2, 3, 7, 16, stagegraph.MaxTile)
	side := func() int { return 2 + r.IntN(4*min(tile, 10)) }
	g := field.Grid{Cols: side(), Rows: side(), Spacing: pick[fixed.Length](r, 1, 2, 3, 500, 1024, 9_999_999, 10_000_000, 1+below[fixed.Length](r, 100_000))}
	if r.IntN(40) == 0 {
		g.Cols, g.Rows, tile = stagegraph.MaxSide, 3, pick(r, 255, stagegraph.MaxTile)
	}
	far := g.Spacing * stagegraph.MaxAddress
	origin := func(samples int) fixed.Length {
		return pick(r, 0, -g.Spacing*fixed.Length(samples/2), below(r, far)-far/2, -far, far-g.Spacing*fixed.Length(samples-1))
	}
	g.X, g.Z = origin(g.Cols), origin(g.Rows)
	span := pick[int32](r, 0, 1, 1000, 65535, 1<<29, 2*field.MaxHeight, r.Int32N(2*field.MaxHeight))
	low := r.Int32N(2*field.MaxHeight-span+1) - field.MaxHeight
	parts := world.Parts{
		Plan:   &stagegraph.Plan{Domain: stagegraph.Domain{Grid: g, Tile: tile}},
		Ground: field.Raster[int32]{Grid: g}, Range: stagegraph.Range{Min: low, Max: low + span},
	}
	for range g.Len() {
		parts.Ground.Values = append(parts.Ground.Values, low+pick(r, 0, span, r.Int32N(span+1), r.Int32N(span/5000+1)))
	}
	if r.IntN(2) == 0 {
		coarse := g.Coarsen(pick(r, 1, 1, 2, 4, stagegraph.MaxStep))
		mask := make([]uint16, coarse.Len())
		for i := range mask {
			mask[i] = pick(r, 0, field.MaskOne, field.MaskOne/2-1, field.MaskOne/2, below[uint16](r, field.MaskOne))
		}
		parts.Others = []stage.Named{{Name: "holes", Field: field.Field{Kind: field.KindMask, Grid: coarse, Data: field.Bytes(mask)}}}
	}
	return must(world.New(t.Context(), 1, parts))
}

// points favours edges, corners and diagonals, where the rules have their ties.
func (v *vectors) points(r *rand.Rand, s *world.Snapshot, g field.Grid, n int) {
	for range n {
		x, z := g.Position(field.Sample{Col: r.IntN(g.Cols+1) - 1, Row: r.IntN(g.Rows+1) - 1})
		u := pick(r, 0, 0, 1, g.Spacing-1, g.Spacing/2, below(r, g.Spacing))
		v.at(s, x+u, z+pick(r, 0, 0, u, u+1, below(r, g.Spacing)))
	}
	beyond := pick(r, math.MinInt64, math.MaxInt64, world.MaxPosition, -world.MaxPosition, g.X+g.Spacing<<32)
	v.at(s, beyond, g.Z)
	v.at(s, g.X, beyond)
}

func (v *vectors) randomWorld(t *testing.T, r *rand.Rand) {
	w := randomWorld(t, r)
	g, s := w.Plan.Domain.Grid, must(w.Snapshot(t.Context(), nil))
	none := s.Without(s.Coords()...)
	v.field(&w.Manifest, "ok")
	v.points(r, none, g, 3)
	v.pages(w, "height")
	for _, o := range w.Outputs {
		v.holes(&w.Manifest, o, "ok")
		v.points(r, none, g, 3)
		v.pages(w, o.Name)
	}

	// A refused page leaves the good one in place.
	id := pick(r, w.Pages("height")...)
	raw := must(w.Raw(id))
	raw[r.IntN(len(raw))] ^= 1 << r.IntN(8)
	across, down := w.Plan.Domain.Tiles()
	v.line("page height", id.X, id.Z, raw, "bad-digest")
	v.line("page height", id.X, id.Z, raw[r.IntN(len(raw))+1:], "bad-size")
	v.line("page height", pick[int64](r, int64(across), math.MaxUint32), 0, raw, "no-page")
	v.line("page height", 0, down, raw, "no-page")
	v.line("drop height", across, down)
	v.points(r, s, g, 200)

	for _, c := range s.Coords() {
		if r.IntN(3) == 0 {
			v.line("drop height", c.X, c.Z)
			s = s.Without(c)
		}
	}
	v.points(r, s, g, 100)
}

// refusals tries each way for a description to be wrong. None may leave ground to stand on.
func (v *vectors) refusals(t *testing.T) {
	for _, c := range []struct {
		status string
		spoil  func(m *world.Manifest, d *stagegraph.Domain)
	}{
		{"bad-digest", func(m *world.Manifest, _ *stagegraph.Domain) { m.Tiles[1][31] ^= 1 }},
		{"bad-digest", func(m *world.Manifest, _ *stagegraph.Domain) { slices.Reverse(m.Tiles) }},
		{"bad-digest", func(m *world.Manifest, _ *stagegraph.Domain) { m.Range.Max++ }},
		{"bad-digest", func(_ *world.Manifest, d *stagegraph.Domain) { d.X++ }},
		{"bad-size", func(m *world.Manifest, _ *stagegraph.Domain) { m.Tiles = m.Tiles[:1] }},
		{"bad-grid", func(m *world.Manifest, _ *stagegraph.Domain) { m.Range.Min = m.Range.Max + 1 }},
		{"bad-grid", func(m *world.Manifest, _ *stagegraph.Domain) { m.Range.Min = -field.MaxHeight - 1 }},
		{"bad-grid", func(m *world.Manifest, _ *stagegraph.Domain) { m.Range.Max = field.MaxHeight + 1 }},
		{"bad-grid", func(_ *world.Manifest, d *stagegraph.Domain) { d.Tile = 0 }},
		{"bad-grid", func(_ *world.Manifest, d *stagegraph.Domain) { d.Rows = 1 }},
		{"bad-grid", func(_ *world.Manifest, d *stagegraph.Domain) { d.Cols = math.MaxInt32 }},
		{"bad-grid", func(_ *world.Manifest, d *stagegraph.Domain) { d.Cols, d.Rows = 1000, 1000 }},
		{"bad-grid", func(_ *world.Manifest, d *stagegraph.Domain) { d.Spacing = 0 }},
		{"bad-grid", func(_ *world.Manifest, d *stagegraph.Domain) { d.Spacing = 10_000_001 }},
		{"bad-grid", func(_ *world.Manifest, d *stagegraph.Domain) { d.Z = math.MinInt64 }},
	} {
		w := exampleWorld(t)
		v.field(&w.Manifest, "ok")
		v.pages(w, "height")
		c.spoil(&w.Manifest, &w.Plan.Domain)
		v.field(&w.Manifest, c.status)
		v.holes(&w.Manifest, w.Outputs[0], "bad-grid")
		v.line("page height 0 0 00 no-page\nat -1000 2000 absent 0 0 0 0")
	}
	for _, spoil := range []func(*field.Grid){
		func(g *field.Grid) { g.X += g.Spacing },
		func(g *field.Grid) { g.Z -= g.Spacing },
		func(g *field.Grid) { g.Spacing++ },
		func(g *field.Grid) { g.Spacing = math.MaxInt64 },
	} {
		w := exampleWorld(t)
		v.field(&w.Manifest, "ok")
		v.pages(w, "height")
		spoil(&w.Outputs[0].Grid)
		v.holes(&w.Manifest, w.Outputs[0], "bad-grid")
		v.line("at -1000 2000 absent 0 0 0 0")
	}
	w := exampleWorld(t)
	v.line("holes", gridWords(w.Outputs[0].Grid, 2), w.Digests.Field, joined(w.Outputs[0].Pages), "bad-digest")
}

func TestTheHeaderAnswersAsGoDoes(t *testing.T) {
	r, v := rand.New(rand.NewPCG(5, 1)), &vectors{}
	v.WriteString(committedVectors())
	for data := []byte{}; len(data) < 260; data = append(data, byte(r.Uint32())) {
		v.line("sha256", data, digest.Of(data))
	}
	v.refusals(t)
	for range 500 {
		v.randomWorld(t, r)
	}
	if slices.Min(v.grounds[:]) < 10_000 {
		t.Fatalf("too few points are absent, holes or solid: %v", v.grounds)
	}
	points := strconv.Itoa(strings.Count(v.String(), "\nat "))
	t.Log(points, "points")
	for _, c := range [][2]string{
		{"c99", "gcc -x c -std=c99 -O1" + sanitizers},
		{"c++11", "g++ -x c++ -std=c++11 -O2"},
		{"32-bit", "gcc -x c -std=c99 -O2 -m32 -fsanitize=undefined -fno-sanitize-recover=all"},
	} {
		t.Run(c[0], func(t *testing.T) {
			if c[0] == "32-bit" && runtime.GOARCH != "amd64" {
				t.Skip("needs amd64")
			}
			check := compileC(t, c[0], c[1], "c/check.c")
			if got := run(t, v.String(), check); got != points {
				t.Errorf("compared %s points of %s", got, points)
			}
			if _, err := try(t, strings.Replace(committedVectors(), "solid -250", "solid -251", 1), check); err == nil {
				t.Error("a wrong vector passed")
			}
		})
	}
}
