package main

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/gridjson"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/layout"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// worldSummary is what build and inspect both say of a world.
type worldSummary struct {
	Name    string            `json:"name"`
	Grid    gridjson.Info     `json:"grid"`
	Seed    *stagegraph.Seeds `json:"seed,omitempty"`
	Hidden  bool              `json:"hidden,omitempty"` // a server kept its recipe and its seed
	Digests digest.Set        `json:"digests"`
}

func summarize(m *world.Manifest) worldSummary {
	s := worldSummary{Name: m.Name, Grid: gridjson.InfoOf(m.Plan.Domain, m.Range), Hidden: m.Plan.Hidden(), Digests: m.Digests}
	if !s.Hidden {
		s.Seed = &m.Seeds
	}
	return s
}

func printSummary(w io.Writer, m *world.Manifest) {
	across, down := m.Plan.Domain.Tiles()
	fmt.Fprintf(w, "grid    %v, in %d × %d tiles; heights %v\n", m.Plan.Domain.Grid, across, down, m.Range)
	printPreview(w, m.Plan)
	if m.Plan.Hidden() {
		fmt.Fprint(w, "seed    hidden by the server, as is the recipe")
	} else {
		fmt.Fprintf(w, "seed    %d", m.Seeds.Resolved)
	}
	if m.Seeds.Retries > 0 {
		fmt.Fprintf(w, " (from %d, after %s)", m.Seeds.Initial, plural.Count(m.Seeds.Retries, "rejection"))
	}
	fmt.Fprintln(w)
	printGameplay(w, m.Gameplay())
	printDigests(w, m.Digests)
}

func printGameplay(w io.Writer, l layout.Layout) {
	if len(l.Spawns)+len(l.Extractions)+len(l.POIs) > 0 {
		fmt.Fprintf(w, "sites   %s, %s, %s", plural.Count(len(l.Spawns), "spawn"), plural.Count(len(l.Extractions), "extraction"), plural.Count(len(l.POIs), "POI"))
		if len(l.Rules) > 0 && l.Rules[0].Ecology != "" {
			fmt.Fprintf(w, "; ecology %q", l.Rules[0].Ecology)
		}
		fmt.Fprintln(w)
	}
	if len(l.Routes) > 0 {
		millimetres, crossings := map[string]float64{}, map[string]int{}
		for _, r := range l.Routes {
			for i := 1; i < len(r.X); i++ {
				millimetres[r.Kind] += math.Hypot(float64(r.X[i]-r.X[i-1]), float64(r.Z[i]-r.Z[i-1]))
			}
		}
		for _, c := range l.Crossings {
			crossings[c.Kind]++
		}
		fmt.Fprintf(w, "routes  primary %.0f m, alternate %.0f m, access %.0f m; %s, %s\n",
			millimetres[layout.Primary]/1000, millimetres[layout.Alternate]/1000, millimetres[layout.Access]/1000,
			plural.Count(crossings[layout.Bridge], "bridge"), plural.Count(crossings[layout.Ford], "ford"))
	}
	for _, m := range slices.Concat(l.Entrance, l.Exit) {
		fmt.Fprintf(w, "cave    %.20s at x %.1f, y %.1f, z %.1f m\n", m.Role, float64(m.X)/1000, float64(m.Y)/1000, float64(m.Z)/1000)
	}
	if len(l.Rooms) > 0 {
		fmt.Fprintf(w, "cave    %s, %s\n", plural.Count(len(l.Rooms), "room"), plural.Count(len(l.Passages), "passage"))
	}
	for _, k := range l.Walks {
		fmt.Fprintf(w, "walked  a protected route of %.0f m, at most %.1f° steep\n", float64(k.Length)/1000, float64(k.Steepest)/1000)
	}
	for _, c := range l.Checks {
		fmt.Fprintf(w, "checked routes are at most %.1f° steep and %.2f m under water, and overlap by %.0f%%\n",
			float64(c.Steepest)/1000, float64(c.Deepest)/1000, 100*float64(c.Overlap)/float64(fixed.One))
	}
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
		Output   string        `json:"output"`
		Stages   []stageTime   `json:"stages"`
		MS       int64         `json:"ms"`
		SIMD     string        `json:"simd"`
		Warnings []string      `json:"warnings"`
		Rejected []attemptView `json:"rejected"`
	}{
		summarize(&result.World.Manifest), b.output, stages, total.Milliseconds(), simd.Path(),
		orEmpty(result.Warnings), attemptViews(result.Rejections),
	}, func(w io.Writer) {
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
			result.Tiling.Milliseconds(), saving.Milliseconds(), total.Milliseconds(), plural.Count(b.workers, "worker"), where, simd.Path())
		_ = table.Flush()
		printSummary(w, &result.World.Manifest)
		fmt.Fprintf(w, "\nWrote %s; see %s\n", b.output, filepath.Join(b.output, world.PreviewName))
	})
}
