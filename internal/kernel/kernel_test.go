package kernel

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
)

func TestRampsHitTheirEndsExactly(t *testing.T) {
	for _, ends := range [][2]int64{{0, 1}, {-700, 12345}, {5000, -3}, {-1 << 40, 1 << 40}} {
		r, beyond := NewRamp(ends[0], ends[1]), ends[1]-ends[0]
		got := [...]uint16{r.Smooth(ends[0] - beyond), r.Smooth(ends[0]), r.Smooth(ends[1]), r.Smooth(ends[1] + beyond)}
		if got != [...]uint16{0, 0, One, One} {
			t.Errorf("%v gives %v", ends, got)
		}
	}
	if r := NewRamp[int64](0, 400); r.Linear(100) != One/4 || r.Smooth(100) != One*5/32 {
		t.Errorf("a quarter of the way gives %d and %d", r.Linear(100), r.Smooth(100))
	}
}

func TestBlurIsThreeBoxes(t *testing.T) {
	g := field.Grid{Cols: 75, Rows: 41, Spacing: 500}
	for _, reach := range []int{0, 1, 2, 7} {
		r := New[int32](g)
		r.Row(20)[40] = field.MaxHeight
		if err := Blur(t.Context(), &stage.Env{Workers: 2}, r, r, fixed.Length(reach)*500+499); err != nil {
			t.Fatal(err)
		}
		weights := map[int]float64{0: 1}
		for pass := range 3 {
			next, half := map[int]float64{}, (reach+pass)/3
			for at, w := range weights {
				for d := -half; d <= half; d++ {
					next[at+d] += w / float64(2*half+1)
				}
			}
			weights = next
		}
		for i, got := range r.Values {
			if want := field.MaxHeight * weights[i%75-40] * weights[i/75-20]; math.Abs(float64(got)-want) > 1 || len(weights) != 2*reach+1 {
				t.Fatalf("reach %d: sample %d is %d, want %f", reach, i, got, want)
			}
		}
	}
}

func TestSlopeAndBilinearOnAPlane(t *testing.T) {
	r := New[int32](field.Grid{X: -4000, Z: 2000, Cols: 5, Rows: 4, Spacing: 2000})
	for i := range r.Values {
		r.Values[i] = int32(600*(i%5) - 800*(i/5))
	}
	for i := range r.Values {
		if got := Slope(r, i%5, i/5); got < 1<<15-1 || got > 1<<15 {
			t.Errorf("sample %d has the slope %d, want one half", i, got)
		}
	}
	if inside, beyond := Bilinear(r, -1000, 2500), Bilinear(r, 99_000, -99_000); inside != 700 || beyond != 2400 {
		t.Errorf("got %d and %d", inside, beyond)
	}
}

func TestAPathFindsTheNearestPoint(t *testing.T) {
	random, g := rand.New(rand.NewPCG(1, 2)), field.Grid{X: -9000, Z: -9000, Cols: 40, Rows: 40, Spacing: 500}
	for range 30 {
		points := make([]Point, 1+random.IntN(5))
		for i := range points {
			points[i] = Point{fixed.Length(random.IntN(30_000) - 15_000), fixed.Length(random.IntN(30_000) - 15_000)}
		}
		curve := Spline(points, 4, random.IntN(2) == 0)
		if last := len(points) - 1; curve[4*last] != points[last] {
			t.Fatal("the spline misses a point")
		}
		path, near := NewPath(curve), make([]Near, g.Cols)
		for i := range g.Len() {
			col, row := i%g.Cols, i/g.Cols
			from, to := path.Row(g, row, 3000, near)
			x, z := g.Position(field.Sample{Col: col, Row: row})
			want := math.Inf(1)
			for k, b := range path.Points[1:] {
				a := path.Points[k]
				px, pz, dx, dz := float64(x-a[0]), float64(z-a[1]), float64(b[0]-a[0]), float64(b[1]-a[1])
				u := min(max((px*dx+pz*dz)/max(dx*dx+dz*dz, 1), 0), 1)
				want = min(want, math.Hypot(px-u*dx, pz-u*dz))
			}
			found := col >= from && col < to && near[col].Distance >= 0
			if found && math.Abs(float64(near[col].Distance)-want) > 4 || !found && want < 2996 {
				t.Fatalf("sample %d: found is %v with %+v, want %f", i, found, near[col], want)
			}
		}
	}
}

func TestInsideATriangle(t *testing.T) {
	g, inside := field.Grid{X: -2000, Cols: 14, Rows: 12, Spacing: 1000}, make([]bool, 14)
	for row := range g.Rows {
		NewPath([]Point{{0, 0}, {10_000, 0}, {0, 10_000}}).Inside(g, row, inside)
		for col, got := range inside {
			if want := col >= 2 && col-2+row < 10; got != want {
				t.Fatalf("(%d, %d) is inside: %v", col, row, got)
			}
		}
	}
}
