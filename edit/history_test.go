package edit

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/fixed"
)

var modelSteps = flag.Int("model-steps", 1500, "how many requests each seed of TestAuthorityFollowsANaiveModel makes")

func TestTheLast256EditsComeBackExactly(t *testing.T) {
	t.Parallel()
	m := startMatch(t, bumpyPitch.base(t), Options{})
	var states []digest.Digest
	for i := range 300 {
		op := mound(60+float64(i%9), 62, 5, 0.1)
		if i%3 == 0 {
			op.Tool, op.Amount, op.Strength = Smooth, 0, fixed.One
		}
		states = append(states, m.do("a", op).State)
	}
	for i := range HistoryDepth {
		if m.do("a", Undo{}).State != states[298-i] {
			t.Fatalf("undo %d is not exact", i)
		}
	}
	m.refuses(ReasonNothingToUndo, "a", Undo{})
	m.refuses(ReasonNothingToUndo, "a", Undo{44})
	for i := range HistoryDepth {
		if m.do("a", Redo{}).State != states[44+i] {
			t.Fatalf("redo %d is not exact", i)
		}
	}
}

func TestAConflictSaysWhereAndWho(t *testing.T) {
	t.Parallel()
	m := startMatch(t, bumpyPitch.base(t), Options{})
	m.do("ann", mound(20, 20, 3, 1))
	m.do("bob", mound(22, 20, 3, 1))
	m.do("cy", mound(30, 20, 3, 1))
	m.refuses(ReasonConflict, "ann", Undo{}, "(20 m, 20 m)", "bob (raise at revision 2)")
	m.refuses(ReasonNothingToUndo, "ann", Undo{2})
	m.do("bob", Undo{})
	m.do("ann", Undo{1})
	m.refuses(ReasonConflict, "bob", Redo{}, "ann", "redo")

	// Bringing clay back under the grass would cover the ground twice.
	m.do("ann", daub(90, 90, 3, 1))
	m.do("ann", daub(90, 90, 3, 0))
	m.do("bob", daub(90, 90, 3, 2))
	m.refuses(ReasonConflict, "ann", Undo{}, "bob")
}

func TestALongStrokeGoesOnAsANewEdit(t *testing.T) {
	t.Parallel()
	m := startMatch(t, bumpyPitch.base(t), Options{})
	for range maxStrokeSteps + 1 {
		m.expect("", Request{Author: "a", Op: mound(9, 9, 1, 0.001), Continues: true})
	}
	if h := m.History("a"); len(h) != 2 || h[0].Last != maxStrokeSteps {
		t.Fatal(h)
	}
	m.do("a", Undo{})
	if m.do("a", Undo{77}).State != Unedited(m.State().base).Digest() {
		t.Error("the stroke left a mark")
	}
}

func TestReplaceForgetsHistoriesAndKeepsFeatureIDsApart(t *testing.T) {
	t.Parallel()
	base := bumpyPitch.base(t)
	saved, m := startMatch(t, base, Options{}), startMatch(t, base, Options{})
	for i := range 3 {
		saved.do("a", Place{slab(1, 1, 5, 5, float64(i))})
	}
	first := Request{Author: "b", ID: "1", Op: mound(9, 9, 2, 1)}
	m.expect("", first)
	if s := valueOf(m.Replace(t.Context(), saved.State())); s.Digest() != saved.State().Digest() {
		t.Error("the save is not in place")
	}
	m.refuses(ReasonNothingToUndo, "b", Undo{})
	if m.do("b", Place{slab(1, 1, 5, 5, 9)}); len(m.State().Features()) != 4 || !m.expect("", first).Repeated {
		t.Error(m.State().Features())
	}
	if _, err := m.Replace(t.Context(), Unedited(pitch{side: 129}.base(t))); err == nil {
		t.Error("another world's edits are taken")
	}
}

// naiveCell is one value of a page, or with the id of a feature or a dig, that.
type naiveCell struct {
	key          pageKey
	i            int
	feature, dig uint64
}

