package macro

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

var structureGrid = field.Grid{X: -400 * fixed.Metre, Z: -300 * fixed.Metre, Cols: 161, Rows: 141, Spacing: 5 * fixed.Metre}

type structureRun func(def stage.Definition, args stagetest.Args) map[string]field.Field

// structureOn runs stages on a grid, with all the test kit's checks if thorough.
func structureOn(t *testing.T, g field.Grid, thorough bool) structureRun {
	return func(def stage.Definition, args stagetest.Args) map[string]field.Field {
		t.Helper()
		c := stagetest.Case{Grid: g, Seed: 7, ID: uint32(len(def.Schema.Name)), Args: args}
		if thorough {
			return stagetest.Check(t, def, c).Outputs
		}
		out, err := stagetest.Run(t, def, c)
		if err != nil {
			t.Fatal(err)
		}
		return out.Outputs
	}
}

func weightedRows(weights ...fixed.Ratio) (rows []stagetest.Row) {
	for i, w := range weights {
		rows = append(rows, stagetest.Row{ID: uint32(i + 1), Args: stagetest.Args{"name": string(rune('a' + i)), "weight": w * fixed.One}})
	}
	return rows
}

// structureChain returns every output of the chain, named "stage.output".
func structureChain(run structureRun) map[string]field.Field {
	const m = fixed.Metre
	all := map[string]field.Field{}
	step := func(def stage.Definition, args stagetest.Args) {
		for name, f := range run(def, args) {
			all[def.Schema.Name+"."+name] = f
		}
	}
	step(regionsV1, stagetest.Args{"size": 200 * m, "blend": 30 * m, "region": weightedRows(1, 1)})
	rows := weightedRows(1, 2, 1)
	rows[0].Args["regions"] = []int{2}
	step(subregionsV1, stagetest.Args{"region": all["regions.region"], "size": 70 * m, "blend": 20 * m, "subregion": rows})
	labels := all["subregions.subregion"]
	step(maskSubregionV1, stagetest.Args{"subregion": labels, "ids": []int{2}})
	step(heightGroupsV1, stagetest.Args{"subregion": labels, "cell": all["subregions.cell"], "group": []stagetest.Row{
		{ID: 1, Args: stagetest.Args{"range": []fixed.Length{50 * m, 60 * m}, "subregions": []int{1}}},
		{ID: 2, Args: stagetest.Args{"range": []fixed.Length{-10 * m, 10 * m}, "subregions": []int{2, 3}}},
		{ID: 3, Args: stagetest.Args{"range": []fixed.Length{5 * m, 20 * m}, "subregions": []int{2, 3}}},
	}})
	step(cornerHeightsV1, stagetest.Args{"low": all["height_groups.low"], "high": all["height_groups.high"], "size": 40 * m})
	step(supportV1, stagetest.Args{"corners": cornersOf(all)})
	var forms []stagetest.Row
	for i, shape := range []string{"rolling", "hummocks", "ridges", "benches", "flat"} {
		forms = append(forms, stagetest.Row{ID: uint32(i + 1), Args: stagetest.Args{"shape": shape, "subregions": []int{i%2 + 1}, "wavelength": 50 * m}})
	}
	step(morphologyV1, stagetest.Args{"height": all["support.height"], "subregion": labels, "blend": 20 * m, "form": forms})
	step(residualV1, stagetest.Args{"height": all["morphology.height"]})
	line := []stagetest.Row{{ID: 1, Args: stagetest.Args{"points": [][]fixed.Length{{-300 * m, -200 * m}, {-100 * m, 0}, {200 * m, -50 * m}}}}}
	step(landformsV1, stagetest.Args{
		"height": all["residual.height"], "irregularity": fixed.One, "ridge": line, "valley": line, "coast": line,
		"hill": []stagetest.Row{{ID: 1, Args: stagetest.Args{"at": []fixed.Length{-50 * m, -90 * m}}}},
	})
	return all
}

func cornersOf(chain map[string]field.Field) (corners []latticeCorner) {
	table, err := field.ParseTable(chain["corner_heights.corners"].Data)
	if err == nil {
		err = table.Unpack(&corners)
	}
	if err != nil {
		panic(err)
	}
	return corners
}

func sampleAt(f field.Field, x, z fixed.Length) int32 {
	i := int((z-f.Grid.Z)/f.Grid.Spacing)*f.Grid.Cols + int((x-f.Grid.X)/f.Grid.Spacing)
	if f.Kind == field.KindMask {
		return int32(field.View[uint16](f).Values[i])
	}
	return field.View[int32](f).Values[i]
}

func eachPosition(g field.Grid, do func(x, z fixed.Length)) {
	for i := range g.Len() {
		do(g.Position(field.Sample{Col: i % g.Cols, Row: i / g.Cols}))
	}
}

