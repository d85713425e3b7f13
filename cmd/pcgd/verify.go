package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/internal/plural"
	"github.com/pcgd/pcgd/world"
)

func verifyCommand(c *console) *cobra.Command {
	cmd := &cobra.Command{Use: "verify WORLD", Short: "Check every page of a world against its digests"}
	return worldCommand(cmd, func(ctx context.Context, r *world.Reader, dir string) error {
		damaged, err := r.Verify(ctx)
		if err != nil {
			return err
		}
		pages := len(r.Tiles)
		for _, o := range r.Outputs {
			pages += len(o.Pages)
		}
		result := map[string]any{"ok": len(damaged) == 0, "pages": pages, "damaged": orEmpty(damaged), "digests": r.Digests}
		edits := editsIn(ctx, r, dir)
		if edits != nil {
			result["edits"], result["ok"] = edits, len(damaged) == 0 && edits.Error == ""
		}
		if scale := r.Plan.Domain.Preview; scale > 1 {
			result["preview"] = scale
		}
		c.result(result, func(w io.Writer) {
			for _, d := range damaged {
				fmt.Fprintln(w, d)
			}
			if len(damaged) == 0 {
				fmt.Fprintf(w, "%s is whole: %s of world %v\n", dir, plural.Count(pages, "page"), r.Digests.World)
			}
			if edits != nil && edits.Error == "" {
				fmt.Fprintf(w, "Its edits are whole: %v\n", edits)
			}
			printPreview(w, r.Plan)
		})
		if len(damaged) > 0 {
			_ = c.flush()
			fmt.Fprintf(c.stderr, "pcgd: the world in %s is damaged, in %d of %s; build it again with --no-cache\n", dir, len(damaged), plural.Count(pages, "page"))
			return errReported
		}
		if edits != nil && edits.Error != "" {
			_ = c.flush()
			fmt.Fprintf(c.stderr, "pcgd: %v\n", edits)
			return errReported
		}
		return nil
	})
}
