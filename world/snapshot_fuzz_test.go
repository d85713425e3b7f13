package world

import (
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
)

// FuzzSnapshot loads worlds of any shape and palette, with each cover at a resolution of its own.
func FuzzSnapshot(f *testing.F) {
	palette, err := field.Pack([]records.Material{{ID: 1, Name: "mud"}, {ID: 2, Name: "holes"}, {ID: 3, Name: "unkept"}})
	check(f, err)
	f.Add(uint8(21), uint8(12), uint8(1), []byte{0, 1, 3}, []byte{0, 0, 255, 127, 9}, palette.Encode())
	f.Add(uint8(0), uint8(0), uint8(0), []byte{0}, []byte{1}, palette.Encode())
	f.Fuzz(func(t *testing.T, cols, rows, tile uint8, steps, samples, palette []byte) {
		if _, err := field.ParseTable(palette); err != nil || len(steps) == 0 || len(samples) == 0 {
			return
		}
		p := bareParts(2+int(cols%32), 2+int(rows%32), 2+int(tile%16), 1)
		p.Others = []stage.Named{{Name: "materials", Field: field.Field{Kind: field.KindRecords, Data: palette}}}
		for k, name := range []string{"holes", "mud", "water"} {
			cover := field.Field{Kind: field.KindMask, Grid: p.Ground.Coarsen(1 + int(steps[k%len(steps)]%8))}
			sample := func(i int) int { return int(samples[(i+k)%len(samples)]) }
			cover.Data = field.Bytes(values(cover.Grid, func(i int) uint16 { return uint16(sample(i) * field.MaskOne / 255) }))
			if name == "water" {
				cover.Kind, cover.Data = field.KindHeight, field.Bytes(values(cover.Grid, func(i int) int32 { return int32(int8(sample(i))) * (field.MaxHeight / 128) }))
			}
			p.Others = append(p.Others, stage.Named{Name: name, Field: cover})
		}
		s, err := build(t, p).Snapshot(t.Context(), nil)
		if err != nil {
			return
		}
		for _, c := range s.Coords() {
			s.Tile(c).WaterSurface()
		}
		for i := range fixed.Length(64) {
			x, z := p.Ground.X+i*fixed.Length(p.Ground.Cols-1)*500/63, p.Ground.Z+i*37%64*fixed.Length(p.Ground.Rows-1)*500/63
			_, want := s.Height(x, z)
			_, covered := s.Materials(nil, x, z)
			if depth, _, wet := s.Water(x, z); want == GroundAbsent || covered != want || wet != want || depth < 0 {
				t.Fatalf("(%d, %d) is %v, %v by its materials, and %v by its water, which is %v deep", x, z, want, covered, wet, depth)
			}
		}
	})
}
