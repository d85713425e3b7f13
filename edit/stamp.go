package edit

import (
	"cmp"
	"context"
	"fmt"

	"github.com/pcgd/pcgd/fixed"
)

func (s Stamp) check() (Area, error) {
	err := cmp.Or(checkPlace(s.X, s.Z), inRange("the width", s.Width, 1, MaxExtent), inRange("the length", s.Length, 1, MaxExtent),
		checkHeight("the height", s.Height), checkHeight("the level", s.Level))
	switch {
	case err != nil:
		return Area{}, err
	case s.Blend > BlendLowest:
		return Area{}, fmt.Errorf("there is no blend %d; use add, replace, highest or lowest", s.Blend)
	case s.Blend == BlendAdd && s.Level != 0:
		return Area{}, fmt.Errorf("a stamp that is added has no level, and this has %v; leave it out, or choose another blend", s.Level)
	}
	sin, cos := fixed.SinCos(s.Yaw)
	along, across := fixed.Length(max(cos, -cos)), fixed.Length(max(sin, -sin))
	x := fixed.CeilDiv(s.Width*along+s.Length*across, 2<<fixed.TrigBits)
	z := fixed.CeilDiv(s.Width*across+s.Length*along, 2<<fixed.TrigBits)
	return Area{s.X - x, s.Z - z, s.X + x, s.Z + z}, nil
}

// press applies a stamp. alpha may be nil.
func (s Stamp) press(ctx context.Context, d *draft, mask, alpha *Mask) error {
	area, err := s.check()
	if err != nil {
		return err
	}
	sin, cos := fixed.SinCos(s.Yaw)
	// These, and u and v, are in half millimetres, in which the centre is exact.
	width, length := 2*int64(s.Width), 2*int64(s.Length)
	toward := func(_, _ int, x, z fixed.Length, h int64) (target, weight int64) {
		dx, dz := int64(x-s.X), int64(z-s.Z)
		u := width/2 + fixed.RoundShift(dx*cos+dz*sin, fixed.TrigBits-1)
		v := length/2 + fixed.RoundShift(dz*cos-dx*sin, fixed.TrigBits-1)
		if u < 0 || u > width || v < 0 || v > length {
			return h, 0
		}
		target, weight = int64(s.Level)+fixed.RoundDiv(mask.at(u, width, v, length)*int64(s.Height), maskFull), fullWeight
		if alpha != nil {
			weight = fixed.RoundDiv(alpha.at(u, width, v, length)<<weightBits, maskFull)
		}
		switch s.Blend {
		case BlendAdd:
			target += h
		case BlendHighest:
			target = max(target, h)
		case BlendLowest:
			target = min(target, h)
		case BlendReplace:
		}
		return target, weight
	}
	return d.eachPage(ctx, area, func(b block) error { return d.pull(ctx, b, toward) })
}
