package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/export"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/gridjson"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/internal/query"
	"github.com/pcgd/pcgd/world"
)

const offsetsFormat = "offsets"

// surfaceFlags choose the ground that export and draw show.
type surfaceFlags struct {
	edits savedEdits
	name  choice
}

func (f *surfaceFlags) register(flags *pflag.FlagSet, usage string) {
	f.name.choices = slices.Delete(slices.Clone(query.Surfaces), int(edit.Water), int(edit.Water)+1)
	flags.Var(&f.name, "surface", usage)
	f.edits.register(flags)
}

// shownGround is one surface of some edits.
type shownGround struct {
	*world.Reader
	state   *edit.State // nil for the generated ground
	surface edit.Surface
}

// open reads the edits, unless the surface is pristine. Without --surface it is fallback.
func (f *surfaceFlags) open(ctx context.Context, r *world.Reader, dir string, fallback edit.Surface) (g shownGround, err error) {
	g = shownGround{Reader: r, surface: edit.Surface(slices.Index(query.Surfaces, cmp.Or(f.name.value, query.Surfaces[fallback])))}
	if g.surface == edit.Pristine && f.edits.path != "" {
		return g, usagef("--surface pristine shows no edits; leave out --edits")
	}
	if g.surface != edit.Pristine && f.edits.find(dir) != "" {
		g.state, err = f.edits.load(ctx, r, dir)
	}
	return g, err
}

// forExport gives the generated ground unless the flags or the format ask for edits, and says what it leaves out.
func (f *surfaceFlags) forExport(ctx context.Context, c *console, r *world.Reader, dir, format string) (shownGround, error) {
	log, fallback := c.logger(), edit.Pristine
	switch path := f.edits.find(dir); {
	case path == "" && format == offsetsFormat:
		return shownGround{}, fmt.Errorf("%s has no edits to export; give --edits FILE, or use a folder that pcgd join wrote", dir)
	case format == offsetsFormat:
		fallback = edit.Natural
	case f.edits.path != "":
		fallback = edit.Modified
	case path != "" && f.name.value == "":
		log.Warn().Msgf("this is the generated ground, without the edits in %s; add --surface modified for those", path)
	}
	return f.open(ctx, r, dir, fallback)
}

func (g shownGround) source(ctx context.Context) (*export.Source, error) {
	if g.state == nil {
		return export.Generated(g.Reader), nil
	}
	return export.Edited(ctx, g.Reader, g.state, g.surface)
}

func (g shownGround) snapshot(ctx context.Context, keep func(world.TileCoord) bool) (*world.Snapshot, error) {
	if g.state == nil {
		return g.Snapshot(ctx, keep)
	}
	return g.state.Snapshot(ctx, g.surface, keep)
}

// exportOffsets writes an offset file, and returns the result as JSON and as a line of text.
func exportOffsets(ctx context.Context, c *console, g shownGround, path string) (map[string]any, func(io.Writer), error) {
	if g.state == nil {
		return nil, nil, usagef("the pristine surface has no offsets; use --surface natural, or modified to bake the features in")
	}
	data, moved, err := export.Offsets(ctx, g.state, g.surface)
	if err != nil {
		return nil, nil, err
	}
	log := c.logger()
	if n := len(g.state.Features()); n > 0 && g.surface == edit.Natural {
		log.Warn().Msgf("these offsets leave out %s; add --surface modified to bake features in", plural.Count(n, "feature"))
	}
	if len(g.state.Paint()) > 0 {
		log.Warn().Msg("offsets hold no paint; export a material's weights with --field NAME --surface modified")
	}
	grid := g.Plan.Domain.Grid
	return map[string]any{"grid": gridjson.PlacementOf(grid), "moved": moved, "bytes": len(data)}, func(w io.Writer) {
		fmt.Fprintf(w, "Wrote %s: offsets of %s, in %v; %d bytes\n", path, plural.Count(moved, "sample"), grid, len(data))
	}, writeOutput(ctx, path, files.Bytes(data))
}
