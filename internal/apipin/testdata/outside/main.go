// Outside is a plugin, and its tests are a game and a tool. They stand for programs that were written
// against a release: add to them, but never change a line to make it compile again.
package main

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/serve"
)

var (
	rampV1 = stage.Define[ramp](stage.Info{Name: "ramp", Version: 1, Doc: "Rises to the east.", Reach: stage.Reach{Extent: stage.Pointwise}})
	plugin = &stage.Plugin{Name: "mine", Version: "0.1", Stages: []stage.Definition{rampV1}}
)

type ramp struct {
	Grade  fixed.Ratio  `param:"grade" default:"0.25" min:"0" max:"1" doc:"Rise over run."`
	Ground field.Height `output:"height" doc:"The ramp."`
}

func (s *ramp) Run(ctx context.Context, env *stage.Env) error {
	return env.Parallel(ctx, s.Ground.Rows, func(_, row int) error {
		for col := range s.Ground.Cols {
			x, _ := s.Ground.Position(field.Sample{Col: col, Row: row})
			s.Ground.Row(row)[col] = int32(min(max(s.Grade.Of(int64(x)), -field.MaxHeight), field.MaxHeight))
		}
		return nil
	})
}

func main() { serve.Main(plugin) }
