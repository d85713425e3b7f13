package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/stagegraph"
)

func graphCommand(c *console) *cobra.Command {
	format := choice{value: "text", choices: []string{"text", "dot", "mermaid"}}
	cmd := &cobra.Command{Use: "graph RECIPE", Short: "Show a recipe's stages, owners and edges"}
	c.registerTextFormat(cmd, &format)
	return new(recipeFlags).recipeCommand(c, cmd, func(recipe *stagegraph.Recipe) error {
		g := newGraphView(recipe)
		c.result(g, map[string]func(io.Writer){"text": g.text, "dot": g.dot, "mermaid": g.mermaid}[format.value])
		return nil
	})
}

type graphView struct {
	Name    string      `json:"name"`
	Owners  []string    `json:"owners"`
	Stages  []stageView `json:"stages"` // in canonical order
	Outputs []edgeView  `json:"outputs"`
}

type stageView struct {
	Name    string     `json:"name"`
	ID      uint32     `json:"id"`
	Uses    string     `json:"uses"`
	Owner   string     `json:"owner"`
	Enabled bool       `json:"enabled"`
	Layout  bool       `json:"layout"`
	Step    int        `json:"step"`
	Inputs  []edgeView `json:"inputs"`
	After   []uint32   `json:"after"`
}

// edgeView is an input or an output, and the stage's output that it comes from.
type edgeView struct {
	Name   string `json:"name"`
	Stage  uint32 `json:"stage"`
	Output string `json:"output"`
}

func newGraphView(recipe *stagegraph.Recipe) *graphView {
	plan, layout := recipe.Plan, recipe.Plan.LayoutStages()
	g := &graphView{Name: recipe.Name, Owners: plan.Owners}
	for _, s := range plan.Stages {
		v := stageView{s.Name(), s.ID, s.Uses.String(), s.Owner, !s.Disabled, layout[s.ID], s.Step, []edgeView{}, orEmpty(s.After)}
		for _, e := range s.Edges() {
			v.Inputs = append(v.Inputs, edgeView{e.Param, e.Link.Stage, e.Link.Output})
		}
		g.Stages = append(g.Stages, v)
	}
	for _, b := range plan.Outputs {
		g.Outputs = append(g.Outputs, edgeView{b.Name, b.Link.Stage, b.Link.Output})
	}
	return g
}

func (g *graphView) nameOf(id uint32) string {
	return g.Stages[slices.IndexFunc(g.Stages, func(s stageView) bool { return s.ID == id })].Name
}

func (s stageView) details() string {
	text := fmt.Sprintf("%s, id %d", s.Uses, s.ID)
	if s.Step > 1 {
		text += fmt.Sprintf(", 1/%d resolution", s.Step)
	}
	if s.Layout {
		text += ", layout"
	}
	if !s.Enabled {
		text += ", switched off"
	}
	return text
}

func (e edgeView) label() string {
	if e.Name == e.Output {
		return e.Name
	}
	return e.Output + " as " + e.Name
}

func (g *graphView) text(w io.Writer) {
	edges := func(list []edgeView) {
		for _, e := range list {
			fmt.Fprintf(w, "  %s <- %s.%s\n", e.Name, g.nameOf(e.Stage), e.Output)
		}
	}
	for _, s := range g.Stages {
		fmt.Fprintf(w, "%s (%s, owner %s)\n", s.Name, s.details(), s.Owner)
		edges(s.Inputs)
		for _, id := range s.After {
			fmt.Fprintf(w, "  after %s\n", g.nameOf(id))
		}
	}
	fmt.Fprintln(w, "output")
	edges(g.Outputs)
}

// diagram is the syntax of a graph language, as formats. Texts go through quote.
type diagram struct {
	quote                            func(lines ...string) string
	cluster, endCluster, node, world string
	edge, after                      string
}

func (g *graphView) draw(w io.Writer, d diagram) {
	for i, owner := range g.Owners {
		owned := slices.DeleteFunc(slices.Clone(g.Stages), func(s stageView) bool { return s.Owner != owner })
		if len(owned) == 0 {
			continue
		}
		fmt.Fprintf(w, d.cluster, i, d.quote(owner))
		for _, s := range owned {
			fmt.Fprintf(w, d.node, s.ID, d.quote(s.Name, s.details()))
		}
		fmt.Fprint(w, d.endCluster)
	}
	fmt.Fprint(w, d.world)
	for _, s := range g.Stages {
		for _, e := range s.Inputs {
			fmt.Fprintf(w, d.edge, e.Stage, fmt.Sprint("s", s.ID), d.quote(e.label()))
		}
		for _, id := range s.After {
			fmt.Fprintf(w, d.after, id, s.ID)
		}
	}
	for _, e := range g.Outputs {
		fmt.Fprintf(w, d.edge, e.Stage, "world", d.quote(e.label()))
	}
}

func (g *graphView) dot(w io.Writer) {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	quote := func(lines ...string) string { return `"` + escape.Replace(strings.Join(lines, "\n")) + `"` }
	fmt.Fprintf(w, "digraph %s {\n  node [shape=box];\n", quote(g.Name))
	g.draw(w, diagram{
		quote: quote, cluster: "  subgraph cluster_%d {\n    label=%s;\n", endCluster: "  }\n", node: "    s%d [label=%s];\n",
		world: "  world [shape=ellipse];\n", edge: "  s%d -> %s [label=%s];\n", after: "  s%d -> s%d [style=dashed];\n",
	})
	fmt.Fprintln(w, "}")
}

func (g *graphView) mermaid(w io.Writer) {
	escape := strings.NewReplacer("#", "#35;", `"`, "#quot;", "<", "#lt;", ">", "#gt;", "`", "#96;", "\n", "<br>")
	fmt.Fprintln(w, "flowchart TD")
	g.draw(w, diagram{
		quote:   func(lines ...string) string { return `"` + escape.Replace(strings.Join(lines, "\n")) + `"` },
		cluster: "  subgraph owner%d[%s]\n", endCluster: "  end\n", node: "    s%d[%s]\n",
		world: "  world([world])\n", edge: "  s%[1]d -->|%[3]s| %[2]s\n", after: "  s%d -.-> s%d\n",
	})
}
