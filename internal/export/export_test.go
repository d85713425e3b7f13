package export

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A 3 × 2 map over two tiles, in which any flip, turn or swap of bytes shows. A code is 2 mm,
// so the third height is not one that a code stands for.
var (
	heights = []int32{-1000, -998, -485, 130_070, 79_000, 1000}
	codes   = []uint16{0, 1, 258, 65535, 40_000, 1000}
	decoded = []int32{-1000, -998, -484, 130_070, 79_000, 1000}
	flow    = []uint8{1, 2, 4, 128, 0, 64}
	mask    = []uint16{0, 1, 2, field.MaskOne, field.MaskOne / 2, 300}
)

func lopsided(t *testing.T) *world.Reader {
	grid := field.Grid{Cols: 3, Rows: 2, Spacing: 1000}
	parts := world.Parts{
		Plan: &stagegraph.Plan{
			Version: 1, Owners: []string{"o"}, Domain: stagegraph.Domain{Grid: grid, Tile: 1},
			Stages: []stagegraph.Stage{{ID: 1, Uses: stagegraph.Uses{Plugin: "p", Type: "t", Version: 1}, Owner: "o", Step: 1}},
		},
		Ground: field.Raster[int32]{Grid: grid, Values: heights}, Range: stagegraph.Range{Min: -1000, Max: 130_070},
		Others: []stage.Named{
			{Name: "exact", Field: field.Field{Kind: field.KindHeight, Grid: grid, Data: field.Bytes(heights)}},
			{Name: "flow", Field: field.Field{Kind: field.KindDirection, Grid: grid, Data: flow}},
			{Name: "mask", Field: field.Field{Kind: field.KindMask, Grid: grid, Data: field.Bytes(mask)}},
			{Name: "sites", Field: field.Field{Kind: field.KindRecords, Data: field.Table{Columns: []field.Column{{Type: field.IntColumn}}}.Encode()}},
		},
	}
	for _, name := range []string{"exact", "flow", "height", "mask", "sites"} {
		parts.Plan.Outputs = append(parts.Plan.Outputs, stagegraph.Binding{Name: name, Link: stage.Link{Stage: 1, Output: name}})
	}
	w, err := world.New(t.Context(), 1, parts)
	check(t, err)
	dir := t.TempDir()
	check(t, w.Save(t.Context(), dir, world.SaveOptions{}))
	r, err := world.Open(dir)
	check(t, err)
	t.Cleanup(func() { check(t, r.Close()) })
	return r
}

func export(t *testing.T, r *world.Reader, name, format string) ([]byte, File) {
	t.Helper()
	f, err := Prepare(t.Context(), Generated(r), name, format)
	check(t, err)
	var out bytes.Buffer
	check(t, f.Write(&out))
	return out.Bytes(), f
}

func encoded(order binary.ByteOrder, samples any) []byte {
	data, _ := binary.Append(nil, order, samples)
	return data
}

func TestSixteenBitFormats(t *testing.T) {
	r := lopsided(t)
	for name, want := range map[string][]uint16{"height": codes, "exact": codes, "mask": {0, 2, 4, 65535, 32768, 600}} {
		data, f := export(t, r, name, "r16")
		if !bytes.Equal(data, encoded(binary.LittleEndian, want)) || (f.Range == nil) != (name == "mask") || f.Range != nil && *f.Range != r.Range {
			t.Errorf("%s as r16: got %x over %v", name, data, f.Range)
		}
		data, _ = export(t, r, name, "png16")
		picture, err := png.Decode(bytes.NewReader(data))
		check(t, err)
		if grey, ok := picture.(*image.Gray16); !ok || grey.Rect.Dx() != 3 || !bytes.Equal(grey.Pix, encoded(binary.BigEndian, want)) {
			t.Errorf("%s as png16: got %v", name, picture)
		}
	}
}

var arrays = []struct {
	name, descr string
	values      any
}{{"height", "<i4", decoded}, {"exact", "<i4", heights}, {"mask", "<u2", mask}, {"flow", "|u1", flow}}

func TestNPY(t *testing.T) {
	r := lopsided(t)
	for _, a := range arrays {
		header := fmt.Sprintf("\x93NUMPY\x01\x00\x76\x00%-117s\n", "{'descr': '"+a.descr+"', 'fortran_order': False, 'shape': (2, 3), }")
		if got, _ := export(t, r, a.name, "npy"); string(got) != header+string(encoded(binary.LittleEndian, a.values)) {
			t.Errorf("%s: got %q", a.name, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	r := lopsided(t)
	for _, c := range [][3]string{{"flow", "r16", "use --format npy"}, {"sites", "npy", "holds records"}, {"sites", "png16", "holds records"}, {"masks", "npy", `"mask"`}, {"height", "tiff", "no format"}} {
		if _, err := Prepare(t.Context(), Generated(r), c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: got %v", c, err)
		}
	}
}

// tool returns the first of some programs that runs with the given arguments.
func tool(t *testing.T, names []string, args ...string) string {
	i := slices.IndexFunc(names, func(name string) bool { return exec.CommandContext(t.Context(), name, args...).Run() == nil })
	if i < 0 && os.Getenv("PCGD_TEST_ALL") == "" {
		t.Skipf("none of %q runs with %q", names, args)
	} else if i < 0 {
		t.Fatalf("none of %q runs with %q", names, args)
	}
	return names[i]
}

func TestNumPyReadsTheArrays(t *testing.T) {
	python, r := tool(t, []string{"python3", "/usr/bin/python3"}, "-c", "import numpy"), lopsided(t)
	args, want := []string{"-c", "import numpy, sys\nfor a in map(numpy.load, sys.argv[1:]): print(a.dtype.str, a.shape, [*a[0].tolist(), *a[1].tolist()])"}, ""
	for _, a := range arrays {
		data, _ := export(t, r, a.name, "npy")
		path := filepath.Join(t.TempDir(), "a.npy")
		check(t, os.WriteFile(path, data, 0o600))
		args, want = append(args, path), want+fmt.Sprintln(a.descr, "(2 3)", a.values)
	}
	out, err := exec.CommandContext(t.Context(), python, args...).CombinedOutput()
	if got := strings.NewReplacer(",", "", "\r", "").Replace(string(out)); err != nil || got != want {
		t.Errorf("got %v and\n%swant\n%s", err, got, want)
	}
}

func TestGDALReadsTheImages(t *testing.T) {
	translate, r := tool(t, []string{"gdal_translate"}, "--version"), lopsided(t)
	for _, format := range []string{"png16", "r16"} {
		dir := t.TempDir()
		data, _ := export(t, r, "height", format)
		check(t, os.WriteFile(filepath.Join(dir, "map."+format), data, 0o600))
		if format == "r16" {
			check(t, os.WriteFile(filepath.Join(dir, "map.hdr"), []byte("ENVI\nsamples = 3\nlines = 2\nbands = 1\ndata type = 12\nbyte order = 0\ninterleave = bsq\n"), 0o600))
		}
		out, err := exec.CommandContext(t.Context(), translate, "-q", "-of", "XYZ", filepath.Join(dir, "map."+format), "/vsistdout/").Output()
		var want []string
		for i, code := range codes {
			want = append(want, fmt.Sprint(i%3, ".5"), fmt.Sprint(i/3, ".5"), fmt.Sprint(code))
		}
		if err != nil || !slices.Equal(strings.Fields(string(out)), want) {
			t.Errorf("%s: got %v and\n%s", format, err, out)
		}
	}
}
