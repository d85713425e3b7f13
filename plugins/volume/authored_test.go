package volume

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
)

const m = metre

// testGrid is 256 m square, about the world's origin.
var testGrid = field.Grid{X: -128 * m, Z: -128 * m, Cols: 129, Rows: 129, Spacing: 2 * m}

type (
	args   = stagetest.Args
	triple = [3]fixed.Length
)

func land(height func(x, z float64) float64) field.Field {
	return stagetest.Heights(testGrid, func(col, row int) int32 { return int32(1000 * height(float64(2*col-128), float64(2*row-128))) })
}

var plain = land(func(_, _ float64) float64 { return 20 })

func caseOf(a args) stagetest.Case { return stagetest.Case{Grid: testGrid, Seed: 1, ID: 7, Args: a} }

func unpack[T any](t *testing.T, out stagetest.Outcome, name string) (rows []T) {
	t.Helper()
	table, err := field.ParseTable(out.Outputs[name].Data)
	if err = errors.Join(err, table.Unpack(&rows)); err != nil {
		t.Fatal(err)
	}
	return rows
}

func operatorsOf(t *testing.T, def stage.Definition, a args) []ops.Operator {
	t.Helper()
	return unpack[ops.Operator](t, stagetest.Check(t, def, caseOf(a)), "density")
}

