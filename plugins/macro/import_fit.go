package macro

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/dem"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/resample"
	"github.com/pcgd/pcgd/stage"
)

// wholeAxis is all of a file's width or depth.
const wholeAxis = 1 << 20

// fittedFile is a file laid over the domain.
type fittedFile struct {
	*dem.File
	shown [2]int64 // the middle part of each axis that the domain covers, out of wholeAxis
}

func readFitted(ctx context.Context, env *stage.Env, data []byte, options dem.Options, fit string) (*fittedFile, error) {
	domain := env.Domain
	options.Expected = [2]int{domain.Cols, domain.Rows}
	env.Phase(0, 70)
	file, err := dem.Read(ctx, env, data, options)
	if err != nil {
		return nil, err
	}
	f, source, cell := &fittedFile{file, [2]int64{wholeAxis, wholeAxis}}, file.Heights, file.Cell
	known := cell[0] != 0
	if !known {
		if fit == "shape" && file.Format == "hgt" {
			return nil, errors.New(`the shape of an .hgt depends on where it lies, which only its name tells; set latitude, such as "N44" for N44W072.hgt, or set cell`)
		}
		cell = [2]int64{1, 1}
	}
	// The file's width over its depth, against the domain's.
	excess := big.NewRat(cell[0]*int64(source.Cols-1), cell[1]*int64(source.Rows-1))
	excess.Mul(excess, big.NewRat(int64(domain.Rows-1), int64(domain.Cols-1)))
	long := 1
	if excess.Cmp(big.NewRat(1, 1)) > 0 {
		long = 0
		excess.Inv(excess)
	}
	shown, _ := fixed.Round(excess, wholeAxis)
	noticeable, ownSize := 101*shown < 100*wholeAxis, options.Expected == [2]int{source.Cols, source.Rows}
	stated := known && (file.Format == "geotiff" || options.Cell[0] != 0 || options.Latitude != "")
	switch {
	case fit == "shape" || fit == "auto" && stated && !ownSize:
		// Less than one sample of overhang comes of rounding the domain's size.
		if (wholeAxis-shown)*int64(options.Expected[long]-1) > wholeAxis {
			f.shown[long] = shown
		}
		if f.shown[long] < wholeAxis && noticeable {
			env.Warnf(`to keep its true shape, the file loses %d%% of its %s; give domain.samples its proportions, as pcgd init --from does, or set fit = "stretch"`,
				fixed.RoundDiv(100*(wholeAxis-shown), wholeAxis), [...]string{"width", "depth"}[long])
		}
	case fit == "auto" && noticeable:
		env.Warnf(`the file's %d × %d samples are stretched out of shape over the domain's %d × %d; give domain.samples the land's proportions, as pcgd init --from does, or set fit`,
			source.Cols, source.Rows, domain.Cols, domain.Rows)
	}
	return f, nil
}

// onto resamples the file's heights.
func (f *fittedFile) onto(ctx context.Context, env *stage.Env, out field.Raster[int32]) error {
	domain, source := env.Domain, f.Heights
	axis := func(start fixed.Length, from, to int, shown int64) resample.Axis {
		span := int64(from-1) * shown
		return resample.Axis{
			Offset: int64(start/domain.Spacing)*span + int64(from-1)*int64(to-1)*(wholeAxis-shown)/2,
			Num:    int64(out.Spacing/domain.Spacing) * span,
			Den:    int64(to-1) * wholeAxis,
		}
	}
	// The filter overshoots beside a step, such as a coast; no height may leave the file's range.
	return resample.Heights(ctx, env, out, source,
		axis(out.X-domain.X, source.Cols, domain.Cols, f.shown[0]), axis(out.Z-domain.Z, source.Rows, domain.Rows, f.shown[1]),
		slices.Min(source.Values), slices.Max(source.Values))
}

// maskOnto overwrites the file's heights with strengths, and resamples those.
func (f *fittedFile) maskOnto(ctx context.Context, env *stage.Env, out field.Mask, strength func(i int) int32) error {
	for i := range f.Heights.Values {
		f.Heights.Values[i] = strength(i)
	}
	wide := kernel.New[int32](out.Grid)
	err := f.onto(ctx, env, wide)
	for i, v := range wide.Values {
		out.Values[i] = uint16(v)
	}
	return err
}
