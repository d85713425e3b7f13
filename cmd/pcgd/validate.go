package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/stagegraph"
)

func validateCommand(c *console) *cobra.Command {
	var flags recipeFlags
	cmd := &cobra.Command{Use: "validate RECIPE", Short: "Report every mistake in a recipe, without running it", Args: exactly("RECIPE")}
	flags.register(cmd)
	mustStream := cmd.Flags().Bool("stream", false, "make it an error if the recipe does not stream")
	cmd.RunE = flags.withPlugins(c, func(ctx context.Context, args []string) error {
		recipe, diags, err := flags.read(ctx, args[0])
		if err != nil {
			return err
		}
		var obstacles []obstacleView
		streams := false
		if recipe != nil {
			if obstacles, err = flags.obstacles(recipe.Plan); err != nil {
				return err
			}
			streams = len(obstacles) == 0
			_, more := gateRules(flags.source, recipe.Plan)
			if *mustStream {
				more = append(more, flags.asErrors(obstacles)...)
			}
			if diags = append(diags, more...).Sorted(); diags.HasErrors() {
				recipe = nil
			}
		}
		c.diagnose(diags)
		c.result(struct {
			Valid       bool                   `json:"valid"`
			Diagnostics stagegraph.Diagnostics `json:"diagnostics"`
			Streams     bool                   `json:"streams"`
			Obstacles   []obstacleView         `json:"stream_obstacles"`
		}{recipe != nil, orEmpty(diags), streams && recipe != nil, orEmpty(obstacles)}, func(w io.Writer) {
			if recipe == nil {
				fmt.Fprintf(w, "%s has %s\n", args[0], plural.Count(errorsIn(diags), "error"))
			} else {
				fmt.Fprintf(w, "%s is valid: %s on %v\n", args[0], plural.Count(len(recipe.Plan.Stages), "stage"), recipe.Plan.Domain.Grid)
				printObstacles(w, obstacles)
			}
		})
		if recipe == nil {
			return errReported
		}
		return nil
	})
	return cmd
}
