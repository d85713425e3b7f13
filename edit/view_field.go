package edit

import (
	"sync"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// otherFields are a view's volume over its other grounds. Few views are asked for them, so each is made when first needed.
type otherFields struct {
	top, coarse, coarseTop func() *volume.Field
}

func newOtherFields(f *volume.Field, state *State, fine, coarse *sheets) otherFields {
	over := func(from *sheets, s Surface) func() *volume.Field {
		return sync.OnceValue(func() *volume.Field { return f.Plan().Over(from.snapshots[s], state.Digs()) })
	}
	o := otherFields{coarse: over(coarse, Modified)}
	o.top, o.coarseTop = func() *volume.Field { return f }, o.coarse
	if len(state.features.list) > 0 {
		o.top = sync.OnceValue(func() *volume.Field { return f.With(fine.snapshots[Top], state.Digs()) })
		o.coarseTop = over(coarse, Top)
	}
	return o
}

// hollow reports whether a surface has caves or digs.
func (v *View) hollow(s Surface) bool { return v.field != nil && (s == Modified || s == Top) }

func (v *View) fieldOver(from *sheets, s Surface) *volume.Field {
	switch {
	case !v.hollow(s):
		return noOperators().Over(from.snapshots[s], nil)
	case from == v.fine && s == Modified:
		return v.field
	case from == v.fine:
		return v.others.top()
	case s == Modified:
		return v.others.coarse()
	}
	return v.others.coarseTop()
}

// FieldAt returns the field to ask about what is above and below one point of a surface. It is
// nil with NoData and Pending. Only Modified and Top have caves and digs, and Water has no field.
func (v *View) FieldAt(x, z fixed.Length, s Surface, a Accuracy) (*volume.Field, Precision) {
	from, precision := v.sheetsNear(x, z, volume.TraceMargin, s, a)
	if from == nil {
		return nil, precision
	}
	if s == Water {
		return nil, NoData
	}
	return v.fieldOver(from, s), precision
}

// collider is a snapshot or a field.
type collider interface {
	Raycast(from, to world.Point) world.Trace
	Sweep(c world.Capsule, from, to world.Point) (world.Sweep, error)
}

func (v *View) collider(from *sheets, s Surface) collider {
	if v.hollow(s) {
		return v.fieldOver(from, s)
	}
	return from.snapshots[s]
}
