package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/mismatch"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/regions"
	"github.com/pcgd/pcgd/internal/sysmem"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// isReport tells a report from a recipe, which cannot start with a brace.
func isReport(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	return filepath.Ext(path) == ".json" || bytes.HasPrefix(bytes.TrimLeft(startOf(path), " \t\r\n\x00\xef\xbb\xbf\xff\xfe"), []byte("{"))
}

// reportDiff is what a report's client made, against something else.
type reportDiff struct {
	Same        bool                    `json:"same"`
	Against     string                  `json:"against"`
	FirstStage  *firstStage             `json:"first_stage"`
	Compared    int                     `json:"compared"` // outputs of stages
	Layers      []digest.Layer          `json:"layers"`
	Differences []stagegraph.Difference `json:"differences"`
	Pages       []world.PageID          `json:"pages"` // that were wrong on the client
	Regions     []mismatch.Region       `json:"regions,omitempty"`
	Platforms   []mismatch.Platform     `json:"platforms"`
	Refusal     string                  `json:"refusal,omitempty"`
	Notes       []string                `json:"notes"`

	report *mismatch.Report
	plan   *stagegraph.Plan // nil if the report has none
}

type firstStage struct {
	ID     uint32 `json:"id"`
	Name   string `json:"name"`
	Uses   string `json:"uses"`
	Output string `json:"output,omitempty"` // empty if it is planned otherwise
}

// diffReport compares a report with the server's side of it, or with other.
func (f *recipeFlags) diffReport(ctx context.Context, c *console, path, other string) (same bool, err error) {
	r, plan, err := mismatch.Read(path)
	if err != nil {
		return false, err
	}
	d := &reportDiff{Against: other, Refusal: r.Refusal, Regions: r.Regions, Platforms: []mismatch.Platform{r.Platform}, report: r, plan: plan}
	for _, p := range r.Pages {
		d.Pages = append(d.Pages, p.PageID)
	}
	switch {
	case other == "":
		d.Against = "the server"
		d.compare(r.Server, r.StagesOnServer())
	case isReport(other):
		err = d.withReport(other)
	default:
		if f.seed.value == nil && r.Seed != nil {
			f.seed.value = &r.Seed.Initial // a server draws its own, so the recipe's says nothing
		}
		var s side
		if s, err = f.side(ctx, c, other); err == nil {
			err = d.withSide(ctx, s, &f.plugins)
		}
	}
	if err != nil {
		return false, err
	}
	if len(r.Tampered) > 0 {
		d.Notes = append(d.Notes, "the client ran with --fault tamper")
	}
	d.Same = d.FirstStage == nil && len(d.Layers)+len(d.Differences) == 0 && (other != "" || r.Refusal == "" && len(r.Regions) == 0)
	d.Layers, d.Differences, d.Pages, d.Notes = orEmpty(d.Layers), orEmpty(d.Differences), orEmpty(d.Pages), orEmpty(d.Notes)
	c.result(d, d.print)
	return d.Same, nil
}

func (d *reportDiff) compare(digests *digest.Set, stages []publish.StageDigest) {
	r := d.report
	if r.Here != nil && digests != nil {
		d.Layers = r.Here.Differences(*digests)
	}
	var first *publish.StageDigest
	if first, d.Compared = mismatch.FirstDifference(r.StagesHere(), stages); first != nil {
		s := r.Stages[slices.IndexFunc(r.Stages, func(s mismatch.Stage) bool { return s.ID == first.Stage })]
		d.FirstStage = &firstStage{s.ID, s.Name, s.Uses, first.Output}
	}
	if len(r.StagesHere()) == 0 && r.Origin != "" && r.Origin != "generated" {
		d.Notes = append(d.Notes, "the client ran no stage, since its world was "+r.Origin)
	}
}

// planned lists what differs before any stage runs, and reports whether anything does.
func (d *reportDiff) planned(other side) bool {
	if d.plan == nil || other.plan.Hidden() {
		return false
	}
	d.Layers, d.Differences = compare(side{plan: d.plan, seeds: *d.report.Seed}, other)
	if s := mismatch.FirstChanged(other.plan, d.plan); s != nil {
		d.FirstStage = &firstStage{s.ID, s.Name(), s.Uses.String(), ""}
	}
	return len(d.Layers) > 0
}

func (d *reportDiff) withReport(path string) error {
	other, plan, err := mismatch.Read(path)
	if err != nil {
		return err
	}
	d.Platforms = append(d.Platforms, other.Platform)
	for _, p := range d.report.Plugins {
		if slices.ContainsFunc(other.Plugins, func(q mismatch.Plugin) bool { return q.Name == p.Name && q != p && (p.Outside || q.Outside) }) {
			d.Notes = append(d.Notes, fmt.Sprintf("the two clients have different programs for the plugin %q", p.Name))
		}
	}
	if plan == nil || !d.planned(side{plan: plan, seeds: *other.Seed}) {
		d.compare(other.Here, other.StagesHere())
	}
	return nil
}

