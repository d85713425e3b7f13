// Lift is a plugin that raises the ground further while there is a file PROGRAM.drift, so that one program can drift.
package main

import (
	"context"
	"os"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/serve"
)

type lift struct {
	Ground field.Height `input:"height,main" doc:"The ground."`
	Lifted field.Height `output:"height" doc:"The ground, with its first row raised."`
}

func (s *lift) Run(context.Context, *stage.Env) error {
	for row := range s.Ground.Rows {
		copy(s.Lifted.Row(row), s.Ground.Row(row))
	}
	drift, _ := os.ReadFile(os.Args[0] + ".drift")
	for col := range s.Ground.Cols {
		s.Lifted.Row(0)[col] += 5000 + int32(len(drift))
	}
	return nil
}

func main() {
	serve.Main(&stage.Plugin{Name: "lift", Version: "1", Stages: []stage.Definition{
		stage.Define[lift](stage.Info{Name: "lift", Version: 1, Doc: "Raises the first row."}),
	}})
}
