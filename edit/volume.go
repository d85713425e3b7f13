package edit

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

// Plan returns the world's volume, which has no operators if the world has none. It is read once.
func (b *Base) Plan(ctx context.Context) (*volume.Plan, error) {
	if plan := b.plan.Load(); plan != nil {
		return plan, nil
	}
	plan, err := b.readPlan(ctx)
	if err != nil {
		return nil, fmt.Errorf("the world's volume cannot be read: %w", err)
	}
	b.plan.CompareAndSwap(nil, plan)
	return b.plan.Load(), nil
}

func (b *Base) hasOperators() bool {
	return slices.ContainsFunc(b.manifest.Outputs, func(o world.Output) bool { return o.Name == stagegraph.VolumeOutput && o.Kind == field.KindRecords })
}

var noOperators = sync.OnceValue(func() *volume.Plan {
	plan, _ := volume.Compile(nil) // there is nothing to be wrong
	return plan
})

func (b *Base) readPlan(ctx context.Context) (*volume.Plan, error) {
	if !b.hasOperators() {
		return noOperators(), nil
	}
	var table []byte
	for _, id := range b.manifest.Pages(stagegraph.VolumeOutput) {
		page, err := b.source.Raw(id)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		if table = append(table, page...); len(table) > volume.MaxTableBytes {
			break // which Decode reports
		}
	}
	return volume.Decode(table)
}

// Field returns the world's volume with the state's digs, over those tiles of the surface Modified
// for which keep returns true, or all if it is nil. It waits for the base.
func (s *State) Field(ctx context.Context, keep func(world.TileCoord) bool) (*volume.Field, error) {
	plan, err := s.base.Plan(ctx)
	if err != nil {
		return nil, err
	}
	ground, err := s.Snapshot(ctx, Modified, keep)
	if err != nil {
		return nil, err
	}
	return plan.Over(ground, s.Digs()), nil
}

// Digs returns the state's digs and fills, for a volume.Field, or nil if it has none.
func (s *State) Digs() volume.Digs {
	if !slices.ContainsFunc(s.regions, func(r *region) bool { return r.digs != nil }) {
		return nil
	}
	return stateDigs{s}
}

// CountDigs returns how many digs and fills the state keeps. One that a later one covers is not kept.
func (s *State) CountDigs() (n int) {
	for _, r := range s.regions {
		if r.digs != nil {
			n += r.digs.count
		}
	}
	return n
}

type stateDigs struct{ *State }

// Within implements volume.Digs.
func (s stateDigs) Within(into []volume.Dig, box volume.Box) []volume.Dig {
	found := slices.AppendSeq(make([]*dug, 0, 32), s.digsMeeting(box))
	slices.SortFunc(found, func(a, b *dug) int {
		if a.id != b.id {
			return cmp.Compare(a.id, b.id)
		}
		return cmp.Or(a.region.compare(b.region), a.compare(b.digKey)) // only a made-up save repeats an id
	})
	into = slices.Grow(into, len(found))
	for _, d := range found {
		into = append(into, volume.Dig(d.Dig))
	}
	return into
}

// digOverhang bounds how far from its middle a dig bears on the field.
const digOverhang = MaxDigLength/2 + MaxDigRadius + volume.MaxDensity + 4*fixed.Metre

// digsMeeting visits the digs that bear on a box, in no useful order.
func (s *State) digsMeeting(box volume.Box) iter.Seq[*dug] {
	return s.searchDigs(box, func(t *digTree) bool { return boxesMeet(t.box, box) })
}

// digsCoverable visits at least those that a dig covers.
func (s *State) digsCoverable(by *dug) iter.Seq[*dug] {
	inside := joinBoxes(boxAround(by.From, by.Radius), boxAround(by.To, by.Radius))
	return s.searchDigs(by.box, func(t *digTree) bool { return t.thinnest <= by.Radius && boxesMeet(t.starts, inside) })
}

// searchDigs visits those that bear on a box, under the nodes that enter accepts.
func (s *State) searchDigs(box volume.Box, enter func(*digTree) bool) iter.Seq[*dug] {
	return func(yield func(*dug) bool) {
		a := areaUnder(box).widened(digOverhang)
		first, last := s.base.regionAt(a.West, a.North), s.base.regionAt(a.East, a.South)
		visit := func(t *digTree) bool {
			return !slices.ContainsFunc(t.bin, func(d *dug) bool { return boxesMeet(d.box, box) && !yield(d) })
		}
		for z := first.z; z <= last.z; z++ {
			i, _ := searchRegions(s.regions, regionKey{first.x, z})
			for ; i < len(s.regions) && s.regions[i].key.z == z && s.regions[i].key.x <= last.x; i++ {
				if !s.regions[i].digs.eachBin(enter, visit) {
					return
				}
			}
		}
	}
}

// digsOf returns a region's.
func (s *State) digsOf(key regionKey) *digTree {
	if i, ok := searchRegions(s.regions, key); ok {
		return s.regions[i].digs
	}
	return nil
}

// Field returns the volume over the tiles of Modified that the view has at full resolution.
// It shares the bricks that have not changed with the views before it.
func (v *View) Field() *volume.Field {
	if v.field == nil {
		return noOperators().Over(v.fine.snapshots[Modified], nil)
	}
	return v.field
}

// HasVolume reports whether the world has operators or the state has digs. If not, the field is just the ground.
func (v *View) HasVolume() bool { return v.field != nil }

// withField gives a view its field, from that of the view before it, if there was one.
func (v View) withField(last *View) *View {
	ground := v.fine.snapshots[Modified]
	switch digs := v.state.Digs(); {
	case digs == nil && v.plan == nil:
		v.field = nil
	case last == nil || last.field == nil:
		v.field = cmp.Or(v.plan, noOperators()).Over(ground, digs)
	case last.state == v.state && last.field.Ground() == ground:
		v.field = last.field
	default:
		v.field = last.field.With(ground, digs)
	}
	if v.field != nil {
		v.others = newOtherFields(v.field, v.state, v.fine, v.coarse)
	}
	return &v
}
