package volume_test

import (
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/contact"
	"github.com/pcgd/pcgd/internal/cubes"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

var traceRounds = flag.Uint64("trace-rounds", 1, "multiplies the plans that rays and sweeps are tested on")

type mm = fixed.Length

// site is a field over rough ground 64 m wide, whose middle is at centre.
type site struct {
	*volume.Field
	*rand.Rand
	centre world.Point
}

// newSite is far from the origin for an odd seed. The ground is within half of rough of y = 0.
func newSite(t testing.TB, seed uint64, spacing mm, rough int32, operators func(*site) []ops.Operator) *site {
	t.Helper()
	s := &site{Rand: rand.New(rand.NewPCG(seed, 9))}
	if seed%2 == 1 {
		s.centre = world.Point{X: -900_000_000_250, Z: 700_000_001_000}
	}
	cells := int(64_000 / spacing)
	lattice := world.Lattice{X: s.centre.X - 32_000, Z: s.centre.Z - 32_000, Spacing: spacing, Tile: cells}
	heights := make([]int32, (cells+1)*(cells+1))
	for i := range heights {
		heights[i] = s.Int32N(rough+1) - rough/2
	}
	tile, err1 := world.NewTile(lattice, world.TileCoord{}, cells+1, cells+1, heights, world.Cover{})
	empty, err2 := world.NewSnapshot(lattice)
	plan, err3 := volume.Compile(operators(s))
	if err := errors.Join(err1, err2, err3); err != nil {
		t.Fatal(err)
	}
	ground, err := empty.With(tile)
	if err != nil {
		t.Fatal(err)
	}
	s.Field = plan.Over(ground, nil)
	return s
}

func (s *site) spread(n mm) mm { return mm(s.Int64N(int64(2*n+1))) - n }

func (s *site) at(x, y, z mm) world.Point {
	return moved(s.centre, contact.Vector{int64(x), int64(y), int64(z)})
}

func (s *site) around(p world.Point, n mm) world.Point {
	return world.Point{X: p.X + s.spread(n), Y: p.Y + s.spread(n), Z: p.Z + s.spread(n)}
}

func moved(p world.Point, by contact.Vector) world.Point {
	return world.Point{X: p.X + mm(by[0]), Y: p.Y + mm(by[1]), Z: p.Z + mm(by[2])}
}

func way(a, b world.Point) contact.Vector {
	return contact.Vector{int64(b.X - a.X), int64(b.Y - a.Y), int64(b.Z - a.Z)}
}

func solidAt(op, shape string, at world.Point, x, y, z mm) ops.Operator {
	return ops.Operator{Op: op, Shape: shape, X: []mm{at.X}, Y: []mm{at.Y}, Z: []mm{at.Z}, HalfX: x, HalfY: y, HalfZ: z}
}

// deep is far enough down for the ground's own surface to play no part.
const deep = -30_000

// grotto is a closed cave of rough, tilted shapes, within 5 m of its centre.
func grotto(s *site) []ops.Operator {
	all := []ops.Operator{solidAt(ops.Subtract, ops.Ellipsoid, s.at(0, deep, 0), 3500, 2800, 3200)}
	for range 4 {
		shape := []string{ops.Ellipsoid, ops.Box, ops.Cylinder}[s.IntN(3)]
		all = append(all, solidAt([]string{ops.Union, ops.Subtract}[s.IntN(2)], shape, s.around(s.at(0, deep, 0), 1800), 700+s.spread(500), 700+s.spread(500), 700+s.spread(500)))
	}
	for i := range all {
		o := &all[i]
		o.Yaw, o.Pitch, o.Seed = fixed.Angle(s.IntN(360_000)), fixed.Angle(s.IntN(90_000)), s.Int64N(1000)
		o.Amplitude, o.Wavelength, o.Octaves, o.Gain = 400, 1500, 2, fixed.One/2
	}
	return all
}

// facets returns every triangle within 6 m of a point on the lattice.
func (s *site) facets(t testing.TB, centre world.Point) (all [][3]world.Point) {
	const half, side = 24, 49
	low := volume.Coord{X: int64(centre.X/250) - half, Y: int64(centre.Y/250) - half, Z: int64(centre.Z/250) - half}
	samples := make([]int16, side*side*side)
	if err := s.Read(t.Context(), samples, volume.Box{Min: low, Max: volume.Coord{X: low.X + 2*half, Y: low.Y + 2*half, Z: low.Z + 2*half}}, 1); err != nil {
		t.Fatal(err)
	}
	for i := range int64(8 * half * half * half) {
		x, z, y := i%(2*half), i/(2*half)%(2*half), i/(4*half*half)
		var corners cubes.Corners
		for k := range int64(8) {
			corners[k] = samples[((y+k>>1&1)*side+z+k>>2)*side+x+k&1]
		}
		for _, triangle := range corners.Append(nil, 250) {
			var facet [3]world.Point
			for k, v := range triangle {
				facet[k] = world.Point{X: mm(low.X+x)*250 + mm(v[0]), Y: mm(low.Y+y)*250 + mm(v[1]), Z: mm(low.Z+z)*250 + mm(v[2])}
			}
			all = append(all, facet)
		}
	}
	return all
}

// castAll is Möller and Trumbore's test on every triangle. Its products are exact for short rays.
func castAll(facets [][3]world.Point, from, to world.Point) (first float64, below bool) {
	first, move := math.Inf(1), way(from, to)
	for _, f := range facets {
		a, b, offset := way(f[0], f[1]), way(f[0], f[2]), way(f[0], from)
		p, q := move.Cross(b), offset.Cross(a)
		det := float64(a.Dot(p))
		u, v, t := float64(offset.Dot(p))/det, float64(move.Dot(q))/det, float64(b.Dot(q))/det
		if u >= 0 && v >= 0 && u+v <= 1+1e-14 && t >= 0 && t <= 1 && t < first {
			first, below = t, det < 0
		}
	}
	return first, below
}

func TestRaysAndSweepsAgreeWithEveryTriangle(t *testing.T) {
	t.Parallel()
	var hits, buried, overlaps int
	for seed := range 4 * *traceRounds {
		s := newSite(t, seed, 500, 400, grotto)
		centre := s.at(0, deep, 0)
		facets := s.facets(t, centre)
		for i := range 150 {
			from, to := s.around(centre, 3000), s.around(centre, []mm{3000, 9000, 20_000}[i%3])
			got, move := s.Raycast(from, to), way(from, to)
			first, below := castAll(facets, from, to)
			distance := min(first, 1) * math.Sqrt(float64(move.Dot(move)))
			// One that starts in plain rock is rounded where it leaves that, but none here does.
			if got.Hit != (first <= 1) || math.Abs(float64(got.Distance)-distance) > 0.501 || got.Below != below || got.Absent || math.Abs(float64(got.Fraction)-1e6*min(first, 1)) > 1 {
				t.Fatalf("seed %d: from %v to %v gives %+v, want %v mm, below %v", seed, from, to, got, distance, below)
			}
			out, fromRock := castAll(facets, from, moved(from, contact.Vector{15_013, 1009, -997}))
			if want := fromRock || out > 1; got.Buried != want || s.Buried(from) != want {
				t.Fatalf("seed %d: %v is buried: %v, want %v", seed, from, got.Buried, want)
			} else if want {
				buried++
			}
			if i%5 != 0 {
				continue
			}
			c := world.Capsule{Radius: 301 + s.spread(300), Axis: s.around(world.Point{}, mm(i%2*700))}
			sweep, err := s.Sweep(c, from, to)
			m := contact.Mover{Axis: way(world.Point{}, c.Axis), Radius: int64(c.Radius), Move: move, Moment: contact.Finish}
			for _, f := range facets {
				a, b := way(f[0], f[1]), way(f[0], f[2])
				m.Sweep(&contact.Triangle{Corner: way(from, f[0]), Spans: [2]contact.Vector{a, b}, Normal: a.Cross(b)})
			}
			if depth, _ := m.Overlap(); err != nil || sweep.Hit != m.Hit || sweep.Distance != move.Travelled(m.Moment) || sweep.Depth != depth {
				t.Fatalf("seed %d: %+v from %v to %v gives %+v, %v; want %v, overlapping %v", seed, c, from, to, sweep, err, move.Travelled(m.Moment), depth)
			} else if depth > 0 {
				overlaps++
			} else if m.Hit {
				hits++
			}
		}
	}
	if min(hits, buried, overlaps) < 20 {
		t.Errorf("only %d hits, %d buried starts and %d overlaps were tried", hits, buried, overlaps)
	}
}

func TestNothingPassesThroughAThinWall(t *testing.T) {
	t.Parallel()
	for seed := range 12 * *traceRounds {
		var normal contact.Vector // in millionths
		s := newSite(t, seed, 500, 400, func(s *site) []ops.Operator {
			yaw, pitch := 45*fixed.Degree*fixed.Angle(seed%3), 45*fixed.Degree*fixed.Angle(seed/3%3)
			if seed >= 8 {
				yaw, pitch = fixed.Angle(s.IntN(360_000)), fixed.Angle(s.IntN(90_000))
			}
			sinYaw, cosYaw := math.Sincos(float64(yaw) * math.Pi / 180_000)
			sinPitch, cosPitch := math.Sincos(float64(pitch) * math.Pi / 180_000)
			n := [3]float64{cosYaw * cosPitch, sinPitch, sinYaw * cosPitch}
			normal = contact.Vector{int64(1e6 * n[0]), int64(1e6 * n[1]), int64(1e6 * n[2])}
			// This is the thinnest that has a sample on every line along the axis that is nearest to its normal.
			half := mm(125*max(math.Abs(n[0]), math.Abs(n[1]), math.Abs(n[2]))) + 4
			wall := solidAt(ops.Union, ops.Box, s.at(0, deep, 0), half, 9000, 9000)
			wall.Yaw, wall.Pitch = yaw, pitch
			return []ops.Operator{solidAt(ops.Subtract, ops.Ellipsoid, s.at(0, deep, 0), 5000, 5000, 5000), wall}
		})
		centre := s.at(0, deep, 0)
		side := func(p world.Point) int64 { return way(centre, p).Dot(normal) / 1e6 }
		facets := s.facets(t, centre)
		for tried := 0; tried < 600; {
			f, from := facets[s.IntN(len(facets))], s.around(centre, 2200)
			if side(from) < 800 || way(centre, f[0]).Largest() > 2500 {
				continue
			}
			// Twice the way to a vertex, or to the middle of an edge, passes exactly through it.
			aim, speed := way(from, f[0]).Plus(way(from, f[tried%2])), int64(1)<<s.IntN(15)
			to := moved(from, contact.Vector{aim[0] * speed, aim[1] * speed, aim[2] * speed})
			got, err := world.Sweep{Trace: s.Raycast(from, to)}, error(nil)
			if tried++; tried%3 == 0 {
				got, err = s.Sweep(world.Capsule{Radius: 1 << s.IntN(9), Axis: s.around(world.Point{}, mm(s.IntN(2)*100))}, from, to)
			}
			if reached := 2 * way(from, got.End).Largest(); err != nil || !got.Hit || got.Below || got.Buried || reached > aim.Largest()+2 {
				t.Fatalf("seed %d: from %v to %v, through %v, gives %+v, %v", seed, from, to, f, got, err)
			}
		}
	}
}

func TestASlidingCapsuleStaysInItsCave(t *testing.T) {
	t.Parallel()
	for seed := range 2 * *traceRounds {
		s := newSite(t, seed, 500, 400, grotto)
		centre, c := s.at(0, deep, 0), world.Capsule{Radius: 300, Axis: world.Point{Y: 600}}
		at, travelled := centre, mm(0)
		for start, _ := s.Sweep(c, at, at); start.Buried || start.Depth > 0; start, _ = s.Sweep(c, at, at) {
			at = s.around(centre, 2000)
		}
		for i := range 1000 {
			move := way(at, s.around(at, []mm{200, 1500, 1_000_000}[i%3]))
			for range 2 {
				got, err := s.Sweep(c, at, moved(at, move))
				if err != nil || got.Buried || got.Depth > 2 || got.Below || s.Buried(moved(at, way(world.Point{}, c.Axis))) || way(centre, at).Largest() > 5000 {
					t.Fatalf("seed %d, move %d: from %v by %v gives %+v, %v", seed, i, at, move, got, err)
				}
				n := contact.Vector{int64(got.Normal.X), int64(got.Normal.Y), int64(got.Normal.Z)}
				rest := way(got.End, moved(at, move))
				off, _ := s.Sweep(c, got.End, moved(got.End, contact.Vector{n[0] / 300_000, n[1] / 300_000, n[2] / 300_000}))
				into := rest.Dot(n) / 1e6
				at, move, travelled = off.End, rest.Minus(contact.Vector{n[0] * into / 1e6, n[1] * into / 1e6, n[2] * into / 1e6}), travelled+got.Distance
			}
		}
		if travelled < 300*fixed.Metre {
			t.Errorf("seed %d: it was stuck, and went only %v", seed, travelled)
		}
	}
}

// pit is open to the sky, and closed below.
func pit(s *site) []ops.Operator {
	return []ops.Operator{solidAt(ops.Subtract, ops.Ellipsoid, s.centre, 2000, 2000, 2000)}
}

func TestPlainGroundGivesTheSnapshotsAnswers(t *testing.T) {
	t.Parallel()
	s := newSite(t, 1, 500, 900, pit)
	c := world.Capsule{Radius: 300, Axis: world.Point{Y: 900}}
	for range 500 {
		from, to := s.around(s.at(22_000, 2000, 0), 3000), s.around(s.at(27_000, 0, 0), 8000)
		got, err := s.Sweep(c, from, to)
		if want, _ := s.Ground().Sweep(c, from, to); err != nil || got != want || s.Raycast(from, to) != s.Ground().Raycast(from, to) || s.Buried(from) != want.Buried {
			t.Fatalf("from %v to %v gives %+v, %v; want %+v", from, to, got, err, want)
		}
		// This one passes over the pit first.
		from, to = s.around(s.at(-12_000, 5000, 0), 500), s.around(s.at(30_000, -2500, 0), 500)
		if got, want := s.Raycast(from, to), s.Ground().Raycast(from, to); want.End.X > s.centre.X+12_000 && got != want {
			t.Fatalf("from %v to %v gives %+v, want %+v", from, to, got, want)
		}
	}
}

// On ground that is out of step with the lattice, the two surfaces are centimetres apart.
func TestNothingSlipsBetweenTheGroundAndTheLattice(t *testing.T) {
	t.Parallel()
	for seed := range 2 * *traceRounds {
		s := newSite(t, seed, []mm{500, 320}[seed%2], 300, pit)
		for i := range 4000 {
			from, to := s.around(s.centre, 14_000), s.around(s.centre, 14_000)
			if from.Y, to.Y = 100+s.spread(100), s.spread(150); s.Buried(from) {
				continue
			}
			if height, _ := s.Ground().Height(from.X, from.Z); from.Y == height {
				continue
			}
			got := s.Raycast(from, to)
			if i%4 == 0 {
				sweep, _ := s.Sweep(world.Capsule{Radius: 2}, from, to)
				got = sweep.Trace
			}
			if height, _ := s.Ground().Height(to.X, to.Z); got.Below || !got.Hit && s.Buried(to) && height-to.Y > 100 {
				t.Fatalf("seed %d: from %v to %v gives %+v", seed, from, to, got)
			}
		}
	}
}

func TestAHoleInTheGroundStaysOpenOverACave(t *testing.T) {
	t.Parallel()
	s := newSite(t, 0, 500, 0, func(s *site) []ops.Operator {
		return []ops.Operator{solidAt(ops.Subtract, ops.Box, s.at(0, -3000, 0), 4000, 1000, 4000)}
	})
	heights := s.Ground().Tile(world.TileCoord{}).Heights()
	holes := field.Raster[uint16]{Grid: heights.Grid, Values: make([]uint16, heights.Len())}
	for i := range holes.Values {
		if i%holes.Cols > holes.Cols/2 {
			holes.Values[i] = field.MaskOne
		}
	}
	tile, err := world.NewTile(s.Ground().Lattice(), world.TileCoord{}, heights.Cols, heights.Rows, heights.Values, world.Cover{Holes: holes})
	ground, err2 := s.Ground().With(tile)
	if err := errors.Join(err, err2); err != nil {
		t.Fatal(err)
	}
	for x, open := range map[mm]bool{-2000: false, 2000: true, 20_000: true} {
		f, from, to := s.With(ground, nil), s.at(x, 1000, 0), s.at(x, -1000, 0)
		if sweep, err := f.Sweep(world.Capsule{Radius: 300}, from, to); err != nil || sweep.Hit == open || f.Raycast(from, to).Hit == open {
			t.Errorf("at x = %v: %+v, %v", x, sweep, err)
		}
	}
}

func TestTheLongestMovementsFindAPit(t *testing.T) {
	t.Parallel()
	s := newSite(t, 0, 500, 0, pit)
	for _, far := range []mm{5000, 5_000_000, 1 << 40, world.MaxPosition} {
		ray := s.Raycast(s.at(0, far, 0), s.at(0, -far, 0))
		sweep, err := s.Sweep(world.Capsule{Radius: 500}, s.at(0, far, 0), s.at(0, -far, 0))
		if err != nil || !ray.Hit || way(ray.End, s.at(0, -2000, 0)).Largest() > 15 || way(sweep.End, s.at(0, -1500, 0)).Largest() > 25 || ray.Distance != far-ray.End.Y {
			t.Errorf("from %v up: %+v, and %+v, %v", far, ray, sweep, err)
		}
		if level := s.Raycast(s.at(-far, -1000, 0), s.at(far, -1000, 0)); !level.Below || way(level.End, s.at(-1732, -1000, 0)).Largest() > 15 || level.Absent != (far > 32_000) {
			t.Errorf("from %v west: %+v", far, level)
		}
	}
	if got := s.Raycast(s.centre, s.at(0, -world.MaxPosition-1, 0)); got.Hit || !got.Absent {
		t.Errorf("beyond the farthest position: %+v", got)
	}
	for c, want := range map[world.Capsule]string{{}: "radius is 1 mm", {Radius: 90_000}: "at most 128 m wide", {Radius: 1, Axis: world.Point{Y: math.MinInt64}}: "axis is at most"} {
		if _, err := s.Sweep(c, s.centre, s.centre); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", c, err, want)
		}
	}
}

