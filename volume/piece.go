package volume

import (
	"cmp"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/sdf"
	"github.com/pcgd/pcgd/volume/ops"
)

type action uint8

const (
	join action = iota // a union or a subtraction
	displace
	paint
	protect
)

// operator is what the pieces of one ops.Operator share. Its shape is the deepest of them.
type operator struct {
	source          *ops.Operator
	action          action
	blend           sdf.Blend
	noise           sdf.Noise
	warps           [2]sdf.Noise // along x and z
	amplitude, warp int32
	skin            int32  // how far outside its shape its material goes
	solid           *solid // nil if its pieces are tubes or legs
}

// piece is a solid, a short length of a passage or a route, or a dig.
type piece struct {
	*operator
	box      Box   // it has no effect outside
	origin   Coord // in millimetres
	tube     sdf.Tube
	leg      *leg
	material int64
}

func (c *piece) coats() bool { return c.material != 0 && c.action != displace && c.action != protect }

// solid is a shape with its place in the world.
type solid struct {
	sdf.Solid
	anchor Coord        // the sample at or before its centre
	axes   [3]sdf.Plane // its own coordinates by samples from there, with frameBits
	floor  int32        // the anchor's height above its floor, or sdf.Far
}

const (
	frameBits = 8
	// pieceLength is the longest piece of a passage or a route, in millimetres.
	pieceLength = 8000
	// boxSlack widens a piece's box by more than all its rounding.
	boxSlack = 250
)

var kinds = map[string]sdf.Kind{ops.Ellipsoid: sdf.Ellipsoid, ops.Box: sdf.Box, ops.Cylinder: sdf.Cylinder, ops.Torus: sdf.Torus, ops.Strata: sdf.Strata}

func point(o *ops.Operator, i int) Coord { return Coord{int64(o.X[i]), int64(o.Y[i]), int64(o.Z[i])} }

func cuts(o *ops.Operator, i int) int64 {
	d := point(o, i).sub(point(o, i-1))
	return max(fixed.CeilDiv(fixed.Sqrt(d.X*d.X+d.Y*d.Y+d.Z*d.Z), pieceLength), 1)
}

func countPieces(o *ops.Operator) (n int64) {
	for i := 1; i < len(o.X); i++ {
		n += cuts(o, i)
	}
	return max(n, 1)
}

// knot is an end of a piece of a passage or a route.
type knot struct {
	at     Coord
	radius int64
}

// knots cuts each segment evenly. There are at least two.
func knots(o *ops.Operator) []knot {
	all := []knot{{point(o, 0), int64(o.Radius[0])}}
	for i := 1; i < len(o.X); i++ {
		from, n := all[len(all)-1], cuts(o, i)
		d, growth := point(o, i).sub(from.at), int64(o.Radius[i])-from.radius
		for k := int64(1); k <= n; k++ {
			all = append(all, knot{from.at.add(d.times(k).plus(n / 2).over(n)), from.radius + fixed.RoundDiv(growth*k, n)})
		}
	}
	if len(all) == 1 {
		return append(all, all[0])
	}
	return all
}

func appendPieces(all []*piece, o *ops.Operator) []*piece {
	if o.Op == ops.Route {
		return appendLegs(all, o)
	}
	op, reach := newOperator(o)
	if o.Shape == ops.Passage {
		return appendTubes(all, op, reach)
	}
	return append(all, newSolid(op, reach))
}

// newOperator also returns how far outside its bare shape it can have an effect.
func newOperator(o *ops.Operator) (op *operator, reach int32) {
	smooth := int32(o.Smooth)
	op = &operator{source: o, amplitude: int32(o.Amplitude), warp: int32(o.Warp), blend: sdf.NewBlend(o.Op == ops.Union, smooth, MaxDensity+smooth)}
	switch reach = MaxDensity + smooth + op.amplitude; o.Op {
	case ops.Union:
		op.skin = int32(Spacing) + smooth/4
	case ops.Subtract:
		op.skin = 2*int32(Spacing) + smooth/4
	case ops.Displace:
		op.action, reach = displace, 0
	case ops.Paint:
		op.action, reach = paint, op.amplitude
	}
	op.noise = sdf.NewNoise(sdf.NoiseSpec{
		Seed: uint64(o.Seed), Amplitude: o.Amplitude, Wavelength: o.Wavelength, Spacing: Spacing,
		Octaves: int(o.Octaves), Gain: o.Gain, Squash: cmp.Or(o.Squash, fixed.One), Ridged: o.Ridged == 1,
	})
	for i := range op.warps {
		op.warps[i] = sdf.NewNoise(sdf.NoiseSpec{
			Seed: uint64(o.Seed), Channel: uint8(1 + i), Amplitude: o.Warp, Wavelength: o.WarpWavelength, Spacing: Spacing, Octaves: 1, Squash: fixed.One,
		})
	}
	return op, reach + boxSlack
}

