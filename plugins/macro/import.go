package macro

import (
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/dem"
	"github.com/pcgd/pcgd/stage"
)

var importV1 = stage.Define[importStage](stage.Info{
	Name: "import", Version: 1, Scratch: 8,
	Doc: "Reads an elevation file: GeoTIFF, SRTM .hgt, Esri .asc, greyscale PNG, Terrain-RGB, Terrarium, R16, R32, EXR or .npy, or a zip archive of one. " +
		"Where the domain has the file's own size, samples are copied one to one; otherwise they are resampled with a cubic filter. " +
		"Voids are filled, with a warning.",
})

type importStage struct {
	File       stage.Asset     `param:"path" doc:"The file. Its content enters the digests, and its path does not."`
	Format     string          `param:"format" default:"auto" choices:"auto hgt asc png r16 r32 geotiff exr npy terrain_rgb terrarium" infer:"path \\.(r16|raw)$=r16 \\.(r32|f32)$=r32" doc:"With auto, the content decides, and a file with no header is taken for .hgt. A name that ends in .r16 or .raw sets r16, and one in .r32 or .f32 sets r32."`
	Range      [2]fixed.Length `param:"range" default:"[0, 0]" min:"-1000000" max:"1000000" doc:"Heights of the lowest and highest unsigned code, or of the floats 0 and 1. Left out, PNG and R16 span 0 to 1000, with a warning, and the rest hold heights."`
	Size       [2]int          `param:"size" default:"[0, 0]" min:"0" max:"32768" doc:"Columns and rows of a file with no header. Left out, it has the domain's size if that fits, and is otherwise square."`
	ByteOrder  string          `param:"byte_order" default:"auto" choices:"auto little big" doc:"Of a file with no header. With auto, .hgt is big-endian, and R16 and R32 are little-endian."`
	Channel    string          `param:"channel" default:"" doc:"R, G, B or A in a PNG, a channel's name in an EXR, or a band's number in a TIFF."`
	Units      string          `param:"units" default:"auto" choices:"auto metres decimetres centimetres millimetres feet us_feet" doc:"Of the file's values. With auto, those that a GeoTIFF states, or else metres."`
	NoData     string          `param:"nodata" default:"" doc:"The value that marks a void, in quotes, in place of the one that the file declares."`
	Crop       [4]int          `param:"crop" default:"[0, 0, 0, 0]" min:"0" max:"32768" doc:"The first column and row to keep, from 0 at the north-west, then how many columns and rows."`
	Flip       string          `param:"flip" default:"none" choices:"none east_west north_south both" doc:"Which edges change places, after the crop."`
	Rotate     fixed.Angle     `param:"rotate" default:"0" min:"-270" max:"270" doc:"A clockwise turn after the flip, by a multiple of 90."`
	Rescale    [2]fixed.Length `param:"rescale" default:"[0, 0]" min:"-1000000" max:"1000000" doc:"New heights for the lowest and highest real samples within the crop."`
	Offset     fixed.Length    `param:"offset" default:"0" min:"-1000000" max:"1000000" doc:"Added last to every real height, as to change the datum."`
	Voids      string          `param:"voids" default:"nearest" choices:"nearest smooth lowest level error" doc:"A void takes the nearest real height, a line between those around it, the lowest, or void_height; or it fails the build."`
	VoidHeight fixed.Length    `param:"void_height" default:"0" min:"-1000000" max:"1000000" doc:"The height of voids with the policy level."`
	Fit        string          `param:"fit" default:"auto" choices:"auto shape stretch" doc:"With shape, the land keeps its true proportions and what overhangs the domain is cut off. With stretch, corners go to corners. Auto is shape where a GeoTIFF, cell or latitude gives the cells and the domain has not the file's own size."`
	Cell       [2]fixed.Length `param:"cell" default:"[0, 0]" min:"0" max:"1000000" doc:"The true distance between the file's columns and between its rows, in place of what it states."`
	Latitude   string          `param:"latitude" default:"" doc:"The start of an .hgt tile's name, such as N44, which gives its cells. pcgd init --from fills it in."`
	Height     field.Height    `output:"height" doc:"The file's ground."`
	Real       field.Mask      `output:"real,optional" doc:"1 where the file has data, and 0 over its voids."`
}

func (s *importStage) options() dem.Options {
	return dem.Options{
		Format: s.Format, Range: s.Range, Size: s.Size, ByteOrder: s.ByteOrder, Channel: s.Channel, Units: s.Units, NoData: s.NoData,
		Crop: s.Crop, Flip: s.Flip, Rotate: s.Rotate, Rescale: s.Rescale, Offset: s.Offset, Voids: s.Voids, VoidHeight: s.VoidHeight,
		Cell: s.Cell, Latitude: s.Latitude,
	}
}

func (s *importStage) Check() error { return s.options().Check() }

func (s *importStage) Run(ctx context.Context, env *stage.Env) error {
	file, err := readFitted(ctx, env, s.File, s.options(), s.Fit)
	if err != nil {
		return err
	}
	env.Phase(70, 90)
	if err := file.onto(ctx, env, s.Height.Raster); err != nil || len(s.Real.Values) == 0 {
		return err
	}
	env.Phase(90, 100)
	return file.maskOnto(ctx, env, s.Real, func(i int) int32 {
		if file.Voids != nil && file.Voids[i] {
			return 0
		}
		return field.MaskOne
	})
}
