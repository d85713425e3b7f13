package volume

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume/ops"
)

var shapesV1 = stage.Define[shapesStage](stage.Info{
	Name: "shapes", Version: 1,
	Doc: "Rooms, passages, boxes, cylinders and arches where the author puts them. They add rock, take it away or paint it, in id order.",
})

type shapesStage struct {
	Before  []ops.Operator `input:"density,main,optional" doc:"The volume so far. Left out, it is the ground alone."`
	Ground  field.Height   `input:"height,optional,native" doc:"If given, each y counts from this ground, except in a shape that is absolute."`
	Shapes  []shape        `param:"shape" doc:"The shapes."`
	Density []ops.Operator `output:"density" doc:"The volume with the shapes."`
}

type shape struct {
	ID             uint32
	Kind           string            `param:"kind" choices:"room passage box cylinder arch" doc:"A room is an ellipsoid, a cylinder stands upright, and an arch is an upright ring, to be half buried."`
	Op             string            `param:"op" default:"auto" choices:"auto union subtract paint" doc:"Adds rock, takes it away, or only gives it the material. Left out, rooms and passages subtract and the rest add."`
	Points         [][3]fixed.Length `param:"points" min:"-500000" max:"500000" doc:"One [x, y, z] for its centre, or two or more along a passage's middle."`
	Absolute       bool              `param:"absolute" default:"false" doc:"Takes each y as the height itself, whatever the ground."`
	Size           [3]fixed.Length   `param:"size" default:"[10, 10, 10]" min:"0.5" max:"500" doc:"Its length, height and width. An arch is measured along the middle of its ring, and its width is its thickness. A passage has none."`
	Radius         []fixed.Length    `param:"radius" default:"[2]" min:"0.25" max:"100" doc:"A passage's radius: one, or one for each point."`
	Rotation       fixed.Angle       `param:"rotation" default:"0" min:"-360" max:"360" doc:"The direction of its length, from east toward south."`
	Pitch          fixed.Angle       `param:"pitch" default:"0" min:"-90" max:"90" doc:"How far its length then tilts upward."`
	Floor          fixed.Length      `param:"floor" default:"0" min:"0" max:"250" doc:"If above 0, it is cut off level this far below its centre or its points."`
	Smooth         fixed.Length      `param:"smooth" default:"0" min:"0" max:"4" doc:"How wide a blend joins it to the rest. With 0 the edge is hard."`
	Amplitude      fixed.Length      `param:"amplitude" default:"0" min:"0" max:"4" doc:"The most that noise moves its surface."`
	Wavelength     fixed.Length      `param:"wavelength" default:"6" min:"1" max:"250" doc:"The size of the noise's largest features."`
	Octaves        int               `param:"octaves" default:"3" min:"1" max:"6" doc:"Layers of noise, each half the size of the last."`
	Gain           fixed.Ratio       `param:"gain" default:"0.5" min:"0" max:"1" doc:"Each layer's strength over the last's."`
	Ridged         bool              `param:"ridged" default:"false" doc:"Folds the noise into sharp ridges."`
	Squash         fixed.Ratio       `param:"squash" default:"1" min:"0.25" max:"4" doc:"The noise's height over its width: below 1 it makes ledges, and above 1 flutes."`
	Warp           fixed.Length      `param:"warp" default:"0" min:"0" max:"8" doc:"The most that it is bent out of shape."`
	WarpWavelength fixed.Length      `param:"warp_wavelength" default:"16" min:"2" max:"250" doc:"The size of those bends."`
	Material       int               `param:"material" default:"0" min:"0" max:"65535" doc:"The id, in the world's materials, of the rock that it adds or the walls that it cuts. 0 changes none."`
}

func (s *shapesStage) Check() error {
	for _, p := range s.Shapes {
		if err := p.check(); err != nil {
			return fmt.Errorf("shape %d: %w", p.ID, err)
		}
	}
	return nil
}

func (p *shape) check() error {
	switch passage := p.Kind == "passage"; {
	case passage && len(p.Points) < 2:
		return errors.New("a passage needs two points or more")
	case passage && len(p.Radius) != 1 && len(p.Radius) != len(p.Points):
		return fmt.Errorf("it has %d points and %d radii; give one radius, or one for each point", len(p.Points), len(p.Radius))
	case !passage && len(p.Points) != 1:
		return fmt.Errorf("it has %d points, and only a passage has several; give its centre as points = [[x, y, z]]", len(p.Points))
	case p.Op == ops.Paint && p.Material == 0:
		return errors.New("it paints nothing; give it a material")
	}
	return nil
}

func (s *shapesStage) Run(_ context.Context, env *stage.Env) (err error) {
	var own []ops.Operator
	for _, p := range s.Shapes {
		ground := s.Ground
		if p.Absolute {
			ground = field.Height{}
		}
		own = append(own, p.operator(ground))
	}
	s.Density, err = extend(env, s.Before, own...)
	return err
}

func (p *shape) operator(ground field.Height) ops.Operator {
	o := ops.Operator{ID: int64(p.ID), Op: ops.Union, Shape: p.Kind, Floor: p.Floor, Smooth: p.Smooth, Material: int64(p.Material)}
	var points []point
	for _, at := range p.Points {
		points = append(points, locate(at, ground))
	}
	if o = through(o, points...); p.Kind != "passage" {
		o = sized(o, p.Size)
		o.Yaw, o.Pitch = p.Rotation, p.Pitch
	}
	switch p.Kind {
	case "room":
		o.Op, o.Shape = ops.Subtract, ops.Ellipsoid
	case "arch":
		o.Shape, o.Radius = ops.Torus, []fixed.Length{o.HalfZ}
	case "passage":
		o.Op = ops.Subtract
		for i := range points {
			o.Radius = append(o.Radius, p.Radius[i%len(p.Radius)])
		}
	}
	if p.Op != "auto" {
		o.Op = cmp.Or(p.Op, o.Op)
	}
	if p.Amplitude > 0 {
		o.Amplitude, o.Wavelength, o.Octaves, o.Gain, o.Squash = p.Amplitude, p.Wavelength, int64(p.Octaves), p.Gain, p.Squash
		if p.Ridged {
			o.Ridged = 1
		}
	}
	if p.Warp > 0 {
		o.Warp, o.WarpWavelength = p.Warp, p.WarpWavelength
	}
	return o
}
