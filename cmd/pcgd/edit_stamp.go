package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/image/draw"

	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/dem"
	"github.com/pcgd/pcgd/internal/files"
	"github.com/pcgd/pcgd/stage"
)

// maxMaskSamples fits in the largest message that a server takes by default.
const maxMaskSamples = 2_000_000

func (e *editor) stampCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "stamp --mask FILE --at X,Z --size W[,L] --height M", Short: "Press a picture into the ground",
		Long: "The mask is a PNG, or any elevation file that a recipe can import. Its top is north, black is 0 and white is --height.\n" +
			"It is uploaded, which takes the admin token or a server that allows uploads.",
		Example: "--mask mesa.png --at 200,300 --size 80 --height 12\n--mask quarry.tif --stretch --alpha round.png --at 200,300 --size 80 --height 12 --blend lowest --level 30",
	}
	var stamp edit.Stamp
	var at pointsFlag
	var size extentFlag
	blend := choice{"add", []string{edit.BlendAdd: "add", edit.BlendReplace: "replace", edit.BlendHighest: "highest", edit.BlendLowest: "lowest"}}
	flags := cmd.Flags()
	maskPath := flags.String("mask", "", "the `FILE` with the shape")
	alphaPath := flags.String("alpha", "", "a second `FILE`, white where the stamp applies (default all over)")
	stretch := flags.Bool("stretch", false, "take the mask's lowest value for 0 and its highest for --height, as a file of real heights needs")
	flags.Var(&at, "at", "the stamp's centre, `X,Z`")
	flags.Var(&size, "size", "its extent along x and z, `W,L`; W alone keeps the mask's proportions")
	flags.Var(levelFlag(&stamp.Height), "height", "the metres `M` that white stands for; below zero, it digs")
	flags.Var(yawFlag(&stamp.Yaw), "yaw", "turn it by `DEGREES`, from east toward south")
	flags.Var(&blend, "blend", "how it meets the ground")
	flags.Var(levelFlag(&stamp.Level), "level", "the height `Y` that black stands for, unless it is added (default the ground's at --at)")
	return e.change(cmd, []string{"mask", "at", "size", "height"}, func(ctx context.Context) ([]edit.Op, error) {
		if stamp.Blend = edit.Blend(slices.Index(blend.choices, blend.value)); stamp.Blend == edit.BlendAdd && flags.Changed("level") {
			return nil, usagef("a stamp that is added has no --level; leave it out, or give --blend replace, highest or lowest")
		}
		mask, err := e.readMask(ctx, *maskPath, *stretch)
		if err != nil {
			return nil, fmt.Errorf("--mask: %w", err)
		}
		masks := []*edit.Mask{mask}
		if flags.Changed("alpha") {
			alpha, err := e.readMask(ctx, *alphaPath, false)
			if err != nil {
				return nil, fmt.Errorf("--alpha: %w", err)
			}
			masks, stamp.Alpha = append(masks, alpha), alpha.Digest()
		}
		if stamp.Blend != edit.BlendAdd && !flags.Changed("level") {
			if err := e.settle(ctx, edit.Natural, "--level", at.points); err != nil {
				return nil, err
			}
			stamp.Level = at.points[0].Y
		}
		for _, m := range masks {
			if err := e.sender.AddMask(ctx, m); err != nil {
				return nil, &stoppedError{cause: err}
			}
		}
		picture := mask.Raster()
		stamp.Mask, stamp.X, stamp.Z, stamp.Width = mask.Digest(), at.points[0].X, at.points[0].Z, size.width
		stamp.Length = cmp.Or(size.length, fixed.RoundDiv(size.width*fixed.Length(picture.Rows), fixed.Length(picture.Cols)))
		return []edit.Op{stamp}, nil
	})
}

func (e *editor) readMask(ctx context.Context, path string, stretch bool) (*edit.Mask, error) {
	data, err := files.Read(path, dsl.MaxAssetBytes)
	if err != nil {
		return nil, err
	}
	values, err := maskValues(ctx, path, data, stretch)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	cols, rows := float64(values.Cols), float64(values.Rows)
	if scale := min(math.Sqrt(maxMaskSamples/(cols*rows)), edit.MaxMaskSide/max(cols, rows)); scale < 1 {
		values = shrunk(values, max(2, int(cols*scale)), max(2, int(rows*scale)))
		log := e.logger()
		log.Warn().Msgf("%s is %v × %v, and is sent as %d × %d", path, cols, rows, values.Cols, values.Rows)
	}
	return edit.NewMask(values.Cols, values.Rows, values.Values)
}

func maskValues(ctx context.Context, path string, data []byte, stretch bool) (field.Raster[uint16], error) {
	options := dem.Options{Format: rawFormatOf(path), Mask: true}
	read := func() (field.Raster[int32], error) { return dem.Decode(ctx, &stage.Env{Workers: 1}, data, options) }
	shares, err := read()
	// Values from 0 to 1 keep more of their precision as shares than they would as millimetres.
	if err != nil || slices.Min(shares.Values) < 0 || slices.Max(shares.Values) > int32(fixed.One) {
		options.Mask = false
		if shares, err = read(); err == nil && !stretch {
			err = errors.New("its values are not all from 0 to 1; for a mask of real heights, give --stretch")
		}
	}
	if err != nil {
		return field.Raster[uint16]{}, err
	}
	low, high := int64(0), int64(fixed.One)
	if stretch {
		low, high = int64(slices.Min(shares.Values)), int64(slices.Max(shares.Values))
	}
	values := field.Raster[uint16]{Grid: shares.Grid, Values: make([]uint16, len(shares.Values))}
	for i, share := range shares.Values {
		values.Values[i] = uint16(fixed.RoundDiv((int64(share)-low)*math.MaxUint16, max(high-low, 1)))
	}
	return values, nil
}

func shrunk(values field.Raster[uint16], cols, rows int) field.Raster[uint16] {
	from, to := image.NewGray16(image.Rect(0, 0, values.Cols, values.Rows)), image.NewGray16(image.Rect(0, 0, cols, rows))
	for i, v := range values.Values {
		from.SetGray16(i%values.Cols, i/values.Cols, color.Gray16{Y: v})
	}
	draw.BiLinear.Scale(to, to.Rect, from, from.Rect, draw.Src, nil)
	values.Cols, values.Rows, values.Values = cols, rows, values.Values[:cols*rows]
	for i := range values.Values {
		values.Values[i] = to.Gray16At(i%cols, i/cols).Y
	}
	return values
}
