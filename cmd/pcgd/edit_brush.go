package main

import (
	"context"
	"math"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// maxStrokeSteps bounds one command's stroke, so that it is always safe to repeat.
const maxStrokeSteps = edit.IDWindow

func (e *editor) brushCommands() []*cobra.Command {
	return []*cobra.Command{
		e.brushCommand(edit.Raise, &cobra.Command{
			Use: "raise --at X,Z --radius R --amount M", Short: "Raise the ground",
			Example: "--at 120,-35.5 --radius 20 --amount 3\n--at 100,100 --at 160,120 --at 200,180 --radius 8 --amount 0.5",
		}),
		e.brushCommand(edit.Lower, &cobra.Command{Use: "lower --at X,Z --radius R --amount M", Short: "Lower the ground", Example: "--at 120,-35.5 --radius 20 --amount 3"}),
		e.brushCommand(edit.Flatten, &cobra.Command{Use: "flatten --at X,Z --radius R [--height Y]", Short: "Bring the ground to one height", Example: "--at 120,80 --radius 15 --hardness 0.7"}),
		e.brushCommand(edit.Smooth, &cobra.Command{Use: "smooth --at X,Z --radius R", Short: "Even out the ground", Example: "--at 120,80 --radius 15 --strength 0.5"}),
		e.brushCommand(edit.Paint, &cobra.Command{Use: "paint --at X,Z --radius R --material NAME", Short: "Paint a material over the ground", Example: "--at 120,80 --radius 6 --material rock"}),
	}
}

func (e *editor) brushCommand(tool edit.Tool, cmd *cobra.Command) *cobra.Command {
	cmd.Long = "With several --at, it makes a stroke through them: a step at every --spacing, and one edit to undo."
	brush, at, required := edit.Brush{Tool: tool}, pointsFlag{many: true}, []string{"at", "radius"}
	var spacing fixed.Length
	var material string
	flags := cmd.Flags()
	flags.Var(&at, "at", "the brush's centre, `X,Z` (repeatable)")
	flags.Var(sizeFlag(&brush.Radius), "radius", "the brush's radius `R`")
	switch tool {
	case edit.Raise, edit.Lower:
		flags.Var(sizeFlag(&brush.Amount), "amount", "the metres `M` that each step moves its centre")
		required = append(required, "amount")
	case edit.Flatten:
		flags.Var(levelFlag(&brush.Height), "height", "the height `Y` (default the ground's at the first --at)")
	case edit.Paint:
		flags.StringVar(&material, "material", "", "the `NAME` or id of one of the world's materials, or 0 to rub paint out")
		required = append(required, "material")
	}
	if tool != edit.Raise && tool != edit.Lower {
		brush.Strength = fixed.One
		flags.Var(shareFlag(&brush.Strength), "strength", "the `SHARE` of the way that each step goes, up to 1")
	}
	flags.Var(shareFlag(&brush.Hardness), "hardness", "the `SHARE` of the radius that has the full effect, 0 to 1")
	flags.Var(sizeFlag(&spacing), "spacing", "the most metres `M` between the steps of a stroke (default half the radius)")
	return e.change(cmd, required, func(ctx context.Context) (ops []edit.Op, err error) {
		if spacing == 0 {
			spacing = (brush.Radius + 1) / 2
		}
		points, err := strokeThrough(at.points, spacing)
		switch {
		case err != nil:
		case tool == edit.Flatten && !flags.Changed("height"):
			err = e.settle(ctx, edit.Modified, "--height", points[:1])
			brush.Height = points[0].Y
		case tool == edit.Paint:
			brush.Material, err = e.materialID(ctx, material)
		}
		for _, p := range points {
			brush.X, brush.Z = p.X, p.Z
			ops = append(ops, brush)
		}
		return ops, err
	})
}

// strokeThrough has a step at each corner, and between them the fewest even steps that are at most spacing apart.
func strokeThrough(corners []world.Point, spacing fixed.Length) ([]world.Point, error) {
	points := []world.Point{corners[0]}
	for i, to := range corners[1:] {
		from := corners[i]
		dx, dz := float64(to.X-from.X), float64(to.Z-from.Z)
		steps := math.Ceil(math.Hypot(dx, dz) / float64(spacing))
		if float64(len(points))+steps > maxStrokeSteps {
			return nil, usagef("the stroke has more than %d steps; shorten it, or give a larger --spacing", maxStrokeSteps)
		}
		for n := 1.0; n <= steps; n++ {
			points = append(points, world.Point{X: from.X + fixed.Length(math.Round(dx*n/steps)), Z: from.Z + fixed.Length(math.Round(dz*n/steps))})
		}
	}
	return points, nil
}

func (e *editor) craterCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "crater --at X,Z --radius R [--depth M] [--rim M]", Short: "Blast a bowl with a raised rim", Example: "--at 120,80 --radius 10 --depth 3"}
	var crater edit.Crater
	var at pointsFlag
	flags := cmd.Flags()
	flags.Var(&at, "at", "the crater's centre, `X,Z`")
	flags.Var(sizeFlag(&crater.Radius), "radius", "the bowl's radius `R`")
	flags.Var(marginFlag(&crater.Depth), "depth", "the bowl's depth `M` (default a third of the radius)")
	flags.Var(marginFlag(&crater.Rim), "rim", "the rim's height `M` (default a quarter of the depth)")
	return e.change(cmd, []string{"at", "radius"}, func(context.Context) ([]edit.Op, error) {
		if !flags.Changed("depth") {
			crater.Depth = crater.Radius / 3
		}
		if !flags.Changed("rim") {
			crater.Rim = crater.Depth / 4
		}
		crater.X, crater.Z = at.points[0].X, at.points[0].Z
		return []edit.Op{crater}, nil
	})
}
