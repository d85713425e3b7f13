package macro

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/stage"
)

var landformsV1 = stage.Define[landformsStage](stage.Info{
	Name: "landforms", Version: 1, Scratch: 4, Reach: stage.Reach{Extent: stage.Pointwise},
	Doc: "Hills, ridges, valleys and coasts where the author puts them. They are applied in that order, and by id within each kind. " +
		"The seed changes only their irregularity.",
})

// Limits on the blocks of one stage, and on the points of one spline.
const (
	maxLandforms      = 1024
	maxLandformPoints = 256
)

type hillRow struct {
	ID     uint32
	At     [2]fixed.Length `param:"at" min:"-100000" max:"100000" doc:"Its summit, as [x, z]."`
	Radii  [2]fixed.Length `param:"radii" default:"[200, 200]" min:"0.1" max:"100000" doc:"From the summit to the foot, along the hill and across it."`
	Angle  fixed.Angle     `param:"angle" default:"0" min:"-360" max:"360" doc:"The direction of the first radius, from east toward south."`
	Height fixed.Length    `param:"height" default:"50" min:"-10000" max:"10000" doc:"How far the summit rises. Below 0 it is a hollow."`
	Sharp  fixed.Ratio     `param:"sharpness" default:"0" min:"0" max:"1" doc:"0 is a rounded top, and 1 a peak."`
}

type ridgeRow struct {
	ID     uint32
	Points [][2]fixed.Length `param:"points" min:"-100000" max:"100000" doc:"Two or more [x, z] that the crest passes through."`
	Width  fixed.Length      `param:"width" default:"300" min:"0.1" max:"100000" doc:"From foot to foot."`
	Height fixed.Length      `param:"height" default:"50" min:"0" max:"10000" doc:"How far the crest rises."`
	Sharp  fixed.Ratio       `param:"sharpness" default:"0.5" min:"0" max:"1" doc:"0 is a rounded crest, and 1 an edge."`
}

type valleyRow struct {
	ID     uint32
	Points [][2]fixed.Length `param:"points" min:"-100000" max:"100000" doc:"Two or more [x, z] that the floor passes through."`
	Width  fixed.Length      `param:"width" default:"300" min:"0.1" max:"100000" doc:"From rim to rim."`
	Depth  fixed.Length      `param:"depth" default:"30" min:"0" max:"10000" doc:"How far the floor sinks."`
	Floor  fixed.Ratio       `param:"floor" default:"0" min:"0" max:"0.95" doc:"The share of the width that is at full depth."`
	Sharp  fixed.Ratio       `param:"sharpness" default:"0" min:"0" max:"1" doc:"0 is a U, and 1 a V."`
}

type coastRow struct {
	ID     uint32
	Points [][2]fixed.Length `param:"points" min:"-100000" max:"100000" doc:"Two or more [x, z] that the waterline passes through. An open coast runs straight on past its ends."`
	Sea    string            `param:"sea" default:"right" choices:"left right outside inside" doc:"Where the sea is, going along the points with north up. Outside and inside close the line, which then needs three points."`
	Level  fixed.Length      `param:"level" default:"0" min:"-10000" max:"10000" doc:"The height of the waterline."`
	Shore  fixed.Length      `param:"shore" default:"150" min:"0.1" max:"100000" doc:"How far inland the ground is drawn to the waterline."`
	Shelf  fixed.Length      `param:"shelf" default:"300" min:"0.1" max:"100000" doc:"How far out the sea reaches its depth."`
	Depth  fixed.Length      `param:"depth" default:"30" min:"0" max:"10000" doc:"How far the sea's bed lies below the waterline."`
}

type landformsStage struct {
	Ground       field.Height `input:"height,main,optional" doc:"Ground to shape. Left out, it is level at 0."`
	Protect      field.Mask   `input:"protect,optional" doc:"Ground that must not change."`
	StrengthMask field.Mask   `input:"strength_mask,optional" doc:"Scales the strength."`
	Strength     fixed.Ratio  `param:"strength" default:"1" min:"0" max:"1" doc:"How much of the change is made."`
	Irregularity fixed.Ratio  `param:"irregularity" default:"0" min:"0" max:"1" doc:"At 1, widths and heights vary by up to a half, and a waterline strays by up to half the wavelength."`
	Wavelength   fixed.Length `param:"wavelength" default:"250" min:"1" max:"100000" doc:"Size of the largest irregularities."`
	Hills        []hillRow    `param:"hill" doc:"Elliptical hills."`
	Ridges       []ridgeRow   `param:"ridge" doc:"Ridges along splines."`
	Valleys      []valleyRow  `param:"valley" doc:"Valleys along splines."`
	Coasts       []coastRow   `param:"coast" doc:"Coasts. The sea's bed replaces the ground."`
	Height       field.Height `output:"height" doc:"The shaped ground."`
	Sea          field.Mask   `output:"sea,optional" doc:"1 on the seaward side of any coast, whatever the strength."`
}

