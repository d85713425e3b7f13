package measure

import (
	"context"
	"math/big"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/hydro"
	"github.com/pcgd/pcgd/stage"
)

const (
	// channelArea is how many samples must drain through one for it to be a channel.
	channelArea = 100
	// minChannel is how many samples of channel a concavity needs.
	minChannel = 50
)

// drainage sets the measures that come of letting water run off the edges.
func (s *scratch) drainage(ctx context.Context, workers int, heights field.Raster[int32], land *Land) error {
	g, env := heights.Grid, &stage.Env{Workers: max(workers, 1)}
	filled, directions, areas := raster(&s.filled, g), raster(&s.directions, g), raster(&s.areas, g)
	if err := hydro.Fill(ctx, env, filled, heights); err != nil {
		return err
	}
	if _, err := hydro.Route(ctx, env, directions, filled); err != nil {
		return err
	}
	if err := hydro.Accumulate(ctx, env, areas, directions); err != nil {
		return err
	}
	relief, flooded := int64(slices.Max(heights.Values))-int64(slices.Min(heights.Values)), int64(0)
	for i, h := range heights.Values {
		if 1000*(int64(filled.Values[i])-int64(h)) > relief {
			flooded++
		}
	}
	land.ClosedBasins, land.Concavity = share(flooded, int64(g.Len())), concavity(heights, filled, areas)
	return nil
}

// concavity fits log slope to log area by least squares, over channels that are dry and not level.
func concavity(heights, filled, areas field.Raster[int32]) fixed.Ratio {
	// The logarithms are below 2²¹ and there are fewer than 2²¹ of them, so the sums fit.
	var n, sumX, sumY, sumXX, sumXY int64
	f, cols := filled.Values, heights.Cols
	for row := 1; row < heights.Rows-1; row++ {
		for i := row*cols + 1; i < (row+1)*cols-1; i++ {
			if areas.Values[i] < channelArea || f[i] != heights.Values[i] {
				continue
			}
			straight := int64(f[i]) - int64(min(f[i-1], f[i+1], f[i-cols], f[i+cols]))
			diagonal := int64(f[i]) - int64(min(f[i-cols-1], f[i-cols+1], f[i+cols-1], f[i+cols+1]))
			if straight <= 0 && diagonal <= 0 {
				continue
			}
			const logRoot2 = 1 << (fixed.LogBits - 1)
			x, y := fixed.Log2(int64(areas.Values[i])), int64(-logRoot2)
			if straight > 0 {
				y = fixed.Log2(straight)
			}
			if diagonal > 0 {
				y = max(y, fixed.Log2(diagonal)-logRoot2)
			}
			n, sumX, sumY, sumXX, sumXY = n+1, sumX+x, sumY+y, sumXX+x*x, sumXY+x*y
		}
	}
	cross := func(a, b, c, d int64) *big.Int {
		left := new(big.Int).Mul(big.NewInt(a), big.NewInt(b))
		return left.Sub(left, new(big.Int).Mul(big.NewInt(c), big.NewInt(d)))
	}
	variance := cross(n, sumXX, sumX, sumX)
	if n < minChannel || variance.Sign() == 0 {
		return 0
	}
	theta, _ := fixed.Round(new(big.Rat).SetFrac(cross(sumX, sumY, n, sumXY), variance), int64(fixed.One))
	return fixed.Ratio(theta)
}
