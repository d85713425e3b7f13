package noise

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
)

func sum(t *testing.T, random fixed.Stream, g field.Grid, ground []int32, octaves []Octave) field.Raster[int32] {
	t.Helper()
	out := field.Raster[int32]{Grid: g, Values: make([]int32, g.Len())}
	if err := Sum(t.Context(), &stage.Env{Random: random, Workers: 2}, out, ground, octaves); err != nil {
		t.Fatal(err)
	}
	return out
}

// textbook is Perlin's formula in floats, point by point, with exact gradients.
func textbook(random fixed.Stream, x, z fixed.Length, octaves []Octave) (height float64) {
	fade := func(t float64) float64 { return t * t * t * (t*(6*t-15) + 10) }
	for i, o := range octaves {
		dx, dz := offset(random, o)
		cellX, cellZ := fixed.FloorDiv(x+dx, o.Wavelength), fixed.FloorDiv(z+dz, o.Wavelength)
		u := float64(x+dx-cellX*o.Wavelength) / float64(o.Wavelength)
		v := float64(z+dz-cellZ*o.Wavelength) / float64(o.Wavelength)
		corner := func(east, south int32) float64 {
			word := random.At((int32(cellX)+east)>>2, int32(cellZ)+south, uint32(i), 0)[(int32(cellX)+east)&3]
			sin, cos := math.Sincos(2 * math.Pi * math.Floor(float64(word)*240/(1<<32)) / 240)
			return (cos*(u-float64(east)) + sin*(v-float64(south))) / math.Sqrt2
		}
		north := corner(0, 0) + fade(u)*(corner(1, 0)-corner(0, 0))
		south := corner(0, 1) + fade(u)*(corner(1, 1)-corner(0, 1))
		height += float64(o.Amplitude) / (1 << amplitudeBits) * (north + fade(v)*(south-north))
	}
	return height
}

func TestSumIsPerlinNoise(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 40 {
		random := fixed.Stream{Seed: r.Uint64(), Stage: r.Uint32()}
		amplitude := fixed.Length(r.Int64N(10_000_000) >> r.IntN(16))
		octaves := Octaves(amplitude, fixed.Length(2000+r.Int64N(1e9)>>r.IntN(20)), 1+r.IntN(8), fixed.Ratio(r.Int64N(1e6)), fixed.Ratio(11e5+r.Int64N(14e5)))
		g := field.Grid{
			X: fixed.Length(r.Int64N(2e9) - 1e9), Z: fixed.Length(r.Int64N(2e9) - 1e9),
			Cols: 2 + r.IntN(600), Rows: 2 + r.IntN(300), Spacing: fixed.Length(1 + r.Int64N(90_000)>>r.IntN(12)),
		}
		out := sum(t, random, g, nil, octaves)
		for range 200 {
			s := field.Sample{Col: r.IntN(g.Cols), Row: r.IntN(g.Rows)}
			x, z := g.Position(s)
			// The gradients have 15 bits, which tilts them a little without making the ground less smooth.
			tolerance := 0.75 + 3e-5*float64(amplitude)*float64(len(octaves))
			if got, want := out.Row(s.Row)[s.Col], textbook(random, x, z, octaves); math.Abs(float64(got)-want) > tolerance {
				t.Fatalf("%v of %v with %v is %d, want %.2f", s, g, octaves, got, want)
			}
		}
	}
}

func TestAnOctaveIsZeroOnItsLatticeAndWithinHalfItsAmplitude(t *testing.T) {
	random, octaves := fixed.Stream{Seed: 5, Stage: 6}, Octaves(100_000, 8000, 1, 0, 2*fixed.One)
	x, z := offset(random, octaves[0])
	out := sum(t, random, field.Grid{X: -x - 800_000, Z: -z - 800_000, Cols: 801, Rows: 801, Spacing: 2000}, nil, octaves)
	for i, h := range out.Values {
		if i%801%4 == 0 && i/801%4 == 0 && h != 0 {
			t.Fatalf("lattice sample %d is %d", i, h)
		}
	}
	if low, high := slices.Min(out.Values), slices.Max(out.Values); low < -50_000 || high > 50_000 || low > -45_000 || high < 45_000 {
		t.Errorf("the octave spans %d to %d, want nearly ±50000", low, high)
	}
}

