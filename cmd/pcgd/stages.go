package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/internal/reference"
	"github.com/pcgd/pcgd/stagegraph"
)

const referenceHeading = "# Stages\n\nGenerated from the schemas by `pcgd stages --format markdown`. " +
	"[Recipes](recipes.md) explains the attributes that every stage has.\n\n"

func stagesCommand(c *console) *cobra.Command {
	var p plugins
	format := choice{value: "text", choices: []string{"text", "markdown"}}
	cmd := &cobra.Command{
		Use:     "stages [NAME]",
		Short:   "Print the reference of every stage type, or of one plugin or type",
		Example: "  pcgd stages\n  pcgd stages drainage\n  pcgd stages macro/noise@1",
		Args:    cobra.MaximumNArgs(1),
	}
	c.registerTextFormat(cmd, &format)
	p.register(cmd.Flags())
	cmd.RunE = p.withPlugins(c, func(ctx context.Context, args []string) error {
		if err := p.provideListed(ctx, strings.Join(args, "")); err != nil {
			return err
		}
		entries, err := referenceEntries(p.catalog(), strings.Join(args, ""))
		if err != nil {
			return err
		}
		c.result(map[string]any{"stages": entries}, func(w io.Writer) {
			write := reference.Entry.Text
			if format.value == "markdown" {
				write = reference.Entry.Markdown
				fmt.Fprint(w, referenceHeading)
			}
			for i, e := range entries {
				if i > 0 {
					fmt.Fprintln(w)
				}
				write(e, w)
			}
		})
		return nil
	})
	return cmd
}

func referenceEntries(catalog stagegraph.Catalog, name string) (entries []reference.Entry, err error) {
	for _, u := range catalog.Uses() {
		if slices.Contains([]string{"", u.Plugin, u.Type, u.Plugin + "/" + u.Type, u.String()}, name) {
			_, _, schema, _ := catalog.Find(u.String())
			entries = append(entries, reference.New(u, schema))
		}
	}
	if len(entries) == 0 {
		_, _, _, err = catalog.Find(name)
	}
	return entries, err
}
