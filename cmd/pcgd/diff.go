package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/volume/ops"
	"github.com/pcgd/pcgd/world"
)

// side is one argument of diff. A recipe's seed is taken as resolved.
type side struct {
	plan      *stagegraph.Plan
	seeds     stagegraph.Seeds
	manifest  *world.Manifest // nil for a recipe
	operators []ops.Operator  // of a world
	assets    map[stage.AssetID][]byte
}

func diffCommand(c *console) *cobra.Command {
	var flags recipeFlags
	var exitCode bool
	cmd := &cobra.Command{
		Use:   "diff A [B]",
		Short: "Say what differs between recipes, worlds or mismatch reports",
		Long: "Say what differs between two recipes, two worlds, or a recipe and a world, and in which layer of the digests. " +
			"--seed and --var apply to each recipe.\n\n" +
			"Given a report that pcgd join saved, name the first stage whose output differs: from the server's, or from that of a world, a recipe or another report. " +
			"A recipe then takes the report's seed, unless there is --seed.",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && (isReport(args[0]) || filepath.Ext(args[0]) == ".json") {
				return nil
			}
			return exactly("A", "B")(cmd, args)
		},
	}
	flags.register(cmd)
	cmd.Flags().BoolVar(&exitCode, "exit-code", false, "exit with status 1 if they differ")
	cmd.RunE = flags.withPlugins(c, func(ctx context.Context, args []string) error {
		if err := refuseUnusedByDiff(cmd.Flags(), args); err != nil {
			return err
		}
		if i := slices.IndexFunc(args, isReport); i >= 0 || len(args) == 1 {
			i = max(i, 0)
			same, err := flags.diffReport(ctx, c, args[i], append(args, "")[1-i])
			if err == nil && exitCode && !same {
				return errReported
			}
			return err
		}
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
			fmt.Fprintf(w, "layers that differ: %s\n", listLayers(layers))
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

func refuseUnusedByDiff(flags *pflag.FlagSet, args []string) error {
	others := slices.DeleteFunc(slices.Clone(args), isReport)
	worlds := slices.DeleteFunc(slices.Clone(others), func(path string) bool { return !isFolder(path) })
	if len(worlds) < len(others) {
		return nil
	}
	unused := []string{"seed", "var", "preview"}
	if len(worlds) != 1 { // against a report, a world may be built again
		unused = append(unused, "plugin*")
	}
	return refuseFlags(flags, "needs a recipe, and there is none to compare", unused...)
}

func listLayers(layers []digest.Layer) string {
	return strings.Trim(strings.ReplaceAll(fmt.Sprint(layers), " ", ", "), "[]")
}

func (f *recipeFlags) side(ctx context.Context, c *console, path string) (side, error) {
	if isFolder(path) {
		r, err := world.Open(path)
		if err != nil {
			return side{}, err
		}
		return side{plan: r.Plan, seeds: r.Seeds, manifest: &r.Manifest, operators: operatorsIn(ctx, r)}, r.Close()
	}
	recipe, err := f.load(ctx, c, path)
	if err != nil {
		return side{}, err
	}
	return side{plan: recipe.Plan, seeds: stagegraph.Seeds{Initial: recipe.Seed, Resolved: recipe.Seed}, assets: recipe.Assets}, nil
}

// digests stands in for a recipe's layout with none, which still tells its stages apart.
func (s side) digests() digest.Set {
	if s.plan.Hidden() {
		return s.manifest.Digests
	}
	return digest.Set{Source: s.plan.SourceDigest(), Recipe: s.plan.RecipeDigest(s.seeds.Resolved), Layout: s.plan.LayoutDigest(s.seeds, nil)}
}

func compare(a, b side) ([]digest.Layer, []stagegraph.Difference) {
	worlds := a.manifest != nil && b.manifest != nil
	if a.plan.Hidden() || b.plan.Hidden() {
		return compareHidden(a, b, worlds)
	}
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
	return a.manifest.Digests.Differences(b.manifest.Digests), slices.Concat(differences, world.Diff(a.manifest, b.manifest), diffOperators(a, b))
}

// compareHidden has only digests and content to go by.
func compareHidden(a, b side, worlds bool) (layers []digest.Layer, differences []stagegraph.Difference) {
	if a.digests().Source != b.digests().Source {
		layers = []digest.Layer{digest.Source}
		differences = []stagegraph.Difference{{Layer: digest.Source, What: "the recipes differ; a server hid one, so there is no saying how"}}
	}
	if !worlds {
		if a.plan.Hidden() {
			a, b = b, a
		}
		if !a.mayGive(b.digests().Recipe) {
			layers = append(layers, digest.Recipe)
			differences = append(differences, stagegraph.Difference{Layer: digest.Recipe, What: "the seeds or the natural stages differ"})
		}
		return layers, differences
	}
	return a.manifest.Digests.Differences(b.manifest.Digests), slices.Concat(differences, world.Diff(a.manifest, b.manifest), diffOperators(a, b))
}

// mayGive reports whether a side's seed, or one that its retries lead to, has a recipe digest.
func (s side) mayGive(recipe digest.Digest) bool {
	for seeds := s.seeds; seeds.Retries <= s.plan.Retries; seeds = seeds.Next() {
		if s.plan.RecipeDigest(seeds.Resolved) == recipe {
			return true
		}
	}
	return false
}
