package stagegraph

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/stage"
)

// Difference is one change of meaning, and the first layer below source that it moves.
type Difference struct {
	Layer digest.Layer `json:"layer"`
	What  string       `json:"what"`
}

// Diff lists what differs between two plans. Stages are matched by id.
func Diff(a, b *Plan) []Difference {
	d := differ{plans: [2]*Plan{a, b}}
	d.layer = digest.Recipe
	d.values("recipe.version", integer(a.Version), integer(b.Version))
	d.args("domain.", stage.WithDefaults(domainParams, a.Domain.settings()), stage.WithDefaults(domainParams, b.Domain.settings()))

	layoutA, layoutB, inA, inB := a.LayoutStages(), b.LayoutStages(), a.index(), b.index()
	layer := func(layout bool) digest.Layer {
		if layout {
			return digest.Layout
		}
		return digest.Recipe
	}
	for i := range a.Stages {
		s := &a.Stages[i]
		if t := inB[s.ID]; t == nil {
			d.layer = layer(layoutA[s.ID])
			d.addf("%v (id %d, %v) is removed", s, s.ID, s.Uses)
		} else {
			d.layer = layer(layoutA[s.ID] && layoutB[s.ID])
			d.stages(s, t)
		}
	}
	for i := range b.Stages {
		if t := &b.Stages[i]; inA[t.ID] == nil {
			d.layer = layer(layoutB[t.ID])
			d.addf("%v (id %d, %v) is added", t, t.ID, t.Uses)
		}
	}

	// A natural stage may follow a layout stage, whose own inputs then decide its place.
	if !slices.ContainsFunc(d.found, func(f Difference) bool { return f.Layer == digest.Recipe }) &&
		!slices.EqualFunc(a.stagesOf(false), b.stagesOf(false), func(s, t Stage) bool { return s.ID == t.ID }) {
		d.layer = digest.Recipe
		d.addf("the order of the natural stages changes, since one of them follows a layout stage")
	}

	d.layer = digest.Source
	d.values("recipe.owners", texts(a.Owners...), texts(b.Owners...))
	d.values("recipe.retries", integer(a.Retries), integer(b.Retries))
	d.unset = "none"
	d.args("output.", a.bindings(), b.bindings())
	return d.found
}

func (p *Plan) bindings() (args stage.Args) {
	for _, b := range p.Outputs {
		args = append(args, stage.Arg{Name: b.Name, Value: b.Link})
	}
	return args
}

type differ struct {
	plans [2]*Plan
	layer digest.Layer
	unset string // how a value that is left out reads, if not "default"
	found []Difference
}

func (d *differ) addf(format string, args ...any) {
	d.found = append(d.found, Difference{d.layer, fmt.Sprintf(format, args...)})
}

func (d *differ) stages(s, t *Stage) {
	prefix := fmt.Sprintf("%v (id %d): ", t, t.ID)
	d.values(prefix+"uses", stage.Text(s.Uses.String()), stage.Text(t.Uses.String()))
	d.values(prefix+"owner", stage.Text(s.Owner), stage.Text(t.Owner))
	d.args(prefix, stage.WithDefaults(stageParams, s.settings()), stage.WithDefaults(stageParams, t.settings()))
	d.args(prefix, s.Args, t.Args)
}

func (d *differ) args(prefix string, a, b stage.Args) {
	var names []string
	for _, arg := range slices.Concat(a, b) {
		names = append(names, arg.Name)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		d.values(prefix+name, a.Get(name), b.Get(name))
	}
}

func (d *differ) values(path string, a, b stage.Value) {
	rowsA, tableA := a.(stage.Table)
	rowsB, tableB := b.(stage.Table)
	switch {
	case stage.Equal(a, b):
	case (tableA || a == nil) && (tableB || b == nil):
		d.tables(path, rowsA, rowsB)
	default:
		d.addf("%s changes from %s to %s", path, d.spell(0, a), d.spell(1, b))
	}
}

func (d *differ) tables(path string, a, b stage.Table) {
	find := func(rows stage.Table, id uint32) int {
		if i, ok := slices.BinarySearchFunc(rows, id, func(r stage.Row, id uint32) int { return cmp.Compare(r.ID, id) }); ok {
			return i
		}
		return -1
	}
	for _, row := range a {
		if i := find(b, row.ID); i < 0 {
			d.addf("%s[%d] is removed", path, row.ID)
		} else {
			d.args(rowPath(path, row.ID), row.Args, b[i].Args)
		}
	}
	for _, row := range b {
		if find(a, row.ID) < 0 {
			d.addf("%s[%d] is added", path, row.ID)
		}
	}
}

func (d *differ) spell(side int, value stage.Value) string {
	switch v := value.(type) {
	case nil:
		if d.unset != "" {
			return d.unset
		}
		return "the default"
	case stage.Link:
		return fmt.Sprintf("stage.%s.%s (id %d)", d.plans[side].Stage(v.Stage).Name(), v.Output, v.Stage)
	case stage.AssetID:
		return "the file with SHA-256 " + digest.Digest(v).Short()
	default:
		return v.String()
	}
}
