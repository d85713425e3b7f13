package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/cache"
	"github.com/pcgd/pcgd/internal/preview"
	"github.com/pcgd/pcgd/internal/rundir"
	"github.com/pcgd/pcgd/internal/sysmem"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// cacheVariable overrides the default cache folder.
const cacheVariable = "PCGD_CACHE_DIR"

type builder struct {
	*console
	recipeFlags
	output    string
	workers   int
	inProcess bool
	noCache   bool
	cacheDir  string
	cacheSize byteSize
	maxMemory byteSize
}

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

// registerBuild adds the flags of every command that runs stages.
func (b *builder) registerBuild(cmd *cobra.Command) {
	b.cacheSize = cache.DefaultLimit
	b.register(cmd)
	flags := cmd.Flags()
	flags.IntVar(&b.workers, "workers", min(runtime.GOMAXPROCS(0), engine.MaxWorkers), "threads to use; the world is the same for any `N`")
	flags.BoolVar(&b.inProcess, "in-process", false, "run the built-in stages in this process")
	flags.BoolVar(&b.noCache, "no-cache", false, "neither read nor write the stage cache")
	flags.StringVar(&b.cacheDir, "cache-dir", "", "the stage cache's `DIR` (default $"+cacheVariable+", or pcgd in the user's cache folder)")
	flags.Var(&b.cacheSize, "cache-size", "the most that the stage cache keeps")
	flags.Var(&b.maxMemory, "max-memory", "refuse a build that needs more (default what the system has free)")
}

func (b *builder) checkWorkers() error {
	if b.workers < 1 || b.workers > engine.MaxWorkers {
		return usagef("--workers must be 1 to %d", engine.MaxWorkers)
	}
	return nil
}

func (b *builder) build(ctx context.Context, path string) error {
	start := time.Now()
	if err := b.checkWorkers(); err != nil {
		return err
	}
	recipe, err := b.load(ctx, b.console, path)
	if err != nil {
		return err
	}
	suffix := ".world"
	if b.preview > 1 {
		suffix = ".preview.world" // so that it does not replace the full one
	}
	b.output = cmp.Or(b.output, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))+suffix)
	if err := world.CheckDestination(b.output); err != nil {
		return err
	}
	result, err := b.run(ctx, recipe)
	if err != nil {
		return err
	}
	saving := time.Now()
	err = result.World.Save(ctx, b.output, world.SaveOptions{
		Workers: b.workers, SetAside: b.editsSetAside,
		Preview: func(ctx context.Context, w io.Writer) error { return preview.Write(ctx, w, result.World, b.workers) },
	})
	if err != nil {
		return err
	}
	b.report(result, time.Since(saving), time.Since(start))
	return nil
}

// run makes a recipe's world in memory, showing progress and warnings.
func (b *builder) run(ctx context.Context, recipe *stagegraph.Recipe) (*engine.Result, error) {
	options, err := b.options()
	if err != nil {
		return nil, err
	}
	bars := b.startBars()
	options.Progress = bars.update
	result, err := engine.Build(ctx, recipe, options)
	bars.stop()
	if rejected := (*engine.RejectedError)(nil); errors.As(err, &rejected) {
		return nil, b.pictureRejections(ctx, rejected)
	} else if err != nil {
		return nil, err
	}
	if b.host != nil {
		go b.host.Stop() // their memory is freed while the world is saved
	}
	log := b.logger()
	for _, r := range result.Rejections {
		log.Info().Msg(r.String())
	}
	for _, warning := range result.Warnings {
		log.Warn().Msg(warning)
	}
	return result, nil
}

func (b *builder) options() (engine.Options, error) {
	options := engine.Options{Workers: b.workers, MemoryLimit: cmp.Or(int64(b.maxMemory), sysmem.Available())}
	if options.MemoryLimit > 0 {
		// Left alone, the collector lets garbage grow as large as the fields that are alive.
		debug.SetMemoryLimit(options.MemoryLimit)
	}
	if b.inProcess {
		rundir.Sweep()
	} else if err := b.isolate(); err != nil {
		return options, err
	}
	if b.host != nil {
		options.Buffers = b.host.Buffers()
	}
	if !b.noCache {
		stages, err := b.openCache()
		if log := b.logger(); err != nil {
			log.Warn().Msgf("building without the cache: %v; set --cache-dir, or pass --no-cache", err)
		} else {
			options.Cache = stages
		}
	}
	options.Plugins = b.list
	return options, nil
}

func (b *builder) cacheRoot() (string, error) {
	if dir := cmp.Or(b.cacheDir, os.Getenv(cacheVariable)); dir != "" {
		return dir, nil
	}
	user, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("this user has no cache folder: %w", err)
	}
	return filepath.Join(user, "pcgd"), nil
}

func (b *builder) openCache() (*cache.Cache, error) {
	dir, err := b.cacheRoot()
	if err != nil {
		return nil, err
	}
	if err := b.hashCode(); err != nil {
		return nil, fmt.Errorf("cannot hash a plugin's program: %w", err)
	}
	return cache.Open(dir, int64(b.cacheSize), b.logger())
}
