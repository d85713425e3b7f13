package macro

import (
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

// At 59.5° north a cell is 0.5086 times as wide as it is deep, so this plane rises equally both ways.
func TestImportKeepsTheTrueShapeOfCellsInDegrees(t *testing.T) {
	file := hgt(9, func(col, row int) int { return 254*col + 500*row })
	out := stagetest.Check(t, importV1, stagetest.Case{Grid: field.Grid{Cols: 21, Rows: 21, Spacing: 100}, Args: stagetest.Args{"path": file, "latitude": "N59"}})
	h := heightsOf(out)
	if east, south := h[20]-h[0], h[420]-h[0]; east != 2032_000 || max(east-south, south-east) > 5000 || h[220] != 3016_000 {
		t.Errorf("it rises %d mm eastward and %d southward, and its middle is at %d", east, south, h[220])
	}
	if len(out.Warnings) != 1 || !strings.Contains(out.Warnings[0], "49% of its depth") {
		t.Errorf("got %q", out.Warnings)
	}
}

func TestImportedMasks(t *testing.T) {
	const full = field.MaskOne
	grid, file := field.Grid{Cols: 2, Rows: 2, Spacing: 100}, stage.Asset("ncols 2 nrows 2 0.25 nan 1 7")
	for _, c := range []struct {
		def    stage.Definition
		output string
		file   stage.Asset
		want   []uint16
	}{
		{importV1, "real", file, []uint16{full, 0, full, full}},
		{importMaskV1, "mask", file, []uint16{full / 4, 0, full, full}},
		{importMaskV1, "mask", stage.Asset("\x00\x00\x00\x80\xff\xff\x00\x40"), []uint16{0, full / 2, full, full / 4}},
	} {
		out := stagetest.Check(t, c.def, stagetest.Case{Grid: grid, Args: stagetest.Args{"path": c.file}})
		if got := field.Samples[uint16](out.Outputs[c.output].Data); !slices.Equal(got, c.want) {
			t.Errorf("%q gives the %s %v", c.file, c.output, got)
		}
	}
}
