package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/cache"
	"github.com/pcgd/pcgd/internal/rundir"
	"github.com/pcgd/pcgd/internal/sysmem"
	"github.com/pcgd/pcgd/stagegraph"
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

// registerBuild adds the flags of every command that runs a recipe's stages through the cache.
func (b *builder) registerBuild(cmd *cobra.Command) {
	b.registerUncached(cmd)
	b.cacheSize = cache.DefaultLimit
	flags := cmd.Flags()
	flags.BoolVar(&b.noCache, "no-cache", false, "neither read nor write the stage cache")
	flags.StringVar(&b.cacheDir, "cache-dir", "", "the stage cache's `DIR` (default $"+cacheVariable+", or pcgd in the user's cache folder)")
	flags.Var(&b.cacheSize, "cache-size", "the most that the stage cache keeps")
}

// registerUncached is registerBuild for a command that never uses the cache.
func (b *builder) registerUncached(cmd *cobra.Command) {
	b.register(cmd)
	b.registerEngine(cmd.Flags())
}

func (b *builder) registerEngine(flags *pflag.FlagSet) {
	b.noCache = true
	flags.IntVar(&b.workers, "workers", defaultWorkers(), "threads to use; the world is the same for any `N`")
	flags.BoolVar(&b.inProcess, "in-process", false, "run the built-in stages in this process")
	flags.Var(&b.maxMemory, "max-memory", "refuse a build that needs more (default what the system has free)")
}

func defaultWorkers() int { return min(runtime.GOMAXPROCS(0), engine.MaxWorkers) }

func (b *builder) checkWorkers() error {
	if b.workers < 1 || b.workers > engine.MaxWorkers {
		return usagef("--workers must be 1 to %d", engine.MaxWorkers)
	}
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

// equipAfresh starts a copy's plugins for one plan, with buffers of their own that release frees.
func (b builder) equipAfresh(ctx context.Context, plan *stagegraph.Plan) (options engine.Options, release func(), err error) {
	memoryLimit := debug.SetMemoryLimit(-1)
	b.host = nil
	release = func() {
		b.close()
		debug.SetMemoryLimit(memoryLimit)
	}
	if err = b.open(ctx, b.console); err == nil {
		err = b.require(ctx, plan)
	}
	if err == nil {
		options, err = b.options()
	}
	if err != nil {
		release()
	}
	return options, release, err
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
