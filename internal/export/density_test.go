package export

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

// withPit has a sphere of air, 3 m in radius, at x 5 m, y −1 m and z 4 m, whose walls are of material 2.
func withPit(t *testing.T, relief float64) Meshes {
	t.Helper()
	m := meshesOf(t, 33, 33, relief, -99, meshing.Options{}, []world.TileCoord{{X: -1, Z: -1}, {Z: -1}, {X: -1}, {}}...)
	plan, err := volume.Compile([]ops.Operator{{
		Op: ops.Subtract, Shape: ops.Ellipsoid, X: []fixed.Length{5000}, Y: []fixed.Length{-1000}, Z: []fixed.Length{4000},
		HalfX: 3000, HalfY: 3000, HalfZ: 3000, Material: 2,
	}})
	check(t, err)
	m.Options.Volume, err = meshing.Join(plan.Over(m.Snapshot, nil))
	check(t, err)
	m.Pages = m.Options.Volume.Pages()
	return m
}

// NumPy works the signs out for itself, from the closed forms of level ground and a sphere.
func TestNumPyReadsTheDensities(t *testing.T) {
	t.Parallel()
	const script = `
import io, numpy, sys
a = numpy.load(io.BytesIO(sys.stdin.buffer.read()))
y, z, x = numpy.mgrid[-70:10, -3:34, 2:37] * 250
want = numpy.minimum(-y, numpy.sqrt((x - 5000)**2 + (y + 1000)**2 + (z - 4000)**2) - 3000)
near = abs(want) < 500
print(a.dtype.str, a.shape, ((a > 0) == (want > 0))[abs(want) > 5].all(), abs(a - want)[near].max() < 20, a.max())`
	python := tool(t, []string{"python3", "/usr/bin/python3"}, "-c", "import numpy")
	var file bytes.Buffer
	box := volume.Box{Min: volume.Coord{X: 2, Y: -70, Z: -3}, Max: volume.Coord{X: 36, Y: 9, Z: 33}}
	check(t, WriteDensity(t.Context(), &file, withPit(t, 0).Options.Volume.Field(), box))
	cmd := exec.CommandContext(t.Context(), python, "-c", script)
	cmd.Stdin = &file
	if out, err := cmd.CombinedOutput(); err != nil || strings.TrimSpace(string(out)) != "<i2 (80, 37, 35) True True 4096" {
		t.Errorf("got %v and %s", err, out)
	}
}

func TestPagesHaveTheColoursOfTheirMaterials(t *testing.T) {
	t.Parallel()
	m, page := withPit(t, 0), new(meshing.Page)
	check(t, new(meshing.Mesher).BuildPage(page, volume.Coord{Y: -1}, m.Options))
	paint, seen := &Paint{span: 1, byID: map[int64]colour{2: linear(0xFF0000)}}, map[[4]byte]int{}
	for v := range page.Materials {
		x, y, z := page.Positions[3*v]-5, page.Positions[3*v+1], page.Positions[3*v+2]-4
		got := paint.pageVertex(m.Snapshot, page, v)
		if seen[got]++; y < -0.3 && got != [4]byte{255, 0, 0, 255} || x*x+z*z > 11 && got != byHeight[0].bytes() {
			t.Fatalf("the vertex at %v is %v", page.Positions[3*v:][:3], got)
		}
	}
	if len(seen) < 2 {
		t.Errorf("the colours are %v", seen)
	}
}
