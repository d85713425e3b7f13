package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/export"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/internal/gridjson"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func exportCommand(c *console) *cobra.Command {
	var name, path string
	var tileSize int
	format := choice{choices: slices.Concat(export.Formats, meshFormats, export.Engines, []string{offsetsFormat})}
	var surface surfaceFlags
	box := numbers{form: "X,Y,Z,X,Y,Z", least: 6, most: 6}
	meshes, engines := newMeshFlags(), newEngineFlags()
	toFolder := func() bool { return slices.Contains(export.Engines, format.value) || tileSize != 0 || meshes.perTile }
	cmd := &cobra.Command{
		Use:   "export WORLD --format F -o PATH",
		Short: "Write a world for a game engine, or its meshes or a field for other programs",
		Long: "Write a world for a game engine, or its meshes or a field for other programs.\n\n" +
			"A folder with heights, weights, holes, water, layout, scatter and the settings to type:\n" +
			"  unreal, unity, godot\n\n" +
			"One field, with rows from north to south:\n" +
			"  r16        little-endian 16-bit codes with no header; for the ground, the tiles' own\n" +
			"  png16      the same codes as a greyscale PNG\n" +
			"  npy        a NumPy array of the field's exact integers; heights are millimetres\n" +
			"  geotiff    a GeoTIFF in local coordinates; heights are metres\n" +
			"  exr        an OpenEXR image of 32-bit floats; heights are metres\n" +
			"  asc        an Esri ASCII grid; heights are metres\n" +
			"  normal     a PNG normal map with green north, as OpenGL, Unity and Godot want\n" +
			"  normal-dx  the same with green south, as DirectX and Unreal want\n\n" +
			"The ground as meshes, one a tile, in metres with y up:\n" +
			"  glb        binary glTF, with the caves, overhangs and digs joined to it\n" +
			"  obj        Wavefront OBJ\n\n" +
			"The volume, with --field density:\n" +
			"  npy        16-bit densities every 25 cm, indexed [y, z, x] and positive in rock\n\n" +
			"Hand work, for the stage macro/offsets@1:\n" +
			"  offsets    the sculpt layer; with --surface modified, the features too",
		Example: "  pcgd export hills.world --format unreal -o hills-unreal\n  pcgd export hills.world --format r16 -o hills.r16\n" +
			"  pcgd export hills.world --format png16 --tile-size 1009 -o tiles\n  pcgd export hills.world --format glb --error 0.1 -o hills.glb",
		PreRunE: func(cmd *cobra.Command, _ []string) error {
			raster, forEngine := slices.Contains(export.Formats, format.value), slices.Contains(export.Engines, format.value)
			tiled := cmd.Flags().Changed("tile-size")
			switch folder := toFolder(); {
			case format.value == "" || path == "":
				return usagef("export needs --format %s and -o PATH", format.Type())
			case folder && path == "-":
				return usagef("-o -: this export is a folder, not standard output; give the folder's name")
			case !folder && (path == "-" || os.IsPathSeparator(path[len(path)-1])):
				return usagef("-o %s: export writes to a file, not to a folder or standard output; give the file's name", path)
			case forEngine && name != stagegraph.HeightOutput:
				return usagef("--format %s writes the whole world; leave out --field", format.value)
			case format.value == offsetsFormat && (tiled || name != stagegraph.HeightOutput):
				return usagef("--format offsets is one file, of the ground; leave out --field and --tile-size")
			case format.value == glbFormat && name == stagegraph.VolumeOutput:
				return usagef("--format glb meshes the volume with the ground; leave out --field")
			case !raster && name != stagegraph.HeightOutput:
				return usagef("--format %s meshes only the ground; leave out --field", format.value)
			case !raster && tiled, forEngine && meshes.perTile:
				return usagef("--format %s cannot be tiled that way; --tile-size is for rasters such as png16, and --per-tile for rasters and meshes", format.value)
			case len(box.values) > 0 && (name != stagegraph.VolumeOutput || format.value != npyFormat):
				return usagef("--box chooses a part of the volume; use it with --format npy --field %s", stagegraph.VolumeOutput)
			case tiled && tileSize < 2:
				return usagef("--tile-size counts samples, borders included, and must be at least 2")
			}
			return cmp.Or(engines.check(format.value), meshes.check(format.value))
		},
	}
	cmd.Flags().IntVar(&tileSize, "tile-size", 0, "rasters: make PATH a folder of tiles of `N` samples a side, which share their borders")
	cmd.Flags().Var(&format, "format", "what to write")
	cmd.Flags().StringVar(&name, "field", stagegraph.HeightOutput, "the `NAME` of an output of the recipe")
	cmd.Flags().StringVarP(&path, "output", "o", "", "the `PATH` of the file or folder to write")
	cmd.Flags().Var(&box, "box", "--field density: two opposite corners of the part to write, in metres (default the recipe's window)")
	surface.register(cmd.Flags(), "show the edits: this surface of the ground (default pristine, or modified with --edits)")
	cmd.Flags().AddFlagSet(meshes.set)
	cmd.Flags().AddFlagSet(engines.set)
	return worldCommand(cmd, func(ctx context.Context, r *world.Reader, dir string) error {
		if err := checkExportPath(r, path, toFolder()); err != nil {
			return err
		}
		ground, err := surface.forExport(ctx, c, r, dir, format.value)
		if err != nil {
			return err
		}
		var source *export.Source
		density := name == stagegraph.VolumeOutput && !ground.hasRaster(name)
		if log := c.logger(); ground.hasVolume() && name == stagegraph.HeightOutput && format.value != glbFormat {
			log.Warn().Msgf("--format %s holds only the ground, and leaves out the volume's caves, overhangs and digs; export those with --format glb, or --format npy --field %s", format.value, stagegraph.VolumeOutput)
		}
		if !density && format.value != offsetsFormat && !slices.Contains(meshFormats, format.value) {
			if source, err = ground.source(ctx); err != nil {
				return err
			}
		}
		var result map[string]any
		var text func(io.Writer)
		switch {
		case density && (format.value != npyFormat || tileSize > 0 || meshes.perTile):
			err = fmt.Errorf("%s is a volume, which is written as one array; use --format npy without tiles, or --format glb without --field", name)
		case density:
			result, text, err = exportDensity(ctx, c, ground, &box, path)
		case len(box.values) > 0:
			err = fmt.Errorf("this world's %s is a raster, not a volume; leave out --box", name)
		case format.value == offsetsFormat:
			result, text, err = exportOffsets(ctx, c, ground, path)
		case slices.Contains(meshFormats, format.value):
			result, text, err = meshes.export(ctx, ground, format.value, path)
		case slices.Contains(export.Engines, format.value):
			result, text, err = engines.export(ctx, c, source, format.value, path)
		default:
			if meshes.perTile && tileSize == 0 {
				tileSize = r.Plan.Domain.Tile + 1
			}
			result, text, err = exportField(ctx, source, name, format.value, path, tileSize)
		}
		if err != nil {
			return err
		}
		result["output"], result["format"], result["field"] = path, format.value, name
		if ground.state != nil {
			result["revision"], result["state"] = ground.state.Revision(), ground.state.Digest()
		}
		if _, coded := result["z_min_mm"]; coded && name == stagegraph.HeightOutput && source.Range != r.Range {
			log := c.logger()
			log.Warn().Msgf("the edits pass the world's range of %v, so these codes are over %v", r.Range, source.Range)
		}
		if scale := r.Plan.Domain.Preview; scale > 1 {
			result["preview"] = scale
			log := c.logger()
			log.Warn().Msgf("this world is a PREVIEW at 1/%d of its recipe's resolution; build without --preview for one to ship", scale)
		}
		c.result(result, text)
		return nil
	})
}

