package macro

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

func heightsOf(out stagetest.Outcome) []int32 {
	return field.Samples[int32](out.Outputs["height"].Data)
}

func TestNoiseDependsOnTheSeedAndTheID(t *testing.T) {
	c := stagetest.Case{Grid: field.Grid{X: -70_000, Z: -9000, Cols: 600, Rows: 300, Spacing: 500}, Seed: 1, ID: 10}
	first := heightsOf(stagetest.Check(t, noiseV1, c))
	for _, other := range []stagetest.Case{{Seed: 2, ID: 10}, {Seed: 1 + 1<<32, ID: 10}, {Seed: 1, ID: 11}} {
		other.Grid = c.Grid
		if out, err := stagetest.Run(t, noiseV1, other); err != nil || slices.Equal(heightsOf(out), first) {
			t.Errorf("seed %d and id %d give the same land, or %v", other.Seed, other.ID, err)
		}
	}
}

func TestNoiseWarnsOfOctavesFinerThanTheGrid(t *testing.T) {
	out := stagetest.Check(t, noiseV1, stagetest.Case{
		Grid: field.Grid{Cols: 40, Rows: 40, Spacing: 500}, Args: stagetest.Args{"wavelength": 4 * fixed.Metre, "octaves": 5},
	})
	if len(out.Warnings) != 1 || !strings.HasPrefix(out.Warnings[0], "from octave 5 on (0.25 m)") {
		t.Errorf("got %q", out.Warnings)
	}
}

func hgt(side int, at func(col, row int) int) (file stage.Asset) {
	for i := range side * side {
		file = binary.BigEndian.AppendUint16(file, uint16(at(i%side, i/side)))
	}
	return file
}

func TestImportCopiesOrStretchesCornerToCorner(t *testing.T) {
	file := hgt(5, func(col, row int) int { return 12*col - 120*row })
	for _, g := range []field.Grid{{Cols: 5, Rows: 5}, {Cols: 49, Rows: 49}, {Cols: 3, Rows: 3}, {X: -700, Cols: 13, Rows: 7}} {
		g.Spacing = 100
		out := stagetest.Check(t, importV1, stagetest.Case{Grid: g, Args: stagetest.Args{"path": file}})
		for i, h := range heightsOf(out) {
			if want := int32(48_000*(i%g.Cols)/(g.Cols-1) - 480_000*(i/g.Cols)/(g.Rows-1)); h != want {
				t.Fatalf("on %v, sample %d is %d, want %d", g, i, h, want)
			}
		}
		if stretched := len(out.Warnings) > 0; stretched != (g.Cols != g.Rows) {
			t.Errorf("on %v, the warnings are %q", g, out.Warnings)
		}
	}
}

func TestImportDoesNotOvershootAtACoast(t *testing.T) {
	file := hgt(8, func(col, _ int) int { return 300 * (col / 4) })
	heights := heightsOf(stagetest.Check(t, importV1, stagetest.Case{Grid: field.Grid{Cols: 60, Rows: 60, Spacing: 1}, Args: stagetest.Args{"path": file}}))
	if low, high := slices.Min(heights), slices.Max(heights); low != 0 || high != 300_000 {
		t.Errorf("the heights span %d to %d", low, high)
	}
}
