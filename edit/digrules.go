package edit

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

// digFringe is how far beyond its radius a dig can move the surface, which follows the corners of the lattice's cells.
const digFringe = 2 * volume.Spacing

// dig holds a dig or a fill to the rules that need no more than its shape, and drafts it.
func (a *Authority) dig(ctx context.Context, t *transaction, d *draft, op Dig) error {
	base := t.before.base
	if err := a.aim(t, op.check); err != nil {
		return err
	}
	if err := cmp.Or(a.checkReachInSpace(t.Request, op.From, op.To), a.options.Rules.checkLevels(base.manifest, op)); err != nil {
		return err
	}
	plan, err := base.Plan(ctx)
	if err != nil {
		return err
	}
	if op.Material != 0 && !slices.ContainsFunc(plan.Operators(), func(o ops.Operator) bool { return o.Material == op.Material }) {
		if known, err := base.hasMaterial(ctx, op.Material); !known {
			return cmp.Or(err, refuse(ReasonUnknownMaterial, "neither the ground nor the volume has material %d; give one whose weight the recipe outputs, one that its volume uses, or 0 for the ground's own", op.Material))
		}
	}
	t.kind, t.record.change, t.result.Clipped = op.kind(), op, plan.Clips(volume.Dig(op))
	return op.apply(ctx, d)
}

// checkLevels judges how tall a dig is, and how far it lies from all of the generated ground.
func (r Rules) checkLevels(m *world.Manifest, d Dig) error {
	low, high := d.levels()
	lowest, highest := fixed.Length(m.Range.Min)-r.MaxHeight, fixed.Length(m.Range.Max)+r.MaxHeight
	switch {
	case r.MaxHeight == 0:
	case high-low > r.MaxHeight:
		return refuse(ReasonSize, "the %s is %v tall, and the limit is %v; make it in smaller parts", d.kind(), high-low, r.MaxHeight)
	case low < lowest || high > highest:
		return refuse(ReasonSize, "the %s lies over %v from the world's ground; keep its y between %v and %v", d.kind(), r.MaxHeight, lowest, highest)
	}
	return nil
}

// checkDigs refuses a dig that comes or goes in the zone, at any height.
func (z Zone) checkDigs(changes []digChange) error {
	for _, c := range changes {
		flat := segment{world.Point{X: c.From.X, Z: c.From.Z}, world.Point{X: c.To.X, Z: c.To.Z}}
		if reach := z.Radius + digFringe; flat.nearTo(world.Point{X: z.X, Z: z.Z}, reach+c.Radius) {
			return refuse(ReasonProtected, "the %s at %s is in, over or under the protected zone %q; keep all of it over %v from (%v, %v)",
				c.kind(), c.area().spellMiddle(), z.Name, reach, z.X, z.Z)
		}
	}
	return nil
}

// digsAfter returns what a stroke has done, once a step's changes are added. A dig that it made and dropped is in neither list.
func (d *deed) digsAfter(changes []digChange) (made, dropped []*dug) {
	made, dropped = d.made, d.dropped
	var own []*dug
	for _, c := range changes {
		switch {
		case !c.gone:
			made = append(made, c.dug)
		case d.hasStep(c.id):
			own = append(own, c.dug)
		default:
			dropped = append(dropped, c.dug)
		}
	}
	if len(own) > 0 {
		made = slices.DeleteFunc(slices.Clone(made), func(m *dug) bool {
			return slices.ContainsFunc(own, func(o *dug) bool { return o.id == m.id })
		})
	}
	return made, dropped
}

// digChanges lists what an edit did, or with undo what takes it back.
func (d *deed) digChanges(undo bool) (changes []digChange) {
	for _, c := range d.dropped {
		changes = append(changes, digChange{c, !undo})
	}
	for _, c := range d.made {
		changes = append(changes, digChange{c, undo})
	}
	return changes
}

func (d *deed) hasStep(revision uint64) bool {
	_, ok := slices.BinarySearch(d.revisions, revision)
	return ok
}

// dugOver reports whether a dig of another edit came after one of this one's, and overlaps it.
func (d *deed) dugOver(mine, other *dug) bool {
	return other.id > mine.id && !d.hasStep(other.id) && mine.overlaps(other.Dig)
}

// returnsToDugOver reports whether a step meets a dig with which someone has dug over the stroke.
func (d *deed) returnsToDugOver(s *State, step Dig) bool {
	for other := range s.digsMeeting(volume.Dig(step).Bounds()) {
		if other.id > d.first() && !d.hasStep(other.id) && step.overlaps(other.Dig) &&
			slices.ContainsFunc(d.made, func(mine *dug) bool { return d.dugOver(mine, other) }) {
			return true
		}
	}
	return false
}

// revertDigs drafts the digs of an undo or a redo.
func (a *Authority) revertDigs(t *transaction, d *draft) error {
	conflict := func(at *dug, blocks func(*dug) bool) error {
		place := fmt.Sprintf("the rock near (%v, %v, %v)", at.From.X, at.From.Y, at.From.Z)
		return a.conflict(t, place, func(other *deed) bool {
			return slices.ContainsFunc(other.made, blocks) || slices.ContainsFunc(other.dropped, blocks)
		})
	}
	for _, mine := range t.target.made {
		for other := range t.before.digsMeeting(mine.box) {
			if t.target.dugOver(mine, other) {
				return conflict(mine, func(o *dug) bool { return t.target.dugOver(mine, o) })
			}
		}
	}
	for _, c := range t.target.digChanges(t.kind == kindUndo) {
		if d.changeDig(c) != nil {
			return conflict(c.dug, func(o *dug) bool { return o.id == c.id })
		}
	}
	return nil
}
