package stagegraph

import (
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
)

// Graph is a plan joined to its schemas and reduced to the work that a build does.
type Graph struct {
	Plan    *Plan
	Area    field.Grid // where the outputs lie: the domain, unless Over made the graph
	Nodes   []Node     // the enabled stages that an output or the layout needs, in canonical order
	Outputs []Binding  // resolved through switched-off stages
}

// Node is a stage that runs.
type Node struct {
	Stage  *Stage
	Schema *stage.Schema
	Domain field.Grid // as the stage is told it
	Window stage.Window
	Args   stage.Args // with defaults, and with links resolved through switched-off stages
	Inputs []Input    // each once
	Assets []stage.AssetID
	After  []uint32 // resolved likewise
}

// Input is an output of another node that a node reads.
type Input struct {
	Link   stage.Link
	Native bool // at its own resolution, rather than the reader's
}

// Bind checks the plan against a catalog and returns the work that it takes.
func (p *Plan) Bind(catalog Catalog) (*Graph, error) {
	if err := p.checkStructure(); err != nil {
		return nil, fmt.Errorf("invalid plan: %w", err)
	}
	l := newLinker(p, map[uint32]*stage.Schema{})
	for i := range p.Stages {
		s := &p.Stages[i]
		_, provider, schema, err := catalog.Find(s.Uses.String())
		switch {
		case err != nil:
		case provider.identity() != s.Outside:
			err = fmt.Errorf("it was planned for %v, but %q is %v here", s.Outside, s.Uses.Plugin, provider.identity())
		case schema.Decides != s.Decides:
			err = fmt.Errorf("the plan and %v disagree on whether it decides layout", s.Uses)
		default:
			if err = checkArgs(schema.Params, s.Args, ""); err == nil {
				schema, err = schema.For(s.Args)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("%v: %w", s, err)
		}
		l.schemas[s.ID] = schema
	}
	if found := l.problems(); len(found) > 0 {
		return nil, found[0]
	}
	g := l.graph()
	if err := g.setWindows(); err != nil {
		return nil, err
	}
	return g, nil
}

func (l *linker) graph() *Graph {
	g := &Graph{Plan: l.plan, Area: l.plan.Domain.Grid}
	needed := map[uint32]bool{}
	for _, b := range l.plan.Outputs {
		b.Link = l.resolve(b.Link)
		needed[b.Link.Stage] = true
		g.Outputs = append(g.Outputs, b)
	}
	for i := range slices.Backward(l.plan.Stages) {
		s := &l.plan.Stages[i]
		if s.Disabled || !needed[s.ID] && !s.Decides {
			continue
		}
		n := l.node(s)
		for _, in := range n.Inputs {
			needed[in.Link.Stage] = true
		}
		for _, id := range n.After {
			needed[id] = true
		}
		g.Nodes = append(g.Nodes, n)
	}
	slices.Reverse(g.Nodes)
	return g
}

func (l *linker) node(s *Stage) Node {
	n := Node{Stage: s, Schema: l.schemas[s.ID], Domain: l.plan.Domain.Grid}
	n.Args = stage.WithDefaults(n.Schema.Params, s.Args)
	walk(n.Schema.Params, n.Args, "", func(_ string, p *stage.Param, value *stage.Value) {
		switch v := (*value).(type) {
		case stage.Link:
			in := Input{l.resolve(v), p.Native}
			if *value = in.Link; !slices.Contains(n.Inputs, in) {
				n.Inputs = append(n.Inputs, in)
			}
		case stage.AssetID:
			if !slices.Contains(n.Assets, v) {
				n.Assets = append(n.Assets, v)
			}
		}
	})
	for _, id := range s.After {
		link := l.resolve(stage.Link{Stage: id, Output: l.schemas[id].Outputs[0].Name})
		if !l.stages[link.Stage].Disabled {
			n.After = append(n.After, link.Stage)
		}
	}
	return n
}

// setWindows gives every node its window. Where no stage is global, all windows grow by
// the farthest that stencils and resampling reach in all, so that a sample's value does
// not depend on where the domain ends.
func (g *Graph) setWindows() error {
	domain := g.Plan.Domain.Grid
	halo := g.reach()
	if halo > MaxHalo {
		return problem{site{path: "domain"}, fmt.Sprintf(
			"the stencils of this recipe reach %d samples in all, above the limit of %d; use smaller radii or finer stages", halo, MaxHalo)}
	}
	for i := range g.Nodes {
		step := g.Nodes[i].Stage.Step
		g.Nodes[i].Window = stage.Window{Grid: domain.Grow(int(halo)).Coarsen(step), Halo: int(halo) / step}
	}
	return nil
}

func (g *Graph) reach() int64 {
	type reached struct{ samples, step int64 }
	by := map[uint32]reached{}
	at := func(link stage.Link, step int64) int64 {
		r := by[link.Stage]
		if r.step != step {
			return r.samples + 2*max(r.step, step) // the support of a cubic filter
		}
		return r.samples
	}
	for _, n := range g.Nodes {
		if n.Schema.Reach.Extent == stage.Global {
			return 0
		}
		r := reached{step: int64(n.Stage.Step)}
		for _, in := range n.Inputs {
			r.samples = max(r.samples, at(in.Link, r.step))
		}
		r.samples += r.step * min(n.Schema.Reach.Radius(n.Args, g.OutputGrid(n.Stage).Spacing), MaxHalo+1)
		by[n.Stage.ID] = r
	}
	var halo int64
	for _, b := range g.Outputs {
		step := by[b.Link.Stage].step
		if b.Name == HeightOutput {
			step = 1
		}
		halo = max(halo, at(b.Link, step))
	}
	return halo
}

// OutputGrid is the grid on which the world keeps a stage's rasters: its window without the halo.
func (g *Graph) OutputGrid(s *Stage) field.Grid { return g.Area.Coarsen(s.Step) }
