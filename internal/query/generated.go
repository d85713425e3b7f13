package query

import (
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// generated is a world with no edits, whose surfaces differ only by its volume. It is exact even if less would do.
type generated struct{ field *volume.Field }

func (g generated) HasVolume() bool { return len(g.field.Plan().Operators()) > 0 }

type collider interface {
	Raycast(from, to world.Point) world.Trace
	Sight(a, b world.Point) (visible, certain bool)
	Sweep(c world.Capsule, from, to world.Point) (world.Sweep, error)
}

func (g generated) collider(s edit.Surface) collider {
	if g.HasVolume() && hollow(s) {
		return g.field
	}
	return g.field.Ground()
}

func (g generated) At(x, z fixed.Length, _ edit.Surface, _ edit.Accuracy) (*world.Snapshot, edit.Precision) {
	if _, ground := g.field.Ground().Height(x, z); ground == world.GroundAbsent {
		return nil, edit.NoData
	}
	return g.field.Ground(), edit.Exact
}

func (g generated) FieldAt(x, z fixed.Length, s edit.Surface, a edit.Accuracy) (*volume.Field, edit.Precision) {
	if ground, precision := g.At(x, z, s, a); ground == nil {
		return nil, precision
	}
	return g.field, edit.Exact
}

func (g generated) Height(x, z fixed.Length, s edit.Surface, _ edit.Accuracy) (fixed.Length, edit.Precision) {
	if s == edit.Top && g.HasVolume() {
		if top := g.field.Top(x, z); top.Hit {
			return top.End.Y, edit.Exact
		}
	} else if height, ground := g.field.Ground().Height(x, z); ground == world.GroundSolid {
		return height, edit.Exact
	}
	return 0, edit.NoData
}

func (g generated) Raycast(from, to world.Point, s edit.Surface, _ edit.Accuracy) (world.Trace, edit.Precision) {
	return g.collider(s).Raycast(from, to), edit.Exact
}

func (g generated) Sight(from, to world.Point, s edit.Surface, _ edit.Accuracy) (visible, certain bool, _ edit.Precision) {
	visible, certain = g.collider(s).Sight(from, to)
	return visible, certain, edit.Exact
}

func (g generated) Sweep(c world.Capsule, from, to world.Point, s edit.Surface, _ edit.Accuracy) (world.Sweep, edit.Precision, error) {
	sweep, err := g.collider(s).Sweep(c, from, to)
	return sweep, edit.Exact, err
}
