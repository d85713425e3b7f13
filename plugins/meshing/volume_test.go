package meshing_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/cubes"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

var plans = flag.Int("plans", 24, "how many random plans each test of volumes meshes")

// plain is a square of ground, with a height in metres at each position in metres.
func plain(l world.Lattice, cells int, height func(x, z float64) float64, hole func(x, z int) bool) land {
	return landOn(l, cells+1, cells+1, world.TileCoord{}, func(col, row int) int32 {
		x, z := l.Position(field.Sample{Col: col, Row: row})
		return int32(1000 * height(float64(x)/1000, float64(z)/1000))
	}, hole)
}

func level() land {
	return plain(world.Lattice{X: -24000, Z: -24000, Spacing: 500, Tile: 32}, 96, func(_, _ float64) float64 { return 0 }, nil)
}

func ball(op string, x, y, z, radius fixed.Length) ops.Operator {
	return ops.Operator{Op: op, Shape: ops.Ellipsoid, X: []fixed.Length{x}, Y: []fixed.Length{y}, Z: []fixed.Length{z}, HalfX: radius, HalfY: radius, HalfZ: radius}
}

func (l land) with(operators ...ops.Operator) *volume.Field {
	return must(volume.Compile(operators)).Over(l.Snapshot, nil)
}

// nearRim tells whether a vertex is within some distance of the land's edge.
func (l land) nearRim(within fixed.Length) func(corner) bool {
	east, south := l.heights.Position(field.Sample{Col: l.heights.Cols - 1, Row: l.heights.Rows - 1})
	return func(c corner) bool {
		x, z := fixed.Length(c[0]), fixed.Length(c[2])
		return min(x-l.heights.X, z-l.heights.Z, east-x, south-z) <= within
	}
}

func (l land) somewhere(r *rand.Rand) world.Point {
	at := field.Sample{Col: r.IntN(l.heights.Cols), Row: r.IntN(l.heights.Rows)}
	x, z := l.heights.Position(at)
	return world.Point{X: x, Y: fixed.Length(l.heights.Row(at.Row)[at.Col]) + fixed.Length(r.IntN(9000)-7000), Z: z}
}

// randomScene is about 36 m wide, around the corners of some pages. If aligned, its edges are on whole metres.
func randomScene(r *rand.Rand, aligned bool) (land, *volume.Field) {
	l := world.Lattice{X: -19000, Z: -17000, Spacing: []fixed.Length{250, 500, 1000, 2000, 200, 4000, 1200, 9000}[r.IntN(8)]}
	if !aligned {
		l = world.Lattice{X: -fixed.Length(r.IntN(20000)), Z: -fixed.Length(r.IntN(20000)), Spacing: []fixed.Length{170, 333, 500, 777, 1300, 7001}[r.IntN(6)]}
	}
	cells := int(36000 / l.Spacing)
	l.Tile = 1 + r.IntN(cells)
	l.Tile = max(l.Tile, cells/8, 2)
	slope, rough := []float64{0, 0.3, 1, 4}[r.IntN(4)], []float64{0, 0, 0.3, 1.5}[r.IntN(4)]
	ground := plain(l, cells, func(x, z float64) float64 { return slope*(5*math.Sin(x/7)*math.Cos(z/9)+z/8) + rough*r.Float64() }, nil)
	var operators []ops.Operator
	for range 1 + r.IntN(5) {
		at := ground.somewhere(r)
		o := ball([]string{ops.Union, ops.Subtract, ops.Subtract}[r.IntN(3)], at.X, at.Y, at.Z, fixed.Length(300+r.IntN(5000)))
		o.Shape, o.HalfX, o.Yaw = []string{ops.Ellipsoid, ops.Box}[r.IntN(2)], fixed.Length(200+r.IntN(9000)), fixed.Angle(r.IntN(2)*r.IntN(360_000))
		o.Smooth, o.Material = fixed.Length(r.IntN(2)*r.IntN(1500)), r.Int64N(3)
		if r.IntN(2) == 0 {
			// Noise as fine as the lattice makes every case, and surfaces that only a finer step sees.
			o.Seed, o.Amplitude, o.Wavelength, o.Octaves, o.Gain = r.Int64N(99), 1500, fixed.Length(500<<r.IntN(3)), 1, fixed.One/2
		}
		operators = append(operators, o)
	}
	return ground, ground.with(operators...)
}