func TestStructureChainKeepsItsPromises(t *testing.T) {
	all := structureChain(structureOn(t, structureGrid, true))
	eachPosition(structureGrid, func(x, z fixed.Length) {
		at := func(name string) int32 { return sampleAt(all[name], x, z) }
		a, b, c := at("subregions.a"), at("subregions.b"), at("subregions.c")
		switch {
		case at("subregions.subregion") == 1 && at("regions.region") != 2:
			t.Fatalf("a subregion left its region at (%v, %v)", x, z)
		case a+b+c < field.MaskOne-3 || a+b+c > field.MaskOne+3:
			t.Fatalf("the weights sum to %d at (%v, %v)", a+b+c, x, z)
		case (at("subregions.border") == 0) != (max(a, b, c) == field.MaskOne):
			t.Fatalf("the border is not where the weights mix at (%v, %v)", x, z)
		case at("mask_subregion.mask") != b:
			t.Fatalf("the mask differs from the row's own at (%v, %v)", x, z)
		case (at("height_groups.group") == 1) != (at("subregions.subregion") == 1), (at("height_groups.group") == 1) != (at("height_groups.low") == 50_000):
			t.Fatalf("a group left its subregion or its band at (%v, %v)", x, z)
		case c == field.MaskOne && at("morphology.height") != at("support.height"):
			t.Fatalf("a subregion with no form changed at (%v, %v)", x, z)
		}
	})
	checked := 0
	for _, c := range cornersOf(all) {
		const half = 20 * fixed.Metre
		if c.X < -380*fixed.Metre || c.X > 380*fixed.Metre || c.Z < -280*fixed.Metre || c.Z > 380*fixed.Metre {
			continue
		}
		within, y := false, int32(c.Y)
		for _, d := range [][2]fixed.Length{{-half, -half}, {half, -half}, {-half, half}, {half, half}} {
			within = within || sampleAt(all["height_groups.low"], c.X+d[0], c.Z+d[1]) <= y && y <= sampleAt(all["height_groups.high"], c.X+d[0], c.Z+d[1])
		}
		if checked++; !within || sampleAt(all["support.height"], c.X, c.Z) != y || sampleAt(all["corner_heights.height"], c.X, c.Z) != y {
			t.Fatalf("corner %v is outside its bands, or the surface misses it", c)
		}
	}
	if checked < 200 {
		t.Errorf("only %d corners", checked)
	}
}

func TestStructureWindowsAgree(t *testing.T) {
	other := field.Grid{X: -785 * fixed.Metre, Z: -615 * fixed.Metre, Cols: 180, Rows: 170, Spacing: structureGrid.Spacing}
	a, b := structureChain(structureOn(t, structureGrid, false)), structureChain(structureOn(t, other, false))
	// The overlap, less the 125 m that the chain reaches.
	overlap := field.Grid{X: -275 * fixed.Metre, Z: -175 * fixed.Metre, Cols: 53, Rows: 57, Spacing: other.Spacing}
	for name, f := range a {
		if f.Kind == field.KindRecords {
			continue
		}
		eachPosition(overlap, func(x, z fixed.Length) {
			if sampleAt(f, x, z) != sampleAt(b[name], x, z) {
				t.Fatalf("%s differs at (%v, %v)", name, x, z)
			}
		})
	}
}

func TestStructureOnTheSmallestGrid(t *testing.T) {
	run := structureOn(t, field.Grid{X: -1, Z: -1, Cols: 2, Rows: 2, Spacing: 1}, false)
	structureChain(run)
	empty := run(regionsV1, nil)
	if sampleAt(empty["region"], 0, 0) != 0 || sampleAt(empty["border"], 0, 0) != 0 {
		t.Error("an empty table owns ground, or has borders")
	}
	run(heightGroupsV1, stagetest.Args{"subregion": empty["region"], "cell": empty["cell"]})
	run(morphologyV1, stagetest.Args{"subregion": empty["region"]})
	run(landformsV1, nil)
}

func TestRegionsFollowWeightsAndMoveLittle(t *testing.T) {
	draw := func(weights ...fixed.Ratio) []int32 {
		out := structureOn(t, structureGrid, false)(regionsV1, stagetest.Args{"size": 12 * fixed.Metre, "blend": fixed.Length(0), "region": weightedRows(weights...)})
		return field.View[int32](out["region"]).Values
	}
	before, added, heavier := draw(1, 3, 6, 0), draw(1, 3, 6, 2), draw(1, 5, 6)
	var shares [5]float64
	for i, id := range before {
		shares[id] += 1 / float64(len(before))
		if added[i] != id && added[i] != 4 || heavier[i] != id && heavier[i] != 2 {
			t.Fatalf("sample %d moved between rows that did not change", i)
		}
	}
	for id, want := range []float64{0, 0.1, 0.3, 0.6, 0} {
		if math.Abs(shares[id]-want) > 0.03 {
			t.Errorf("row %d owns %.3f, want %.1f", id, shares[id], want)
		}
	}
}

