package volume

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

func TestCompileSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	passage := func(op string, points ...Coord) func(*ops.Operator) {
		return func(o *ops.Operator) {
			*o = through(ops.Operator{Stage: 7, ID: 3, Op: op, Shape: ops.Passage, Headroom: 2000}, 1000, points...)
		}
	}
	for want, spoil := range map[string]func(*ops.Operator){
		`its op is "melt"`:                   func(o *ops.Operator) { o.Op = "melt" },
		`its shape is "cone"`:                func(o *ops.Operator) { o.Shape = "cone" },
		`a route's shape is "passage"`:       func(o *ops.Operator) { o.Op = ops.Route },
		"it has 1 x, 0 y and 1 z":            func(o *ops.Operator) { o.Y = nil },
		"its half_y is 0 m; make it 0.001 m": func(o *ops.Operator) { o.HalfY = 0 },
		"its z is -9223372036854775.808 m":   func(o *ops.Operator) { o.Z[0] = math.MinInt64 },
		"its wavelength is 0 m":              func(o *ops.Operator) { o.Amplitude = 1 },
		"its amplitude is 5 m":               func(o *ops.Operator) { o.Op, o.Amplitude = ops.Displace, 5000 },
		"its period is 0 m":                  func(o *ops.Operator) { o.Shape = ops.Strata },
		"it has 0 radii for 1 points":        func(o *ops.Operator) { o.Shape, o.Radius = ops.Torus, nil },
		"past 2097152 regions":               func(o *ops.Operator) { o.HalfX, o.HalfY, o.HalfZ = ops.MaxHalf, ops.MaxHalf, ops.MaxHalf },
		"more than 100000 m apart":           passage(ops.Union, Coord{}, Coord{X: 1 << 40}),
		"past 131072 pieces":                 passage(ops.Union, slices.Repeat([]Coord{{}, {X: 1e8}}, 10)...),
		"more than 4096 pieces can reach":    passage(ops.Union, slices.Repeat([]Coord{{}, {X: 1000}}, 3000)...),
		"it climbs 9 m in 1 m":               passage(ops.Route, Coord{}, Coord{1000, 9000, 0}),
		"it goes nowhere":                    passage(ops.Route, Coord{}, Coord{}),
	} {
		o := through(ops.Operator{Stage: 7, ID: 3, Op: ops.Union, Shape: ops.Box, HalfX: 1, HalfY: 1, HalfZ: 1}, 1, Coord{})
		spoil(&o)
		if _, err := Compile([]ops.Operator{o}); err == nil || !strings.HasPrefix(err.Error(), "volume operator 3 of stage 7: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheLastWindowIsThePlans(t *testing.T) {
	t.Parallel()
	window := func(half fixed.Length) ops.Operator {
		return through(ops.Operator{Op: ops.Window, Shape: ops.Box, HalfX: half, HalfY: half, HalfZ: half}, 0, Coord{1100, -1000, -130})
	}
	got, ok := sure[*Plan](t)(Compile([]ops.Operator{window(1), window(32_000)})).Window()
	if want := cube(Coord{4, -4, -1}.plus(-128), 256); !ok || got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if _, ok := sure[*Plan](t)(Compile(nil)).Window(); ok {
		t.Error("a plan of nothing has a window")
	}
}

const fixture = "testdata/operators.table"

var rewriteFixture = flag.Bool("rewrite-fixture", false, "write "+fixture+" again; never, once it is released")

// readFixture returns a table with every op and every shape.
func readFixture(t testing.TB) []byte {
	if *rewriteFixture {
		var operators []ops.Operator
		d := dice{Rand: rand.New(rand.NewPCG(1, 1))}
		for _, kind := range [][2]string{
			{ops.Union, ops.Strata}, {ops.Subtract, ops.Ellipsoid}, {ops.Union, ops.Box}, {ops.Displace, ops.Ellipsoid}, {ops.Subtract, ops.Passage},
			{ops.Union, ops.Cylinder}, {ops.Union, ops.Torus}, {ops.Paint, ops.Strata}, {ops.Route, ops.Passage},
		} {
			o := d.operator()
			for [2]string{o.Op, o.Shape} != kind || o.Amplitude == 0 || o.Amplitude > 2000 || max(o.HalfX, o.HalfY, o.HalfZ, o.Radius[0], o.Smooth, o.Warp) > 7000 || o.Shape == ops.Passage && (len(o.X) < 4 || o.Floor == 0) {
				o = d.operator()
			}
			operators = append(operators, o)
		}
		if err := os.WriteFile(fixture, sure[field.Table](t)(field.Pack(operators)).Encode(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return sure[[]byte](t)(os.ReadFile(fixture))
}

// These pin the numerics, which never change. They are the same on every platform.
func TestTheFixturesDigestsArePinned(t *testing.T) {
	t.Parallel()
	digs := DigList{{From: world.Point{X: -3000}, To: world.Point{X: 2000, Y: -900, Z: 4000}, Radius: 1800}, {Radius: 900, Fill: true, Material: 9}}
	f := sure[*Plan](t)(Decode(readFixture(t))).Over(slopingGround(t, 300, 150), digs)
	regions, values := digest.NewEncoder("test"), digest.NewEncoder("test")
	for _, r := range f.Regions(cube(Coord{}.plus(-RegionSide), 2*RegionSide-1)) {
		regions.Digest(f.Digest(r))
	}
	for at := range cube(Coord{}.plus(-16), 32).all {
		values.Int64(int64(f.Density(at.times(3))))
		values.Int64(f.Material(at.times(3)))
	}
	const want = "b1d919e14011b1dacba4409822b0ab7c1ed2042fd462a061afba1010bdf21709 9976a369208f5a72ad3b572835f57a019e93aa668073e92379ebef7359162719"
	if got := fmt.Sprint(regions.Sum(), " ", values.Sum()); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestARegionsDigestIsAsSpecified(t *testing.T) {
	t.Parallel()
	for seed := range uint64(6) {
		f, d := randomField(t, seed)
		region := d.centre.over(RegionSide)
		want := referenceOf(t, f, cube(region.times(RegionSide), RegionSide))
		signs, crossings, i := make([]byte, (len(want.values)+7)/8), []byte{}, 0
		for at := range want.box.all {
			here := want.at(at)
			if here > 0 {
				signs[i/8] |= 1 << (i % 8)
			}
			for _, step := range []Coord{{X: 1}, {Z: 1}, {Y: 1}} {
				if there := want.at(at.add(step).least(want.box.Max)); here > 0 != (there > 0) {
					crossings = append(crossings, byte(here), byte(here>>8), byte(there), byte(there>>8))
				}
			}
			i++
		}
		e := digest.NewEncoder("region")
		for _, v := range []int64{region.X, region.Y, region.Z} {
			e.Int64(v)
		}
		e.Digest(digest.Of(signs))
		if e.Digest(digest.Of(crossings)); f.Digest(region) != e.Sum() {
			t.Errorf("seed %d: the digest differs", seed)
		}
	}
}

func TestDecodeRefusesEveryTruncation(t *testing.T) {
	t.Parallel()
	table := readFixture(t)
	for n := range table {
		if _, err := Decode(table[:n]); err == nil {
			t.Fatalf("%d of %d bytes decode", n, len(table))
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(readFixture(f))
	// In a table of one operator, most changes fall on a number that matters.
	var operators []ops.Operator
	if err := sure[field.Table](f)(field.ParseTable(readFixture(f))).Unpack(&operators); err != nil {
		f.Fatal(err)
	}
	for i := range operators {
		f.Add(sure[field.Table](f)(field.Pack(operators[i : i+1])).Encode())
	}
	ground := slopingGround(f, 300, 150)
	f.Fuzz(func(t *testing.T, table []byte) {
		if plan, err := Decode(table); err == nil {
			checkBricks(t, plan.Over(ground, nil), cube(Coord{}.plus(-1), 1))
		}
	})
}

// BenchmarkOverlappingDigs has 5,000 digs within 2 m of one point, and looks at every brick around them.
func BenchmarkOverlappingDigs(b *testing.B) {
	d := dice{Rand: rand.New(rand.NewPCG(1, 1))}
	var digs DigList
	dig := func() {
		at := d.near(Coord{}, 2000)
		digs = append(digs, Dig{From: asPoint(at), To: asPoint(d.near(at, 500)), Radius: 1500})
	}
	for range 5000 {
		dig()
	}
	ground := levelGround(b, 1000)
	look := func(f *Field) *Field {
		for brick := range cube(Coord{}.plus(-4), 7).all {
			if f.Class(brick) == Uncertain {
				f.Brick(brick)
			}
		}
		return f
	}
	b.Run("afresh", func(b *testing.B) {
		for b.Loop() {
			look(new(Plan).Over(ground, digs))
		}
	})
	b.Run("one more", func(b *testing.B) {
		for f := look(new(Plan).Over(ground, digs)); b.Loop(); {
			dig()
			f = look(f.With(ground, digs))
		}
	})
}
