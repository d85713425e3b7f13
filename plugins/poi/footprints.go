package poi

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
)

var footprintsV1 = stage.Define[footprintsStage](stage.Info{
	Name: "footprints", Version: 1,
	Doc: "Masks of a layout's platforms and roads, for painting them and for keeping scatter off them. It can run at a coarse resolution.",
})

type footprintsStage struct {
	Stamps   []layout.Stamp `input:"stamps" doc:"From poi/layout@1."`
	Routes   []layout.Route `input:"routes" doc:"From poi/layout@1."`
	Verge    fixed.Length   `param:"verge" default:"2" min:"0" max:"200" doc:"How far beyond them the ground is cleared. It is never less than a sample and a half, so that it covers them between samples too."`
	Cleared  field.Mask     `output:"cleared" doc:"1 on platforms, roads and verges, fading over as far again. Give it to scatter as exclude."`
	Paved    field.Mask     `output:"paved,optional" doc:"Platforms and roads together, fading across one sample at their edges."`
	Road     field.Mask     `output:"road,optional" doc:"Roads and entrances alone. A road runs to the middle of its platform."`
	Platform field.Mask     `output:"platform,optional" doc:"Platforms alone."`
}

func (s *footprintsStage) Run(ctx context.Context, env *stage.Env) error {
	g := env.Window.Grid
	verge := max(s.Verge, overhang(g))
	w, err := newWorks(g, s.Stamps, s.Routes, 0, 2*verge, 0)
	if err != nil {
		return err
	}
	fade, edge := kernel.NewRamp(2*verge, verge), kernel.NewRamp(g.Spacing/2+1, -g.Spacing/2)
	return kernel.Bands(ctx, env, g.Rows, func(first, end int) {
		shapes := append(inBand(w.stamps, first, end), inBand(w.stretches, first, end)...)
		for row := first; row < end && ctx.Err() == nil; row++ {
			cleared, paved, road, platform := s.Cleared.Row(row), kernel.Row(s.Paved.Raster, row), kernel.Row(s.Road.Raster, row), kernel.Row(s.Platform.Raster, row)
			for _, line := range [][]uint16{cleared, paved, road, platform} {
				clear(line)
			}
			for _, shape := range shapes {
				own := road
				if shape.kind == layout.Transition {
					continue
				} else if shape.kind == layout.Platform {
					own = platform
				}
				for col, at := range w.along(shape, row, shape.radius+2*verge) {
					cleared[col] = max(cleared[col], fade.Linear(int64(at.outside-shape.radius)))
					paint := edge.Linear(int64(at.outside - shape.radius))
					if at.outside == 0 {
						paint = kernel.One
					}
					for _, line := range [2][]uint16{paved, own} {
						if line != nil {
							line[col] = max(line[col], paint)
						}
					}
				}
			}
		}
	})
}
