package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/spf13/pflag"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/export"
	"github.com/pcgd/pcgd/internal/gridjson"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/plugins/meshing"
	"github.com/pcgd/pcgd/volume"
	"github.com/pcgd/pcgd/world"
)

const glbFormat, objFormat = "glb", "obj"

var meshFormats = []string{glbFormat, objFormat}

// meshFlags are the flags of export that only meshes take, and --per-tile.
type meshFlags struct {
	set                               *pflag.FlagSet
	step                              int
	within, from, bands, skirt, tiles numbers
	perTile                           bool
}

func newMeshFlags() *meshFlags {
	f := &meshFlags{
		set:    pflag.NewFlagSet(glbFormat, pflag.ContinueOnError),
		within: numbers{form: "METRES", least: 1, most: 1},
		from:   numbers{form: "X,Z", least: 2, most: 2},
		bands:  numbers{form: "NEAR,FAR", least: 2, most: 2},
		skirt:  numbers{form: "METRES", least: 1, most: 1},
		tiles:  numbers{form: "X,Z[,X,Z]", least: 2, most: 4},
	}
	f.set.Var(&f.within, "error", "meshes: an adaptive mesh within this of every sample (default half the spacing, or 1/200 of the height range if less)")
	f.set.IntVar(&f.step, "step", 0, "meshes: a grid of every `N`th sample; 1, 2 and 4 are LOD0, LOD1 and LOD2")
	f.set.Var(&f.from, "from", "meshes: choose each tile's LOD by its distance from this point, in metres")
	f.set.Var(&f.bands, "bands", "meshes: the metres from --from at which LOD0 and LOD1 end (default 600,1400)")
	f.set.Var(&f.skirt, "skirt", "meshes: hang a wall this deep below each tile's borders")
	f.set.Var(&f.tiles, "tiles", "meshes: one tile, or the north-west and south-east tiles of a range (default all)")
	f.set.BoolVar(&f.perTile, "per-tile", false, "make PATH a folder, with a file for each of the world's tiles")
	return f
}

func (f *meshFlags) check(format string) error {
	var given []string
	f.set.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && (flag.Name != "per-tile" || !slices.Contains(export.Formats, format)) {
			given = append(given, flag.Name)
		}
	})
	details := slices.DeleteFunc([]string{"error", "step", "from"}, func(name string) bool { return !f.set.Changed(name) })
	tiles := f.tiles.values
	switch {
	case !slices.Contains(meshFormats, format) && len(given) > 0:
		return usagef("--%s is for meshes; use it with --format glb or obj", given[0])
	case len(details) > 1:
		return usagef("--%s and --%s both set the detail; give one of them", details[0], details[1])
	case f.set.Changed("step") && (f.step < 1 || f.step > meshing.MaxStep):
		return usagef("--step must be 1 to %d", meshing.MaxStep)
	case f.set.Changed("error") && (f.within.length(0) < 1 || f.within.length(0) > meshing.MaxLength):
		return usagef("--error must be 0.001 m to %v; for every sample, use --step 1", meshing.MaxLength)
	case f.skirt.length(0) < 0 || f.skirt.length(0) > meshing.MaxLength:
		return usagef("--skirt must be 0 m to %v", meshing.MaxLength)
	case f.set.Changed("bands") && !f.set.Changed("from"):
		return usagef("--bands needs a viewpoint; add --from X,Z")
	case f.bands.length(0) < 0 || f.bands.length(0) > f.bands.length(1):
		return usagef("--bands must be NEAR,FAR with 0 ≤ NEAR ≤ FAR")
	case len(tiles) == 3 || slices.ContainsFunc(tiles, func(v float64) bool { return v != math.Trunc(v) }):
		return usagef("--tiles takes two or four whole numbers, which count tiles from the north-west")
	}
	return nil
}

func (f *meshFlags) lodBands() meshing.Bands {
	if f.set.Changed("bands") {
		return meshing.Bands{Near: f.bands.length(0), Far: f.bands.length(1)}
	}
	return meshing.DefaultBands()
}

func (f *meshFlags) detail(m *world.Manifest) func(world.TileCoord) meshing.Detail {
	switch {
	case f.set.Changed("from"):
		return f.lodBands().From(m.Lattice(), f.from.length(0), f.from.length(1))
	case f.set.Changed("step"), f.set.Changed("error"):
		return meshing.Everywhere(meshing.Detail{Step: f.step, Within: f.within.length(0)})
	}
	// Half the spacing alone would flatten a map whose samples are kilometres apart.
	relief := fixed.Length(m.Range.Max) - fixed.Length(m.Range.Min)
	return meshing.Everywhere(meshing.Detail{Within: max(1, min(m.Plan.Domain.Spacing/2, relief/200))})
}

