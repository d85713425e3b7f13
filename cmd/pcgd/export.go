package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/export"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func exportCommand(c *console) *cobra.Command {
	var name, path string
	format := choice{choices: slices.Concat(export.Formats, []string{glbFormat}, export.Engines)}
	meshes, engines := newMeshFlags(), newEngineFlags()
	cmd := &cobra.Command{
		Use:   "export WORLD --format F -o PATH",
		Short: "Write a world's meshes, or one of its fields, for other programs",
		Long: "Write a world's meshes, or one of its fields, for other programs. Rows run from north to south.\n\n" +
			"  r16    little-endian 16-bit codes with no header; for the ground, the tiles' own\n" +
			"  png16  the same codes as a greyscale PNG\n" +
			"  npy    a NumPy array of the field's exact integers; heights are millimetres\n" +
			"  glb    the ground as binary glTF meshes, one node a tile, in metres with y up",
		Example: "  pcgd export hills.world --format r16 -o hills.r16\n  pcgd export hills.world --format glb --error 0.1 -o hills.glb",
		PreRunE: func(*cobra.Command, []string) error {
			if format.value == "" || path == "" {
				return usagef("export needs --format %s and -o PATH", format.Type())
			}
			forEngine := slices.Contains(export.Engines, format.value)
			if forEngine && path == "-" {
				return usagef("-o -: --format %s writes a folder, not standard output; give the folder's name", format.value)
			}
			if forEngine && name != stagegraph.HeightOutput {
				return usagef("--format %s writes the whole world; leave out --field", format.value)
			}
			if err := engines.check(format.value); err != nil {
				return err
			}
			if path == "-" || os.IsPathSeparator(path[len(path)-1]) && !meshes.perTile && !forEngine {
				return usagef("-o %s: export writes to a file, not to a folder or standard output; give the file's name", path)
			}
			if format.value == glbFormat && name != stagegraph.HeightOutput {
				return usagef("--format glb meshes only the ground; leave out --field")
			}
			return meshes.check(format.value)
		},
	}
	cmd.Flags().Var(&format, "format", "the file's format")
	cmd.Flags().StringVar(&name, "field", stagegraph.HeightOutput, "the `NAME` of an output of the recipe")
	cmd.Flags().StringVarP(&path, "output", "o", "", "the `PATH` of the file to write")
	cmd.Flags().AddFlagSet(meshes.set)
	cmd.Flags().AddFlagSet(engines.set)
	return worldCommand(cmd, func(ctx context.Context, r *world.Reader, _ string) (err error) {
		if r.Holds(path) {
			return fmt.Errorf("%s is one of the world's own files; choose another name", path)
		}
		var result map[string]any
		var text func(io.Writer)
		switch {
		case format.value == glbFormat:
			result, text, err = meshes.export(ctx, r, path)
		case slices.Contains(export.Engines, format.value):
			result, text, err = engines.export(ctx, c, r, format.value, path)
		default:
			result, text, err = exportField(ctx, r, name, format.value, path)
		}
		if err != nil {
			return err
		}
		result["output"], result["format"], result["field"] = path, format.value, name
		if scale := r.Plan.Domain.Preview; scale > 1 {
			result["preview"] = scale
			log := c.logger()
			log.Warn().Msgf("this world is a PREVIEW at 1/%d of its recipe's resolution; build without --preview for one to ship", scale)
		}
		c.result(result, text)
		return nil
	})
}

// exportField writes a raster, and returns the result as JSON and as a line of text.
func exportField(ctx context.Context, r *world.Reader, name, format, path string) (map[string]any, func(io.Writer), error) {
	file, err := export.Prepare(ctx, r, name, format)
	if err != nil {
		return nil, nil, err
	}
	result := map[string]any{"grid": world.PlacementOf(file.Grid)}
	if file.Range != nil {
		result["z_min_mm"], result["z_max_mm"] = file.Range.Min, file.Range.Max
	}
	return result, func(w io.Writer) {
		fmt.Fprintf(w, "Wrote %s: %v", path, file.Grid)
		if file.Range != nil {
			fmt.Fprintf(w, "; code 0 is %v and 65535 is %v", fixed.Length(file.Range.Min), fixed.Length(file.Range.Max))
		}
		fmt.Fprintln(w)
	}, writeExport(ctx, path, file.Write)
}

func writeExport(ctx context.Context, path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return files.Replace(ctx, path, write)
}
