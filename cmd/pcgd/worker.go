package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/buffers"
	"github.com/pcgd/pcgd/internal/sweep/farm"
	"github.com/pcgd/pcgd/stagegraph"
)

func workerCommand(c *console) *cobra.Command {
	b := &builder{console: c}
	var temporal temporalFlags
	var name string
	cmd := &cobra.Command{
		Use:     "worker --temporal ADDR",
		Short:   "Build the seeds of other machines' sweeps and gates",
		Example: "  pcgd worker --temporal localhost:7233\n  pcgd worker --temporal localhost:7233 --plugin karst=./karst",
		Args:    exactly(),
		RunE: b.withPlugins(c, func(ctx context.Context, _ []string) (err error) {
			if err := b.checkWorkers(); err != nil {
				return err
			}
			w := farm.Worker{Name: cmp.Or(name, farm.Identity())}
			if w.Server, err = temporal.server(c); err != nil {
				return err
			}
			if w.Options, err = b.optionsByPlan(); err != nil {
				return err
			}
			w.Ready = func() {
				if c.json { // on one line, for whoever waits for it
					_ = json.NewEncoder(c.stdout).Encode(map[string]string{"worker": w.Name, "namespace": w.Namespace, "task_queue": w.Queue})
				} else {
					fmt.Fprintf(c.stdout, "worker %s takes seeds from the task queue %q at %s\n", w.Name, w.Queue, w.Address)
				}
				_ = c.flush() // reported when the command ends
			}
			return w.Serve(ctx)
		}),
	}
	flags := cmd.Flags()
	temporal.registerServer(flags, "take seeds from the Temporal server at `ADDR`")
	b.plugins.register(flags)
	flags.StringVar(&name, "name", "", "this worker's `NAME` in rows and messages, unlike any other's (default HOST:PID)")
	b.registerEngine(flags)
	return cmd
}

// optionsByPlan is options for one plan after another, which share the built-in plugins' processes and all buffers.
func (b *builder) optionsByPlan() (func(context.Context, *stagegraph.Plan) (engine.Options, error), error) {
	base, err := b.options()
	heap := buffers.NewHeapPool()
	return func(ctx context.Context, plan *stagegraph.Plan) (engine.Options, error) {
		options := base
		if err := b.require(ctx, plan); err != nil {
			return options, err
		}
		if options.Buffers = heap; b.host != nil {
			options.Buffers = b.host.Buffers()
		}
		options.Plugins = slices.Clone(b.list)
		for i, p := range options.Plugins {
			if !p.Outside {
				options.Plugins[i] = base.Plugins[slices.IndexFunc(base.Plugins, func(own engine.Plugin) bool { return own.Name == p.Name })]
			}
		}
		return options, nil
	}, err
}