func checkExportPath(r *world.Reader, path string, folder bool) error {
	target := files.Target(path)
	name := filepath.Base(target)
	if r.Holds(path) || (name == world.PreviewName || name == world.EditsName) && isWorld(filepath.Dir(target)) {
		return fmt.Errorf("%s is one of the world's own files; choose another name", path)
	}
	if folder {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return nil // writing it says so
		}
		return checkWritable(path)
	}
	kind, asR16 := exportedFile, func(g field.Grid) int64 { return 2 * int64(g.Cols) * int64(g.Rows) }
	kind.sizes = []int64{asR16(r.Plan.Domain.Grid)}
	for _, o := range r.Outputs {
		kind.sizes = append(kind.sizes, asR16(o.Grid))
	}
	return kind.check(path)
}

func isWorld(dir string) bool {
	r, err := world.Open(dir)
	return err == nil && r.Close() == nil
}

// exportField writes a raster, whole if tileSize is 0, and returns the result as JSON and as a line of text.
func exportField(ctx context.Context, r *export.Source, name, format, path string, tileSize int) (map[string]any, func(io.Writer), error) {
	file, err := export.Prepare(ctx, r, name, format)
	if err != nil {
		return nil, nil, err
	}
	result := map[string]any{"grid": gridjson.PlacementOf(file.Grid)}
	if file.Range != nil {
		result["z_min_mm"], result["z_max_mm"] = file.Range.Min, file.Range.Max
	}
	if file.Convention != "" {
		result["convention"] = file.Convention
	}
	tiles := 0
	if tileSize == 0 {
		err = writeOutput(ctx, path, file.Write)
	} else {
		var folder *export.Folder
		if folder, err = file.Tiled(name, tileSize); err == nil {
			tiles, err = len(folder.Names)-1, folder.Write(ctx, path)
			result["tiles"] = tiles
		}
	}
	return result, func(w io.Writer) {
		fmt.Fprintf(w, "Wrote %s: %v", path, file.Grid)
		if tiles > 0 {
			fmt.Fprintf(w, ", in %s", plural.Count(tiles, "tile"))
		}
		if file.Convention != "" {
			fmt.Fprintf(w, "; %s", file.Convention)
		}
		if file.Range != nil {
			fmt.Fprintf(w, "; code 0 is %v and 65535 is %v", fixed.Length(file.Range.Min), fixed.Length(file.Range.Max))
		}
		fmt.Fprintln(w)
	}, err
}
