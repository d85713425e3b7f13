package edit

import (
	"cmp"
	"context"
	"slices"

	"github.com/pcgd/pcgd/digest"
)

// transaction is a request on its way to being the next revision. Until it is entered, it has changed nothing.
type transaction struct {
	Request
	fingerprint   digest.Digest
	before, after *State
	pages         []pagePair
	features      []featurePair
	digs          []digChange
	record        Record
	result        Result

	kind   string // as in Past, or kindUndo or kindRedo
	target *deed  // what an undo or redo acts on
	deed   *deed  // what the history is to keep
}

const (
	kindUndo = "undo"
	kindRedo = "redo"
	kindDig  = "dig"
	kindFill = "fill"
)

var (
	brushKinds   = []string{Raise: "raise", Lower: "lower", Flatten: "flatten", Smooth: "smooth", Paint: "paint"}
	featureKinds = []string{Plate: "plate", Corridor: "corridor"}
)

// prepare makes a request's edit on the latest state, and holds it to the rules.
func (a *Authority) prepare(ctx context.Context, r Request) (*transaction, error) {
	if err := a.admits(r.Author, r.Trusted); err != nil {
		return nil, err
	}
	t := &transaction{Request: r, before: a.State()}
	t.record = Record{Revision: t.before.revision + 1, Author: r.Author}
	d := t.before.draft()
	if err := a.perform(ctx, t, d); err != nil {
		return nil, err
	}
	t.reach(d.commit(t.record.Revision))
	rules, err := a.options.Rules, error(nil)
	if t.target == nil {
		err = rules.checkHeight(ctx, t)
	} else if t.kind == kindRedo {
		err = a.checkIntact(t, t.after)
	}
	if err = cmp.Or(err, rules.checkRoom(t)); err != nil {
		return nil, err
	}
	for i := 0; i < len(rules.Zones) && !r.Trusted; i++ {
		if err := rules.Zones[i].check(ctx, t); err != nil {
			return nil, err
		}
	}
	author := a.account(r.Author)
	t.deed = author.deedOf(t)
	if err := a.checkHistoryRoom(author, t); err != nil {
		return nil, err
	}
	if t.record.change == nil {
		t.record.change = newPatch(t.pages, t.features, t.digs)
	}
	if t.result.Feature != 0 {
		t.result.Earthworks, err = t.after.Earthworks(ctx, t.result.Feature)
	}
	return t, err
}

// reach sets where a transaction leads.
func (t *transaction) reach(after *State) {
	t.after = after
	t.pages, t.features = difference(t.before, after)
	t.digs = digDifference(t.before, after)
}

func (a *Authority) perform(ctx context.Context, t *transaction, d *draft) error {
	switch op := t.Op.(type) {
	case Brush:
		if err := a.aim(t, op.check, pointArea(op.X, op.Z)); err != nil {
			return err
		}
		if op.Material != 0 {
			if known, err := t.before.base.hasMaterial(ctx, op.Material); !known {
				return cmp.Or(err, refuse(ReasonUnknownMaterial, "the ground has no material %d; give one whose weight the recipe outputs, or 0 to rub paint out", op.Material))
			}
		}
		t.kind, t.record.change = brushKinds[op.Tool], op
		return op.apply(ctx, d)
	case Crater:
		if err := a.aim(t, op.check, pointArea(op.X, op.Z)); err != nil {
			return err
		}
		t.kind, t.record.change = "crater", op
		return op.apply(ctx, d)
	case Dig:
		return a.dig(ctx, t, d, op)
	case Stamp:
		if err := a.aim(t, op.check, pointArea(op.X, op.Z)); err != nil {
			return err
		}
		mask, alpha, err := a.masksOf(op)
		if t.kind = "stamp"; err != nil {
			return err
		}
		return op.press(ctx, d, mask, alpha)
	case Place:
		return a.placeFeature(t, d, op.Feature)
	case Remove:
		old, err := t.ownFeature(op.ID)
		if err != nil {
			return err
		}
		t.removeFeature(d, old)
		return a.checkReach(t.Request, []Area{old.area})
	case RemoveOwned:
		return t.removeOwned(d, op.Owner)
	case Undo:
		return a.revert(t, d, kindUndo, op.Revision)
	default:
		return a.revert(t, d, kindRedo, op.(Redo).Revision)
	}
}

