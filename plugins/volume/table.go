package volume

import (
	"errors"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/volume/ops"
)

// What a stage's random numbers are for.
const (
	drawNoise uint8 = iota
	drawLayout
)

// point is a position in the world, or a step between two.
type point struct{ x, y, z fixed.Length }

// locate reads a recipe's [x, y, z], whose y counts from the ground if there is one.
func locate(at [3]fixed.Length, ground field.Height) point {
	if ground.Values != nil {
		at[1] += fixed.Length(kernel.Bilinear(ground.Raster, at[0], at[2]))
	}
	return point{at[0], at[1], at[2]}
}

// through gives an operator its centre, or its points.
func through(o ops.Operator, points ...point) ops.Operator {
	o.X, o.Y, o.Z = nil, nil, nil
	for _, p := range points {
		o.X, o.Y, o.Z = append(o.X, p.x), append(o.Y, p.y), append(o.Z, p.z)
	}
	return o
}

// sized gives an operator a recipe's whole length, height and width.
func sized(o ops.Operator, size [3]fixed.Length) ops.Operator {
	o.HalfX, o.HalfY, o.HalfZ = size[0]/2, size[1]/2, size[2]/2
	return o
}

// extend returns a table with a stage's own operators after it. It signs them, and seeds their noise.
func extend(env *stage.Env, table []ops.Operator, own ...ops.Operator) ([]ops.Operator, error) {
	if len(table)+len(own) > 1<<16 {
		return nil, errors.New("too many operators")
	}
	for i := range own {
		o := &own[i]
		o.Stage = int64(env.Random.Stage)
		if o.Amplitude != 0 || o.Warp != 0 {
			o.Seed = int64(env.Random.At(int32(o.ID), 0, 0, drawNoise)[0])
		}
	}
	return slices.Concat(table, own), nil
}
