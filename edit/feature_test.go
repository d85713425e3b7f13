package edit

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

func pointsAt(y fixed.Length, xz ...fixed.Length) (points []world.Point) {
	for pair := range slices.Chunk(xz, 2) {
		points = append(points, world.Point{X: pair[0] * fixed.Metre, Y: y, Z: pair[1] * fixed.Metre})
	}
	return points
}

func shapedBy(f Feature, heights field.Raster[int32]) field.Raster[int32] {
	heights.Values = slices.Clone(heights.Values)
	succeeds(place(f)).shape(heights)
	return heights
}

// The reference measures every leg at every sample.
func TestCullingLegsChangesNothing(t *testing.T) {
	t.Parallel()
	d, ground := newDice(6), allHeights(ruggedTerrain(), Pristine)
	for range 40 {
		f := d.feature()
		s := shaper{placed: succeeds(place(f))}
		legs := s.allLegs()
		matchHeights(t, f, shapedBy(f, ground), func(i int, x, z float64) (float64, float64) {
			out, level := s.locate(fixed.Length(x), fixed.Length(z), legs)
			if f.Shape == Plate && s.encloses(fixed.Length(x), fixed.Length(z)) {
				out = 0
			}
			return float64(s.bank(int64(ground.Values[i]), out, level)), 0
		})
	}
}

func plainBank(f Feature, h, out, level float64) (height, within float64) {
	slope, reach := math.Tan(float64(f.Cut)*math.Pi/180_000), float64(f.Reach)
	if h < level {
		slope = math.Tan(float64(f.Fill) * math.Pi / 180_000)
	}
	slope = max(slope, math.Abs(h-level)/reach)
	return min(max(h, level-out*slope), level+out*slope), 2 + 2*slope
}

func TestPlatesMatchPlainGeometry(t *testing.T) {
	t.Parallel()
	d, ground := newDice(7), allHeights(ruggedTerrain(), Pristine)
	for n := 0; n < 5; {
		f := d.feature()
		if f.Shape != Plate || f.Deck {
			continue
		}
		n++
		matchHeights(t, f, shapedBy(f, ground), func(i int, x, z float64) (float64, float64) {
			out, turned := math.Inf(1), 0.0
			for k, p := range f.Points {
				q := f.Points[(k+1)%len(f.Points)]
				ax, az, bx, bz := float64(p.X)-x, float64(p.Z)-z, float64(q.X)-x, float64(q.Z)-z
				along := min(max((ax*(ax-bx)+az*(az-bz))/((ax-bx)*(ax-bx)+(az-bz)*(az-bz)), 0), 1)
				out = min(out, math.Hypot(ax+along*(bx-ax), az+along*(bz-az)))
				turned += math.Atan2(ax*bz-az*bx, ax*bx+az*bz)
			}
			if math.Abs(turned) > math.Pi {
				return float64(f.Points[0].Y), 0
			}
			return plainBank(f, float64(ground.Values[i]), out, float64(f.Points[0].Y))
		})
	}
}

func TestAStraightCorridorIsARampHoweverItIsDivided(t *testing.T) {
	t.Parallel()
	ground := allHeights(ruggedTerrain(), Pristine)
	for _, legs := range []fixed.Length{1, 50} {
		f := Feature{Shape: Corridor, Width: 6000, Cut: 45_000, Fill: 30_000, Reach: 15_000}
		for i := range legs + 1 {
			f.Points = append(f.Points, world.Point{X: 80_000 * i / legs, Y: 25_000 + 10_000*i/legs, Z: 40_000 + 60_000*i/legs})
		}
		matchHeights(t, legs, shapedBy(f, ground), func(i int, x, z float64) (float64, float64) {
			along, across := 0.8*x+0.6*(z-40_000), 0.8*(z-40_000)-0.6*x
			on := min(max(along, 0), 100_000)
			return plainBank(f, float64(ground.Values[i]), max(math.Hypot(along-on, across)-3000, 0), 25_000+on/10)
		})
	}
}

func TestABendHasNoStepAndABankNoCliff(t *testing.T) {
	t.Parallel()
	f := Feature{Shape: Corridor, Width: 8000, Cut: 45_000, Fill: 20_000, Reach: 10_000,
		Points: []world.Point{{X: 5000, Y: 5000, Z: 20_000}, {X: 35_000, Y: 8000, Z: 20_000}, {X: 35_000, Y: 11_000, Z: 50_000}}}
	fine := field.Raster[int32]{Grid: field.Grid{X: 10_000, Cols: 420, Rows: 420, Spacing: 100}, Values: make([]int32, 420*420)}
	got := shapedBy(f, fine)
	for i := 421; i < len(got.Values); i++ {
		h, x, z := got.Values[i], i%420, i/420
		step := max(h-got.Values[i-1], got.Values[i-1]-h, h-got.Values[i-420], got.Values[i-420]-h)
		onRoad := z > 161 && z <= 240 && x <= 250 || x > 211 && x <= 290 && z >= 200
		if x > 0 && (step > 160 || onRoad && step > 70) {
			t.Fatalf("a step of %d mm in 100 at (%d, %d)", step, x, z)
		}
	}
}

