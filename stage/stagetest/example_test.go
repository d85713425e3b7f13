package stagetest_test

import (
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage/stagetest"
)

// Such a field is an input in a Case's Args, which Check runs a stage on.
func ExampleHeights() {
	grid := field.Grid{Cols: 4, Rows: 2, Spacing: fixed.Metre}
	slope := stagetest.Heights(grid, func(col, _ int) int32 { return int32(col) * 700 })
	fmt.Println(field.View[int32](slope).Row(1))
	// Output: [0 700 1400 2100]
}