func over(t *testing.T, table []ops.Operator, ground field.Field) *volume.Field {
	t.Helper()
	f, err := fieldOver(t.Context(), &stage.Env{Workers: 1}, table, func(ops.Operator) bool { return true }, field.Height{Raster: field.View[int32](ground)}, exactly)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func oneShape(a args) []stagetest.Row { return []stagetest.Row{{ID: 1, Args: a}} }

func TestShapesHaveTheirVolumes(t *testing.T) {
	t.Parallel()
	up, down, size := []triple{{0, 15 * m, 0}}, []triple{{0, -15 * m, 0}}, triple{16 * m, 12 * m, 4 * m}
	for _, c := range []struct {
		shape args
		want  float64 // cubic metres of rock that are gained
	}{
		{args{"kind": "room", "points": down, "size": size}, -4.0 / 3 * math.Pi * 8 * 6 * 2},
		{args{"kind": "room", "points": up, "size": size, "op": "union", "floor": fixed.Length(125)}, 2.0/3*math.Pi*8*6*2 + math.Pi*8*2*0.125},
		{args{"kind": "box", "points": up, "size": size, "rotation": 30 * fixed.Degree, "pitch": 20 * fixed.Degree}, 16 * 12 * 4},
		{args{"kind": "cylinder", "points": []triple{{0, 15*m + 125, 0}}, "size": triple{8 * m, 12 * m, 8 * m}}, math.Pi * 4 * 4 * 12},
		{args{"kind": "ring", "points": up, "size": triple{16 * m, 16 * m, 4 * m}}, 2 * math.Pi * 8 * math.Pi * 2 * 2},
		{args{"kind": "arch", "points": []triple{{-10 * m, 0, 0}, {10 * m, 0, 0}}}, math.Pi * 10 * math.Pi * 2 * 2},
		{args{"kind": "passage", "points": []triple{{-9 * m, 10 * m, 0}, {9 * m, 10 * m, 0}}, "absolute": true}, -math.Pi*2*2*18 - 4.0/3*math.Pi*8},
	} {
		f := over(t, operatorsOf(t, shapesV1, args{"height": plain, "shape": oneShape(c.shape)}), plain)
		samples := make([]int16, 121*225*81)
		if err := f.Read(t.Context(), samples, volume.Box{Min: volume.Coord{X: -60, Y: -32, Z: -40}, Max: volume.Coord{X: 60, Y: 192, Z: 40}}, 1); err != nil {
			t.Fatal(err)
		}
		gained := -121.0 * 112 * 81 / 64
		for _, d := range samples {
			if d > 0 {
				gained += 1.0 / 64
			}
		}
		if math.Abs(gained/c.want-1) > 0.05 {
			t.Errorf("%v gains %.0f m³, want %.0f", c.shape, gained, c.want)
		}
	}
}

func TestAnAnchorMovesAndTurnsPositions(t *testing.T) {
	t.Parallel()
	facingSouth := []layout.Place{{X: 10 * m, Y: 5 * m, Z: 30*m + 100, Yaw: 90 * fixed.Degree}}
	box := operatorsOf(t, shapesV1, args{"anchor": facingSouth, "shape": oneShape(args{"kind": "box", "points": []triple{{4 * m, m, 3 * m}}})})
	if got := pointOf(box[0], 0); got != (point{7 * m, 6 * m, 34*m + 100}) || box[0].Yaw != 90*fixed.Degree {
		t.Errorf("the box is at %v, turned by %v", got, box[0].Yaw)
	}
	got, _ := over(t, operatorsOf(t, windowV1, args{"density": box, "anchor": facingSouth, "height": plain}), plain).Plan().Window()
	if want := (volume.Box{Min: volume.Coord{X: -88, Y: -48, Z: -8}, Max: volume.Coord{X: 168, Y: 208, Z: 248}}); got != want {
		t.Errorf("the window is %v, want %v", got, want)
	}
}

func TestStrataRepeatAndDisplacementOverhangs(t *testing.T) {
	t.Parallel()
	beds := over(t, operatorsOf(t, strataV1, args{"period": 4 * m, "thickness": m + 100, "material": 9}), plain)
	painted := 0
	for y := range int64(64) {
		here := beds.Material(volume.Coord{Y: y - 32})
		if painted += int(here / 9); here != beds.Material(volume.Coord{X: 20, Y: y - 16}) {
			t.Errorf("layer %d differs from that a period above", y-32)
		}
	}
	if painted < 4*4 || painted > 4*5 {
		t.Errorf("%d samples of four beds are painted", painted)
	}
	slope := land(func(x, _ float64) float64 { return x })
	crags, roofed := over(t, operatorsOf(t, displaceV1, args{"amplitude": 4 * m, "wavelength": 4 * m}), slope), map[bool]int{}
	for x := int64(-150); x < 150; x++ {
		for y := x - 20; y < x+20; y++ {
			if crags.Density(volume.Coord{X: x, Y: y}) <= 0 && crags.Density(volume.Coord{X: x, Y: y + 1}) > 0 {
				roofed[abs(x) < 120]++
			}
		}
	}
	if roofed[true] == 0 || roofed[false] > 0 {
		t.Errorf("there are %d overhangs within the ellipsoid, and %d beyond it", roofed[true], roofed[false])
	}
}

func TestTheCheckWalksAGentleRouteAndRejectsASteepOne(t *testing.T) {
	t.Parallel()
	walk := func(drop fixed.Length, a args) (stagetest.Outcome, error) {
		a["height"], a["density"] = plain, operatorsOf(t, routeV1, args{"height": plain, "points": []triple{{}, {8 * m, -drop, 0}, {8 * m, -drop, 4 * m}}})
		return stagetest.Run(t, checkV1, caseOf(a))
	}
	out, err := walk(3*m, args{})
	if err != nil {
		t.Fatal(err)
	}
	if w := unpack[layout.Walk](t, out, "walks"); len(w) != 1 || w[0].Length != 12*m || abs(w[0].Steepest-20_556) > 2 {
		t.Errorf("walked %v", w)
	}
	var rejection *stage.Rejection
	if _, err := walk(12*m, args{}); !errors.As(err, &rejection) {
		t.Errorf("a route of 56° gave %v", err)
	}
	if _, err := walk(5*m, args{"stature": 4 * m}); !errors.As(err, &rejection) {
		t.Errorf("a walker taller than the headroom gave %v", err)
	}
}

func TestFootprintsAreWhereTheSurfaceBreaks(t *testing.T) {
	t.Parallel()
	room := func(x, y fixed.Length, op string) args {
		return args{"kind": "room", "op": op, "points": []triple{{x, y, 0}}, "size": triple{13 * m, 13 * m, 13 * m}}
	}
	table := operatorsOf(t, shapesV1, args{"height": plain, "shape": []stagetest.Row{
		{ID: 1, Args: room(-40*m, 0, "subtract")}, {ID: 2, Args: room(0, -8*m, "subtract")}, {ID: 3, Args: room(40*m, 12*m, "union")},
	}})
	mask := field.View[uint16](stagetest.Check(t, footprintsV1, caseOf(args{"density": table, "height": plain})).Outputs["mask"])
	for i, got := range mask.Values {
		x, z := float64(i%129*2-128), float64(i/129*2-128)
		if want := math.Hypot(math.Abs(x)-40, z) < 6.5; want != (got == field.MaskOne) {
			t.Errorf("at (%g, %g) the mask is %d", x, z, got)
		}
	}
}

func TestMistakesAreExplained(t *testing.T) {
	t.Parallel()
	one, two := []triple{{}}, []triple{{}, {m, 0, 0}}
	for _, c := range []struct {
		def  stage.Definition
		args args
		want string
	}{
		{shapesV1, args{"shape": oneShape(args{"kind": "passage", "points": one})}, "shape 1: a passage needs two"},
		{shapesV1, args{"shape": oneShape(args{"kind": "passage", "points": two, "radius": []fixed.Length{m, m, m}})}, "2 points and 3 radii"},
		{shapesV1, args{"shape": oneShape(args{"kind": "arch", "points": one})}, "its feet"},
		{shapesV1, args{"shape": oneShape(args{"kind": "room", "points": two})}, "its centre alone"},
		{shapesV1, args{"shape": oneShape(args{"kind": "box", "points": one, "op": "paint"})}, "give it a material"},
		{strataV1, args{"thickness": 3 * m}, "raise period"},
		{routeV1, args{"points": []triple{{}, {m, 9 * m, 0}}}, "climbs"},
		{checkV1, args{"height": plain, "density": []ops.Operator{}}, "no route to check"},
		{networkV1, args{"height": plain, "rooms": 16}, "raise span"},
	} {
		if _, err := stagetest.Run(t, c.def, caseOf(c.args)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestWhatChangesNothingGetsAWarning(t *testing.T) {
	t.Parallel()
	one, two := []triple{{}}, []triple{{}, {9 * m, 0, 0}}
	for _, c := range []struct {
		def  stage.Definition
		args args
		want string
	}{
		{shapesV1, args{"shape": oneShape(args{"kind": "room", "points": one, "radius": []fixed.Length{8 * m}})}, "give it a size"},
		{shapesV1, args{"shape": oneShape(args{"kind": "passage", "points": two, "size": triple{m, m, m}})}, "give it a radius"},
		{shapesV1, args{"shape": oneShape(args{"kind": "arch", "points": two, "rotation": fixed.Degree})}, "rotation does nothing"},
		{shapesV1, args{"shape": oneShape(args{"kind": "ring", "points": one, "rise": m})}, "rise does nothing"},
		{shapesV1, args{"shape": oneShape(args{"kind": "room", "points": []triple{{0, 0, 200 * m}}})}, "outside the domain"},
		{strataV1, args{"at": triple{-400 * m, 0, 0}, "material": 1}, "outside the domain"},
		// Only its middle crosses the world.
		{shapesV1, args{"shape": oneShape(args{"kind": "passage", "points": []triple{{-400 * m, 0, 0}, {400 * m, 0, 0}}})}, ""},
		{shapesV1, args{"shape": oneShape(args{"kind": "arch", "points": two})}, ""},
		{shapesV1, args{"shape": oneShape(args{"kind": "box", "points": []triple{{132 * m, 0, 0}}})}, ""},
	} {
		out, err := stagetest.Run(t, c.def, caseOf(c.args))
		if err != nil || len(out.Warnings) != min(len(c.want), 1) || !strings.Contains(strings.Join(out.Warnings, ""), c.want) {
			t.Errorf("%v gave %v and the warnings %q, want %q", c.args, err, out.Warnings, c.want)
		}
	}
}
