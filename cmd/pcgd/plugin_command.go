package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/internal/scaffold"
	"github.com/pcgd/pcgd/stagegraph"
)

func pluginCommand(c *console) *cobra.Command {
	cmd := &cobra.Command{
		Use: "plugin COMMAND", Short: "Start a plugin of your own, or test one", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return usagef("name one of new and check") },
	}
	cmd.AddCommand(pluginNewCommand(c), pluginCheckCommand(c))
	return cmd
}

func pluginNewCommand(c *console) *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:     "new NAME",
		Short:   "Write a working Go plugin, with a test and a recipe, into a new folder",
		Example: "  pcgd plugin new mine\n  pcgd plugin new mine -o plugins/mine",
		Args:    exactly("NAME"),
	}
	cmd.Flags().StringVarP(&dir, "output", "o", "", "the `DIR` to write: new or empty (default NAME)")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		name := args[0]
		if !pluginNamePattern.MatchString(name) {
			return usagef("%.80q cannot name a plugin; use up to 64 lower-case letters, digits and _, a letter first, and give a folder with -o", name)
		}
		if slices.ContainsFunc(pcgd.Catalog(), func(p stagegraph.Provider) bool { return p.Name == name }) {
			return usagef("%q is a built-in plugin; choose another name, and pass --plugin %[1]s=PATH if yours is to stand in for it", name)
		}
		if dir == "" {
			dir = name
		}
		files, err := scaffold.Write(dir, name, pcgd.SDKSource())
		if err != nil {
			return err
		}
		c.result(map[string]any{"name": name, "output": dir, "files": files}, func(w io.Writer) {
			fmt.Fprintf(w, "Wrote %s; its stage is in %s. Next:\n\n  cd %[1]s\n  go test && go build\n  pcgd plugin check .\n  pcgd build try.hcl\n", dir, filepath.Join(dir, "ledges.go"))
		})
		return nil
	}
	return cmd
}
