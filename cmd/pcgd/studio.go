package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/buffers"
	"github.com/pcgd/pcgd/internal/host"
	"github.com/pcgd/pcgd/internal/httpapi"
	"github.com/pcgd/pcgd/internal/studio"
	"github.com/pcgd/pcgd/stagegraph"
)

const defaultStudioAddress = "127.0.0.1:7430"

// workshop reads a recipe for the studio again and again, and keeps its plugins running between builds.
type workshop struct {
	joiner
	attach  string // a server's address
	author  string
	address string
	path    string
	given   map[string]string // by --var
	base    engine.Options    // with the built-in plugins only
	heap    *buffers.Pool     // until there is a host
}

func studioCommand(c *console) *cobra.Command {
	w := &workshop{joiner: joiner{builder: builder{console: c}}, heap: buffers.NewHeapPool()}
	cmd := &cobra.Command{
		Use:     "studio (RECIPE | --attach ADDR)",
		Short:   "Show a recipe's world in a browser, and build it again at every save; or sculpt a match",
		Example: "  pcgd studio alpine.hcl\n  pcgd studio alpine.hcl --http 127.0.0.1:0 --var relief=500\n  pcgd studio --attach 127.0.0.1:7420 --author ann",
		RunE: w.withPlugins(c, func(ctx context.Context, args []string) error {
			if len(args) == 0 {
				return w.sculpt(ctx)
			}
			return w.serve(ctx, args[0])
		}),
	}
	w.registerBuild(cmd)
	w.registerAttach(cmd)
	cmd.Flags().StringVar(&w.address, "http", "", "a loopback `ADDR` to listen on; port 0 picks one (default "+defaultStudioAddress+", or any port if that is taken)")
	return cmd
}

func (w *workshop) listen() (net.Listener, error) {
	if w.address == "" {
		if listener, err := net.Listen("tcp", defaultStudioAddress); err == nil {
			return listener, nil
		}
		w.address = "127.0.0.1:0"
	}
	name, port, err := net.SplitHostPort(w.address)
	if err != nil || name != "" && !httpapi.IsLoopback(name) {
		return nil, usagef("--http %s: the studio has no login, so it listens only on loopback; write an address such as %s", w.address, defaultStudioAddress)
	}
	if net.ParseIP(name) == nil {
		name = "127.0.0.1"
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(name, port))
	if err != nil {
		return nil, fmt.Errorf("%w; choose another port with --http", err)
	}
	return listener, nil
}

func (w *workshop) serve(ctx context.Context, path string) error {
	if err := w.checkWorkers(); err != nil {
		return err
	}
	config := studio.Config{Path: path, Seed: w.seed.String(), Variables: w.vars, Preview: w.preview, Log: w.logger(), Release: w.release}
	if w.preview < 1 || w.preview > stagegraph.MaxPreview || w.preview&(w.preview-1) != 0 {
		return usagef("--preview %d: write a power of two from 2 to %d", w.preview, stagegraph.MaxPreview)
	}
	// A mistake in the file can be mended while the studio runs, but not one in its name.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("there is no file %s; name a recipe, or write one with pcgd init", path)
	}
	config.Flags = w.worldFlags()
	w.path, w.given, w.preview = path, w.vars, 1
	// A newer save does not cut a reading short, which would leave it running beside the next.
	config.Load = func(settings map[string]string) (studio.Loaded, error) { return w.reload(ctx, settings) }
	listener, err := w.listen()
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	if w.base, err = w.options(); err != nil {
		return err
	}
	if err := w.ready(path, listener); err != nil {
		return err
	}
	return studio.Serve(ctx, listener, config)
}

func (w *workshop) ready(subject string, listener net.Listener) error {
	if w.json {
		_ = json.NewEncoder(w.stdout).Encode(map[string]string{"http": listener.Addr().String()})
	} else {
		fmt.Fprintf(w.stdout, "The studio for %s is at http://%s/; Ctrl-C stops it\n", subject, listener.Addr())
	}
	return w.flush()
}

