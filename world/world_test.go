package world

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stagegraph"
)

// ratio is ⌊(a × b + c) / d⌋ in exact integers.
func ratio(a, b, c, d int64) int64 {
	n := big.NewInt(a)
	return n.Mul(n, big.NewInt(b)).Add(n, big.NewInt(c)).Div(n, big.NewInt(d)).Int64()
}

func TestQuantiseAndHeightFollowTheirFormulas(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	spans := []int64{0, 1, 2, 3, 65534, 65535, 65536, 1<<24 - 2, 1<<24 - 1, 1 << 24, 1<<24 + 1, 2 * field.MaxHeight, math.MaxUint32}
	for range 500 {
		spans = append(spans, random.Int64N(1<<(1+random.IntN(32))))
	}
	for _, span := range spans {
		low := math.MinInt32 + random.Int64N(1<<32-span)
		m := Manifest{Range: stagegraph.Range{Min: int32(low), Max: int32(low + span)}}
		heights := []int32{math.MinInt32, math.MaxInt32, m.Range.Min, m.Range.Max}
		for range 50 {
			// Rounding goes wrong first on either side of a step between codes.
			step := low + ratio(2*random.Int64N(65535)+1, span, 0, 2*65535)
			heights = append(heights, int32(step), int32(step+1), int32(low+random.Int64N(span+1)))
		}
		codes, err := Quantise(t.Context(), 2, field.Raster[int32]{Values: heights}, m.Range)
		check(t, err)
		for i, code := range codes.Values {
			h, want := min(max(int64(heights[i]), low), low+span), int64(0)
			if span > 0 {
				want = ratio(h-low, 65535, span/2, span)
			}
			decoded := int64(m.Height(code))
			if int64(code) != want || decoded != low+ratio(want, span, 32767, 65535) || max(decoded-h, h-decoded) > (span+65535)/(2*65535) {
				t.Fatalf("%d in %v has the code %d, want %d, and decodes to %d", heights[i], m.Range, code, want, decoded)
			}
		}
	}
}

func TestRangeOfLooksAtEveryChunk(t *testing.T) {
	for _, at := range []int{0, chunk - 1, chunk, 2 * chunk} {
		heights := make([]int32, 2*chunk+2)
		heights[at], heights[at+1] = 9, -4
		if got, err := RangeOf(t.Context(), 3, heights); err != nil || got != (stagegraph.Range{Min: -4, Max: 9}) {
			t.Errorf("at %d: %v, %v", at, got, err)
		}
	}
}

func TestATileIsExactlyItsSamples(t *testing.T) {
	for _, c := range [][3]int{{2, 2, 256}, {2, 2, 1}, {9, 9, 4}, {10, 9, 4}, {8, 3, 4}, {2, 30, 7}, {5, 4, 1}, {515, 258, 256}} {
		cols, rows, tile := c[0], c[1], c[2]
		w := build(t, bareParts(cols, rows, tile, 1))
		r, i := open(t, save(t, w)), 0
		for north := 0; north < rows-1; north += tile {
			for west := 0; west < cols-1; west, i = west+tile, i+1 {
				grid := w.Codes.Grid
				grid.X, grid.Z = grid.Position(field.Sample{Col: west, Row: north})
				grid.Cols, grid.Rows = min(tile+1, cols-west), min(tile+1, rows-north)
				var want []uint16
				for row := range grid.Rows {
					want = append(want, w.Codes.Row(north + row)[west:west+grid.Cols]...)
				}
				r16, _ := binary.Append(nil, binary.LittleEndian, want)
				at := TileCoord{west / tile, north / tile}
				saved, err := r.Tile(at)
				check(t, err)
				held := w.Tile(at)
				if w.Tiles[i] != sha256.Sum256(r16) || !slices.Equal(saved.Values, want) || !slices.Equal(held.Values, want) || saved.Grid != grid || held.Grid != grid {
					t.Fatalf("%v: tile %v is wrong", c, at)
				}
			}
		}
		if len(w.Tiles) != i {
			t.Errorf("%v: %d tiles, want %d", c, len(w.Tiles), i)
		}
		for _, outside := range []TileCoord{{-1, 0}, {0, -1}, {(cols-2)/tile + 1, 0}, {0, (rows-2)/tile + 1}} {
			if _, err := r.Tile(outside); err == nil {
				t.Errorf("%v: there is a tile %v", c, outside)
			}
		}
	}
}

