package measure

import (
	"context"
	"slices"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// MaxSide is the most samples along an edge that are looked at. Of a larger grid, every nth is.
const MaxSide = 1300

// Land measures the shape of the ground. Level ground is all quiet, and zero in the rest.
type Land struct {
	Relief   fixed.Length `json:"relief_mm"` // from the lowest sample to the highest
	SlopeP10 fixed.Angle  `json:"slope_p10_mdeg"`
	SlopeP50 fixed.Angle  `json:"slope_p50_mdeg"`
	SlopeP90 fixed.Angle  `json:"slope_p90_mdeg"`
	SlopeP99 fixed.Angle  `json:"slope_p99_mdeg"`
	Quiet    fixed.Ratio  `json:"quiet_ppm"` // the share that is gentler than QuietSlope
	// ClosedBasins is the share that would flood deeper than a thousandth of the relief.
	ClosedBasins fixed.Ratio `json:"closed_basins_ppm"`
	// Concavity is θ in slope ∝ area^-θ along channels, or 0 if there are too few.
	Concavity fixed.Ratio `json:"concavity_ppm"`
	// GridBias is how strongly slopes face along the grid's axes or diagonals, from 0 to 1.
	GridBias fixed.Ratio `json:"grid_bias_ppm"`
}

// Landform measures any raster of heights in millimetres, the same for any number of workers.
func Landform(ctx context.Context, workers int, heights field.Raster[int32]) (Land, error) {
	return landform(ctx, workers, new(scratch), heights, func(h int32) int32 { return h })
}

// scratch is the memory that one measurement leaves for the next.
type scratch struct {
	heights, filled, areas []int32
	directions             []uint8
}

func (s *scratch) ground(ctx context.Context, workers int, w *world.World) (Land, error) {
	decoded := new([1 << 16]int32)
	for code := range decoded {
		decoded[code] = w.Height(uint16(code))
	}
	return landform(ctx, workers, s, w.Codes, func(code uint16) int32 { return decoded[code] })
}

// raster returns dirty samples for g, from memory that is kept in store.
func raster[T field.Element](store *[]T, g field.Grid) field.Raster[T] {
	*store = slices.Grow((*store)[:0], g.Len())[:g.Len()]
	return field.Raster[T]{Grid: g, Values: *store}
}

// landform takes a decode that keeps samples in order.
func landform[T int32 | uint16](ctx context.Context, workers int, s *scratch, full field.Raster[T], decode func(T) int32) (Land, error) {
	if len(full.Values) == 0 {
		return Land{}, nil
	}
	low, high := full.Values[0], full.Values[0]
	for _, v := range full.Values {
		low, high = min(low, v), max(high, v)
	}
	land := Land{Relief: fixed.Length(decode(high)) - fixed.Length(decode(low))}

	step := (max(full.Cols, full.Rows)-1)/MaxSide + 1
	g := full.Grid
	g.Cols, g.Rows, g.Spacing = (g.Cols-1)/step+1, (g.Rows-1)/step+1, g.Spacing*fixed.Length(step)
	heights, slopes := raster(&s.heights, g), new(slopeCounts)
	for row := range g.Rows {
		z := row * step
		z0, z1 := max(z-1, 0), min(z+1, full.Rows-1)
		north, here, south, out := full.Row(z0), full.Row(z), full.Row(z1), heights.Row(row)
		for col := range out {
			x := col * step
			x0, x1 := max(x-1, 0), min(x+1, full.Cols-1)
			out[col] = decode(here[x])
			// Slopes are those between the nearest samples, as a player meets them.
			slopes.add(gradient(decode(here[x0]), decode(here[x1]), x1-x0, full.Spacing), gradient(decode(north[x]), decode(south[x]), z1-z0, full.Spacing))
		}
	}
	slopes.summarise(&land, int64(g.Len()))
	if min(g.Cols, g.Rows) < 3 {
		return land, ctx.Err() // every sample is on the edge
	}
	land.GridBias = gridBias(heights)
	return land, s.drainage(ctx, workers, heights, &land)
}

func share(part, whole int64) fixed.Ratio {
	return fixed.Ratio(fixed.RoundDiv(part*int64(fixed.One), whole))
}
