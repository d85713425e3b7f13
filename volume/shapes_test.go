package volume

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

// slopingGround is a plane 4 km wide, with a height at the origin and a rise in each metre to the east.
func slopingGround(t testing.TB, height, rise int32) *world.Snapshot {
	l := world.Lattice{X: -2000 * fixed.Metre, Z: -2000 * fixed.Metre, Spacing: 4000 * fixed.Metre, Tile: 1}
	tile := sure[*world.Tile](t)(world.NewTile(l, world.TileCoord{}, 2, 2, slices.Repeat([]int32{height - 2000*rise, height + 2000*rise}, 2), world.Cover{}))
	return sure[*world.Snapshot](t)(sure[*world.Snapshot](t)(world.NewSnapshot(l)).With(tile))
}

func levelGround(t testing.TB, height int32) *world.Snapshot { return slopingGround(t, height, 0) }

func fieldOf(t testing.TB, ground *world.Snapshot, digs Digs, operators ...ops.Operator) *Field {
	return sure[*Plan](t)(Compile(operators)).Over(ground, digs)
}

func through(o ops.Operator, radius fixed.Length, points ...Coord) ops.Operator {
	for _, p := range points {
		addPoint(&o, p, radius)
	}
	return o
}

func norm(x, y, z float64) float64 { return math.Sqrt(x*x + y*y + z*z) }

func boxDepth(a, b, c float64) float64 {
	return max(min(a, b, c), 0) - norm(min(a, 0), min(b, 0), min(c, 0))
}

// ellipsoidDepth finds the nearest point by bisection, as in Eberly, "Distance from a point to an ellipsoid".
func ellipsoidDepth(p, half [3]float64) float64 {
	low, high := -math.Pow(slices.Min(half[:]), 2), 1e14
	var q [3]float64
	for range 100 {
		t := (low + high) / 2
		for i := range q {
			q[i] = half[i] * half[i] * p[i] / (t + half[i]*half[i])
		}
		if norm(q[0]/half[0], q[1]/half[1], q[2]/half[2]) > 1 {
			low = t
		} else {
			high = t
		}
	}
	return math.Copysign(norm(p[0]-q[0], p[1]-q[1], p[2]-q[2]), -low)
}

func TestShapesGiveTheirClosedForms(t *testing.T) {
	t.Parallel()
	centre := Coord{1234, -567, 89}
	solid := func(shape string, x, y, z fixed.Length) ops.Operator {
		return through(ops.Operator{Shape: shape, HalfX: x, HalfY: y, HalfZ: z, Yaw: 30_000, Pitch: 20_000, Period: 3000, Thickness: 1000}, 1500, centre)
	}
	cone := through(ops.Operator{Shape: ops.Passage}, 1000, centre, centre.add(Coord{X: 12_000}))
	cone.Radius[1] = 6000
	floored := through(ops.Operator{Shape: ops.Passage, Floor: 1000}, 3000, centre, centre.add(Coord{X: 20_000}))
	for name, c := range map[string]struct {
		ops.Operator
		depth        func(x, y, z float64) float64
		within, part float64 // millimetres, and a share of the depth
	}{
		"ball":       {solid(ops.Ellipsoid, 5000, 5000, 5000), func(x, y, z float64) float64 { return 5000 - norm(x, y, z) }, 3, 0},
		"large ball": {solid(ops.Ellipsoid, 400_000, 400_000, 400_000), func(x, y, z float64) float64 { return 400_000 - norm(x, y, z) }, 50, 0},
		"ellipsoid": {solid(ops.Ellipsoid, 12_000, 7000, 9000), func(x, y, z float64) float64 {
			return ellipsoidDepth([3]float64{x, y, z}, [3]float64{12_000, 7000, 9000})
		}, 6, 0.15},
		"box": {solid(ops.Box, 9000, 2000, 5000), func(x, y, z float64) float64 {
			return boxDepth(9000-math.Abs(x), 2000-math.Abs(y), 5000-math.Abs(z))
		}, 3, 0},
		"cylinder": {solid(ops.Cylinder, 3000, 8000, 3000), func(x, y, z float64) float64 {
			return boxDepth(3000-math.Hypot(x, z), 8000-math.Abs(y), 1e9)
		}, 3, 0},
		"torus": {solid(ops.Torus, 7000, 7000, 0), func(x, y, z float64) float64 { return 1500 - math.Hypot(math.Hypot(x, y)-7000, z) }, 3, 0},
		"strata": {solid(ops.Strata, 9000, 8000, 7000), func(x, y, z float64) float64 {
			return min(boxDepth(9000-math.Abs(x), 8000-math.Abs(y), 7000-math.Abs(z)), 500-math.Abs(math.Remainder(y, 3000)))
		}, 3, 0},
		"tapering passage": {cone, func(x, y, z float64) float64 {
			depth := math.Inf(-1)
			for s := 0.0; s <= 1; s += 1.0 / 512 {
				depth = max(depth, 1000+5000*s-norm(x-12_000*s, y, z))
			}
			return depth
		}, 8, 0},
		"passage with a floor": {floored, func(x, y, z float64) float64 { return min(3000-norm(x-min(max(x, 0), 20_000), y, z), y+1000) }, 5, 0},
	} {
		c.Op = ops.Union
		f, random := fieldOf(t, levelGround(t, -1e9), nil, c.Operator), dice{Rand: rand.New(rand.NewPCG(1, 2))}
		sinYaw, cosYaw := math.Sincos(float64(c.Yaw) * math.Pi / 180_000)
		sinPitch, cosPitch := math.Sincos(float64(c.Pitch) * math.Pi / 180_000)
		for near := 0; near < 300; {
			at := random.near(Coord{}, 100+int64(c.HalfX)/spacing)
			p := at.times(spacing).sub(centre)
			x, y, z := float64(p.X), float64(p.Y), float64(p.Z)
			x, z = x*cosYaw+z*sinYaw, z*cosYaw-x*sinYaw
			want := c.depth(x*cosPitch+y*sinPitch, y*cosPitch-x*sinPitch, z)
			if math.Abs(want) > 2*MaxDensity {
				continue
			}
			near++
			want = min(max(want, -MaxDensity), MaxDensity)
			if got := float64(f.Density(at)); math.Abs(got-want) > c.within+c.part*want*want/MaxDensity {
				t.Errorf("%s: %v is %v, want %.1f", name, at, got, want)
				break
			}
		}
	}
}

