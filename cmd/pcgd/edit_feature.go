package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/editwire"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

func (e *editor) plateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "plate --at X,Z --size W,L [--height Y]", Short: "Level a plate, with banks to the ground around it",
		Long:    "Give a rectangle's centre and --size, or three or more corners in order.",
		Example: "--at 200,300 --size 30,20 --yaw 15 --owner depot\n--at 100,100 --at 130,100 --at 115,125 --height 42",
	}
	at := pointsFlag{many: true}
	var size extentFlag
	var yaw fixed.Angle
	var height fixed.Length
	flags := cmd.Flags()
	flags.Var(&at, "at", "the centre with --size, and otherwise a corner, `X,Z` (repeatable)")
	flags.Var(&size, "size", "a rectangle's extent along x and z, `W,L`; W alone for a square")
	flags.Var(yawFlag(&yaw), "yaw", "turn the rectangle by `DEGREES`, from east toward south")
	flags.Var(levelFlag(&height), "height", "the plate's height `Y` (default the mean of the ground's at its corners)")
	return e.featureCommand(cmd, edit.Plate, []string{"at"}, func(ctx context.Context, f *edit.Feature) error {
		switch f.Points = at.points; {
		case size.width > 0 && len(at.points) == 1:
			f.Points = rectangle(at.points[0], size.width, cmp.Or(size.length, size.width), yaw)
		case size.width > 0 || len(at.points) < 3 || yaw != 0:
			return usagef("give one --at with --size and any --yaw, or else three or more --at for the corners")
		}
		if !flags.Changed("height") {
			if err := e.settle(ctx, edit.Natural, "--height", f.Points); err != nil {
				return err
			}
			for _, p := range f.Points {
				height += p.Y
			}
			height = fixed.RoundDiv(height, fixed.Length(len(f.Points)))
		}
		for i := range f.Points {
			f.Points[i].Y = height
		}
		return nil
	})
}

func rectangle(centre world.Point, width, length fixed.Length, yaw fixed.Angle) (corners []world.Point) {
	sin, cos := fixed.SinCos(yaw)
	for _, sign := range [][2]int64{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		x, z := sign[0]*int64(width), sign[1]*int64(length)
		corners = append(corners, world.Point{
			X: centre.X + fixed.Length(fixed.RoundShift(x*cos-z*sin, fixed.TrigBits+1)),
			Z: centre.Z + fixed.Length(fixed.RoundShift(x*sin+z*cos, fixed.TrigBits+1)),
		})
	}
	return corners
}

func (e *editor) corridorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "corridor --at X,Z --at X,Z --width W", Short: "Lay a road or a bridge along a line",
		Long:    "A point that is given as X,Z takes the ground's height. The corridor runs straight from each to the next.",
		Example: "--at 100,100 --at 160,120 --at 200,180 --width 6\n--at 100,55,100 --at 160,55,120 --width 4 --deck",
	}
	at := pointsFlag{many: true, levels: true}
	var width fixed.Length
	cmd.Flags().Var(&at, "at", "a point of the centre line, `X,Z` or X,Y,Z (repeatable)")
	cmd.Flags().Var(sizeFlag(&width), "width", "the corridor's width `W`")
	return e.featureCommand(cmd, edit.Corridor, []string{"at", "width"}, func(ctx context.Context, f *edit.Feature) error {
		if len(at.points) < 2 {
			return usagef("a corridor needs two or more --at")
		}
		if err := e.settleOpen(ctx, edit.Natural, &at); err != nil {
			return err
		}
		f.Points, f.Width = at.points, width
		return nil
	})
}

func (e *editor) featureCommand(cmd *cobra.Command, shape edit.Shape, required []string, outline func(context.Context, *edit.Feature) error) *cobra.Command {
	f := edit.Feature{Shape: shape, Cut: editwire.DefaultCut, Fill: editwire.DefaultFill, Reach: editwire.DefaultReach}
	flags := cmd.Flags()
	flags.Var(angleFlag(&f.Cut, 0, 90*fixed.Degree), "cut", "the slope of the banks above it, in `DEGREES`")
	flags.Var(angleFlag(&f.Fill, 0, 90*fixed.Degree), "fill", "the slope of the banks below it, in `DEGREES`")
	flags.Var(marginFlag(&f.Reach), "reach", "how many metres `M` from its edge the banks may run")
	flags.BoolVar(&f.Deck, "deck", false, "span the ground, as a bridge does, and move none")
	flags.StringVar(&f.Owner, "owner", "", "a `LABEL` by which features can be removed together (default that of the one replaced)")
	flags.Var(numberFlag{&f.ID}, "replace", "take the place of the feature with this `ID`")
	return e.change(cmd, required, func(ctx context.Context) ([]edit.Op, error) {
		if err := outline(ctx, &f); err != nil {
			return nil, err
		}
		if f.ID != 0 && !flags.Changed("owner") {
			listed, err := e.edits.ListFeatures(ctx, &matchv1.ListFeaturesRequest{Match: e.options.Match})
			if err != nil {
				return nil, err
			}
			if i := slices.IndexFunc(listed.GetFeatures(), func(old *matchv1.Feature) bool { return old.GetId() == f.ID }); i >= 0 {
				f.Owner = listed.GetFeatures()[i].GetOwner()
			}
		}
		return []edit.Op{edit.Place{Feature: f}}, nil
	})
}

func (e *editor) removeCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "remove --feature ID | --owner LABEL", Short: "Take features away, and bring back the ground beneath", Example: "--feature 12\n--owner depot"}
	var id uint64
	cmd.Flags().Var(numberFlag{&id}, "feature", "the feature's `ID`")
	owner := cmd.Flags().String("owner", "", "remove every feature that has this `LABEL`")
	return e.change(cmd, nil, func(context.Context) ([]edit.Op, error) {
		switch {
		case (id == 0) == (*owner == ""):
			return nil, usagef("give one of --feature ID and --owner LABEL")
		case id != 0:
			return []edit.Op{edit.Remove{ID: id}}, nil
		}
		return []edit.Op{edit.RemoveOwned{Owner: *owner}}, nil
	})
}
