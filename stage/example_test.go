package stage_test

import (
	"context"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
)

type lift struct {
	Ground field.Height `input:"height,main" doc:"The ground to raise."`
	Amount fixed.Length `param:"amount" default:"1" min:"0" max:"100" doc:"How far."`
	Raised field.Height `output:"height" doc:"The raised ground."`
}

func (s *lift) Run(ctx context.Context, env *stage.Env) error {
	return env.Parallel(ctx, s.Raised.Rows, func(_, row int) error {
		for col, h := range s.Ground.Row(row) {
			s.Raised.Row(row)[col] = min(h+int32(s.Amount), field.MaxHeight)
		}
		return nil
	})
}

// A stage is defined by its struct, and run here as the engine would run it.
func Example() {
	lift := stage.Define[lift](stage.Info{Name: "lift", Version: 1, Doc: "Raises the ground.", Reach: stage.Reach{Extent: stage.Pointwise}})
	plugin := &stage.Plugin{Name: "mine", Version: "0.1", Stages: []stage.Definition{lift}}

	grid := field.Grid{Cols: 2, Rows: 2, Spacing: fixed.Metre}
	heights := func(mm []int32) field.Field {
		return field.Field{Kind: field.KindHeight, Grid: grid, Data: field.Bytes(mm)}
	}
	from, raised := stage.Link{Stage: 1, Output: "height"}, make([]int32, grid.Len())
	_, err := plugin.Run(context.Background(), &stage.Request{
		Type: "lift", Version: 1, ID: 2, Domain: grid, Window: stage.Window{Grid: grid},
		Args:    stage.WithDefaults(lift.Schema.Params, stage.Args{{Name: "height", Value: from}}),
		Inputs:  []stage.Input{{Link: from, Field: heights([]int32{0, 1, 2, 3})}},
		Outputs: []stage.Named{{Name: "height", Field: heights(raised)}},
	})
	fmt.Println(raised, err)
	// Output: [1000 1001 1002 1003] <nil>
}
