package edit

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

func plainWeight(b Brush, x, z float64) float64 {
	d, r := math.Hypot(x-float64(b.X), z-float64(b.Z)), float64(b.Radius)
	core := math.Round(r * float64(b.Hardness) / 1e6)
	w := 1.0
	if d > core {
		t := max(0, (r-d)/(r-core))
		w = t * t * (3 - 2*t)
	}
	if b.Strength != 0 {
		w *= float64(b.Strength) / 1e6
	}
	return w
}

// weightError is what a millimetre of distance, and 16 bits, can do to a weight.
func weightError(b Brush) float64 { return 1e-4 + 6/float64(b.Radius) }

func TestBrushesMatchPlainArithmetic(t *testing.T) {
	t.Parallel()
	d, s := newDice(1), ruggedTerrain()
	for i := range 60 {
		b, before := d.brush(Tool(1+i%4)), allHeights(s, Natural)
		s = afterOps(s, b)
		matchHeights(t, b, allHeights(s, Natural), func(i int, x, z float64) (float64, float64) {
			h, w := float64(before.Values[i]), plainWeight(b, x, z)
			if w == 0 {
				return h, 0
			}
			full := map[Tool]float64{Raise: float64(b.Amount), Lower: -float64(b.Amount), Flatten: float64(b.Height) - h}[b.Tool]
			if b.Tool == Smooth {
				col, row, k := i%before.Cols, i/before.Cols, min(max(int(b.Radius/4000), 1), 8)
				kx, kz := min(k, col, before.Cols-1-col), min(k, row, before.Rows-1-row)
				for r := row - kz; r <= row+kz; r++ {
					for _, v := range before.Row(r)[col-kx : col+kx+1] {
						full += (float64(v) - h) / float64((2*kx+1)*(2*kz+1))
					}
				}
			}
			return h + w*full, 1.01 + math.Abs(full)*weightError(b)
		})
	}
	for _, r := range s.regions {
		for _, p := range r.pages {
			if err := s.base.checkPage(t.Context(), p); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestLoweringTakesBackRaising(t *testing.T) {
	t.Parallel()
	up := Brush{Tool: Raise, X: 108_000, Z: 135_000, Radius: 20_000, Amount: 333}
	down := up
	down.Tool = Lower
	if s := ruggedTerrain(); afterOps(s, up).Digest() == s.Digest() || afterOps(s, up, down).Digest() != s.Digest() {
		t.Error("raising did nothing, or lowering left something")
	}
}

func TestSmoothingLeavesAnEvenSlope(t *testing.T) {
	t.Parallel()
	s := terrain(terrainGrid, 64, func(col, row int) int32 { return int32(100*col + 70*row) })
	if got := afterOps(s, Brush{Tool: Smooth, X: 50_000, Z: 70_000, Radius: 200_000, Strength: fixed.One}); len(got.regions) != 0 {
		t.Errorf("%d regions changed", len(got.regions))
	}
}

func TestHeightsSaturate(t *testing.T) {
	t.Parallel()
	for tool, sign := range map[Tool]float64{Raise: 1, Lower: -1} {
		huge := Brush{Tool: tool, Radius: MaxExtent, Hardness: fixed.One, Amount: field.MaxHeight}
		back := Brush{Tool: Raise + Lower - tool, Radius: MaxExtent, Hardness: fixed.One, Amount: 5}
		s := afterOps(ruggedTerrain(), huge, Crater{Radius: MaxExtent, Depth: field.MaxHeight, Rim: field.MaxHeight}, huge, huge, huge, back)
		matchHeights(t, tool, allHeights(s, Natural), func(int, float64, float64) (float64, float64) { return sign * (field.MaxHeight - 5), 0 })
	}
}

func TestPaintMatchesPlainArithmeticAndRubsOut(t *testing.T) {
	t.Parallel()
	d, s := newDice(2), ruggedTerrain()
	cover := func(s *State, material int64, col, row int) float64 {
		return float64(s.page(block{west: col, north: row}.pageOf(paintLayer, material)).read()[slot(col, row)])
	}
	for range 60 {
		b, before := d.brush(Paint), s
		s = afterOps(s, b)
		for i := 0; i < terrainGrid.Len(); i += 23 {
			col, row, sum := i%terrainGrid.Cols, i/terrainGrid.Cols, 0.0
			x, z := terrainGrid.Position(field.Sample{Col: col, Row: row})
			w := plainWeight(b, float64(x), float64(z))
			for m := int64(1); m <= 3; m++ {
				got, want := cover(s, m, col, row), cover(before, m, col, row)*(1-w)
				if m == b.Material {
					want += w * field.MaskOne
				}
				if sum += got; math.Abs(got-want) > 1+field.MaskOne*weightError(b) || got < 0 || sum > field.MaskOne {
					t.Fatalf("%+v: material %d covers %v of (%d, %d), want %v; all cover %v", b, m, got, col, row, want, sum)
				}
			}
		}
	}
	for range 16 {
		s = afterOps(s, Brush{Tool: Paint, Radius: MaxExtent, Hardness: fixed.One, Strength: fixed.One / 2})
	}
	if s.Digest() != ruggedTerrain().Digest() {
		t.Error("some paint is left")
	}
}

func TestACraterMatchesItsCurve(t *testing.T) {
	t.Parallel()
	c := Crater{X: 12_100, Z: 39_300, Radius: 10_000, Depth: 3000, Rim: 800}
	matchHeights(t, c, allHeights(afterOps(levelTerrain(), c), Natural), func(_ int, x, z float64) (float64, float64) {
		u := math.Hypot(x-12_100, z-39_300) / 10_000
		if u < 1 {
			return 30_000 - 3000 + 3800*(3*u*u-math.Pow(u, 6))/2, 1.5
		}
		left := max(2-u, 0)
		return 30_000 + 800*math.Pow(left, 4)*(5-4*left), math.Ceil(left)
	})
}

func TestStampsMatchPlainArithmetic(t *testing.T) {
	t.Parallel()
	d, s := newDice(3), ruggedTerrain()
	before, alpha := allHeights(s, Natural), succeeds(NewMask(1, 2, []uint16{0, 65535}))
	for i := range 24 {
		stamp, draft, faded := d.stamp(), s.draft(), i%2 == 0
		succeeds(0, stamp.press(t.Context(), draft, rampMask, map[bool]*Mask{true: alpha}[faded]))
		sin, cos := math.Sincos(float64(stamp.Yaw) * math.Pi / 180_000)
		matchHeights(t, stamp, allHeights(draft.commit(1), Natural), func(i int, x, z float64) (float64, float64) {
			h, dx, dz := float64(before.Values[i]), x-float64(stamp.X), z-float64(stamp.Z)
			u, v := 0.5+(dx*cos+dz*sin)/float64(stamp.Width), 0.5+(dz*cos-dx*sin)/float64(stamp.Length)
			if margin := min(u, v, 1-u, 1-v); math.Abs(margin) < 0.001 {
				return h, math.Inf(1)
			} else if margin < 0 {
				return h, 0
			}
			value := 0.0
			for k, m := range rampMask.raster.Values {
				value += float64(m) / 65535 * max(0, 1-math.Abs(2*u-float64(k%3))) * (1 - math.Abs(v-float64(k/3)))
			}
			to := float64(stamp.Level) + value*float64(stamp.Height)
			to = []float64{BlendAdd: h + to, BlendReplace: to, BlendHighest: max(h, to), BlendLowest: min(h, to)}[stamp.Blend]
			if faded {
				to = h + (to-h)*v
			}
			return to, 2 + 20_000/float64(min(stamp.Width, stamp.Length))
		})
	}
}

func TestEditsDoNotDependOnPagesOrTiles(t *testing.T) {
	t.Parallel()
	const cols, rows = 37, 21
	wider := terrainGrid
	wider.X, wider.Z, wider.Cols, wider.Rows = wider.X-cols*500, wider.Z-rows*500, wider.Cols+cols, wider.Rows+rows
	a, b := ruggedTerrain(), terrain(wider, 100, func(col, row int) int32 { return rugged(col-cols, row-rows) })
	for d := newDice(4); a.revision < 80; {
		op := d.op(a)
		if brush, ok := op.(Brush); ok && brush.Tool == Smooth && min(brush.X+20_000, brush.Z-7_300) < brush.Radius+4000 {
			continue // it would see the edge that only one world has
		}
		a, b = afterOps(a, op), afterOps(b, op)
	}
	if got := succeeds(b.heightsIn(t.Context(), Top, block{cols, rows, wider.Cols, wider.Rows})); !slices.Equal(got.Values, allHeights(a, Top).Values) {
		t.Error("the heights differ")
	}
}

func TestMalformedEditsAreNamed(t *testing.T) {
	t.Parallel()
	for want, c := range map[string]interface{ check() (Area, error) }{
		"no tool 9":       Brush{Tool: 9},
		"the radius is 0": Brush{Tool: Raise, Amount: 1},
		"the amount is -": Brush{Tool: Lower, Radius: 1, Amount: -1},
		"the strength":    Brush{Tool: Smooth, Radius: 1},
		"the hardness":    Brush{Tool: Raise, Radius: 1, Amount: 1, Hardness: fixed.One + 1},
		"leave those out": Brush{Tool: Raise, Radius: 1, Amount: 1, Material: 1},
		"x is":            Crater{X: math.MinInt64, Radius: 1, Depth: 1},
		"z is":            Stamp{Z: world.MaxPosition + 1},
		"no depth":        Crater{Radius: 1},
		"no blend 4":      Stamp{Width: 1, Length: 1, Blend: 4},
		"has no level":    Stamp{Width: 1, Length: 1, Level: 1},
	} {
		if _, err := c.check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", c, err, want)
		}
	}
	for _, size := range [][3]int{{0, 0, 0}, {-1, -1, 1}, {2, 2, 3}, {MaxMaskSide + 1, 1, MaxMaskSide + 1}} {
		if _, err := NewMask(size[0], size[1], make([]uint16, size[2])); err == nil {
			t.Errorf("took the mask %v", size)
		}
	}
}

func BenchmarkApply(b *testing.B) {
	s := newDice(5).edit(ruggedTerrain(), 50)
	for name, c := range map[string]change{
		"raise2m":    Brush{Tool: Raise, X: 30_000, Z: 55_000, Radius: 2000, Amount: 50},
		"raise10m":   Brush{Tool: Raise, X: 44_000, Z: 71_000, Radius: 10_000, Amount: 50},
		"flatten10m": Brush{Tool: Flatten, X: 44_000, Z: 71_000, Radius: 10_000, Strength: fixed.One / 2},
		"smooth10m":  Brush{Tool: Smooth, X: 44_000, Z: 71_000, Radius: 10_000, Strength: fixed.One / 2},
		"paint10m":   Brush{Tool: Paint, X: 44_000, Z: 71_000, Radius: 10_000, Strength: fixed.One / 2, Material: 1},
		"crater10m":  Crater{X: 44_000, Z: 71_000, Radius: 10_000, Depth: 3000, Rim: 700},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				succeeds(s.Apply(context.Background(), Record{Revision: s.revision + 1, change: c}))
			}
		})
	}
}