func (s *landformsStage) shapes() ([]landform, error) {
	if n := len(s.Hills) + len(s.Ridges) + len(s.Valleys) + len(s.Coasts); n > maxLandforms {
		return nil, fmt.Errorf("there are %d landforms, and the limit is %d; share them between stages", n, maxLandforms)
	}
	var all []landform
	var mistakes []error
	usable := func(kind string, id uint32, points []kernel.Point, least int) bool {
		ok := len(points) >= least && len(points) <= maxLandformPoints && slices.ContainsFunc(points, func(p kernel.Point) bool { return p != points[0] })
		if !ok {
			mistakes = append(mistakes, fmt.Errorf("%s %d needs %d to %d points, not all in one place", kind, id, least, maxLandformPoints))
		}
		return ok
	}
	for _, h := range s.Hills {
		all = append(all, hillForm(h))
	}
	for _, r := range s.Ridges {
		if usable("ridge", r.ID, r.Points, 2) {
			all = append(all, splineForm(r.Points, r.Width, r.Height, 0, r.Sharp))
		}
	}
	for _, v := range s.Valleys {
		if usable("valley", v.ID, v.Points, 2) {
			all = append(all, splineForm(v.Points, v.Width, -v.Depth, v.Floor, v.Sharp))
		}
	}
	for _, c := range s.Coasts {
		least := 2
		if c.closed() {
			least = 3
		}
		if usable("coast", c.ID, c.Points, least) {
			all = append(all, coastForm(c, s.Wavelength))
		}
	}
	return all, errors.Join(mistakes...)
}

func (s *landformsStage) Run(ctx context.Context, env *stage.Env) error {
	shapes, err := s.shapes()
	if err != nil {
		return err
	}
	g := s.Height.Grid
	var pattern field.Raster[int32]
	if s.Irregularity > 0 {
		env.Phase(0, 20)
		pattern = kernel.New[int32](g)
		if err := noise.Sum(ctx, env, pattern, nil, formOctaves(0, s.Wavelength, 5, 430_000)); err != nil {
			return err
		}
	}
	env.Phase(20, 100)
	strength, irregularity := kernel.MaskOf(s.Strength), kernel.MaskOf(s.Irregularity)
	lines := make([]*landformLine, max(env.Workers, 1))
	return env.Parallel(ctx, g.Rows, func(worker, row int) error {
		if lines[worker] == nil {
			lines[worker] = &landformLine{
				grid: g, most: s.Irregularity.Of(formOne / 2),
				wobble: make([]int64, g.Cols), near: make([]kernel.Near, g.Cols), inside: make([]bool, g.Cols),
			}
		}
		l, ground, mask := lines[worker], kernel.Row(s.Ground.Raster, row), kernel.Row(s.StrengthMask.Raster, row)
		l.row, l.heights, l.sea = row, s.Height.Row(row), kernel.Row(s.Sea.Raster, row)
		clear(l.heights[copy(l.heights, ground):])
		clear(l.sea)
		for i, n := range kernel.Row(pattern, row) {
			// Easing bounds the noise without a crease.
			l.wobble[i] = min(max(kernel.Scale(easeForm((int64(n)+formOne)/2)-formOne/2, irregularity), -l.most), l.most)
		}
		for _, shape := range shapes {
			if err := ctx.Err(); err != nil {
				return err
			}
			shape(l)
		}
		if mask != nil || strength < kernel.One {
			for i, h := range l.heights {
				share := uint16(kernel.Scale(int64(strength), kernel.At(mask, i, kernel.One)))
				l.heights[i] = int32(kernel.Mix(int64(kernel.At(ground, i, 0)), int64(h), share))
			}
		}
		kernel.Protect(l.heights, ground, kernel.Row(s.Protect.Raster, row))
		return nil
	})
}
