package macro

import (
	"context"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/offsets"
	"github.com/pcgd/pcgd/stage"
)

var offsetsV1 = stage.Define[offsetsStage](stage.Info{
	Name: "offsets", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Adds hand work to the ground, from a file that pcgd export --format offsets wrote. The domain must be the file's, or every n-th sample of it.",
})

type offsetsStage struct {
	Ground field.Height `input:"height,main" doc:"The ground that was edited."`
	File   stage.Asset  `param:"path" doc:"The offset file. Its content enters the digests, and its path does not."`
	Height field.Height `output:"height" doc:"The ground with the offsets."`
}

func (s *offsetsStage) Run(ctx context.Context, env *stage.Env) error {
	file, err := offsets.Parse(s.File)
	if err != nil {
		return err
	}
	if !file.Fits(env.Domain) {
		return fmt.Errorf("the offsets are for %v, and the domain is %v; use the domain that was edited", file.Grid, env.Domain)
	}
	copy(s.Height.Values, s.Ground.Values)
	return file.AddTo(ctx, s.Height.Raster)
}
