package noise

import (
	"cmp"
	"context"
	"math"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/stage"
)

// Between two lattice lines, an octave is a sum of four functions of x, each weighted by
// a function of z. The four are computed once for each line, so a row of samples is only
// a weighted sum of stored rows, whatever the wavelength, and is rounded once.
//
// An octave of a few metres needs only 16 bits to be right to the millimetre, and vector
// units multiply those four times as fast. Such octaves are called narrow.

// A block is small enough for the stored rows to stay in the processor's cache.
const (
	blockCols = 2112
	blockRows = 256
)

// narrowBits is the fraction bits of a narrow octave's stored rows.
const narrowBits = 15

// layer is an octave, with the place of every column and row of the window.
type layer struct {
	Octave
	cols, rows []place
}

// split returns how many octaves come before the narrow ones, and the fraction bits, at
// least 1, with which the weights of those fit in 16 bits and their sum in 32.
func split(octaves []Octave) (wide int, weightBits uint) {
	var largest, total int64
	fits := func(largest, total int64, bits uint) bool {
		return largest<<bits>>amplitudeBits < math.MaxInt16 && total<<bits>>amplitudeBits < 1<<(32-narrowBits)-64
	}
	for wide = len(octaves); wide > 0; wide-- {
		a := octaves[wide-1].Amplitude
		if !fits(max(largest, a), total+a, 1) {
			break
		}
		largest, total = max(largest, a), total+a
	}
	for weightBits = 1; weightBits < sumBits-narrowBits && fits(largest, total, weightBits+1); {
		weightBits++
	}
	return wide, weightBits
}

// Sum writes the octaves, added to ground unless that is nil, saturating at field.MaxHeight.
func Sum(ctx context.Context, env *stage.Env, dst field.Raster[int32], ground []int32, octaves []Octave) error {
	return walk(ctx, env, dst.Grid, [][]Octave{octaves}, func(w []*worker, _ [][]int32, at Span, first bool) {
		w[0].row(Cut(at, dst.Values), Cut(at, ground), at, first)
	})
}

// Span is a run of samples in one row of a grid.
type Span struct {
	field.Sample     // the first
	Index, Len   int // in the grid's values
}

// Cut returns a span of a raster's values, or nil if there are none.
func Cut[T any](at Span, values []T) []T {
	if values == nil {
		return nil
	}
	return values[at.Index:][:at.Len]
}

// Each calls do, in parallel, on spans that cover a grid, with the sum of each series there.
// It is for stages that shape noise further, and saves them a raster. do may change the sums.
func Each(ctx context.Context, env *stage.Env, g field.Grid, series [][]Octave, do func(at Span, sums [][]int32)) error {
	return walk(ctx, env, g, series, func(workers []*worker, sums [][]int32, at Span, first bool) {
		for i, w := range workers {
			sums[i] = sums[i][:at.Len]
			w.row(sums[i], nil, at, first)
		}
		do(at, sums)
	})
}

// walk visits the rows of each block from north to south, with a worker and a spare row for each series.
func walk(ctx context.Context, env *stage.Env, g field.Grid, series [][]Octave, do func(w []*worker, spare [][]int32, at Span, first bool)) error {
	layers := make([][]layer, len(series))
	for i, octaves := range series {
		for _, o := range octaves {
			x, z := offset(env.Random, o)
			cols, errX := places(g.X+x+o.Shift[0], g.Spacing, g.Cols, o.Wavelength)
			rows, errZ := places(g.Z+z+o.Shift[1], g.Spacing, g.Rows, o.Wavelength)
			if errX != nil || errZ != nil {
				return cmp.Or(errX, errZ)
			}
			layers[i] = append(layers[i], layer{o, cols, rows})
		}
	}
	across, down := (g.Cols+blockCols-1)/blockCols, (g.Rows+blockRows-1)/blockRows
	workers, spare := make([][]*worker, max(env.Workers, 1)), make([][][]int32, max(env.Workers, 1))
	return env.Parallel(ctx, across*down, func(w, block int) error {
		if workers[w] == nil {
			spare[w] = rowsOf[int32](len(series))
			for i, octaves := range series {
				wide, weightBits := split(octaves)
				workers[w] = append(workers[w], newWorker(env.Random, layers[i], wide, weightBits))
			}
		}
		col, first := block%across*blockCols, block/across*blockRows
		for row := first; row < min(first+blockRows, g.Rows) && ctx.Err() == nil; row++ {
			do(workers[w], spare[w], Span{field.Sample{Col: col, Row: row}, row*g.Cols + col, min(blockCols, g.Cols-col)}, row == first)
		}
		return nil
	})
}

