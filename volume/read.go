package volume

import (
	"context"
	"encoding/binary"
	"fmt"
	"runtime"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/stage"
)

// shape returns how many of every step-th sample a box has along each axis, if they fit a buffer.
func shape(buffer int, box Box, step int) (Coord, error) {
	switch {
	case step < 1:
		return Coord{}, fmt.Errorf("a step is at least 1, not %d", step)
	case box.empty() || box != box.limited():
		return Coord{}, fmt.Errorf("%v to %v is not a box; its second corner is at or after its first, and both are within ±%d samples", box.Min, box.Max, int64(farthest))
	}
	size := box.Max.sub(box.Min).over(int64(step)).plus(1)
	if int64(buffer)/size.X/size.Y < size.Z {
		return Coord{}, fmt.Errorf("%d × %d × %d densities do not fit a buffer of %d", size.X, size.Y, size.Z, buffer)
	}
	return size, nil
}

// Read evaluates every step-th sample of a box, indexed [y][z][x], on all processors. It keeps no bricks.
func (f *Field) Read(ctx context.Context, into []int16, box Box, step int) error {
	if f.byReference() {
		return f.Reference(ctx, into, box, step)
	}
	size, err := shape(len(into), box, step)
	if err != nil {
		return err
	}
	r := reading{f, into, size, box, int64(step), BrickSide, Coord{}}
	switch {
	case step == 1:
		r.skip = box.Min.sub(brickOf(box.Min).times(BrickSide))
	case step > maxStep:
		r.side = 1
	}
	blocks := size.add(r.skip).plus(r.side - 1).over(r.side)
	return stage.Parallel(ctx, runtime.GOMAXPROCS(0), int(blocks.X*blocks.Z), func(_, i int) error {
		first := Coord{int64(i) % blocks.X, 0, int64(i) / blocks.X}.times(r.side).sub(r.skip)
		if step == 1 {
			return r.bricks(ctx, first)
		}
		return r.strides(ctx, first)
	})
}

// reading fills a buffer by upright stacks of blocks. Each method takes the index of a block's first sample.
type reading struct {
	*Field
	into []int16
	size Coord
	box  Box
	step int64
	side int64 // the samples that a block gives along each edge
	skip Coord // of the first block, which lie before the box
}

func (r *reading) bricks(ctx context.Context, first Coord) error {
	scratch := new(Brick)
	for ; first.Y < r.size.Y && ctx.Err() == nil; first.Y += BrickSide {
		brick := brickOf(r.box.Min.add(first))
		region := r.regionOf(brick)
		var old *keptBrick
		if s := region.kept.Load(); s != nil {
			old = s.bricks[place(brick)].Load()
		}
		r.store(first, region.evaluate(scratch, brick, old))
	}
	return ctx.Err()
}

func (r *reading) strides(ctx context.Context, first Coord) error {
	b := batches.Get().(*batch)
	defer batches.Put(b)
	if b.step = r.step; r.side == 1 {
		b.step = 1
	}
	stack := cube(r.box.Min.add(first.times(r.step)), (BrickSide-1)*b.step)
	stack.Max.Y = max(stack.Max.Y, r.box.Max.Y)
	var ground columns
	r.survey(ground.heights[:], BrickSide, stack.Min, b.step)
	ground.relief = noRelief.with(ground.heights[:])
	all, scratch := r.programOf(stack), new(Brick)
	for ; first.Y < r.size.Y && ctx.Err() == nil; first.Y += r.side {
		b.corner = r.box.Min.add(first.times(r.step))
		n := node{program: b.pruner.prune(all, cube(b.corner, (BrickSide-1)*b.step), ground.relief)}
		n.class = n.program.class(ground.relief)
		values := n.saturated()
		if values == nil {
			values = scratch
			b.evaluate(values, &n.program, &ground)
		}
		r.store(first, values)
	}
	return ctx.Err()
}

func (r *reading) store(first Coord, values *Brick) {
	part := cube(first, r.side-1).clip(Box{Max: r.size.plus(-1)})
	width := part.size().X
	for y := part.Min.Y; y <= part.Max.Y; y++ {
		to, from := (y*r.size.Z+part.Min.Z)*r.size.X+part.Min.X, place(Coord{part.Min.X, y, part.Min.Z}.sub(first))
		for z := part.Min.Z; z <= part.Max.Z; z, to, from = z+1, to+r.size.X, from+BrickSide {
			if width == BrickSide {
				*(*[BrickSide]int16)(r.into[to:]) = [BrickSide]int16(values[from:])
			} else {
				copy(r.into[to:to+width], values[from:])
			}
		}
	}
}

// Digest is of a region's signs, and of the densities beside its surface. It does not depend on what was certified.
// It takes in the samples just beyond the far faces, 65³ in all, so it covers the surface in each of the region's cells.
func (f *Field) Digest(region Coord) digest.Digest {
	const side, samples = RegionSide + 1, (RegionSide + 1) * (RegionSide + 1) * (RegionSide + 1)
	region = region.within(farthest/RegionSide - 1)
	first := region.times(regionBricks)
	r := reading{into: make([]int16, samples), size: Coord{}.plus(side), side: BrickSide}
	// A sample beside the surface is in the 9³ of an uncertain brick, so any other needs only its sign.
	var exact [regionBricks + 1][regionBricks + 1][regionBricks + 1]bool
	for at := range cube(Coord{}, regionBricks-1).all {
		if f.Class(first.add(at)) == Uncertain {
			for c := range cube(at, 1).all {
				exact[c.Y][c.Z][c.X] = true
			}
		}
	}
	for at := range cube(Coord{}, regionBricks).all {
		values := allAir
		if exact[at.Y][at.Z][at.X] {
			values = f.Brick(first.add(at))
		} else if f.Class(first.add(at.within(regionBricks-1))) == Solid {
			values = allRock
		}
		r.store(at.times(BrickSide), values)
	}
	return digestOf(region, r.into)
}

func digestOf(region Coord, densities []int16) digest.Digest {
	const side, samples = RegionSide + 1, (RegionSide + 1) * (RegionSide + 1) * (RegionSide + 1)
	signs, crossings := make([]byte, (samples+7)/8), []byte(nil)
	i := 0
	for y := range side {
		for z := range side {
			for x := range side {
				here := densities[i]
				if here > 0 {
					signs[i>>3] |= 1 << (i & 7)
				}
				for _, next := range [3]int{i + min(RegionSide-x, 1), i + min(RegionSide-z, 1)*side, i + min(RegionSide-y, 1)*side*side} {
					if there := densities[next]; here > 0 != (there > 0) {
						crossings = binary.LittleEndian.AppendUint32(crossings, uint32(uint16(here))|uint32(there)<<16)
					}
				}
				i++
			}
		}
	}
	e := digest.NewEncoder("region")
	e.Int64(region.X)
	e.Int64(region.Y)
	e.Int64(region.Z)
	e.Digest(digest.Of(signs))
	e.Digest(digest.Of(crossings))
	return e.Sum()
}
