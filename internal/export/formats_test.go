package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/gridjson"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/world"
)

func saved(t *testing.T, r *world.Reader, name, format string) string {
	data, _ := export(t, r, name, format)
	path := filepath.Join(t.TempDir(), name+extensions[format])
	check(t, os.WriteFile(path, data, 0o600))
	return path
}

func TestOutsideReadersGetRealQuantities(t *testing.T) {
	r := lopsided(t)
	for _, format := range []string{"geotiff", "asc", "exr"} {
		for name, want := range map[string]func(i int) float64{
			"height": func(i int) float64 { return float64(decoded[i]) / 1000 },
			"mask":   func(i int) float64 { return float64(mask[i]) / field.MaskOne },
			"flow":   func(i int) float64 { return float64(flow[i]) },
		} {
			p := readOutside(t, saved(t, r, name, format))
			for i := range 6 {
				if p.cols != 3 || math.Abs(p.at(0, i%3, i/3)-want(i)) > 1e-5 {
					t.Fatalf("%s as %s: got %v", name, format, p)
				}
			}
		}
	}
}

func TestGDALPlacesEachSample(t *testing.T) {
	r, snapshot := hillside(t, 7, 4, 1)
	for _, format := range []string{"geotiff", "asc"} {
		out, err := exec.CommandContext(t.Context(), installed(t, "gdal_translate"), "-q", "-of", "XYZ", saved(t, r, "height", format), "/vsistdout/").Output()
		check(t, err)
		in := bytes.NewReader(out)
		for range 7 * 4 {
			var east, north, up float64
			_, err := fmt.Fscan(in, &east, &north, &up)
			check(t, err)
			if want, ground := snapshot.Height(fixed.Length(1000*east), fixed.Length(-1000*north)); ground == world.GroundAbsent || math.Round(1000*up) != float64(want) {
				t.Fatalf("%s has %v at %v, %v, where the world has %v", format, up, east, north, want)
			}
		}
	}
}

func TestADeepPitIsNoVoid(t *testing.T) {
	var out bytes.Buffer
	pit := filled[int32](field.KindHeight, field.Grid{Cols: 2, Rows: 2, Spacing: 1}, func(int, int) int { return -9_999_000 })
	check(t, writeASC(&out, measure(pit), window{cols: 2, rows: 2}))
	if !strings.Contains(out.String(), "NODATA_value -99999\n-9999.000 ") {
		t.Errorf("got %s", &out)
	}
}

func TestNormalsLeanDownhill(t *testing.T) {
	r, _ := hillside(t, 40, 30, 3)
	// At column 20 and row 10 the ground rises to the east and to the south.
	east, south := 3*(300+10)/2000.0, 3*(110+20)/2000.0
	length := math.Sqrt(east*east + south*south + 1)
	for format, green := range map[string]float64{"normal": south, "normal-dx": -south} {
		p := readOutside(t, saved(t, r, "height", format))
		for band, want := range []float64{-east, green, 1} {
			if got := p.at(band, 20, 10); math.Abs(got-127.5*(1+want/length)) > 0.6 {
				t.Errorf("%s: band %d is %v", format, band, got)
			}
		}
	}
	if _, err := Prepare(t.Context(), Generated(r), "rock", "normal"); err == nil || !strings.Contains(err.Error(), "only heights") {
		t.Errorf("got %v", err)
	}
}

func TestTilesArePartsOfTheWholeWithSharedBorders(t *testing.T) {
	r, _ := hillside(t, 12, 9, 5)
	for _, format := range []string{"png16", "geotiff", "asc", "exr", "normal"} {
		_, file := export(t, r, "height", format)
		folder, err := file.Tiled("height", 7)
		check(t, err)
		dir, whole := t.TempDir(), readOutside(t, saved(t, r, "height", format))
		check(t, folder.Write(t.Context(), dir))
		var index struct {
			Tiles []struct {
				File string
				Tile [2]int
				gridjson.Placement
			}
		}
		check(t, json.Unmarshal(content(t, dir, "tiles.json"), &index))
		if len(index.Tiles) != 4 || index.Tiles[3].Samples != [2]int{6, 3} || index.Tiles[3].Origin != [2]fixed.Length{4000, 32_000} {
			t.Fatalf("got %v", index)
		}
		for _, tile := range index.Tiles {
			p := readOutside(t, filepath.Join(dir, tile.File))
			for i := range p.values {
				band, col, row := i/(p.cols*p.rows), i%p.cols, i/p.cols%p.rows
				if [2]int{p.cols, p.rows} != tile.Samples || p.at(band, col, row) != whole.at(band, 6*tile.Tile[0]+col, 6*tile.Tile[1]+row) {
					t.Fatalf("%s differs at %d, %d", tile.File, col, row)
				}
			}
		}
	}
}

func TestOBJHasTheWorldsSolidCellsFacingUp(t *testing.T) {
	_, snapshot := hillside(t, 70, 50, 1)
	var out bytes.Buffer
	_, err := Meshes{Snapshot: snapshot, Tiles: snapshot.Coords(), Options: meshing.Options{Detail: meshing.Everywhere(meshing.Detail{Step: 1})}}.WriteOBJ(t.Context(), &out)
	check(t, err)
	vertices, area := [][3]float64{{}}, 0.0
	for line := range strings.Lines(out.String()) {
		var v [3]float64
		var a, b, c, normal int
		if _, err := fmt.Sscanf(line, "v %f %f %f", &v[0], &v[1], &v[2]); err == nil {
			if want, _ := snapshot.Height(fixed.Length(1000*v[0]), fixed.Length(1000*v[2])); math.Round(1000*v[1]) != float64(want) {
				t.Fatalf("%s is not at %v", line, want)
			}
			vertices = append(vertices, v)
		} else if _, err := fmt.Sscanf(line, "f %d//%d %d//%d %d//%d", &a, &normal, &b, &normal, &c, &normal); err == nil {
			p, q, r := vertices[a], vertices[b], vertices[c]
			area += ((q[2]-p[2])*(r[0]-p[0]) - (q[0]-p[0])*(r[2]-p[2])) / 2
		}
	}
	for i := range 69 * 49 {
		if !snapshot.Hole(field.Sample{Col: i % 69, Row: i / 69}) {
			area -= 4
		}
	}
	if area != 0 {
		t.Errorf("the area that faces up is off by %v m²", area)
	}
}
