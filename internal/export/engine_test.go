package export

import (
	"bytes"
	"encoding/binary"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

const formula = "=1+2,\"x\""

var surfaces = []string{"clay", "moss", "rock", "sand", "snow"}

func filled[T field.Element](kind field.Kind, g field.Grid, at func(col, row int) int) field.Field {
	values := make([]T, g.Len())
	for i := range values {
		values[i] = T(at(i%g.Cols, i/g.Cols))
	}
	return field.Field{Kind: kind, Grid: g, Data: field.Bytes(values)}
}

func packed(t *testing.T, rows any) []byte {
	table, err := field.Pack(rows)
	check(t, err)
	return table.Encode()
}

// hillside rises unlike along x and z, lies off the origin, and has a pond, a hole, a coarse
// material, and a site with an entrance ahead of it at each of some samples.
func hillside(t *testing.T, cols, rows, relief int, at ...field.Sample) (*world.Reader, *world.Snapshot) {
	g := field.Grid{X: -8000, Z: 20_000, Cols: cols, Rows: rows, Spacing: 2000}
	ground := field.View[int32](filled[int32](field.KindHeight, g, func(c, r int) int { return -31_000 + relief*(300*c+110*r+c*r) }))
	span := stagegraph.Range{Min: slices.Min(ground.Values), Max: slices.Max(ground.Values)}
	var sites []layout.Site
	for i, s := range at {
		x, z := g.Position(s)
		sites = append(sites, layout.Site{
			ID: int64(i + 1), Role: layout.RolePOI, Asset: formula, X: x, Y: fixed.Length(world.Rounded(span, ground.Row(s.Row)[s.Col])), Z: z,
			Yaw: 36_870, Length: 4000, Width: 4000, EntranceX: x + 1600, EntranceZ: z + 1200,
		})
	}
	within := func(c, r, west, north, value int) int {
		if c >= west && c < west+4 && r >= north && r < north+3 {
			return value
		}
		return 0
	}
	var palette []records.Material
	others := []stage.Named{
		{Name: "con", Field: field.Field{Kind: field.KindRecords, Data: packed(t, []records.Instance{{ID: 1<<53 + 1, Asset: "@tree"}})}},
		{Name: "holes", Field: filled[uint16](field.KindMask, g, func(c, r int) int { return within(c, r, 30, 40, field.MaskOne) })},
		{Name: "water", Field: filled[int32](field.KindHeight, g, func(c, r int) int { return within(c, r, 50, 25, 1500) })},
	}
	for i, name := range surfaces {
		on := g
		if name == "snow" {
			on = g.Coarsen(2)
		}
		palette = append(palette, records.Material{ID: int64(i), Name: name})
		others = append(others, stage.Named{Name: name, Field: filled[uint16](field.KindMask, on, func(c, r int) int { return 500 + (4-i)*9*c + i*11*r })})
	}
	others = append(others, stage.Named{Name: "export", Field: field.Field{Kind: field.KindRecords, Data: packed(t, palette)}})
	slices.SortFunc(others, func(a, b stage.Named) int { return strings.Compare(a.Name, b.Name) })
	uses := stagegraph.Uses{Plugin: "p", Type: "t", Version: 1}
	plan := &stagegraph.Plan{
		Version: 1, Owners: []string{"o"}, Domain: stagegraph.Domain{Grid: g, Tile: 64},
		Stages:  []stagegraph.Stage{{ID: 1, Uses: uses, Owner: "o", Step: 1}, {ID: 2, Uses: uses, Owner: "o", Step: 2}, {ID: 3, Uses: uses, Owner: "o", Step: 1, Decides: true}},
		Outputs: []stagegraph.Binding{{Name: "height", Link: stage.Link{Stage: 1, Output: "height"}}},
	}
	for _, o := range others {
		plan.Outputs = append(plan.Outputs, stagegraph.Binding{Name: o.Name, Link: stage.Link{Stage: uint32(max(1, o.Grid.Spacing/g.Spacing)), Output: o.Name}})
	}
	slices.SortFunc(plan.Outputs, func(a, b stagegraph.Binding) int { return strings.Compare(a.Name, b.Name) })
	w, err := world.New(t.Context(), 1, world.Parts{Plan: plan, Ground: ground, Range: span, Others: others, Layout: []stagegraph.Decision{
		{Link: stage.Link{Stage: 3, Output: "pois"}, Records: packed(t, sites)},
		{Link: stage.Link{Stage: 3, Output: "routes"}, Records: packed(t, []layout.Route{{ID: 1, X: []fixed.Length{92_000, 94_000}, Y: []fixed.Length{1, 2}, Z: []fixed.Length{90_000, 98_000}}})},
	}})
	check(t, err)
	dir := t.TempDir()
	check(t, w.Save(t.Context(), dir, world.SaveOptions{}))
	r, err := world.Open(dir)
	check(t, err)
	t.Cleanup(func() { check(t, r.Close()) })
	s, err := w.Snapshot(t.Context(), nil)
	check(t, err)
	return r, s
}

func kitOf(t *testing.T, r *world.Reader, name, fit string) (Summary, string) {
	t.Helper()
	k, err := PrepareEngine(t.Context(), Generated(r), name, fit, [2]int{})
	check(t, err)
	dir := t.TempDir()
	check(t, k.Write(t.Context(), dir))
	return k.Summary, dir
}

func content(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return data
}

// picture is a file as an outside reader sees it, with its first row first.
type picture struct {
	cols, rows int
	values     []float32 // band after band
}

func (p picture) at(band, col, row int) float64 {
	return float64(p.values[(band*p.rows+row)*p.cols+col])
}

func (p picture) between(col, row float64) float64 {
	c, r := min(int(col), p.cols-2), min(int(row), p.rows-2)
	u, v := col-float64(c), row-float64(r)
	return (p.at(0, c, r)*(1-u)+p.at(0, c+1, r)*u)*(1-v) + (p.at(0, c, r+1)*(1-u)+p.at(0, c+1, r+1)*u)*v
}

// readOutside uses GDAL, or for an EXR the OpenEXR library through pfstools.
func readOutside(t *testing.T, path string) (p picture) {
	t.Helper()
	var data []byte
	if filepath.Ext(path) == ".exr" {
		out, err := exec.CommandContext(t.Context(), installed(t, "pfsinexr"), "--keep-rgb", path).Output()
		check(t, err)
		_, err = fmt.Sscanf(string(out[:32]), "PFS1\n%d %d", &p.cols, &p.rows)
		check(t, err)
		_, data, _ = bytes.Cut(out, []byte("ENDH"))
	} else {
		dir := t.TempDir()
		out, err := exec.CommandContext(t.Context(), installed(t, "gdal_translate"), "-q", "-of", "ENVI", "-ot", "Float32", "-co", "INTERLEAVE=BSQ", path, filepath.Join(dir, "p.bin")).CombinedOutput()
		if err != nil || len(out) > 0 {
			t.Fatalf("%s: %v: %s", path, err, out)
		}
		_, size, _ := strings.Cut(string(content(t, dir, "p.hdr")), "samples")
		_, err = fmt.Sscanf(size, " = %d\nlines = %d", &p.cols, &p.rows)
		check(t, err)
		data = content(t, dir, "p.bin")
	}
	p.values = make([]float32, len(data)/4)
	_, err := binary.Decode(data, binary.NativeEndian, p.values)
	check(t, err)
	return p
}

// installed finds a program without running it.
func installed(t *testing.T, name string) string {
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("PCGD_TEST_ALL") == "" {
		t.Skip(err)
	}
	check(t, err)
	return path
}

// imported does what an engine would with the settings in a part of the note. It returns the
// metres of height at two of the engine's coordinates.
func imported(t *testing.T, name, dir, section string) func(a, b float64) float64 {
	_, note, _ := strings.Cut(string(content(t, dir, NoteName)), "\n"+section+"\n")
	text := func(label string) string {
		return regexp.MustCompile(`(?m)^  ` + label + `: +(.*)`).FindStringSubmatch(note)[1]
	}
	typed := func(label string) float64 { return parsed(t, text(label)) }
	switch name {
	case "unreal":
		p := readOutside(t, filepath.Join(dir, text("Heightmap File")))
		if quads := 2 * int(parsed(t, strings.Split(text("Section Size"), "x")[0])); text("Number of Components") != fmt.Sprint(float64(p.cols-1)/float64(quads), " x ", float64(p.rows-1)/float64(quads)) {
			t.Errorf("%s components of %d quads are not %d × %d", text("Number of Components"), quads, p.cols, p.rows)
		}
		return func(x, y float64) float64 {
			code := p.between((x-typed("Location X"))/typed("Scale X"), (y-typed("Location Y"))/typed("Scale Y"))
			return (typed("Location Z") + (code-32768)/128*typed("Scale Z")) / 100
		}
	case "unity":
		raw, header := filepath.Join(t.TempDir(), "h.raw"), "ENVI\nsamples = %s\nlines = %[1]s\nbands = 1\ndata type = 12\nbyte order = 0\ninterleave = bsq\n"
		check(t, os.WriteFile(raw, content(t, dir, text("File")), 0o600))
		check(t, os.WriteFile(raw+".hdr", fmt.Appendf(nil, header, text("Resolution")), 0o600))
		p, cells := readOutside(t, raw), typed("Resolution")-1
		return func(x, z float64) float64 {
			code := p.between((x-typed("Position X"))/typed("Terrain Size X")*cells, (z-typed("Position Z"))/typed("Terrain Size Z")*cells)
			return typed("Position Y") + code/65536*typed("Terrain Size Y")
		}
	}
	p := readOutside(t, filepath.Join(dir, text("Height File Name")))
	if region := int(typed("Region Size")); p.cols%region != 0 || p.rows%region != 0 {
		t.Errorf("regions of %d do not tile %d × %d", region, p.cols, p.rows)
	}
	return func(x, z float64) float64 {
		return typed("Height Offset") + typed("Import Scale")*p.between((x-typed("Import Position X"))/typed("Vertex Spacing"), (z-typed("Import Position Y"))/typed("Vertex Spacing"))
	}
}

func parsed(t *testing.T, text string) float64 {
	t.Helper()
	v, err := strconv.ParseFloat(text, 64)
	check(t, err)
	return v
}

func rowsOf(t *testing.T, dir, name string) (rows []map[string]string) {
	lines, err := csv.NewReader(bytes.NewReader(content(t, dir, name))).ReadAll()
	check(t, err)
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, name := range lines[0] {
			row[name] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestTheNotesNumbersGiveTheWorldsHeights(t *testing.T) {
	// The second site is in the pond. A central crop would lose both.
	r, _ := hillside(t, 300, 150, 1, field.Sample{Col: 5, Row: 100}, field.Sample{Col: 51, Row: 26})
	// second is the axis that is level beside x, and turn is where +x goes along it under a quarter turn.
	for name, e := range map[string]struct {
		second, up  string
		metre, turn float64
	}{"unreal": {"y", "z", 100, 1}, "unity": {"z", "y", 1, -1}, "godot": {"z", "y", 1, -1}} {
		for fit, within := range map[string]float64{Crop: 0.00051, Pad: 0.00051, Resample: 0.004} {
			t.Run(name+"/"+fit, func(t *testing.T) {
				s, dir := kitOf(t, r, name, fit)
				note := string(content(t, dir, NoteName))
				if len(s.CutOff) > 0 || s.Exact == (fit == Resample) || strings.Contains(note, "differs from the verified tiles") == s.Exact || !strings.Contains(note, "No engine was run") {
					t.Errorf("got %+v and\n%s", s, note)
				}
				ground, sites := imported(t, name, dir, "GROUND"), rowsOf(t, dir, "layout_pois.csv")
				for i, site := range sites {
					get := func(column string) float64 { return parsed(t, site[name+"_"+column]) }
					want := parsed(t, site["y_mm"]) / 1000
					if got := ground(get("x"), get(e.second)); math.Abs(got-want) > within || math.Abs(get(e.up)/e.metre-want) > 1e-9 {
						t.Errorf("the ground is at %v under %v", got, site)
					}
					sin, cos := math.Sincos(get("yaw") * math.Pi / 180)
					if math.Hypot(get("x")+2*e.metre*cos-get("entrance_x"), get(e.second)+2*e.metre*e.turn*sin-get("entrance_"+e.second)) > 0.001*e.metre {
						t.Errorf("%v does not face its entrance", site)
					}
					if fit == Crop {
						if got := imported(t, name, dir, "WATER")(get("x"), get(e.second)); math.Abs(got-want-1.5*float64(i)) > 0.003 {
							t.Errorf("the water is at %v over ground at %v", got, want)
						}
					}
				}
				var listed struct{ POIs []map[string]any }
				check(t, json.Unmarshal(content(t, dir, "layout.json"), &listed))
				if len(sites) != 2 || listed.POIs[1][name+"_z"] != parsed(t, sites[1][name+"_z"]) || listed.POIs[1]["asset"] != formula || sites[1]["asset"] != "'"+formula {
					t.Errorf("got %v and %v", listed, sites)
				}
			})
		}
	}
}

func TestWeightsHolesAndWaterLieWhereTheWorldHasThem(t *testing.T) {
	r, snapshot := hillside(t, 140, 135, 1)
	for _, name := range Engines {
		s, dir := kitOf(t, r, name, Crop)
		pictures := map[string]picture{}
		read := func(file string) picture {
			if pictures[file].cols == 0 {
				pictures[file] = readOutside(t, filepath.Join(dir, file))
			}
			return pictures[file]
		}
		first, holes, wet := read(s.Layers[0].File), read("holes.png"), read("water_mask.png")
		position := func(p picture, col, row int) (x, z fixed.Length) {
			stretch := float64(s.Samples[0]-1) / float64(p.cols-1)
			return fixed.Length(s.Origin[0] + float64(col)*stretch*s.Spacing[0]), fixed.Length(s.Origin[1] + float64(row)*stretch*s.Spacing[1])
		}
		for i := range first.cols * first.rows {
			col, row := i%first.cols, i/first.cols
			x, z := position(first, col, row)
			shares, _ := snapshot.Materials(nil, x, z)
			var all, sum float64
			for _, share := range shares {
				all += float64(share.Weight)
			}
			for k, layer := range s.Layers {
				got := read(layer.File).at(strings.Index("RGBA", layer.Channel), col, row)
				if sum += got; math.Abs(got-255*float64(shares[k].Weight)/all) > 1.05 || layer.Material != surfaces[k] {
					t.Fatalf("%s: %v has %v at %d, %d of %v", name, layer, got, col, row, shares)
				}
			}
			x, z = position(wet, col, row)
			depth, _, _ := snapshot.Water(x, z)
			at := field.Sample{Col: int(x+8000) / 2000, Row: int(z-20_000) / 2000}
			hole, white := at.Col >= 30 && at.Col < 34 && at.Row >= 40 && at.Row < 43, holes.at(0, col, row) == 255
			if name == "unity" {
				hole, white = snapshot.Hole(at), !white
			}
			if sum != 255 || hole != white || (depth > 0) != (wet.at(0, col, row) == 255) {
				t.Fatalf("%s at %v: the sum is %v, hole %v, depth %v", name, at, sum, hole, depth)
			}
			if name == "godot" {
				bits := math.Float32bits(read("control.exr").values[i])
				weight := func(id uint32) float64 { return read(s.Layers[id].File).at(0, col, row) }
				base, overlay := weight(bits>>27), weight(bits>>22&31)
				if (bits&4 != 0) != hole || base != max(weight(0), weight(1), weight(2), weight(3), weight(4)) || math.Abs(float64(bits>>14&255)-255*overlay/(base+overlay)) > 0.501 {
					t.Fatalf("the control at %v is %032b", at, bits)
				}
			}
		}
	}
}

func TestSizes(t *testing.T) {
	for world, want := range map[[2]int]string{
		{4097, 4097}: "4033 4033 4097 4097 4096 4096", {8193, 8193}: "8129 8129 4097 4097 8192 8192", {16385, 16385}: "8129 8129 4097 4097 16384 16384",
		{8193, 1025}: "8129 1017 1025 1025 8192 1024", {2, 2}: "127 127 33 33 64 64", {1201, 601}: "1009 505 513 513 1152 512",
	} {
		var got []any
		for _, e := range []*engine{&unreal, &unity, &godot} {
			cols, rows := e.size(world[0], world[1], Crop)
			got = append(got, cols, rows)
		}
		if fmt.Sprint(got...) != want {
			t.Errorf("%v: got %v", world, got)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		side := func() int { return 2 + random.IntN(1<<random.IntN(15)) }
		e, fit := []*engine{&unreal, &unity, &godot}[random.IntN(3)], []string{Crop, Pad, Resample}[random.IntN(3)]
		if cols, rows := e.size(side(), side(), fit); !e.accepts(cols, rows) {
			t.Fatalf("%s chose %d × %d to %s", e.name, cols, rows, fit)
		}
	}
}

func TestACropKeepsAsMuchAsAnyOther(t *testing.T) {
	random, g := rand.New(rand.NewPCG(3, 4)), field.Grid{X: -50, Z: 70, Cols: 24, Rows: 19, Spacing: 10}
	for range 300 {
		var keep []keepsake
		for range random.IntN(6) {
			x, z := -50+random.Float64()*200, 70+random.Float64()*150
			keep = append(keep, keepsake{worth: 1 + random.Int64N(3), x: [2]float64{x, x + 25}, z: [2]float64{z, z + 25}})
		}
		worth := func(v view) (sum int64) {
			for _, k := range keep {
				if v.x.from <= k.x[0] && k.x[1] <= v.x.from+130 && v.z.from <= k.z[0] && k.z[1] <= v.z.from+100 {
					sum += k.worth
				}
			}
			return sum
		}
		chosen := crop(g, 14, 11, keep)
		for i := range 11 * 9 {
			if other := viewOf(window{field.Sample{Col: i % 11, Row: i / 11}, 14, 11}.of(g)); worth(other) > worth(chosen) {
				t.Fatalf("%v keeps more of %v than %v", other, keep, chosen)
			}
		}
	}
}

func TestASiteThatIsCutOffIsNamed(t *testing.T) {
	r, _ := hillside(t, 300, 150, 1, field.Sample{Col: 5, Row: 70}, field.Sample{Col: 60, Row: 70}, field.Sample{Col: 290, Row: 70})
	s, dir := kitOf(t, r, "unity", Crop)
	if sites := rowsOf(t, dir, "layout_pois.csv"); !slices.Equal(s.CutOff, []int64{3}) || sites[1]["inside"] != "true" || sites[2]["inside"] != "false" ||
		!bytes.Contains(content(t, dir, NoteName), []byte("cuts off all or part of poi 3;")) {
		t.Errorf("got %+v and %v", s, sites)
	}
	if points := rowsOf(t, dir, "layout_routes.csv"); len(points) != 2 || points[1]["z_mm"] != "98000" || points[1]["point"] != "1" {
		t.Errorf("got %v", points)
	}
	// The outputs "con" and "export" get out of the way of Windows and of the summary.
	var summary Summary
	check(t, json.Unmarshal(content(t, dir, "export.json"), &summary))
	if !slices.Contains(summary.Files, "export_2.json") || rowsOf(t, dir, "_con.csv")[0]["asset"] != "'@tree" ||
		!bytes.Contains(content(t, dir, "_con.json"), []byte(`"id":"9007199254740993"`)) {
		t.Errorf("got %v", summary.Files)
	}
}

func TestATinyLevelWorldIsPadded(t *testing.T) {
	r, _ := hillside(t, 2, 3, 0)
	for _, name := range Engines {
		s, dir := kitOf(t, r, name, Crop)
		if got := imported(t, name, dir, "GROUND")(1, 1); math.Abs(got+31) > 1e-6 || !strings.Contains(s.Warnings[0], "repeated") {
			t.Errorf("%s: got %v and %q", name, got, s.Warnings)
		}
		if _, err := PrepareEngine(t.Context(), Generated(r), name, Crop, [2]int{100, 100}); err == nil || !strings.Contains(err.Error(), "give --size") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheLargestUnrealSizeIsAcceptedAndFits(t *testing.T) {
	for world, want := range map[[2]int][2]int{{1000, 400}: {883, 379}, {257, 257}: {255, 255}, {8000, 600}: {7875, 509}, {100, 900}: {}} {
		if cols, rows := unrealLargest(world[0], world[1]); [2]int{cols, rows} != want || cols > 0 && !unreal.accepts(cols, rows) {
			t.Errorf("%v gives %d × %d, want %v", world, cols, rows, want)
		}
	}
}