// withSide compares with a world or a recipe. Neither keeps the digests of its stages, so unless it is
// one of the report's two worlds, it is built again here.
func (d *reportDiff) withSide(ctx context.Context, s side, p *plugins) error {
	r := d.report
	var digests *digest.Set
	if s.manifest != nil {
		digests = &s.manifest.Digests
	}
	switch {
	case d.planned(s):
	case digests != nil && r.Here != nil && *digests == *r.Here:
		d.compare(digests, r.StagesHere())
	case digests != nil && r.Server != nil && *digests == *r.Server && len(r.StagesOnServer()) > 0:
		d.compare(digests, r.StagesOnServer())
	case d.plan == nil || s.plan.Hidden() || len(r.StagesHere()) == 0:
		if d.compare(digests, nil); r.Server != nil && s.digests().Source != r.Server.Source && len(d.Layers) == 0 {
			d.Layers = []digest.Layer{digest.Source}
		}
	default:
		if err := p.require(ctx, s.plan); err != nil {
			return err
		}
		if s.manifest != nil && readsAssets(s.plan, p) {
			d.compare(digests, nil)
			d.Notes = append(d.Notes, d.Against+" does not keep the files that its recipe reads, so its stages cannot be run again; name the recipe instead")
			return nil
		}
		replay := &engine.Replay{Seeds: *r.Seed, Range: &stagegraph.Range{Min: r.Grid.ZMin, Max: r.Grid.ZMax}}
		for _, decided := range r.Layout {
			replay.Layout = append(replay.Layout, stagegraph.Decision{Link: stage.Link{Stage: decided.Stage, Output: decided.Output}, Records: decided.Records})
		}
		if m := s.manifest; m != nil {
			replay = &engine.Replay{Seeds: m.Seeds, Layout: m.Layout, Range: &m.Range}
		}
		var trace publish.Trace
		options := engine.Options{Plugins: p.list, Replay: replay, Trace: trace.Record, MemoryLimit: sysmem.Available()}
		if p.host != nil {
			options.Buffers = p.host.Buffers()
		}
		built, err := engine.Build(ctx, &stagegraph.Recipe{Plan: s.plan, Assets: s.assets}, options)
		if err != nil {
			return fmt.Errorf("cannot build %s again to compare its stages: %w", d.Against, err)
		}
		if d.Notes = append(d.Notes, "the stages of "+d.Against+" were run again on this machine"); digests == nil {
			digests = &built.World.Digests
		} else if *digests != built.World.Digests {
			d.Notes = append(d.Notes, "that gave another world than "+d.Against+", so the stages that were compared are this machine's")
		}
		d.compare(digests, trace.Digests(s.plan))
	}
	return nil
}

// readsAssets leaves a plan that cannot be bound for the build to explain.
func readsAssets(plan *stagegraph.Plan, p *plugins) bool {
	graph, err := plan.Bind(engine.Catalog(p.list))
	if err != nil {
		return false
	}
	for _, n := range graph.Nodes {
		if len(n.Assets) > 0 {
			return true
		}
	}
	return false
}

func (d *reportDiff) print(to io.Writer) {
	const maxListed = 12
	// A report comes from another machine.
	line := func(format string, args ...any) {
		fmt.Fprintln(to, strings.Map(func(r rune) rune {
			if unicode.IsPrint(r) {
				return r
			}
			return unicode.ReplacementChar
		}, fmt.Sprintf(format, args...)))
	}
	for _, p := range d.Platforms {
		line("client  %s/%s, SIMD %s, pcgd %s", p.OS, p.Arch, p.SIMD, p.Release)
	}
	if d.Refusal != "" {
		line("%s", d.Refusal)
	}
	if len(d.Pages) > 0 {
		var names []string
		for _, id := range d.Pages[:min(len(d.Pages), maxListed)] {
			names = append(names, id.String())
		}
		if len(d.Pages) > maxListed {
			names = append(names, "…")
		}
		line("wrong   %s: %s", plural.Count(len(d.Pages), "page"), strings.Join(names, ", "))
	}
	for _, r := range d.Regions[:min(len(d.Regions), maxListed)] {
		line("at revision %d, %s, %s", r.Revision, regions.Name(r.Coord()), r.Outcome())
	}
	if len(d.Layers) > 0 {
		line("layers that differ from %s: %s", d.Against, listLayers(d.Layers))
	}
	for _, difference := range d.Differences {
		line("  %-7s %s", difference.Layer, difference.What)
	}
	switch s := d.FirstStage; {
	case s != nil && s.Output != "":
		line("the first stage that differs is %q (id %d, %s), in its output %q", s.Name, s.ID, s.Uses, s.Output)
	case s != nil:
		line("the first stage that differs is %q (id %d, %s), in the recipe itself", s.Name, s.ID, s.Uses)
	case len(d.Differences) > 0:
		line("no stage is planned otherwise, and with these differences their outputs cannot be compared")
	case d.Compared == 0:
		line("no stage is known to differ: none has a digest on both sides")
	case len(d.Layers) > 0:
		line("no stage differs, in %s compared: the difference arose after the last", plural.Count(d.Compared, "output"))
	default:
		line("no stage differs, in %s compared", plural.Count(d.Compared, "output"))
	}
	for _, note := range d.Notes {
		line("note: %s", note)
	}
}
