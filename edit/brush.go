package edit

import (
	"cmp"
	"context"
	"fmt"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

// maxSmoothSamples bounds how far to each side Smooth looks.
const maxSmoothSamples = 8

// check returns why an edit is malformed or beyond the format's limits, or the area that it can change.
func (b Brush) check() (Area, error) {
	used := Brush{Tool: b.Tool, X: b.X, Z: b.Z, Radius: b.Radius, Hardness: b.Hardness}
	own, takes := inRange("the strength", b.Strength, 1, fixed.One), ""
	switch b.Tool {
	case Raise, Lower:
		used.Amount, takes = b.Amount, "raising and lowering take an amount, and no height, strength or material"
		own = inRange("the amount", b.Amount, 1, field.MaxHeight)
	case Flatten:
		used.Strength, used.Height, takes = b.Strength, b.Height, "flattening takes a height and a strength, and no amount or material"
	case Smooth:
		used.Strength, takes = b.Strength, "smoothing takes a strength, and no amount, height or material"
	case Paint:
		used.Strength, used.Material, takes = b.Strength, b.Material, "painting takes a material and a strength, and no amount or height"
	default:
		return Area{}, fmt.Errorf("there is no tool %d; use raise, lower, flatten, smooth or paint", b.Tool)
	}
	if used != b {
		return Area{}, fmt.Errorf("%s; leave those out", takes)
	}
	err := cmp.Or(checkPlace(b.X, b.Z), inRange("the radius", b.Radius, 1, MaxExtent),
		inRange("the hardness", b.Hardness, 0, fixed.One), checkHeight("the height", b.Height), own)
	if err != nil {
		return Area{}, err
	}
	return squareAround(b.X, b.Z, b.Radius), nil
}

// falloff is a brush's weight at each point.
type falloff struct {
	x, z         fixed.Length
	radius, core int64
	strength     int64 // the weight within the core
}

func (b Brush) falloff() falloff {
	return falloff{b.X, b.Z, int64(b.Radius), b.Hardness.Of(int64(b.Radius)), max(cmp.Or(b.Strength, fixed.One).Of(fullWeight), 1)}
}

func (f *falloff) at(x, z fixed.Length) int64 {
	square := int64((x-f.x)*(x-f.x) + (z-f.z)*(z-f.z))
	switch {
	case square <= f.core*f.core:
		return f.strength
	case square >= f.radius*f.radius:
		return 0
	}
	t := (f.radius - fixed.Sqrt(square)) << weightBits / (f.radius - f.core)
	return t * t * (3*fullWeight - 2*t) >> (2 * weightBits) * f.strength >> weightBits
}

func (b Brush) apply(ctx context.Context, d *draft) error {
	area, err := b.check()
	if err != nil {
		return err
	}
	if b.Material != 0 {
		if err := d.from.base.checkPaint(ctx, b.Material); err != nil {
			return err
		}
	}
	f, amount := b.falloff(), int64(b.Amount)
	if b.Tool == Lower {
		amount = -amount
	}
	return d.eachPage(ctx, area, func(part block) error {
		switch b.Tool {
		case Flatten:
			return d.pull(ctx, part, func(_, _ int, x, z fixed.Length, _ int64) (int64, int64) { return int64(b.Height), f.at(x, z) })
		case Smooth:
			return d.smooth(ctx, part, &f)
		case Paint:
			d.paint(part, b.Material, &f)
			return nil
		default:
			return d.lift(ctx, part, func(_, _ int, x, z fixed.Length) int64 { return weighted(amount, f.at(x, z)) })
		}
	})
}

// smooth pulls each height toward the mean of a box around it, read from before the step.
// At the world's edge the box narrows on both sides, so that an even slope stays as it is.
func (d *draft) smooth(ctx context.Context, b block, f *falloff) error {
	g := d.from.base.grid
	k := int(min(max(f.radius/(8*int64(g.Spacing)), 1), maxSmoothSamples))
	wide := block{b.west - k, b.north - k, b.east + k, b.south + k}.meet(block{0, 0, g.Cols, g.Rows})
	natural, err := d.from.heightsIn(ctx, Natural, wide)
	if err != nil {
		return err
	}
	// Each sum is of all that lies north and west of its place.
	stride := wide.cols() + 1
	sums := make([]int64, stride*(wide.rows()+1))
	for row := range wide.rows() {
		var run int64
		for col, h := range natural.Row(row) {
			run += int64(h)
			sums[(row+1)*stride+col+1] = sums[row*stride+col+1] + run
		}
	}
	return d.lift(ctx, b, func(col, row int, x, z fixed.Length) int64 {
		weight := f.at(x, z)
		if weight == 0 {
			return 0
		}
		kx, kz := min(k, col, g.Cols-1-col), min(k, row, g.Rows-1-row)
		col, row = col-wide.west, row-wide.north
		north, south := sums[(row-kz)*stride:], sums[(row+kz+1)*stride:]
		mean := fixed.RoundDiv(south[col+kx+1]-south[col-kx]-north[col+kx+1]+north[col-kx], int64((2*kx+1)*(2*kz+1)))
		return weighted(mean-int64(natural.Row(row)[col]), weight)
	})
}

// paint shrinks every other cover, and the share that the material does not cover, by the same
// factor. Each rounds down, so the covers never sum to more than one, and all can reach zero.
func (d *draft) paint(b block, material int64, f *falloff) {
	g := d.from.base.grid
	var covers []*[pageValues]int32
	for _, p := range d.from.coats(b.pageOf(paintLayer, 0)) {
		if p.key.level != material {
			covers = append(covers, d.write(p.key))
		}
	}
	var own *[pageValues]int32
	if material != 0 {
		own = d.write(b.pageOf(paintLayer, material))
	}
	for row := b.north; row < b.south; row++ {
		for col := b.west; col < b.east; col++ {
			left, i := fullWeight-f.at(g.Position(field.Sample{Col: col, Row: row})), slot(col, row)
			for _, cover := range covers {
				cover[i] = int32(int64(cover[i]) * left >> weightBits)
			}
			if own != nil {
				own[i] = field.MaskOne - int32(int64(field.MaskOne-own[i])*left>>weightBits)
			}
		}
	}
}

// coats returns the pages of paint that lie where a page does.
func (s *State) coats(at pageKey) (found []*page) {
	if i, ok := searchRegions(s.regions, at.region()); ok {
		for _, p := range s.regions[i].pages {
			if p.key.layer == paintLayer && p.key.x == at.x && p.key.z == at.z {
				found = append(found, p)
			}
		}
	}
	return found
}
