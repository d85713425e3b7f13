package resample

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

func onto(t *testing.T, src field.Field, g field.Grid) field.Field {
	t.Helper()
	dst := field.Field{Kind: src.Kind, Grid: g, Data: make([]byte, g.Len()*src.Kind.Size())}
	if err := Field(t.Context(), &stage.Env{Workers: 2}, dst, src); err != nil {
		t.Fatal(err)
	}
	return dst
}

var (
	fine   = field.Grid{X: -3500, Z: 1500, Cols: 203, Rows: 150, Spacing: 500}
	coarse = fine.Coarsen(8)
)

func sampled(g field.Grid, f func(x, z float64) float64) func(col, row int) int32 {
	return func(col, row int) int32 {
		x, z := g.Position(field.Sample{Col: col, Row: row})
		return int32(math.Round(f(float64(x)/1000, float64(z)/1000)))
	}
}

// Catmull-Rom reproduces a plane everywhere, and a quadratic away from the edges.
func TestHeightsReproducePolynomials(t *testing.T) {
	for name, c := range map[string]struct {
		f      func(x, z float64) float64
		margin int
	}{
		"plane":     {func(x, z float64) float64 { return 700*x - 310*z + 5000 }, 0},
		"quadratic": {func(x, z float64) float64 { return 9*x*x - 4*z*z + 6*x*z }, 8},
	} {
		got, want := field.View[int32](onto(t, stagetest.Heights(coarse, sampled(coarse, c.f)), fine)), sampled(fine, c.f)
		for row := c.margin; row < fine.Rows-c.margin; row++ {
			for col := c.margin; col < fine.Cols-c.margin; col++ {
				if d := got.Row(row)[col] - want(col, row); d < -1 || d > 1 {
					t.Fatalf("the %s is %d mm off at (%d, %d)", name, d, col, row)
				}
			}
		}
	}
}

func TestUpAndDownAgainIsExactForEveryKind(t *testing.T) {
	inner := coarse.Grow(-1)
	for _, kind := range []field.Kind{field.KindHeight, field.KindMask, field.KindLabel, field.KindDirection} {
		src := field.Field{Kind: kind, Grid: coarse, Data: make([]byte, coarse.Len()*kind.Size())}
		for i := 0; i < len(src.Data); i += kind.Size() {
			src.Data[i] = byte(i * i / 7)
		}
		if got, want := onto(t, onto(t, src, fine), inner), onto(t, src, inner); string(got.Data) != string(want.Data) {
			t.Errorf("a %v field changes", kind)
		}
	}
}

func TestMasksAreBilinearAndLabelsNearest(t *testing.T) {
	corners, thirds := field.Grid{Cols: 2, Rows: 2, Spacing: 4}, field.Grid{Cols: 5, Rows: 5, Spacing: 1}
	mask := field.View[uint16](onto(t, stagetest.Mask(corners, func(col, row int) uint16 { return uint16(col * row * field.MaskOne) }), thirds))
	labels := stagetest.Heights(corners, func(col, row int) int32 { return int32(col + 10*row) })
	labels.Kind = field.KindLabel
	nearest := field.View[int32](onto(t, labels, thirds))
	for i := range thirds.Len() {
		col, row := i%5, i/5
		if want := uint16(col * row * field.MaskOne / 16); mask.Values[i] != want {
			t.Errorf("the mask at (%d, %d) is %d, want %d", col, row, mask.Values[i], want)
		}
		if want := int32((col+2)/4 + 10*((row+2)/4)); nearest.Values[i] != want {
			t.Errorf("the label at (%d, %d) is %d, want %d", col, row, nearest.Values[i], want)
		}
	}
}

func TestWholeFactorsFilterAsAnyOtherDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	quick := 0
	for range 300 {
		src, factor, num := make([]int32, 2+random.IntN(200)), 1+random.Int64N(9), 1+random.Int64N(500)
		for i := range src {
			src[i] = int32(random.Uint32())
		}
		cols := 1 + random.IntN(len(src)*int(factor)+40)
		f := newRowFilter(Axis{(random.Int64N(80) - 40) * max(num*random.Int64N(2), 1), num, num * factor}, cols, len(src))
		got, want := make([]int32, cols), make([]int32, cols)
		f.apply(got, src, make([]int32, cols))
		if filterRow(want, src, f.taps); !slices.Equal(got, want) {
			t.Fatalf("by %d: got %v, want %v", factor, got, want)
		}
		quick += min(f.count, 1)
	}
	if quick < 100 {
		t.Errorf("only %d rows took the quick way", quick)
	}
}
