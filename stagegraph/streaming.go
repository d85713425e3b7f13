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
		case g.readsRaster(n) && slices.ContainsFunc(n.Schema.Outputs, func(o stage.Output) bool { return g.isRead(n, o) && !isLocal(o.Port) }):
			why = "makes records from the ground, and they cannot be cut into tiles; switch it off, or read none of its records"
		default:
			continue
		}
		found = append(found, Obstacle{n.Stage, fmt.Sprintf("%v (%v) %s", n.Stage, n.Stage.Uses, why)})
	}
	return found
}

func isPlaced(o stage.Output) bool { return o.Port.RecordType == records.Instance{}.RecordType() }

// isLocal reports whether an output can be had for one area: instances have a place, and a palette is the same everywhere.
func isLocal(p stage.Port) bool {
	return p.Kind != field.KindRecords || isPlaced(stage.Output{Port: p}) || p.RecordType == records.Material{}.RecordType()
}

func (g *Graph) readsRaster(n *Node) bool {
	return slices.ContainsFunc(n.Inputs, func(in Input) bool { return g.Port(in.Link).Kind != field.KindRecords })
}

func (g *Graph) isRead(n *Node, o stage.Output) bool {
	link := stage.Link{Stage: n.Stage.ID, Output: o.Name}
	return slices.ContainsFunc(g.Outputs, func(b Binding) bool { return b.Link == link }) || slices.ContainsFunc(g.Nodes, func(reader Node) bool {
		return slices.ContainsFunc(reader.Inputs, func(in Input) bool { return in.Link == link })
	})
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
