package stagegraph_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

func digests(r *stagegraph.Recipe) digest.Set {
	return digest.Set{
		Source: r.Plan.SourceDigest(), Recipe: r.Plan.RecipeDigest(r.Seed),
		Layout: r.Plan.LayoutDigest(stagegraph.Seeds{Initial: r.Seed, Resolved: r.Seed}, nil),
	}
}

func TestNoSpellingMovesADigest(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		m := drawModel(t)
		a, b := m.compile(t, dir), m.compile(t, dir)
		if diff := stagegraph.Diff(a.Plan, b.Plan); digests(a) != digests(b) || diff != nil {
			t.Fatalf("%v moved: %v", digests(a).Differences(digests(b)), diff)
		}
	})
}

func TestANewParameterWithADefaultMovesNoDigest(t *testing.T) {
	later := newCatalog()
	added := stage.Param{Name: "added", Type: stage.TypeText, Default: stage.Text("old")}
	for i := range later[0].Description.Schemas {
		schema := &later[0].Description.Schemas[i]
		if rules := stage.FindParam(schema.Params, "rule"); rules != nil {
			rules.Fields = append(rules.Fields, added)
		}
		schema.Params = append(schema.Params, added)
	}
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		m := drawModel(t)
		before := m.compile(t, dir)
		m.catalog = later
		if _, err := before.Plan.Bind(later); err != nil || digests(before) != digests(m.compile(t, dir)) {
			t.Fatalf("a digest moved, or the old plan does not bind: %v", err)
		}
	})
}

// A change edits a model, or one of its stages, and reports whether it could.
type change struct {
	name  string
	layer digest.Layer // empty for the stage's own
	named string       // in what Diff says
	apply func(m *model, n *node, place int) bool
}

func always(edit func(m *model, n *node)) func(*model, *node, int) bool {
	return func(m *model, n *node, _ int) bool { edit(m, n); return true }
}

func when(possible func(n *node) bool, edit func(n *node)) func(*model, *node, int) bool {
	return func(_ *model, n *node, _ int) bool {
		ok := possible(n)
		if ok {
			edit(n)
		}
		return ok
	}
}

// another moves a reference to a different one of the choices.
func another(ref *int, choices []int) bool {
	i := slices.IndexFunc(choices, func(c int) bool { return c != *ref })
	if i >= 0 {
		*ref = choices[i]
	}
	return i >= 0
}

func isGround(n *node) bool { return !n.picker }
func hasRules(n *node) bool { return len(n.rules) > 0 }

var changes = []change{
	{"version", digest.Recipe, "recipe.version", always(func(m *model, _ *node) { m.version++ })},
	{"columns", digest.Recipe, "domain.samples", always(func(m *model, _ *node) { m.cols++ })},
	{"rows", digest.Recipe, "domain.samples", always(func(m *model, _ *node) { m.rows++ })},
	{"spacing", digest.Recipe, "domain.spacing", always(func(m *model, _ *node) { m.spacing++ })},
	{"tile", digest.Recipe, "domain.tile", always(func(m *model, _ *node) { m.tile++ })},
	{"origin", digest.Recipe, "domain.origin", always(func(m *model, _ *node) { m.originX++ })},
	{"height range", digest.Recipe, "domain.height_range", always(func(m *model, _ *node) { m.maxHeight++ })},
	{"retries", digest.Source, "recipe.retries", always(func(m *model, _ *node) { m.retries++ })},
	{"owners", digest.Source, "recipe.owners", always(func(m *model, _ *node) { m.owners = append(m.owners, "d") })},
	{"ground", digest.Source, "output.height", func(m *model, _ *node, _ int) bool { return another(&m.ground, m.earlier(len(m.stages), false)) }},
	{"kept output", digest.Source, "output.kept", func(m *model, _ *node, _ int) bool { return another(&m.kept, []int{none, 0}) }},
	{"id", "", "is removed", always(func(_ *model, n *node) { n.id += 100 })},
	{"type version", "", "uses", always(func(_ *model, n *node) { n.version = 3 - n.version })},
	{"parameter", "", "size", always(func(_ *model, n *node) { n.size++ })},
	{"resolution", "", "step", always(func(_ *model, n *node) { n.step *= 2 })},
	{"owner", "", "owner", func(m *model, n *node, place int) bool { n.owner = "c"; return place == len(m.stages)-1 }},
	{"switch", "", "enabled", when(func(n *node) bool { return !n.picker && n.height != none }, func(n *node) { n.off = !n.off })},
	{"list", "", "steps", when(isGround, func(n *node) { n.steps = append(n.steps, 0) })},
	{"inferred text", "", "format", when(isGround, func(n *node) { n.raw = !n.raw })},
	{"asset", "", "file", when(isGround, func(n *node) { n.content += "!" })},
	{"new row", "", "rule[99] is added", when(isGround, func(n *node) { n.rules = append(n.rules, rule{99, 2000, none}) })},
	{"row id", "", "is removed", when(hasRules, func(n *node) { n.rules[0].id += 100 })},
	{"row parameter", "", "].size", when(hasRules, func(n *node) { n.rules[0].size++ })},
	{"edge", "", "height", func(m *model, n *node, place int) bool { return another(&n.height, m.earlier(place, false)) }},
	{"row edge", "", "].height", func(m *model, n *node, place int) bool {
		return hasRules(n) && another(&n.rules[0].height, m.earlier(place, false))
	}},
	{"after", "", "after", func(m *model, n *node, place int) bool {
		return another(&n.after, slices.DeleteFunc(m.earlier(place, false), func(i int) bool { return slices.Contains(n.reads(), i) }))
	}},
	{"outside plugin", "", "plugin", func(m *model, n *node, _ int) bool {
		m.catalog = slices.Clone(catalog)
		m.catalog[1].Description.Version = "1.1"
		return n.plugin == "x"
	}},
}

