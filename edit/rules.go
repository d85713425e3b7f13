package edit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

const (
	authorLimit   = 4096 // in one match, whatever the rules say
	trustedPlaces = 64   // of those, which invented names cannot take

	defaultMaxPages    = 1 << 16 // 1 GiB
	defaultMaxFeatures = 4096
	defaultMaxDigs     = 1 << 19 // 80 MiB
)

// Zone is ground that only trusted requests may change.
type Zone struct {
	Name         string
	X, Z, Radius fixed.Length
}

// Rules bound what authors may do. Start from DefaultRules.
type Rules struct {
	EditsPerSecond int          // edits a second from one author; 0 for no limit
	Reach          fixed.Length // from the author's position; 0 for no limit
	MaxSide        fixed.Length // of an edit's area; 0 for no limit but the format's
	MaxHeight      fixed.Length // that one edit adds or takes away; 0 likewise
	MaxAuthors     int          // 0 for no limit but the format's
	Zones          []Zone

	// These bound the match's memory, and 0 stands for the default.
	MaxPages, MaxFeatures, MaxDigs int
	MaxHistoryBytes                int64 // of all authors; one may have a quarter

	// Uploads are off while MasksPerAuthor is 0.
	MasksPerAuthor     int
	MaskBytesPerAuthor int64 // 0 for no limit but the match's
}

// DefaultRules returns the rules of a server that sets none.
func DefaultRules() Rules {
	return Rules{
		MaxSide: 1024 * fixed.Metre, MaxHeight: 2000 * fixed.Metre,
		MaxPages: defaultMaxPages, MaxFeatures: defaultMaxFeatures, MaxDigs: defaultMaxDigs, MaxHistoryBytes: defaultHistoryBytes,
		MaskBytesPerAuthor: 16 << 20,
	}
}

// Check says why rules cannot be used, as NewAuthority would.
func (r Rules) Check() error {
	if min(r.EditsPerSecond, r.MaxAuthors, r.MaxPages, r.MaxFeatures, r.MaxDigs, r.MasksPerAuthor) < 0 || min(r.Reach, r.MaxSide, r.MaxHeight) < 0 || min(r.MaxHistoryBytes, r.MaskBytesPerAuthor) < 0 {
		return errors.New("a limit of the edit rules is negative; give 0 or more")
	}
	if r.Reach > maxNearness {
		return fmt.Errorf("a reach of %v is more than %v; give 0 for no limit", r.Reach, maxNearness)
	}
	for _, z := range r.Zones {
		if z.Radius <= 0 || z.Radius > maxNearness || checkPlace(z.X, z.Z) != nil {
			return fmt.Errorf("the zone %.64q needs a radius above 0 and at most %v, and a centre within ±%v", z.Name, maxNearness, world.MaxPosition)
		}
	}
	return nil
}

// checkArea judges where an edit can act, before any work is done, and returns the part within the world.
func (r Rules) checkArea(g field.Grid, area Area) (Area, error) {
	all := gridArea(g)
	within, ok := area.shared(all)
	if !ok {
		return Area{}, refuse(ReasonOutside, "the edit at %s lies outside the world; keep it between (%v, %v) and (%v, %v)", area.spellMiddle(), all.West, all.North, all.East, all.South)
	}
	if side := max(area.East-area.West, area.South-area.North); r.MaxSide > 0 && side > r.MaxSide {
		return Area{}, refuse(ReasonSize, "the edit is %v across, with any rim or banks, and the limit is %v; make it in smaller parts", side, r.MaxSide)
	}
	if b := blockIn(g, within); int64(b.cols())*int64(b.rows()) > MaxEditSamples {
		return Area{}, refuse(ReasonSize, "the edit covers %d × %d samples, and at most %d in all may be; make it in smaller parts", b.cols(), b.rows(), MaxEditSamples)
	}
	return within, nil
}

