package macro

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/kernel"
	"github.com/pcgd/pcgd/internal/noise"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stage/stagetest"
)

var offOrigin = field.Grid{X: -60_000, Z: -40_000, Cols: 200, Rows: 170, Spacing: 1000}

func runOn(t testing.TB, def stage.Definition, g field.Grid, args stagetest.Args) stagetest.Outcome {
	t.Helper()
	out, err := stagetest.Run(t, def, stagetest.Case{Grid: g, Seed: 3, ID: 7, Args: args})
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func checkOn(t testing.TB, def stage.Definition, args stagetest.Args) stagetest.Outcome {
	t.Helper()
	return stagetest.Check(t, def, stagetest.Case{Grid: offOrigin, Seed: 3, ID: 7, Args: args})
}

func rollingGround(g field.Grid) field.Field {
	return stagetest.Heights(g, func(col, row int) int32 {
		return int32(30_000*math.Sin(float64(col)/17) + 20_000*math.Cos(float64(row)/11))
	})
}

// eastward is 0 in the first 50 columns and One from column 114 on.
func eastward(g field.Grid) field.Field {
	return stagetest.Mask(g, func(col, _ int) uint16 { return kernel.Mask(int64(col-50) * 512) })
}

// largestDifference returns the largest n-th difference along the rows.
func largestDifference(heights []int32, cols, n int) (largest int32) {
	for row := range slices.Chunk(slices.Clone(heights), cols) {
		for range n {
			for i := range len(row) - 1 {
				row[i] = row[i+1] - row[i]
			}
			row = row[:len(row)-1]
		}
		largest = max(largest, slices.Max(row), -slices.Min(row))
	}
	return largest
}

var noiseSources = []stage.Definition{noiseV1, ridgedV1, billowV1, dampedV1, cellularV1, dunesV1}

func TestASourceGivesAPointOneHeightWhateverTheWindow(t *testing.T) {
	// The wide grid has a border between blocks of noise each way.
	wide := field.Grid{X: -2_100_000, Z: -250_000, Cols: 2200, Rows: 270, Spacing: 1000}
	part := field.Grid{X: -21_000, Z: -13_000, Cols: 90, Rows: 30, Spacing: 1000}
	for _, def := range noiseSources {
		all, some := heightsOf(runOn(t, def, wide, nil)), heightsOf(runOn(t, def, part, nil))
		for i, h := range some {
			if want := all[(237+i/90)*2200+2079+i%90]; h != want {
				t.Fatalf("%s: sample %d is %d, and %d in the wide window", def.Schema.Name, i, h, want)
			}
		}
	}
}

func TestOneShapedOctaveFollowsFromPlainNoise(t *testing.T) {
	args := stagetest.Args{"octaves": 1, "wavelength": 40 * fixed.Metre}
	plain := heightsOf(runOn(t, noiseV1, offOrigin, args))
	damped := heightsOf(runOn(t, dampedV1, offOrigin, args))
	args["roundness"] = fixed.Ratio(0)
	billow, ridged := heightsOf(runOn(t, billowV1, offOrigin, args)), heightsOf(runOn(t, ridgedV1, offOrigin, args))
	for i, h := range plain {
		size := 2 * math.Abs(float64(h))
		if math.Abs(float64(billow[i])-size) > 3 || math.Abs(float64(ridged[i])-(1e5-size)*(1e5-size)/1e5) > 5 || max(damped[i]-h, h-damped[i]) > 1 {
			t.Fatalf("noise %d gives billow %d, ridged %d and damped %d", h, billow[i], ridged[i], damped[i])
		}
	}
}

func TestRoundedNoiseHasNoCreases(t *testing.T) {
	for _, def := range []stage.Definition{ridgedV1, billowV1} {
		bend := func(roundness fixed.Ratio, spacing fixed.Length) int32 {
			g := field.Grid{Cols: int(400_000 / spacing), Rows: 2, Spacing: spacing}
			args := stagetest.Args{"octaves": 2, "wavelength": 100 * fixed.Metre, "amplitude": 1000 * fixed.Metre, "roundness": roundness}
			return largestDifference(heightsOf(runOn(t, def, g, args)), g.Cols, 2)
		}
		// A second difference falls as the square of the spacing, but across a crease only as the spacing.
		if round, sharp := bend(fixed.One/2, 800)/bend(fixed.One/2, 100), bend(0, 800)/bend(0, 100); round < 45 || sharp > 20 {
			t.Errorf("%s: eight times finer, bends fall %d times when round and %d when sharp", def.Schema.Name, round, sharp)
		}
	}
}

func TestDampingDividesByTheSlopeSoFar(t *testing.T) {
	of := func(def stage.Definition, octaves int) []int32 {
		return heightsOf(runOn(t, def, offOrigin, stagetest.Args{"octaves": octaves, "wavelength": 128 * fixed.Metre}))
	}
	first, both, damped := of(noiseV1, 1), of(noiseV1, 2), of(dampedV1, 2)
	for row := range offOrigin.Rows - 2 {
		for i := row * 200; i < row*200+198; i++ {
			dx, dz := float64(first[i+2]-first[i])*64/1e5, float64(first[i+400]-first[i])*64/1e5
			if want := float64(first[i]) + float64(both[i]-first[i])/(1+2*(dx*dx+dz*dz)); math.Abs(want-float64(damped[i])) > 25 {
				t.Fatalf("sample %d is %d, want %.0f", i, damped[i], want)
			}
		}
	}
}

func TestCellularAgreesWithASearchOfEveryPoint(t *testing.T) {
	for _, wavelength := range []fixed.Length{40_000, 9_300} {
		s, known := &cellularStage{Wavelength: wavelength, Jitter: fixed.One}, new(cellSites)
		var sites []cellSite
		for i := range int32(30 * 30) {
			sites = append(sites, *s.site(known, fixed.Stream{Seed: 3, Stage: 7}, i%30-10, i/30-10))
		}
		of := func(mode string) []int32 {
			return heightsOf(runOn(t, cellularV1, offOrigin, stagetest.Args{"mode": mode, "wavelength": wavelength, "amplitude": wavelength}))
		}
		f1, gap, value := of("f1"), of("f2-f1"), of("value")
		for i := 0; i < len(f1); i += 7 {
			x, z := offOrigin.Position(field.Sample{Col: i % 200, Row: i / 200})
			first, second, nearest := fixed.Length(1<<40), fixed.Length(1<<40), uint16(0)
			for _, p := range sites {
				d := fixed.Hypot(p.x-x, p.z-z)
				if d < first {
					nearest = p.value
				}
				first, second = min(first, d), min(second, max(first, d))
			}
			if f1[i] != int32(first) || gap[i] != int32(second-first) || first < second && value[i] != int32(kernel.Scale(wavelength, nearest)) {
				t.Fatalf("sample %d has %d, %d and %d; the nearest points are %d and %d away", i, f1[i], gap[i], value[i], first, second)
			}
		}
	}
}

func TestDunesHaveGentleBacksAndSlipFacesAtRepose(t *testing.T) {
	g := field.Grid{X: -300_000, Z: -300_000, Cols: 900, Rows: 900, Spacing: 1000}
	out := runOn(t, dunesV1, g, nil)
	h, slip, windward := heightsOf(out), field.Samples[uint16](out.Outputs["slip"].Data), field.Samples[uint16](out.Outputs["windward"].Data)
	var faces, backs []float64
	for i := g.Cols; i < len(h)-g.Cols; i++ {
		if i%g.Cols == 0 || i%g.Cols == g.Cols-1 {
			continue
		}
		east := float64(h[i+1]-h[i-1]) / 2000
		angle := math.Copysign(math.Atan(math.Hypot(east, float64(h[i+g.Cols]-h[i-g.Cols])/2000))*180/math.Pi, east)
		if min(slip[i-1], slip[i+1], slip[i-g.Cols], slip[i+g.Cols]) == kernel.One {
			faces = append(faces, -angle)
		} else if windward[i] > kernel.One/2 {
			backs = append(backs, angle)
		}
	}
	slices.Sort(faces)
	slices.Sort(backs)
	if low, median, high := faces[len(faces)/20], faces[len(faces)/2], faces[len(faces)*19/20]; low < 26 || median < 31 || high > 36 {
		t.Errorf("nine tenths of the slip faces fall eastward at %.1f° to %.1f°, about %.1f°", low, high, median)
	}
	if median := backs[len(backs)/2]; median < 5 || median > 15 {
		t.Errorf("the windward sides rise at %.1f°", median)
	}
	if slices.Min(h) < 0 || slices.Max(h) > 20_000 || largestDifference(h, g.Cols, 1) > 1000 {
		t.Errorf("heights span %d to %d, with a step of %d", slices.Min(h), slices.Max(h), largestDifference(h, g.Cols, 1))
	}
}

func TestSourcesRefuseAddressesBeyondTheirLattice(t *testing.T) {
	far := field.Grid{X: 1 << 38, Cols: 2, Rows: 2, Spacing: 1000}
	for _, def := range []stage.Definition{ridgedV1, billowV1, dampedV1, cellularV1, maskNoiseV1} {
		if _, err := stagetest.Run(t, def, stagetest.Case{Grid: far, Args: stagetest.Args{"wavelength": fixed.Length(10)}}); err == nil || !strings.Contains(err.Error(), "no lattice") {
			t.Errorf("%s: got %v", def.Schema.Name, err)
		}
	}
}

func BenchmarkFullResolution(b *testing.B) {
	g := field.Grid{Cols: 4097, Rows: 1025, Spacing: 500}
	ground := runOn(b, noiseV1, g, nil).Outputs["height"]
	for _, def := range append(slices.Clone(noiseSources), warpV1, terraceV1, blurV1, maskSlopeV1, maskHeightV1) {
		b.Run(def.Schema.Name, func(b *testing.B) {
			for b.Loop() {
				runOn(b, def, g, stagetest.Args{"height": ground})
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*g.Len()), "ns/sample")
		})
	}
}

func TestNoiseHasItsStatedDeviation(t *testing.T) {
	var squares float64
	heights := heightsOf(runOn(t, noiseV1, field.Grid{Cols: 300, Rows: 300, Spacing: 1000}, stagetest.Args{"wavelength": fixed.Length(3100), "octaves": 2}))
	for _, h := range heights {
		squares += float64(h) * float64(h)
	}
	got, want := math.Sqrt(squares/float64(len(heights))), float64(noise.Deviation(noise.Octaves(100*fixed.Metre, 3100, 2, fixed.One/2, 2*fixed.One)))
	if math.Abs(got/want-1) > 0.015 {
		t.Errorf("the deviation is %.0f, want %.0f", got, want)
	}
}
