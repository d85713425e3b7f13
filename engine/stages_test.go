package engine_test

import (
	"context"
	"errors"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
)

var errBroken = errors.New("broken on purpose")

var pointwise = stage.Reach{Extent: stage.Pointwise}

var testPlugin = &stage.Plugin{Name: "test", Version: "1", Stages: []stage.Definition{
	stage.Define[source](stage.Info{Name: "source", Version: 1, Doc: "Hashes each position.", Reach: pointwise}),
	stage.Define[source](stage.Info{Name: "source", Version: 2, Doc: "The same again.", Reach: pointwise}),
	stage.Define[source](stage.Info{Name: "twin", Version: 1, Doc: "The same again.", Reach: pointwise}),
	stage.Define[add](stage.Info{Name: "add", Version: 1, Doc: "Adds.", Reach: pointwise}),
	stage.Define[blur](stage.Info{Name: "blur", Version: 1, Doc: "Averages.", Reach: stage.Reach{Extent: stage.Stencil, Param: "radius"}}),
	stage.Define[peek](stage.Info{Name: "peek", Version: 1, Doc: "Reads a field both ways."}),
	stage.Define[decide](stage.Info{Name: "decide", Version: 1, Doc: "Picks a site.", Decides: true}),
	stage.Define[stamp](stage.Info{Name: "stamp", Version: 1, Doc: "Raises each site."}),
}}

type source struct {
	Slope  int          `param:"slope" default:"0" doc:"If set, the height is this times x in metres."`
	File   stage.Asset  `param:"path,optional" doc:"Its length is added."`
	Height field.Height `output:"height" doc:"Heights."`
	Mask   field.Mask   `output:"mask,optional" doc:"Their low bits."`
}

func (s *source) Run(_ context.Context, env *stage.Env) error {
	for i := range s.Height.Values {
		x, z := s.Height.Position(field.Sample{Col: i % s.Height.Cols, Row: i / s.Height.Cols})
		h := (uint64(x)*0x9E3779B97F4A7C15 ^ uint64(z)*0xC2B2AE3D27D4EB4F) + env.Random.Seed*977 + uint64(env.Random.Stage)
		s.Height.Values[i] = int32((h^h>>29)*0xBF58476D1CE4E5B9>>48) + int32(len(s.File))
		if s.Slope != 0 {
			s.Height.Values[i] = int32(s.Slope) * int32(x/1000)
		}
		if len(s.Mask.Values) > 0 {
			s.Mask.Values[i] = uint16(s.Height.Values[i] & 0xFFF)
		}
	}
	return nil
}

type add struct {
	A      field.Height `input:"a,main" doc:"One."`
	B      field.Height `input:"b,optional" doc:"Another."`
	Amount int          `param:"amount" default:"0" doc:"Millimetres."`
	Warn   string       `param:"warn" default:"" doc:"A warning to give."`
	Height field.Height `output:"height" doc:"The sum."`
}

func (s *add) Run(_ context.Context, env *stage.Env) error {
	if s.Warn != "" {
		env.Warnf("%s", s.Warn)
	}
	for i, a := range s.A.Values {
		if s.Height.Values[i] = a + int32(s.Amount); len(s.B.Values) > 0 {
			s.Height.Values[i] += s.B.Values[i]
		}
		env.Progress(i+1, len(s.A.Values))
	}
	return nil
}

type blur struct {
	A      field.Height `input:"a,main" doc:"One."`
	Radius int          `param:"radius" default:"1" min:"0" doc:"Samples."`
	Height field.Height `output:"height" doc:"The mean."`
}

func (s *blur) Run(context.Context, *stage.Env) error {
	for i := range s.Height.Values {
		var sum, n int32
		for dz := -s.Radius; dz <= s.Radius; dz++ {
			for dx := -s.Radius; dx <= s.Radius; dx++ {
				sum += s.A.Row(min(max(i/s.A.Cols+dz, 0), s.A.Rows-1))[min(max(i%s.A.Cols+dx, 0), s.A.Cols-1)]
				n++
			}
		}
		s.Height.Values[i] = sum / n
	}
	return nil
}

type peek struct {
	A      field.Height `input:"a" doc:"Resampled."`
	Native field.Height `input:"native,native" doc:"As it is."`
	Height field.Height `output:"height" doc:"A copy of a."`
}

func (s *peek) Run(context.Context, *stage.Env) error {
	copy(s.Height.Values, s.A.Values)
	return nil
}

type site struct {
	Index int32 `column:"index"`
}

func (site) RecordType() string { return "sites@1" }

type decide struct {
	A     field.Height `input:"a" doc:"The ground."`
	Sites []site       `output:"sites" doc:"One site."`
	Spare []site       `output:"spare" doc:"None."`
}

func (s *decide) Run(context.Context, *stage.Env) error {
	s.Sites = []site{{s.A.Values[0] % int32(s.A.Len())}}
	return nil
}

type stamp struct {
	A      field.Height `input:"a,main" doc:"The ground."`
	Sites  []site       `input:"sites" doc:"Where."`
	Height field.Height `output:"height" doc:"The raised ground."`
}

func (s *stamp) Run(context.Context, *stage.Env) error {
	copy(s.Height.Values, s.A.Values)
	for _, at := range s.Sites {
		s.Height.Values[at.Index] += 5000
	}
	return nil
}
