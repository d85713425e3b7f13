// Package hydro fills depressions, routes flow and accumulates it, exactly and on any
// number of workers. Each sample has eight neighbours. Every sample on the grid's edge is
// an outlet, unless a function is given a mask of outlets.
package hydro

import (
	"context"
	"math"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
)

// bandRows is few enough for a band's heights and labels to stay in cache.
const bandRows = 32

// outlet is the basin of all that descends to an edge.
const outlet = 0

// band is a range of rows whose basins are found without looking beyond it. Cutting a
// basin in two changes nothing: the parts are joined again by the pass between them.
type band struct {
	first, end int   // rows
	pits       int32 // basins other than the outlet, numbered from 1
	before     int32 // pits in the bands above
	passes     []pass
}

// global turns one of the band's basins into a number that is unique in the grid.
func (b *band) global(basin int32) int32 {
	if basin == outlet {
		return outlet
	}
	return b.before + basin
}

// Fill raises each depression of src to its spill level. It labels basins by descent, keeps
// the lowest pass between each pair and joins them from the lowest pass up, after Cordonnier,
// Bovy and Braun, "A versatile, linear complexity algorithm for flow routing in
// topographies with depressions" (2019). dst holds the labels meanwhile.
func Fill(ctx context.Context, env *stage.Env, dst, src field.Raster[int32]) error {
	return fill(ctx, env, dst, src, nil)
}

// fill takes a mask of further outlets, which may be nil.
func fill(ctx context.Context, env *stage.Env, dst, src field.Raster[int32], outlets []uint16) error {
	bands := make([]band, (src.Rows+bandRows-1)/bandRows)
	finders := make([]passFinder, max(env.Workers, 1))
	env.Phase(0, 70)
	err := env.Parallel(ctx, len(bands), func(worker, i int) error {
		b := &bands[i]
		b.first, b.end = i*bandRows, min((i+1)*bandRows, src.Rows)
		b.label(dst, src, outlets)
		b.passes = finders[worker].within(b, dst, src)
		return nil
	})
	if err != nil {
		return err
	}
	for i := 1; i < len(bands); i++ {
		bands[i].before = bands[i-1].before + bands[i-1].pits
	}
	lists := make([][]pass, 2*len(bands))
	env.Phase(70, 75)
	err = env.Parallel(ctx, len(bands), func(worker, i int) error {
		b := &bands[i]
		for k, p := range b.passes {
			b.passes[k].a, b.passes[k].b = b.global(p.a), b.global(p.b)
		}
		if lists[2*i] = b.passes; i > 0 {
			lists[2*i+1] = finders[worker].between(&bands[i-1], b, dst, src)
		}
		return nil
	})
	if err != nil {
		return err
	}
	last := &bands[len(bands)-1]
	spill, err := spillLevels(ctx, lists, int(last.before+last.pits)+1)
	if err != nil {
		return err
	}
	env.Phase(85, 100)
	return env.Parallel(ctx, len(bands), func(_, i int) error {
		b := &bands[i]
		levels := append([]int32{math.MinInt32}, spill[b.before+1:][:b.pits]...)
		out := dst.Values[b.first*dst.Cols : b.end*dst.Cols]
		for j, h := range src.Values[b.first*dst.Cols:][:len(out)] {
			out[j] = max(h, levels[^out[j]])
		}
		return nil
	})
}

// label writes the complement of each sample's basin.
func (b *band) label(dst, src field.Raster[int32], outlets []uint16) {
	cols := src.Cols
	labels := dst.Values[b.first*cols : b.end*cols]
	for row := b.first; row < b.end; row++ {
		out := dst.Row(row)
		if row == 0 || row == src.Rows-1 {
			for i := range out {
				out[i] = ^outlet
			}
			continue
		}
		b.descend(out, src, row)
	}
	if outlets != nil {
		for i, v := range outlets[b.first*cols : b.end*cols] {
			if v >= Open {
				labels[i] = ^outlet
			}
		}
	}
	// A sample holds the index of the next one down, until the walk from it finds a label.
	for i, next := range labels {
		if next < 0 {
			continue
		}
		label := labels[next]
		if label >= 0 {
			for label >= 0 {
				label = labels[label]
			}
			for next >= 0 {
				labels[next], next = label, labels[next]
			}
		}
		labels[i] = label
	}
}

// descend points each sample of a row at the lowest of itself and its neighbours in the
// band. Ties go to the first in row order, which makes the order total and so the
// pointers free of cycles. A sample that is its own lowest starts a basin.
func (b *band) descend(out []int32, src field.Raster[int32], row int) {
	// A key is a height and then, in the low 4 bits, a place in the 3 × 3 block.
	const self = 4
	cols := int32(src.Cols)
	steps := [16]int32{-cols - 1, -cols, -cols + 1, -1, 0, 1, cols - 1, cols, cols + 1}
	middle := src.Row(row)[:len(out)]
	above, aboveCode, below, belowCode := middle, int64(3), middle, int64(3)
	if row > b.first {
		above, aboveCode = src.Row(row - 1)[:len(out)], 0
	}
	if row < b.end-1 {
		below, belowCode = src.Row(row + 1)[:len(out)], 6
	}
	column := func(i int) int64 {
		return min(int64(above[i])<<4|aboveCode, int64(middle[i])<<4|3, int64(below[i])<<4|belowCode)
	}
	start := int32(row-b.first) * cols
	west, here := column(0), column(1)
	for i := 2; i < len(out); i++ {
		east := column(i)
		code := min(west, here+1, east+2) & 15
		next := start + int32(i-1) + steps[code]
		if code == self {
			b.pits++
			next = ^b.pits
		}
		out[i-1], west, here = next, here, east
	}
	out[0], out[len(out)-1] = ^outlet, ^outlet
}
