package edit

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// Shape is a kind of feature.
type Shape uint8

// The shapes.
const (
	Plate    Shape = iota + 1 // a level polygon, such as a building's pad
	Corridor                  // a band along a line, such as a road
)

// Feature is an earthwork, kept as a description. It shapes whatever ground lies beneath it.
type Feature struct {
	ID     uint64 // the revision that added it
	Author string // who added it
	Owner  string // the game's own label, by which features can be removed together

	Shape  Shape
	Points []world.Point // a plate's corners, all at one height, or a corridor's centre line
	Width  fixed.Length  // of a corridor

	Cut, Fill fixed.Angle  // of the banks above and below it
	Reach     fixed.Length // how far from its edge the banks may run
	Deck      bool         // it spans the ground, as a bridge does, and is only in the surface Top
}

// Limits on a feature.
const (
	// MaxPlateCorners bounds the points of a plate.
	MaxPlateCorners = 256
	// MaxCorridorPoints bounds the points of a corridor.
	MaxCorridorPoints = 2048
	// MaxFeatureReach bounds a feature's reach, and a corridor's width.
	MaxFeatureReach = 1000 * fixed.Metre
	// MaxCorridorGrade bounds a corridor's rise over its run.
	MaxCorridorGrade = 10
	// MaxFeatureLoad bounds the points times the square of the reach plus half the width, in m²,
	// and so the work of shaping. It allows 1,000 points with 100 m of banks.
	MaxFeatureLoad = 12_000_000
)

// placed is a feature that has been checked, with what follows from it. Nobody changes it.
type placed struct {
	Feature
	sum  digest.Digest
	area Area // all that it can shape

	legs            []leg
	lowest, highest int64 // of its points
	half, reach     int64 // from a leg to the edge, and from there to the end of the banks
	cut, fill       int64 // slopes
}

// place checks a feature from any source, and keeps its own copy.
func place(f Feature) (*placed, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	f.Points = slices.Clone(f.Points)
	first := f.Points[0]
	p := &placed{
		Feature: f, area: pointArea(first.X, first.Z), lowest: int64(first.Y), highest: int64(first.Y),
		half: int64(f.Width / 2), reach: int64(f.Reach), cut: fixed.Tan(f.Cut), fill: fixed.Tan(f.Fill),
	}
	if f.Deck {
		p.reach = 0
	}
	a := &p.area
	for i, at := range f.Points {
		if err := cmp.Or(checkPlace(at.X, at.Z), checkHeight("the height", at.Y)); err != nil {
			return nil, fmt.Errorf("point %d: %w", i+1, err)
		}
		*a = a.joined(pointArea(at.X, at.Z))
		p.lowest, p.highest = min(p.lowest, int64(at.Y)), max(p.highest, int64(at.Y))
	}
	if side := max(a.East-a.West, a.South-a.North); side > MaxExtent {
		return nil, fmt.Errorf("the points lie %v apart, and at most %v may; split the feature", side, MaxExtent)
	}
	if err := p.layLegs(); err != nil {
		return nil, err
	}
	*a = a.widened(fixed.Length(p.half + p.reach))
	e := digest.NewEncoder("feature")
	e.Text(string(packFeature(nil, &p.Feature)))
	p.sum = e.Sum()
	return p, nil
}

// check covers all but where the points are.
func (f *Feature) check() error {
	var own error
	switch n := int64(len(f.Points)); f.Shape {
	case Plate:
		own = inRange("the number of corners", n, 3, MaxPlateCorners)
		if f.Width != 0 {
			own = errors.New("a plate has corners and no width; leave the width out")
		}
	case Corridor:
		own = cmp.Or(inRange("the number of points", n, 2, MaxCorridorPoints), inRange("the width", f.Width, 2, MaxFeatureReach))
	default:
		own = errors.New("the feature has no known shape; make it a plate or a corridor")
	}
	gentlest := fixed.Degree
	if f.Deck {
		gentlest = 0 // it has no banks
	}
	err := cmp.Or(own, checkLabel("author", f.Author), checkLabel("owner", f.Owner), inRange("the reach", f.Reach, 0, MaxFeatureReach),
		inRange("the cut", f.Cut, gentlest, 90*fixed.Degree), inRange("the fill", f.Fill, gentlest, 90*fixed.Degree))
	if err != nil {
		return err
	}
	if span := int64(f.Width/2 + f.Reach); int64(len(f.Points))*span*span > MaxFeatureLoad*int64(fixed.Metre*fixed.Metre) {
		return fmt.Errorf("%d points are too many for a feature that reaches %v from them; use fewer, or a shorter reach", len(f.Points), fixed.Length(span))
	}
	return nil
}

func packFeature(b []byte, f *Feature) []byte {
	b = binary.AppendUvarint(b, f.ID)
	b = packText(packText(b, f.Author), f.Owner)
	b = packFlag(append(b, byte(f.Shape)), f.Deck)
	b = packSigned(b, int64(f.Width), int64(f.Cut), int64(f.Fill), int64(f.Reach))
	b = packCount(b, len(f.Points))
	var last world.Point
	for _, p := range f.Points {
		b, last = packSigned(b, int64(p.X-last.X), int64(p.Y-last.Y), int64(p.Z-last.Z)), p
	}
	return b
}

// feature returns nil only after an error.
func (u *unpacker) feature() *placed {
	f := Feature{ID: u.unsigned(), Author: u.text(), Owner: u.text(), Shape: Shape(u.byte()), Deck: u.flag()}
	f.Width, f.Cut, f.Fill, f.Reach = fixed.Length(u.signed()), fixed.Angle(u.signed()), fixed.Angle(u.signed()), fixed.Length(u.signed())
	var at world.Point
	for range u.each("points", MaxCorridorPoints) {
		at = world.Point{X: at.X + fixed.Length(u.signed()), Y: at.Y + fixed.Length(u.signed()), Z: at.Z + fixed.Length(u.signed())}
		f.Points = append(f.Points, at)
	}
	p, err := place(f)
	if err != nil {
		u.fail(fmt.Errorf("feature %d: %w", f.ID, err))
	}
	return p
}
