package volume

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

var footprintsV1 = stage.Define[footprintsStage](stage.Info{
	Name: "footprints", Version: 1, Scratch: 6,
	Doc: "Where a volume breaks the surface: where it takes the ground away, buries it or hangs over it. Use it to keep trees off mouths and arches.",
})

type footprintsStage struct {
	Density []ops.Operator `input:"density" doc:"The final volume."`
	Ground  field.Height   `input:"height" doc:"The final ground."`
	Margin  fixed.Length   `param:"margin" default:"3" min:"0" max:"30" doc:"How far the mask reaches beyond the breaks at full strength. It fades over as far again."`
	Mask    field.Mask     `output:"mask" doc:"1 on and about the breaks."`
}

const (
	// leeway is how far the surface may move without breaking.
	leeway = metre / 2
	// canopy is how high over the ground rock still counts.
	canopy = 32 * metre
)

func (s *footprintsStage) Run(ctx context.Context, env *stage.Env) error {
	env.Phase(0, 10)
	f, err := fieldOver(ctx, env, s.Density, changesRock, s.Ground, exactly)
	if err != nil {
		return err
	}
	g := s.Mask.Grid
	broken := make([]bool, g.Cols*g.Rows)
	env.Phase(10, 90)
	err = env.Parallel(ctx, g.Rows, func(_, row int) error {
		for col, h := range s.Ground.Row(row) {
			broken[row*g.Cols+col] = breaks(f, point{g.X + fixed.Length(col)*g.Spacing, fixed.Length(h), g.Z + fixed.Length(row)*g.Spacing})
		}
		return nil
	})
	if err != nil {
		return err
	}
	env.Phase(90, 100)
	return s.spread(ctx, env, broken)
}

func breaks(f *volume.Field, at point) bool {
	at = snapped(at)
	var ground world.Ground
	if at.y, ground = f.Ground().Height(at.x, at.z); ground == world.GroundAbsent {
		return false
	}
	under, over := sampleAt(at.up(-leeway)), volume.Box{Min: sampleAt(at.up(leeway)), Max: sampleAt(at.up(canopy))}
	switch {
	case f.Plain(volume.Box{Min: under, Max: over.Max}):
		return false
	case f.Classify(volume.Box{Min: under, Max: under}) != volume.Solid && f.Density(under) <= 0:
		return true
	}
	return holdsRock(f, over)
}

// holdsRock halves a column until each part is certain, so that open air is never evaluated.
func holdsRock(f *volume.Field, column volume.Box) bool {
	if class := f.Classify(column); class != volume.Uncertain {
		return class == volume.Solid
	}
	if column.Min == column.Max {
		return f.Density(column.Min) > 0
	}
	lower, upper := column, column
	lower.Max.Y = (column.Min.Y + column.Max.Y) >> 1
	upper.Min.Y = lower.Max.Y + 1
	return holdsRock(f, lower) || holdsRock(f, upper)
}

// spread writes the mask from each sample's distance to the nearest break, found down the columns and then along each row.
func (s *footprintsStage) spread(ctx context.Context, env *stage.Env, broken []bool) error {
	g, fade := s.Mask.Grid, kernel.NewRamp(s.Margin, 2*s.Margin+1)
	reach := int(min(2*s.Margin/g.Spacing, field.MaxSide))
	return env.Parallel(ctx, g.Rows, func(_, row int) error {
		out := s.Mask.Row(row)
		clear(out)
		for col := range g.Cols {
			down := 0
			for down <= reach && !broken[max(row-down, 0)*g.Cols+col] && !broken[min(row+down, g.Rows-1)*g.Cols+col] {
				down++
			}
			for to := max(col-reach, 0); down <= reach && to <= min(col+reach, g.Cols-1); to++ {
				out[to] = max(out[to], kernel.One-fade.Smooth(int64(fixed.Hypot(fixed.Length(to-col)*g.Spacing, fixed.Length(down)*g.Spacing))))
			}
		}
		return nil
	})
}