func randomOptions(r *rand.Rand, v *meshing.Volume) meshing.Options {
	seed := r.Uint64()
	pick := func(x, z int64, n int) int { return rand.New(rand.NewPCG(seed, uint64(x<<20+z))).IntN(n) }
	details := []meshing.Detail{{Step: 1}, {Step: 2}, {Step: 4}, {Step: 7}, {Step: 64}, {Within: 30}, {Within: 900}}
	return meshing.Options{
		Volume: v, Step: func(x, z int64) int { return 1 << pick(x, z, 3) },
		Detail: func(c world.TileCoord) meshing.Detail { return details[pick(int64(c.X), int64(c.Z), len(details))] },
	}
}

func eachPlan(t *testing.T, n int, test func(t *testing.T, r *rand.Rand)) {
	t.Parallel()
	for seed := range uint64(n) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			test(t, rand.New(rand.NewPCG(seed, uint64(len(t.Name())))))
		})
	}
}

func TestPagesAndTilesAreOneClosedSurface(t *testing.T) {
	eachPlan(t, *plans, func(t *testing.T, r *rand.Rand) {
		aligned := r.IntN(2) == 0
		ground, f := randomScene(r, aligned)
		o, open := randomOptions(r, must(meshing.Join(f))), fixed.Length(0)
		if !aligned {
			open = fixed.Metre + ground.heights.Spacing
		}
		joined(t, o).checkClosed(t, ground.nearRim(open))
		var mesher meshing.Mesher
		var mesh meshing.Mesh
		for _, c := range ground.Coords() {
			if bound := o.Detail(c).Within; mesher.Build(&mesh, ground.Snapshot, c, o) != nil || bound > 0 && mesh.Deviation() > bound {
				t.Errorf("tile %v is %v from a sample, beyond its bound of %v", c, mesh.Deviation(), bound)
			}
		}
	})
}

func TestPagesAloneAreClosedAtAnySteps(t *testing.T) {
	eachPlan(t, *plans/2, func(t *testing.T, r *rand.Rand) {
		ground, f := randomScene(r, false)
		pagesOf(t, randomOptions(r, meshing.Alone(f))).checkClosed(t, ground.nearRim(fixed.Metre))
	})
}

// Every arrangement of steps round the upright edge between four pages, through rock like a sponge.
func TestEveryCornerOfStepsIsClosed(t *testing.T) {
	t.Parallel()
	sponge := ball(ops.Subtract, 0, -16000, 0, 1200)
	sponge.HalfX, sponge.HalfY, sponge.HalfZ = 600, 5000, 600
	sponge.Amplitude, sponge.Wavelength, sponge.Octaves, sponge.Gain = 2000, 500, 1, fixed.One/2
	v := must(meshing.Join(level().with(sponge)))
	for code := range 81 {
		all := pagesOf(t, meshing.Options{Volume: v, Step: func(x, z int64) int { return 1 << (code / []int{1, 3, 9, 27}[x&1|z&1<<1] % 3) }})
		if all.checkClosed(t, func(corner) bool { return false }); len(all) == 0 {
			t.Fatalf("arrangement %d has no triangles", code)
		}
	}
}

// The reference marches every cell of a box, and knows nothing of bricks or pages.
func TestPagesAreTheTrianglesThatQueriesUse(t *testing.T) {
	eachPlan(t, *plans/12, func(t *testing.T, r *rand.Rand) {
		_, f := randomScene(r, true)
		var page meshing.Page
		v := meshing.Alone(f)
		pages := v.PagesIn(volume.Box{Min: volume.Coord{X: -1, Y: -999, Z: 0}, Max: volume.Coord{X: -1, Y: 999, Z: 0}})
		c := pages[r.IntN(len(pages))]
		low := volume.Coord{X: 64 * c.X, Y: 64 * c.Y, Z: 64 * c.Z}
		samples := make([]int16, 65*65*65)
		if err := f.Read(t.Context(), samples, volume.Box{Min: low, Max: volume.Coord{X: low.X + 64, Y: low.Y + 64, Z: low.Z + 64}}, 1); err != nil {
			t.Fatal(err)
		}
		var want, got soup
		for i := range int64(64 * 64 * 64) {
			var cell cubes.Corners
			x, y, z := i%64, i/4096, i/64%64
			for k := range int64(8) {
				cell[k] = samples[((y+k>>1&1)*65+z+k>>2)*65+x+k&1]
			}
			for _, triangle := range cell.Append(nil, 250) {
				var placed [3]corner
				for k, v := range triangle {
					placed[k] = corner{(low.X+x)*250 + int64(v[0]), (low.Y+y)*250 + int64(v[1]), (low.Z+z)*250 + int64(v[2])}
				}
				want = append(want, placed)
			}
		}
		if err := new(meshing.Mesher).BuildPage(&page, c, meshing.Options{Volume: v}); err != nil {
			t.Fatal(err)
		}
		got.add(page.X, page.Z, page.Positions, page.Indices)
		corners := map[corner]bool{}
		for _, s := range []soup{got, want} {
			slices.SortFunc(s, func(a, b [3]corner) int {
				return slices.Compare(slices.Concat(a[0][:], a[1][:], a[2][:]), slices.Concat(b[0][:], b[1][:], b[2][:]))
			})
		}
		for _, triangle := range want {
			corners[triangle[0]], corners[triangle[1]], corners[triangle[2]] = true, true, true
		}
		if !slices.Equal(got, want) || len(corners) != len(page.Materials) {
			t.Errorf("%d triangles on %d vertices, want %d on %d", len(got), len(page.Materials), len(want), len(corners))
		}
	})
}