func TestRoundTrip(t *testing.T) {
	level := bareParts(1025, 1025, 1024, 0)
	clear(level.Ground.Values)
	level.Range = stagegraph.Range{}
	for _, parts := range []Parts{level, fullParts(2, 2, 256, 0, 1), fullParts(7, 3, 1, 1, 2), fullParts(70, 41, 16, recordsPageBytes/4+5, 3)} {
		w := build(t, parts)
		wantSame(t, load(t, save(t, w)), w)
	}
}

func TestNewRefusesWhatOpenWould(t *testing.T) {
	for name, spoil := range map[string]func(*Parts){
		"backward range": func(p *Parts) { p.Range.Min = p.Range.Max + 1 },
		"huge range":     func(p *Parts) { p.Range.Max = field.MaxHeight + 1 },
		"direction":      func(p *Parts) { p.Others[2].Data[9] = 3 },
	} {
		parts := fullParts(8, 6, 4, 3, 1)
		spoil(&parts)
		if _, err := New(t.Context(), 1, parts); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

// The fixture must open for good: never update it to make this pass.
func TestVersion1StillOpens(t *testing.T) {
	want := small(t, 1)
	got := load(t, filepath.Join("testdata", "v1"))
	if d := got.Digests; d.Field.String() != "a227004a19985769416dd03f44f589871ce362239e3dd12e734610429f28372a" ||
		d.World.String() != "12d22fb0a0e6d2d066cf7955c30eb883fe33b9c9790374193d6c8667e0d9afef" {
		t.Errorf("the digests are %v and %v", d.Field, d.World)
	}
	wantSame(t, got, want)
}

func TestDiff(t *testing.T) {
	base := small(t, 1)
	for _, c := range []struct {
		change func(*Parts)
		want   []string
	}{
		{func(p *Parts) { p.Name = "other" }, nil},
		{func(p *Parts) { p.Ground.Row(5)[1] += 999 }, []string{"field: 1 of 4 tiles differ: (0, 1)"}},
		{func(p *Parts) { p.Ground.Row(1)[4] += 999 }, []string{"field: 2 of 4 tiles differ: (0, 0) (1, 0)"}},
		{func(p *Parts) { p.Range.Max = 99_000 }, []string{"field: the height range changes from [-20 m, 70 m] to [-20 m, 99 m]", "field: 4 of 4 tiles differ"}},
		{func(p *Parts) { p.Others[0].Data[4*7]++ }, []string{`world: 1 of 4 pages of output "area" differ: (1, 0)`}},
		{func(p *Parts) { p.Others[0].Kind = field.KindLabel }, []string{`world: the pages of output "area" are of another kind, grid or size`}},
		{func(p *Parts) { p.Layout[0].Records = table(1, 1) }, []string{`layout: stage "sites" decides other sites`}},
		{func(p *Parts) { p.Seeds.Initial, p.Seeds.Retries = p.Seeds.Resolved, 0 }, []string{fmt.Sprintf(
			"layout: the same seed is reached from %d after 1 retries, and from %d after 0", base.Seeds.Initial, base.Seeds.Resolved)}},
	} {
		parts := fullParts(8, 6, 4, 3, 1)
		c.change(&parts)
		other := build(t, parts)
		var got []string
		for _, d := range Diff(&base.Manifest, &other.Manifest) {
			got = append(got, fmt.Sprintf("%s: %s", d.Layer, d.What))
		}
		if !slices.Equal(got, c.want) || (other.Digests.World == base.Digests.World) != (c.want == nil) {
			t.Errorf("got %q, want %q, and a world digest to match", got, c.want)
		}
	}
}