func TestEarthworksMatchClosedForms(t *testing.T) {
	t.Parallel()
	// A prism, wedges along its edges, and a cone from its corners.
	volume := func(area, perimeter, height, slope float64) float64 {
		run := height / slope
		return 1000 * (area*height + perimeter*height*run/2 + math.Pi*run*run*height/3)
	}
	// The turn keeps edges off the rows of samples.
	square := pointsAt(34_000, 30, 40, 70, 70, 40, 110, 0, 80)
	pad := Feature{Shape: Plate, Points: square, Cut: 60_000, Fill: 30_000, Reach: 30_000}
	ditch := Feature{Shape: Corridor, Points: pointsAt(27_000, 10, 40, 90, 100), Width: 6000, Cut: 45_000, Fill: 30_000, Reach: 30_000}
	deck := pad
	deck.Deck = true
	for _, c := range []struct {
		ops       []Op
		cut, fill float64
	}{
		{[]Op{Place{pad}}, 0, volume(2500, 200, 4, math.Tan(math.Pi/6))},
		{[]Op{Place{ditch}}, volume(600+9*math.Pi, 200+6*math.Pi, 3, 1), 0},
		{[]Op{Place{pad}, Place{pad}}, 0, 0},
		{[]Op{Place{deck}}, 0, 0},
	} {
		s := afterOps(levelTerrain(), c.ops...)
		got := succeeds(s.Earthworks(t.Context(), s.revision))
		if math.Abs(float64(got.CutLitres)-c.cut) > c.cut/1000 || math.Abs(float64(got.FillLitres)-c.fill) > c.fill/1000 {
			t.Errorf("%+v: got %+v, want %.0f and %.0f", c.ops, got, c.cut, c.fill)
		}
	}
}

func TestFeaturesAtTheLimitsDoNotOverflow(t *testing.T) {
	t.Parallel()
	const far = world.MaxPosition
	f := Feature{Shape: Corridor, Width: MaxFeatureReach, Cut: 90_000, Fill: 1000, Reach: MaxFeatureReach,
		Points: []world.Point{{X: far - MaxExtent, Y: -field.MaxHeight, Z: -far}, {X: far, Y: 0, Z: MaxExtent - far}, {X: far, Y: field.MaxHeight, Z: -far}}}
	ground := field.Raster[int32]{Grid: field.Grid{X: far - MaxExtent, Z: -far, Cols: 101, Rows: 101, Spacing: MaxExtent / 100}, Values: make([]int32, 101*101)}
	got := shapedBy(f, ground)
	for i := range 101 {
		if a, b := int(got.Row(i)[i]), int(got.Row(i)[100]); max(a-(i-100)*1e7, (i-100)*1e7-a, b-(100-i)*1e7, (100-i)*1e7-b) > 20 {
			t.Fatalf("row %d has %d and %d", i, a, b)
		}
	}
}

func TestMalformedFeaturesAreNamed(t *testing.T) {
	t.Parallel()
	plate := func(xz ...fixed.Length) Feature {
		return Feature{Shape: Plate, Points: pointsAt(0, xz...), Cut: 45_000, Fill: 45_000}
	}
	if _, err := place(plate(0, 0, 5, 0, 9, 0, 9, 9, 0, 0)); err != nil {
		t.Errorf("a closed ring with a straight corner: %v", err)
	}
	tilted, wide := plate(0, 0, 9, 0, 9, 9), plate(make([]fixed.Length, 40)...)
	tilted.Points[1].Y, wide.Reach = 1, MaxFeatureReach
	for want, f := range map[string]Feature{
		"no known shape":    {},
		"number of corners": plate(0, 0, 1, 1),
		"edges 1 and 3":     plate(0, 0, 9, 9, 9, 0, 0, 9),
		"meet":              plate(0, 0, 5, 0, 9, 0),
		"edges 1 and 4":     plate(0, 0, 8, 0, 8, 8, 4, 0, 0, 8),
		"no area":           plate(0, 0, 5, 0, 0, 0),
		"one place":         plate(1, 1, 1, 1, 1, 1),
		"apart":             plate(0, 0, 100_001, 0, 9, 9),
		"give them all one": tilted,
		"too many":          wide,
		"the cut":           {Shape: Corridor, Width: 9, Points: pointsAt(0, 0, 0, 1, 1)},
		"height changes":    {Shape: Corridor, Width: 9, Deck: true, Points: []world.Point{{}, {Y: 1}}},
	} {
		if _, err := place(f); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// BenchmarkShapeRoad shapes all the ground along 2 km of winding road, with 400 points.
func BenchmarkShapeRoad(b *testing.B) {
	f := Feature{Shape: Corridor, Width: 8000, Cut: 45_000, Fill: 35_000, Reach: 30_000}
	for i := range 400 {
		wave := math.Sin(float64(i) / 15)
		f.Points = append(f.Points, world.Point{X: fixed.Length(i * 4500), Y: fixed.Length(4000 * wave), Z: fixed.Length(100_000 + 50_000*wave)})
	}
	p, ground := succeeds(place(f)), field.Raster[int32]{Grid: field.Grid{Cols: 3600, Rows: 400, Spacing: 500}, Values: make([]int32, 3600*400)}
	for b.Loop() {
		clear(ground.Values)
		p.shape(ground)
	}
}
