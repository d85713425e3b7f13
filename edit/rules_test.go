package edit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/world"
)

func TestMalformedRequestsAreRefused(t *testing.T) {
	t.Parallel()
	m := startMatch(t, bumpyPitch.base(t), Options{Rules: DefaultRules()})
	ok := mound(20, 20, 3, 1)
	owned := slab(1, 1, 5, 5, 0)
	owned.Owner = "\x1b[2J"
	for _, r := range []Request{
		{Op: ok}, {Author: "a\nb", Op: ok}, {Author: "\xff", Op: ok}, {Author: strings.Repeat("a", 129), Op: ok}, {Author: "a", ID: strings.Repeat("i", 129), Op: ok},
		{Author: "a"}, {Author: "a", Op: &ok}, {Author: "a", Op: Brush{}}, {Author: "a", Op: Brush{Tool: 99}}, {Author: "a", Op: Crater{}}, {Author: "a", Op: Stamp{}},
		{Author: "a", Op: Place{}}, {Author: "a", Op: Place{owned}}, {Author: "a", Op: RemoveOwned{}},
	} {
		m.expect(ReasonMalformed, r)
	}
	m.refuses(ReasonOutside, "a", mound(-10, 20, 3, 1), "(128 m, 128 m)")
	m.refuses(ReasonUnknownMaterial, "a", daub(5, 5, 2, 9))
	m.refuses(ReasonUnknownFeature, "a", Remove{7})
	m.refuses(ReasonNothingToUndo, "a", Undo{})
	m.refuses(ReasonNothingToUndo, "a", Redo{})
	if got := m.do("Zoë Ng", mound(0, 0, 3, 1)).Area; got != (Area{0, 0, 3000, 3000}) || len(m.authors) != 1 {
		t.Errorf("the area is %v, and there are %d authors", got, len(m.authors))
	}
	for _, rules := range []Rules{{EditsPerSecond: -1}, {Reach: 1 << 40}, {Zones: []Zone{{}}}} {
		if _, err := NewAuthority(t.Context(), m.State(), Options{Rules: rules}); err == nil {
			t.Errorf("%+v are accepted", rules)
		}
	}
}

func TestRateIsPerAuthorAndARetryIsFree(t *testing.T) {
	t.Parallel()
	now := time.Unix(1000, 0)
	m := startMatch(t, bumpyPitch.base(t), Options{Rules: Rules{EditsPerSecond: 4}, Now: func() time.Time { return now }})
	step := func(id int) Request { return Request{Author: "a", ID: fmt.Sprint(id), Op: mound(9, 9, 2, 1)} }
	for id := range 4 {
		m.expect("", step(id))
	}
	m.expect(ReasonRate, step(4), "251 ms")
	m.expect("", step(0))
	m.do("b", mound(9, 9, 2, 1))
	m.expect("", Request{Author: "a", Op: mound(9, 9, 2, 1), Trusted: true})
	now = now.Add(250 * time.Millisecond)
	m.expect("", step(4))
	m.expect(ReasonRate, step(5))
}

func TestReachTakesATrustedPositionOverTheAuthorsOwn(t *testing.T) {
	t.Parallel()
	m := startMatch(t, bumpyPitch.base(t), Options{Rules: Rules{Reach: 10 * fixed.Metre}})
	locate := func(x float64, trusted bool) {
		if err := m.Locate("a", world.Point{X: metresOf(x), Z: 20000}, trusted); err != nil {
			t.Fatal(err)
		}
	}
	m.refuses(ReasonReach, "a", mound(20, 20, 3, 1), "position")
	locate(20, false)
	m.do("a", mound(26, 28, 3, 1))
	m.refuses(ReasonReach, "a", mound(26, 28.001, 3, 1))
	m.refuses(ReasonReach, "a", Place{slab(20, 20, 25, 60, 0)})
	id := m.do("a", Place{slab(20, 20, 25, 25, 0)}).Feature
	locate(100, true)
	locate(20, false)
	m.refuses(ReasonReach, "a", Remove{id})
	m.do("a", mound(100, 20, 3, 1))
	m.expect("", Request{Author: "a", Op: Remove{id}, Trusted: true})
	if reasonOf(t, m.Locate("a", world.Point{X: 1 << 62}, false)) != ReasonMalformed {
		t.Error("a position beyond any world is taken")
	}
}

