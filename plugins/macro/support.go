package macro

import (
	"context"
	"errors"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/resample"
	"github.com/pcgd/pcgd/stage"
)

var supportV1 = stage.Define[supportStage](stage.Info{
	Name: "support", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "The broad surface that passes through every corner: a Catmull-Rom cubic, whose slope has no creases.",
})

type supportStage struct {
	Ground       field.Height    `input:"height,main,optional" doc:"Ground to add the surface to."`
	Corners      []latticeCorner `input:"corners" doc:"The corners, from corner_heights@1."`
	Protect      field.Mask      `input:"protect,optional" doc:"Ground that must not change."`
	StrengthMask field.Mask      `input:"strength_mask,optional" doc:"Scales the strength."`
	Strength     fixed.Ratio     `param:"strength" default:"1" min:"0" max:"16" doc:"Scales the surface about height 0."`
	Height       field.Height    `output:"height" doc:"The surface, added to the ground if there is any."`
}

func (s *supportStage) Run(ctx context.Context, env *stage.Env) error {
	lattice, ok := latticeOf(s.Corners)
	if !ok {
		return errors.New("corners do not form a square lattice in rows; take them from corner_heights@1")
	}
	env.Phase(0, 60)
	err := resample.Field(ctx, env,
		field.Field{Kind: field.KindHeight, Grid: s.Height.Grid, Data: field.Bytes(s.Height.Values)},
		field.Field{Kind: field.KindHeight, Grid: lattice.Grid, Data: field.Bytes(lattice.Values)})
	if err != nil {
		return err
	}
	env.Phase(60, 100)
	return layOver(ctx, env, s.Height, s.Ground, s.Strength, s.StrengthMask, s.Protect)
}

// layOver turns relief into the ground with that relief on it, in place. The strength is at most 16.
func layOver(ctx context.Context, env *stage.Env, relief, ground field.Height, strength fixed.Ratio, strengthMask, protect field.Mask) error {
	factor := strength.Of(kernel.One)
	return kernel.Rows(ctx, env, relief.Rows, func(row int) {
		out, base, mask := relief.Row(row), kernel.Row(ground.Raster, row), kernel.Row(strengthMask.Raster, row)
		for i, h := range out {
			rise := kernel.Scale(fixed.RoundShift(int64(h)*factor, kernel.MaskBits), kernel.At(mask, i, kernel.One))
			out[i] = kernel.Height(int64(kernel.At(base, i, 0)) + rise)
		}
		kernel.Protect(out, base, kernel.Row(protect.Raster, row))
	})
}

// latticeOf checks the corners, since any plugin may have written them.
func latticeOf(corners []latticeCorner) (lattice field.Raster[int32], ok bool) {
	const farthest, widest = 1 << 50, 1 << 30
	cols := slices.IndexFunc(corners, func(c latticeCorner) bool { return c.Z != corners[0].Z })
	if cols < 2 || len(corners)%cols != 0 {
		return lattice, false
	}
	g := field.Grid{X: corners[0].X, Z: corners[0].Z, Cols: cols, Rows: len(corners) / cols, Spacing: corners[1].X - corners[0].X}
	if g.Spacing <= 0 || g.Spacing > widest || min(g.X, g.Z) < -farthest || max(g.X, g.Z) > farthest {
		return lattice, false
	}
	lattice = kernel.New[int32](g)
	for i, c := range corners {
		if x, z := g.Position(field.Sample{Col: i % cols, Row: i / cols}); x != c.X || z != c.Z {
			return lattice, false
		}
		lattice.Values[i] = kernel.Height(c.Y)
	}
	return lattice, true
}
