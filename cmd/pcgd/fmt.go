package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/stagegraph"
)

func fmtCommand(c *console) *cobra.Command {
	var check bool
	cmd := &cobra.Command{
		Use:   "fmt [RECIPE|DIR]...",
		Short: "Rewrite recipes in the standard layout",
		Long: "Rewrite recipes in the standard layout, as UTF-8 with LF, and list those that changed. " +
			"A folder, by default the working one, stands for the .hcl files in it, other than lock files. No digest moves.",
	}
	cmd.Flags().BoolVar(&check, "check", false, "change nothing, and fail if a file is not in the standard layout")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			args = []string{"."}
		}
		changed, diags := []string{}, stagegraph.Diagnostics{}
		for _, path := range recipesIn(args) {
			differs, problems := formatFile(cmd.Context(), path, check)
			if diags = append(diags, problems...); differs {
				changed = append(changed, path)
			}
		}
		c.diagnose(diags)
		c.result(map[string]any{"changed": changed, "diagnostics": diags}, func(w io.Writer) {
			for _, path := range changed {
				fmt.Fprintln(w, path)
			}
		})
		if len(diags) > 0 || check && len(changed) > 0 {
			return errReported
		}
		return nil
	}
	return cmd
}

func recipesIn(args []string) (paths []string) {
	for _, arg := range args {
		if !isFolder(arg) {
			paths = append(paths, arg)
			continue
		}
		entries, _ := os.ReadDir(arg)
		for _, e := range entries {
			if !e.IsDir() && strings.EqualFold(filepath.Ext(e.Name()), ".hcl") && !isLock(e.Name()) {
				paths = append(paths, filepath.Join(arg, e.Name()))
			}
		}
	}
	return paths
}

func formatFile(ctx context.Context, path string, check bool) (differs bool, diags stagegraph.Diagnostics) {
	raw, err := files.Read(path, dsl.MaxFileBytes)
	if err == nil {
		var formatted []byte
		if formatted, diags = dsl.Format(path, raw); diags != nil {
			return false, diags
		}
		if differs = !bytes.Equal(raw, formatted); differs && !check {
			err = files.Replace(ctx, path, files.Bytes(formatted))
		}
	}
	if err != nil {
		diags.Errorf(stagegraph.Pos{File: path}, "%v", err)
	}
	return differs && err == nil, diags
}
