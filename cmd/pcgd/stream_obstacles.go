package main

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/pcgd/pcgd/stagegraph"
)

// obstacleView is one thing that keeps a recipe from streaming.
type obstacleView struct {
	stagegraph.Pos
	Stage   string `json:"stage,omitempty"`
	Message string `json:"message"`
}

// obstacles places those of the recipe that was read last.
func (f *recipeFlags) obstacles(plan *stagegraph.Plan) (views []obstacleView, err error) {
	graph, err := plan.Bind(f.catalog())
	if err != nil {
		return nil, err
	}
	for _, o := range graph.Obstacles() {
		if o.Stage == nil {
			views = append(views, obstacleView{f.source.Place("domain", ""), "", o.Message})
		} else {
			views = append(views, obstacleView{f.source.Place("stage", o.Stage.Label), o.Stage.Label, o.Message})
		}
	}
	return views, nil
}

func (f *recipeFlags) asErrors(obstacles []obstacleView) (diags stagegraph.Diagnostics) {
	for _, o := range obstacles {
		diags.Errorf(o.Pos, "cannot stream: %s", o.Message)
	}
	return f.source.Quote(diags)
}

func printObstacles(w io.Writer, obstacles []obstacleView) {
	if len(obstacles) == 0 {
		fmt.Fprintln(w, "It streams: pcgd stream makes any tile on demand.")
		return
	}
	var names []string
	for _, o := range obstacles {
		name := "the domain"
		if o.Stage != "" {
			name = strconv.Quote(o.Stage)
		}
		names = append(names, name)
	}
	fmt.Fprintf(w, "It builds whole, and does not stream, because of %s; --stream says why.\n", strings.Join(slices.Compact(names), ", "))
}
