package offsets

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/field"
)

const fixture = "testdata/v1.pcgoffsets"

var grid = field.Grid{Cols: 97, Rows: 81, Spacing: 1000}

func bump(col, row int) int32 { return int32(max(900-(col-80)*(col-80)-(row-70)*(row-70), 0) * -7) }

func fixtureBytes(t testing.TB) []byte {
	data, err := os.ReadFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEveryWindowGetsItsOffsets(t *testing.T) {
	sheet := NewSheet(grid)
	for i := range grid.Len() {
		if offset := bump(i%grid.Cols, i/grid.Cols); offset != 0 {
			sheet.Set(field.Sample{Col: i % grid.Cols, Row: i / grid.Cols}, offset)
		}
	}
	for _, data := range [][]byte{sheet.Bytes(), fixtureBytes(t)} {
		f, err := Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		for _, g := range []field.Grid{grid, grid.Grow(5), grid.Coarsen(7), {X: 60_000, Z: 63_000, Cols: 9, Rows: 2, Spacing: 1000}} {
			heights := field.Raster[int32]{Grid: g, Values: slices.Repeat([]int32{5}, g.Len())}
			if err := f.AddTo(t.Context(), heights); err != nil {
				t.Fatal(err)
			}
			for i, got := range heights.Values {
				x, z := g.Position(field.Sample{Col: i % g.Cols, Row: i / g.Cols})
				if want := 5 + bump(min(max(int(x/1000), 0), 96), min(max(int(z/1000), 0), 80)); got != want {
					t.Fatalf("%v: (%v, %v) is %d, want %d", g, x, z, got, want)
				}
			}
		}
		if !f.Fits(grid) || !f.Fits(grid.Coarsen(7)) || f.Fits(grid.Grow(1)) || f.Fits(field.Grid{Cols: 193, Rows: 161, Spacing: 500}) {
			t.Error("only the grid and its previews should fit")
		}
	}
}

func TestDamageIsRefused(t *testing.T) {
	data := fixtureBytes(t)
	for n := range data {
		flipped := slices.Clone(data)
		flipped[n] ^= 1
		for _, bad := range [][]byte{data[:n], flipped} {
			if _, err := Parse(bad); err == nil {
				t.Fatalf("damage at byte %d passes", n)
			}
		}
	}
}

func FuzzOffsets(f *testing.F) {
	data := fixtureBytes(f)
	f.Add(data[:len(data)-crc32.Size])
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Parse(binary.LittleEndian.AppendUint32(slices.Clip(data), crc32.ChecksumIEEE(data)))
		heights := field.Raster[int32]{Grid: grid, Values: make([]int32, grid.Len())}
		if err == nil && file.AddTo(t.Context(), heights) == nil && max(slices.Max(heights.Values), -slices.Min(heights.Values)) > field.MaxHeight {
			t.Fatal("a height is out of range")
		}
	})
}