func TestASphereHasItsVolumeNormalsAndMaterial(t *testing.T) {
	t.Parallel()
	sphere := ball(ops.Union, 100, 16100, -70, 6000)
	sphere.Material = 7
	v := must(meshing.Join(level().with(sphere)))
	for step, tolerance := range map[int]float64{1: 0.003, 2: 0.007, 4: 0.02} {
		all := pagesOf(t, meshing.Options{Volume: v, Step: func(_, _ int64) int { return step }})
		all.checkClosed(t, func(corner) bool { return false })
		if _, rock := all.measure(); math.Abs(rock/(4*math.Pi/3*216)-1) > tolerance {
			t.Errorf("at step %d it holds %.1f m³", step, rock)
		}
	}
	var page meshing.Page
	if err := new(meshing.Mesher).BuildPage(&page, volume.Coord{Y: 1}, meshing.Options{Volume: v}); err != nil || len(page.Indices) == 0 {
		t.Fatal(len(page.Indices), err)
	}
	for i, material := range page.Materials {
		p, n := page.Positions[3*i:], page.Normals[3*i:]
		if along := ((p[0]-0.1)*n[0] + (p[1]-16.1)*n[1] + (p[2]+0.07)*n[2]) / 6; along < 0.997 || along > 1.003 || material != 7 {
			t.Fatalf("the vertex at %v has the normal %v and the material %d", p[:3], n[:3], material)
		}
	}
}

func TestACraterTakesOnlyTheGroundAroundIt(t *testing.T) {
	t.Parallel()
	ground := level()
	v := must(meshing.Join(ground.with(ball(ops.Subtract, 0, 0, 0, 5000))))
	all := joined(t, meshing.Options{Volume: v})
	all.checkClosed(t, ground.nearRim(0))
	if area, rock := all.measure(); math.Abs(area-48*48) > 1e-6 || math.Abs(rock/(-2*math.Pi/3*125)-1) > 0.01 {
		t.Errorf("%.3f m² and %.1f m³, want the ground once and half a sphere less", area, rock)
	}
	for _, triangle := range all {
		if twiceArea(triangle)[1] < 0 && triangle[0][1] > -250 && math.Hypot(float64(triangle[0][0]), float64(triangle[0][2])) > 5500 {
			t.Fatalf("%v is folded over", triangle)
		}
	}
	for col, want := range map[int]bool{48: true, 39: true, 57: true, 28: false, 68: false} {
		if v.Covers(field.Sample{Col: col, Row: 48}) != want {
			t.Errorf("the cell in column %d is covered: %v", col, !want)
		}
	}
}

func TestABuriedCaveLeavesItsTileAlone(t *testing.T) {
	t.Parallel()
	ground := level()
	v := must(meshing.Join(ground.with(ball(ops.Subtract, 0, -6500, 0, 5000))))
	var mesher meshing.Mesher
	var with, without meshing.Mesh
	c := world.TileCoord{X: 1, Z: 1}
	if mesher.Build(&with, ground.Snapshot, c, meshing.Options{Volume: v}) != nil || mesher.Build(&without, ground.Snapshot, c, meshing.Options{}) != nil || !reflect.DeepEqual(with, without) {
		t.Error("the tile changed")
	}
	all := pagesOf(t, meshing.Options{Volume: v})
	all.checkClosed(t, func(corner) bool { return false })
	if _, rock := all.measure(); math.Abs(rock/(-4*math.Pi/3*125)-1) > 0.005 {
		t.Errorf("the pages hold %.1f m³", rock)
	}
	if pages := must(meshing.Join(ground.with())).Pages(); len(pages) > 0 {
		t.Errorf("plain ground has the pages %v", pages)
	}
}