func TestAWalkerFindsTheFirstObstacle(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		extra       func(*site) ops.Operator
		fault       volume.Fault
		least, most mm
	}{
		"a low step": {extra: func(s *site) ops.Operator { return solidAt(ops.Union, ops.Box, s.at(0, deep, 0), 1000, 100, 3000) }},
		"a wall":     {func(s *site) ops.Operator { return solidAt(ops.Union, ops.Box, s.at(0, deep, 0), 200, 4000, 3000) }, volume.Blocked, 7300, 7700},
		"a low roof": {func(s *site) ops.Operator {
			return solidAt(ops.Union, ops.Box, s.at(0, deep+2600, 0), 1000, 1000, 3000)
		}, volume.Blocked, 6500, 7100},
		"a shaft": {func(s *site) ops.Operator { return solidAt(ops.Subtract, ops.Box, s.at(0, deep, 0), 1000, 3000, 3000) }, volume.Unsupported, 7000, 7700},
		"a steep ramp": {func(s *site) ops.Operator {
			ramp := solidAt(ops.Union, ops.Box, s.at(0, deep-750, 0), 5000, 1000, 3000)
			ramp.Pitch = 50 * fixed.Degree
			return ramp
		}, volume.TooSteep, 7000, 7700},
	} {
		s := newSite(t, 1, 500, 0, func(s *site) []ops.Operator {
			return []ops.Operator{solidAt(ops.Subtract, ops.Box, s.at(0, deep+1500, 0), 10_000, 1500, 1500), c.extra(s)}
		})
		a, b := s.at(-8000, deep, 0), s.at(8000, deep, 500)
		err := s.Walk(t.Context(), ops.Operator{X: []mm{a.X, b.X}, Y: []mm{a.Y, b.Y}, Z: []mm{a.Z, b.Z}}, volume.Player())
		if o, ok := errors.AsType[*volume.WalkError](err); c.fault == "" && err != nil || c.fault != "" && (!ok || o.Fault != c.fault || o.Along < c.least || o.Along > c.most) {
			t.Errorf("%s: got %v, want %q", name, err, c.fault)
		}
	}
}

func BenchmarkCaveRay(b *testing.B) {
	s := newSite(b, 0, 500, 400, grotto)
	for centre := s.at(0, deep, 0); b.Loop(); {
		s.Raycast(s.around(centre, 1500), s.around(centre, 100_000))
	}
}

func BenchmarkCaveSweep(b *testing.B) {
	s := newSite(b, 0, 500, 400, grotto)
	player := world.Capsule{Radius: 400, Axis: world.Point{Y: 1000}}
	var starts []world.Point
	for len(starts) < 100 {
		at := s.around(s.at(0, deep, 0), 2500)
		if got, _ := s.Sweep(player, at, at); !got.Buried && got.Depth == 0 {
			starts = append(starts, at)
		}
	}
	for b.Loop() {
		from := starts[s.IntN(len(starts))]
		_, _ = s.Sweep(player, from, s.around(moved(from, contact.Vector{0, -2000, 0}), 700))
	}
}
