package ops

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/fixed"
)

// Limits on one operator. The arithmetic is sized for them.
const (
	maxPosition     fixed.Length = 1 << 55
	MaxHalf                      = 1500 * fixed.Metre
	MaxRadius                    = 500 * fixed.Metre     // also of a floor's drop, a period, a thickness and headroom
	MaxSegment                   = 100_000 * fixed.Metre // between two points of a passage, along each axis
	MaxSmooth                    = 16 * fixed.Metre
	MaxAmplitude                 = 32 * fixed.Metre // also of a warp
	MaxDisplacement              = 4 * fixed.Metre  // more would turn saturated rock or air inside out
	MinWavelength                = fixed.Metre / 4
	MaxWavelength                = 1000 * fixed.Metre
	MaxOctaves                   = 8
	MaxSquash                    = 100 * fixed.One // and the least is its inverse
)

func within[T ~int64](name string, v, low, high T) error {
	if v < low || v > high {
		return fmt.Errorf("its %s is %v; make it %v to %v", name, v, low, high)
	}
	return nil
}

// Check returns the first reason why the operator cannot be compiled, or nil.
func (o *Operator) Check() error {
	switch o.Op {
	case Union, Subtract, Displace, Paint:
	case Route:
		if o.Shape != Passage {
			return fmt.Errorf("a route's shape is %q, not %.40q", Passage, o.Shape)
		}
	case Window:
		if o.Shape != Box {
			return fmt.Errorf("a window's shape is %q, not %.40q", Box, o.Shape)
		}
	default:
		return fmt.Errorf("its op is %.40q; use union, subtract, displace, paint, route or window", o.Op)
	}
	return cmp.Or(o.checkPoints(), o.checkShape(), o.checkNoise(),
		within("floor", o.Floor, 0, MaxRadius), within("smooth", o.Smooth, 0, MaxSmooth), within("material", o.Material, 0, 1<<63-1))
}

func (o *Operator) checkPoints() error {
	switch n := len(o.X); {
	case n == 0 || len(o.Y) != n || len(o.Z) != n:
		return fmt.Errorf("it has %d x, %d y and %d z; give at least one point, with all three", n, len(o.Y), len(o.Z))
	case n > 1 && o.Shape != Passage:
		return fmt.Errorf("it has %d points; only a passage has more than one", n)
	}
	for axis, values := range [][]fixed.Length{o.X, o.Y, o.Z} {
		for i, v := range values {
			if err := within("xyz"[axis:axis+1], v, -maxPosition, maxPosition); err != nil {
				return err
			}
			if step := v - values[max(i-1, 0)]; max(step, -step) > MaxSegment {
				return fmt.Errorf("its points %d and %d are more than %v apart; add points between them", i, i+1, MaxSegment)
			}
		}
	}
	return nil
}

func (o *Operator) checkShape() error {
	ring := cmp.Or(within("half_x", o.HalfX, 1, MaxHalf), within("half_y", o.HalfY, 1, MaxHalf))
	size := cmp.Or(ring, within("half_z", o.HalfZ, 1, MaxHalf))
	switch o.Shape {
	case Ellipsoid, Box, Cylinder:
		return size
	case Strata:
		return cmp.Or(size, within("period", o.Period, 1, MaxRadius), within("thickness", o.Thickness, 1, o.Period))
	case Torus:
		return cmp.Or(ring, o.checkRadii())
	case Passage:
		if o.Op == Route {
			return cmp.Or(o.checkRadii(), o.checkRoute())
		}
		return o.checkRadii()
	}
	return fmt.Errorf("its shape is %.40q; use ellipsoid, box, cylinder, torus, passage or strata", o.Shape)
}

func (o *Operator) checkRadii() error {
	if len(o.Radius) != len(o.X) {
		return fmt.Errorf("it has %d radii for %d points; give one for each", len(o.Radius), len(o.X))
	}
	for _, r := range o.Radius {
		if err := within("radius", r, 1, MaxRadius); err != nil {
			return err
		}
	}
	return nil
}

func (o *Operator) checkRoute() error {
	if err := o.checkPoints(); err != nil {
		return err
	}
	const ledge = fixed.Metre / 4
	moves := false
	for i := 1; i < len(o.X); i++ {
		run, rise := fixed.Hypot(o.X[i]-o.X[i-1], o.Z[i]-o.Z[i-1]), o.Y[i]-o.Y[i-1]
		if max(rise, -rise) > 2*run+ledge {
			return fmt.Errorf("it climbs %v in %v between its points %d and %d; a route climbs at most 2 in 1", max(rise, -rise), run, i, i+1)
		}
		moves = moves || run > 0
	}
	if !moves {
		return errors.New("it goes nowhere; give a route two points that differ in x or z")
	}
	return cmp.Or(within("headroom", o.Headroom, 1, MaxRadius), within("thickness", o.Thickness, 0, MaxRadius))
}

func (o *Operator) checkNoise() (err error) {
	most := MaxAmplitude
	if o.Op == Displace {
		most = MaxDisplacement
	}
	if o.Amplitude != 0 {
		err = cmp.Or(within("amplitude", o.Amplitude, 0, most), within("wavelength", o.Wavelength, MinWavelength, MaxWavelength),
			within("octaves", o.Octaves, 1, MaxOctaves), within("gain", o.Gain, 0, fixed.One), within("ridged", o.Ridged, 0, 1),
			within("squash", cmp.Or(o.Squash, fixed.One), fixed.One*fixed.One/MaxSquash, MaxSquash))
	}
	if o.Warp != 0 {
		err = cmp.Or(err, within("warp", o.Warp, 0, MaxAmplitude), within("warp_wavelength", o.WarpWavelength, MinWavelength, MaxWavelength))
	}
	return err
}
