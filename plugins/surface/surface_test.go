package surface

import (
	"math"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

type (
	args = stagetest.Args
	rows = []stagetest.Row
)

const (
	one = field.MaskOne
	m   = fixed.Metre
	deg = fixed.Degree
)

var grid = field.Grid{X: -60 * m, Z: -40 * m, Cols: 121, Rows: 101, Spacing: m}

// land takes and gives metres in the world.
func land(g field.Grid, at func(x, z float64) float64) field.Field {
	return stagetest.Heights(g, func(col, row int) int32 {
		x, z := g.Position(field.Sample{Col: col, Row: row})
		return int32(math.Round(1000 * at(float64(x)/1000, float64(z)/1000)))
	})
}

func hills(x, z float64) float64 { return 12*math.Sin(x/13)*math.Cos(z/17) + x/10 }
func level(_, _ float64) float64 { return 0 }
func vee(x, z float64) float64   { return math.Abs(x)*math.Tan(15*math.Pi/180) + z/50 }

func eastward(g field.Grid) field.Field {
	return stagetest.Mask(g, func(col, _ int) uint16 { return uint16(min(max(col-20, 0)*one/60, one)) })
}

func check(t *testing.T, def stage.Definition, a args) map[string]field.Field {
	t.Helper()
	return stagetest.Check(t, def, stagetest.Case{Grid: grid, Seed: 3, ID: 9, Args: a}).Outputs
}

// share reads a mask on grid at whole metres.
func share(f field.Field, x, z int) float64 {
	return float64(field.View[uint16](f).Row(z + 40)[x+60]) / one
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if math.Abs(got-want) > within {
		t.Errorf("%s is %.4f, want %.4f", what, got, want)
	}
}

func TestSlopeOfAPlane(t *testing.T) {
	for _, angle := range []float64{0, 7, 45, 80} {
		plane := land(grid, func(x, z float64) float64 { return (0.6*x - 0.8*z) * math.Tan(angle*math.Pi/180) })
		out := check(t, slopeV1, args{"height": plane, "radius": 3 * m})["mask"]
		near(t, "the angle", 90*share(out, 0, 0), angle, 0.03)
		near(t, "the angle at a corner", 90*share(out, -60, -40), angle, 0.03)
	}
}

func TestCurvatureOfAValleyAndARidge(t *testing.T) {
	valley := check(t, curvatureV1, args{"height": land(grid, vee), "bend": 30 * deg})
	ridge := check(t, curvatureV1, args{"height": land(grid, func(x, z float64) float64 { return -vee(x, z) }), "bend": 30 * deg})
	want := math.Tan(15*math.Pi/180) / math.Tan(30*math.Pi/180)
	near(t, "the valley's concavity", share(valley["concave"], 0, 0), want, 0.06)
	near(t, "the valley's convexity", share(valley["convex"], 0, 0), 0, 0)
	near(t, "the ridge's convexity", share(ridge["convex"], 0, 0), want, 0.06)
	near(t, "the ridge's mask", share(ridge["mask"], 0, 0), 0.5+want/2, 0.03)
	near(t, "a plane's mask", share(ridge["mask"], 30, 0), 0.5, 0.001)
}

func TestSoil(t *testing.T) {
	flat := land(grid, level)
	constant := func(v float64) field.Field { return land(grid, func(_, _ float64) float64 { return v }) }
	depth := func(a args) float64 {
		return float64(field.View[int32](check(t, soilV1, a)["depth"]).Row(40)[60]) / 1000
	}
	near(t, "a plain", depth(args{"height": flat}), 1, 0)
	near(t, "a hollow", depth(args{"height": land(grid, vee)}), 2, 0.15)
	near(t, "a cliff", depth(args{"height": land(grid, func(x, _ float64) float64 { return x }), "deposit": constant(3)}), 0, 0)
	near(t, "worn and covered", depth(args{"height": flat, "deposit": constant(3), "wear": constant(4)}), 3.6, 0)
	near(t, "masked", depth(args{"height": flat, "depth_mask": eastward(grid)}), 2.0/3, 0.001)
}

func TestMoistureFollowsTheWetnessIndex(t *testing.T) {
	plane := land(grid, func(x, _ float64) float64 { return x / 5 })
	flow := eastward(grid)
	out := check(t, moistureV1, args{"height": plane, "flow": flow, "smoothing": 0 * m})["mask"]
	for _, x := range []int{-50, -30, -15} {
		near(t, "moisture", share(out, x, 0), (share(flow, x, 0)*math.Log2(1e5)-math.Log2(0.2+0.05)+1)/13, 0.001)
	}
	own := check(t, moistureV1, args{"height": land(grid, vee), "smoothing": 3 * m})["mask"]
	if lower, upper, side := share(own, 0, -35), share(own, 0, 50), share(own, 30, 0); lower <= upper || upper <= side {
		t.Errorf("the lower valley has %.2f, the upper %.2f and its side %.2f", lower, upper, side)
	}
}

func TestWaterDampensLevelGroundButNotACliffsTop(t *testing.T) {
	out := check(t, moistureV1, args{
		"height":  land(grid, func(x, _ float64) float64 { return 30 * min(max(x-3, 0), 1) }),
		"water":   land(grid, func(x, _ float64) float64 { return max(1-math.Abs(x), 0) }),
		"wetness": fixed.Ratio(0), "reach": 40 * m, "smoothing": 0 * m,
	})["mask"]
	for _, c := range [][2]float64{{0, 1}, {-20, 0.5}, {-41, 0}, {5, 0}} {
		near(t, "moisture", share(out, int(c[0]), 0), c[1], 0.001)
	}
}

func TestHoles(t *testing.T) {
	type points = [][2]fixed.Length
	out := check(t, holesV1, args{
		"mask":    eastward(grid),
		"protect": stagetest.Mask(grid, func(_, row int) uint16 { return uint16(row / 95) }),
		"hole": rows{
			{ID: 1, Args: args{"points": points{{-40 * m, -20 * m}}, "radius": 5 * m}},
			{ID: 2, Args: args{"points": points{{-900 * m, 10 * m}, {-30 * m, 10 * m}, {-30 * m, 30 * m}, {-900 * m, 30 * m}}, "radius": 0 * m, "closed": true}},
		},
	})["mask"]
	for z := -40; z <= 60; z++ {
		for x := -60; x <= 60; x++ {
			want := 0.0
			if z < 55 && (x >= -10 || math.Hypot(float64(x+40), float64(z+20)) <= 5 || x <= -30 && z >= 10 && z <= 30) {
				want = 1
			}
			if got := share(out, x, z); got != want {
				t.Fatalf("(%d, %d) is %v, want %v", x, z, got, want)
			}
		}
	}
}

func TestMistakesNameTheirRemedy(t *testing.T) {
	ground := land(grid, hills)
	material := func(a args) args {
		a["name"] = "a"
		return args{"height": ground, "material": rows{{ID: 1, Args: a}}}
	}
	kind := func(id uint32, a args) args {
		a["asset"] = "a"
		return args{"height": ground, "species": rows{{ID: id, Args: a}}}
	}
	for _, c := range []struct {
		def  stage.Definition
		args args
		want string
	}{
		{materialsV1, args{"height": ground}, "give it 1 to 32"},
		{materialsV1, material(args{"colour": "green"}), "six hexadecimal digits"},
		{materialsV1, material(args{"height": [2]fixed.Length{2, 1}}), "swap them"},
		{materialsV1, material(args{"slope": [2]fixed.Angle{2, 1}}), "swap them"},
		{materialsV1, material(args{"repeat": m}), "thinner than it"},
		{scatterV1, kind(40000, args{}), "32767 at most"},
		{scatterV1, kind(1, args{"size": [2]fixed.Length{2, 1}}), "swap them"},
		{soilV1, args{"height": ground, "slope": [2]fixed.Angle{2, 1}}, "gentler first"},
		{holesV1, args{"hole": rows{{ID: 1, Args: args{"points": [][2]fixed.Length{{}}, "closed": true}}}}, "three if it is closed"},
	} {
		if _, err := stagetest.Run(t, c.def, stagetest.Case{Grid: grid, Args: c.args}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.def.Schema.Name, err, c.want)
		}
	}
}

