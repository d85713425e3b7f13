package main

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/internal/preview"
	"github.com/pcgd/pcgd/world"
)

func buildCommand(c *console) *cobra.Command {
	b := &builder{console: c}
	cmd := &cobra.Command{
		Use:     "build RECIPE",
		Short:   "Build a recipe's world",
		Example: "  pcgd build hills.hcl\n  pcgd build hills.hcl --seed 3 --var relief=60 -o gentle.world",
		Args:    exactly("RECIPE"),
		RunE:    b.withPlugins(c, func(ctx context.Context, args []string) error { return b.build(ctx, args[0]) }),
	}
	b.registerBuild(cmd)
	cmd.Flags().StringVarP(&b.output, "output", "o", "", "the world's `DIR`: new, empty or an earlier world's (default RECIPE.world, in the working folder)")
	return cmd
}

func (b *builder) build(ctx context.Context, path string) error {
	start := time.Now()
	if err := b.checkWorkers(); err != nil {
		return err
	}
	if b.noCache && !b.inProcess { // then every stage runs
		b.startEarly()
	}
	recipe, err := b.load(ctx, b.console, path)
	if err != nil {
		return err
	}
	b.output = b.outputFor(path, ".world")
	if err := world.CheckDestination(b.output); err != nil {
		return err
	}
	result, err := b.run(ctx, recipe)
	if err != nil {
		return err
	}
	saving := time.Now()
	if err := b.saveWorld(ctx, result.World); err != nil {
		return err
	}
	b.report(result, time.Since(saving), time.Since(start))
	return nil
}

func (b *builder) saveWorld(ctx context.Context, w *world.World) error {
	return w.Save(ctx, b.output, world.SaveOptions{
		Workers: b.workers, SetAside: b.editsSetAside, KeepPages: !b.noCache,
		Preview: func(ctx context.Context, to io.Writer) error { return preview.Write(ctx, to, w, b.workers) },
	})
}

// outputFor names what a command makes of a recipe, in the working folder.
func (b *builder) outputFor(recipe, suffix string) string {
	if b.preview > 1 {
		suffix = ".preview" + suffix // so that it does not replace the full one
	}
	return cmp.Or(b.output, stemOf(recipe)+suffix)
}

func stemOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
