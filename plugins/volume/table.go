package volume

import (
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
)

// What a stage's random numbers are for.
const (
	drawNoise uint8 = iota
	drawMouths
	drawLayout
	drawCarving
)

// frame is what a recipe's positions are measured from: the world's origin or an anchor, and for heights the ground.
type frame struct {
	origin point
	yaw    fixed.Angle
	ground field.Height
}

func frameOf(anchor []layout.Place, ground field.Height) frame {
	f := frame{ground: ground}
	if len(anchor) > 0 {
		within := func(l fixed.Length) fixed.Length { return min(max(l, -kernel.MaxReach), kernel.MaxReach) }
		f.origin, f.yaw = point{within(anchor[0].X), within(anchor[0].Y), within(anchor[0].Z)}, anchor[0].Yaw%(360*fixed.Degree)
	}
	return f
}

func (f frame) locate(at [3]fixed.Length) point {
	p := f.origin.ahead(f.yaw, at[0], at[2])
	if f.ground.Values != nil {
		p.y = fixed.Length(kernel.Bilinear(f.ground.Raster, p.x, p.z))
	}
	return p.up(at[1])
}

func (f frame) locateAll(all [][3]fixed.Length) (points []point) {
	for _, at := range all {
		points = append(points, f.locate(at))
	}
	return points
}

// through gives an operator its centre, or its points.
func through(o ops.Operator, points ...point) ops.Operator {
	o.X, o.Y, o.Z = nil, nil, nil
	for _, p := range points {
		o.X, o.Y, o.Z = append(o.X, p.x), append(o.Y, p.y), append(o.Z, p.z)
	}
	return o
}

func pointOf(o ops.Operator, i int) point { return point{o.X[i], o.Y[i], o.Z[i]} }

// sized gives an operator a whole length, height and width, and a direction.
func sized(o ops.Operator, size [3]fixed.Length, yaw fixed.Angle) ops.Operator {
	o.HalfX, o.HalfY, o.HalfZ, o.Yaw = size[0]/2, size[1]/2, size[2]/2, yaw%(360*fixed.Degree)
	return o
}

// noise is what roughens a shape.
type noise struct {
	amplitude, wavelength fixed.Length
	octaves               int
	gain, squash          fixed.Ratio
	ridged                bool
}

func (n noise) on(o ops.Operator) ops.Operator {
	if n.amplitude > 0 {
		o.Amplitude, o.Wavelength, o.Octaves, o.Gain, o.Squash = n.amplitude, n.wavelength, int64(n.octaves), n.gain, n.squash
		if n.ridged {
			o.Ridged = 1
		}
	}
	return o
}

// extend returns a table with a stage's own operators after it. It signs them, seeds their noise, and checks the whole.
func extend(env *stage.Env, table []ops.Operator, own ...ops.Operator) ([]ops.Operator, error) {
	all := slices.Concat(table, own)
	for i := len(table); i < len(all); i++ {
		o := &all[i]
		if o.Stage = int64(env.Random.Stage); o.Amplitude != 0 || o.Warp != 0 {
			o.Seed = int64(env.Random.At(int32(o.ID), 0, 0, drawNoise)[0])
		}
	}
	if _, err := volume.Compile(all); err != nil {
		return nil, err
	}
	warnOfStrays(env, own)
	return all, nil
}

// warnOfStrays names the operators that lie beside the world, where there is never rock.
func warnOfStrays(env *stage.Env, own []ops.Operator) {
	g := env.Domain
	east, south := g.Position(field.Sample{Col: g.Cols - 1, Row: g.Rows - 1})
	for i, o := range own {
		if !areaOf(o).meets(area{g.X, g.Z, east, south}) && (i == 0 || own[i-1].ID != o.ID) {
			env.Warnf("shape %d at x %v, z %v lies outside the domain, where there is no rock; move it within x %v to %v and z %v to %v, and mind that positions are [x, y, z] with y up",
				o.ID, o.X[0], o.Z[0], g.X, east, g.Z, south)
		}
	}
}
