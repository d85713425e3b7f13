package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/preview"
	"github.com/pcgd/pcgd/internal/suggest"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// drawnOutput is the name under which a narrowed plan keeps what is to be drawn. It sorts before the ground's.
const drawnOutput = "drawn"

// narrow returns a plan that keeps only STAGE[.OUTPUT], and the ground to draw it over.
func narrow(plan *stagegraph.Plan, catalog stagegraph.Catalog, name string) (*stagegraph.Plan, subject, error) {
	label, output, _ := strings.Cut(strings.TrimPrefix(name, "stage."), ".")
	var labels, outputs []string
	for _, s := range plan.Stages {
		labels = append(labels, s.Label)
	}
	i := slices.Index(labels, label)
	if i < 0 {
		return nil, subject{}, fmt.Errorf("the recipe has no stage %q%s", label, suggest.Remedy(label, labels))
	}
	schemas := map[uint32]*stage.Schema{}
	for _, s := range plan.Stages {
		_, _, schema, err := catalog.Find(s.Uses.String())
		if err == nil {
			schemas[s.ID], err = schema.For(s.Args)
		}
		if err != nil {
			return nil, subject{}, err
		}
	}
	target := &plan.Stages[i]
	for _, o := range schemas[target.ID].Outputs {
		outputs = append(outputs, o.Name)
	}
	if output = cmp.Or(output, outputs[0]); !slices.Contains(outputs, output) {
		return nil, subject{}, fmt.Errorf("%v has no output %q%s", target, output, suggest.Remedy(output, outputs))
	}
	isGround := func(link stage.Link) bool {
		return schemas[link.Stage].Output(link.Output).Port.Kind == field.KindHeight && !preview.IsAmount(link.Output)
	}
	link, narrowed, s := stage.Link{Stage: target.ID, Output: output}, *plan, subject{name: label + "." + output}
	// A layout, and so the seed that passes, can depend on the range.
	if !slices.ContainsFunc(plan.Stages, func(s stagegraph.Stage) bool { return s.Decides }) {
		narrowed.Domain.Range = nil
	}
	if isGround(link) {
		narrowed.Outputs = []stagegraph.Binding{{Name: stagegraph.HeightOutput, Link: link}}
		return &narrowed, s, nil
	}
	s.output = drawnOutput
	ground, ok := groundOf(plan, target, schemas, isGround)
	if !ok {
		ground = addLevelGround(&narrowed, catalog)
	}
	narrowed.Outputs = []stagegraph.Binding{{Name: drawnOutput, Link: link}, {Name: stagegraph.HeightOutput, Link: ground}}
	return &narrowed, s, nil
}

// groundOf finds the nearest ground: the stage's own, or else the first that lies upstream of it.
func groundOf(plan *stagegraph.Plan, from *stagegraph.Stage, schemas map[uint32]*stage.Schema, isGround func(stage.Link) bool) (stage.Link, bool) {
	if own := (stage.Link{Stage: from.ID, Output: schemas[from.ID].Outputs[0].Name}); own.Output == stagegraph.HeightOutput && isGround(own) {
		return own, true
	}
	seen := map[uint32]bool{}
	for queue := []*stagegraph.Stage{from}; len(queue) > 0; queue = queue[1:] {
		edges := queue[0].Edges()
		if main := slices.IndexFunc(edges, func(e stagegraph.Edge) bool { return e.Param == stagegraph.HeightOutput }); main > 0 {
			edges[0], edges[main] = edges[main], edges[0]
		}
		for _, e := range edges {
			if isGround(e.Link) {
				return e.Link, true
			}
			if !seen[e.Link.Stage] {
				seen[e.Link.Stage], queue = true, append(queue, plan.Stage(e.Link.Stage))
			}
		}
	}
	return stage.Link{}, false
}

// addLevelGround gives a plan the ground that every world must have, at next to no cost.
// Where it cannot, it returns the recipe's own.
func addLevelGround(plan *stagegraph.Plan, catalog stagegraph.Catalog) stage.Link {
	last := slices.MaxFunc(plan.Stages, func(a, b stagegraph.Stage) int { return cmp.Compare(a.ID, b.ID) })
	level := stagegraph.Stage{
		ID: last.ID + 1, Label: "level", Uses: stagegraph.Uses{Plugin: "macro", Type: "noise", Version: 1}, Owner: last.Owner, Step: 1,
		Args: stage.Args{{Name: "amplitude", Value: stage.Number{Type: stage.TypeLength}}, {Name: "octaves", Value: stage.Number{Type: stage.TypeInteger, Int: 1}}},
	}
	with := *plan
	with.Stages = append(slices.Clone(plan.Stages), level)
	if _, err := with.Bind(catalog); err != nil {
		return plan.Outputs[slices.IndexFunc(plan.Outputs, func(b stagegraph.Binding) bool { return b.Name == stagegraph.HeightOutput })].Link
	}
	*plan = with
	return stage.Link{Stage: level.ID, Output: stagegraph.HeightOutput}
}
