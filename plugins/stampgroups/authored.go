package stampgroups

import (
	"context"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
)

var authoredV1 = stage.Define[authoredStage](stage.Info{
	Name: "authored", Version: 1, Scratch: 4,
	Doc: "Stamps where the author puts them: flatten, raise, smooth, or a natural profile. " +
		"They fold in id order, each on the ground that the last one left, and the seed plays no part.",
})

type authoredStage struct {
	Ground       field.Height    `input:"height,main" doc:"The ground to stamp."`
	Protect      field.Mask      `input:"protect,optional" doc:"Ground that must not change."`
	StrengthMask field.Mask      `input:"strength_mask,optional" doc:"Scales the strength."`
	Strength     fixed.Ratio     `param:"strength" default:"1" min:"0" max:"1" doc:"How much of the change is made."`
	Edits        []edit          `param:"stamp" doc:"The stamps."`
	Height       field.Height    `output:"height" doc:"The stamped ground."`
	Stamps       []records.Stamp `output:"stamps" doc:"Every stamp, under its own id."`
	Mask         field.Mask      `output:"mask,optional" doc:"The footprints: 1 within a stamp, and fading over its falloff. Give it to later stages as protect."`
}

type edit struct {
	ID        uint32
	Kind      string          `param:"kind" choices:"flatten raise smooth mound ridge outcrop crater dune file" doc:"The operation or the profile."`
	At        [2]fixed.Length `param:"at" min:"-500000" max:"500000" doc:"Its centre."`
	Radius    fixed.Length    `param:"radius" default:"24" min:"0.1" max:"100000" doc:"Radius of an operation's full effect, or half of a profile's length."`
	Size      [2]fixed.Length `param:"size" default:"[0, 0]" min:"0" max:"100000" doc:"If set, an operation covers a rectangle of this length and width rather than a disc."`
	Rotation  fixed.Angle     `param:"rotation" default:"0" min:"-360" max:"360" doc:"The direction of its length, from east toward south."`
	Falloff   fixed.Length    `param:"falloff" default:"16" min:"0" max:"100000" doc:"The distance beyond an operation's edge over which it fades."`
	Height    fixed.Length    `param:"height" default:"0" min:"-10000" max:"10000" doc:"How far it rises; below 0 it sinks. For flatten, the level above the ground at its centre."`
	Absolute  bool            `param:"absolute" default:"false" doc:"Takes flatten's height as the level itself, whatever the ground."`
	Blur      fixed.Length    `param:"blur" default:"8" min:"0" max:"1000" doc:"The radius over which smooth averages."`
	Aspect    fixed.Ratio     `param:"aspect" default:"0" min:"0" max:"10" doc:"A profile's width over its length. Left out, it is 0.4 for a ridge, 0.75 for an outcrop, a file's own, and otherwise 1."`
	Roughness fixed.Ratio     `param:"roughness" default:"0.6" min:"0" max:"1" doc:"How far a profile departs from perfect geometry. A file is never distorted."`
	Variant   int             `param:"variant" default:"0" min:"0" max:"1000000" doc:"Chooses other irregularities."`
	Rim       fixed.Ratio     `param:"rim" default:"0.45" min:"0.05" max:"0.9" doc:"Radius of a crater's rim, as a share of the footprint's."`
	Bowl      fixed.Ratio     `param:"bowl" default:"1.6" min:"0" max:"20" doc:"Depth of a crater below its rim, as a multiple of its height. About 0.4 makes a cinder cone."`
	Level     fixed.Ratio     `param:"level" default:"0" min:"0" max:"1" doc:"How far the ground beneath a profile is first levelled to the height at the centre."`
	File      stage.Asset     `param:"path,optional" doc:"The heightmap, for the kind file. Its lowest sample adds nothing and its highest the height; it fades over the outer 40% of the radius."`
	Format    string          `param:"format" default:"auto" choices:"auto hgt asc png r16" infer:"path \\.(r16|raw)$=r16 \\.png$=png" doc:"The heightmap's format. One with no header must be square."`
}

