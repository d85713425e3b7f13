package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/host"
	"github.com/pcgd/pcgd/internal/plugincheck"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

type pluginChecker struct {
	builder
	recipe string
	name   string
}

type pluginReport struct {
	Passed   bool                `json:"passed"`
	Name     string              `json:"name"`
	Version  string              `json:"version"`
	Checksum digest.Digest       `json:"checksum"`
	Checks   []plugincheck.Check `json:"checks"`
}

func pluginCheckCommand(c *console) *cobra.Command {
	k := &pluginChecker{builder: builder{console: c, inProcess: true, noCache: true}}
	cmd := &cobra.Command{
		Use:   "check PATH",
		Short: "Test a plugin, in any language, against the rules that stages must keep",
		Long: "Test a plugin, in any language, against the rules that stages must keep. PATH is its program, " +
			"a file with its plugin block, or a folder with a plugin.hcl. Inputs and parameters are made up from its schemas.",
		Example: "  pcgd plugin check ./mine\n  pcgd plugin check karst/plugin.hcl --recipe sinkholes.hcl --var side=513",
		Args:    exactly("PATH"),
	}
	k.register(cmd)
	givesVerdict(cmd)
	cmd.Flags().StringVar(&k.recipe, "recipe", "", "test the stages of this recipe `FILE` on their real inputs, and make up only the other types'")
	cmd.Flags().StringVar(&k.name, "as", "", "the `NAME` by which the recipe uses the plugin (default the one that it declares)")
	cmd.RunE = k.withPlugins(c, func(ctx context.Context, args []string) error {
		if k.recipe == "" && (k.seed.value != nil || len(k.vars) > 0 || k.preview != 1) {
			return usagef("--seed, --var and --preview apply to --recipe, which is missing")
		}
		report, err := k.check(ctx, args[0])
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		report.Passed = !slices.ContainsFunc(report.Checks, func(c plugincheck.Check) bool { return !c.Passed })
		if c.result(report, report.print); !report.Passed {
			return errReported
		}
		return nil
	})
	return cmd
}

func (k *pluginChecker) check(ctx context.Context, path string) (report pluginReport, err error) {
	program, err := programAt(k.name, path)
	if err != nil {
		return report, err
	}
	command, err := program.Command(cmp.Or(k.name, stemOf(program.Path)))
	if err != nil {
		return report, err
	}
	if report.Checksum, err = command.Checksum(); err != nil {
		return report, err
	}
	lab, err := host.New(host.Options{Log: k.log, Timeout: k.timeout, CancelGrace: plugincheck.CancelTime})
	if err != nil {
		return report, err
	}
	defer lab.Close()
	plugin, err := lab.Add(command)
	if err != nil {
		return report, err
	}
	description, schemaCheck := plugincheck.Describe(ctx, plugin)
	report.Name, report.Version, report.Checks = description.Name, description.Version, []plugincheck.Check{schemaCheck}
	if !schemaCheck.Passed {
		return report, nil
	}
	var cases []plugincheck.Case
	var unfinished error
	if k.recipe != "" {
		if cases, unfinished = k.record(ctx, cmp.Or(k.name, description.Name), path); len(cases) == 0 {
			return report, unfinished
		}
	}
	report.Checks = append(report.Checks, plugincheck.Run(ctx, plugin, lab.Buffers(), description, cases)...)
	if unfinished != nil && !slices.ContainsFunc(report.Checks, func(c plugincheck.Check) bool { return !c.Passed }) {
		return report, fmt.Errorf("the recipe's build stopped early, so some of its stages may be unchecked: %w", unfinished)
	}
	return report, nil
}

// record builds the recipe, and returns what the plugin's stages were asked, even if the build fails.
func (k *pluginChecker) record(ctx context.Context, name, path string) ([]plugincheck.Case, error) {
	k.named[name] = path
	recipe, err := k.load(ctx, k.console, k.recipe)
	if err != nil {
		return nil, err
	}
	options, err := k.options()
	if err != nil {
		return nil, err
	}
	r := &recorder{plan: recipe.Plan}
	for i, p := range options.Plugins {
		if p.Name == name {
			r.Runner, options.Plugins[i].Runner = p.Runner, r
		}
	}
	if r.Runner != nil {
		_, err = engine.Build(ctx, recipe, options)
		k.host.Stop()
	}
	if len(r.cases) == 0 && err == nil {
		err = fmt.Errorf("%s runs no stage of the plugin %q; if it has another name there, give that with --as", k.recipe, name)
	}
	slices.SortFunc(r.cases, func(a, b plugincheck.Case) int { return cmp.Compare(a.Request.ID, b.Request.ID) })
	return r.cases, err
}

// recorder keeps a copy of each stage's last request.
type recorder struct {
	stage.Runner
	plan  *stagegraph.Plan
	mu    sync.Mutex
	cases []plugincheck.Case
}

func (r *recorder) Run(ctx context.Context, req *stage.Request) (stage.Result, error) {
	kept := *req
	kept.Inputs, kept.Outputs, kept.Progress = slices.Clone(req.Inputs), nil, nil
	for i := range kept.Inputs {
		kept.Inputs[i].Data = slices.Clone(kept.Inputs[i].Data)
	}
	i := slices.IndexFunc(r.plan.Stages, func(s stagegraph.Stage) bool { return s.ID == req.ID })
	r.mu.Lock()
	r.cases = slices.DeleteFunc(r.cases, func(c plugincheck.Case) bool { return c.Request.ID == req.ID })
	r.cases = append(r.cases, plugincheck.Case{Name: r.plan.Stages[i].String(), Request: kept})
	r.mu.Unlock()
	return r.Runner.Run(ctx, req)
}

func (r pluginReport) print(w io.Writer) {
	failed := 0
	for rest := r.Checks; len(rest) > 0; {
		first, rules := rest[0], []string{}
		for ; len(rest) > 0 && rest[0].Passed && rest[0].Type == first.Type && rest[0].Case == first.Case; rest = rest[1:] {
			rules = append(rules, string(rest[0].Rule))
		}
		subject := cmp.Or(first.Type, "the plugin")
		if first.Case != "" {
			subject += " (" + first.Case + ")"
		}
		if len(rules) > 0 {
			fmt.Fprintf(w, "ok    %s: %s\n", subject, strings.Join(rules, ", "))
			continue
		}
		fmt.Fprintf(w, "FAIL  %s breaks the rule %q: %s\n", subject, first.Rule, strings.ReplaceAll(first.Message, "\n", "\n      "))
		failed, rest = failed+1, rest[1:]
	}
	if failed > 0 {
		fmt.Fprintf(w, "\n%s failed\n", plural.Count(failed, "check"))
	} else {
		fmt.Fprintf(w, "\n%s %s passed %s\n", r.Name, r.Version, plural.Count(len(r.Checks), "check"))
	}
}
