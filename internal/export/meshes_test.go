package export

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/world"
)

// meshesOf has a tile of one size at each of some places, with holes west of a column of the lattice.
func meshesOf(t *testing.T, cols, rows int, relief float64, holesBefore int, o meshing.Options, at ...world.TileCoord) Meshes {
	t.Helper()
	l := world.Lattice{X: 100, Spacing: 300, Tile: max(cols, rows) - 1}
	s, err := world.NewSnapshot(l)
	check(t, err)
	for _, c := range at {
		holes := field.Raster[uint16]{Grid: field.Grid{Cols: cols, Rows: rows, Spacing: l.Spacing}, Values: make([]uint16, cols*rows)}
		holes.X, holes.Z = l.Position(field.Sample{Col: c.X * l.Tile, Row: c.Z * l.Tile})
		heights := make([]int32, cols*rows)
		for i := range heights {
			x, z := c.X*l.Tile+i%cols, c.Z*l.Tile+i/cols
			if heights[i] = int32(relief * math.Sin(float64(x)/3) * math.Cos(float64(z)/5)); x < holesBefore {
				holes.Values[i] = field.MaskOne
			}
		}
		tile, err := world.NewTile(l, c, cols, rows, heights, world.Cover{Holes: holes})
		check(t, err)
		s, err = s.With(tile)
		check(t, err)
	}
	return Meshes{Snapshot: s, Tiles: at, Options: o}
}

func glbOf(t *testing.T, m Meshes) ([]byte, GLB) {
	t.Helper()
	file, err := m.Prepare(t.Context())
	check(t, err)
	var out bytes.Buffer
	check(t, file.Write(&out))
	if int64(out.Len()) != file.Bytes {
		t.Fatalf("wrote %d bytes after promising %d", out.Len(), file.Bytes)
	}
	return out.Bytes(), file
}

const validate = `
const validator = require('module').createRequire(process.argv[1] + '/')('gltf-validator');
validator.validateBytes(new Uint8Array(require('fs').readFileSync(0))).then(report => console.log(JSON.stringify(report)));`

type validation struct {
	Issues struct {
		NumErrors, NumWarnings int
		Messages               []map[string]any
	}
	Info struct{ TotalVertexCount, TotalTriangleCount int64 }
}

// validator runs the Khronos validator from where .ci/setup installs it.
func validator(t *testing.T) func(t *testing.T, glb []byte) validation {
	tools := os.Getenv("PCGD_TOOLS")
	if tools == "" {
		home, _ := os.UserHomeDir()
		tools = filepath.Join(home, ".cache", "pcgd-ci")
	}
	folder, _ := filepath.Abs(filepath.Join(tools, "npm"))
	node, err := exec.LookPath("node")
	if err == nil {
		_, err = os.Stat(filepath.Join(folder, "node_modules", "gltf-validator"))
	}
	if err != nil && os.Getenv("PCGD_TEST_ALL") == "" {
		t.Skipf("needs Node and gltf-validator, which .ci/setup installs: %v", err)
	}
	check(t, err)
	return func(t *testing.T, glb []byte) (v validation) {
		cmd := exec.CommandContext(t.Context(), node, "-e", validate, folder)
		cmd.Stdin, cmd.Stderr = bytes.NewReader(glb), os.Stderr
		out, err := cmd.Output()
		check(t, err)
		check(t, json.Unmarshal(out, &v))
		return v
	}
}

func TestTheKhronosValidatorPasses(t *testing.T) {
	run := validator(t)
	const none = math.MinInt32
	one, four := world.TileCoord{}, []world.TileCoord{{X: -1, Z: -1}, {Z: -1}, {X: -1}, {}}
	lod0, adaptive := meshing.Options{}, meshing.Options{Detail: meshing.Everywhere(meshing.Detail{Within: 250}), Skirt: 3000}
	mixed := meshing.Options{Detail: func(c world.TileCoord) meshing.Detail { return meshing.Detail{Step: 1 << -(c.X + c.Z)} }}
	r := lopsided(t)
	painted := Meshes{Tiles: []world.TileCoord{{}, {X: 1}}}
	var err error
	painted.Snapshot, err = r.Snapshot(t.Context(), nil)
	check(t, err)
	painted.Paint, err = ReadPaint(t.Context(), r)
	check(t, err)
	for name, m := range map[string]Meshes{
		"a world on disk":      painted,
		"2 by 2":               meshesOf(t, 2, 2, 900, none, lod0, one),
		"a volume":             withPit(t, 2000),
		"flat":                 meshesOf(t, 33, 33, 0, none, adaptive, four...),
		"adaptive with skirts": meshesOf(t, 33, 33, 2000, -20, adaptive, four...),
		"three LODs":           meshesOf(t, 30, 30, 2000, -20, mixed, four...),
		"the greatest cliffs":  meshesOf(t, 9, 9, field.MaxHeight, none, adaptive, four...),
		"far away":             meshesOf(t, 9, 9, 900, none, lod0, world.TileCoord{X: 2_000_000, Z: -2_000_000}),
		"two tiles of holes":   meshesOf(t, 9, 9, 900, 3, adaptive, four...),
		"nothing but holes":    meshesOf(t, 9, 9, 900, 99, adaptive, four...),
		"65535 vertices":       meshesOf(t, 257, 255, 900, none, lod0, one),
		"65536 vertices":       meshesOf(t, 256, 256, 900, none, lod0, one),
	} {
		t.Run(name, func(t *testing.T) {
			glb, file := glbOf(t, m)
			v := run(t, glb)
			if v.Issues.NumErrors+v.Issues.NumWarnings > 0 || v.Info.TotalVertexCount != file.Vertices || v.Info.TotalTriangleCount != file.Triangles {
				t.Errorf("%+v for %d vertices and %d triangles", v, file.Vertices, file.Triangles)
			}
		})
	}
	t.Run("it sees a bad index", func(t *testing.T) {
		glb, _ := glbOf(t, meshesOf(t, 2, 2, 900, none, lod0, one))
		if glb[len(glb)-1] = 1; run(t, glb).Issues.NumErrors == 0 {
			t.Error("no error")
		}
	})
}