func TestLimitsOfSizePlayersAndRoom(t *testing.T) {
	t.Parallel()
	m := startMatch(t, pitch{side: 129}.base(t), Options{Rules: Rules{MaxSide: 20 * fixed.Metre, MaxHeight: 5 * fixed.Metre, MaxAuthors: 2, MaxPages: 2, MaxFeatures: 1}})
	m.do("a", mound(20, 20, 10, 5))
	m.refuses(ReasonSize, "a", mound(20, 20, 10.001, 1))
	m.refuses(ReasonSize, "a", mound(20, 20, 5, 5.001))
	m.refuses(ReasonSize, "a", Brush{Tool: Flatten, X: 20000, Z: 20000, Radius: 3000, Height: -1, Strength: fixed.One})
	m.refuses(ReasonSize, "a", Place{slab(90, 90, 95, 95, -5.001)})
	m.refuses(ReasonSize, "a", Place{slab(90, 90, 95, 95, 5.001)})
	m.do("b", Place{slab(90, 90, 95, 95, 5)})
	m.refuses(ReasonFull, "b", Place{slab(80, 90, 85, 95, 1)})
	m.refuses(ReasonPlayers, "c", mound(20, 20, 1, 1))
	m.expect("", Request{Author: "c", Op: mound(100, 20, 1, 1), Trusted: true})
	m.refuses(ReasonFull, "a", mound(20, 100, 1, 1))
	m.do("c", Undo{})
	m.do("a", mound(20, 100, 1, 1))
	m.refuses(ReasonFull, "c", Redo{})
}

func TestAFullHistoryRefusesAndForgetsNothing(t *testing.T) {
	t.Parallel()
	m := startMatch(t, bumpyPitch.base(t), Options{Rules: Rules{MaxHistoryBytes: 4 * 25000}})
	large := mound(64, 64, 50, 1)
	m.do("a", large)
	m.do("a", large)
	m.refuses(ReasonFull, "a", large, "undo")
	m.do("a", Undo{})
	m.do("a", Redo{})
	m.do("b", large)
	for range HistoryDepth {
		m.do("a", mound(3, 3, 1, 1))
	}
	if want := m.account("a").deeds[0].bytes()*HistoryDepth + m.account("b").held; m.held != want {
		t.Errorf("the histories count %d bytes, and hold %d", m.held, want)
	}
}

func TestInventedNamesTakeBoundedMemory(t *testing.T) {
	t.Parallel()
	m := startMatch(t, bumpyPitch.base(t), Options{Rules: Rules{EditsPerSecond: 5, Reach: fixed.Metre}})
	_ = m.Locate("known", world.Point{}, true)
	for i := range visitorWindow + 100 {
		name := fmt.Sprint(i)
		_ = m.Locate(name, world.Point{}, false)
		m.expect(ReasonNothingToUndo, Request{Author: name, ID: "x", Op: Undo{}})
	}
	if len(m.authors) > 0 || len(m.visitors.values) > visitorWindow || len(m.refused.values) > refusalWindow || len(m.running) > 0 {
		t.Error(len(m.authors), len(m.visitors.values), len(m.refused.values), len(m.running))
	}
	_ = m.Locate("known", world.Point{X: 50000}, false)
	m.refuses(ReasonReach, "known", mound(50, 0, 1, 1))
	for i := range authorLimit - trustedPlaces {
		m.do(fmt.Sprint("n", i), RemoveOwned{"nobody"})
	}
	m.refuses(ReasonPlayers, "one more", RemoveOwned{"nobody"})
	m.expect("", Request{Author: "server", Op: RemoveOwned{"nobody"}, Trusted: true})
}

