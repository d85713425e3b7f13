package preview

import (
	"math/rand/v2"
	"testing"
)

func TestAResampledPixelIsTheWeightedSumOfItsSamples(t *testing.T) {
	const cols, rows = 131, 67
	random, values := rand.New(rand.NewPCG(1, 2)), make([]int32, cols*rows)
	for i := range values {
		if random.IntN(9) == 0 { // mostly dry, as water is
			values[i] = random.Int32N(2000) - 1000
		}
	}
	l := newLayer(frame{0, 0, 1, cols, rows}, values)
	for _, step := range []float64{0.4, 2, 3.3, 4, 5.1, 8} {
		for _, share := range []float64{0.5, 0.75, 1} {
			f := frame{-step / 2, -step / 2, step, int(cols/step) + 2, int(rows/step) + 2}
			width := max(step*share, min(step, 1))
			across, fill := tapsOf(f.x, step, width, f.cols, cols), l.resampled(f, share)
			got, scratch := make([]float32, f.cols), make([]float32, cols)
			for row, down := range tapsOf(f.z, step, width, f.rows, rows) {
				fill(row, got, scratch)
				for col, side := range across {
					var want float32
					for j, v := range down.weights {
						for i, u := range side.weights {
							want += u * v * float32(values[(down.first+j)*cols+side.first+i])
						}
					}
					if abs(got[col]-want) > 0.001 {
						t.Fatalf("at step %g and share %g, pixel %d, %d is %g, want %g", step, share, col, row, got[col], want)
					}
				}
			}
		}
	}
}
