package main

import (
	"fmt"
	"io"
	"path/filepath"
	"text/tabwriter"
	"time"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// worldSummary is what build and inspect both say of a world.
type worldSummary struct {
	Name    string           `json:"name"`
	Grid    world.GridInfo   `json:"grid"`
	Seed    stagegraph.Seeds `json:"seed"`
	Digests digest.Set       `json:"digests"`
}

func summarize(m *world.Manifest) worldSummary {
	return worldSummary{m.Name, m.GridInfo(), m.Seeds, m.Digests}
}

func printSummary(w io.Writer, m *world.Manifest) {
	across, down := m.Plan.Domain.Tiles()
	fmt.Fprintf(w, "grid    %v, in %d × %d tiles; heights %v\n", m.Plan.Domain.Grid, across, down, m.Range)
	printPreview(w, m.Plan)
	fmt.Fprintf(w, "seed    %d", m.Seeds.Resolved)
	if m.Seeds.Retries > 0 {
		fmt.Fprintf(w, " (from %d, after %s)", m.Seeds.Initial, count(m.Seeds.Retries, "rejection"))
	}
	fmt.Fprintln(w)
	printDigests(w, m.Digests)
}

// printPreview says so if a plan is a reduced one.
func printPreview(w io.Writer, plan *stagegraph.Plan) {
	if scale := plan.Domain.Preview; scale > 1 {
		fmt.Fprintf(w, "PREVIEW at 1/%d of the recipe's resolution; its digests are not the full world's\n", scale)
	}
}

type stageTime struct {
	Name   string `json:"name"`
	ID     uint32 `json:"id"`
	Uses   string `json:"uses"`
	MS     int64  `json:"ms"`
	Cached bool   `json:"cached"`
}

func (b *builder) report(result *engine.Result, saving, total time.Duration) {
	var stages []stageTime
	for _, s := range result.Stages {
		stages = append(stages, stageTime{s.Stage.Name(), s.Stage.ID, s.Stage.Uses.String(), s.Time.Milliseconds(), s.Cached})
	}
	b.result(struct {
		worldSummary
		Output   string      `json:"output"`
		Stages   []stageTime `json:"stages"`
		MS       int64       `json:"ms"`
		SIMD     string      `json:"simd"`
		Warnings []string    `json:"warnings"`
	}{summarize(&result.World.Manifest), b.output, stages, total.Milliseconds(), simd.Path(), orEmpty(result.Warnings)}, func(w io.Writer) {
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		for _, s := range stages {
			note := ""
			if s.Cached {
				note = "  cached"
			}
			fmt.Fprintf(table, "%s\t%s\t%6d ms%s\n", s.Name, s.Uses, s.MS, note)
		}
		where := "plugin processes"
		if b.inProcess {
			where = "in process"
		}
		fmt.Fprintf(table, "\ttiles and digests\t%6d ms\n\tpages and preview\t%6d ms\n\ttotal\t%6d ms  (%s, %s, %s)\n\n",
			result.Tiling.Milliseconds(), saving.Milliseconds(), total.Milliseconds(), count(b.workers, "worker"), where, simd.Path())
		_ = table.Flush()
		printSummary(w, &result.World.Manifest)
		fmt.Fprintf(w, "\nWrote %s; see %s\n", b.output, filepath.Join(b.output, world.PreviewName))
	})
}
