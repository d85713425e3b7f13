package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/internal/gate"
	"github.com/pcgd/pcgd/stagegraph"
)

// gater is the flags of every command that runs the gate.
type gater struct{ builder }

// registerGate adds the gate's flags, and those of a build.
func (g *gater) registerGate(cmd *cobra.Command) { g.registerBuild(cmd) }

// judge runs the gate on the recipe that g.load read from path, and writes the report's files. It
// prints no result, and leaves g's own plugins as they were, so that g.options may be called after it.
func (g *gater) judge(ctx context.Context, _ string, recipe *stagegraph.Recipe) (*gate.Report, error) {
	return gate.Run(ctx, recipe, gate.Options{})
}

// printGate writes the terminal's summary.
func printGate(io.Writer, *gate.Report) {}
