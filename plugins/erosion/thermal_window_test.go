package erosion

import (
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

// Check compares a smaller window with the whole for any stage that says it is a stencil.
func TestThermalAgreesAcrossWindowsAwayFromTheirBorders(t *testing.T) {
	asStencil, g := thermalV1, field.Grid{X: -9000, Cols: 80, Rows: 70, Spacing: 1000}
	asStencil.Schema.Reach = stage.Reach{Extent: stage.Stencil, Param: "iterations", Times: 2}
	ground := stagetest.Heights(g, func(col, row int) int32 { return int32((col*col + 3*col*row) % 11 * 900) })
	out := stagetest.Check(t, asStencil, stagetest.Case{Grid: g, Args: stagetest.Args{"height": ground, "iterations": 6}})
	if string(out.Outputs["height"].Data) == string(ground.Data) {
		t.Error("nothing slid")
	}
}
