package poi

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/grade"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
)

// maxBedSamples bounds the samples under all roads.
const maxBedSamples = 16_000_000

var bakeV1 = stage.Define[bakeStage](stage.Info{
	Name: "bake", Version: 1, Scratch: 2,
	Doc: "Writes a layout into the ground: its stamps in their order, and then its roads, with cuttings and embankments. " +
		"Every triangle under a footprint is level, and none of a road's bed is steeper than 85% of the layout's max_slope. It searches for nothing, and the seed plays no part.",
})

type bakeStage struct {
	Ground   field.Height   `input:"height,main" doc:"The natural ground that the layout was made for."`
	Standing field.Height   `input:"water,optional" doc:"Depth of water. No bank is raised out of it."`
	Stamps   []layout.Stamp `input:"stamps" doc:"From poi/layout@1."`
	Routes   []layout.Route `input:"routes" doc:"From poi/layout@1."`
	Rules    []layout.Rules `input:"rules" doc:"From poi/layout@1."`
	Shoulder fixed.Length   `param:"shoulder" default:"8" min:"0" max:"200" doc:"The farthest from a bed that the ground is cut or filled."`
	Bank     fixed.Angle    `param:"bank" default:"30" min:"1" max:"80" doc:"The slope of cuttings and embankments. They steepen where the shoulder is too narrow for it."`
	Height   field.Height   `output:"height" doc:"The final ground."`
	Water    field.Height   `output:"water,optional" doc:"The depth of water over the final ground. Its surface stays where it was."`
}

// baker is the state of a bake stage.
type baker struct {
	*bakeStage
	*works
	env     *stage.Env
	settled samples // platforms, entrances and beds
}

// samples is a set of a grid's samples, as bits. No two of kernel.Bands' bands share a word.
type samples []uint32

const _ = uint(-(kernel.BandRows % 32))

func (s samples) has(i int) bool { return s[i>>5]>>(i&31)&1 != 0 }
func (s samples) add(i int)      { s[i>>5] |= 1 << (i & 31) }

func (s *bakeStage) Run(ctx context.Context, env *stage.Env) error {
	rules, err := oneRule(s.Rules)
	if err != nil {
		return err
	}
	g := env.Window.Grid
	// A narrower bed would not hold the ground across which its slope is measured.
	w, err := newWorks(g, s.Stamps, s.Routes, rules.Cell/2+overhang(g), overhang(g), s.Shoulder)
	if err != nil {
		return err
	}
	b := &baker{s, w, env, make(samples, g.Len()/32+1)}
	env.Phase(0, 50)
	bed, err := b.stampAndLayOut(ctx)
	if err != nil {
		return err
	}
	// A triangle is at most √2 times as steep as the steeper of its two short sides. Where two
	// platforms leave a road no such way, the check on the final ground says so.
	if _, err := grade.Limit(ctx, bed, g.Cols, fixed.Tan(rules.MaxSlope)*int64(g.Spacing)*601/1000>>fixed.SlopeBits); err != nil {
		return err
	}
	for _, sample := range bed {
		b.set(int(sample.Index), fixed.Length(sample.Level))
		b.settled.add(int(sample.Index))
	}
	final := w.raster(s.Height)
	for i := range w.stretches {
		stretch := &w.stretches[i]
		from, to := stretch.at(-stretch.along, 0), stretch.at(stretch.along, 0)
		stretch.rest(fixed.Length(kernel.Bilinear(final, from.x, from.z)), fixed.Length(kernel.Bilinear(final, to.x, to.z)))
	}
	env.Phase(70, 100)
	return b.bank(ctx)
}

// overhang is how far beyond a footprint lie the corners of the triangles under it.
func overhang(g field.Grid) fixed.Length { return g.Spacing*3/2 + 2 }

// set changes the ground, and leaves the water's surface where it is.
func (b *baker) set(i int, h fixed.Length) {
	b.Height.Values[i] = kernel.Height(h)
	if depth := kernel.At(b.Standing.Values, i, 0); depth > 0 && b.Water.Values != nil {
		b.Water.Values[i] = kernel.Height(max(fixed.Length(b.Ground.Values[i])+fixed.Length(depth)-h, 0))
	}
}

// ease moves the ground a share of the way to a target, but not up out of water.
func (b *baker) ease(i int, target fixed.Length, share uint16) {
	h := fixed.Length(b.Height.Values[i])
	if top, wet := b.underWater(i); wet {
		target = min(target, max(h, top))
	}
	b.set(i, kernel.Mix(h, target, share))
}

// underWater returns the highest that a sample in water may be made up to.
func (b *baker) underWater(i int) (top fixed.Length, wet bool) {
	depth := fixed.Length(kernel.At(b.Standing.Values, i, 0))
	return fixed.Length(b.Ground.Values[i]) + max(depth-awash, 0), depth > 0
}

// blend finds the level of one sample of a bed. Each route gives that of its nearest stretch.
// Where routes meet, each counts for less toward its edge, so that there is no step between them.
type blend struct {
	route           int
	inside, nearest fixed.Length // how far within this route's edge, and its level
	weights, sum    fixed.Length // of the routes before
}