// naiveGround has each value that is not zero, and each feature, as text.
type naiveGround map[naiveCell]any

func flattened(s *State) naiveGround {
	g := naiveGround{}
	for _, r := range s.regions {
		for _, p := range r.pages {
			for i, v := range p.values {
				if v != 0 {
					g[naiveCell{key: p.key, i: i}] = v
				}
			}
		}
	}
	for _, f := range s.Features() {
		g[naiveCell{feature: f.ID}] = fmt.Sprint(f)
	}
	for _, d := range digsIn(s) {
		g[naiveCell{dig: d.id}] = d.Dig
	}
	return g
}

// cover is that of all paints at a cell of one, and otherwise 0.
func (g naiveGround) cover(c naiveCell) (sum int32) {
	for c.key.level = 1; c.key.level <= 2 && c.key.layer == paintLayer; c.key.level++ {
		v, _ := g[c].(int32)
		sum += v
	}
	return sum
}

func (g naiveGround) with(values naiveGround) naiveGround {
	g = maps.Clone(g)
	maps.Copy(g, values)
	maps.DeleteFunc(g, func(_ naiveCell, v any) bool { return v == nil })
	return g
}

// naiveEdit keeps the values themselves, before and after.
type naiveEdit struct {
	revisions          []uint64
	touched            uint64
	undone, brush, dig bool
	before, after      naiveGround
	cover              map[naiveCell]int32
}

func (e *naiveEdit) stands(g naiveGround, where func(naiveCell) bool) bool {
	for c, v := range e.after {
		if where(c) && (g[c] != v || g.cover(c) != e.cover[c]) {
			return false
		}
	}
	return true
}

func plainlyOverlap(a, b Dig) bool {
	return a.area().meets(b.area()) && plainGap(a.axis(), b.axis()) <= float64(a.Radius+b.Radius)
}

// dugOver reports whether a dig that is not the edit's, and meets a step if one is given, came after one of its own and overlaps it.
func (e *naiveEdit) dugOver(g naiveGround, step *Dig) bool {
	for mine, v := range e.after {
		own, ok := v.(Dig)
		if !ok {
			continue
		}
		for c, v := range g {
			if other, _ := v.(Dig); c.dig > mine.dig && !slices.Contains(e.revisions, c.dig) && plainlyOverlap(own, other) && (step == nil || plainlyOverlap(*step, other)) {
				return true
			}
		}
	}
	return false
}

// dug returns the ground with a dig, and without those that lie well within it.
func (g naiveGround) dug(d Dig, id uint64) naiveGround {
	changed := naiveGround{{dig: id}: d}
	for c, v := range g {
		if e, ok := v.(Dig); ok && max(plainGap(segment{e.From, e.From}, d.axis()), plainGap(segment{e.To, e.To}, d.axis())) <= float64(d.Radius-e.Radius-d.rounding()-e.rounding()) {
			changed[c] = nil
		}
	}
	return g.with(changed)
}

type naiveAuthority struct {
	ground    naiveGround
	revision  uint64
	histories map[string][]*naiveEdit
}

func (n *naiveAuthority) edited(r Request, after naiveGround) {
	n.revision++
	changed, places := naiveGround{}, map[pageKey]bool{}
	place := func(c naiveCell) pageKey { return pageKey{c.key.layer, 0, c.key.x, c.key.z} }
	for _, g := range []naiveGround{n.ground, after} {
		for c := range g {
			if n.ground[c] != after[c] {
				changed[c], places[place(c)] = after[c], true
			}
		}
	}
	near := func(c naiveCell) bool { return places[place(c)] }
	_, brush := r.Op.(Brush)
	step, dig := r.Op.(Dig)
	h, e := n.histories[r.Author], &naiveEdit{brush: brush, dig: dig, before: naiveGround{}, after: naiveGround{}, cover: map[naiveCell]int32{}}
	if last := len(h) - 1; r.Continues && last >= 0 && h[last].touched == slices.Max(h[last].revisions) &&
		(brush && h[last].brush && h[last].stands(n.ground, near) || dig && h[last].dig && !h[last].dugOver(n.ground, &step)) {
		e = h[last]
	} else {
		h = append(h, e)
		n.histories[r.Author] = h[max(len(h)-HistoryDepth, 0):]
	}
	for c, v := range changed {
		if _, ok := e.before[c]; !ok {
			e.before[c] = n.ground[c]
		}
		if e.after[c] = v; e.before[c] == v {
			delete(e.before, c)
			delete(e.after, c)
		}
	}
	for c := range e.after {
		if near(c) {
			e.cover[c] = after.cover(c)
		}
	}
	e.revisions, e.touched, n.ground = append(e.revisions, n.revision), n.revision, after
}

