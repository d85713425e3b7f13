package preview

import (
	"math"

	"github.com/pcgd/pcgd/field"
)

type sample interface {
	int32 | uint16 | uint8 | float32
}

// layer is a raster that can be read anywhere. Beyond its edges it repeats them.
type layer[T sample] struct {
	frame
	perMetre float64
	values   []T
}

func newLayer[T sample](f frame, values []T) *layer[T] { return &layer[T]{f, 1 / f.step, values} }

func layerOf[T field.Element](f field.Field) *layer[T] {
	return newLayer(gridFrame(f.Grid), field.Samples[T](f.Data))
}

// cell is a place among four samples.
type cell struct {
	index int // of the north-west one
	u, v  float32
}

func split(at float64, samples int) (int, float32) {
	if at <= 0 {
		return 0, 0
	}
	if at >= float64(samples-1) {
		return samples - 2, 1
	}
	before := int(at)
	return before, float32(at - float64(before))
}

func (l *layer[T]) locate(x, z float64) cell {
	col, u := split((x-l.x)*l.perMetre, l.cols)
	row, v := split((z-l.z)*l.perMetre, l.rows)
	return cell{row*l.cols + col, u, v}
}

func (l *layer[T]) in(c cell) float32 {
	north, south := l.values[c.index:c.index+2], l.values[c.index+l.cols:c.index+l.cols+2]
	return mix(mix(float32(north[0]), float32(north[1]), c.u), mix(float32(south[0]), float32(south[1]), c.u), c.v)
}

func (l *layer[T]) at(x, z float64) float32 { return l.in(l.locate(x, z)) }

func (l *layer[T]) nearest(x, z float64) T {
	c := l.locate(x, z)
	return l.values[c.index+int(c.u+0.5)+l.cols*int(c.v+0.5)]
}

// taps are the samples that make one pixel, along one axis.
type taps struct {
	first   int
	weights []float32
}

// tapsOf averages over width samples, or where that is less than one, interpolates by the
// cubic of Mitchell and Netravali, "Reconstruction Filters in Computer Graphics", 1988.
func tapsOf(start, stride, width float64, pixels, samples int) []taps {
	all, reach := make([]taps, pixels), 2.0
	weight := func(d float64) float64 {
		if d < 1 {
			return (7*d*d*d - 12*d*d + 16.0/3) / 6
		}
		return (-7.0/3*d*d*d + 12*d*d - 20*d + 32.0/3) / 6
	}
	if width > 0.99 {
		reach = width/2 + 0.5
		weight = func(d float64) float64 { return min(reach-d, 1) }
	}
	for i := range all {
		at := min(max(start+float64(i)*stride, -0.5), float64(samples)-0.5)
		low, high := int(math.Ceil(at-reach+1e-3)), int(math.Floor(at+reach-1e-3))
		within := func(k int) int { return min(max(k, 0), samples-1) }
		t, sum := taps{within(low), make([]float32, within(high)-within(low)+1)}, float32(0)
		for k := low; k <= high; k++ {
			w := float32(weight(math.Abs(float64(k) - at)))
			t.weights[within(k)-t.first] += w
			sum += w
		}
		for k := range t.weights {
			t.weights[k] /= sum
		}
		all[i] = t
	}
	return all
}

// resampled returns a function that fills one row of a frame, given scratch as long as a row
// of the layer. Each pixel averages over share of its width. A nil layer leaves the row as it is.
func (l *layer[T]) resampled(f frame, share float64) func(row int, out, scratch []float32) {
	if l == nil {
		return func(int, []float32, []float32) {}
	}
	stride := f.step * l.perMetre
	width := max(stride*share, min(stride, 1))
	across := tapsOf((f.x-l.x)*l.perMetre, stride, width, f.cols, l.cols)
	down := tapsOf((f.z-l.z)*l.perMetre, stride, width, f.rows, l.rows)
	first, end := across[0].first, across[f.cols-1].first+len(across[f.cols-1].weights)
	if l.frame == f {
		return func(row int, out, _ []float32) {
			for i, v := range l.values[row*l.cols:][:len(out)] {
				out[i] = float32(v)
			}
		}
	}
	return func(row int, out, scratch []float32) {
		if len(down[row].weights) == 3 && stride > 3 {
			l.byThrees(out, across, down[row])
			return
		}
		sum := scratch[first:end]
		clear(sum)
		for k, w := range down[row].weights {
			addRow(sum, l.values[(down[row].first+k)*l.cols+first:][:len(sum)], w)
		}
		for col, t := range across {
			var v float32
			for k, w := range t.weights {
				v += w * scratch[t.first+k]
			}
			out[col] = v
		}
	}
}

// byThrees fills a row in one pass, where pixels take three rows each and share no samples.
func (l *layer[T]) byThrees(out []float32, across []taps, down taps) {
	rows, w := l.values[down.first*l.cols:], [3]float32(down.weights)
	north, middle, south := rows[:l.cols], rows[l.cols:][:l.cols], rows[2*l.cols:][:l.cols]
	column := func(a, b, c T) float32 { return w[0]*float32(a) + w[1]*float32(b) + w[2]*float32(c) }
	for col := range across {
		t, v := &across[col], float32(0)
		if len(t.weights) != 3 {
			for k, weight := range t.weights {
				v += weight * column(north[t.first+k], middle[t.first+k], south[t.first+k])
			}
		} else if a, b, c := north[t.first:][:3], middle[t.first:][:3], south[t.first:][:3]; a[0] != 0 || a[1] != 0 || a[2] != 0 ||
			b[0] != 0 || b[1] != 0 || b[2] != 0 || c[0] != 0 || c[1] != 0 || c[2] != 0 {
			v = t.weights[0]*column(a[0], b[0], c[0]) + t.weights[1]*column(a[1], b[1], c[1]) + t.weights[2]*column(a[2], b[2], c[2])
		}
		out[col] = v
	}
}

// addRow passes over runs of zeros, which most of the water is.
func addRow[T sample](sum []float32, row []T, weight float32) {
	const run = 64
	var zeros [run]T
	for at := 0; at < len(row); at += run {
		part := row[at:min(at+run, len(row))]
		if len(part) == run && part[0] == 0 && *(*[run]T)(part) == zeros {
			continue
		}
		into := sum[at:][:len(part)]
		for i, v := range part {
			into[i] += weight * float32(v)
		}
	}
}