// worker holds, for each layer, the value and the slope along its northern line and its southern.
type worker struct {
	random     fixed.Stream
	layers     []layer
	wide       int
	weightBits uint
	// stored has four rows for each wide layer, then the sum of the narrow ones, then room for the ground.
	stored      [][]int32
	weights     []int32
	pairs       [][][2]int16 // two rows for each narrow layer
	pairWeights [][2]int16
}

func newWorker(random fixed.Stream, layers []layer, wide int, weightBits uint) *worker {
	w := &worker{random: random, layers: layers, wide: wide, weightBits: weightBits}
	w.stored, w.pairs = rowsOf[int32](4*wide+1), rowsOf[[2]int16](2*(len(layers)-wide))
	w.weights = append(make([]int32, 4*wide), 1<<(sumBits-narrowBits-weightBits), 1<<sumBits)
	w.pairWeights = make([][2]int16, len(w.pairs))
	return w
}

func rowsOf[T any](n int) [][]T {
	rows, memory := make([][]T, n, n+1), make([]T, n*blockCols)
	for i := range rows {
		rows[i] = memory[i*blockCols:][:blockCols]
	}
	return rows
}

// row writes a span, which unless it is the first lies just south of the last one.
func (w *worker) row(dst, ground []int32, at Span, first bool) {
	for i := range w.layers {
		l := &w.layers[i]
		p, cols := l.rows[at.Row], l.cols[at.Col:][:at.Len]
		if first || p.cell != l.rows[at.Row-1].cell {
			if first || p.cell != l.rows[at.Row-1].cell+1 {
				w.advance(i, cols, p.cell)
			}
			w.advance(i, cols, p.cell+1)
		}
		for k, share := range [4]int32{unit - p.fade, p.near, p.fade, p.far} {
			if weight := l.Amplitude * int64(share); i < w.wide {
				w.weights[4*i+k] = int32(fixed.RoundShift(weight, unitBits))
			} else {
				w.pairWeights[2*(i-w.wide)+k/2][k%2] = int16(fixed.RoundShift(weight, unitBits+amplitudeBits-w.weightBits))
			}
		}
	}
	simd.PairSum(w.stored[4*w.wide][:at.Len], w.pairs, w.pairWeights)
	terms := w.stored
	if ground != nil {
		terms = append(terms, ground)
	}
	simd.WeightedSum(dst, terms, w.weights, sumBits, -field.MaxHeight, field.MaxHeight)
}

// advance makes a layer's southern line its northern one, and stores lattice line z as the southern.
func (w *worker) advance(i int, cols []place, z int32) {
	line := lineOf{random: w.random, z: z, event: w.layers[i].Event}
	if i >= w.wide {
		s := w.pairs[2*(i-w.wide):]
		s[0], s[1] = s[1], s[0]
		for pairs := s[1]; len(cols) > 0; {
			n := min(int(cols[0].run), len(cols))
			storeNarrow(pairs, cols[:n], line.at(cols[0].cell), line.at(cols[0].cell+1))
			pairs, cols = pairs[n:], cols[n:]
		}
		return
	}
	s := w.stored[4*i:]
	s[0], s[1], s[2], s[3] = s[2], s[3], s[0], s[1]
	var west, east gradient
	for col := range cols {
		if col == 0 || cols[col-1].run == 1 {
			west, east = line.at(cols[col].cell), line.at(cols[col].cell+1)
		}
		value, slope := cols[col].along(west, east)
		s[2][col], s[3][col] = int32(fixed.RoundShift(value, alongBits-lineBits)), int32(fixed.RoundShift(slope, alongBits-lineBits))
	}
}

// storeNarrow does the columns of one cell.
//
//go:noinline
func storeNarrow(pairs [][2]int16, cols []place, west, east gradient) {
	const shift = alongBits - narrowBits
	pairs = pairs[:len(cols)]
	for i := range cols {
		value, slope := cols[i].along(west, east)
		pairs[i] = [2]int16{int16((value + 1<<(shift-1)) >> shift), int16((slope + 1<<(shift-1)) >> shift)}
	}
}
