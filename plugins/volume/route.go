package volume

import (
	"context"
	"errors"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume/ops"
)

var routeV1 = stage.Define[routeStage](stage.Info{
	Name: "route", Version: 1,
	Doc: "A protected route where the author puts it. It has a floor and room to walk, whatever any other stage or any dig does. Check it with volume/check@1.",
})

type routeStage struct {
	Before   []ops.Operator    `input:"density,main,optional" doc:"The volume so far. Left out, it is the ground alone."`
	Ground   field.Height      `input:"height,optional,native" doc:"If given, each y counts from this ground."`
	Anchor   []layout.Place    `input:"anchor,optional" doc:"If given, positions are [forward, up, right] from its first place."`
	Points   [][3]fixed.Length `param:"points" min:"-500000" max:"500000" doc:"Two or more [x, y, z] along the middle of its floor."`
	Width    fixed.Length      `param:"width" default:"1.8" min:"1" max:"8" doc:"The width that is kept clear."`
	Headroom fixed.Length      `param:"headroom" default:"2.5" min:"1" max:"8" doc:"The height that is kept clear."`
	Support  fixed.Length      `param:"support" default:"1" min:"0.5" max:"4" doc:"The depth of rock that is kept under it."`
	Material int               `param:"material" default:"0" min:"0" max:"32767" doc:"The id, in the world's materials, of its floor. 0 changes none."`
	Density  []ops.Operator    `output:"density" doc:"The volume with the route."`
}

func (s *routeStage) Check() error {
	if len(s.Points) < 2 {
		return errors.New("a route needs two points or more")
	}
	return nil
}

func (s *routeStage) Run(_ context.Context, env *stage.Env) (err error) {
	s.Density, err = extend(env, s.Before, routeAlong(frameOf(s.Anchor, s.Ground).locateAll(s.Points), s.Width, s.Headroom, s.Support, s.Material))
	return err
}

func routeAlong(floor []point, width, headroom, support fixed.Length, material int) ops.Operator {
	o := through(ops.Operator{ID: 1, Op: ops.Route, Shape: ops.Passage, Headroom: headroom, Thickness: support, Material: int64(material)}, floor...)
	for range floor {
		o.Radius = append(o.Radius, width/2)
	}
	return o
}
