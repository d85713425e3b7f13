package macro

import (
	"context"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/dem"
	"github.com/pcgd/pcgd/internal/resample"
	"github.com/pcgd/pcgd/stage"
)

var importV1 = stage.Define[importStage](stage.Info{
	Name: "import", Version: 1, Scratch: 4,
	Doc: "Reads an elevation file: SRTM .hgt, Esri .asc, raw R16 or 16-bit greyscale PNG. Where the domain has the file's own size, " +
		"samples are copied one to one; otherwise the file is stretched corner to corner with a cubic filter. " +
		"A void takes the height of the nearest real sample, with a warning.",
})

type importStage struct {
	File   stage.Asset     `param:"path" doc:"The file. Its content enters the digests, and its path does not."`
	Format string          `param:"format" default:"auto" choices:"auto hgt asc png r16" infer:"path \\.(r16|raw)$=r16" doc:"With auto, the content decides, and a file with no header is taken for .hgt. A name that ends in .r16 or .raw sets r16."`
	Range  [2]fixed.Length `param:"range" default:"[0, 0]" min:"-1000000" max:"1000000" doc:"Heights of the codes 0 and 65535 in PNG and R16, which carry no scale. Left out, they are 0 and 1000, with a warning."`
	Size   [2]int          `param:"size" default:"[0, 0]" min:"0" max:"32768" doc:"Columns and rows of a file with no header. Left out, it has the domain's size if that fits, and is otherwise square."`
	Height field.Height    `output:"height" doc:"The file's ground."`
}

func (s *importStage) Run(ctx context.Context, env *stage.Env) error {
	domain := env.Domain
	env.Phase(0, 70)
	source, err := dem.Decode(ctx, env, s.File, dem.Options{
		Format: s.Format, Range: s.Range, Size: s.Size, Expected: [2]int{domain.Cols, domain.Rows},
	})
	if err != nil {
		return err
	}
	wide, tall := int64(source.Cols-1)*int64(domain.Rows-1), int64(source.Rows-1)*int64(domain.Cols-1)
	if 100*max(wide, tall) > 101*min(wide, tall) {
		env.Warnf("the file's %d × %d samples are stretched out of shape over the domain's %d × %d; give domain.samples the file's proportions",
			source.Cols, source.Rows, domain.Cols, domain.Rows)
	}
	axis := func(start fixed.Length, from, to int) resample.Axis {
		return resample.Axis{
			Offset: int64(start/domain.Spacing) * int64(from-1),
			Num:    int64(s.Height.Spacing/domain.Spacing) * int64(from-1),
			Den:    int64(to - 1),
		}
	}
	env.Phase(70, 100)
	// The filter overshoots beside a step, such as a coast; no height may leave the file's range.
	return resample.Heights(ctx, env, s.Height.Raster, source,
		axis(s.Height.X-domain.X, source.Cols, domain.Cols), axis(s.Height.Z-domain.Z, source.Rows, domain.Rows),
		slices.Min(source.Values), slices.Max(source.Values))
}
