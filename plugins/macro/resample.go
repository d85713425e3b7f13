package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/resample"
	"github.com/pcgd/pcgd/stage"
)

var resampleV1 = stage.Define[resampleStage](stage.Info{
	Name: "resample", Version: 1, Reach: stage.Reach{Extent: stage.Stencil, Samples: 1},
	Doc: "Moves ground to this stage's resolution. Any stage does that for its inputs, but picks single samples when going coarser, " +
		"so that fine detail turns into false bumps; this one averages. Going finer, it uses the same cubic filter, once for all its readers.",
})

type resampleStage struct {
	Ground  field.Height `input:"height,main,native" doc:"The ground, at any resolution."`
	Protect field.Mask   `input:"protect,optional" doc:"Ground that is picked, not averaged."`
	Height  field.Height `output:"height" doc:"The ground at this stage's resolution."`
}

func (s *resampleStage) Run(ctx context.Context, env *stage.Env) error {
	src, dst := s.Ground, s.Height
	axis := func(offset fixed.Length) resample.Axis {
		return resample.Axis{Offset: int64(offset), Num: int64(dst.Spacing), Den: int64(src.Spacing)}
	}
	half := int(dst.Spacing / src.Spacing / 2)
	if half == 0 {
		return resample.Heights(ctx, env, dst.Raster, src.Raster, axis(dst.X-src.X), axis(dst.Z-src.Z), -field.MaxHeight, field.MaxHeight)
	}
	// A cell shrinks at an edge to stay centred, so that a ramp stays one.
	cell := func(offset fixed.Length, i, n int) (centre, reach int) {
		centre = int(min(max(fixed.RoundDiv(offset+fixed.Length(i)*dst.Spacing, src.Spacing), 0), fixed.Length(n-1)))
		return centre, min(half, centre, n-1-centre)
	}
	return env.Parallel(ctx, dst.Rows, func(_, row int) error {
		// The samples on a cell's border are shared with its neighbour, so they count half.
		z, down := cell(dst.Z-src.Z, row, src.Rows)
		out, sums := dst.Row(row), make([]int64, src.Cols)
		for r := z - down; r <= z+down; r++ {
			weight := int64(2)
			if r == z-down || r == z+down {
				weight = 1
			}
			for i, h := range src.Row(r) {
				sums[i] += weight * int64(h)
			}
		}
		for col := range out {
			x, across := cell(dst.X-src.X, col, src.Cols)
			sum := sums[x]
			if across > 0 {
				sum = 0
				for i := x - across; i < x+across; i++ {
					sum += sums[i] + sums[i+1]
				}
			}
			mean := fixed.RoundDiv(sum, int64(max(4*down, 1)*max(4*across, 1)))
			out[col] = int32(kernel.Mix(mean, int64(src.Row(z)[x]), kernel.At(s.Protect.Values, row*dst.Cols+col, 0)))
		}
		return nil
	})
}