// The file is read back by its own offsets, and each triangle is put where its node says.
func TestGLBPlacesTheGroundInMetres(t *testing.T) {
	r := lopsided(t)
	s, err := r.Snapshot(t.Context(), nil)
	check(t, err)
	file, err := TileGLB(t.Context(), s, world.TileCoord{X: 1}, meshing.Options{}, nil)
	check(t, err)
	var out bytes.Buffer
	check(t, file.Write(&out))
	le, glb := binary.LittleEndian, out.Bytes()
	var document struct {
		Nodes       []struct{ Translation [3]float32 }
		BufferViews []struct{ ByteOffset, ByteLength, ByteStride int }
	}
	length := le.Uint32(glb[12:])
	check(t, json.Unmarshal(glb[20:20+length], &document))
	data, vertices, indices := glb[28+length:], document.BufferViews[0], document.BufferViews[1]
	var got [][3]float32
	for i := 0; i < indices.ByteLength; i += 2 {
		position, index := document.Nodes[0].Translation, int(le.Uint16(data[indices.ByteOffset+i:]))
		for axis := range position {
			position[axis] += math.Float32frombits(le.Uint32(data[vertices.ByteOffset+index*vertices.ByteStride+4*axis:]))
		}
		got = append(got, position)
	}
	if want := "[[1 -0.998 0] [1 79 1] [2 1 1] [1 -0.998 0] [2 1 1] [2 -0.484 0]]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestTooLargeAFileIsRefusedBeforeWriting(t *testing.T) {
	m := meshesOf(t, 9, 9, 900, 0, meshing.Options{}, world.TileCoord{}, world.TileCoord{X: 1})
	_, file := glbOf(t, m)
	for limit, want := range map[int64]error{file.Bytes: nil, file.Bytes - 1: ErrTooLarge, 100: ErrTooLarge} {
		if _, err := m.prepare(t.Context(), limit); !errors.Is(err, want) {
			t.Errorf("%d bytes under a limit of %d: %v", file.Bytes, limit, err)
		}
	}
}

func TestPaintShowsMaterialsAndWater(t *testing.T) {
	g := field.Grid{Cols: 2, Rows: 2, Spacing: 300, X: 100}
	palette, err := field.Pack([]records.Material{{ID: 1, Name: "red", Colour: 0xFF0000}, {ID: 2, Name: "blue", Colour: 0x0000FF}})
	check(t, err)
	w := &world.World{Fields: []field.Field{
		{Grid: g, Data: field.Bytes([]uint16{0, field.MaskOne, 0, 0})},
		{Data: palette.Encode()},
		{Grid: g, Data: field.Bytes([]uint16{field.MaskOne, 0, field.MaskOne, 0})},
		{Grid: g, Data: field.Bytes([]int32{0, 0, 1_000_000, 0})},
	}}
	w.Outputs = []world.Output{
		{Name: "blue", Kind: field.KindMask}, {Name: "palette", Kind: field.KindRecords}, {Name: "red", Kind: field.KindMask}, {Name: "water", Kind: field.KindHeight},
	}
	var mesh meshing.Mesh
	s := meshesOf(t, 2, 2, 0, 0, meshing.Options{}, world.TileCoord{}).Snapshot
	bed := s.Tile(world.TileCoord{}).Heights()
	tile, err := world.NewTile(s.Lattice(), world.TileCoord{}, 2, 2, bed.Values, world.Cover{Water: field.View[int32](w.Fields[3]), Bed: bed})
	check(t, err)
	s, err = s.With(tile)
	check(t, err)
	check(t, new(meshing.Mesher).Build(&mesh, s, world.TileCoord{}, meshing.Options{}))
	// Red, blue, deep water, and the lowest ground with no material.
	want := [4][4]byte{{255, 0, 0, 255}, {0, 0, 255, 255}, {5, 30, 45, 255}, {22, 52, 21, 255}}
	for v, sample := range mesh.Samples {
		if got := PaintOf(w).vertex(s, world.TileCoord{}, &mesh, v); got != want[sample] {
			t.Errorf("sample %d is %v, want %v", sample, got, want[sample])
		}
	}
}
