package meshing_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/world"
)

// land is a whole field, and the snapshot that is cut from it. Tile first is its north-west one.
type land struct {
	*world.Snapshot
	heights field.Raster[int32]
	first   world.TileCoord
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newLand(cols, rows, tile int, first world.TileCoord, height func(x, z int) int32, hole func(x, z int) bool) land {
	return landOn(world.Lattice{X: 7, Z: -11, Spacing: 300, Tile: tile}, cols, rows, first, height, hole)
}

func landOn(lattice world.Lattice, cols, rows int, first world.TileCoord, height func(x, z int) int32, hole func(x, z int) bool) land {
	tile := lattice.Tile
	g := field.Grid{Cols: cols, Rows: rows, Spacing: lattice.Spacing}
	g.X, g.Z = lattice.Position(field.Sample{Col: first.X * tile, Row: first.Z * tile})
	l := land{must(world.NewSnapshot(lattice)), field.Raster[int32]{Grid: g, Values: make([]int32, g.Len())}, first}
	holes := field.Raster[uint16]{Grid: g, Values: make([]uint16, g.Len())}
	for i := range g.Len() {
		if l.heights.Values[i] = height(i%cols, i/cols); hole != nil && hole(i%cols, i/cols) {
			holes.Values[i] = field.MaskOne
		}
	}
	for z := 0; z < rows-1; z += tile {
		for x := 0; x < cols-1; x += tile {
			across, down := min(tile+1, cols-x), min(tile+1, rows-z)
			var heights []int32
			for row := range down {
				heights = append(heights, l.heights.Row(z + row)[x:x+across]...)
			}
			c := world.TileCoord{X: first.X + x/tile, Z: first.Z + z/tile}
			l.Snapshot = must(l.With(must(world.NewTile(lattice, c, across, down, heights, world.Cover{Holes: holes}))))
		}
	}
	return l
}

func hills(x, z int) int32 {
	return int32(9000*math.Sin(float64(x)/31)*math.Cos(float64(z)/23) + 700*math.Sin(float64(x+2*z)/5))
}

// randomLand has smooth ground, spikes or the greatest cliffs, and often holes.
func randomLand(r *rand.Rand, cols, rows, tile int) land {
	height := []func(x, z int) int32{
		hills,
		func(int, int) int32 { return -5 },
		func(x, z int) int32 { return hills(x, z) + r.Int32N(300) },
		func(int, int) int32 { return 5000 * (r.Int32N(60) / 59) },
		func(int, int) int32 { return field.MaxHeight * (r.Int32N(3) - 1) },
	}[r.IntN(5)]
	cx, cz, radius := r.IntN(cols), r.IntN(rows), 1+r.IntN(cols)
	hole := []func(x, z int) bool{
		nil, nil,
		func(x, z int) bool { return (x-cx)*(x-cx)+(z-cz)*(z-cz) < radius*radius/4 },
		func(int, int) bool { return r.IntN(20) == 0 },
		func(int, int) bool { return r.IntN(2) == 0 },
	}[r.IntN(5)]
	return newLand(cols, rows, tile, world.TileCoord{X: r.IntN(5) - 3, Z: r.IntN(5) - 3}, height, hole)
}

// spot is a sample of the whole field.
type spot struct{ x, z int }

func (l land) spotOf(m *meshing.Mesh, vertex uint32) spot {
	i := int(m.Samples[vertex])
	return spot{int((m.Grid.X-l.heights.X)/m.Grid.Spacing) + i%m.Grid.Cols, int((m.Grid.Z-l.heights.Z)/m.Grid.Spacing) + i/m.Grid.Cols}
}

func (l land) triangle(m *meshing.Mesh, i int) (a, b, c spot) {
	return l.spotOf(m, m.Indices[i]), l.spotOf(m, m.Indices[i+1]), l.spotOf(m, m.Indices[i+2])
}

func (l land) height(p spot) int64 { return int64(l.heights.Row(p.z)[p.x]) }

func (l land) solid(x, z int) bool {
	tile := l.Lattice().Tile
	return x >= 0 && z >= 0 && x < l.heights.Cols-1 && z < l.heights.Rows-1 && !l.Hole(field.Sample{Col: l.first.X*tile + x, Row: l.first.Z*tile + z})
}

// up is the y of (b − a) × (c − a).
func up(a, b, c spot) int64 { return int64((b.z-a.z)*(c.x-a.x) - (b.x-a.x)*(c.z-a.z)) }

// errorOf tries every sample in the box of every triangle, and rounds up.
func (l land) errorOf(m *meshing.Mesh) (worst fixed.Length) {
	for i := 0; i < m.Surface; i += 3 {
		a, b, c := l.triangle(m, i)
		for z := min(a.z, b.z, c.z); z <= max(a.z, b.z, c.z); z++ {
			for x := min(a.x, b.x, c.x); x <= max(a.x, b.x, c.x); x++ {
				p := spot{x, z}
				if u, v, w := up(p, b, c), up(a, p, c), up(a, b, p); min(u, v, w) >= 0 {
					off := u*l.height(a) + v*l.height(b) + w*l.height(c) - (u+v+w)*l.height(p)
					worst = max(worst, fixed.Length(fixed.CeilDiv(max(off, -off), u+v+w)))
				}
			}
		}
	}
	return worst
}

// check meshes every tile, and proves that together they cover the solid cells once, with no
// crack: all triangles face up, their areas add up, and each edge is met by the same edge
// reversed unless it has a hole or the world's end on its right.
func (l land) check(t *testing.T, detail func(world.TileCoord) meshing.Detail) {
	t.Helper()
	var mesher meshing.Mesher
	var m meshing.Mesh
	var area int64
	edges, looks := map[[2]spot]bool{}, map[spot][4]float32{}
	for _, c := range l.Coords() {
		if err := mesher.Build(&m, l.Snapshot, c, meshing.Options{Detail: detail}); err != nil {
			t.Fatal(err)
		}
		for i := 0; i < len(m.Indices); i += 3 {
			p, q, r := l.triangle(&m, i)
			if up(p, q, r) <= 0 || edges[[2]spot{p, q}] || edges[[2]spot{q, r}] || edges[[2]spot{r, p}] {
				t.Fatalf("tile %v at %+v: triangle %v %v %v is flat, faces down or overlaps", c, detail(c), p, q, r)
			}
			area += up(p, q, r)
			edges[[2]spot{p, q}], edges[[2]spot{q, r}], edges[[2]spot{r, p}] = true, true, true
		}
		for v := range m.Samples {
			p, look := l.spotOf(&m, uint32(v)), [4]float32{m.Positions[3*v+1], m.Normals[3*v], m.Normals[3*v+1], m.Normals[3*v+2]}
			if other, seen := looks[p]; seen && other != look {
				t.Fatalf("sample %v has the height and normal %v in tile %v, and %v in another", p, look, c, other)
			}
			looks[p] = look
		}
		if measured, d := l.errorOf(&m), detail(c); measured != m.Deviation() || d.Within > 0 && measured > d.Within {
			t.Fatalf("tile %v at %+v is off by %v, and says %v", c, d, measured, m.Deviation())
		}
	}
	for e := range edges {
		if !edges[[2]spot{e[1], e[0]}] && !l.isRim(e[0], e[1]) {
			t.Fatalf("a crack from %v to %v", e[0], e[1])
		}
	}
	for i := range l.heights.Len() {
		if l.solid(i%l.heights.Cols, i/l.heights.Cols) {
			area -= 2
		}
	}
	if area != 0 {
		t.Fatalf("the triangles have %d half cells too many", area)
	}
}

// isRim reports whether an edge has ground on its left and none on its right, all the way.
func (l land) isRim(p, q spot) bool {
	if p.x != q.x && p.z != q.z {
		return false
	}
	for x := min(p.x, q.x); x < max(p.x, q.x); x++ {
		if l.solid(x, p.z-1) != (q.x > p.x) || l.solid(x, p.z) == (q.x > p.x) {
			return false
		}
	}
	for z := min(p.z, q.z); z < max(p.z, q.z); z++ {
		if l.solid(p.x, z) != (q.z > p.z) || l.solid(p.x-1, z) == (q.z > p.z) {
			return false
		}
	}
	return true
}

var details = []meshing.Detail{{Step: 1}, {Step: 2}, {Step: 4}, {Within: 1}, {Within: 250}, {Step: 7}, {Within: meshing.MaxLength}}

func TestNoPairOfDetailsCracks(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, a := range details {
		for _, b := range details {
			for _, tile := range []int{1, 2, 3, 4, 5, 8, 13, 16} {
				randomLand(r, 2*tile+2+r.IntN(tile), 2*tile+2+r.IntN(tile), tile).check(t, func(c world.TileCoord) meshing.Detail {
					return [2]meshing.Detail{a, b}[(c.X+c.Z)&1]
				})
			}
		}
	}
}

func TestEveryNeighbourhoodOfLODs(t *testing.T) {
	l := newLand(25, 25, 8, world.TileCoord{X: -1, Z: -1}, hills, nil)
	for code := range 243 {
		steps := map[world.TileCoord]int{}
		for _, c := range []world.TileCoord{{}, {X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
			steps[c], code = code%3, code/3
		}
		l.check(t, func(c world.TileCoord) meshing.Detail { return meshing.Detail{Step: 1 << steps[c]} })
	}
}

func TestAnySizesAndDetails(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 600 {
		l, chosen := randomLand(r, 2+r.IntN(50), 2+r.IntN(50), 1+r.IntN(40)), map[world.TileCoord]meshing.Detail{}
		for _, c := range l.Coords() {
			chosen[c] = details[r.IntN(len(details))]
		}
		l.check(t, func(c world.TileCoord) meshing.Detail { return chosen[c] })
	}
}

func TestAdaptiveTilesOfFullSize(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 5 {
		randomLand(r, 300, 260, 256).check(t, meshing.Everywhere(meshing.Detail{Within: 250}))
	}
}

func build(l land, c world.TileCoord, d meshing.Detail, skirt fixed.Length) *meshing.Mesh {
	m := new(meshing.Mesh)
	return must(m, new(meshing.Mesher).Build(m, l.Snapshot, c, meshing.Options{Detail: meshing.Everywhere(d), Skirt: skirt}))
}

func TestAPlaneNeedsTenTriangles(t *testing.T) {
	l := newLand(257, 257, 256, world.TileCoord{}, func(x, z int) int32 { return int32(40*x - 7*z) }, nil)
	if m := build(l, l.first, meshing.Detail{Within: 1}, 0); len(m.Indices) != 30 {
		t.Errorf("%d triangles, want two inside and two a strip", len(m.Indices)/3)
	}
}

func TestLODsSplitCellsFromNorthWestToSouthEast(t *testing.T) {
	l := newLand(33, 33, 16, world.TileCoord{}, hills, nil)
	for _, step := range []int{1, 2, 4} {
		m := build(l, world.TileCoord{X: 1}, meshing.Detail{Step: step}, 0)
		if cells := 16 / step; len(m.Indices) != 6*cells*cells || len(m.Samples) != (cells+1)*(cells+1) {
			t.Errorf("step %d: %d indices and %d vertices", step, len(m.Indices), len(m.Samples))
		}
		for i := 0; i < len(m.Indices); i += 3 {
			a, b, c := l.triangle(m, i)
			corners, x, z := []spot{a, b, c}, min(a.x, b.x, c.x), min(a.z, b.z, c.z)
			if !slices.Contains(corners, spot{x, z}) || !slices.Contains(corners, spot{x + step, z + step}) {
				t.Fatalf("step %d: triangle %v", step, corners)
			}
		}
	}
}

// On a paraboloid a central difference is the true slope, at any step and across borders.
func TestVerticesOfAParaboloidFarAway(t *testing.T) {
	l := newLand(25, 25, 8, world.TileCoord{X: 2_000_000, Z: -2_000_000}, func(x, z int) int32 { return int32(5*x*x - 3*z*z) }, nil)
	for _, d := range details {
		m := build(l, world.TileCoord{X: l.first.X + 1, Z: l.first.Z + 1}, d, 0)
		for v := range m.Samples {
			p := l.spotOf(m, uint32(v))
			east, south := 10*float64(p.x)/300, -6*float64(p.z)/300
			length := math.Sqrt(1 + east*east + south*south)
			want := []float64{0.3 * float64(p.x-8), float64(l.height(p)) / 1000, 0.3 * float64(p.z-8), -east / length, 1 / length, -south / length}
			for k, got := range slices.Concat(m.Positions[3*v:3*v+3], m.Normals[3*v:3*v+3]) {
				if math.Abs(float64(got)-want[k]) > 1e-6 {
					t.Fatalf("%+v: sample %v has %v in place %d of %v", d, p, got, k, want)
				}
			}
		}
	}
}

func TestNormalsAtTheWorldsEnd(t *testing.T) {
	l := newLand(2, 2, 8, world.TileCoord{}, func(x, _ int) int32 { return int32(400 * x) }, nil)
	if m := build(l, l.first, meshing.Detail{Step: 1}, 0); !slices.Equal(m.Normals, slices.Repeat([]float32{-0.8, 0.6, 0}, 4)) {
		t.Errorf("normals %v", m.Normals)
	}
}

func TestSkirtsFaceOutwardsBelowSolidBorders(t *testing.T) {
	l := newLand(17, 17, 16, world.TileCoord{}, hills, func(x, z int) bool { return x < 3 && z > 4 && z < 9 })
	var solid float64
	for i := range 16 {
		for _, p := range []spot{{i, 0}, {i, 15}, {0, i}, {15, i}} {
			if l.solid(p.x, p.z) {
				solid += 0.3
			}
		}
	}
	for _, d := range details {
		m := build(l, l.first, d, 2*fixed.Metre)
		if plain := build(l, l.first, d, 0); !slices.Equal(m.Indices[:m.Surface], plain.Indices) {
			t.Errorf("%+v: skirts changed the surface", d)
		}
		var area float64
		for corners := range slices.Chunk(m.Indices[m.Surface:], 3) {
			at := func(k, axis int) float64 { return float64(m.Positions[3*int(corners[k])+axis]) }
			edge := func(k, axis int) float64 { return at(k, axis) - at(0, axis) }
			x, z := edge(1, 1)*edge(2, 2)-edge(1, 2)*edge(2, 1), edge(1, 0)*edge(2, 1)-edge(1, 1)*edge(2, 0)
			if area += math.Hypot(x, z) / 2; x*(at(0, 0)-2.4)+z*(at(0, 2)-2.4) <= 0 {
				t.Fatalf("%+v: a skirt faces inwards", d)
			}
		}
		if math.Abs(area-2*solid) > 1e-3 || solid > 19 {
			t.Errorf("%+v: %v m² of skirt under %v m of border", d, area, solid)
		}
	}
}

func TestSurvey(t *testing.T) {
	// The chord over n cells of 5x² is 5(n/2)² above its middle.
	l := newLand(17, 17, 8, world.TileCoord{X: -1}, func(x, _ int) int32 { return int32(5 * x * x) }, nil)
	got := must(new(meshing.Mesher).Survey(new(meshing.Mesh), l.Snapshot, world.TileCoord{Z: 1}))
	want := meshing.Survey{Min: [3]fixed.Length{7, 320, 2389}, Max: [3]fixed.Length{2407, 1280, 4789}, Errors: [3]fixed.Length{0, 5, 20}}
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBands(t *testing.T) {
	for _, c := range []struct {
		x, z fixed.Length
		step int
	}{
		{-1000, 64_000, 1}, {600_000, 0, 1}, {600_001, 0, 2}, {-488_000, -480_000, 1}, {-488_000, -480_001, 2},
		{-1000, 1_528_000, 2}, {-1000, 1_528_001, 4}, {0, 1 << 32, 4}, {world.MaxPosition, -world.MaxPosition, 4},
	} {
		detail := meshing.DefaultBands().From(world.Lattice{Spacing: 500, Tile: 256}, c.x, c.z)
		if got := detail(world.TileCoord{X: -1}); got.Step != c.step {
			t.Errorf("from (%v, %v): step %d, want %d", c.x, c.z, got.Step, c.step)
		}
	}
}

func TestBuffersAreReused(t *testing.T) {
	l := newLand(40, 40, 32, world.TileCoord{}, hills, func(x, z int) bool { return x+z < 9 })
	var mesher meshing.Mesher
	var m meshing.Mesh
	for _, d := range details {
		o := meshing.Options{Detail: meshing.Everywhere(d), Skirt: 100}
		if n := testing.AllocsPerRun(3, func() { must(0, mesher.Build(&m, l.Snapshot, l.first, o)) }); n != 0 {
			t.Errorf("%+v: %v allocations", d, n)
		}
	}
}

func TestRefusals(t *testing.T) {
	l := newLand(9, 9, 4, world.TileCoord{}, hills, nil)
	refuse := func(c world.TileCoord, o meshing.Options, want string) {
		t.Helper()
		if err := new(meshing.Mesher).Build(new(meshing.Mesh), l.Snapshot, c, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	refuse(world.TileCoord{X: 2}, meshing.Options{}, "no tile (2, 0)")
	refuse(l.first, meshing.Options{Skirt: -1}, "skirt's depth")
	refuse(l.first, meshing.Options{Detail: func(c world.TileCoord) meshing.Detail { return meshing.Detail{Step: 1 - c.Z} }}, "tile (0, 1)")
	for _, d := range []meshing.Detail{{}, {Step: -1}, {Step: meshing.MaxStep + 1}, {Step: 1, Within: 1}, {Within: -1}, {Within: meshing.MaxLength + 1}} {
		refuse(l.first, meshing.Options{Detail: meshing.Everywhere(d)}, "give either a step")
	}
}

func TestLOD0IsTheGroundOfTheQueries(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	l := newLand(20, 14, 6, world.TileCoord{X: -2, Z: -1}, func(int, int) int32 { return r.Int32N(9000) }, nil)
	for _, c := range l.Coords() {
		m := build(l, c, meshing.Detail{Step: 1}, 0)
		for corners := range slices.Chunk(m.Indices, 3) {
			// Weights in 300ths fall on whole millimetres.
			u := r.IntN(301)
			v := r.IntN(301 - u)
			var at [3]float64
			for k, weight := range [3]int{u, v, 300 - u - v} {
				for axis := range at {
					at[axis] += float64(weight) / 300 * 1000 * float64(m.Positions[3*int(corners[k])+axis])
				}
			}
			x, z := m.Grid.X+fixed.Length(math.Round(at[0])), m.Grid.Z+fixed.Length(math.Round(at[2]))
			if height, _ := l.Height(x, z); math.Abs(float64(height)-at[1]) > 0.51 {
				t.Fatalf("at (%v, %v) the mesh is at %v mm, and the query gives %v", x, z, at[1], height)
			}
		}
	}
}
