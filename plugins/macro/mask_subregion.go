package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/territory"
	"github.com/pcgd/pcgd/stage"
)

var maskSubregionV1 = stage.Define[maskSubregionStage](stage.Info{
	Name: "mask_subregion", Version: 1, Reach: stage.Reach{Extent: stage.Stencil, Param: "blend"},
	Doc: "A soft mask of the ground that has one of some labels: subregions, regions, height groups or any others.",
})

type maskSubregionStage struct {
	Subregion field.Label  `input:"subregion" doc:"The labels."`
	IDs       []int        `param:"ids" doc:"The labels to select."`
	Blend     fixed.Length `param:"blend" default:"20" min:"0" max:"10000" doc:"How far the mask fades on each side of a border."`
	Mask      field.Mask   `output:"mask" doc:"1 well inside the selected ground, a half on its border, and 0 well outside."`
}

func (s *maskSubregionStage) Run(ctx context.Context, env *stage.Env) error {
	if len(s.IDs) == 0 {
		clear(s.Mask.Values)
		return nil
	}
	return territory.Weight(ctx, env, s.Mask.Raster, s.Subregion.Raster, s.IDs, s.Blend)
}
