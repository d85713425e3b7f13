package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/export"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func exportCommand(c *console) *cobra.Command {
	var name, path string
	format := choice{choices: export.Formats}
	cmd := &cobra.Command{
		Use:   "export WORLD --format F -o PATH",
		Short: "Write one of a world's fields for other programs",
		Long: "Write one of a world's fields for other programs, in rows from north to south.\n\n" +
			"  r16    little-endian 16-bit codes with no header; for the ground, the tiles' own\n" +
			"  png16  the same codes as a greyscale PNG\n" +
			"  npy    a NumPy array of the field's exact integers; heights are millimetres",
		PreRunE: func(*cobra.Command, []string) error {
			if format.value == "" || path == "" {
				return usagef("export needs --format %s and -o PATH", format.Type())
			}
			if path == "-" || os.IsPathSeparator(path[len(path)-1]) {
				return usagef("-o %s: export writes to a file, not to a folder or standard output; give the file's name", path)
			}
			return nil
		},
	}
	cmd.Flags().Var(&format, "format", "the file's format")
	cmd.Flags().StringVar(&name, "field", stagegraph.HeightOutput, "the `NAME` of an output of the recipe")
	cmd.Flags().StringVarP(&path, "output", "o", "", "the `PATH` of the file to write")
	return worldCommand(cmd, func(ctx context.Context, r *world.Reader, _ string) error {
		if r.Holds(path) {
			return fmt.Errorf("%s is one of the world's own files; choose another name", path)
		}
		file, err := export.Prepare(ctx, r, name, format.value)
		if err == nil {
			err = os.MkdirAll(filepath.Dir(path), 0o777)
		}
		if err == nil {
			err = files.Replace(ctx, path, file.Write)
		}
		if err != nil {
			return err
		}
		result := map[string]any{"output": path, "format": format.value, "field": name, "grid": world.PlacementOf(file.Grid)}
		if file.Range != nil {
			result["z_min_mm"], result["z_max_mm"] = file.Range.Min, file.Range.Max
		}
		if scale := r.Plan.Domain.Preview; scale > 1 {
			result["preview"] = scale
			log := c.logger()
			log.Warn().Msgf("this world is a PREVIEW at 1/%d of its recipe's resolution; build without --preview for one to ship", scale)
		}
		c.result(result, func(w io.Writer) {
			fmt.Fprintf(w, "Wrote %s: %v", path, file.Grid)
			if file.Range != nil {
				fmt.Fprintf(w, "; code 0 is %v and 65535 is %v", fixed.Length(file.Range.Min), fixed.Length(file.Range.Max))
			}
			fmt.Fprintln(w)
		})
		return nil
	})
}