func TestBlendsAndDigsGiveTheirClosedForms(t *testing.T) {
	t.Parallel()
	const width = 1500
	smoothMax := func(a, b float64) float64 { return max(a, b) + math.Pow(max(width-math.Abs(a-b), 0), 2)/(4*width) }
	ball := func(op string, x int64) ops.Operator {
		return through(ops.Operator{Op: op, Shape: ops.Ellipsoid, HalfX: 2000, HalfY: 2000, HalfZ: 2000, Smooth: width}, 0, Coord{X: x})
	}
	digs := DigList{{From: world.Point{Z: -3000}, To: world.Point{Z: 3000}, Radius: 700}, {Radius: 400, Fill: true}, {Radius: -1}}
	f := fieldOf(t, levelGround(t, 0), digs, ball(ops.Union, -1000), ball(ops.Subtract, 1500))
	for at := range cube(Coord{}.plus(-16), 32).all {
		x, y, z := float64(at.X*spacing), float64(at.Y*spacing), float64(at.Z*spacing)
		want := -smoothMax(-smoothMax(-y, 2000-norm(x+1000, y, z)), 2000-norm(x-1500, y, z))
		want = max(min(want, norm(x, y, z-min(max(z, -3000), 3000))-700), 400-norm(x, y, z))
		if got := float64(f.Density(at)); math.Abs(min(max(got, -1000), 1000)-min(max(want, -1000), 1000)) > 4 {
			t.Fatalf("%v is %v, want %.1f", at, got, want)
		}
	}
}

func TestMaterialsGoToTheLastThatClaimsThem(t *testing.T) {
	t.Parallel()
	cube := func(op string, half fixed.Length, material int64) ops.Operator {
		return through(ops.Operator{Op: op, Shape: ops.Box, HalfX: half, HalfY: half, HalfZ: half, Material: material}, 0, Coord{})
	}
	f := fieldOf(t, levelGround(t, 50_000), DigList{{Radius: 500, Fill: true, Material: 1 << 40}},
		cube(ops.Paint, 9000, 1), cube(ops.Subtract, 4000, 2), cube(ops.Union, 3000, 0), cube(ops.Union, 2000, 3))
	for x, want := range map[int64]int64{2: 1 << 40, 3: 3, 8: 3, 9: 2, 17: 2, 18: 1, 35: 1, 36: 0} {
		if got := f.Material(Coord{X: x}); got != want {
			t.Errorf("sample %d has material %d, want %d", x, got, want)
		}
	}
}
