package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var maskHeightV1 = stage.Define[maskHeightStage](stage.Info{
	Name: "mask_height", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Selects a band of heights, with soft edges. Any raster of lengths will do, such as the depth of water or of sediment.",
})

type maskHeightStage struct {
	Ground field.Height    `input:"height" doc:"The heights to select from."`
	Above  [2]fixed.Length `param:"above" default:"[-1000000, -1000000]" min:"-1000000" max:"1000000" doc:"The mask rises from 0 at the first height to 1 at the second. If they are equal, it is 1 strictly above them."`
	Below  [2]fixed.Length `param:"below" default:"[1000000, 1000000]" min:"-1000000" max:"1000000" doc:"The mask falls from 1 at the first height to 0 at the second."`
	Range  [2]fixed.Ratio  `param:"range" default:"[0, 1]" min:"0" max:"1" doc:"The mask's values outside the band and inside it."`
	Mask   field.Mask      `output:"mask" doc:"The band."`
}

func (s *maskHeightStage) Run(ctx context.Context, env *stage.Env) error {
	band, err := newSoftBand(s.Above, s.Below)
	if err != nil {
		return err
	}
	to := levelsOf(s.Range)
	return kernel.Rows(ctx, env, s.Mask.Rows, func(row int) {
		out := s.Mask.Row(row)
		for i, h := range s.Ground.Row(row) {
			out[i] = to.of(band.at(int64(h)))
		}
	})
}
