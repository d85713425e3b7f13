package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// side is one argument of diff. A recipe's seed is taken as resolved.
type side struct {
	plan     *stagegraph.Plan
	seeds    stagegraph.Seeds
	manifest *world.Manifest // nil for a recipe
}

func diffCommand(c *console) *cobra.Command {
	var flags recipeFlags
	var exitCode bool
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "Say what differs between two recipes or worlds, and in which layer",
		Long: "Say what differs between two recipes, two worlds, or a recipe and a world, and in which layer of the digests. " +
			"--seed and --var apply to each recipe.",
		Args: exactly("A", "B"),
	}
	flags.register(cmd)
	cmd.Flags().BoolVar(&exitCode, "exit-code", false, "exit with status 1 if they differ")
	cmd.RunE = flags.withPlugins(c, func(ctx context.Context, args []string) error {
		var sides [2]side
		for i, path := range args {
			var err error
			if sides[i], err = flags.side(ctx, c, path); err != nil {
				return err
			}
		}
		layers, differences := compare(sides[0], sides[1])
		result := map[string]any{"same": len(layers) == 0, "layers": orEmpty(layers), "differences": orEmpty(differences)}
		scales := [2]int{sides[0].plan.Domain.Preview, sides[1].plan.Domain.Preview}
		if scales != [2]int{} {
			result["preview"] = scales
		}
		c.result(result, func(w io.Writer) {
			for i, scale := range scales {
				if scale > 1 {
					fmt.Fprintf(w, "%s is a PREVIEW at 1/%d of its recipe's resolution\n", args[i], scale)
				}
			}
			if len(layers) == 0 {
				fmt.Fprintln(w, "no difference in any layer")
				return
			}
			fmt.Fprintf(w, "layers that differ: %s\n", strings.Trim(strings.ReplaceAll(fmt.Sprint(layers), " ", ", "), "[]"))
			for _, d := range differences {
				fmt.Fprintf(w, "  %-7s %s\n", d.Layer, d.What)
			}
		})
		if exitCode && len(layers) > 0 {
			return errReported
		}
		return nil
	})
	return cmd
}

func (f *recipeFlags) side(ctx context.Context, c *console, path string) (side, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		r, err := world.Open(path)
		if err != nil {
			return side{}, err
		}
		return side{r.Plan, r.Seeds, &r.Manifest}, r.Close()
	}
	recipe, err := f.load(ctx, c, path)
	if err != nil {
		return side{}, err
	}
	return side{plan: recipe.Plan, seeds: stagegraph.Seeds{Initial: recipe.Seed, Resolved: recipe.Seed}}, nil
}

// digests stands in for a recipe's layout with none, which still tells its stages apart.
func (s side) digests() digest.Set {
	return digest.Set{Source: s.plan.SourceDigest(), Recipe: s.plan.RecipeDigest(s.seeds.Resolved), Layout: s.plan.LayoutDigest(s.seeds, nil)}
}

func compare(a, b side) ([]digest.Layer, []stagegraph.Difference) {
	worlds := a.manifest != nil && b.manifest != nil
	// A world that retried still comes from a recipe with its initial seed.
	if !worlds && a.seeds.Initial == b.seeds.Initial {
		b.seeds = a.seeds
	}
	var differences []stagegraph.Difference
	if a.seeds.Resolved != b.seeds.Resolved {
		differences = append(differences, stagegraph.Difference{
			Layer: digest.Recipe, What: fmt.Sprintf("the seed changes from %d to %d", a.seeds.Resolved, b.seeds.Resolved),
		})
	}
	differences = append(differences, stagegraph.Diff(a.plan, b.plan)...)
	if !worlds {
		return a.digests().Differences(b.digests()), differences
	}
	return a.manifest.Digests.Differences(b.manifest.Digests), slices.Concat(differences, world.Diff(a.manifest, b.manifest))
}
