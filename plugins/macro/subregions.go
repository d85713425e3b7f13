package macro

import (
	"context"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/territory"
	"github.com/pcgd/pcgd/stage"
)

var subregionsV1 = stage.Define[subregionsStage](stage.Info{
	Name: "subregions", Version: 1, Scratch: 6, Reach: stage.Reach{Extent: stage.Stencil, Param: "blend"},
	Doc: "Divides regions into smaller irregular cells and gives each to a subregion, drawn by weight from those that its region allows. " +
		"A cell that straddles a region's border is drawn on each side, so a subregion never leaves its regions.",
})

type subregionRow struct {
	ID      uint32
	Name    string      `param:"name" doc:"The name of the subregion's mask."`
	Weight  fixed.Ratio `param:"weight" default:"1" min:"0" max:"10000" doc:"Its share of the cells, against the other weights in the same region."`
	Regions []int       `param:"regions" default:"[]" min:"0" doc:"The ids of the regions in which it may lie. Empty means any."`
	Mask    field.Mask  `output:"mask,optional" doc:"The subregion, blended over its borders."`
}

type subregionsStage struct {
	Region       field.Label    `input:"region,optional" doc:"The regions, or any other labels, to divide."`
	Size         fixed.Length   `param:"size" default:"300" min:"1" max:"100000" doc:"The mean width of a cell."`
	Jitter       fixed.Ratio    `param:"jitter" default:"0.9" min:"0" max:"1" doc:"How far cells stray from a square lattice."`
	Irregularity fixed.Ratio    `param:"irregularity" default:"0.5" min:"0" max:"1" doc:"How much borders wander. At 0 they are straight; near 1 they shed islands."`
	Blend        fixed.Length   `param:"blend" default:"40" min:"0" max:"10000" doc:"How far the masks fade on each side of a border."`
	Subregions   []subregionRow `param:"subregion" doc:"The subregions. A row's id is its label."`
	Subregion    field.Label    `output:"subregion" doc:"The id of the subregion that owns each sample, or 0 where none is allowed."`
	Cell         field.Label    `output:"cell,optional" doc:"A number for each cell, which follows from its place."`
	Border       field.Mask     `output:"border,optional" doc:"1 where two subregions meet, fading to 0 over the blend."`
}

func (s *subregionsStage) Run(ctx context.Context, env *stage.Env) error {
	o := ownership{cells: territory.Cells{Size: s.Size, Jitter: s.Jitter, Irregularity: s.Irregularity}, parents: s.Region, blend: s.Blend}
	for _, r := range s.Subregions {
		if len(r.Regions) > 0 && s.Region.Values == nil {
			return fmt.Errorf("subregion %d is limited to regions, but the stage has none; set region = stage.NAME.region", r.ID)
		}
		o.table, o.masks = append(o.table, territory.Claim{ID: r.ID, Weight: r.Weight, Within: r.Regions}), append(o.masks, r.Mask.Raster)
	}
	if err := o.table.Check("subregion"); err != nil {
		return err
	}
	return o.draw(ctx, env, s.Subregion, s.Cell, s.Border)
}