func (n *naiveAuthority) revert(author string, redo bool, revision uint64) Reason {
	var e *naiveEdit
	for _, c := range n.histories[author] {
		if revision == 0 && c.undone == redo && (e == nil || c.touched > e.touched) || slices.Contains(c.revisions, revision) || c.touched == revision {
			e = c
		}
	}
	if e == nil || e.undone != redo {
		return ReasonNothingToUndo
	}
	done, next := n.ground, n.ground.with(e.before)
	if redo {
		if !maps.Equal(n.ground, next) {
			return ReasonConflict
		}
		next = n.ground.with(e.after)
		done = next
	}
	if !e.stands(done, func(naiveCell) bool { return true }) || e.dugOver(n.ground, nil) {
		return ReasonConflict
	}
	n.revision++
	n.ground, e.undone, e.touched = next, !redo, n.revision
	return ""
}

func randomRequest(random *rand.Rand, m *match, mask *Mask) Request {
	r := Request{Author: []string{"ann", "ann", "ann", "bob", "cy"}[random.IntN(5)], Continues: random.IntN(3) == 0}
	// They crowd about the corner of four pages.
	x, z, radius := 52+24*random.Float64(), 52+24*random.Float64(), 0.4+2*random.Float64()
	var revision uint64
	if h := m.History(r.Author); len(h) > 0 && random.IntN(2) == 0 {
		revision = h[max(len(h)-1-random.IntN(12), 0)].Last - uint64(random.IntN(5)/4)
	}
	var id uint64
	if all := m.State().Features(); len(all) > 0 {
		id = all[random.IntN(len(all))].ID
	}
	b, f := mound(x, z, radius, 0.002), slab(x, z, x+2, z+2, random.Float64())
	f.Owner = fmt.Sprint(random.IntN(2))
	switch k := random.IntN(30); {
	case k >= 24:
		r.Op, r.Continues = dice{random}.dig(spotAt(64, 0, 64), 6000, []int64{900, 900, 2000, 6000}[random.IntN(4)]), k%3 > 0
	case k < 4:
		b.Tool = Raise + Tool(k%2)
		r.Op = b
	case k < 6:
		b.Tool, b.Amount, b.Strength = Flatten+Tool(k%2), 0, fixed.One/2
		r.Op = b
	case k < 10:
		b = daub(60+x/12, 58+z/12, radius, random.Int64N(3))
		b.Strength >>= random.IntN(2)
		r.Op = b
	case k == 10:
		r.Op = Crater{b.X, b.Z, b.Radius, 500, 100}
	case k == 11:
		r.Op = Stamp{Mask: mask.Digest(), X: b.X, Z: b.Z, Width: 3000, Length: 2000, Height: 700}
	case k < 14:
		f.ID = id * uint64(k%2)
		r.Op = Place{f}
	case k == 14:
		r.Op = []Op{Remove{id}, RemoveOwned{f.Owner}}[random.IntN(2)]
	case k < 21:
		r.Op = Undo{revision}
	default:
		r.Op = Redo{revision}
	}
	return r
}

