package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/gate"
	"github.com/pcgd/pcgd/internal/gatereport"
	"github.com/pcgd/pcgd/internal/lock"
	"github.com/pcgd/pcgd/stagegraph"
)

const (
	reportPage  = "report.html"
	reportJSON  = "report.json"
	reportJUnit = "junit.xml"
)

// prepareReports checks the reports' folder before the long work, and returns "" if there are to be none.
func (g *gater) prepareReports(recipe string) (string, error) {
	dir := g.reportDir
	switch {
	case g.noReport && dir != "":
		return "", usagef("--report and --no-report contradict each other; keep one")
	case g.noReport, dir == "" && len(g.only) > 0: // a replay leaves alone the report that it came from
		return "", nil
	case dir == "":
		dir = stemOf(recipe) + ".gate"
	}
	if err := files.CheckWritable(dir); err != nil {
		return "", fmt.Errorf("cannot make the reports' folder: %w; name another with --report, or pass --no-report", err)
	}
	// If this gate cannot finish, an earlier one's verdict must not be taken for its own.
	for _, name := range []string{reportPage, reportJSON, reportJUnit} {
		_ = os.Remove(filepath.Join(dir, name)) // writing it reports what is in the way
	}
	return dir, nil
}

func (g *gater) writeReports(ctx context.Context, dir, recipe string, plan *stagegraph.Plan, report *gate.Report) (err error) {
	var made files.Made
	defer made.RemoveIf(&err)
	if err = made.Dir(dir); err == nil {
		err = files.ReplaceAll(ctx,
			files.File{Path: filepath.Join(dir, reportPage), Write: func(w io.Writer) error { return gatereport.HTML(w, report, lock.Against(recipe, plan)) }},
			files.File{Path: filepath.Join(dir, reportJUnit), Write: report.JUnit},
			files.File{Path: filepath.Join(dir, reportJSON), Write: func(w io.Writer) error { return writeJSON(w, report) }})
	}
	if err != nil {
		return fmt.Errorf("cannot write the report: %w", err)
	}
	fmt.Fprintf(g.stderr, "gate: wrote %s, with report.json and junit.xml\n", filepath.Join(dir, reportPage))
	return nil
}

// printGate writes the terminal's summary.
func printGate(w io.Writer, r *gate.Report) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if len(r.Owners) > 0 {
		printAblation(table, r)
	}
	var failed []string
	for _, c := range r.Checks {
		status := string(c.Status)
		if !c.Passed {
			status, failed = "FAILED", append(failed, c.Name)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", status, c.Name, c.Summary)
	}
	_ = table.Flush() // flush reports a failed write
	for _, c := range r.Checks {
		for _, f := range c.Warnings {
			fmt.Fprintf(w, "\nwarning: %s: %v\n", c.Name, f)
		}
		for _, f := range c.Failures {
			fmt.Fprintf(w, "\n%s: %s\n  %s\n  replay: %s\n", c.Name, f.Who(), strings.ReplaceAll(f.Message, "\n", "\n  "), f.Replay)
		}
	}
	if r.Passed {
		fmt.Fprintf(w, "\n%s passed\n", r.Recipe)
	} else {
		fmt.Fprintf(w, "\n%s failed %s\n", r.Recipe, strings.Join(failed, ", "))
	}
}

func printAblation(table *tabwriter.Writer, r *gate.Report) {
	line := func(name string, a gate.Ablation) {
		var effects []string
		for _, change := range a.Outputs {
			effects = append(effects, change.Output)
		}
		const shown = 4
		if n := len(effects); n > shown {
			effects = append(effects[:shown-1], fmt.Sprintf("%d more", n-shown+1))
		}
		words := []string{strings.Join(effects, ", "), a.Note}
		if a.Idle {
			words[0] = "nothing"
		}
		words = slices.DeleteFunc(words, func(text string) bool { return text == "" })
		fmt.Fprintf(table, "%s\t%.2f m\t%.3f\t%s\n", name, a.Ground, a.Share, strings.Join(words, "; "))
	}
	fmt.Fprintln(table, "without\tground\tshare\tchanges")
	for _, o := range r.Owners {
		line(o.Name, o.Ablation)
		for _, s := range r.Stages {
			if s.Owner == o.Name && s.Ablation != nil {
				line("  "+s.Name, *s.Ablation)
			}
		}
	}
	fmt.Fprintln(table)
}