// rewires names the changes that can also reach other stages: their links, layer or order.
var rewires = []string{"id", "edge", "row edge", "after"}

func TestEveryChangeOfMeaningMovesItsDigests(t *testing.T) {
	dir, tried := t.TempDir(), map[string]bool{}
	rapid.Check(t, func(t *rapid.T) {
		m := drawModel(t)
		before := m.compile(t, dir)
		for _, c := range changes {
			// Later stages are tried first, since more of them are layout stages.
			place, edited, applied := len(m.stages)-rapid.IntRange(0, len(m.stages)-1).Draw(t, c.name), m, false
			for !applied && place > 0 {
				place, edited = place-1, m.clone()
				applied = c.apply(&edited, &edited.stages[place], place)
			}
			if !applied {
				continue
			}
			layer := c.layer
			if layer == "" {
				layer = map[bool]digest.Layer{true: digest.Layout, false: digest.Recipe}[m.isLayout(place) && edited.isLayout(place)]
			}
			tried[c.name+" in "+string(layer)] = true
			checkChange(t, c, layer, before, edited.compile(t, dir))
		}
		m.seed++
		if moved := digests(before).Differences(digests(m.compile(t, dir))); !slices.Equal(moved, []digest.Layer{digest.Recipe, digest.Layout}) {
			t.Fatalf("the seed moved %v", moved)
		}
	})
	for _, c := range changes {
		if !tried[c.name+" in "+string(c.layer)] && (!tried[c.name+" in recipe"] || !tried[c.name+" in layout"]) {
			t.Errorf("%s was not tried in each of its layers", c.name)
		}
	}
}

func checkChange(t *rapid.T, c change, layer digest.Layer, a, b *stagegraph.Recipe) {
	moved, diff := digests(a).Differences(digests(b)), stagegraph.Diff(a.Plan, b.Plan)
	want := slices.Compact([]digest.Layer{digest.Source, layer})
	exact, lines := !slices.Contains(rewires, c.name), 1
	if c.name == "row id" {
		lines = 2 // one row is removed, and one added
	}
	if !slices.Contains(moved, digest.Source) || !slices.Contains(moved, layer) || exact && (!slices.Equal(moved, want) || len(diff) != lines) {
		t.Fatalf("%s moved %v, want %v: %v", c.name, moved, want, diff)
	}
	if !slices.ContainsFunc(diff, func(d stagegraph.Difference) bool { return d.Layer == layer && strings.Contains(d.What, c.named) }) {
		t.Fatalf("%s: no %q in %s: %v", c.name, c.named, layer, diff)
	}
	if slices.Contains(moved, digest.Recipe) != slices.ContainsFunc(diff, func(d stagegraph.Difference) bool { return d.Layer == digest.Recipe }) {
		t.Fatalf("%s moved %v, but Diff says %v", c.name, moved, diff)
	}
}

func TestDiffNamesAChangeOfNaturalOrder(t *testing.T) {
	rest := block("ground", 1, "after = [stage.s2]") + block("ground", 3)
	a := mustLoad(t, rest+block("picker", 2))
	b := mustLoad(t, rest+block("picker", 2, "height = stage.s3.height"))
	diff := stagegraph.Diff(a, b)
	if a.RecipeDigest(1) == b.RecipeDigest(1) || len(diff) != 2 || diff[1].Layer != digest.Recipe {
		t.Error(diff)
	}
}

func TestLayoutCoversSeedsAndDecisions(t *testing.T) {
	p, seen := mustLoad(t, block("ground", 1)), map[digest.Digest]bool{}
	for _, seeds := range []stagegraph.Seeds{{}, {Initial: 1}, {Resolved: 1}, {Retries: 1}} {
		for _, decisions := range [][]stagegraph.Decision{nil, {{}}, {{Records: []byte{1}}}, {{Link: stage.Link{Stage: 1}}}, {{Link: stage.Link{Output: "a"}}}} {
			seen[p.LayoutDigest(seeds, decisions)] = true
		}
	}
	if len(seen) != 4*5 {
		t.Errorf("20 layouts have %d digests", len(seen))
	}
}

func TestRetriesReachOnlyTheirOwnSeeds(t *testing.T) {
	p, s := stagegraph.Plan{Retries: 2}, stagegraph.Seeds{Initial: 1, Resolved: 1}
	if got := s.Next(); got != (stagegraph.Seeds{Initial: 1, Resolved: 7806831264735756412, Retries: 1}) {
		t.Errorf("the second attempt is %v", got)
	}
	for i := range 4 {
		forged := s
		forged.Resolved++
		if p.Reaches(s) != (i <= 2) || p.Reaches(forged) {
			t.Errorf("wrong after %d retries", i)
		}
		s = s.Next()
	}
}

func TestPlansSurviveEncoding(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		plan := drawModel(t).compile(t, dir).Plan
		data := plan.Encode()
		back, err := stagegraph.Decode(data)
		if err == nil {
			_, err = back.Bind(catalog)
		}
		if err != nil || !bytes.Equal(back.Encode(), data) || stagegraph.Diff(plan, back) != nil {
			t.Fatalf("the plan changed: %v", err)
		}
	})
}
