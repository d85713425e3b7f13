package volume

import (
	"sync"

	"github.com/pcgd/pcgd/internal/sdf"
)

// maxStep is the widest step of a batch, beyond which a solid's coordinates could overflow.
const maxStep = 256

// batch evaluates 8³ samples, a step apart.
type batch struct {
	field, depth, noise, x, y, z sdf.Lanes

	sections sdf.Sections
	corner   Coord
	step     int64
	pruner   pruner
}

var (
	batches = sync.Pool{New: func() any { return new(batch) }}
	silence sdf.Lanes
)

// frame returns the solid's coordinates, with frameBits, at every step-th sample from one.
func (s *solid) frame(from Coord, step int32) (axes [3]sdf.Plane) {
	d := from.sub(s.anchor).narrow()
	for i, a := range &s.axes {
		axes[i] = sdf.Plane{Base: a.Base + a.X*d[0] + a.Y*d[1] + a.Z*d[2], X: a.X * step, Y: a.Y * step, Z: a.Z * step}
	}
	return axes
}

func (s *solid) aboveFloor(at Coord) int32 { return s.floor + int32((at.Y-s.anchor.Y)*spacing) }

// offset returns where a sample near the piece is from its origin.
func (c *piece) offset(at Coord) [3]int32 { return at.times(spacing).sub(c.origin).narrow() }

func (b *batch) add(l *sdf.Lanes, n sdf.Noise) {
	n.Add(l, int32(b.corner.X), int32(b.corner.Y), int32(b.corner.Z), int32(b.step))
}

func (b *batch) noiseOf(op *operator) *sdf.Lanes {
	if op.noise == nil {
		return &silence
	}
	b.noise.Fill(0)
	b.add(&b.noise, op.noise)
	return &b.noise
}

// shape sets depth to that of some pieces of one operator.
func (b *batch) shape(run []*piece) {
	op, step := run[0].operator, int32(b.step*spacing)
	axes, shift := [3]sdf.Plane{{X: step}, {Y: step}, {Z: step}}, int32(0)
	if op.solid != nil {
		axes, shift = op.solid.frame(b.corner, int32(b.step)), frameBits
	}
	b.x.Ramp(axes[0], shift)
	b.y.Ramp(axes[1], shift)
	b.z.Ramp(axes[2], shift)
	b.add(&b.x, op.warps[0])
	b.add(&b.z, op.warps[1])
	if s := op.solid; s != nil {
		s.Fill(&b.depth, &b.x, &b.y, &b.z)
		if op.action != displace {
			b.add(&b.depth, op.noise)
		}
		if s.floor != sdf.Far {
			b.y.Ramp(sdf.Plane{Base: s.aboveFloor(b.corner), Y: step}, 0)
			b.depth.Cap(&b.y)
		}
		return
	}
	noise := &silence
	if op.action != displace {
		noise = b.noiseOf(op)
	}
	b.depth.Fill(-sdf.Far)
	for _, c := range run {
		c.tube.Raise(&b.depth, &b.x, &b.y, &b.z, noise, c.offset(b.corner))
	}
}

// apply takes the field through some pieces.
func (b *batch) apply(pieces []*piece) {
	for len(pieces) > 0 {
		run := leading(pieces)
		op := run[0].operator
		if op.action == protect {
			b.protect(pieces)
			return
		}
		b.shape(run)
		if pieces = pieces[len(run):]; op.action == displace {
			op.blend.Fade(&b.field, &b.depth, b.noiseOf(op))
		} else {
			op.blend.Apply(&b.field, &b.depth)
		}
	}
}

// evaluate runs a program over some columns.
func (b *batch) evaluate(into *Brick, p *program, ground *columns) {
	if p.level {
		b.field.Fill(p.start)
	} else {
		var heights [len(ground.heights)]int32
		for i, h := range &ground.heights {
			heights[i] = above(int64(h), b.corner.Y, sdf.Far)
		}
		b.field.Ground(&heights, int32(b.step*spacing))
	}
	b.apply(p.pieces)
	b.finish(into, ground)
}

func (b *batch) finish(into *Brick, ground *columns) {
	b.field.Narrow((*[len(into)]int16)(into))
	for column := 0; ground.gaps && column < len(ground.heights); column++ {
		for i := column; ground.heights[column] == noHeight && i < len(into); i += len(ground.heights) {
			into[i] = -MaxDensity
		}
	}
}