func (s *authoredStage) Run(ctx context.Context, env *stage.Env) error {
	env.Phase(0, 20)
	if err := begin(ctx, env, s.Height, s.Ground, s.Mask); err != nil {
		return err
	}
	var cover int64
	for i := range s.Edits {
		e := &s.Edits[i]
		env.Phase(20+70*i/len(s.Edits), 20+70*(i+1)/len(s.Edits))
		f := newFrame(s.Height.Grid, e.At, e.Rotation, e.reach())
		if cover += f.area(); !f.touches() {
			env.Warnf("stamp %d at (%v, %v) lies outside the domain, so it changes nothing", e.ID, e.At[0], e.At[1])
		}
		err := checkCover(f.grid, cover)
		if err == nil {
			err = s.fold(ctx, env, e, f)
		}
		if err != nil {
			return fmt.Errorf("stamp %d: %w", e.ID, err)
		}
		s.Stamps = append(s.Stamps, records.Stamp{
			ID: int64(e.ID), Stage: int64(env.Random.Stage), Kind: e.Kind, X: e.At[0], Z: e.At[1], Radius: f.radius, Yaw: e.Rotation,
		})
	}
	env.Phase(90, 100)
	held := restraint{s.Strength, s.StrengthMask, s.Protect}
	return kernel.Rows(ctx, env, s.Height.Rows, func(row int) {
		held.apply(row, s.Height.Row(row), s.Ground.Row(row), kernel.Row(s.Mask.Raster, row))
	})
}

func (e *edit) isOperation() bool {
	return e.Kind == "flatten" || e.Kind == "raise" || e.Kind == "smooth"
}

func (e *edit) isRectangle() bool { return e.Size != [2]fixed.Length{} }

func (e *edit) reach() fixed.Length {
	switch {
	case !e.isOperation():
		return e.Radius
	case e.isRectangle():
		return fixed.Hypot(e.Size[0], e.Size[1])/2 + 2 + e.Falloff
	default:
		return e.Radius + e.Falloff
	}
}

// outside is how far a place in the stamp's frame lies beyond its edge.
func (e *edit) outside(along, across int64) int64 {
	along, across = max(along, -along)>>localBits, max(across, -across)>>localBits
	if e.isRectangle() {
		return fixed.Hypot(max(along-int64(e.Size[0])/2, 0), max(across-int64(e.Size[1])/2, 0))
	}
	return fixed.Hypot(along, across) - int64(e.Radius)
}

func (s *authoredStage) fold(ctx context.Context, env *stage.Env, e *edit, f frame) error {
	p, err := newProfile(ctx, env, shape{e.Kind, e.Aspect, e.Roughness, e.Rim, e.Bowl, e.Level, e.File, e.Format})
	switch {
	case err != nil:
		return err
	case e.isRectangle() && !e.isOperation():
		return errors.New("size is for flatten, raise and smooth; give a profile a radius and an aspect")
	case e.Absolute && e.Kind != "flatten":
		return errors.New("absolute is only for flatten; remove it")
	case f.area() == 0:
		return nil
	case e.isOperation():
		return s.operate(ctx, env, e, f)
	case e.Height == 0 && e.Level == 0:
		env.Warnf("stamp %d has no height, so it changes nothing", e.ID)
	}
	noise, err := loadSheets()
	if err != nil {
		return err
	}
	stamp := p.place(e.At, e.Rotation, e.Radius, e.Height, s.Height.Raster, fixed.Stream{}.At(int32(e.ID), int32(e.Variant), 0, dimensionPatches))
	return kernel.Rows(ctx, env, f.end-f.first, func(i int) {
		stamp.draw(noise, f.first+i, s.Height.Row(f.first+i), kernel.Row(s.Mask.Raster, f.first+i))
	})
}

func (s *authoredStage) operate(ctx context.Context, env *stage.Env, e *edit, f frame) error {
	level := int64(e.Height)
	if !e.Absolute {
		level += kernel.Bilinear(s.Height.Raster, e.At[0], e.At[1])
	}
	target := func(_, _ int, _ int64) int64 { return level }
	switch e.Kind {
	case "raise":
		target = func(_, _ int, h int64) int64 { return h + int64(e.Height) }
	case "smooth":
		g := f.grid
		west, east := within(e.At[0]-g.X, f.radius+e.Blur, g.Spacing, g.Cols)
		north, south := within(e.At[1]-g.Z, f.radius+e.Blur, g.Spacing, g.Rows)
		patch := kernel.New[int32](field.Grid{Cols: east - west, Rows: south - north, Spacing: g.Spacing})
		for row := range patch.Rows {
			copy(patch.Row(row), s.Height.Row(north + row)[west:])
		}
		if err := kernel.Blur(ctx, env, patch, patch, e.Blur); err != nil {
			return err
		}
		target = func(col, row int, _ int64) int64 { return int64(patch.Row(row - north)[col-west]) }
	}
	fade := kernel.NewRamp(0, e.Falloff)
	return kernel.Rows(ctx, env, f.end-f.first, func(i int) {
		row := f.first + i
		heights, mask := s.Height.Row(row), kernel.Row(s.Mask.Raster, row)
		for col, end := f.span(row); col < end; col++ {
			h, weight := int64(heights[col]), one-fade.Smooth(e.outside(f.local(col, row)))
			heights[col] = kernel.Height(kernel.Mix(h, target(col, row, h), weight))
			if mask != nil {
				mask[col] = max(mask[col], weight)
			}
		}
	})
}
