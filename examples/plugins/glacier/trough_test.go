package main

import (
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage/stagetest"
)

func TestTheGroundIsCutToTheLowestBowl(t *testing.T) {
	grid := field.Grid{Cols: 41, Rows: 29, Spacing: 2 * fixed.Metre}
	for seed := range uint64(10) {
		random := fixed.Stream{Seed: seed}
		height := func(col, row int) int32 { return int32(random.At(int32(col), int32(row), 0, 0)[0] % 90_000) }
		icy := func(col, row int) bool { return random.At(int32(col), int32(row), 0, 0)[1]%100 < uint32(seed*seed) }
		flow := stagetest.Mask(grid, func(col, row int) uint16 {
			if icy(col, row) {
				return field.MaskOne
			}
			return 0
		})
		// 10 m up at 20 m from the middle is 100 mm for each square of samples.
		got := stagetest.Check(t, troughV1, stagetest.Case{Grid: grid, Args: stagetest.Args{
			"height": stagetest.Heights(grid, height), "flow": flow,
			"width": 40 * fixed.Metre, "wall": 10 * fixed.Metre, "depth": 3 * fixed.Metre, "shoulder": fixed.Length(0),
		}})
		for i, h := range field.View[int32](got.Outputs["height"]).Values {
			col, row := i%grid.Cols, i/grid.Cols
			want := height(col, row)
			for j := range grid.Len() {
				if c, r := j%grid.Cols, j/grid.Cols; icy(c, r) {
					want = min(want, height(c, r)-3000+int32(100*((c-col)*(c-col)+(r-row)*(r-row))))
				}
			}
			if h != want {
				t.Fatalf("seed %d: sample (%d, %d) is %d mm, and a search of every bowl gives %d", seed, col, row, h, want)
			}
		}
	}
}
