package macro

import (
	"context"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/territory"
	"github.com/pcgd/pcgd/stage"
)

var heightGroupsV1 = stage.Define[heightGroupsStage](stage.Info{
	Name: "height_groups", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Gives each cell a band of heights, drawn by weight from the groups that its subregion allows. " +
		"Adding or reweighting a group moves cells only to or from that group.",
})

type heightGroupRow struct {
	ID         uint32
	Range      [2]fixed.Length `param:"range" min:"-100000" max:"100000" doc:"The band's lowest and highest heights."`
	Weight     fixed.Ratio     `param:"weight" default:"1" min:"0" max:"10000" doc:"Its share of the cells, against the other weights in the same subregion."`
	Subregions []int           `param:"subregions" default:"[]" min:"0" doc:"The ids of the subregions that may draw it. Empty means any."`
}

type heightGroupsStage struct {
	Subregion field.Label      `input:"subregion" doc:"The subregions."`
	Cell      field.Label      `input:"cell" doc:"Their cells, from the same stage."`
	Groups    []heightGroupRow `param:"group" doc:"The height groups. A row's id is its label."`
	Group     field.Label      `output:"group" doc:"The id of each sample's group, or 0 where none is allowed."`
	Low       field.Height     `output:"low,optional" doc:"The bottom of the group's band, or 0 where there is no group."`
	High      field.Height     `output:"high,optional" doc:"The top of the group's band, or 0 where there is no group."`
}

func (s *heightGroupsStage) Run(ctx context.Context, env *stage.Env) error {
	var table territory.Table
	for _, g := range s.Groups {
		if g.Range[0] > g.Range[1] {
			return fmt.Errorf("group %d: range must be [lowest, highest], with the lower first", g.ID)
		}
		table = append(table, territory.Claim{ID: g.ID, Weight: g.Weight, Within: g.Subregions})
	}
	if err := table.Check("group"); err != nil {
		return err
	}
	env.Phase(0, 60)
	if err := table.Assign(ctx, env, s.Group.Raster, s.Cell.Raster, s.Subregion.Raster); err != nil {
		return err
	}
	if i := slices.Index(s.Group.Values, 0); i >= 0 {
		env.Warnf("no group allows subregion %d, so it lies at height 0; add it to a group's subregions", s.Subregion.Values[i])
	}
	env.Phase(60, 100)
	return kernel.Rows(ctx, env, s.Group.Rows, func(row int) {
		var last int32
		var band [2]fixed.Length
		low, high := kernel.Row(s.Low.Raster, row), kernel.Row(s.High.Raster, row)
		for col, id := range s.Group.Row(row) {
			if id != last {
				last, band = id, [2]fixed.Length{}
				if i := slices.IndexFunc(table, func(c territory.Claim) bool { return c.ID == uint32(id) }); i >= 0 {
					band = s.Groups[i].Range
				}
			}
			if low != nil {
				low[col] = int32(band[0])
			}
			if high != nil {
				high[col] = int32(band[1])
			}
		}
	})
}
