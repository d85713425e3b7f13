package volume

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume/ops"
)

var shapesV1 = stage.Define[shapesStage](stage.Info{
	Name: "shapes", Version: 1,
	Doc: "Rooms, passages, boxes, cylinders, rings and arches where the author puts them. They add rock, take it away or paint it, in id order.",
})

type shapesStage struct {
	Before  []ops.Operator `input:"density,main,optional" doc:"The volume so far. Left out, it is the ground alone."`
	Ground  field.Height   `input:"height,optional,native" doc:"If given, each y counts from this ground, except in a shape that is absolute."`
	Anchor  []layout.Place `input:"anchor,optional" doc:"If given, positions are [forward, up, right] from its first place, and rotations are from the way that it faces."`
	Shapes  []shape        `param:"shape" doc:"The shapes."`
	Density []ops.Operator `output:"density" doc:"The volume with the shapes."`
}

type shape struct {
	ID             uint32
	Kind           string            `param:"kind" choices:"room passage box cylinder ring arch" doc:"A room is an ellipsoid. A cylinder and a ring stand upright."`
	Op             string            `param:"op" default:"auto" choices:"auto union subtract paint" doc:"Adds rock, takes it away, or only gives it the material. Left out, rooms and passages subtract and the rest add."`
	Points         [][3]fixed.Length `param:"points" min:"-500000" max:"500000" doc:"One [x, y, z] for its centre, two or more along a passage's middle, or an arch's two feet."`
	Absolute       bool              `param:"absolute" default:"false" doc:"Takes each y as the height itself, or that above the anchor, whatever the ground."`
	Size           [3]fixed.Length   `param:"size" default:"[10, 10, 10]" min:"0.5" max:"500" doc:"Its length, height and width. A ring is measured along its middle, and its width is its thickness. Not for a passage or an arch."`
	Radius         []fixed.Length    `param:"radius" default:"[2]" min:"0.25" max:"100" doc:"A passage's radius: one, or one for each point. For an arch, one, or those at its feet and its crown."`
	Rise           fixed.Length      `param:"rise" default:"10" min:"1" max:"200" doc:"How far the middle of an arch's crown is above its feet."`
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
	Material       int               `param:"material" default:"0" min:"0" max:"32767" doc:"The id, in the world's materials, of the rock that it adds or the walls that it cuts. 0 changes none."`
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
	switch n := len(p.Points); {
	case p.Kind == "passage" && n < 2:
		return errors.New("a passage needs two points or more")
	case p.Kind == "passage" && len(p.Radius) != 1 && len(p.Radius) != n:
		return fmt.Errorf("it has %d points and %d radii; give one radius, or one for each point", n, len(p.Radius))
	case p.Kind == "arch" && (n != 2 || len(p.Radius) < 1 || len(p.Radius) > 2):
		return errors.New("an arch needs two points, which are its feet, and one radius or two")
	case p.Kind != "passage" && p.Kind != "arch" && n != 1:
		return fmt.Errorf("it has %d points; give a %s its centre alone, as points = [[x, y, z]]", n, p.Kind)
	case p.Op == ops.Paint && p.Material == 0:
		return errors.New("it paints nothing; give it a material")
	}
	return nil
}

// unused names a parameter that has left its default although the kind does not read it, and what to do instead.
func (p *shape) unused() (name, instead string) {
	tube := p.Kind == "passage" || p.Kind == "arch"
	switch {
	case !tube && !slices.Equal(p.Radius, []fixed.Length{2 * metre}):
		return "radius", "give it a size"
	case tube && p.Size != [3]fixed.Length{10 * metre, 10 * metre, 10 * metre}:
		return "size", "give it a radius"
	case tube && p.Rotation != 0:
		return "rotation", "move its points"
	case tube && p.Pitch != 0:
		return "pitch", "move its points"
	case p.Kind != "arch" && p.Rise != 10*metre:
		return "rise", "leave it out"
	}
	return "", ""
}

func (s *shapesStage) Run(_ context.Context, env *stage.Env) (err error) {
	var own []ops.Operator
	for _, p := range s.Shapes {
		f := frameOf(s.Anchor, s.Ground)
		if p.Absolute {
			f.ground = field.Height{}
		}
		if name, instead := p.unused(); name != "" {
			env.Warnf("shape %d: %s does nothing to the kind %q; %s", p.ID, name, p.Kind, instead)
		}
		own = append(own, p.operator(f))
	}
	s.Density, err = extend(env, s.Before, own...)
	return err
}

func (p *shape) operator(f frame) ops.Operator {
	o := ops.Operator{ID: int64(p.ID), Op: ops.Union, Shape: p.Kind, Floor: p.Floor, Smooth: p.Smooth, Material: int64(p.Material)}
	points := f.locateAll(p.Points)
	if o = through(o, points...); len(points) == 1 {
		o = sized(o, p.Size, f.yaw+p.Rotation)
		o.Pitch = p.Pitch
	}
	switch p.Kind {
	case "room":
		o.Op, o.Shape = ops.Subtract, ops.Ellipsoid
	case "ring":
		o.Shape, o.Radius = ops.Torus, []fixed.Length{o.HalfZ}
	case "arch":
		o = p.arch(o, points[0], points[1])
	case "passage":
		o.Op = ops.Subtract
		for i := range points {
			o.Radius = append(o.Radius, p.Radius[i%len(p.Radius)])
		}
	}
	if p.Op != "auto" {
		o.Op = p.Op
	}
	if p.Warp > 0 {
		o.Warp, o.WarpWavelength = p.Warp, p.WarpWavelength
	}
	return noise{p.Amplitude, p.Wavelength, p.Octaves, p.Gain, p.Squash, p.Ridged}.on(o)
}

// arch bends a tube over half an ellipse between two feet.
func (p *shape) arch(o ops.Operator, a, b point) ops.Operator {
	const parts, whole = 12, 1 << 16
	foot, crown := p.Radius[0], p.Radius[len(p.Radius)-1]
	var points []point
	for i := range fixed.Angle(parts + 1) {
		sin, cos := fixed.SinCos(180 * fixed.Degree * i / parts)
		up, along := fixed.Length(sin>>(fixed.TrigBits-16)), fixed.Length(cos>>(fixed.TrigBits-16))
		points = append(points, a.toward(b, whole-along, 2*whole).up(p.Rise*up/whole))
		o.Radius = append(o.Radius, foot+(crown-foot)*up/whole)
	}
	o.Shape = ops.Passage
	return through(o, points...)
}
