package edit

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/contact"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// Limits on digs and fills.
const (
	// MinDigRadius is the least that is sure to hold a sample of the lattice.
	MinDigRadius = volume.Spacing
	// MaxDigRadius bounds a radius.
	MaxDigRadius = 64 * fixed.Metre
	// MaxDigLength bounds how far a dig's ends lie apart along each axis.
	MaxDigLength = 256 * fixed.Metre
	// MaxStateDigs bounds the digs and fills of a state, which take about 160 bytes each.
	MaxStateDigs = 1 << 20
)

// rounding outweighs how far the field's arithmetic can move the surface of a dig. It is coarser for a larger one.
func (d Dig) rounding() fixed.Length {
	return 16 + (d.Radius+2*fixed.Length(between(d.From, d.To).Largest()))>>9
}

func (d Dig) kind() string {
	if d.Fill {
		return kindFill
	}
	return kindDig
}

func (d Dig) axis() segment { return segment{d.From, d.To} }

func (d Dig) area() Area {
	return pointArea(d.From.X, d.From.Z).joined(pointArea(d.To.X, d.To.Z)).widened(d.Radius)
}

// levels returns its lowest and its highest point.
func (d Dig) levels() (low, high fixed.Length) {
	return min(d.From.Y, d.To.Y) - d.Radius, max(d.From.Y, d.To.Y) + d.Radius
}

func (d Dig) check() (Area, error) {
	err := cmp.Or(checkPlace(d.From.X, d.From.Z), checkHeight("y", d.From.Y), checkPlace(d.To.X, d.To.Z), checkHeight("y", d.To.Y),
		inRange("the radius", d.Radius, MinDigRadius, MaxDigRadius))
	switch apart := between(d.From, d.To).Largest(); {
	case err != nil:
		return Area{}, err
	case apart > int64(MaxDigLength):
		return Area{}, fmt.Errorf("the %s's ends lie %v apart, and at most %v may; make it in parts", d.kind(), fixed.Length(apart), MaxDigLength)
	case !d.Fill && d.Material != 0:
		return Area{}, errors.New("a dig has no material; leave it out, or fill")
	}
	return d.area(), nil
}

// apply keeps the dig, and drops those that it makes needless.
func (d Dig) apply(_ context.Context, to *draft) error {
	dug, err := to.from.base.newDug(d, to.from.revision+1)
	if err != nil {
		return err
	}
	for earlier := range to.from.digsCoverable(dug) {
		if d.covers(earlier.Dig) {
			err = cmp.Or(err, to.changeDig(digChange{earlier, true}))
		}
	}
	return cmp.Or(err, to.changeDig(digChange{dug, false}))
}

// covers reports whether d decides the sign of every sample that an earlier one does.
func (d Dig) covers(earlier Dig) bool {
	spare := d.Radius - earlier.Radius
	if spare == 0 && d.axis() == earlier.axis() {
		// A sample exactly on the surface is air after a dig, and as it was after a fill.
		return earlier.Fill || !d.Fill
	}
	// A capsule is convex, so it holds another if it holds the spheres at its ends.
	spare -= d.rounding() + earlier.rounding()
	return spare >= 0 && d.axis().nearTo(earlier.From, spare) && d.axis().nearTo(earlier.To, spare)
}

func (d Dig) overlaps(o Dig) bool { return d.axis().passes(o.axis(), d.Radius+o.Radius) }

// dug is a dig or a fill in a state. Nobody changes it.
type dug struct {
	Dig
	digKey
	region regionKey
	box    volume.Box // all that it bears on
}

// newDug checks a dig from any source. It belongs to the region under its middle, or the nearest.
func (b *Base) newDug(d Dig, id uint64) (*dug, error) {
	area, err := d.check()
	if err != nil {
		return nil, err
	}
	if !area.meets(gridArea(b.grid)) {
		return nil, fmt.Errorf("the %s at %s lies outside the world", d.kind(), area.spellMiddle())
	}
	middle := world.Point{X: (d.From.X + d.To.X) >> 1, Y: (d.From.Y + d.To.Y) >> 1, Z: (d.From.Z + d.To.Z) >> 1}
	return &dug{d, digKey{mortonOf(middle), id}, b.regionAt(middle.X, middle.Z), volume.Dig(d).Bounds()}, nil
}

func (b *Base) regionAt(x, z fixed.Length) regionKey {
	g := b.grid
	index := func(from fixed.Length, samples int) int32 {
		return int32(min(max(from, 0)/g.Spacing, fixed.Length(samples-1)) / regionSide)
	}
	return regionKey{index(x-g.X, g.Cols), index(z-g.Z, g.Rows)}
}

// digChange is a dig that a state gains or loses.
type digChange struct {
	*dug
	gone bool
}

// packDig writes a dig against the one before it in a list, or nil.
func packDig(b []byte, d, last *dug) []byte {
	last = cmp.Or(last, &dug{})
	from, along := between(last.From, d.From), between(d.From, d.To)
	b = packSigned(b, int64(d.id-last.id), from[0], from[1], from[2], along[0], along[1], along[2], int64(d.Radius-last.Radius))
	if b = packFlag(b, d.Fill); d.Fill {
		b = packSigned(b, d.Material)
	}
	return b
}

// dig returns nil only after an error.
func (u *unpacker) dig(base *Base, last *dug) *dug {
	last = cmp.Or(last, &dug{})
	id := last.id + uint64(u.signed())
	d := Dig{From: moved(last.From, contact.Vector{u.signed(), u.signed(), u.signed()})}
	d.To = moved(d.From, contact.Vector{u.signed(), u.signed(), u.signed()})
	d.Radius = last.Radius + fixed.Length(u.signed())
	if d.Fill = u.flag(); d.Fill {
		d.Material = u.signed()
	}
	kept, err := base.newDug(d, id)
	if err != nil {
		u.fail(fmt.Errorf("dig %d: %w", id, err))
	}
	if u.err != nil {
		return nil
	}
	return kept
}
