package surface

import (
	"fmt"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage/stagetest"
)

var world = field.Grid{Cols: 2049, Rows: 2049, Spacing: m}

func BenchmarkSixMaterials(b *testing.B) {
	damp := stagetest.Mask(world, func(col, row int) uint16 { return uint16((col + row) % 512 * 64) })
	var table rows
	for i, rule := range []args{
		{}, {"mask": damp}, {"cover": fixed.One / 3}, {"slope": [2]fixed.Angle{20 * deg, 90 * deg}},
		{"slope": [2]fixed.Angle{38 * deg, 90 * deg}}, {"height": [2]fixed.Length{150 * m, 999 * m}},
	} {
		rule["name"] = fmt.Sprint("m", i)
		table = append(table, stagetest.Row{ID: uint32(i + 1), Args: rule})
	}
	c := stagetest.Case{Grid: world, Args: args{"height": land(world, hills), "material": table}}
	for b.Loop() {
		if _, err := stagetest.Run(b, materialsV1, c); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkScatter(b *testing.B) {
	c := stagetest.Case{Grid: world, Args: args{"height": land(world, hills), "species": rows{
		{ID: 1, Args: args{"asset": "pine"}},
		{ID: 2, Args: args{"asset": "bush", "spacing": 3 * m, "density": fixed.One / 4}},
		{ID: 3, Args: args{"asset": "rock", "density": fixed.One / 5}},
	}}}
	for b.Loop() {
		out, err := stagetest.Run(b, scatterV1, c)
		if err != nil {
			b.Fatal(err)
		}
		table, _ := field.ParseTable(out.Outputs["instances"].Data)
		b.ReportMetric(float64(table.Rows), "instances")
	}
}
