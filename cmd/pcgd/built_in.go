package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/host"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/serve"
)

// servePluginArg makes this program the process of its own built-in plugins. They share one, since
// each further process would initialise the program, map the fields and fault in a heap again.
const servePluginArg = "serve-built-in-plugins"

// builtIns is that process's end. A request's type is "plugin/type".
type builtIns []engine.Plugin

func serveBuiltIns() { serve.Main(builtIns(pcgd.Plugins())) }

// Describe is never asked, since the host is the same program.
func (builtIns) Describe(context.Context) (stage.Description, error) {
	return stage.Description{}, errors.ErrUnsupported
}

func (all builtIns) Run(ctx context.Context, req *stage.Request) (stage.Result, error) {
	name, kind, _ := strings.Cut(req.Type, "/")
	for _, p := range all {
		if p.Name == name {
			req.Type = kind
			return p.Runner.Run(ctx, req)
		}
	}
	return stage.Result{}, fmt.Errorf("no plugin %q is built in", name)
}

// builtIn is the host's end, for one plugin.
type builtIn struct {
	*host.Plugin
	name        string
	description stage.Description
}

func (b builtIn) Describe(context.Context) (stage.Description, error) { return b.description, nil }

func (b builtIn) Run(ctx context.Context, req *stage.Request) (stage.Result, error) {
	named := *req
	named.Type = b.name + "/" + req.Type
	return b.Plugin.Run(ctx, &named)
}

func (p *plugins) addBuiltIns() (*host.Plugin, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("cannot find this program, to start its plugins: %w; use --in-process", err)
	}
	return p.add(host.Command{Name: "built-in", Path: self, Args: []string{servePluginArg}})
}

// startEarly lets the process start while a recipe is read. isolate takes it over, or meets the same error.
func (p *plugins) startEarly() {
	if p.early, _ = p.addBuiltIns(); p.early != nil {
		p.early.Prepare()
	}
}

// isolate moves the built-in plugins out of this process, into one that is started when first needed.
func (p *plugins) isolate() (err error) {
	process := p.early
	if p.early = nil; process == nil {
		if process, err = p.addBuiltIns(); err != nil {
			return err
		}
	}
	for i, plugin := range p.list {
		if !plugin.Outside {
			p.list[i].Runner = builtIn{process, plugin.Name, plugin.Description}
		}
	}
	return nil
}
