package edit

import (
	"cmp"
	"fmt"
	"slices"
)

// find returns the deed that an undo or redo means. A revision can be any that made it, or the last that undid or redid it.
func (c *account) find(kind string, revision uint64) (found *deed, err error) {
	wantUndone := kind == kindRedo
	for _, d := range c.deeds {
		if revision == 0 {
			if d.undone == wantUndone && (found == nil || d.touched > found.touched) {
				found = d
			}
		} else if d.hasStep(revision) || d.touched == revision {
			found = d
		}
	}
	switch {
	case found == nil && revision == 0:
		return nil, refuse(ReasonNothingToUndo, "%s has nothing to %s among their last %d edits", c.name, kind, HistoryDepth)
	case found == nil:
		return nil, refuse(ReasonNothingToUndo, "revision %d is not among the last %d edits of %s; see their history for those that are", revision, HistoryDepth, c.name)
	case found.undone && !wantUndone:
		return nil, refuse(ReasonNothingToUndo, "revision %d was undone at revision %d; redo it to bring it back", found.first(), found.touched)
	case !found.undone && wantUndone:
		return nil, refuse(ReasonNothingToUndo, "revision %d is not undone, so there is nothing to redo", found.first())
	}
	return found, nil
}

// revert drafts an undo or a redo. A seal is of the ground with the edit made, so an undo is checked here, and a redo once it is drafted.
func (a *Authority) revert(t *transaction, d *draft, kind string, revision uint64) (err error) {
	if t.target, err = a.account(t.Author).find(kind, revision); err != nil {
		return err
	}
	t.kind, t.result.Area = kind, t.target.area
	sign := int32(1)
	if kind == kindUndo {
		if err := a.checkIntact(t, t.before); err != nil {
			return err
		}
		sign = -1
	}
	for _, trace := range t.target.traces {
		trace.addTo(d.write(trace.key), sign)
	}
	for _, f := range t.target.features {
		id, from, to := f.featureID(), f.before, f.after
		if kind == kindUndo {
			from, to = to, from
		}
		if i, ok := t.before.features.search(id); ok != (from != nil) || ok && t.before.features.list[i].sum != from.sum {
			return a.conflict(t, fmt.Sprintf("feature %d", id), func(other *deed) bool {
				return slices.ContainsFunc(other.features, func(f featurePair) bool { return f.featureID() == id })
			})
		}
		if to == nil {
			d.remove(id)
		} else {
			d.put(to)
		}
	}
	return a.revertDigs(t, d)
}

func (f featurePair) featureID() uint64 { return cmp.Or(f.before, f.after).ID }

// checkIntact requires the target's samples to be, in a state, as it left them.
func (a *Authority) checkIntact(t *transaction, s *State) error {
	for _, mine := range t.target.traces {
		if mine.sealIn(s) == mine.seal {
			continue
		}
		var changed [pageValues]bool
		var at []int
		mine.each(func(i int, _ int32) { changed[i], at = true, append(at, i) })
		// A seal does not say which sample differs. The middle one stands for them all.
		place := "the ground near " + mine.key.spot(s.base.grid, at[len(at)/2]).spellMiddle()
		return a.conflict(t, place, func(other *deed) (overlaps bool) {
			for _, theirs := range other.traces {
				if theirs.key.sharesGround(mine.key) {
					theirs.each(func(i int, _ int32) { overlaps = overlaps || changed[i] })
				}
			}
			return overlaps
		})
	}
	return nil
}

// conflict names the latest edit that stands in the way, if a history still has it.
func (a *Authority) conflict(t *transaction, what string, overlaps func(*deed) bool) error {
	var latest *deed
	var by string
	for _, c := range a.authors {
		for _, d := range slices.Backward(c.deeds) {
			// One that was both made and undone since has left no mark.
			since := d.touched > t.target.touched && (!d.undone || d.first() < t.target.touched)
			if since && (latest == nil || d.touched > latest.touched) && overlaps(d) {
				latest, by = d, c.name
			}
		}
	}
	remedy := "it can be once that is as it was"
	if latest != nil {
		act := fmt.Sprintf("%s (%s at revision %d)", by, latest.kind, latest.first())
		if remedy = act + " must undo that first"; latest.undone {
			remedy = act + " undid an edit there, and must redo it first"
		}
	}
	return refuse(ReasonConflict, "revision %d cannot be %sne, since %s has changed; %s", t.target.first(), t.kind, what, remedy)
}
