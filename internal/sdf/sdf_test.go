package sdf

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pcgd/pcgd/fixed"
)

func randomNoise(random *rand.Rand) Noise {
	return NewNoise(NoiseSpec{
		Seed: random.Uint64(), Amplitude: 1 + fixed.Length(random.IntN(32000)), Wavelength: 250 + fixed.Length(random.IntN(1e6)>>random.IntN(12)), Spacing: 250,
		Octaves: 1 + random.IntN(8), Gain: fixed.Ratio(random.IntN(1e6)), Squash: fixed.Ratio(1e4 + random.IntN(1e7)), Ridged: random.IntN(2) == 0,
	})
}

func TestVectorCodeEqualsItsReference(t *testing.T) {
	if !vector {
		t.Skip("there is no vector code to compare")
	}
	defer func() { vector = true }()
	random := rand.New(rand.NewPCG(1, 2))
	size := func(most int32) int32 { return 1 + random.Int32N(most)>>random.IntN(16) }
	signed := func(most int32) int32 { return (size(most) - 1) * (1 - 2*random.Int32N(2)) }
	lanes := func(most int32) (l *Lanes) {
		l = new(Lanes)
		for i := range l {
			l[i] = signed(most)
		}
		return l
	}
	for range 400 {
		x, y, z, small, start := lanes(1<<23), lanes(1<<23), lanes(1<<23), lanes(4000), lanes(Limit)
		plane, shift, step := Plane{random.Int32(), random.Int32(), -random.Int32(), random.Int32()}, random.Int32N(9), size(256)
		noise, blend := randomNoise(random), NewBlend(random.IntN(2) == 0, size(16000)-1, size(20000))
		solid := NewSolid(Kind(random.IntN(5)), [3]int32{size(15e5), size(15e5), size(15e5)}, size(5e5), size(5e5), size(50000))
		to, radius := [3]int32{signed(1 << 21), signed(1 << 21), signed(1 << 21)}, size(5e5)
		tube := NewTube(to, radius, []int32{radius, size(5e5)}[random.IntN(2)], size(50000))
		if course, next := NewCourse(int64(to[0]), int64(to[2])), NewCourse(int64(signed(9000)), 50); int64(abs(to[1])) < course.Length {
			course.Join(&next)
			next.Join(&course)
			tube.SetFloor(size(5e5), to[1], course)
		}
		sections := Sections{Rise: step, Profile: Profile{size(9000), size(9000), 250, 1024}}
		for c := range sections.inside {
			sections.Set(c, Section{signed(9000), signed(9000), size(9000) - 1})
		}
		for name, kernel := range map[string]func(*Lanes){
			"ramp":   func(l *Lanes) { l.Ramp(plane, shift) },
			"ground": func(l *Lanes) { l.Ground((*[64]int32)(x[:]), step) },
			"cap":    func(l *Lanes) { l.Cap(small) },
			"noise":  func(l *Lanes) { noise.Add(l, plane.X, plane.Y, plane.Z, step) },
			"solid":  func(l *Lanes) { solid.Fill(l, x, y, z) },
			"tube":   func(l *Lanes) { l.Fill(-Far); tube.Raise(l, x, y, z, small, [3]int32{1, -20, 300}) },
			"blend":  func(l *Lanes) { blend.Apply(l, x) },
			"fade":   func(l *Lanes) { blend.Fade(l, x, small) },
			"rock":   func(l *Lanes) { sections.Raise(l, new(Lanes)) },
			"room":   func(l *Lanes) { sections.Raise(new(Lanes), l) },
			"narrow": func(l *Lanes) {
				var narrow [len(l)]int16
				small.Narrow(&narrow)
				for i, v := range narrow {
					l[i] = int32(v)
				}
			},
		} {
			got, want := *start, *start
			vector = true
			kernel(&got)
			vector = false
			if kernel(&want); got != want {
				t.Fatalf("%s differs from its reference", name)
			}
		}
	}
}

