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
	Name: "footprints", Version: 1, Scratch: 5,
	Doc: "Where a volume breaks the surface: where it takes the ground away, buries it or hangs over it. Widened by macro/mask_distance@1, it keeps trees off mouths and arches.",
})

type footprintsStage struct {
	Density []ops.Operator `input:"density" doc:"The final volume."`
	Ground  field.Height   `input:"height" doc:"The final ground."`
	Mask    field.Mask     `output:"mask" doc:"1 where it does, and 0 elsewhere."`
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
	env.Phase(10, 100)
	return kernel.Rows(ctx, env, g.Rows, func(row int) {
		out := s.Mask.Row(row)
		for col := range out {
			if out[col] = 0; breaks(f, point{x: g.X + fixed.Length(col)*g.Spacing, z: g.Z + fixed.Length(row)*g.Spacing}) {
				out[col] = kernel.One
			}
		}
	})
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
