package noise

import (
	"cmp"
	"context"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/stage"
)

// Between two lattice lines, an octave is a sum of four functions of x, each weighted by
// a function of z. The four are computed once for each line, so a row of samples is only
// a weighted sum of stored rows, whatever the wavelength, and is rounded once.

// A block is narrow enough for the stored rows to stay in the processor's cache.
const (
	blockCols = 512
	blockRows = 256
)

// layer is an octave, with the place of every column and row of the window.
type layer struct {
	Octave
	cols, rows []place
}

// Sum writes the octaves, added to ground unless that is nil, saturating at field.MaxHeight.
func Sum(ctx context.Context, env *stage.Env, dst field.Raster[int32], ground []int32, octaves []Octave) error {
	layers := make([]layer, len(octaves))
	for i, o := range octaves {
		x, z := offset(env.Random, o)
		cols, errX := places(dst.X+x, dst.Spacing, dst.Cols, o.Wavelength)
		rows, errZ := places(dst.Z+z, dst.Spacing, dst.Rows, o.Wavelength)
		if errX != nil || errZ != nil {
			return cmp.Or(errX, errZ)
		}
		layers[i] = layer{o, cols, rows}
	}
	across, down := (dst.Cols+blockCols-1)/blockCols, (dst.Rows+blockRows-1)/blockRows
	workers := make([]*worker, max(env.Workers, 1))
	return env.Parallel(ctx, across*down, func(w, block int) error {
		if workers[w] == nil {
			workers[w] = newWorker(env.Random, layers)
		}
		workers[w].block(dst, ground, block%across*blockCols, block/across*blockRows)
		return nil
	})
}

// worker holds, for each layer, the two stored rows of its northern line and of its southern.
type worker struct {
	random  fixed.Stream
	layers  []layer
	stored  [][]int32
	weights []int32
}

func newWorker(random fixed.Stream, layers []layer) *worker {
	const padding = 16 // keeps the rows out of each other's cache sets
	terms := 4 * len(layers)
	w := &worker{random, layers, make([][]int32, terms, terms+1), make([]int32, terms+1)}
	memory := make([]int32, terms*(blockCols+padding))
	for i := range w.stored {
		w.stored[i] = memory[i*(blockCols+padding):][:blockCols]
	}
	w.weights[terms] = 1 << sumBits // the ground's
	return w
}

func (w *worker) block(dst field.Raster[int32], ground []int32, firstCol, firstRow int) {
	endCol := min(firstCol+blockCols, dst.Cols)
	for row := firstRow; row < min(firstRow+blockRows, dst.Rows); row++ {
		for i := range w.layers {
			l, stored := &w.layers[i], w.stored[4*i:4*i+4]
			p, cols := l.rows[row], l.cols[firstCol:endCol]
			if row == firstRow || p.cell != l.rows[row-1].cell {
				if row != firstRow && p.cell == l.rows[row-1].cell+1 {
					stored[0], stored[1], stored[2], stored[3] = stored[2], stored[3], stored[0], stored[1]
				} else {
					w.line(stored[0], stored[1], cols, p.cell, l.Event)
				}
				w.line(stored[2], stored[3], cols, p.cell+1, l.Event)
			}
			for k, share := range [4]int32{unit - p.fade, p.near, p.fade, p.far} {
				w.weights[4*i+k] = int32(fixed.RoundShift(l.Amplitude*int64(share), unitBits))
			}
		}
		terms := w.stored
		if ground != nil {
			terms = append(terms, ground[row*dst.Cols+firstCol:])
		}
		simd.WeightedSum(dst.Row(row)[firstCol:endCol], terms, w.weights, sumBits, -field.MaxHeight, field.MaxHeight)
	}
}

// line stores the noise's value along one lattice line, and its slope toward the south.
func (w *worker) line(value, slope []int32, cols []place, z int32, event uint32) {
	const shift = gradientBits + unitBits - lineBits
	value, slope = value[:len(cols)], slope[:len(cols)]
	cell := cols[0].cell
	west, east := gradientAt(w.random, cell, z, event), gradientAt(w.random, cell+1, z, event)
	for i, p := range cols {
		if p.cell != cell {
			if west = east; p.cell != cell+1 {
				west = gradientAt(w.random, p.cell, z, event)
			}
			cell, east = p.cell, gradientAt(w.random, p.cell+1, z, event)
		}
		value[i] = int32(fixed.RoundShift(int64(west.x)*int64(p.near)+int64(east.x)*int64(p.far), shift))
		slope[i] = int32(fixed.RoundShift(int64(west.z)*int64(unit-p.fade)+int64(east.z)*int64(p.fade), shift))
	}
}