// A root could be wrong only beside a square, and boxes take the roots of sums of three.
func TestRootsAreExactBesideSquares(t *testing.T) {
	box := NewSolid(Box, [3]int32{}, 0, 0, 0)
	var got, x, y, z Lanes
	n := 0
	for r := int32(2); r < 45000; r++ {
		for _, square := range []int32{r*r - 1, r * r} {
			a := min(root(square), longest)
			for tries := 0; tries < 50 && a > 0; tries, a = tries+1, a-1 {
				b := min(root(square-a*a), longest)
				if c := root(square - a*a - b*b); c <= longest && a*a+b*b+c*c == square {
					x[n], y[n], z[n], n = a, b, c, n+1
					break
				}
			}
			if n == len(got) {
				box.Fill(&got, &x, &y, &z)
				for n = len(got); n > 0; n-- {
					if want := -length(x[n-1], y[n-1], z[n-1]); got[n-1] != want {
						t.Fatalf("got %d, want %d", got[n-1], want)
					}
				}
			}
		}
	}
}

func TestFadeIsTheQuintic(t *testing.T) {
	for fraction := range int32(1 << 16) {
		x := float64(fraction) / (1 << 16)
		if got, want := fade(fraction), x*x*x*(10+x*(6*x-15))*(1<<15); math.Abs(float64(got)-want) > 4 {
			t.Fatalf("fade(%d) is %d, want %.1f", fraction, got, want)
		}
	}
}

// A lattice would show as more change in some directions than in others, or as likeness at a distance.
func TestNoiseIsEvenSmoothAndBounded(t *testing.T) {
	const amplitude, samples = 10_000, 20_000
	noise := NewNoise(NoiseSpec{Seed: 5, Amplitude: amplitude, Wavelength: 8000, Spacing: 250, Octaves: 1, Squash: fixed.One})
	random := rand.New(rand.NewPCG(3, 4))
	likeness := func(dx, dy, dz int32) float64 {
		var sum, product, square float64
		for range samples {
			x, y, z := int32(random.Uint32()), int32(random.Uint32()), int32(random.Uint32())
			a, b := noise.At(x, y, z), noise.At(x+dx, y+dy, z+dz)
			if abs(a) > amplitude || abs(a-noise.At(x+1, y, z)) > amplitude/6 {
				t.Fatalf("the noise is %d at (%d, %d, %d), and then %d", a, x, y, z, noise.At(x+1, y, z))
			}
			sum, product, square = sum+float64(a), product+float64(a)*float64(b), square+float64(a)*float64(a)
		}
		if mean, spread := sum/samples/amplitude, math.Sqrt(square/samples)/amplitude; math.Abs(mean) > 0.015 || spread < 0.3 || spread > 0.45 {
			t.Fatalf("the mean is %.3f and the spread %.3f", mean, spread)
		}
		return product / square
	}
	east := likeness(9, 0, 0)
	for _, d := range [][3]int32{{0, 9, 0}, {0, 0, 9}, {6, 6, 3}, {1, -4, 8}, {4, 4, -7}} {
		if got := likeness(d[0], d[1], d[2]); math.Abs(got-east) > 0.04 {
			t.Errorf("the likeness along %v is %.3f, and to the east %.3f", d, got, east)
		}
	}
	// Each of these is a whole number of cells.
	for _, d := range [][3]int32{{64, 192, 288}, {192, 224, -192}, {288, -192, 64}, {352, 0, 0}, {0, 352, 0}} {
		if got := likeness(d[0], d[1], d[2]); math.Abs(got) > 0.04 {
			t.Errorf("the likeness at %v is %.3f", d, got)
		}
	}
}

func BenchmarkNoise256Cubed(b *testing.B) {
	noise := NewNoise(NoiseSpec{Amplitude: 1000, Wavelength: 8000, Spacing: 250, Octaves: 3, Gain: fixed.One / 2, Squash: fixed.One})
	var l Lanes
	for b.Loop() {
		for i := range int32(32 * 32 * 32) {
			l.Fill(0)
			noise.Add(&l, i&31*Side, i>>10*Side, i>>5&31*Side, 1)
		}
	}
}