func TestZonesKeepTheirGroundFromEveryKindOfEdit(t *testing.T) {
	t.Parallel()
	p := bumpyPitch
	p.decided = map[string]any{"zones": []layout.Zone{{Name: "camp", X: 64000, Z: 64000, Radius: 10500}}}
	m := startMatch(t, p.base(t), Options{Rules: Rules{Zones: []Zone{{"gate", 10000, 10000, 2000}}}})
	m.refuses(ReasonProtected, "a", mound(10, 10, 1, 1), `"gate"`)
	m.refuses(ReasonProtected, "a", daub(64, 64, 1, 1), `"camp"`)
	// Sample 75 is outside the circle, but it is the corner of a cell that is not.
	m.refuses(ReasonProtected, "a", mound(75, 64, 0.5, 1))
	m.do("a", mound(76, 64, 0.5, 1))
	m.do("a", Brush{Tool: Smooth, X: 80000, Z: 64000, Radius: 4900, Strength: fixed.One, Hardness: fixed.One})

	tall := slab(80, 60, 90, 70, 20)
	tall.Reach = 30 * fixed.Metre
	m.refuses(ReasonProtected, "a", Place{tall})
	low := slab(80, 60, 90, 70, 2)
	low.Reach = tall.Reach // its banks may run into the zone, but end before it
	m.do("a", Place{low})
	deck := slab(60, 60, 70, 70, 9)
	deck.Deck = true
	m.refuses(ReasonProtected, "a", Place{deck})

	for _, op := range []Op{mound(64, 64, 3, 1), Place{deck}} {
		m.expect("", Request{Author: "a", Op: op, Trusted: true})
		m.refuses(ReasonProtected, "a", Undo{})
		m.expect("", Request{Author: "a", Op: Undo{}, Trusted: true})
		m.refuses(ReasonProtected, "a", Redo{})
	}
}

func TestAuthorsChangeOnlyTheirOwnFeatures(t *testing.T) {
	t.Parallel()
	m := startMatch(t, pitch{side: 129}.base(t), Options{})
	f := slab(10, 10, 20, 20, 1)
	f.Owner, f.Author = "base", "someone else"
	first := m.do("a", Place{f})
	if first.Earthworks.FillLitres < 100_000 || first.Earthworks.CutLitres != 0 {
		t.Errorf("100 m² raised by 1 m moves %+v", first.Earthworks)
	}
	m.do("a", Place{f})
	m.do("b", Place{f})
	f.ID = first.Feature
	m.refuses(ReasonNotYours, "b", Place{f})
	m.refuses(ReasonNotYours, "b", Remove{f.ID})
	m.refuses(ReasonNotYours, "c", RemoveOwned{"base"})
	f.Reach = 1000
	m.expect("", Request{Author: "server", Op: Place{f}, Trusted: true})
	m.refuses(ReasonConflict, "a", Undo{first.Revision}, "feature 1", "server")
	if n := m.do("a", RemoveOwned{"base"}).Removed; n != 2 || len(m.State().Features()) != 1 {
		t.Errorf("%d were removed", n)
	}
	m.do("a", Undo{})
	if n := m.expect("", Request{Author: "server", Op: RemoveOwned{"base"}, Trusted: true}).Removed; n != 3 {
		t.Errorf("%d were removed", n)
	}
}