// aim checks an edit's form, its area, and that its author can reach the targets.
func (a *Authority) aim(t *transaction, check func() (Area, error), targets ...Area) error {
	area, err := check()
	if err != nil {
		return refuse(ReasonMalformed, "%v", err)
	}
	if t.result.Area, err = a.options.Rules.checkArea(t.before.base.grid, area); err != nil {
		return err
	}
	return a.checkReach(t.Request, targets)
}

func (t *transaction) ownFeature(id uint64) (*placed, error) {
	i, ok := t.before.features.search(id)
	if !ok {
		return nil, refuse(ReasonUnknownFeature, "there is no feature %d; list the features to see their ids", id)
	}
	f := t.before.features.list[i]
	if f.Author != t.Author && !t.Trusted {
		return nil, refuse(ReasonNotYours, "feature %d was placed by %s; %s can change only their own", id, f.Author, t.Author)
	}
	return f, nil
}

func (a *Authority) placeFeature(t *transaction, d *draft, f Feature) (err error) {
	if err := checkLabel("owner", f.Owner); err != nil {
		return err
	}
	var old *placed
	var targets []Area
	if f.ID == 0 {
		f.ID, f.Author = t.record.Revision, t.Author
	} else if old, err = t.ownFeature(f.ID); err != nil {
		return err
	} else {
		f.Author, targets = old.Author, []Area{old.area}
	}
	p, err := place(f)
	if err != nil {
		return refuse(ReasonMalformed, "%v", err)
	}
	for _, point := range p.Points {
		targets = append(targets, pointArea(point.X, point.Z))
	}
	if err := a.aim(t, func() (Area, error) { return p.area, nil }, targets...); err != nil {
		return err
	}
	t.kind, t.result.Feature = featureKinds[p.Shape], p.ID
	t.result.Area, _ = featurePair{old, p}.extent().shared(gridArea(t.before.base.grid))
	d.put(p)
	return nil
}

func (t *transaction) removeFeature(d *draft, f *placed) {
	if area, ok := f.area.shared(gridArea(t.before.base.grid)); ok {
		t.result.Area = cmp.Or(t.result.Area, area).joined(area)
	}
	t.kind = "remove"
	t.result.Removed++
	d.remove(f.ID)
}

// removeOwned passes over other authors' features, or anyone could block it by borrowing the owner's name.
func (t *transaction) removeOwned(d *draft, owner string) error {
	if owner == "" {
		return refuse(ReasonMalformed, "the removal has no owner; name the one whose features are to go")
	}
	if err := checkLabel("owner", owner); err != nil {
		return err
	}
	var other *placed
	for _, f := range t.before.features.list {
		switch {
		case f.Owner != owner:
		case f.Author == t.Author || t.Trusted:
			t.removeFeature(d, f)
		default:
			other = f
		}
	}
	if t.kind = "remove"; t.result.Removed == 0 && other != nil {
		return refuse(ReasonNotYours, "the features of %q were placed by others, such as %s; %s can remove only their own", owner, other.Author, t.Author)
	}
	return nil
}

func (t *transaction) proposal() Proposal {
	p := Proposal{Author: t.Author, Op: t.Op, Area: t.result.Area, Trusted: t.Trusted}
	switch t.kind {
	case kindUndo:
		p.Op = Undo{t.target.first()}
	case kindRedo:
		p.Op = Redo{t.target.first()}
	}
	for _, f := range t.features {
		if f.before != nil {
			p.Replaced = append(p.Replaced, f.before.Feature)
		}
	}
	return p
}

// proposesAs reports whether two tries at one request look the same to the policy.
func (t *transaction) proposesAs(o *transaction) bool {
	return t.target == o.target && t.result.Area == o.result.Area &&
		slices.EqualFunc(t.features, o.features, func(a, b featurePair) bool { return a.before == b.before })
}
