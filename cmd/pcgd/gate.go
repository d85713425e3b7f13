package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/gate"
	"github.com/pcgd/pcgd/internal/hclhook"
	"github.com/pcgd/pcgd/internal/measure"
	"github.com/pcgd/pcgd/stagegraph"
)

// gater is the flags of every command that runs the gate.
type gater struct {
	builder
	temporal  temporalFlags
	reportDir string
	noReport  bool

	seeds int // 0 for the gate block's
	only  []string
	probe string
}

func gateCommand(c *console) *cobra.Command {
	g := &gater{builder: builder{console: c}}
	cmd := &cobra.Command{
		Use:   "gate RECIPE",
		Short: "Judge a recipe over many seeds",
		Long: "Judge a recipe over many seeds, by its gate block: that it builds the same every time, that each stage earns its place, " +
			"and that its land looks right and can be played and joined. No check uses the stage cache.",
		Example: "  pcgd gate alpine.hcl\n  pcgd gate alpine.hcl --var side=513 --seeds 3 --only landform,layout",
		Args:    exactly("RECIPE"),
	}
	cmd.RunE = g.withPlugins(c, func(ctx context.Context, args []string) error {
		if cmd.Flags().Changed("seeds") && (g.seeds < 1 || g.seeds > gate.MaxSeeds) {
			return usagef("--seeds must be 1 to %d", gate.MaxSeeds)
		}
		return g.gate(ctx, args[0])
	})
	g.registerGate(cmd)
	flags := cmd.Flags()
	flags.IntVar(&g.seeds, "seeds", 0, "judge `N` seeds (default the gate block's, or 20)")
	flags.StringSliceVar(&g.only, "only", nil, "run only this `CHECK`, or group of them, such as field or layout.retries (repeatable)")
	flags.StringVar(&g.probe, "probe", "", "build once, for the gate that started this process")
	_ = flags.MarkHidden("probe")
	return cmd
}

// registerGate adds the gate's flags, and those of a build.
func (g *gater) registerGate(cmd *cobra.Command) {
	g.registerUncached(cmd)
	givesVerdict(cmd)
	flags := cmd.Flags()
	flags.Lookup("seed").Usage = "start from this seed rather than the recipe's"
	flags.StringVar(&g.reportDir, "report", "", "the `DIR` for the HTML, JSON and JUnit reports (default RECIPE.gate, in the working folder)")
	flags.BoolVar(&g.noReport, "no-report", false, "write no report files")
	g.temporal.register(flags)
}

func (g *gater) gate(ctx context.Context, path string) error {
	if err := g.checkWorkers(); err != nil {
		return err
	}
	if err := gate.CheckOnly(g.only); err != nil {
		return usagef("--only: %v", err)
	}
	recipe, err := g.load(ctx, g.console, path)
	if err != nil {
		return err
	}
	if g.probe != "" {
		return g.answerProbe(ctx, recipe)
	}
	report, err := g.judge(ctx, path, recipe)
	if err != nil {
		return err
	}
	g.result(report, func(w io.Writer) { printGate(w, report) })
	if !report.Passed {
		return errReported
	}
	return nil
}

// gateRules reads a recipe's gate block.
func gateRules(source *dsl.Source, plan *stagegraph.Plan) (rules gate.Rules, diags stagegraph.Diagnostics) {
	block, diags := hclhook.Gate(source, &rules)
	if block == nil || diags.HasErrors() {
		return rules, diags
	}
	var more stagegraph.Diagnostics
	if err := rules.CheckOwners(plan.Owners); err != nil {
		more.Errorf(block.Pos, "gate: %v", err)
	}
	for _, a := range block.Attrs {
		if rules.Reference == nil && (a.Name == "tolerance" || strings.HasPrefix(a.Name, "reference_")) {
			message := fmt.Sprintf("gate: %s checks nothing without a reference; set reference, or remove it", a.Name)
			more = append(more, stagegraph.Diagnostic{Pos: a.Pos, Severity: stagegraph.Warning, Message: message})
		}
	}
	return rules, append(diags, source.Quote(more)...)
}

// judge runs the gate on the recipe that g.load read from path, and writes the report's files. It
// prints no result, and leaves g's own plugins as they were, so that g.options may be called after it.
func (g *gater) judge(ctx context.Context, path string, recipe *stagegraph.Recipe) (*gate.Report, error) {
	rules, diags := gateRules(g.source, recipe.Plan)
	if diags.HasErrors() {
		return nil, diags
	}
	g.diagnose(diags)
	rules.Seeds = cmp.Or(g.seeds, rules.Seeds)
	dir, err := g.prepareReports(path)
	if err != nil {
		return nil, err
	}
	report, err := gate.Run(ctx, recipe, gate.Options{
		Rules: rules, Only: g.only, Workers: g.workers, Pictures: dir != "" || len(g.only) == 0, Catalog: g.catalog(),
		Equip:  func(ctx context.Context) (engine.Options, func(), error) { return g.equipAfresh(ctx, recipe.Plan) },
		Runner: func(options engine.Options) (measure.Runner, error) { return g.temporal.runner(g.console, options) },
		Probe:  func(ctx context.Context, s gate.Setting) (gate.Trace, error) { return g.runProbe(ctx, path, s) },
		Replay: func(args ...string) string { return shellLine(slices.Concat(g.sameGate(path, g.workers), args)) },
		Progress: func(doing string) {
			if g.terminal && !g.verbose {
				fmt.Fprintf(g.stderr, "%sgate: %.70s", clearLine, doing)
			} else {
				fmt.Fprintf(g.stderr, "gate: %s\n", doing)
			}
		},
	})
	if g.terminal {
		fmt.Fprint(g.stderr, clearLine)
	}
	if err == nil && dir != "" {
		err = g.writeReports(ctx, dir, path, recipe.Plan, report)
	}
	return report, err
}

const clearLine = "\r\x1b[K"
