package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rs/zerolog"
	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/host"
	"github.com/pcgd/pcgd/stagegraph"
)

// plugins is the flags that choose a command's plugins, and the processes that come of them.
type plugins struct {
	outside []string
	dir     string
	timeout time.Duration
	// blocks has, by source digest, the []dsl.Plugin of each recipe that was read. Copies share it.
	blocks *sync.Map

	named  map[string]string // the paths that --plugin gives
	log    zerolog.Logger
	ending <-chan struct{}
	// list has the built-in plugins, and the outside ones of the last recipe read or plan provided for.
	list    []engine.Plugin
	host    *host.Host               // nil until a process is needed
	started map[string]engine.Plugin // by command
	early   *host.Plugin             // see startEarly
}

func (p *plugins) register(flags *pflag.FlagSet) {
	p.blocks = new(sync.Map)
	flags.StringArrayVar(&p.outside, "plugin", nil, "`NAME=PATH` of an outside plugin, which may stand in for a built-in one (repeatable)")
	flags.StringVar(&p.dir, "plugin-dir", "", "the plugin folder's `DIR` (default $"+pluginDirVariable+", or pcgd/plugins in the user's configuration folder)")
	flags.DurationVar(&p.timeout, "plugin-timeout", host.DefaultTimeout, "fail a plugin that reports no progress for this long")
}

// open checks the flags, and starts nothing: reading a recipe, or provide, starts what is needed.
// The caller defers close.
func (p *plugins) open(ctx context.Context, c *console) error {
	if p.timeout <= 0 {
		return usagef("--plugin-timeout must be above zero, such as 30s")
	}
	p.ending = ctx.Done()
	p.list, p.named, p.started, p.log = pcgd.Plugins(), map[string]string{}, map[string]engine.Plugin{}, c.logger()
	for _, flag := range p.outside {
		name, path, _ := strings.Cut(flag, "=")
		if _, twice := p.named[name]; twice || path == "" || !pluginNamePattern.MatchString(name) {
			return usagef("--plugin %s: write NAME=PATH, once for each lower-case name", flag)
		}
		p.named[name] = path
		program, err := programAt(name, path)
		if err == nil {
			_, err = program.Command(name)
		}
		if err != nil {
			return fmt.Errorf("plugin %q: %w", name, err)
		}
	}
	if _, err := os.ReadDir(p.dir); p.dir != "" && err != nil {
		return fmt.Errorf("--plugin-dir: %w; name the folder that holds your plugins", err)
	}
	return nil
}

// use lists a program under a name, and starts it to ask for its schemas unless it has answered before.
func (p *plugins) use(ctx context.Context, name string, program *host.Program) error {
	command, err := program.Command(name)
	if err != nil {
		return fmt.Errorf("plugin %q: %w", name, err)
	}
	key := fmt.Sprintf("%#v", command)
	plugin, ok := p.started[key]
	if !ok {
		runner, err := p.add(command)
		if err != nil {
			return err
		}
		runner.Prepare() // it starts while it is hashed
		plugin = engine.Plugin{Provider: stagegraph.Provider{Name: name, Outside: true}, Runner: runner}
		if plugin.Code, err = command.Checksum(); err != nil {
			return fmt.Errorf("plugin %q: cannot hash its program: %w", name, err)
		}
		if plugin.Description, err = runner.Describe(ctx); err != nil {
			return err
		}
		p.started[key] = plugin
	}
	p.list = append(slices.DeleteFunc(slices.Clone(p.list), func(other engine.Plugin) bool { return other.Name == name }), plugin)
	return nil
}

func (p *plugins) has(name string) bool {
	return slices.ContainsFunc(p.list, func(plugin engine.Plugin) bool { return plugin.Name == name })
}

// provideSource makes the list what a recipe's stages name. It reports a plugin that is nowhere
// to be found, or whose block names no program, as a mistake in the recipe.
func (p *plugins) provideSource(ctx context.Context, source *dsl.Source) (missing stagegraph.Diagnostics, err error) {
	p.list = pcgd.Plugins()
	for _, use := range source.Uses() {
		name := use.Plugin
		// A file in the folder must not change what a recipe of built-in stages builds.
		program, err := p.find(name, source.Plugins(), !p.has(name))
		if err != nil {
			return nil, err
		} else if program == nil {
			if !p.has(name) {
				missing.Errorf(use.Pos, "there is no plugin %q: it is not built in, the recipe has no block plugin %[1]q { path = … }, %s", name, p.searched())
			}
			continue
		}
		if i := slices.IndexFunc(source.Plugins(), func(b dsl.Plugin) bool { return b.Name == name }); i >= 0 && p.named[name] == "" {
			if _, err := program.Command(name); err != nil {
				missing.Errorf(source.Plugins()[i].Pos, "plugin %q: %v", name, err)
				continue
			}
		}
		if err := p.use(ctx, name, program); err != nil {
			return nil, err
		}
	}
	return missing, nil
}

// provide makes the list what a plan needs, as far as the user has it, and returns the names of the
// outside plugins that are missing. The plan may come from the network: it only selects among
// --plugin, the folder, and the blocks of the same recipe if that was read here. Call it before options.
func (p *plugins) provide(ctx context.Context, plan *stagegraph.Plan) (missing []string, err error) {
	p.list = pcgd.Plugins()
	if plan.Hidden() {
		return nil, nil
	}
	known, _ := p.blocks.Load(plan.SourceDigest())
	blocks, _ := known.([]dsl.Plugin)
	seen := map[string]bool{}
	for _, s := range plan.Stages {
		name, outside := s.Uses.Plugin, s.Outside != stagegraph.Identity{}
		if seen[name] {
			continue
		}
		seen[name] = true
		program, err := p.find(name, blocks, outside)
		if program != nil {
			err = p.use(ctx, name, program)
		} else if outside {
			missing = append(missing, name)
		}
		if err != nil {
			return nil, err
		}
	}
	return missing, nil
}

// require is provide for a plan that has to run.
func (p *plugins) require(ctx context.Context, plan *stagegraph.Plan) error {
	missing, err := p.provide(ctx, plan)
	if len(missing) > 0 {
		return fmt.Errorf("there is no plugin %q: %s", missing[0], p.searched())
	}
	return err
}

func (p *plugins) add(command host.Command) (runner *host.Plugin, err error) {
	if p.host == nil {
		if p.host, err = host.New(host.Options{Log: p.log, Timeout: p.timeout, Ending: p.ending}); err != nil {
			return nil, err
		}
	}
	return p.host.Add(command)
}

// hashCode sets what ties each plugin's cache entries to its program.
func (p *plugins) hashCode() error {
	own, err := host.HashSelf()
	for i := range p.list {
		if !p.list[i].Outside { // the others were hashed as they started
			p.list[i].Code = own
		}
	}
	return err
}

func (p *plugins) catalog() stagegraph.Catalog { return engine.Catalog(p.list) }

func (p *plugins) close() {
	if p.host != nil {
		p.host.Close()
	}
}
