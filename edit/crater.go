package edit

import (
	"cmp"
	"context"
	"errors"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
)

func (c Crater) check() (Area, error) {
	err := cmp.Or(checkPlace(c.X, c.Z), inRange("the radius", c.Radius, 1, MaxExtent),
		inRange("the depth", c.Depth, 0, field.MaxHeight), inRange("the rim", c.Rim, 0, field.MaxHeight))
	switch {
	case err != nil:
		return Area{}, err
	case c.Rim > 0:
		return squareAround(c.X, c.Z, 2*c.Radius), nil
	case c.Depth > 0:
		return squareAround(c.X, c.Z, c.Radius), nil
	}
	return Area{}, errors.New("the crater has no depth and no rim; give it one of them")
}

func (c Crater) apply(ctx context.Context, d *draft) error {
	area, err := c.check()
	if err != nil {
		return err
	}
	return d.eachPage(ctx, area, func(b block) error { return d.lift(ctx, b, c.rise) })
}

// rise is a parabolic bowl that rounds off into the crest at Radius, and ejecta that thin out to
// nothing at twice that. Both curves are level at both ends, so the grid shows no crease.
func (c Crater) rise(_, _ int, x, z fixed.Length) int64 {
	square, radius := int64((x-c.X)*(x-c.X)+(z-c.Z)*(z-c.Z)), int64(c.Radius)
	if square >= 4*radius*radius {
		return 0
	}
	u := fixed.Sqrt(square) << weightBits / radius
	if u < fullWeight {
		s := u * u >> weightBits
		return weighted(int64(c.Depth+c.Rim), s*(3*fullWeight*fullWeight-s*s)>>(2*weightBits+1)) - int64(c.Depth)
	}
	t := 2*fullWeight - u
	s := t * t >> weightBits
	return weighted(int64(c.Rim), s*s*(5*fullWeight-4*t)>>(2*weightBits))
}
