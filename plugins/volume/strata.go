package volume

import (
	"context"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume/ops"
)

var strataV1 = stage.Define[strataStage](stage.Info{
	Name: "strata", Version: 1,
	Doc: "Repeated beds of rock within a box. Wherever a surface cuts a bed, the bed juts out as a ledge or is worn back as a notch, and shows its material.",
})

type strataStage struct {
	Before     []ops.Operator  `input:"density,main,optional" doc:"The volume so far. Left out, it is the ground alone."`
	Ground     field.Height    `input:"height,optional,native" doc:"If given, y counts from this ground."`
	Anchor     []layout.Place  `input:"anchor,optional" doc:"If given, at is [forward, up, right] from its first place, and rotation is from the way that it faces."`
	At         [3]fixed.Length `param:"at" default:"[0, 0, 0]" min:"-500000" max:"500000" doc:"The box's centre, as [x, y, z]."`
	Size       [3]fixed.Length `param:"size" default:"[60, 40, 60]" min:"2" max:"500" doc:"Its length, height and width."`
	Rotation   fixed.Angle     `param:"rotation" default:"0" min:"-360" max:"360" doc:"The direction of its length, from east toward south."`
	Pitch      fixed.Angle     `param:"pitch" default:"0" min:"-90" max:"90" doc:"How far its length, and so each bed, then tilts upward."`
	Period     fixed.Length    `param:"period" default:"3" min:"0.75" max:"250" doc:"From one bed to the next."`
	Thickness  fixed.Length    `param:"thickness" default:"1.2" min:"0.25" max:"250" doc:"Of each bed."`
	Ledges     fixed.Length    `param:"ledges" default:"0.8" min:"0" max:"4" doc:"The most that a bed juts out or is worn back."`
	Wavelength fixed.Length    `param:"wavelength" default:"12" min:"1" max:"250" doc:"About how far a ledge runs."`
	Warp       fixed.Length    `param:"warp" default:"0" min:"0" max:"8" doc:"The most that the box is bent sideways, which folds tilted beds."`
	Material   int             `param:"material" default:"0" min:"0" max:"32767" doc:"The beds' id in the world's materials. It covers the ground's own too. 0 changes none."`
	Density    []ops.Operator  `output:"density" doc:"The volume with the beds."`
}

func (s *strataStage) Check() error {
	switch {
	case s.Thickness >= s.Period:
		return fmt.Errorf("beds %v thick leave nothing between them at a period of %v; lower thickness, or raise period", s.Thickness, s.Period)
	case s.Ledges == 0 && s.Material == 0:
		return errors.New("the beds do not show; give them ledges or a material")
	}
	return nil
}

func (s *strataStage) Run(_ context.Context, env *stage.Env) (err error) {
	f := frameOf(s.Anchor, s.Ground)
	beds := ops.Operator{Shape: ops.Strata, Pitch: s.Pitch, Period: s.Period, Thickness: s.Thickness}
	if beds = sized(through(beds, f.locate(s.At)), s.Size, f.yaw+s.Rotation); s.Warp > 0 {
		beds.Warp, beds.WarpWavelength = s.Warp, 2*s.Wavelength
	}
	// Both operators have one id, and so one warp.
	var own []ops.Operator
	if beds.ID = 1; s.Ledges > 0 {
		ledges := beds
		ledges.Op, ledges.Smooth = ops.Displace, min(s.Thickness/2, 4*metre)
		own = append(own, noise{s.Ledges, s.Wavelength, 2, fixed.One / 2, fixed.One / 4, false}.on(ledges))
	}
	if s.Material != 0 {
		beds.Op, beds.Material = ops.Paint, int64(s.Material)
		own = append(own, beds)
	}
	s.Density, err = extend(env, s.Before, own...)
	return err
}