func TestRegionBordersWander(t *testing.T) {
	length := func(irregularity fixed.Ratio) (n float64) {
		g := field.Grid{Cols: 400, Rows: 400, Spacing: 2 * fixed.Metre}
		cells := field.View[int32](structureOn(t, g, false)(regionsV1, stagetest.Args{"size": 160 * fixed.Metre, "irregularity": irregularity})["cell"]).Values
		for i := g.Cols; i < len(cells); i++ {
			if cells[i] != cells[i-g.Cols] {
				n++
			}
		}
		return n
	}
	if ratio := length(fixed.One/2) / length(0); ratio < 1.2 {
		t.Errorf("borders are only %.2f times as long as straight ones", ratio)
	}
}

func TestSupportHasNoCreases(t *testing.T) {
	var corners []latticeCorner
	eachPosition(field.Grid{X: -200_000, Z: -200_000, Cols: 6, Rows: 6, Spacing: 100_000}, func(x, z fixed.Length) {
		corners = append(corners, latticeCorner{X: x, Y: fixed.Length(len(corners) * len(corners) % 7 * 10_000), Z: z})
	})
	g := field.Grid{X: -100_000, Z: -100_000, Cols: 301, Rows: 301, Spacing: fixed.Metre}
	h := field.View[int32](structureOn(t, g, false)(supportV1, stagetest.Args{"corners": corners})["height"])
	// A bilinear surface would bend by hundreds of millimetres on the lattice's lines.
	for i := g.Cols; i < g.Len()-g.Cols; i++ {
		for _, step := range []int{1, g.Cols} {
			if bend := h.Values[i-step] - 2*h.Values[i] + h.Values[i+step]; i%g.Cols%300 != 0 && max(bend, -bend) > 50 {
				t.Fatalf("a bend of %d mm at sample %d", bend, i)
			}
		}
	}
}

func TestResidualLeavesItsShareQuiet(t *testing.T) {
	for _, share := range []fixed.Ratio{0, 200_000, 500_000, 850_000, fixed.One} {
		out := structureOn(t, structureGrid, false)(residualV1, stagetest.Args{"quiet": share, "patch": 15 * fixed.Metre})
		heights, quiet := field.View[int32](out["height"]).Values, 0.0
		for i, q := range field.View[uint16](out["quiet"]).Values {
			if q == field.MaskOne {
				if quiet += 1 / float64(len(heights)); heights[i] != 0 {
					t.Fatalf("quiet sample %d moved", i)
				}
			}
		}
		if math.Abs(quiet-float64(share)/1e6) > 0.03 || share < fixed.One && slices.Max(heights) < 100 {
			t.Errorf("asked for %v quiet, got %.3f and a crest of %d mm", share, quiet, slices.Max(heights))
		}
	}
}

func TestStructureObeysProtectAndMasks(t *testing.T) {
	g, all := structureGrid, structureChain(structureOn(t, structureGrid, false))
	ground := stagetest.Heights(g, func(col, row int) int32 { return int32(col*100 - row*70) })
	protect := stagetest.Mask(g, func(col, _ int) uint16 { return uint16(min(col*400, field.MaskOne)) })
	mask := stagetest.Mask(g, func(_, row int) uint16 { return uint16(max(row-40, 0) * 300) })
	for _, c := range []struct {
		def  stage.Definition
		args stagetest.Args
	}{
		{supportV1, stagetest.Args{"strength_mask": mask, "corners": cornersOf(all)}},
		{morphologyV1, stagetest.Args{"strength_mask": mask, "subregion": all["regions.region"], "form": []stagetest.Row{{ID: 1}}}},
		{morphologyV1, stagetest.Args{"subregion": all["regions.region"], "form": []stagetest.Row{{ID: 1, Args: stagetest.Args{"amplitude_mask": mask}}}}},
		{residualV1, stagetest.Args{"amplitude_mask": mask}},
		{landformsV1, stagetest.Args{"strength_mask": mask, "hill": []stagetest.Row{{ID: 1, Args: stagetest.Args{"at": []fixed.Length{0, 0}}}}}},
	} {
		c.args["height"], c.args["protect"] = ground, protect
		out, changed := structureOn(t, g, true)(c.def, c.args)["height"], false
		eachPosition(g, func(x, z fixed.Length) {
			if sampleAt(out, x, z) != sampleAt(ground, x, z) {
				if changed = true; sampleAt(protect, x, z) == field.MaskOne || sampleAt(mask, x, z) == 0 {
					t.Fatalf("%s changed (%v, %v)", c.def.Schema.Name, x, z)
				}
			}
		})
		if !changed {
			t.Errorf("%s changed nothing", c.def.Schema.Name)
		}
	}
}

