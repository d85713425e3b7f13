package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/gridjson"
	"github.com/pcgd/pcgd/internal/layoutjson"
	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// worldCommand completes a command whose one argument is a world.
func worldCommand(cmd *cobra.Command, body func(ctx context.Context, r *world.Reader, dir string) error) *cobra.Command {
	cmd.Args = exactly("WORLD")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		r, err := world.Open(args[0])
		if err != nil {
			return err
		}
		defer func() { _ = r.Close() }()
		return body(cmd.Context(), r, args[0])
	}
	return cmd
}

type outputView struct {
	Name  string             `json:"name"`
	Kind  field.Kind         `json:"kind"`
	Grid  gridjson.Placement `json:"grid,omitzero"`
	Pages int                `json:"pages"`
}

func inspectCommand(c *console) *cobra.Command {
	var records string
	cmd := &cobra.Command{
		Use: "inspect WORLD", Short: "Describe a world",
		Long: "Describe a world from its manifest, which is checked against its digests. Only pcgd verify reads every page.",
	}
	cmd.Flags().StringVar(&records, "records", "", "print the output `NAME`, which holds records, instead")
	return worldCommand(cmd, func(ctx context.Context, r *world.Reader, dir string) error {
		if records != "" {
			return c.printRecords(ctx, r, records)
		}
		outputs := []outputView{}
		for _, o := range r.Outputs {
			outputs = append(outputs, outputView{o.Name, o.Kind, gridjson.PlacementOf(o.Grid), len(o.Pages)})
		}
		var decided []string
		for _, d := range r.Layout {
			table, _ := field.ParseTable(d.Records) // Open has checked it
			decided = append(decided, fmt.Sprintf("%d %s", table.Rows, d.Link.Output))
		}
		edits, caves := editsIn(ctx, r, dir), volumeIn(ctx, r)
		c.result(struct {
			worldSummary
			Tiles   []digest.Digest `json:"tiles"`
			Layout  map[string]any  `json:"layout"`
			Outputs []outputView    `json:"outputs"`
			Edits   *folderEdits    `json:"edits,omitempty"`
			Volume  *volumeView     `json:"volume,omitempty"`
		}{summarize(&r.Manifest), r.Tiles, layoutjson.Of(&r.Manifest), outputs, edits, caves}, func(w io.Writer) {
			if !r.Plan.Hidden() {
				fmt.Fprintf(w, "name    %q, recipe version %d, %s\n", r.Name, r.Plan.Version, plural.Count(len(r.Plan.Stages), "stage"))
			}
			printSummary(w, &r.Manifest)
			if edits != nil {
				fmt.Fprintf(w, "edits   %v\n", edits)
			}
			if caves != nil {
				caves.print(w)
			}
			if len(decided) > 0 {
				fmt.Fprintf(w, "decided %s\n", strings.Join(decided, ", "))
			}
			for _, o := range r.Outputs {
				if o.Kind == field.KindRecords {
					fmt.Fprintf(w, "output  %s: records, %d bytes\n", o.Name, o.Bytes)
				} else {
					fmt.Fprintf(w, "output  %s: %v, %v\n", o.Name, o.Kind, o.Grid)
				}
			}
		})
		return nil
	})
}

func (c *console) printRecords(ctx context.Context, r *world.Reader, name string) error {
	if name == stagegraph.HeightOutput {
		return fmt.Errorf("output %q is the ground, not records; use pcgd export", name)
	}
	f, err := r.Field(ctx, name)
	if err != nil {
		return err
	}
	if f.Kind != field.KindRecords {
		return fmt.Errorf("output %q is a %v field, not records; use pcgd export --field %[1]s", name, f.Kind)
	}
	table, _ := field.ParseTable(f.Data) // Field has checked it
	rows := layoutjson.Rows(table)
	c.result(map[string]any{"type": table.Type, "records": rows}, func(w io.Writer) {
		aligned := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		for row := -1; row < table.Rows; row++ {
			var cells []string
			for _, column := range table.Columns {
				if row < 0 {
					cells = append(cells, column.Name)
				} else {
					cells = append(cells, fmt.Sprint(rows[row][column.Name]))
				}
			}
			fmt.Fprintln(aligned, strings.Join(cells, "\t"))
		}
		_ = aligned.Flush()
	})
	return nil
}
