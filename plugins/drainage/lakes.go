package drainage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/hydro"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
)

var lakesV1 = stage.Define[lakesStage](stage.Info{
	Name: "lakes", Version: 1, Scratch: 24,
	Doc: "Standing water: the sea, declared lakes and, if asked, the larger natural depressions. It leaves the ground as it is. " +
		"A declared lake that is dry, or whose water would reach an outlet or the sea, is reported by its id.",
})

type lakesStage struct {
	Ground   field.Height `input:"height" doc:"The ground."`
	Existing field.Height `input:"water,optional" doc:"Water that is there already. The deeper is kept."`
	Outlets  field.Mask   `input:"outlets,optional" doc:"Where water leaves, from drainage/outlets@1. Left out, it leaves at every edge."`
	Sea      bool         `param:"sea" default:"false" doc:"Whether to flood the ground below sea_level that is connected to an edge."`
	SeaLevel fixed.Length `param:"sea_level" default:"0" min:"-100000" max:"100000" doc:"The height of the sea."`
	Natural  bool         `param:"natural" default:"false" doc:"Whether depressions without a declared lake fill to their spill level."`
	MinArea  fixed.Ratio  `param:"min_area" default:"0.1" min:"0" max:"1000000" doc:"Hectares that a natural lake must cover."`
	MinDepth fixed.Length `param:"min_depth" default:"0.5" min:"0" max:"10000" doc:"Depth that a natural lake must reach."`
	Report   string       `param:"report" default:"error" choices:"error warning" doc:"How a faulty lake is reported. After a warning, one that spills is lowered to its spill level."`
	Lakes    []lake       `param:"lake" doc:"Declared lakes."`
	Water    field.Height `output:"water" doc:"The depth of water, 0 where dry."`
	Mask     field.Mask   `output:"mask,optional" doc:"1 in this stage's lakes and sea."`
	Sinks    field.Mask   `output:"outlets,optional" doc:"The given outlets, the lakes and the sea, so that routing can end in them."`
}

type lake struct {
	ID    uint32
	At    kernel.Point `param:"at" min:"-500000" max:"500000" doc:"A point in the lake."`
	Level fixed.Length `param:"level" default:"0" min:"-100000" max:"100000" doc:"The height of its surface, unless depth is set."`
	Depth fixed.Length `param:"depth" default:"0" min:"0" max:"10000" doc:"If set, its surface lies this far above the ground at the point, whatever the seed."`
}

// flooding is the state of one run.
type flooding struct {
	*lakesStage
	env    *stage.Env
	exits  field.Mask // the outlets and the sea; empty for the edges alone
	seen   []bool
	filled field.Raster[int32] // made when first needed
}

func (s *lakesStage) Run(ctx context.Context, env *stage.Env) error {
	if err := checkSea(s.Sea, s.SeaLevel); err != nil {
		return err
	}
	f := flooding{lakesStage: s, env: env, exits: s.Outlets, seen: make([]bool, s.Ground.Len())}
	kernel.CopyDepths(s.Water.Values, s.Existing.Values)
	clear(s.Mask.Values)
	s.copyOutlets(s.Sinks)
	if s.Sea {
		sea, err := hydro.Sea(ctx, s.Ground.Raster, int32(s.SeaLevel), f.seen)
		if err != nil {
			return err
		}
		s.pour(sea, int32(s.SeaLevel))
		if s.Natural || len(s.Lakes) > 0 {
			f.exits = field.Mask{Raster: kernel.New[uint16](s.Ground.Grid)}
			s.copyOutlets(f.exits)
			mark(f.exits.Values, sea)
			f.setSeen(sea, false)
		}
	}
	var declared []hydro.Span
	for _, l := range s.Lakes {
		spans, err := f.declare(ctx, l)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		declared = append(declared, spans...)
	}
	if !s.Natural {
		return nil
	}
	if err := f.fill(ctx); err != nil {
		return err
	}
	// Flooding a depression first, from its declared lake, keeps it from being filled to the brim.
	for _, span := range declared {
		if _, err := hydro.Flood(ctx, s.Ground.Raster, f.filled.Values[span.From], int(span.From), f.seen); err != nil {
			return err
		}
	}
	return f.fillDepressions(ctx)
}

