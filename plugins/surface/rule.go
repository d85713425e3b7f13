package surface

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/stage"
)

// band is 1 between two limits, and fades to 0 across each of them.
type band struct {
	rise, fall kernel.Ramp
	open       bool // it is 1 everywhere
}

// beyond is past every height and slope.
const beyond = 1 << 39

// heightBand is half at each limit. A limit at the bound of heights is no limit.
func heightBand(limits [2]fixed.Length, fade fixed.Length) (band, error) {
	if limits[0] > limits[1] {
		return band{}, errors.New("height must be [lowest, highest]; swap them")
	}
	b := band{rise: kernel.NewRamp[int64](-beyond, -beyond), fall: kernel.NewRamp[int64](beyond, beyond-1)}
	if limits[0] > -field.MaxHeight {
		b.rise = kernel.NewRamp(limits[0]-fade/2-1, limits[0]+fade/2)
	}
	if limits[1] < field.MaxHeight {
		b.fall = kernel.NewRamp(limits[1]+fade/2+1, limits[1]-fade/2)
	}
	b.open = limits == [2]fixed.Length{-field.MaxHeight, field.MaxHeight}
	return b, nil
}

// slopeBand takes slopes, not angles. 0° and 90° are no limit, and no fade passes them.
func slopeBand(limits [2]fixed.Angle, fade fixed.Angle) (band, error) {
	const upright = 90 * fixed.Degree
	if limits[0] > limits[1] {
		return band{}, errors.New("slope must be [gentlest, steepest]; swap them")
	}
	b := band{rise: kernel.NewRamp[int64](-beyond, -beyond), fall: kernel.NewRamp[int64](beyond, beyond-1)}
	if low := limits[0]; low > 0 {
		half := min(fade/2, low, upright-low)
		b.rise = kernel.NewRamp(fixed.Tan(low-half), fixed.Tan(low+half))
	}
	if high := limits[1]; high < upright {
		half := min(fade/2, high, upright-high)
		b.fall = kernel.NewRamp(fixed.Tan(high+half)+1, fixed.Tan(high-half))
	}
	b.open = limits == [2]fixed.Angle{0, upright}
	return b, nil
}

func (b *band) at(x int64) uint16 { return kernel.Smooth(min(b.rise.Linear(x), b.fall.Linear(x))) }

// maskRamp stretches the part of a mask that lies between two of its values.
func maskRamp(limits [2]fixed.Ratio) kernel.Ramp {
	return kernel.NewRamp(int64(kernel.MaskOf(limits[0])), int64(kernel.MaskOf(limits[1])))
}

// patchNoise fills dst with the noise of a table's row. It leaves out octaves that the grid cannot show.
func patchNoise(ctx context.Context, env *stage.Env, dst field.Raster[int32], id uint32, wavelength fixed.Length, count int) error {
	const gain, lacunarity = 650_000, 2_300_000
	octaves := noise.Octaves(1<<simd.PatchBits, wavelength, count, gain, lacunarity)
	for len(octaves) > 1 && octaves[len(octaves)-1].Wavelength < 3*dst.Spacing {
		octaves = octaves[:len(octaves)-1]
	}
	return noise.Sum(ctx, env, dst, nil, noise.Channel(int(id), octaves))
}

// maxRowID bounds the id of a material or a species, which is part of labels, addresses and instances' ids.
const maxRowID = 1<<15 - 1

// checkRow returns a row's colour as 0xRRGGBB.
func checkRow(id uint32, colour string) (int64, error) {
	if id > maxRowID {
		return 0, fmt.Errorf("its id is too large; use %d at most", maxRowID)
	}
	digits, hash := strings.CutPrefix(colour, "#")
	rgb, err := strconv.ParseUint(digits, 16, 24)
	if !hash || len(digits) != 6 || err != nil {
		return 0, fmt.Errorf("colour is %q; write # and six hexadecimal digits, such as \"#5a7a3c\"", colour)
	}
	return int64(rgb), nil
}
