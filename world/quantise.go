package world

import (
	"context"
	"math"
	"math/bits"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

// chunk is how many samples one parallel job handles.
const chunk = 1 << 17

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
		low, high := heights[start], heights[start]
		for _, h := range heights[start:end] {
			// Branches, since they are nearly always predicted and conditional moves form a chain.
			if h < low {
				low = h
			}
			if h > high {
				high = h
			}
		}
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
	span := uint64(int64(r.Max) - int64(r.Min))
	if span == 0 {
		return codes, nil
	}
	return codes, chunks(ctx, workers, len(codes.Values), func(_, start, end int) {
		quantise(codes.Values[start:end], heights.Values[start:end], r, span)
	})
}

func quantise(codes []uint16, heights []int32, r stagegraph.Range, span uint64) {
	codes = codes[:len(heights)]
	numerator := func(h int32) uint64 { return uint64(uint32(min(max(h, r.Min), r.Max)-r.Min))*65535 + span/2 }
	if span == 1 || span >= 1<<24 {
		for i, h := range heights {
			codes[i] = uint16(numerator(h) / span)
		}
		return
	}
	// Multiplying by this is exact while numerator × span stays below 2⁶⁴.
	reciprocal := math.MaxUint64/span + 1
	for i, h := range heights {
		code, _ := bits.Mul64(numerator(h), reciprocal)
		codes[i] = uint16(code)
	}
}

// Height returns the millimetres that an R16 code stands for. Queries, meshes and
// exports all use this height, never the one before quantising.
func (m *Manifest) Height(code uint16) int32 {
	span := int64(m.Range.Max) - int64(m.Range.Min)
	return int32(int64(m.Range.Min) + (int64(code)*span+32767)/65535)
}