func newSolid(op *operator, reach int32) *piece {
	o := op.source
	centre, half := point(o, 0), Coord{int64(o.HalfX), int64(o.HalfY), int64(o.HalfZ)}
	extent, radius, period := half, int64(0), int32(0)
	switch o.Shape {
	case ops.Torus:
		half.Z, radius = 0, int64(o.Radius[0])
		extent = half.plus(radius)
	case ops.Strata:
		radius, period = int64(o.Thickness+1)/2, int32(o.Period)
	}
	s := &solid{Solid: sdf.NewSolid(kinds[o.Shape], half.narrow(), int32(radius), period, reach), anchor: centre.over(spacing), floor: sdf.Far}
	offset := s.anchor.times(spacing).sub(centre)
	if o.Floor > 0 {
		s.floor = int32(offset.Y + int64(o.Floor))
	}

	sinYaw, cosYaw := fixed.SinCos(o.Yaw)
	sinPitch, cosPitch := fixed.SinCos(o.Pitch)
	times := func(a, b int64) int64 { return fixed.RoundShift(a*b, fixed.TrigBits) }
	fine := func(v int64) int32 { return int32(fixed.RoundShift(v, fixed.TrigBits-frameBits)) }
	extent = extent.plus(int64(reach) + max(extent.X, extent.Y, extent.Z)>>10).add(Coord{int64(op.warp), 0, int64(op.warp)})
	var margin Coord
	for i, a := range [3]Coord{
		{times(cosYaw, cosPitch), sinPitch, times(sinYaw, cosPitch)},
		{-times(cosYaw, sinPitch), cosPitch, -times(sinYaw, sinPitch)},
		{-sinYaw, 0, cosYaw},
	} {
		s.axes[i] = sdf.Plane{Base: fine(a.X*offset.X+a.Y*offset.Y+a.Z*offset.Z) + 1<<(frameBits-1), X: fine(a.X * spacing), Y: fine(a.Y * spacing), Z: fine(a.Z * spacing)}
		margin = margin.add(a.most(a.times(-1)).times(int64(extent.narrow()[i])))
	}
	op.solid = s
	return &piece{operator: op, box: around(centre, centre, margin.over(1<<fixed.TrigBits)), material: o.Material}
}

func appendTubes(all []*piece, op *operator, reach int32) []*piece {
	points := knots(op.source)
	courses := make([]*sdf.Course, len(points)-1) // nil for a piece with no floor
	for i := range courses {
		d := points[i+1].at.sub(points[i].at)
		if c := sdf.NewCourse(d.X, d.Z); op.source.Floor > 0 && max(d.Y, -d.Y) <= c.Length {
			if courses[i] = &c; i > 0 && courses[i-1] != nil && min(c.Length, courses[i-1].Length) > 0 {
				courses[i-1].Join(&c)
			}
		}
	}
	for i, course := range courses {
		c := newTube(op, points[i], points[i+1], reach)
		if c.material = op.source.Material; course != nil {
			c.tube.SetFloor(int32(op.source.Floor), int32(points[i+1].at.Y-points[i].at.Y), *course)
		}
		all = append(all, &c)
	}
	return all
}

func newTube(op *operator, from, to knot, reach int32) piece {
	return piece{
		operator: op, origin: from.at, box: tubeBox(from, to, reach, op.warp),
		tube: sdf.NewTube(to.at.sub(from.at).narrow(), int32(from.radius), int32(to.radius), reach),
	}
}

func tubeBox(from, to knot, reach, warp int32) Box {
	d, radius := from.at.most(to.at).sub(from.at.least(to.at)), max(from.radius, to.radius)
	margin := radius + int64(reach) + (radius+max(d.X, d.Y, d.Z))>>9
	return around(from.at, to.at, Coord{int64(warp), 0, int64(warp)}.plus(margin))
}

// leading returns the first pieces of a list, as far as they share an operator.
func leading(pieces []*piece) []*piece {
	n := 1
	for n < len(pieces) && pieces[n].operator == pieces[0].operator {
		n++
	}
	return pieces[:n]
}