// checkHeight judges how far an edit has moved the ground, or a new feature stands from it.
func (r Rules) checkHeight(ctx context.Context, t *transaction) error {
	if r.MaxHeight == 0 {
		return nil
	}
	var most int64
	measure := func(before, after []int32) {
		for i, h := range before {
			by := int64(after[i]) - int64(h)
			most = max(most, by, -by)
		}
	}
	for _, p := range t.pages {
		if p.key.layer == sculptLayer {
			eachChangedRow(p.before.read(), p.after.read(), func(_ int, before, after []int32) { measure(before, after) })
		}
	}
	for _, f := range t.features {
		if f.after == nil {
			continue
		}
		for b := range blockIn(t.after.base.grid, f.after.area).pieces(regionSide) {
			ground, err := t.after.heightsIn(ctx, Natural, b)
			if err != nil {
				return err
			}
			before := slices.Clone(ground.Values)
			f.after.shape(ground)
			measure(before, ground.Values)
		}
	}
	if fixed.Length(most) > r.MaxHeight {
		return refuse(ReasonSize, "the edit moves the ground by %v, and the limit is %v; keep it closer to the ground that is there", fixed.Length(most), r.MaxHeight)
	}
	return nil
}

// checkRoom lets a match that is over a limit shrink.
func (r Rules) checkRoom(t *transaction) error {
	if len(t.pages) > MaxPatchPages {
		return refuse(ReasonSize, "the edit changes %d pages, and an undo can take back at most %d; make it in smaller parts", len(t.pages), MaxPatchPages)
	}
	if n, most := len(t.after.features.list), min(cmp.Or(r.MaxFeatures, defaultMaxFeatures), MaxStateFeatures); n > most && n > len(t.before.features.list) {
		return refuse(ReasonFull, "the match takes at most %d features; remove some first", most)
	}
	if n, most := t.after.CountDigs(), min(cmp.Or(r.MaxDigs, defaultMaxDigs), MaxStateDigs); n > most && n > t.before.CountDigs() {
		return refuse(ReasonFull, "the match takes at most %d digs and fills; undo some, or cover small ones with a larger", most)
	}
	count := func(s *State) (n int) {
		for _, region := range s.regions {
			n += len(region.pages)
		}
		return n
	}
	if n, most := count(t.after), min(cmp.Or(r.MaxPages, defaultMaxPages), MaxStatePages); n > most && n > count(t.before) {
		return refuse(ReasonFull, "the match takes at most %d edited pages of %d × %d samples; edit ground that has been edited, or undo some", most, pageSide, pageSide)
	}
	return nil
}

// check refuses a transaction that changes anything in the zone. That takes in every corner of a
// cell that the zone touches, since the ground between samples follows them.
func (z Zone) check(ctx context.Context, t *transaction) error {
	g := t.before.base.grid
	touches := func(a Area) bool { return a.widened(g.Spacing).nearTo(z.X, z.Z, z.Radius) }
	refusal := func(at Area) error {
		return refuse(ReasonProtected, "the edit changes the ground at %s, in the protected zone %q; keep it, with any rim or banks, over %v from (%v, %v)",
			at.spellMiddle(), z.Name, z.Radius+2*g.Spacing, z.X, z.Z)
	}
	for _, p := range t.pages {
		if !touches(p.key.extent(g)) {
			continue
		}
		before, after := p.before.read(), p.after.read()
		for i := range before {
			if before[i] != after[i] && touches(p.key.spot(g, i)) {
				return refusal(p.key.spot(g, i))
			}
		}
	}
	for _, f := range t.features {
		area, ok := f.extent().shared(squareAround(z.X, z.Z, z.Radius+g.Spacing))
		if !ok {
			continue
		}
		for b := range blockIn(g, area).pieces(regionSide) {
			for _, surface := range []Surface{Modified, Top} {
				before, errBefore := t.before.heightsIn(ctx, surface, b)
				after, errAfter := t.after.heightsIn(ctx, surface, b)
				if err := cmp.Or(errBefore, errAfter); err != nil {
					return err
				}
				for i, h := range after.Values {
					if h == before.Values[i] {
						continue
					}
					if at := pointArea(g.Position(field.Sample{Col: b.west + i%b.cols(), Row: b.north + i/b.cols()})); touches(at) {
						return refusal(at)
					}
				}
			}
		}
	}
	return z.checkDigs(t.digs)
}

// extent is all that a feature shaped before, or shapes after.
func (f featurePair) extent() Area {
	return cmp.Or(f.before, f.after).area.joined(cmp.Or(f.after, f.before).area)
}
