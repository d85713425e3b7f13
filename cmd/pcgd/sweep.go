package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/internal/sweep"
	"github.com/pcgd/pcgd/stagegraph"
)

type sweeper struct {
	builder
	temporal    temporalFlags
	seeds       string
	keep        string
	retryFailed bool
}

func sweepCommand(c *console) *cobra.Command {
	s := &sweeper{builder: builder{console: c}}
	cmd := &cobra.Command{
		Use:   "sweep RECIPE --seeds A..B",
		Short: "Measure many seeds of a recipe, and keep the best worlds",
		Long: "Build each seed, and keep a row of its measures in sweep.csv and sweep.json.\n" +
			"Run it again to resume, to add seeds, or to keep other worlds.",
		Example: "  pcgd sweep alpine.hcl --seeds 1..100 -o alpine.sweep\n" +
			"  pcgd sweep alpine.hcl --seeds 1..100 --keep 'concavity >= 0.25 && retries == 0'\n" +
			"  pcgd sweep alpine.hcl --seeds 1..10000 --temporal localhost:7233",
		Args: exactly("RECIPE"),
		RunE: s.withPlugins(c, func(ctx context.Context, args []string) error { return s.sweep(ctx, args[0]) }),
	}
	s.registerUncached(cmd)
	flags := cmd.Flags()
	flags.Lookup("seed").Usage = "measure this one seed, in place of --seeds"
	flags.StringVarP(&s.output, "output", "o", "", "the sweep's `DIR`: new, empty or an earlier sweep's (default RECIPE.sweep, in the working folder)")
	flags.StringVar(&s.seeds, "seeds", "", "the seeds `A..B`, both included, or several ranges and seeds with commas")
	flags.StringVar(&s.keep, "keep", "", "keep the worlds whose measures pass `EXPR`, such as 'relief > 300 && quiet >= 0.2'")
	flags.BoolVar(&s.retryFailed, "retry-failed", false, "build again the seeds on which a stage failed")
	s.temporal.register(flags)
	return cmd
}

func (s *sweeper) sweep(ctx context.Context, path string) error {
	if err := s.checkWorkers(); err != nil {
		return err
	}
	if (s.seeds == "") == (s.seed.value == nil) {
		return usagef("give either --seeds A..B or --seed N")
	}
	seeds, err := sweep.ParseSeeds(cmp.Or(s.seeds, s.seed.String()))
	if err != nil {
		return usagef("--seeds: %v", err)
	}
	recipe, err := s.load(ctx, s.console, path)
	if err != nil {
		return err
	}
	o := sweep.Options{Seeds: seeds, RetryFailed: s.retryFailed, Workers: s.workers}
	if s.keep != "" {
		hasLayout := slices.ContainsFunc(recipe.Plan.Stages, func(s stagegraph.Stage) bool { return s.Decides })
		if o.Keep, err = sweep.ParseFilter(s.keep, hasLayout); err != nil {
			return usagef("--keep: %v", err)
		}
	}
	options, err := s.options()
	if err != nil {
		return err
	}
	if o.Runner, err = s.temporal.runner(s.console, options); err != nil {
		return err
	}
	if o.Local, _ = o.Runner.(*measure.Local); o.Local == nil {
		o.Local = measure.NewLocal(options)
	}
	dir := s.outputFor(path, ".sweep")
	folder, err := sweep.Open(ctx, dir, recipe)
	if err != nil {
		return err
	}
	defer folder.Close()
	progress := &sweepProgress{console: s.console, plan: recipe.Plan}
	o.Progress = progress.update
	summary, err := folder.Run(ctx, o)
	if progress.stop(); err != nil {
		return err
	}
	csv, json := filepath.Join(dir, sweep.CSVName), filepath.Join(dir, sweep.JSONName)
	s.result(struct {
		sweep.Summary
		Source digest.Digest `json:"source"`
		CSV    string        `json:"csv"`
		JSON   string        `json:"json"`
	}{summary, recipe.Plan.SourceDigest(), csv, json}, func(w io.Writer) {
		fmt.Fprintf(w, "%s: %d measured now, %d earlier; %d failed, %d kept\n%s in %s and %s\n",
			plural.Count(summary.Seeds, "seed"), summary.Measured, summary.Resumed, summary.Failed, summary.Kept, plural.Count(summary.Rows, "row"), csv, json)
	})
	return nil
}
