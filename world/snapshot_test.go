package world

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

const lakeLevel = 30_000

// coveredWorld has a lake, holes and two materials, all at every step-th sample, on ground that rises to the east.
func coveredWorld(t *testing.T, step int) *World {
	p := bareParts(23, 14, 3, 1)
	p.Range = stagegraph.Range{Max: 65535}
	height := func(x fixed.Length) int32 { return int32(5 * min(max(x-p.Ground.X, 0), 11_000)) }
	xOf := func(g field.Grid, i int) fixed.Length { return g.X + fixed.Length(i%g.Cols)*g.Spacing }
	p.Ground.Values = values(p.Ground.Grid, func(i int) int32 { return height(xOf(p.Ground.Grid, i)) })
	g := p.Ground.Coarsen(step)
	keep := func(name string, kind field.Kind, grid field.Grid, data []byte) {
		p.Others = append(p.Others, stage.Named{Name: name, Field: field.Field{Kind: kind, Grid: grid, Data: data}})
		p.Plan.Outputs = append(p.Plan.Outputs, stagegraph.Binding{Name: name, Link: stage.Link{Stage: 1, Output: name}})
	}
	palette, err := field.Pack([]records.Material{{ID: 1, Name: "mud"}, {ID: 2, Name: "rock"}, {ID: 3, Name: "unkept"}})
	check(t, err)
	keep("holes", field.KindMask, g, field.Bytes(values(g, func(i int) uint16 { return uint16(scramble(1, i) % 4 / 3 * field.MaskOne) })))
	keep("list", field.KindRecords, field.Grid{}, table(3, 1))
	keep("materials", field.KindRecords, field.Grid{}, palette.Encode())
	keep("mud", field.KindMask, g, field.Bytes(values(g, func(i int) uint16 { return uint16(24_000 - xOf(g, i)) })))
	keep("rock", field.KindMask, g, field.Bytes(values(g, func(i int) uint16 { return uint16(16_000 + xOf(g, i)) })))
	keep("water", field.KindHeight, g, field.Bytes(values(g, func(i int) int32 { return max(lakeLevel-height(xOf(g, i)), 0) })))
	slices.SortFunc(p.Plan.Outputs, func(a, b stagegraph.Binding) int { return strings.Compare(a.Name, b.Name) })
	return build(t, p)
}

func TestCoversKeepTheirOwnResolution(t *testing.T) {
	for _, step := range []int{1, 2, 4} {
		w := coveredWorld(t, step)
		whole, err := w.Snapshot(t.Context(), nil)
		check(t, err)
		some, err := open(t, save(t, w)).Snapshot(t.Context(), func(c TileCoord) bool { return c.Z != 2 })
		check(t, err)
		if len(whole.Coords()) != 8*5 || len(some.Coords()) != 8*4 {
			t.Fatal(whole.Coords(), some.Coords())
		}
		for i := range fixed.Length(2000) {
			x, z := -1500+i*37%11_001, 2500+i*101%6501
			_, want := whole.Height(x, z)
			for _, s := range []*Snapshot{whole, some} {
				depth, level, ground := s.Water(x, z)
				if s == some && z >= 5500 && z <= 7000 {
					if z > 5500 && z < 7000 && ground != GroundAbsent {
						t.Fatalf("(%d, %d) was not asked for", x, z)
					}
					continue
				}
				if bed := 5 * (x + 1500); ground != want || depth != max(lakeLevel-bed, 0) || level != max(lakeLevel, bed) {
					t.Fatalf("step %d: (%d, %d) is %v, with water %d deep at %d", step, x, z, ground, depth, level)
				}
				shares, _ := s.Materials(nil, x, z)
				most, _ := s.Material(x, z)
				if len(shares) != 2 || math.Abs(float64(shares[1].Weight-16_000-int(x))) > 1 || most != shares[map[bool]int{true: 1}[x > 4000]] {
					t.Fatalf("step %d: (%d, %d) has %v, mostly %v", step, x, z, shares, most)
				}
			}
		}
	}
}

