package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/stagegraph"
)

func digestCommand(c *console) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "digest RECIPE",
		Short: "Print a recipe's source and recipe digests",
		Long:  "Print a recipe's source and recipe digests. No stage runs, so the seed is taken as resolved.",
	}
	return new(recipeFlags).recipeCommand(c, cmd, func(recipe *stagegraph.Recipe) error {
		source, natural := recipe.Plan.SourceDigest(), recipe.Plan.RecipeDigest(recipe.Seed)
		c.result(map[string]any{"digests": map[digest.Layer]digest.Digest{digest.Source: source, digest.Recipe: natural}},
			func(w io.Writer) { fmt.Fprintf(w, "source  %v\nrecipe  %v\n", source, natural) })
		return nil
	})
}
