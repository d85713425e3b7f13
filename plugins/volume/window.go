package volume

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
)

var windowV1 = stage.Define[windowStage](stage.Info{
	Name: "window", Version: 1,
	Doc: "Names the box of the volume that is exported unless another is asked for. It changes no rock.",
})

type windowStage struct {
	Before  []ops.Operator  `input:"density,main,optional" doc:"The volume so far. Left out, it is the ground alone."`
	Ground  field.Height    `input:"height,optional,native" doc:"If given, y counts from this ground."`
	At      [3]fixed.Length `param:"at" default:"[0, 0, 0]" min:"-500000" max:"500000" doc:"Its centre, as [x, y, z]. It moves to the nearest sample."`
	Size    [3]fixed.Length `param:"size" default:"[64, 64, 64]" min:"0.5" max:"500" doc:"Its size along x, y and z."`
	Density []ops.Operator  `output:"density" doc:"The volume with the window."`
}

func (s *windowStage) Run(_ context.Context, env *stage.Env) (err error) {
	at := locate(s.At, s.Ground)
	snap := func(l fixed.Length) fixed.Length { return fixed.RoundDiv(l, volume.Spacing) * volume.Spacing }
	o := through(ops.Operator{ID: 1, Op: ops.Window, Shape: ops.Box}, point{snap(at.x), snap(at.y), snap(at.z)})
	s.Density, err = extend(env, s.Before, sized(o, s.Size))
	return err
}