// steps gives those of a volume's pages.
func (f *meshFlags) steps() func(x, z int64) int {
	if f.set.Changed("from") {
		return f.lodBands().Steps(f.from.length(0), f.from.length(1))
	}
	step := min(1<<max(bits.Len(uint(f.step))-1, 0), meshing.MaxPageStep)
	return func(_, _ int64) int { return step }
}

// read loads the chosen tiles, and those around them, on which their borders and normals depend.
// With a volume, it lists its pages too.
func (f *meshFlags) read(ctx context.Context, r shownGround, withVolume bool) (m export.Meshes, err error) {
	across, down := r.Plan.Domain.Tiles()
	first, last := world.TileCoord{}, world.TileCoord{X: across - 1, Z: down - 1}
	if v := f.tiles.values; len(v) > 0 {
		first, last = world.TileCoord{X: int(v[0]), Z: int(v[1])}, world.TileCoord{X: int(v[len(v)-2]), Z: int(v[len(v)-1])}
	}
	if min(first.X, first.Z) < 0 || first.X > last.X || first.Z > last.Z || last.X >= across || last.Z >= down {
		return m, fmt.Errorf("--tiles must run from north-west to south-east, within this world's 0,0,%d,%d", across-1, down-1)
	}
	near := func(c world.TileCoord, by int) bool {
		return c.X >= first.X-by && c.X <= last.X+by && c.Z >= first.Z-by && c.Z <= last.Z+by
	}
	margin, l := 1, r.Lattice()
	if withVolume {
		margin += int(fixed.CeilDiv(pageReach+2*l.Spacing, fixed.Length(l.Tile)*l.Spacing))
	}
	if m.Snapshot, err = r.snapshot(ctx, func(c world.TileCoord) bool { return near(c, margin) }); err != nil {
		return m, err
	}
	m.Tiles = slices.DeleteFunc(m.Snapshot.Coords(), func(c world.TileCoord) bool { return !near(c, 0) })
	m.Options = meshing.Options{Detail: f.detail(&r.Manifest), Skirt: f.skirt.length(0), Step: f.steps()}
	if withVolume {
		if err := r.join(ctx, &m); err != nil {
			return m, err
		}
	}
	m.Paint, err = export.ReadPaint(ctx, r.Reader)
	return m, err
}

// export writes the meshes, and returns the result as JSON and as a line of text.
func (f *meshFlags) export(ctx context.Context, r shownGround, format, path string) (map[string]any, func(io.Writer), error) {
	all, err := f.read(ctx, r, format == glbFormat && r.hasVolume())
	if err != nil {
		return nil, nil, err
	}
	var total export.GLB
	var mutex sync.Mutex
	writer := func(part export.Meshes) func(io.Writer) error {
		return func(w io.Writer) (err error) {
			var file export.GLB
			if format == objFormat {
				file, err = part.WriteOBJ(ctx, w)
			} else if file, err = part.Prepare(ctx); err == nil {
				err = file.Write(w)
			}
			mutex.Lock()
			defer mutex.Unlock()
			total.Add(file)
			return err
		}
	}
	if f.perTile {
		// Other tiles' files stay, so that --tiles can cook a few again.
		folder := export.Folder{Overlay: true}
		pages := map[world.TileCoord][]volume.Coord{}
		for _, page := range all.Pages {
			c, _ := all.Options.Volume.TileOf(page)
			pages[c] = append(pages[c], page)
		}
		for i, c := range all.Tiles {
			part := all
			part.Tiles, part.Pages = all.Tiles[i:i+1], pages[c]
			folder.Add(fmt.Sprintf("tile_%d_%d", c.X, c.Z), "."+format, writer(part))
		}
		err = folder.Write(ctx, path)
	} else {
		err = writeOutput(ctx, path, writer(all))
	}
	if errors.Is(err, export.ErrTooLarge) {
		err = fmt.Errorf("%w; use a larger --step or --error, fewer --tiles, or --per-tile", err)
	}
	if err != nil {
		return nil, nil, err
	}
	result := map[string]any{
		"grid": gridjson.PlacementOf(r.Plan.Domain.Grid), "tiles": len(all.Tiles),
		"vertices": total.Vertices, "triangles": total.Triangles, "bytes": total.Bytes, "error_mm": int64(total.Deviation),
	}
	pages := ""
	if all.Options.Volume != nil {
		result["pages"], pages = total.Pages, " and "+plural.Count(int(total.Pages), "page")+" of the volume"
	}
	return result, func(w io.Writer) {
		fmt.Fprintf(w, "Wrote %s: %d triangles in %d of %d tiles%s, within %v of every sample; %.1f MB\n",
			path, total.Triangles, len(all.Tiles), len(r.Tiles), pages, total.Deviation, float64(total.Bytes)/1e6)
	}, nil
}
