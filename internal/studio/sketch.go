package studio

import (
	"context"
	"slices"
	"strings"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// QuickSide is the side of the square that has as many samples as a quick preview may.
const QuickSide = 257

// scaleFor returns the least scale that leaves a plan no more samples than a square of that side.
func scaleFor(plan *stagegraph.Plan, side int) int {
	scale := 1
	for scale < stagegraph.MaxPreview && plan.Domain.Coarsen(scale).Len() > side*side {
		scale *= 2
	}
	return scale
}

// sketch is a coarse build with no layout, scatter or volume. A layout found on so coarse a ground
// would not be the real one, and may reject a good seed; the others cost the same at any scale.
func sketch(l *Loaded, scale int, seeds stagegraph.Seeds) (j job, err error) {
	j = job{recipe: *l.Recipe, options: l.Options}
	j.recipe.Seed = seeds.Initial
	if scale > 1 {
		if j.recipe.Plan, err = j.recipe.Plan.Reduced(scale); err != nil {
			return j, err
		}
	}
	plan := *j.recipe.Plan
	schemas, err := schemasOf(&plan, l.Direct)
	if err != nil {
		return j, err
	}
	var omitted []string
	replay, idle := &engine.Replay{Seeds: seeds}, map[uint32]idler{}
	for i := range plan.Stages {
		s := &plan.Stages[i]
		if s.Decides && !s.Disabled {
			omitted = []string{"the layout"}
			for _, o := range schemas[s.ID].Outputs {
				replay.Layout = append(replay.Layout, stagegraph.Decision{Link: stage.Link{Stage: s.ID, Output: o.Name}, Records: noRecords(o)})
			}
		} else if slices.ContainsFunc(s.Edges(), func(e stagegraph.Edge) bool {
			_, reads := idle[e.Link.Stage]
			return plan.Stage(e.Link.Stage).Decides || reads && schemas[e.Link.Stage].Output(e.Link.Output).Port.Kind == field.KindRecords
		}) {
			idle[s.ID] = idler{schemas[s.ID]}
		}
	}
	plan.Outputs = slices.DeleteFunc(slices.Clone(plan.Outputs), func(b stagegraph.Binding) bool {
		return schemas[b.Link.Stage].Output(b.Link.Output).Port.RecordType == records.Instance{}.RecordType()
	})
	if len(plan.Outputs) < len(j.recipe.Plan.Outputs) {
		omitted = append(omitted, "scatter")
	}
	if i := slices.IndexFunc(plan.Outputs, func(b stagegraph.Binding) bool {
		return b.Name == stagegraph.VolumeOutput && schemas[b.Link.Stage].Output(b.Link.Output).Port.Kind == field.KindRecords
	}); i >= 0 {
		plan.Outputs, omitted = slices.Delete(plan.Outputs, i, i+1), append(omitted, "the volume")
	}
	if len(omitted) > 0 {
		j.note = "without " + strings.Join(omitted, " or ")
	}
	j.recipe.Plan, j.options.Replay, j.options.Plugins = &plan, replay, slices.Clone(l.Direct)
	for i, p := range j.options.Plugins {
		j.options.Plugins[i].Runner = bypass{p.Runner, idle}
	}
	return j, nil
}

// noRecords has a column that no real table has. The engine keys all that follows from a replayed
// table by its bytes, so nothing that an idler writes can be taken from the cache by a real build.
func noRecords(o stage.Output) []byte {
	return field.Table{Type: o.Port.RecordType, Columns: []field.Column{{Name: "left_out_of_a_sketch", Type: field.IntColumn}}}.Encode()
}

// bypass runs the stages that would read the missing layout as idlers.
type bypass struct {
	stage.Runner
	idle map[uint32]idler
}

func (b bypass) Run(ctx context.Context, req *stage.Request) (stage.Result, error) {
	if idler, ok := b.idle[req.ID]; ok {
		return idler.run(req), nil
	}
	return b.Runner.Run(ctx, req)
}

// idler changes nothing: each output is the input that it replaces, or else zero.
type idler struct{ schema *stage.Schema }

func (d idler) run(req *stage.Request) (result stage.Result) {
	edges := (&stagegraph.Stage{Args: req.Args}).Edges()
	for _, out := range req.Outputs {
		clear(out.Data)
		link, ok := replaced(d.schema, edges, out.Name)
		for _, in := range req.Inputs {
			if ok && in.Link == link && in.Kind == out.Kind && in.Grid == out.Grid {
				copy(out.Data, in.Data)
			}
		}
	}
	for _, o := range d.schema.Outputs {
		if o.Port.Kind == field.KindRecords {
			result.Records = append(result.Records, stage.Named{Name: o.Name, Field: field.Field{Kind: field.KindRecords, Data: noRecords(o)}})
		}
	}
	return result
}

// replaced finds the input that an output is a new version of: the one of its name, or for the first output the main one.
func replaced(schema *stage.Schema, edges []stagegraph.Edge, output string) (stage.Link, bool) {
	names := []string{output}
	if main := schema.Main(); main != nil && output == schema.Outputs[0].Name {
		names = append(names, main.Name)
	}
	for _, name := range names {
		if i := slices.IndexFunc(edges, func(e stagegraph.Edge) bool { return e.Param == name }); i >= 0 {
			return edges[i].Link, true
		}
	}
	return stage.Link{}, false
}

func schemasOf(plan *stagegraph.Plan, plugins []engine.Plugin) (map[uint32]*stage.Schema, error) {
	schemas, catalog := map[uint32]*stage.Schema{}, engine.Catalog(plugins)
	for _, s := range plan.Stages {
		_, _, schema, err := catalog.Find(s.Uses.String())
		if err == nil {
			schemas[s.ID], err = schema.For(s.Args)
		}
		if err != nil {
			return nil, err
		}
	}
	return schemas, nil
}
