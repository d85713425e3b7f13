// Package pcgd builds worlds inside another Go program: the engine, wired to the built-in
// stages in this process. Its worlds are bit for bit those of the pcgd command.
//
// It links neither HCL nor gRPC. Get a recipe from package dsl, or without HCL from
// canonical bytes with stagegraph.Decode.
package pcgd

import (
	"context"
	"fmt"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/sysmem"
	"github.com/pcgd/pcgd/plugins/drainage"
	"github.com/pcgd/pcgd/plugins/erosion"
	"github.com/pcgd/pcgd/plugins/macro"
	"github.com/pcgd/pcgd/plugins/poi"
	"github.com/pcgd/pcgd/plugins/stampgroups"
	"github.com/pcgd/pcgd/plugins/surface"
	"github.com/pcgd/pcgd/plugins/volume"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/stream"
	"github.com/pcgd/pcgd/world"
)

// Plugins returns the built-in plugins, run in this process, for use with package engine.
func Plugins() []engine.Plugin {
	var plugins []engine.Plugin
	for _, p := range []*stage.Plugin{
		drainage.Plugin(),
		erosion.Plugin(),
		macro.Plugin(),
		poi.Plugin(),
		stampgroups.Plugin(),
		surface.Plugin(),
		volume.Plugin(),
	} {
		plugins = append(plugins, engine.Plugin{Provider: stagegraph.Provider{Name: p.Name, Description: p.Description(), Check: p.Check}, Runner: p})
	}
	return plugins
}

// Catalog lists the built-in stages.
func Catalog() stagegraph.Catalog { return engine.Catalog(Plugins()) }

// Build makes a recipe's world, on all processors.
func Build(ctx context.Context, recipe *stagegraph.Recipe) (*world.World, error) {
	return build(ctx, recipe, nil)
}

// Rebuild makes the world that a manifest describes, from its plan, seeds and layout and
// without searching, and verifies it. If a digest differs, it returns the world that it
// made with a *MismatchError.
func Rebuild(ctx context.Context, want *world.Manifest, assets map[stage.AssetID][]byte) (*world.World, error) {
	recipe := &stagegraph.Recipe{Name: want.Name, Plan: want.Plan, Assets: assets}
	got, err := build(ctx, recipe, &engine.Replay{Seeds: want.Seeds, Layout: want.Layout, Range: &want.Range})
	if err != nil {
		return nil, err
	}
	if layers := got.Digests.Differences(want.Digests); len(layers) > 0 {
		return got, &MismatchError{layers[0], world.Diff(want, &got.Manifest)}
	}
	return got, nil
}

// Stream opens a recipe that streams, to generate its tiles on demand. Unless the options list
// plugins, it has the built-in ones. The caller calls Close.
func Stream(recipe *stagegraph.Recipe, options stream.Options) (*stream.Stream, error) {
	if options.Plugins == nil {
		options.Plugins = Plugins()
	}
	return stream.Open(recipe, options)
}

func build(ctx context.Context, recipe *stagegraph.Recipe, replay *engine.Replay) (*world.World, error) {
	result, err := engine.Build(ctx, recipe, engine.Options{Plugins: Plugins(), MemoryLimit: sysmem.Available(), Replay: replay})
	if err != nil {
		return nil, err
	}
	return result.World, nil
}

// MismatchError says that a rebuilt world is not the one described.
type MismatchError struct {
	Layer       digest.Layer // the first that differs
	Differences []stagegraph.Difference
}

func (e *MismatchError) Error() string {
	message := fmt.Sprintf("the rebuilt world differs in its %s digest", e.Layer)
	for _, d := range e.Differences {
		message += "; " + d.What
	}
	return message
}
