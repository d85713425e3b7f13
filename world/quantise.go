package world

import (
	"context"
	"math"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/internal/sysmem"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// chunk is how many samples one parallel job handles: a huge page of codes, so that two workers seldom fault in the same.
const chunk = 1 << 20

func chunks(ctx context.Context, workers, samples int, do func(job, start, end int)) error {
	return stage.Parallel(ctx, workers, (samples+chunk-1)/chunk, func(_, job int) error {
		do(job, job*chunk, min((job+1)*chunk, samples))
		return nil
	})
}

// RangeOf returns the lowest and the highest of some heights.
func RangeOf(ctx context.Context, workers int, heights []int32) (stagegraph.Range, error) {
	parts := make([]stagegraph.Range, (len(heights)+chunk-1)/chunk)
	err := chunks(ctx, workers, len(heights), func(job, start, end int) {
		low, high := simd.Extremes(heights[start:end])
		parts[job] = stagegraph.Range{Min: low, Max: high}
	})
	all := stagegraph.Range{Min: math.MaxInt32, Max: math.MinInt32}
	for _, r := range parts {
		all = stagegraph.Range{Min: min(all.Min, r.Min), Max: max(all.Max, r.Max)}
	}
	return all, err
}

// Quantise returns the R16 code of each height: with h clamped to r,
// ⌊((h − min) × 65535 + span/2) / span⌋, or 0 where the span is 0.
func Quantise(ctx context.Context, workers int, heights field.Raster[int32], r stagegraph.Range) (field.Raster[uint16], error) {
	codes := field.Raster[uint16]{Grid: heights.Grid, Values: make([]uint16, len(heights.Values))}
	if r.Min == r.Max {
		return codes, nil
	}
	sysmem.UseHugePages(field.Bytes(codes.Values))
	return codes, chunks(ctx, workers, len(codes.Values), func(_, start, end int) {
		simd.Quantise(codes.Values[start:end], heights.Values[start:end], r.Min, r.Max)
	})
}

// Height returns the millimetres that an R16 code stands for. Queries, meshes and
// exports all use this height, never the one before quantising.
func (m *Manifest) Height(code uint16) int32 {
	span := int64(m.Range.Max) - int64(m.Range.Min)
	return int32(int64(m.Range.Min) + (int64(code)*span+32767)/65535)
}