func TestMaskUploadsAreOffOrWithinQuotas(t *testing.T) {
	t.Parallel()
	base := bumpyPitch.base(t)
	mask := func(side int, v uint16) *Mask {
		return valueOf(NewMask(side, side, slices.Repeat([]uint16{v}, side*side)))
	}
	m := startMatch(t, base, Options{Rules: DefaultRules()})
	add := func(want Reason, author string, mask *Mask, trusted bool) {
		t.Helper()
		if err := m.AddMask(author, mask, trusted); reasonOf(t, err) != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	stamp := Stamp{Mask: mask(2, 9000).Digest(), X: 20000, Z: 20000, Width: 5000, Length: 5000, Height: 3000}
	add(ReasonUploadsOff, "a", mask(2, 9000), false)
	m.refuses(ReasonUnknownMask, "a", stamp)
	add("", "server", mask(2, 9000), true)
	m.do("a", stamp)
	stamp.Alpha = mask(2, 1).Digest()
	m.refuses(ReasonUnknownMask, "a", stamp, stamp.Alpha.String())

	m = startMatch(t, base, Options{Rules: Rules{MasksPerAuthor: 2, MaskBytesPerAuthor: 100}})
	add(ReasonUploadQuota, "a", mask(8, 1), false)
	add("", "a", mask(6, 1), false)
	add(ReasonUploadQuota, "a", mask(4, 1), false)
	add("", "a", mask(2, 1), false)
	add("", "a", mask(2, 1), false)
	add(ReasonUploadQuota, "a", mask(2, 2), false)
	for i := 2; i < maxUploads; i++ {
		add("", "server", mask(2, uint16(i)), true)
	}
	add(ReasonUploadQuota, "b", mask(3, 1), false)
}

func TestThePolicyHoldsNoLockAndSeesWhatIsCommitted(t *testing.T) {
	t.Parallel()
	var m *match
	var seen []Proposal
	var meanwhile func()
	m = startMatch(t, bumpyPitch.base(t), Options{Policy: func(_ context.Context, p Proposal) error {
		if p.Author == "banned" {
			return errors.New("no digging")
		}
		if seen = append(seen, p); meanwhile != nil {
			f := meanwhile
			meanwhile = nil
			f()
		}
		return nil
	}})
	m.refuses(ReasonPolicy, "banned", mound(9, 9, 2, 1), "no digging")

	meanwhile = func() { m.do("b", mound(9, 9, 2, 1)) }
	if r := m.do("a", Place{slab(30, 30, 40, 40, 1)}); r.Revision != 2 || r.Feature != 2 || len(seen) != 2 {
		t.Errorf("%+v, after %d questions", r, len(seen))
	}
	// The undo comes to mean another edit, so the policy is asked again.
	seen, meanwhile = nil, func() { m.do("a", mound(90, 90, 2, 1)) }
	m.do("a", Undo{})
	if len(seen) != 3 || seen[0].Op != (Undo{2}) || len(seen[0].Replaced) != 1 || seen[2].Op != (Undo{3}) {
		t.Errorf("%+v", seen)
	}
	meanwhile = func() { m.do("a", mound(9, 9, 2, 1)) }
	if _, err := m.Submit(t.Context(), Request{Author: "b", Op: Undo{}}); reasonOf(t, err) != ReasonConflict {
		t.Errorf("an undo of ground that changed during the policy gave %v", err)
	}
}

func TestCopiesOfARequestShareOneAnswer(t *testing.T) {
	t.Parallel()
	var asked atomic.Int32
	entered, release := make(chan struct{}, 8), make(chan struct{})
	m := startMatch(t, bumpyPitch.base(t), Options{Policy: func(context.Context, Proposal) error {
		asked.Add(1)
		entered <- struct{}{}
		<-release
		return nil
	}})
	r := Request{Author: "a", ID: "1", Op: mound(9, 9, 2, 1)}
	var group sync.WaitGroup
	var fresh atomic.Int32
	for range 4 {
		group.Go(func() {
			result, err := m.Submit(t.Context(), r)
			if err != nil || result.Revision != 1 {
				t.Error(result, err)
			}
			fresh.Add(int32(flagByte(!result.Repeated)))
		})
	}
	<-entered
	impatient, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := m.Submit(impatient, r); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
	close(release)
	if group.Wait(); asked.Load() != 1 || fresh.Load() != 1 {
		t.Errorf("the policy was asked %d times, and %d answers were fresh", asked.Load(), fresh.Load())
	}
	m.expect(ReasonIDReused, Request{Author: "a", ID: "1", Op: mound(9, 9, 2, 2)})

	late := Request{Author: "b", ID: "1", Op: Undo{}}
	m.expect(ReasonNothingToUndo, late)
	m.do("b", mound(9, 9, 2, 1))
	m.expect(ReasonNothingToUndo, late)
}

func TestIDsAreRememberedForTheirWindow(t *testing.T) {
	t.Parallel()
	m := startMatch(t, bumpyPitch.base(t), Options{})
	request := func(id int) Request { return Request{Author: "a", ID: fmt.Sprint(id), Op: RemoveOwned{"nobody"}} }
	for id := range IDWindow + 1 {
		m.expect("", request(id))
	}
	if !m.expect("", request(1)).Repeated || m.expect("", request(0)).Repeated {
		t.Error("the window is not of the last IDWindow ids")
	}
}
