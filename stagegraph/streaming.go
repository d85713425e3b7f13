package stagegraph

import (
	"fmt"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/records"
	"github.com/pcgd/pcgd/stage"
)

// Obstacle is one thing that keeps a recipe from streaming.
type Obstacle struct {
	Stage   *Stage // nil for the domain
	Message string // the cause and the remedy
}

// Obstacles lists what keeps the graph from being generated an area at a time. With none, it streams.
func (g *Graph) Obstacles() (found []Obstacle) {
	if g.Plan.Domain.Range == nil {
		found = append(found, Obstacle{nil, "domain has no height_range, and a stream cannot measure ground that it has yet to make; add height_range = [lowest, highest]"})
	}
	for i := range g.Nodes {
		n := &g.Nodes[i]
		var why string
		switch {
		case n.Stage.Decides:
			why = "decides the layout of the whole domain; remove it, or switch it off"
		case n.Schema.Reach.Extent == stage.Global:
			why = "is global, so each sample depends on the whole domain; switch it off, or use a pointwise or stencil stage in its place"
		default:
			continue
		}
		found = append(found, Obstacle{n.Stage, fmt.Sprintf("%v (%v) %s", n.Stage, n.Stage.Uses, why)})
	}
	for _, b := range g.Outputs {
		s := g.Plan.Stage(b.Link.Stage)
		if port := g.Port(b.Link); !isLocal(port) && !slices.ContainsFunc(found, func(o Obstacle) bool { return o.Stage == s }) {
			found = append(found, Obstacle{s, fmt.Sprintf("%v (%v) makes %v, which cannot be cut into tiles; remove %q from the output block", s, s.Uses, port, b.Name)})
		}
	}
	return found
}

func isPlaced(o stage.Output) bool { return o.Port.RecordType == records.Instance{}.RecordType() }

// isLocal reports whether an output can be had for one area: instances have a place, and a palette is the same everywhere.
func isLocal(p stage.Port) bool {
	return p.Kind != field.KindRecords || isPlaced(stage.Output{Port: p}) || p.RecordType == records.Material{}.RecordType()
}

// Port returns the type of one of the graph's links.
func (g *Graph) Port(link stage.Link) stage.Port {
	i := slices.IndexFunc(g.Nodes, func(n Node) bool { return n.Stage.ID == link.Stage })
	return g.Nodes[i].Schema.Output(link.Output).Port
}

// Over returns the work that makes the outputs on another area of the domain's lattice. The graph
// must have no Obstacles. Each window has only the halo that its own readers need, since around
// an area as small as a tile the halo is much of the work.
func (g *Graph) Over(area field.Grid) *Graph {
	over := &Graph{Plan: g.Plan, Area: area, Nodes: slices.Clone(g.Nodes), Outputs: g.Outputs}
	steps, margins := map[uint32]int{}, map[uint32]int{} // a margin is how far around the area a stage's outputs are read
	for _, n := range g.Nodes {
		steps[n.Stage.ID] = n.Stage.Step
	}
	read := func(in Input, margin, step int) {
		// A coarse window ends up to a step out, and a cubic filter takes one sample beyond.
		if own := steps[in.Link.Stage]; own != step && in.Native {
			margin += 2 * max(own, step)
		} else if own != step {
			margin += max(own, step)
		}
		margins[in.Link.Stage] = max(margins[in.Link.Stage], margin)
	}
	for _, b := range g.Outputs {
		if b.Name == HeightOutput {
			read(Input{Link: b.Link}, 0, 1)
		}
	}
	for i := range slices.Backward(over.Nodes) {
		n := &over.Nodes[i]
		step, margin := n.Stage.Step, margins[n.Stage.ID]
		if slices.ContainsFunc(n.Schema.Outputs, isPlaced) {
			n.Domain = area.Grow(margin) // it places nothing beyond its domain
		}
		margin += step * int(n.Schema.Reach.Radius(n.Args, n.Window.Spacing))
		n.Window = stage.Window{Grid: area.Grow(margin).Coarsen(step), Halo: margin / step}
		for _, in := range n.Inputs {
			read(in, margin, step)
		}
	}
	return over
}
