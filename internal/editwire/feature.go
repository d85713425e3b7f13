package editwire

import (
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

// A feature's banks, where its message leaves them out.
const (
	DefaultCut   = 45 * fixed.Degree
	DefaultFill  = 35 * fixed.Degree
	DefaultReach = 30 * fixed.Metre
)

// FromFeature fills in the defaults. The error is an *edit.Refusal.
func FromFeature(f *matchv1.Feature) (edit.Feature, error) {
	if shape := f.GetShape(); shape != matchv1.Shape_SHAPE_PLATE && shape != matchv1.Shape_SHAPE_CORRIDOR {
		return edit.Feature{}, malformed("the feature's shape is %v; give SHAPE_PLATE or SHAPE_CORRIDOR", shape)
	}
	feature := edit.Feature{
		ID: f.GetId(), Author: f.GetAuthor(), Owner: f.GetOwner(), Shape: edit.Shape(f.GetShape()), Width: fixed.Length(f.GetWidthMm()),
		Cut: given(f.CutMdeg, DefaultCut), Fill: given(f.FillMdeg, DefaultFill), Reach: given(f.ReachMm, DefaultReach), Deck: f.GetDeck(),
	}
	for _, p := range f.GetPoints() {
		feature.Points = append(feature.Points, FromPosition(p))
	}
	return feature, nil
}

func given[T ~int64](value *int64, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return T(*value)
}

// ToFeature sets every field, so that no default applies.
func ToFeature(f edit.Feature) *matchv1.Feature {
	to := &matchv1.Feature{
		Id: f.ID, Author: f.Author, Owner: f.Owner, Shape: matchv1.Shape(f.Shape), WidthMm: int64(f.Width),
		CutMdeg: new(int64(f.Cut)), FillMdeg: new(int64(f.Fill)), ReachMm: new(int64(f.Reach)), Deck: f.Deck,
	}
	for _, p := range f.Points {
		to.Points = append(to.Points, ToPosition(p))
	}
	return to
}

// FromPosition reads nil as the origin.
func FromPosition(p *matchv1.Position) world.Point {
	return world.Point{X: fixed.Length(p.GetXMm()), Y: fixed.Length(p.GetYMm()), Z: fixed.Length(p.GetZMm())}
}

// ToPosition gives a point's message.
func ToPosition(p world.Point) *matchv1.Position {
	return &matchv1.Position{XMm: int64(p.X), YMm: int64(p.Y), ZMm: int64(p.Z)}
}

// FromArea reads nil as the zero area.
func FromArea(a *matchv1.Area) edit.Area {
	return edit.Area{West: fixed.Length(a.GetWestMm()), North: fixed.Length(a.GetNorthMm()), East: fixed.Length(a.GetEastMm()), South: fixed.Length(a.GetSouthMm())}
}

// ToArea gives an area's message.
func ToArea(a edit.Area) *matchv1.Area {
	return &matchv1.Area{WestMm: int64(a.West), NorthMm: int64(a.North), EastMm: int64(a.East), SouthMm: int64(a.South)}
}
