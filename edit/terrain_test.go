package edit

import (
	"context"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// terrainGrid spans two regions each way, and ends within a page.
var terrainGrid = field.Grid{X: -20_000, Z: 7_300, Cols: 300, Rows: 270, Spacing: 500}

// terrain returns the unedited state of a world with the materials 1 to 3. Heights of 0 to 65,535 are kept exactly.
func terrain(g field.Grid, tile int, height func(col, row int) int32) *State {
	ground := field.Raster[int32]{Grid: g}
	for i := range g.Len() {
		ground.Values = append(ground.Values, height(i%g.Cols, i/g.Cols))
	}
	palette := succeeds(field.Pack([]records.Material{{ID: 1, Name: "a"}, {ID: 2, Name: "b"}, {ID: 3, Name: "c"}}))
	bare := field.Field{Kind: field.KindMask, Grid: g, Data: make([]byte, 2*g.Len())}
	w := succeeds(world.New(context.Background(), 1, world.Parts{
		Plan: &stagegraph.Plan{Version: 1, Domain: stagegraph.Domain{Grid: g, Tile: tile}}, Ground: ground, Range: stagegraph.Range{Max: 65535},
		Others: []stage.Named{{Name: "a", Field: bare}, {Name: "b", Field: bare}, {Name: "c", Field: bare},
			{Name: "palette", Field: field.Field{Kind: field.KindRecords, Data: palette.Encode()}}},
	}))
	return Unedited(NewBase(&w.Manifest, w))
}

func rugged(col, row int) int32 {
	return int32(20_000 + 60*col + 35*row + (col*col*7+row*row*13+col*row)%900)
}

var (
	ruggedTerrain = sync.OnceValue(func() *State { return terrain(terrainGrid, 64, rugged) })
	levelTerrain  = sync.OnceValue(func() *State { return terrain(terrainGrid, 64, func(int, int) int32 { return 30_000 }) })
)

func succeeds[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func allHeights(s *State, surface Surface) field.Raster[int32] {
	return succeeds(s.heightsIn(context.Background(), surface, block{0, 0, s.base.grid.Cols, s.base.grid.Rows}))
}

// recordOf makes the record of any edit but an undo, a redo or a RemoveOwned. Every stamp uses rampMask.
func recordOf(s *State, op Op) Record {
	r := Record{Revision: s.revision + 1, Author: "ann"}
	d := s.draft()
	switch op := op.(type) {
	case change:
		r.change = op
		return r
	case Stamp:
		succeeds(0, op.press(context.Background(), d, rampMask, nil))
	case Place:
		if op.Feature.ID == 0 {
			op.Feature.ID = r.Revision
		}
		d.put(succeeds(place(op.Feature)))
	case Remove:
		d.remove(op.ID)
	}
	r.change = patchBetween(s, d.commit(0))
	return r
}

func patchBetween(before, after *State) *patch {
	pages, features := difference(before, after)
	return newPatch(pages, features, digDifference(before, after))
}

func afterOps(s *State, ops ...Op) *State {
	for _, op := range ops {
		s = succeeds(s.Apply(context.Background(), recordOf(s, op)))
	}
	return s
}

var rampMask = succeeds(NewMask(3, 2, []uint16{0, 20_000, 65535, 9_000, 50_000, 30_000}))

type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 8))} }

func (d dice) length(low, high int64) fixed.Length { return fixed.Length(low + d.Int64N(high-low+1)) }

// point is on terrainGrid, or a little beyond.
func (d dice) point() world.Point {
	return world.Point{X: d.length(-24_000, 134_000), Y: d.length(15_000, 50_000), Z: d.length(3_000, 146_000)}
}

func (d dice) brush(tool Tool) Brush {
	at := d.point()
	b := Brush{Tool: tool, X: at.X, Z: at.Z, Radius: d.length(300, 25_000), Hardness: fixed.Ratio(d.length(0, 4)) * fixed.One / 4}
	if tool <= Lower {
		b.Amount = d.length(1, 9000)
		return b
	}
	b.Strength = fixed.Ratio(min(d.length(1, 1_300_000), 1_000_000))
	if tool == Flatten {
		b.Height = at.Y
	}
	if tool == Paint {
		b.Material = d.Int64N(4)
	}
	return b
}

func (d dice) stamp() Stamp {
	at := d.point()
	s := Stamp{X: at.X, Z: at.Z, Width: d.length(900, 50_000), Length: d.length(900, 50_000), Yaw: fixed.Angle(d.length(-400_000, 400_000)),
		Height: d.length(-9000, 9000), Blend: Blend(d.IntN(4))}
	if s.Blend != BlendAdd {
		s.Level = at.Y
	}
	return s
}

func (d dice) feature() Feature {
	f := Feature{Author: "ann", Owner: "camp", Shape: Corridor, Cut: fixed.Angle(d.length(10_000, 90_000)), Fill: fixed.Angle(d.length(10_000, 60_000)),
		Reach: d.length(0, 20_000), Deck: d.IntN(6) == 0}
	at, n := d.point(), 3+d.IntN(9)
	if d.IntN(2) == 0 {
		f.Width = d.length(500, 9000)
		for range n {
			f.Points = append(f.Points, at)
			at = world.Point{X: at.X + d.length(1000, 15_000)*(d.length(0, 1)*2-1), Y: at.Y + d.length(-2000, 2000), Z: at.Z + d.length(-9000, 15_000)}
		}
		return f
	}
	f.Shape = Plate
	for i := range n { // a star, which is simple and seldom convex
		sin, cos := fixed.SinCos(fixed.Angle(i * 360_000 / n))
		r := int64(d.length(3000, 25_000))
		f.Points = append(f.Points, world.Point{X: at.X + fixed.Length(r*cos>>fixed.TrigBits), Y: at.Y, Z: at.Z + fixed.Length(r*sin>>fixed.TrigBits)})
	}
	return f
}

// op is any edit that recordOf takes.
func (d dice) op(s *State) Op {
	switch k := d.IntN(10); {
	case k < 5:
		return d.brush(Tool(k + 1))
	case k == 5:
		at := d.point()
		return Crater{X: at.X, Z: at.Z, Radius: d.length(500, 12_000), Depth: d.length(1, 4000), Rim: d.length(0, 900)}
	case k == 6:
		return d.stamp()
	case k == 7 && len(s.features.list) > 0:
		f := d.feature()
		if f.ID = s.features.list[d.IntN(len(s.features.list))].ID; d.IntN(2) == 0 {
			return Remove{f.ID}
		}
		return Place{f}
	}
	return Place{d.feature()}
}

func (d dice) edit(s *State, n int) *State {
	for range n {
		s = afterOps(s, d.op(s))
	}
	return s
}

// matchHeights holds each height to a reference, which returns what it wants and how closely.
func matchHeights(t *testing.T, what any, got field.Raster[int32], want func(i int, x, z float64) (height, within float64)) {
	t.Helper()
	for i, h := range got.Values {
		x, z := got.Position(field.Sample{Col: i % got.Cols, Row: i / got.Cols})
		if height, within := want(i, float64(x), float64(z)); !(float64(h) >= height-within && float64(h) <= height+within) {
			t.Fatalf("%+v: at (%v, %v) the height is %d, want %.1f ± %.1f", what, x, z, h, height, within)
		}
	}
}