// worldFlags are those that change the world, apart from the seed and the variables.
func (w *workshop) worldFlags() (flags []string) {
	if w.preview > 1 {
		flags = append(flags, "--preview", strconv.Itoa(w.preview))
	}
	for _, plugin := range w.outside {
		flags = append(flags, "--plugin", plugin)
	}
	if w.dir != "" {
		flags = append(flags, "--plugin-dir", w.dir)
	}
	return flags
}

func (w *workshop) release() {
	if w.heap.Drain(); w.host != nil {
		w.host.Stop()
	}
}

func (w *workshop) reload(ctx context.Context, settings map[string]string) (loaded studio.Loaded, err error) {
	w.vars = maps.Clone(w.given)
	maps.Copy(w.vars, settings)
	// Before any plugin starts, since what comes over a socket may not name a program.
	source := dsl.Read(w.path, w.vars)
	loaded.Variables, loaded.Declared = source.Variables()
	loaded.Paths = append(source.Paths(), w.programPaths(source)...)
	if len(settings) > 0 && len(source.Plugins()) > 0 && !reflect.DeepEqual(source.Plugins(), dsl.Read(w.path, w.given).Plugins()) {
		return loaded, errors.New("these settings change a plugin block, which the page may not do; reset them, and pass --var instead")
	}
	w.forgetChanged()
	w.blocks.Clear()
	if loaded.Recipe, loaded.Diagnostics, err = w.read(ctx, w.path); err != nil || loaded.Recipe == nil {
		if w.builder.source != nil {
			loaded.Paths = append(loaded.Paths, w.builder.source.Paths()...)
		}
		return loaded, err
	}
	loaded.Paths = append(loaded.Paths, w.builder.source.Paths()...)
	loaded.Options, loaded.Direct = w.base, slices.Clone(w.list)
	loaded.Options.Plugins, loaded.Options.Buffers = slices.Clone(w.list), w.heap
	if w.host != nil {
		loaded.Options.Buffers = w.host.Buffers()
	}
	for i, plugin := range w.list {
		if !plugin.Outside {
			own := w.base.Plugins[slices.IndexFunc(w.base.Plugins, func(p engine.Plugin) bool { return p.Name == plugin.Name })]
			loaded.Options.Plugins[i], loaded.Direct[i].Code = own, own.Code
		}
	}
	return loaded, nil
}

// forgetChanged drops the outside plugins that were rebuilt or never answered, so that reading starts them afresh.
func (w *workshop) forgetChanged() {
	if w.host == nil {
		return
	}
	kept := map[*host.Plugin]bool{}
	maps.DeleteFunc(w.builder.started, func(_ string, plugin engine.Plugin) bool {
		process := plugin.Runner.(*host.Plugin)
		kept[process] = !process.Changed()
		return !kept[process]
	})
	w.host.Forget(func(p *host.Plugin) bool { return p.Outside && !kept[p] })
}

// programPaths lists what the recipe's outside plugins are made of, and where missing ones may appear.
func (w *workshop) programPaths(source *dsl.Source) (paths []string) {
	installed, _ := w.installed() // reading reports this
	for _, use := range source.Uses() {
		builtIn := slices.ContainsFunc(pcgd.Plugins(), func(p engine.Plugin) bool { return p.Name == use.Plugin })
		for _, path := range []string{w.named[use.Plugin], installed[use.Plugin]} {
			if path != "" {
				paths = append(paths, path, filepath.Join(path, pluginFile))
			}
		}
		program, _ := w.find(use.Plugin, source.Plugins(), !builtIn)
		if program == nil {
			if !builtIn && w.folder() != "" {
				paths = append(paths, w.folder())
			}
			continue
		}
		command, _ := program.Command(use.Plugin)
		paths = append(append(paths, program.Path, command.Path), command.Files...)
		for _, pattern := range program.Files {
			if !strings.ContainsAny(pattern, "*?[") {
				paths = append(paths, pattern)
			}
		}
	}
	return paths
}