// A crease at a cell's border, or a terrace from too few bits, would show in the second difference.
func TestTheGroundIsSmoothToTheMillimetre(t *testing.T) {
	out := sum(t, fixed.Stream{Seed: 7}, field.Grid{X: -600_000, Z: -600_000, Cols: 1100, Rows: 1100, Spacing: 1000}, nil, Octaves(2_000_000, 5_000_000, 1, 0, 2*fixed.One))
	fine := sum(t, fixed.Stream{Seed: 7}, field.Grid{X: -60_000, Z: -60_000, Cols: 1100, Rows: 1100, Spacing: 100}, nil, Octaves(10_000, 40_000, 1, 0, 2*fixed.One))
	for _, r := range []field.Raster[int32]{out, fine} {
		for i := r.Cols; i < len(r.Values)-r.Cols; i++ {
			across, down := r.Values[i-1]+r.Values[i+1]-2*r.Values[i], r.Values[i-r.Cols]+r.Values[i+r.Cols]-2*r.Values[i]
			if col := i % r.Cols; col > 0 && col < r.Cols-1 && max(across, -across, down, -down) > 3 {
				t.Fatalf("sample %d bends by %d and %d mm", i, across, down)
			}
		}
	}
}

func TestAPointHasOneHeightWhateverTheWindow(t *testing.T) {
	random, octaves := fixed.Stream{Seed: 8, Stage: 9}, Octaves(120_000, 64_000, 8, fixed.One/2, 2*fixed.One)
	whole := sum(t, random, field.Grid{X: -300_000, Z: -200_000, Cols: 1200, Rows: 600, Spacing: 500}, nil, octaves)
	part := sum(t, random, field.Grid{X: -300_000 + 37*500, Z: -200_000 + 11*500, Cols: 150, Rows: 80, Spacing: 7 * 500}, nil, octaves)
	for i, h := range part.Values {
		if want := whole.Row(11 + 7*(i/150))[37+7*(i%150)]; h != want {
			t.Fatalf("sample %d is %d, and %d in the larger window", i, h, want)
		}
	}
}

func TestGroundIsAddedAndSaturates(t *testing.T) {
	g, octaves := field.Grid{Cols: 70, Rows: 9, Spacing: 500}, Octaves(9000, 4000, 3, fixed.One/2, 2*fixed.One)
	ground := make([]int32, g.Len())
	for i := range ground {
		ground[i] = []int32{-field.MaxHeight, 12345, field.MaxHeight}[i%3]
	}
	alone, added := sum(t, fixed.Stream{}, g, nil, octaves), sum(t, fixed.Stream{}, g, ground, octaves)
	for i, h := range added.Values {
		if want := min(max(ground[i]+alone.Values[i], -field.MaxHeight), field.MaxHeight); h != want {
			t.Fatalf("sample %d is %d, want %d", i, h, want)
		}
	}
}

func TestAnAddressBeyondTheLatticeIsRefused(t *testing.T) {
	out := field.Raster[int32]{Grid: field.Grid{X: 1 << 40, Cols: 2, Rows: 2, Spacing: 2000}, Values: make([]int32, 4)}
	err := Sum(t.Context(), &stage.Env{}, out, nil, Octaves(1000, 100, 1, 0, 2*fixed.One))
	if err == nil || !strings.Contains(err.Error(), "no lattice this far") {
		t.Fatalf("got %v", err)
	}
}

func BenchmarkSum(b *testing.B) {
	out := field.Raster[int32]{Grid: field.Grid{Cols: 4097, Rows: 4097, Spacing: 500}, Values: make([]int32, 4097*4097)}
	for b.Loop() {
		if err := Sum(b.Context(), &stage.Env{}, out, nil, Octaves(120_000, 512_000, 8, fixed.One/2, 2*fixed.One)); err != nil {
			b.Fatal(err)
		}
	}
}
