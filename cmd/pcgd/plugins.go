package main

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/host"
	"github.com/pcgd/pcgd/stage/serve"
	"github.com/pcgd/pcgd/stagegraph"
)

// servePluginArg, followed by a name, makes this program one of its own built-in plugins.
const servePluginArg = "serve-built-in-plugin"

func serveBuiltIn(name string) {
	for _, p := range pcgd.Plugins() {
		if p.Name == name {
			serve.Main(p.Runner)
		}
	}
}

// plugins is the flags that choose a command's plugins, and the processes that come of them.
type plugins struct {
	outside []string
	timeout time.Duration

	list []engine.Plugin
	host *host.Host // nil until a process is needed
	// paths has the program of each plugin that runs as a process.
	paths map[string]string
}

func (p *plugins) register(flags *pflag.FlagSet) {
	flags.StringArrayVar(&p.outside, "plugin", nil, "`NAME=PATH` of an outside plugin, which may stand in for a built-in one (repeatable)")
	flags.DurationVar(&p.timeout, "plugin-timeout", host.DefaultTimeout, "fail a plugin that reports no progress for this long")
}

var pluginFlagPattern = regexp.MustCompile(`^[a-z][a-z0-9_]*=.`)

// open starts the outside plugins, to ask for their schemas. The caller defers close.
func (p *plugins) open(ctx context.Context, c *console) error {
	if p.timeout <= 0 {
		return usagef("--plugin-timeout must be above zero, such as 30s")
	}
	p.list, p.paths = pcgd.Plugins(), map[string]string{}
	for _, flag := range p.outside {
		name, path, _ := strings.Cut(flag, "=")
		if _, twice := p.paths[name]; twice || !pluginFlagPattern.MatchString(flag) {
			return usagef("--plugin %s: write NAME=PATH, once for each lower-case name", flag)
		}
		runner, err := p.add(c, host.Command{Name: name, Path: path, Outside: true})
		if err != nil {
			return err
		}
		description, err := runner.Describe(ctx)
		if err != nil {
			return err
		}
		p.list = append(slices.DeleteFunc(p.list, func(other engine.Plugin) bool { return other.Name == name }),
			engine.Plugin{Provider: stagegraph.Provider{Name: name, Description: description, Outside: true}, Runner: runner})
	}
	return nil
}

func (p *plugins) add(c *console, command host.Command) (runner *host.Plugin, err error) {
	if p.host == nil {
		if p.host, err = host.New(host.Options{Log: c.logger(), Timeout: p.timeout}); err != nil {
			return nil, err
		}
	}
	p.paths[command.Name] = command.Path
	return p.host.Add(command)
}

// isolate moves the built-in plugins into processes of their own, each started when first needed.
func (p *plugins) isolate(c *console) error {
	self, err := os.Executable()
	if err != nil {
		return fmt.Errorf("cannot find this program, to start its plugins: %w; use --in-process", err)
	}
	for i, plugin := range p.list {
		if plugin.Outside {
			continue
		}
		if p.list[i].Runner, err = p.add(c, host.Command{Name: plugin.Name, Path: self, Args: []string{servePluginArg, plugin.Name}}); err != nil {
			return err
		}
	}
	return nil
}

// hashCode sets what ties each plugin's cache entries to its program.
func (p *plugins) hashCode() error {
	own, err := host.HashSelf()
	for i := 0; i < len(p.list) && err == nil; i++ {
		if p.list[i].Code = own; p.list[i].Outside {
			p.list[i].Code, err = host.HashProgram(p.paths[p.list[i].Name])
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
