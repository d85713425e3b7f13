package volume

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume/ops"
)

var displaceV1 = stage.Define[displaceStage](stage.Info{
	Name: "displace", Version: 1,
	Doc: "Moves every surface within an ellipsoid in and out by 3D noise, which makes crags and overhangs of a cliff.",
})

type displaceStage struct {
	Before     []ops.Operator  `input:"density,main,optional" doc:"The volume so far. Left out, it is the ground alone."`
	Ground     field.Height    `input:"height,optional,native" doc:"If given, y counts from this ground."`
	Anchor     []layout.Place  `input:"anchor,optional" doc:"If given, at is [forward, up, right] from its first place, and rotation is from the way that it faces."`
	At         [3]fixed.Length `param:"at" default:"[0, 0, 0]" min:"-500000" max:"500000" doc:"The ellipsoid's centre, as [x, y, z]."`
	Size       [3]fixed.Length `param:"size" default:"[60, 40, 60]" min:"2" max:"500" doc:"Its length, height and width."`
	Rotation   fixed.Angle     `param:"rotation" default:"0" min:"-360" max:"360" doc:"The direction of its length, from east toward south."`
	Fade       fixed.Length    `param:"fade" default:"4" min:"0" max:"4" doc:"The width of the border over which the noise dies away."`
	Amplitude  fixed.Length    `param:"amplitude" default:"2" min:"0.01" max:"4" doc:"The most that a surface moves."`
	Wavelength fixed.Length    `param:"wavelength" default:"10" min:"1" max:"250" doc:"The size of the noise's largest features."`
	Octaves    int             `param:"octaves" default:"3" min:"1" max:"6" doc:"Layers of noise, each half the size of the last."`
	Gain       fixed.Ratio     `param:"gain" default:"0.5" min:"0" max:"1" doc:"Each layer's strength over the last's."`
	Ridged     bool            `param:"ridged" default:"false" doc:"Folds the noise into sharp ridges."`
	Squash     fixed.Ratio     `param:"squash" default:"1" min:"0.25" max:"4" doc:"The noise's height over its width: below 1 it makes ledges, and above 1 flutes."`
	Density    []ops.Operator  `output:"density" doc:"The displaced volume."`
}

func (s *displaceStage) Run(_ context.Context, env *stage.Env) (err error) {
	f := frameOf(s.Anchor, s.Ground)
	o := sized(through(ops.Operator{ID: 1, Op: ops.Displace, Shape: ops.Ellipsoid, Smooth: s.Fade}, f.locate(s.At)), s.Size, f.yaw+s.Rotation)
	s.Density, err = extend(env, s.Before, noise{s.Amplitude, s.Wavelength, s.Octaves, s.Gain, s.Squash, s.Ridged}.on(o))
	return err
}
