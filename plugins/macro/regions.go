package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/territory"
	"github.com/pcgd/pcgd/stage"
)

var regionsV1 = stage.Define[regionsStage](stage.Info{
	Name: "regions", Version: 1, Scratch: 6, Reach: stage.Reach{Extent: stage.Stencil, Param: "blend"},
	Doc: "Divides the world into irregular cells and gives each to a region, drawn by weight. " +
		"Adding or reweighting a region moves cells only to or from that region. A resolution of a few metres is enough.",
})

type regionRow struct {
	ID     uint32
	Name   string      `param:"name" doc:"The name of the region's mask."`
	Weight fixed.Ratio `param:"weight" default:"1" min:"0" max:"10000" doc:"Its share of the cells, against the other weights."`
	Mask   field.Mask  `output:"mask,optional" doc:"The region, blended over its borders."`
}

type regionsStage struct {
	Size         fixed.Length `param:"size" default:"800" min:"1" max:"100000" doc:"The mean width of a cell."`
	Jitter       fixed.Ratio  `param:"jitter" default:"0.9" min:"0" max:"1" doc:"How far cells stray from a square lattice."`
	Irregularity fixed.Ratio  `param:"irregularity" default:"0.5" min:"0" max:"1" doc:"How much borders wander. At 0 they are straight; near 1 they shed islands."`
	Blend        fixed.Length `param:"blend" default:"80" min:"0" max:"10000" doc:"How far the masks fade on each side of a border."`
	Regions      []regionRow  `param:"region" doc:"The regions. A row's id is its label."`
	Region       field.Label  `output:"region" doc:"The id of the region that owns each sample, or 0 if none has any weight."`
	Cell         field.Label  `output:"cell,optional" doc:"A number for each cell, which follows from its place."`
	Border       field.Mask   `output:"border,optional" doc:"1 where two regions meet, fading to 0 over the blend."`
}

func (s *regionsStage) Run(ctx context.Context, env *stage.Env) error {
	o := ownership{cells: territory.Cells{Size: s.Size, Jitter: s.Jitter, Irregularity: s.Irregularity}, blend: s.Blend}
	for _, r := range s.Regions {
		o.table, o.masks = append(o.table, territory.Claim{ID: r.ID, Weight: r.Weight}), append(o.masks, r.Mask.Raster)
	}
	if err := o.table.Check("region"); err != nil {
		return err
	}
	return o.draw(ctx, env, s.Region, s.Cell, s.Border)
}

// ownership is what regions and subregions have in common.
type ownership struct {
	cells   territory.Cells
	table   territory.Table
	masks   []field.Raster[uint16]
	parents field.Label
	blend   fixed.Length
}

func (o ownership) draw(ctx context.Context, env *stage.Env, owner, cell field.Label, border field.Mask) error {
	if cell.Values == nil {
		cell = owner
	}
	env.Phase(0, 30)
	if err := o.cells.Draw(ctx, env, cell.Raster); err != nil {
		return err
	}
	env.Phase(30, 40)
	if err := o.table.Assign(ctx, env, owner.Raster, cell.Raster, o.parents.Raster); err != nil {
		return err
	}
	return o.table.Blend(ctx, env, o.masks, border.Raster, owner.Raster, o.blend)
}
