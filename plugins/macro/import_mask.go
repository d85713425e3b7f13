package macro

import (
	"context"
	"errors"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/dem"
	"github.com/pcgd/pcgd/stage"
)

var importMaskV1 = stage.Define[importMaskStage](stage.Info{
	Name: "import_mask", Version: 1, Scratch: 8,
	Doc: "Reads a mask from a file, and lays it over the domain as macro/import@1 does. Unsigned codes run from 0 at black to 1 at white, " +
		"and other values count as they are. A void counts as the value 0.",
})

type importMaskStage struct {
	File      stage.Asset     `param:"path" doc:"The file. Its content enters the digests, and its path does not."`
	Format    string          `param:"format" default:"auto" choices:"auto asc png r16 r32 geotiff exr npy" infer:"path \\.(r16|raw)$=r16 \\.(r32|f32)$=r32" doc:"With auto, the content decides, and a file with no header is taken for R16. A name that ends in .r32 or .f32 sets r32."`
	Levels    [2]fixed.Ratio  `param:"levels" default:"[0, 1]" min:"-1000" max:"1000" doc:"The values at which the mask is 0 and 1. Swap them to turn it over."`
	Size      [2]int          `param:"size" default:"[0, 0]" min:"0" max:"32768" doc:"Columns and rows of a file with no header."`
	ByteOrder string          `param:"byte_order" default:"auto" choices:"auto little big" doc:"Of a file with no header. Auto is little."`
	Channel   string          `param:"channel" default:"" doc:"R, G, B or A in a PNG, a channel's name in an EXR, or a band's number in a TIFF."`
	NoData    string          `param:"nodata" default:"" doc:"The value that marks a void, in quotes, in place of the one that the file declares."`
	Crop      [4]int          `param:"crop" default:"[0, 0, 0, 0]" min:"0" max:"32768" doc:"The first column and row to keep, from 0 at the north-west, then how many columns and rows."`
	Flip      string          `param:"flip" default:"none" choices:"none east_west north_south both" doc:"Which edges change places, after the crop."`
	Rotate    fixed.Angle     `param:"rotate" default:"0" min:"-270" max:"270" doc:"A clockwise turn after the flip, by a multiple of 90."`
	Fit       string          `param:"fit" default:"auto" choices:"auto shape stretch" doc:"As in macro/import@1."`
	Cell      [2]fixed.Length `param:"cell" default:"[0, 0]" min:"0" max:"1000000" doc:"The true distance between the file's columns and between its rows, in place of what it states."`
	Mask      field.Mask      `output:"mask" doc:"The file's values."`
}

func (s *importMaskStage) options() dem.Options {
	return dem.Options{
		Mask: true, Voids: "level", Format: s.Format, Size: s.Size, ByteOrder: s.ByteOrder, Channel: s.Channel, NoData: s.NoData,
		Crop: s.Crop, Flip: s.Flip, Rotate: s.Rotate, Cell: s.Cell,
	}
}

func (s *importMaskStage) Check() error {
	if s.Levels[0] == s.Levels[1] {
		return errors.New("levels must be two different values")
	}
	return s.options().Check()
}

func (s *importMaskStage) Run(ctx context.Context, env *stage.Env) error {
	file, err := readFitted(ctx, env, s.File, s.options(), s.Fit)
	if err != nil {
		return err
	}
	values, from, span := file.Heights.Values, int64(s.Levels[0]), int64(s.Levels[1]-s.Levels[0])
	if top := fixed.Ratio(slices.Max(values)); top > 0 && top < fixed.One/16 && s.Levels == [2]fixed.Ratio{0, fixed.One} {
		env.Warnf("the file's highest value is only %v of white; if that means full strength, set levels = [0, %[1]v]", top)
	}
	env.Phase(70, 100)
	return file.maskOnto(ctx, env, s.Mask, func(i int) int32 {
		rise := (int64(values[i]) - from) * field.MaskOne
		if span < 0 {
			rise = -rise
		}
		return int32(min(max(fixed.RoundDiv(rise, max(span, -span)), 0), field.MaskOne))
	})
}
