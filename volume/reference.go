package volume

import (
	"context"
	"runtime"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/sdf"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/world"
)

// Reference is Read by the specification alone: one sample at a time, with nothing certified,
// pruned, kept or vectorised. It is for checking the others, and is many times slower.
func (f *Field) Reference(ctx context.Context, into []int16, box Box, step int) error {
	size, err := shape(len(into), box, step)
	if err != nil {
		return err
	}
	pieces := f.programOf(box).pieces
	return stage.Parallel(ctx, runtime.GOMAXPROCS(0), int(size.Y*size.Z), func(_, row int) error {
		first := box.Min.add(Coord{0, int64(row) / size.Z, int64(row) % size.Z}.times(int64(step)))
		line := reaching(nil, pieces, Box{first, Coord{box.Max.X, first.Y, first.Z}})
		var here []*piece
		for x := range size.X {
			at := first.add(Coord{X: x * int64(step)})
			here = reaching(here[:0], line, Box{at, at})
			into[int64(row)*size.X+x] = f.densityOf(here, at)
		}
		return nil
	})
}

func reaching(into, pieces []*piece, box Box) []*piece {
	for _, c := range pieces {
		if c.box.meets(&box) {
			into = append(into, c)
		}
	}
	return into
}

func (f *Field) densityOf(pieces []*piece, at Coord) int16 {
	height, ground := f.ground.Height(fixed.Length(at.X*spacing), fixed.Length(at.Z*spacing))
	if ground == world.GroundAbsent {
		return -MaxDensity
	}
	field, room := above(int64(height), at.Y, MaxDensity), int32(-MaxDensity)
	for len(pieces) > 0 {
		run := leading(pieces)
		switch pieces = pieces[len(run):]; run[0].action {
		case displace:
			field = run[0].blend.Faded(field, depthOf(run, at, 0), noiseAt(run[0].noise, at))
		case protect:
			for _, c := range run {
				rock, free := c.leg.At(c.leg.section(at.times(spacing).sub(c.origin)), 0)
				field, room = max(field, rock), max(room, free)
			}
		default:
			field = run[0].blend.At(field, depthOf(run, at, noiseAt(run[0].noise, at)))
		}
	}
	return int16(min(field, -room))
}

func noiseAt(n sdf.Noise, at Coord) int32 { return n.At(int32(at.X), int32(at.Y), int32(at.Z)) }

// depthOf returns how deep a sample is in the shape that some pieces of one operator make.
func depthOf(run []*piece, at Coord, noise int32) int32 {
	op := run[0].operator
	east, south := noiseAt(op.warps[0], at), noiseAt(op.warps[1], at)
	if s := op.solid; s != nil {
		axes := s.frame(at, 0)
		depth := s.At(axes[0].Base>>frameBits+east, axes[1].Base>>frameBits, axes[2].Base>>frameBits+south)
		return min(depth+noise, s.aboveFloor(at))
	}
	depth := int32(-sdf.Far)
	for _, c := range run {
		p := c.offset(at)
		depth = max(depth, c.tube.At(p[0]+east, p[1], p[2]+south, noise))
	}
	return depth
}