func TestTheSmallestGridsAndTheSteepestGround(t *testing.T) {
	for _, spacing := range []fixed.Length{1, m, 10_000 * m} {
		g := field.Grid{X: -spacing, Cols: 2, Rows: 2, Spacing: spacing}
		ground := stagetest.Heights(g, func(col, row int) int32 { return int32(1-2*col*row) * field.MaxHeight })
		for _, c := range []struct {
			def  stage.Definition
			args args
		}{
			{slopeV1, args{"height": ground, "radius": 1000 * m}},
			{curvatureV1, args{"height": ground, "radius": 1000 * m, "bend": 80 * deg}},
			{soilV1, args{"height": ground, "deposit": ground, "wear": ground, "deposit_share": 10 * fixed.One, "depth": 1000 * m}},
			{moistureV1, args{"height": ground, "water": ground, "reach": fixed.Length(1), "rise": fixed.Length(1)}},
			{holesV1, args{}},
			{scatterV1, args{"height": ground}},
			{scatterV1, args{"height": ground, "species": rows{{ID: 1, Args: args{"asset": "a", "spacing": max(spacing/20, m/10), "wavelength": 100_000 * m}}}}},
			{materialsV1, args{"height": ground, "material": rows{{ID: 1, Args: args{"name": "a"}}, {ID: 2, Args: args{"name": "b", "slope": [2]fixed.Angle{90 * deg, 90 * deg}}}}}},
		} {
			out, err := stagetest.Run(t, c.def, stagetest.Case{Grid: g, Args: c.args})
			for _, f := range out.Outputs {
				if err == nil {
					err = f.Check()
				}
			}
			if err != nil {
				t.Errorf("%s at %v: %v", c.def.Schema.Name, spacing, err)
			}
		}
	}
}