func (s *lakesStage) copyOutlets(dst field.Mask) {
	clear(dst.Values[copy(dst.Values, s.Outlets.Values):])
	if dst.Values != nil && s.Outlets.Values == nil {
		openEdges(dst, "north", "east", "south", "west")
	}
}

func (s *lakesStage) pour(spans []hydro.Span, level int32) {
	for _, span := range spans {
		water := s.Water.Values[span.From:span.To]
		for i, h := range s.Ground.Values[span.From:span.To] {
			water[i] = max(water[i], min(level-h, field.MaxHeight))
		}
	}
	mark(s.Mask.Values, spans)
	mark(s.Sinks.Values, spans)
}

func (f *flooding) setSeen(spans []hydro.Span, seen bool) {
	for _, span := range spans {
		for i := span.From; i < span.To; i++ {
			f.seen[i] = seen
		}
	}
}

func (f *flooding) fill(ctx context.Context) error {
	if f.filled.Values != nil {
		return nil
	}
	f.filled = kernel.New[int32](f.Ground.Grid)
	return hydro.FillTo(ctx, f.env, f.filled, f.Ground.Raster, f.exits.Raster)
}

func (f *flooding) leaks(span hydro.Span) bool {
	if f.exits.Values == nil {
		return hydro.IsOutlet(nil, f.Ground.Grid, int(span.From)) || hydro.IsOutlet(nil, f.Ground.Grid, int(span.To-1))
	}
	return slices.Max(f.exits.Values[span.From:span.To]) >= hydro.Open
}

func (f *flooding) declare(ctx context.Context, l lake) ([]hydro.Span, error) {
	at, err := place(f.Ground.Grid, l.At, "lake", l.ID)
	if err != nil {
		return nil, err
	}
	floor, level := fixed.Length(f.Ground.Values[at]), l.Level
	if l.Depth > 0 {
		if l.Level != 0 {
			return nil, fmt.Errorf("lake %d has both a level and a depth; keep one", l.ID)
		}
		level = fixed.Length(kernel.Height(floor + l.Depth))
	}
	if level <= floor {
		return nil, report(f.env, f.Report, fmt.Sprintf("lake %d is dry: its level is %v and the ground at %s is %v; raise it, or give it a depth", l.ID, level, spell(l.At), floor))
	}
	spans, err := hydro.Flood(ctx, f.Ground.Raster, int32(level), at, f.seen)
	f.setSeen(spans, false)
	if err == nil && slices.ContainsFunc(spans, f.leaks) {
		if err := f.fill(ctx); err != nil {
			return nil, err
		}
		spill := fixed.Length(f.filled.Values[at])
		fault := fmt.Sprintf("lake %d spills: its level is %v but its basin holds water only to %v, a depth of %v; lower it, or deepen the basin", l.ID, level, spill, spill-floor)
		if err := report(f.env, f.Report, fault); err != nil {
			return nil, err
		}
		level = spill
		spans, err = hydro.Flood(ctx, f.Ground.Raster, int32(level), at, f.seen)
		f.setSeen(spans, false)
	}
	f.pour(spans, int32(level))
	return spans, err
}

func (f *flooding) fillDepressions(ctx context.Context) error {
	least := samplesIn(f.Ground.Grid, f.MinArea)
	for i, level := range f.filled.Values {
		if i&0xFFFF == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if level == f.Ground.Values[i] || f.seen[i] {
			continue
		}
		spans, err := hydro.Flood(ctx, f.Ground.Raster, level, i, f.seen)
		if err != nil {
			return err
		}
		area, floor := int64(0), level
		for _, span := range spans {
			area, floor = area+int64(span.To-span.From), min(floor, slices.Min(f.Ground.Values[span.From:span.To]))
		}
		if area >= least && fixed.Length(level-floor) >= f.MinDepth {
			f.pour(spans, level)
		}
	}
	return nil
}

// report gives faults as one error or as warnings, as the parameter of that name says.
func report(env *stage.Env, as string, faults ...string) error {
	if as == "error" && len(faults) > 0 {
		return errors.New(strings.Join(faults, "\n"))
	}
	for _, fault := range faults {
		env.Warnf("%s", fault)
	}
	return nil
}
