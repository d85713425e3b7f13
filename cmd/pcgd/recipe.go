package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/stagegraph"
)

// recipeFlags are the flags of every command that reads a recipe.
type recipeFlags struct {
	plugins
	seed    seedFlag
	vars    varsFlag
	preview int
	// source is the last recipe read, with its files and its gate block.
	source *dsl.Source
}

func (f *recipeFlags) register(cmd *cobra.Command) {
	f.vars = varsFlag{}
	cmd.Flags().Var(&f.seed, "seed", "use this seed rather than the recipe's")
	cmd.Flags().Var(f.vars, "var", "set one of the recipe's variables (repeatable)")
	cmd.Flags().IntVar(&f.preview, "preview", 1, "make a labelled preview, `N` times coarser: 2, 4, 8 and so on")
	f.plugins.register(cmd.Flags())
}

// seedFlag reads decimal only: pflag's own would take 010 for 8.
type seedFlag struct{ value *uint64 }

func (s *seedFlag) Type() string { return "N" }

func (s *seedFlag) String() string {
	if s.value == nil {
		return ""
	}
	return strconv.FormatUint(*s.value, 10)
}

func (s *seedFlag) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return fmt.Errorf("a seed is a whole number from 0 to %d", uint64(math.MaxUint64))
	}
	s.value = &n
	return nil
}

type varsFlag map[string]string

func (varsFlag) Type() string   { return "name=value" }
func (varsFlag) String() string { return "" }

func (v varsFlag) Set(text string) error {
	name, value, ok := strings.Cut(text, "=")
	if name = strings.TrimSpace(name); !ok || name == "" {
		return errors.New("write name=value")
	}
	v[name] = value
	return nil
}

// interruptibly returns as soon as ctx ends, for work that may take longer than Ctrl-C may and leaves nothing to clean up.
func interruptibly(ctx context.Context, work func()) error {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-done:
		return nil
	}
}

// read loads a recipe, once the plugins are open, and starts the outside ones that it uses.
// Mistakes in it are diagnostics, not an error.
func (f *recipeFlags) read(ctx context.Context, path string) (*stagegraph.Recipe, stagegraph.Diagnostics, error) {
	var source *dsl.Source
	if err := interruptibly(ctx, func() { source = dsl.Read(path, f.vars) }); err != nil {
		return nil, nil, err
	}
	f.source = source
	missing, err := f.provideSource(ctx, source)
	if err != nil {
		return nil, nil, err
	}
	var recipe *stagegraph.Recipe
	var diags stagegraph.Diagnostics
	if err := interruptibly(ctx, func() { recipe, diags = source.Compile(f.catalog()) }); err != nil {
		return nil, nil, err
	}
	if len(missing) > 0 {
		return nil, append(diags, source.Quote(missing)...).Sorted(), nil
	}
	if recipe != nil && f.seed.value != nil {
		recipe.Seed = *f.seed.value
	}
	if recipe != nil && f.preview != 1 {
		var err error
		if recipe.Plan, err = recipe.Plan.Reduced(f.preview); err != nil {
			return nil, nil, usagef("--preview %d: %v", f.preview, err)
		}
	}
	if recipe != nil && len(source.Plugins()) > 0 {
		f.blocks.Store(recipe.Plan.SourceDigest(), source.Plugins())
	}
	return recipe, diags, nil
}

// load is read for a command that needs a valid recipe. It prints the warnings.
func (f *recipeFlags) load(ctx context.Context, c *console, path string) (*stagegraph.Recipe, error) {
	recipe, diags, err := f.read(ctx, path)
	if err != nil {
		return nil, err
	}
	if recipe == nil {
		return nil, diags
	}
	c.diagnose(diags)
	return recipe, nil
}

// withPlugins makes a command's body, which runs while its plugins are open.
func (p *plugins) withPlugins(c *console, body func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		defer p.close()
		if err := p.open(cmd.Context(), c); err != nil {
			return err
		}
		return body(cmd.Context(), args)
	}
}

// recipeCommand completes a command whose one argument is a valid recipe.
func (f *recipeFlags) recipeCommand(c *console, cmd *cobra.Command, body func(*stagegraph.Recipe) error) *cobra.Command {
	f.register(cmd)
	cmd.Args = exactly("RECIPE")
	cmd.RunE = f.withPlugins(c, func(ctx context.Context, args []string) error {
		recipe, err := f.load(ctx, c, args[0])
		if err != nil {
			return err
		}
		return body(recipe)
	})
	return cmd
}
