package edit

import (
	"cmp"
	"slices"
)

const (
	// HistoryDepth is how many of each author's edits can be undone and redone.
	HistoryDepth = 256

	// A stroke that outgrows either goes on as a new edit.
	maxStrokeSteps = 4096
	maxStrokePages = 1024

	defaultHistoryBytes = 2 << 30
	// An edit within smallDeedBytes is taken even when the histories are full, so that they can roll on.
	smallDeedBytes = 2048
)

// Past is one edit in an author's history.
type Past struct {
	First, Last uint64 // the revisions that made it
	Kind        string // "raise", "crater", "plate" and so on
	Area        Area
	Undone      bool
}

// deed is an edit as a history keeps it. Nobody changes it, so images share it.
type deed struct {
	kind          string
	area          Area
	revisions     []uint64 // one for each step
	touched       uint64   // the last revision that made, undid or redid it
	undone        bool
	traces        []*trace // by key
	features      []featurePair
	made, dropped []*dug
}

func (d *deed) first() uint64 { return d.revisions[0] }
func (d *deed) last() uint64  { return d.revisions[len(d.revisions)-1] }

// bytes is about how much memory a deed holds, by a rule that is the same on every machine.
func (d *deed) bytes() int64 {
	n := 160 + 8*int64(len(d.revisions)) + 160*int64(len(d.made)+len(d.dropped))
	for _, t := range d.traces {
		n += 72 + int64(len(t.runs))
	}
	for _, f := range d.features {
		for _, p := range []*placed{f.before, f.after} {
			if p != nil {
				n += 256 + 64*int64(len(p.Points))
			}
		}
	}
	return n
}

// History lists what an author can undo or redo, oldest first.
func (a *Authority) History(author string) []Past {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	var all []Past
	for _, d := range a.account(author).deeds {
		all = append(all, Past{d.first(), d.last(), d.kind, d.area, d.undone})
	}
	return all
}

// deedOf returns what the history is to keep of a transaction: a new deed, or a new form of one that it has.
func (c *account) deedOf(t *transaction) *deed {
	revision := t.after.revision
	if t.target != nil {
		d := *t.target
		d.touched, d.undone = revision, t.kind == kindUndo
		return &d
	}
	d := &deed{kind: t.kind, area: t.result.Area, features: t.features}
	if stroke := c.strokeOf(t); stroke != nil {
		// Only the latest form of a stroke grows, so earlier ones never see what is appended.
		d.kind, d.area, d.revisions, d.traces = stroke.kind, stroke.area.joined(d.area), stroke.revisions, slices.Clone(stroke.traces)
		d.made, d.dropped = stroke.made, stroke.dropped
	}
	d.made, d.dropped = d.digsAfter(t.digs)
	d.revisions, d.touched = append(d.revisions, revision), revision
	for _, p := range t.pages {
		start := p.before.read()
		i, ok := slices.BinarySearchFunc(d.traces, p.key, func(t *trace, key pageKey) int { return t.key.compare(key) })
		if ok {
			start = new(*start)
			d.traces[i].addTo(start, -1)
		} else {
			d.traces = slices.Insert(d.traces, i, nil)
		}
		d.traces[i] = &trace{key: p.key, runs: runsBetween(start, p.after.read())}
	}
	d.traces = slices.DeleteFunc(d.traces, func(t *trace) bool { return len(t.runs) == 0 })
	for i, old := range d.traces {
		if len(d.revisions) == 1 || t.bearsOn(old) {
			d.traces[i] = &trace{old.key, old.runs, old.sealIn(t.after)}
		}
	}
	return d
}

func (t *transaction) bearsOn(old *trace) bool {
	return slices.ContainsFunc(t.pages, func(p pagePair) bool { return p.key.sharesGround(old.key) })
}

// strokeOf returns the stroke that a step continues, or nil. One that someone has written over
// since is not continued there, or its undo would take back a blend of both authors' work.
func (c *account) strokeOf(t *transaction) *deed {
	if !t.Continues || len(c.deeds) == 0 {
		return nil
	}
	d := c.deeds[len(c.deeds)-1]
	switch step := t.record.change.(type) {
	case Brush:
		if !slices.Contains(brushKinds, d.kind) {
			return nil
		}
	case Dig:
		if d.kind != kindDig && d.kind != kindFill || d.last() != t.before.revision && d.returnsToDugOver(t.before, step) {
			return nil
		}
	default:
		return nil
	}
	if d.touched != d.last() || len(d.revisions) >= maxStrokeSteps || len(d.traces)+len(t.pages) > maxStrokePages {
		return nil
	}
	if d.last() != t.before.revision && slices.ContainsFunc(d.traces, func(old *trace) bool { return t.bearsOn(old) && old.sealIn(t.before) != old.seal }) {
		return nil
	}
	return d
}

// displaced returns the index of the deed that must go for d to be kept, or -1.
func (c *account) displaced(d *deed) int {
	i, ok := slices.BinarySearchFunc(c.deeds, d.first(), func(d *deed, first uint64) int { return cmp.Compare(d.first(), first) })
	switch {
	case ok:
		return i
	case len(c.deeds) == HistoryDepth:
		return 0
	}
	return -1
}

// growth returns how many more bytes the history would hold with d.
func (c *account) growth(d *deed) int64 {
	if i := c.displaced(d); i >= 0 {
		return d.bytes() - c.deeds[i].bytes()
	}
	return d.bytes()
}

// keep puts a deed in the history, and returns the growth.
func (c *account) keep(d *deed) int64 {
	growth := c.growth(d)
	switch i := c.displaced(d); {
	case i < 0:
		c.deeds = append(c.deeds, d)
	case c.deeds[i].first() == d.first():
		c.deeds[i] = d
	default:
		c.deeds = append(slices.Delete(c.deeds, 0, 1), d)
	}
	c.held += growth
	return growth
}

// checkHistoryRoom refuses a new edit rather than forget an old one early.
func (a *Authority) checkHistoryRoom(c *account, t *transaction) error {
	most, growth := cmp.Or(a.options.Rules.MaxHistoryBytes, defaultHistoryBytes), c.growth(t.deed)
	if growth > 0 && t.deed.bytes() > smallDeedBytes && (c.held+growth > most/4 || a.held+growth > most) {
		return refuse(ReasonFull, "there is no room to keep this edit for undo: the history of %s holds %d of %d bytes, and all hold %d of %d; "+
			"make smaller edits until the large ones pass out of it, or save and load the edits, which clears it", c.name, c.held, most/4, a.held, most)
	}
	return nil
}