func TestLandformsMatchTheirFormulas(t *testing.T) {
	const m = fixed.Metre
	ease := func(t float64) float64 { t = min(max(t, 0), 1); return t * t * (3 - 2*t) }
	beach := func(t float64) float64 { t = min(t, 1); return (t*(2-t) + 3*ease(t)) / 4 }
	coast := func(seaward float64) float64 {
		if seaward > 0 {
			return -20 - 30*beach(seaward/300)
		}
		return -20 + 20*beach(-seaward/150)
	}
	line, short := [][]fixed.Length{{-900 * m, 10 * m}, {900 * m, 10 * m}}, [][]fixed.Length{{0, 0}, {100 * m, 100 * m}}
	sin, cos := math.Sincos(math.Pi / 6)
	for _, c := range []struct {
		block string
		args  stagetest.Args
		want  func(x, z float64) float64
	}{
		{"hill", stagetest.Args{"at": []fixed.Length{-50 * m, 0}, "radii": []fixed.Length{300 * m, 100 * m}, "angle": 30 * fixed.Degree}, func(x, z float64) float64 {
			return 50 * ease(1-math.Hypot(((x+50)*cos+z*sin)/300, (z*cos-(x+50)*sin)/100))
		}},
		{"ridge", stagetest.Args{"points": line, "sharpness": fixed.One}, func(_, z float64) float64 { return 50 * math.Pow(max(1-math.Abs(z-10)/150, 0), 2) }},
		{"valley", stagetest.Args{"points": line, "floor": fixed.One / 2}, func(_, z float64) float64 { return -30 * ease(2-math.Abs(z-10)/75) }},
		{"coast", stagetest.Args{"points": line, "level": -20 * m}, func(_, z float64) float64 { return coast(z - 10) }},
		{"coast", stagetest.Args{"points": short, "level": -20 * m, "sea": "left"}, func(x, z float64) float64 { return coast((x - z) / math.Sqrt2) }},
	} {
		out := structureOn(t, structureGrid, false)(landformsV1, stagetest.Args{c.block: []stagetest.Row{{ID: 1, Args: c.args}}})["height"]
		eachPosition(structureGrid, func(x, z fixed.Length) {
			if got, want := float64(sampleAt(out, x, z))/1000, c.want(float64(x)/1000, float64(z)/1000); math.Abs(got-want) > 0.02 {
				t.Fatalf("%s is %.3f at (%v, %v), want %.3f", c.block, got, x, z, want)
			}
		})
	}
	ring := [][]fixed.Length{{-100 * m, 0}, {0, 100 * m}, {100 * m, 0}, {0, -100 * m}}
	sea := structureOn(t, structureGrid, false)(landformsV1, stagetest.Args{"coast": []stagetest.Row{{ID: 1, Args: stagetest.Args{"points": ring, "sea": "outside"}}}})["sea"]
	if sampleAt(sea, 0, 0) != 0 || sampleAt(sea, -400*m, 0) == 0 || sampleAt(sea, 400*m, 400*m) == 0 {
		t.Error("a closed coast makes no island")
	}
}

func TestStructureRefusals(t *testing.T) {
	all := structureChain(structureOn(t, structureGrid, false))
	labels, one := all["regions.region"], func(args stagetest.Args) []stagetest.Row { return []stagetest.Row{{ID: 1, Args: args}} }
	for _, c := range []struct {
		def  stage.Definition
		args stagetest.Args
		want string
	}{
		{regionsV1, stagetest.Args{"region": []stagetest.Row{{ID: 1 << 31, Args: stagetest.Args{"name": "a"}}}}, "becomes a label"},
		{subregionsV1, stagetest.Args{"subregion": one(stagetest.Args{"name": "a", "regions": []int{1}})}, "set region"},
		{heightGroupsV1, stagetest.Args{"subregion": labels, "cell": labels, "group": one(stagetest.Args{"range": []fixed.Length{2, 1}})}, "lower first"},
		{cornerHeightsV1, stagetest.Args{"low": all["support.height"], "high": all["support.height"], "size": fixed.Metre}, "larger size"},
		{supportV1, stagetest.Args{"corners": cornersOf(all)[1:]}, "square lattice"},
		{supportV1, stagetest.Args{"corners": []latticeCorner{}}, "square lattice"},
		{landformsV1, stagetest.Args{"coast": one(stagetest.Args{"points": [][]fixed.Length{{1, 1}, {1, 1}}})}, "one place"},
	} {
		if _, err := stagetest.Run(t, c.def, stagetest.Case{Grid: structureGrid, Args: c.args}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.def.Schema.Name, err, c.want)
		}
	}
}
