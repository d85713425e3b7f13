// Drift is a plugin whose builds can disagree under one name and version, as a port to another platform might.
package main

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/serve"
)

// faulty is set by the linker.
var faulty string

type settle struct {
	In  field.Height `input:"height,main" doc:"The ground."`
	Out field.Height `output:"height" doc:"The same ground."`
}

func (s *settle) Run(context.Context, *stage.Env) error {
	if copy(s.Out.Values, s.In.Values); faulty != "" {
		s.Out.Row(s.Out.Rows / 2)[s.Out.Cols/2] += 100_000
	}
	return nil
}

func main() {
	info := stage.Info{Name: "settle", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise}, Doc: "Copies the ground."}
	serve.Main(&stage.Plugin{Name: "drift", Version: "1", Stages: []stage.Definition{stage.Define[settle](info)}})
}