func TestSeamsRunToTheEdgeOfTheWorld(t *testing.T) {
	t.Parallel()
	for _, spacing := range []fixed.Length{250, 500, 1200} {
		ground := plain(world.Lattice{Spacing: spacing, Tile: 16}, int(24000/spacing), func(x, z float64) float64 { return (x - z) / 30 }, nil)
		// One pit is on the east edge, and the others are in the last blocks before the south and the west.
		f := ground.with(ball(ops.Subtract, 24000, 0, 6000, 1000), ball(ops.Subtract, 14000, 0, 22000, 700), ball(ops.Subtract, 2000, 0, 10000, 700))
		joined(t, meshing.Options{Volume: must(meshing.Join(f))}).checkClosed(t, ground.nearRim(0))
	}
}

func TestHolesStayOpen(t *testing.T) {
	t.Parallel()
	ground := plain(world.Lattice{X: -24000, Z: -24000, Spacing: 500, Tile: 32}, 96, func(x, _ float64) float64 { return x / 5 },
		func(x, z int) bool { return x >= 56 && x <= 80 && z >= 44 && z <= 52 })
	want, _ := joined(t, meshing.Options{Volume: must(meshing.Join(ground.with()))}).measure()
	// The crater takes over one end of the hole, and the cave lies under it.
	v := must(meshing.Join(ground.with(ball(ops.Subtract, 0, 0, 0, 3500), ball(ops.Subtract, 7000, -5000, 0, 2000))))
	all := joined(t, meshing.Options{Volume: v})
	all.checkClosed(t, func(c corner) bool {
		return ground.nearRim(0)(c) || c[1] > 0 && c[0] >= 3500 && c[0] <= 16500 && max(c[2], -c[2]) <= 2500
	})
	if got, _ := all.measure(); math.Abs(got-want) > 0.01 || want > 48*48-40 || !v.Covers(field.Sample{Col: 56, Row: 48}) {
		t.Errorf("%.2f m² of ground, want %.2f", got, want)
	}
}

func TestNothingIsDrawnOverAMissingTile(t *testing.T) {
	t.Parallel()
	ground := level()
	ground.Snapshot = ground.Without(world.TileCoord{X: 0, Z: 1})
	all := joined(t, meshing.Options{Volume: must(meshing.Join(ground.with(ball(ops.Union, -9000, 0, 9000, 2000), ball(ops.Subtract, -8000, -1000, 0, 3000))))})
	beyond := func(c corner) int64 { return max(c[0]+8000, c[2]-8000, -8000-c[2]) }
	all.checkClosed(t, func(c corner) bool { return ground.nearRim(0)(c) || beyond(c) <= 1000 })
	for _, triangle := range all {
		if beyond(triangle[0]) < 0 {
			t.Fatalf("%v has no ground", triangle)
		}
	}
}

type digs []volume.Dig

func (d digs) Within(into []volume.Dig, _ volume.Box) []volume.Dig { return append(into, d...) }

// meshesOf builds everything, and leaves out pages with no triangles.
func meshesOf(t *testing.T, o meshing.Options) map[any]any {
	all, ground := map[any]any{}, o.Volume.Field().Ground()
	var mesher meshing.Mesher
	for _, c := range o.Volume.Pages() {
		var page meshing.Page
		if err := mesher.BuildPage(&page, c, o); err != nil {
			t.Fatal(err)
		} else if len(page.Indices) > 0 {
			all[c] = fmt.Sprint(hash(page.Positions), hash(page.Normals), hash(page.Indices), hash(page.Materials))
		}
	}
	for _, c := range ground.Coords() {
		var mesh meshing.Mesh
		if err := mesher.Build(&mesh, ground, c, o); err != nil {
			t.Fatal(err)
		}
		all[c] = fmt.Sprint(hash(mesh.Positions), hash(mesh.Normals), hash(mesh.Indices))
	}
	return all
}

