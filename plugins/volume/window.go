package volume

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume/ops"
)

var windowV1 = stage.Define[windowStage](stage.Info{
	Name: "window", Version: 1,
	Doc: "Names the box of the volume that is exported unless another is asked for. It changes no rock.",
})

type windowStage struct {
	Before  []ops.Operator  `input:"density,main,optional" doc:"The volume so far. Left out, it is the ground alone."`
	Ground  field.Height    `input:"height,optional,native" doc:"If given, y counts from this ground."`
	Anchor  []layout.Place  `input:"anchor,optional" doc:"If given, its centre is [forward, up, right] from the first place. It does not turn."`
	At      [3]fixed.Length `param:"at" default:"[0, 0, 0]" min:"-500000" max:"500000" doc:"Its centre, as [x, y, z]. It moves to the nearest sample."`
	Size    [3]fixed.Length `param:"size" default:"[64, 64, 64]" min:"0.5" max:"500" doc:"Its size along x, y and z."`
	Density []ops.Operator  `output:"density" doc:"The volume with the window."`
}

func (s *windowStage) Run(_ context.Context, env *stage.Env) (err error) {
	o := through(ops.Operator{ID: 1, Op: ops.Window, Shape: ops.Box}, snapped(frameOf(s.Anchor, s.Ground).locate(s.At)))
	s.Density, err = extend(env, s.Before, sized(o, s.Size, 0))
	return err
}