func (b *blend) add(s *shape, ahead, outside fixed.Length) {
	if b.route != s.route {
		*b = blend{route: s.route, weights: b.weights + b.inside, sum: b.sum + b.inside*b.nearest}
	}
	// In 256ths, which keeps the sum of a million routes within 64 bits.
	if inside := (s.radius-outside)<<8/s.radius + 1; inside > b.inside || inside == b.inside && abs(ahead) <= s.along {
		b.inside, b.nearest = inside, s.level(ahead)
	}
}

func (b *blend) level() fixed.Length {
	return fixed.RoundDiv(b.sum+b.inside*b.nearest, b.weights+b.inside)
}

type bedScratch struct {
	near []blend // all empty between rows
	bed  []grade.Sample
}

// stampAndLayOut copies the ground, applies the stamps, and lists the samples of the roads' beds, which stay
// under any water that they were in.
func (b *baker) stampAndLayOut(ctx context.Context) ([]grade.Sample, error) {
	g := b.grid
	beds := make([][]grade.Sample, (g.Rows+kernel.BandRows-1)/kernel.BandRows)
	// A bed lies under few of the samples that are near enough to be its shoulder.
	cores := slices.Clone(b.stretches)
	for i := range cores {
		cores[i].near = cores[i].samplesNear(g, cores[i].radius+overhang(g))
	}
	var count atomic.Int64
	spare := sync.Pool{New: func() any { return &bedScratch{near: make([]blend, g.Cols)} }}
	err := kernel.Bands(ctx, b.env, g.Rows, func(first, end int) {
		stamps, stretches := inBand(b.stamps, first, end), inBand(cores, first, end)
		scratch := spare.Get().(*bedScratch)
		defer spare.Put(scratch)
		near, bed := scratch.near, scratch.bed[:0]
		var cols []int
		for row := first; row < end && ctx.Err() == nil && count.Load() <= maxBedSamples; row++ {
			copy(b.Height.Row(row), b.Ground.Row(row))
			kernel.CopyDepths(kernel.Row(b.Water.Raster, row), kernel.Row(b.Standing.Raster, row))
			for _, s := range stamps {
				b.stamp(s, row)
			}
			cols = cols[:0]
			for _, s := range stretches {
				for col, at := range b.along(s, row, s.radius) {
					if near[col].route == 0 {
						cols = append(cols, col)
					}
					near[col].add(s, at.ahead, at.outside)
				}
			}
			slices.Sort(cols)
			for _, col := range cols {
				i := row*g.Cols + col
				s := grade.Sample{Index: int32(i), Level: kernel.Height(near[col].level())}
				if b.settled.has(i) {
					s.Level, s.Pinned = b.Height.Values[i], true
				} else if top, wet := b.underWater(i); wet {
					s.Level, s.Capped = min(s.Level, kernel.Height(top)), true
				}
				bed, near[col] = append(bed, s), blend{}
			}
			count.Add(int64(len(cols)))
		}
		beds[first/kernel.BandRows], scratch.bed = slices.Clone(bed), bed
	})
	if err == nil && count.Load() > maxBedSamples {
		err = fmt.Errorf("the roads' beds have more than %d samples, which is the limit; narrow them, or use fewer", maxBedSamples)
	}
	return slices.Concat(beds...), err
}

func (b *baker) stamp(s *shape, row int) {
	edge := overhang(b.grid)
	fade := kernel.NewRamp(edge+s.radius, edge)
	for col, at := range b.along(s, row, edge+s.radius) {
		switch i := row*b.grid.Cols + col; {
		case b.settled.has(i):
		case s.kind == layout.Transition:
			// A cliff within reach is shifted, not shaved.
			h := fixed.Length(b.Height.Values[i])
			b.ease(i, min(max(s.y, h-s.radius/2), h+s.radius/2), fade.Smooth(int64(at.outside)))
		case at.outside <= edge:
			b.set(i, s.y)
			b.settled.add(i)
		}
	}
}

// bank cuts and fills the shoulders.
func (b *baker) bank(ctx context.Context) error {
	g, hold := b.grid, kernel.NewRamp(b.Shoulder, b.Shoulder/2)
	spare := sync.Pool{New: func() any { return grade.NewBanks(g.Cols, b.Bank) }}
	return kernel.Bands(ctx, b.env, g.Rows, func(first, end int) {
		stretches, banks := inBand(b.stretches, first, end), spare.Get().(*grade.Banks)
		defer spare.Put(banks)
		for row := first; row < end && ctx.Err() == nil; row++ {
			for _, s := range stretches {
				b.bound(banks, s, row)
			}
			banks.Finish(func(col int, s grade.Shoulder) {
				i := row*g.Cols + col
				h := fixed.Length(b.Height.Values[i])
				if target := s.Target(h); target != h && !b.settled.has(i) {
					b.ease(i, target, hold.Smooth(int64(s.Beyond)))
				}
			})
		}
	})
}

func (b *baker) bound(banks *grade.Banks, s *shape, row int) {
	for col, at := range b.along(s, row, s.radius+b.Shoulder) {
		banks.Bound(col, s.level(at.ahead), max(at.outside-s.radius, 0))
	}
}