func TestASnapshotHasTheDecodedHeights(t *testing.T) {
	w := small(t, 1)
	s, err := w.Snapshot(t.Context(), nil)
	check(t, err)
	for row := -1; row <= w.Codes.Rows; row++ {
		for col := -1; col <= w.Codes.Cols; col++ {
			got, ok := s.Sample(field.Sample{Col: col, Row: row})
			if within := min(col, row) >= 0 && col < w.Codes.Cols && row < w.Codes.Rows; ok != within || ok && got != w.Height(w.Codes.Row(row)[col]) {
				t.Errorf("sample (%d, %d) is %d, %v", col, row, got, ok)
			}
		}
	}
	for _, c := range s.Coords() {
		if h, r := s.Tile(c).Heights().Values, s.Tile(c).Range(); r.Min != slices.Min(h) || r.Max != slices.Max(h) {
			t.Errorf("tile %v has the range %v", c, r)
		}
	}
}

func TestChangingASnapshotLeavesItAsItWas(t *testing.T) {
	const side = 40
	l, random := Lattice{Spacing: 500, Tile: 1}, rand.New(rand.NewPCG(1, 1))
	s, err := NewSnapshot(l)
	check(t, err)
	snapshots, models := []*Snapshot{s}, [][side * side]*Tile{{}}
	coord := func(i int) TileCoord { return TileCoord{i%side - side/2, i/side - side/2} }
	for range 200 {
		parent := max(len(snapshots)-1-random.IntN(3), 0)
		model, tiles, gone := models[parent], []*Tile{}, []TileCoord{}
		for range 10 {
			i := random.IntN(len(model))
			model[i], err = NewTile(l, coord(i), 2, 2, make([]int32, 4), Cover{})
			check(t, err)
			tiles = append(tiles, model[i])
		}
		for range 100 {
			i := random.IntN(len(model))
			model[i], gone = nil, append(gone, coord(i))
		}
		s, err := snapshots[parent].With(tiles...)
		check(t, err)
		snapshots, models = append(snapshots, s.Without(gone...)), append(models, model)
	}
	for k, s := range snapshots {
		var present []TileCoord
		for i, want := range models[k] {
			_, ground := s.Height(fixed.Length(coord(i).X*500+250), fixed.Length(coord(i).Z*500+250))
			if s.Tile(coord(i)) != want || (ground == GroundSolid) != (want != nil) {
				t.Fatalf("snapshot %d has the wrong tile at %v", k, coord(i))
			}
			if want != nil {
				present = append(present, coord(i))
			}
		}
		if !slices.Equal(s.Coords(), present) {
			t.Fatalf("snapshot %d lists %v, want %v", k, s.Coords(), present)
		}
	}
}

func TestBadTilesAreRefused(t *testing.T) {
	l, flat := Lattice{Spacing: 500, Tile: 2}, make([]int32, 4)
	short := field.Raster[uint16]{Grid: field.Grid{X: 500, Cols: 2, Rows: 2, Spacing: 500}, Values: make([]uint16, 4)}
	refused := func(_ *Tile, err error) error { return err }
	other, err := NewTile(l, TileCoord{}, 2, 2, flat, Cover{})
	check(t, err)
	_, mixed := flatLand(t).With(other)
	for want, err := range map[string]error{
		"spacing":         refused(NewTile(Lattice{Tile: 2}, TileCoord{}, 2, 2, flat, Cover{})),
		"from its":        refused(NewTile(l, TileCoord{X: 1 << 30}, 2, 2, flat, Cover{})),
		"each side":       refused(NewTile(l, TileCoord{}, 4, 1, flat, Cover{})),
		"4 heights for 3": refused(NewTile(l, TileCoord{}, 3, 3, flat, Cover{})),
		"height beyond":   refused(other.WithHeights([]int32{math.MinInt32, 0, 0, math.MaxInt32})),
		"reach over":      refused(NewTile(l, TileCoord{}, 2, 2, flat, Cover{Holes: short})),
		"needs a bed":     refused(NewTile(l, TileCoord{}, 2, 2, flat, Cover{Water: other.Heights()})),
		"on the lattice":  mixed,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
