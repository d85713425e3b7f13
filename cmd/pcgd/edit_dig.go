package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/edit"
)

func (e *editor) digCommands() []*cobra.Command {
	return []*cobra.Command{
		e.digCommand(edit.Dig{}, &cobra.Command{
			Use: "dig --at X,Y,Z [--to X,Y,Z] --radius R", Short: "Dig a hollow or a tunnel in the rock",
			Example: "--at 120,80 --radius 4\n--at 120,80 --to 140,12,80 --to 150,10,95 --radius 1.5",
		}),
		e.digCommand(edit.Dig{Fill: true}, &cobra.Command{
			Use: "fill --at X,Y,Z [--to X,Y,Z] --radius R [--material NAME]", Short: "Add a ball or a beam of rock",
			Example: "--at 120,80 --radius 4\n--at 100,55,100 --to 130,55,100 --radius 1 --material rock",
		}),
	}
}

func (e *editor) digCommand(dig edit.Dig, cmd *cobra.Command) *cobra.Command {
	cmd.Long = "A point that is given as X,Z is at the ground, as if it had no caves or digs.\nWith several --to, it runs through them, as one edit to undo."
	at, to := pointsFlag{levels: true}, pointsFlag{many: true, levels: true}
	var material string
	flags := cmd.Flags()
	flags.Var(&at, "at", "the centre, or where it starts: `X,Y,Z` or X,Z")
	flags.Var(&to, "to", "where it runs to: `X,Y,Z` or X,Z (repeatable)")
	flags.Var(sizeFlag(&dig.Radius), "radius", "its radius `R`")
	if dig.Fill {
		flags.StringVar(&material, "material", "", "the `NAME` or id of one of the world's materials (default the ground's own)")
	}
	return e.change(cmd, []string{"at", "radius"}, func(ctx context.Context) (ops []edit.Op, err error) {
		way := pointsFlag{points: slices.Concat(at.points, to.points), levelled: slices.Concat(at.levelled, to.levelled)}
		if err := e.settleOpen(ctx, edit.Modified, &way); err != nil {
			return nil, err
		}
		if flags.Changed("material") {
			if dig.Material, err = e.materialID(ctx, material); err != nil {
				return nil, err
			}
		}
		for i := range max(len(to.points), 1) {
			dig.From, dig.To = way.points[i], way.points[min(i+1, len(to.points))]
			ops = append(ops, dig)
		}
		return ops, nil
	})
}

func (s step) digs() bool {
	_, ok := s.Op.(edit.Dig)
	return ok
}
