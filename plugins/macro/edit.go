package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

// edit is what the operators share: each works out a new ground, and the old one moves toward it.
type edit struct {
	out, ground   field.Height
	strength      fixed.Ratio // within ±100
	mask, protect field.Mask  // optional
}

// run has target write each row as it would be at full strength.
func (e edit) run(ctx context.Context, env *stage.Env, target func(row int, out, ground []int32)) error {
	const bits = 20
	strength := e.strength.Of(1 << bits)
	return kernel.Rows(ctx, env, e.out.Rows, func(row int) {
		out, ground, mask := e.out.Row(row), e.ground.Row(row), kernel.Row(e.mask.Raster, row)
		target(row, out, ground)
		if mask != nil || e.strength != fixed.One {
			for i, h := range ground {
				change := fixed.RoundShift((int64(out[i])-int64(h))*strength, bits)
				out[i] = kernel.Height(int64(h) + kernel.Scale(change, kernel.At(mask, i, kernel.One)))
			}
		}
		kernel.Protect(out, ground, kernel.Row(e.protect.Raster, row))
	})
}