func TestAuthorityFollowsANaiveModel(t *testing.T) {
	t.Parallel()
	base, mask := bumpyPitch.base(t), valueOf(NewMask(2, 2, []uint16{0, 9000, 65535, 300}))
	for seed := range uint64(2) {
		random, m := rand.New(rand.NewPCG(seed, 8)), startMatch(t, base, Options{})
		_ = m.AddMask("ann", mask, true)
		model := &naiveAuthority{ground: naiveGround{}, histories: map[string][]*naiveEdit{}}
		image, outcomes := m.Image(), map[Reason]int{}
		var accepted []Request
		var results []Result
		for step := range *modelSteps {
			r := randomRequest(random, m, mask)
			r.ID = fmt.Sprint(step)
			result, err := m.Submit(t.Context(), r)
			got, want := reasonOf(t, err), Reason("")
			switch op := r.Op.(type) {
			case Undo:
				want = model.revert(r.Author, false, op.Revision)
			case Redo:
				want = model.revert(r.Author, true, op.Revision)
			case Dig:
				model.edited(r, model.ground.dug(op, model.revision+1))
			default:
				if got == ReasonNotYours || got == ReasonUnknownFeature {
					continue
				}
				model.edited(r, flattened(m.State()))
			}
			if outcomes[got]++; got != want || m.State().Revision() != model.revision || !maps.Equal(flattened(m.State()), model.ground) {
				t.Fatalf("seed %d, step %d: %+v gave %v, and the model %q, or another ground", seed, step, r, err, want)
			}
			if err == nil {
				accepted, results = append(accepted, r), append(results, result)
				i := len(accepted) - 1 - random.IntN(min(len(accepted), IDWindow))
				if results[i].Repeated = true; m.expect("", accepted[i]) != results[i] {
					t.Fatalf("seed %d: a retry of %+v has another answer", seed, accepted[i])
				}
			}
			if random.IntN(100) > 0 {
				continue
			}
			// An image that was taken a while ago, and the entries since, make the same authority.
			again := valueOf(Restore(t.Context(), base, bytes.NewReader(imageBytes(t, image)), m.options))
			for _, c := range m.commits[image.Revision():] {
				if err := again.Replay(t.Context(), c.Entry); err != nil {
					t.Fatal(err)
				}
			}
			if image = m.Image(); !bytes.Equal(imageBytes(t, again.Image()), imageBytes(t, image)) || again.held != m.held || !reflect.DeepEqual(again.History("ann"), m.History("ann")) {
				t.Fatalf("seed %d, step %d: the restored authority differs", seed, step)
			}
			m.Authority = again
		}
		replica := Unedited(base)
		for _, c := range m.commits {
			replica = valueOf(replica.Apply(t.Context(), c.Record))
		}
		if replica.Digest() != m.State().Digest() || len(m.History("ann")) != HistoryDepth || min(outcomes[ReasonConflict], outcomes[ReasonNothingToUndo]) < 20 {
			t.Errorf("seed %d: the replica differs, or the test shows little: %v", seed, outcomes)
		}
	}
}

func BenchmarkSubmit(b *testing.B) {
	base := pitch{side: 513}.base(b)
	for name, request := range map[string]func(i int) Request{
		"stroke": func(i int) Request {
			return Request{Op: mound(100+float64(i%200)/4, 100, 10, 0.02), Continues: i%30 > 0}
		},
		"crater": func(i int) Request { return Request{Op: Crater{metresOf(100 + float64(i%300)), 100000, 20000, 30, 5}} },
		"undo":   func(i int) Request { return Request{Op: []Op{mound(100, 100, 10, 1), Undo{}}[i%2]} },
	} {
		b.Run(name, func(b *testing.B) {
			a := valueOf(NewAuthority(b.Context(), Unedited(base), Options{Rules: DefaultRules(), Committed: func(Commit) {}}))
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				r := request(i)
				r.Author, r.ID = "a", fmt.Sprint(i)
				valueOf(a.Submit(b.Context(), r))
			}
		})
	}
}