func hash[T float32 | uint32 | int64](values []T) (sum uint64) {
	for _, v := range values {
		sum = (sum^math.Float64bits(float64(v)))*0x9E3779B97F4A7C15 + sum>>32
	}
	return sum
}

func TestOnlyWhatIsStaleChanges(t *testing.T) {
	eachPlan(t, *plans/4, func(t *testing.T, r *rand.Rand) {
		ground, f := randomScene(r, r.IntN(2) == 0)
		o := randomOptions(r, must(meshing.Join(f)))
		before := meshesOf(t, o)
		var dug digs
		for range 4 {
			var changed []volume.Box
			snapshot := f.Ground()
			tile := ground.Tile(ground.Coords()[r.IntN(len(ground.Coords()))])
			switch at := ground.somewhere(r); r.IntN(6) {
			case 0:
				snapshot = snapshot.Without(tile.Coord())
			case 1:
				heights := slices.Clone(tile.Heights().Values)
				if g := tile.Heights().Grid; min(g.Cols, g.Rows) > 2 {
					heights[(1+r.IntN(g.Rows-2))*g.Cols+1+r.IntN(g.Cols-2)] -= 3000
				}
				snapshot = must(snapshot.With(must(tile.WithHeights(heights))))
			case 2:
				if len(dug) > 0 {
					dug, changed = dug[:len(dug)-1], append(changed, dug[len(dug)-1].Bounds())
				}
			default:
				dug = append(slices.Clip(dug), volume.Dig{From: at, To: at, Radius: fixed.Length(500 + r.IntN(4000)), Fill: r.IntN(4) == 0})
				changed = append(changed, dug[len(dug)-1].Bounds())
			}
			f = f.With(snapshot, dug)
			next, stale, err := o.Volume.With(f, changed...)
			if err != nil {
				t.Fatal(err)
			}
			o.Volume = must(meshing.Join(f.Plan().Over(snapshot, dug)))
			fresh := meshesOf(t, o)
			if o.Volume = next; !reflect.DeepEqual(fresh, meshesOf(t, o)) {
				t.Fatal("the later volume differs from a new one")
			}
			for _, keys := range []map[any]any{before, fresh} {
				for key := range keys {
					page, isPage := key.(volume.Coord)
					tile, isTile := key.(world.TileCoord)
					if listed := isPage && slices.Contains(stale.Pages, page) || isTile && (slices.Contains(stale.Tiles, tile) || snapshot.Tile(tile) == nil); !listed && before[key] != fresh[key] {
						t.Fatalf("%T %v changed, and is not in %v", key, key, stale)
					}
				}
			}
			before = fresh
		}
	})
}

func TestADigMakesLittleStale(t *testing.T) {
	t.Parallel()
	f := level().with(ball(ops.Subtract, -16000, -8000, -16000, 3000))
	at := world.Point{X: 8000, Y: -9000, Z: 8000}
	dig := volume.Dig{From: at, To: at, Radius: 1000}
	_, stale, err := must(meshing.Join(f)).With(f.With(f.Ground(), digs{dig}), dig.Bounds())
	if err != nil || !slices.Equal(stale.Pages, []volume.Coord{{Y: -1}}) || len(stale.Tiles) > 0 {
		t.Errorf("%+v, %v", stale, err)
	}
}

func TestVolumesRefuseBadRequests(t *testing.T) {
	t.Parallel()
	ground := level()
	v := must(meshing.Join(ground.with()))
	var mesher meshing.Mesher
	_, coarse := meshing.Join(plain(world.Lattice{Spacing: meshing.MaxJoinSpacing + 1, Tile: 2}, 2, math.Min, nil).with())
	_, _, other := v.With(ground.with(ball(ops.Union, 0, 0, 0, 1000)))
	for want, err := range map[string]error{
		"set Options.Volume": mesher.BuildPage(new(meshing.Page), volume.Coord{}, meshing.Options{}),
		"give 1, 2 or 4":     mesher.BuildPage(new(meshing.Page), volume.Coord{}, meshing.Options{Volume: v, Step: func(x, _ int64) int { return 2 + int(x) }}),
		"is beyond":          mesher.BuildPage(new(meshing.Page), volume.Coord{X: math.MaxInt64}, meshing.Options{Volume: v}),
		"own ground":         mesher.Build(new(meshing.Mesh), level().Snapshot, world.TileCoord{}, meshing.Options{Volume: v}),
		"a finer one":        coarse,
		"another plan":       other,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
