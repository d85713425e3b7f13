package dem

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
)

// decoding is a stage, since only running one shows its warnings.
type decoding struct {
	Height field.Height `output:"height,optional" doc:"Unused."`
}

type bodyKey struct{}

func (*decoding) Run(ctx context.Context, env *stage.Env) error {
	return ctx.Value(bodyKey{}).(func(*stage.Env) error)(env)
}

var decoder = stage.Plugin{Stages: []stage.Definition{stage.Define[decoding](stage.Info{Name: "decode", Version: 1, Doc: "Decodes."})}}

func decode(tb testing.TB, data []byte, options Options) (heights field.Raster[int32], warnings string, err error) {
	tb.Helper()
	if options.Format == "" {
		options.Format = "auto"
	}
	ctx := context.WithValue(tb.Context(), bodyKey{}, func(env *stage.Env) (err error) {
		heights, err = Decode(tb.Context(), env, data, options)
		return err
	})
	result, err := decoder.Run(ctx, &stage.Request{Type: "decode", Version: 1, Workers: 2})
	if err != nil && strings.Contains(err.Error(), "goroutine ") {
		tb.Fatal(err)
	}
	return heights, strings.Join(result.Warnings, "\n"), err
}

// The same lopsided 3 × 2 ground in each format. With metreCodes, a code is a metre above -100.
var (
	ground     = []int32{1000, 2000, 300_000, -4000, 0, 6000}
	codes      = []uint16{101, 102, 400, 96, 100, 106}
	metreCodes = [2]fixed.Length{-100 * fixed.Metre, 65435 * fixed.Metre}
)

const groundASC = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9999\n1 2 300\n-4 0 6"

func raw(order binary.ByteOrder, samples any) []byte {
	data, _ := binary.Append(nil, order, samples)
	return data
}

func pngOf(picture interface {
	image.Image
	Set(x, y int, c color.Color)
}, at func(i int) color.Color) []byte {
	for i := range codes {
		picture.Set(i%3, i/3, at(i))
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return file.Bytes()
}

func grey(i int) color.Color { return color.Gray16{Y: codes[i]} }

var bounds = image.Rect(0, 0, 3, 2)

var fixtures = []struct {
	data    []byte
	options Options
}{
	{[]byte(groundASC), Options{}},
	{raw(binary.BigEndian, []int16{1, 2, 300, -4, 0, 6}), Options{Size: [2]int{3, 2}}},
	{raw(binary.LittleEndian, codes), Options{Size: [2]int{3, 2}, Range: metreCodes}},
	{pngOf(image.NewGray16(bounds), grey), Options{Range: metreCodes}},
	{pngOf(image.NewRGBA64(bounds), grey), Options{Range: metreCodes}},
	{pngOf(image.NewNRGBA64(bounds), func(i int) color.Color { return color.NRGBA64{R: codes[i], G: codes[i], B: codes[i], A: 99} }), Options{Range: metreCodes}},
	{pngOf(image.NewNRGBA(bounds), func(i int) color.Color { return packed((ground[i] + 10000_000) / 100) }), Options{Format: "terrain_rgb"}},
	{pngOf(image.NewNRGBA(bounds), func(i int) color.Color { return packed((ground[i]/1000 + 32768) * 256) }), Options{Format: "terrarium"}},
	{raw(binary.BigEndian, codes), Options{Size: [2]int{3, 2}, Range: metreCodes, ByteOrder: "big"}},
	{raw(binary.LittleEndian, floats), Options{Size: [2]int{3, 2}, Format: "r32"}},
	{raw(binary.BigEndian, floats), Options{Size: [2]int{3, 2}, Format: "r32", ByteOrder: "big"}},
	{npyOf("<f4", "False", "2, 3", raw(binary.LittleEndian, floats)), Options{}},
	{npyOf(">i8", "True", "2, 3, 1", raw(binary.BigEndian, []int64{1, -4, 2, 0, 300, 6})), Options{}},
	{npyOf("<i4", "False", "2, 3", raw(binary.LittleEndian, ground)), Options{Units: "millimetres"}},
	{zipOf("tiles/N44W072.hgt", raw(binary.BigEndian, []int16{1, 2, 300, -4, 0, 6}), 0), Options{Size: [2]int{3, 2}}},
	{tiffClaiming(3, 2, 1), Options{}},
}

func TestEveryFormatGivesTheSameGround(t *testing.T) {
	for i, f := range fixtures {
		if got, warnings, err := decode(t, f.data, f.options); err != nil || warnings != "" || got.Cols != 3 || !slices.Equal(got.Values, ground) {
			t.Errorf("fixture %d: got %v, %q, %v", i, got.Values, warnings, err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := Decode(ctx, &stage.Env{}, f.data, f.options); !errors.Is(err, context.Canceled) {
			t.Errorf("fixture %d, cancelled: %v", i, err)
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	for i, f := range fixtures {
		for n := range f.data {
			// Without a size, eight bytes are a fine square of samples.
			options := f.options
			if options.Size == [2]int{} {
				options.Format, _ = (&reader{}).detect(f.data)
			} else if n == 12 && looksLikeZip(f.data) {
				options.Size = [2]int{4, 4}
			}
			if _, _, err := decode(t, f.data[:n], options); err == nil {
				t.Errorf("fixture %d is accepted at %d of %d bytes", i, n, len(f.data))
			}
		}
	}
}

func TestAHeaderlessFileFindsItsSize(t *testing.T) {
	for _, c := range []struct {
		options Options
		cols    int
	}{{Options{}, 4}, {Options{Expected: [2]int{8, 2}}, 8}, {Options{Expected: [2]int{5, 5}}, 4}, {Options{Size: [2]int{2, 8}, Expected: [2]int{8, 2}}, 2}} {
		if got, _, err := decode(t, make([]byte, 32), c.options); err != nil || got.Cols != c.cols || got.Len() != 16 {
			t.Errorf("%+v: got %v, %v", c.options, got.Grid, err)
		}
	}
}

func TestCodesWithNoRangeSpanAKilometreWithAWarning(t *testing.T) {
	got, warnings, err := decode(t, raw(binary.LittleEndian, []uint16{0, 1, 32768, 65535}), Options{Format: "r16"})
	if err != nil || !slices.Equal(got.Values, []int32{0, 15, 500_008, 1_000_000}) || !strings.Contains(warnings, "no scale") {
		t.Errorf("got %v, %q, %v", got.Values, warnings, err)
	}
}

func pngClaiming(cols, rows uint32) []byte {
	data := pngOf(image.NewGray16(bounds), grey)
	binary.BigEndian.PutUint32(data[16:], cols)
	binary.BigEndian.PutUint32(data[20:], rows)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

func TestRefusalsSayWhyAndAllocateLittle(t *testing.T) {
	for _, c := range []struct {
		data    string
		options Options
		want    string
	}{
		{"", Options{}, "empty"},
		{"II*\x00abcd", Options{}, "whole TIFF"},
		{"version https://git-lfs", Options{}, "LFS"},
		{"0 0 12.5\n1 0 13.5\n", Options{}, `text that starts with "0 0 12.5`},
		{"Log in.\n", Options{Mask: true}, "is text"},
		{"BM\x08\x00\x00\x00\x00\x00", Options{}, "BMP"},
		{"binterr1.3", Options{}, "gdal_translate"},
		{"0123456789", Options{}, "cut short"},
		{"01234567", Options{}, "if it is R16"},
		{"\x00\x00", Options{}, "1 × 1"},
		{"01234567", Options{Size: [2]int{32768, 32768}}, "correct size"},
		{"01234567", Options{Range: [2]fixed.Length{5, 5}}, "lowest below"},
		{groundASC, Options{Range: metreCodes}, "remove range"},
		{groundASC, Options{Size: [2]int{3, 2}}, "remove size"},
		{groundASC + " 7", Options{}, `line 8 of the .asc file: "7" follows`},
		{groundASC + "x", Options{}, `line 8 of the .asc file: "6x" is not a number`},
		{groundASC + "e7", Options{}, "not a height"},
		{"ncols 2\n" + groundASC, Options{}, "ncols again"},
		{"ncols 2 nrows 2 1,234 987 1,100 5", Options{}, "thousands"},
		{"ncols 2 nrows 2 1,5 2.5 3 4", Options{}, "thousands"},
		{"ncols 16385 nrows 16385 1 2 3", Options{}, "too few bytes"},
		{"ncols 4294967296 nrows 4294967296 1", Options{}, "each side"},
		{"ncols -2 nrows -2 1 2 3 4", Options{}, "each side"},
		{string(pngClaiming(16000, 16000)), Options{}, "cannot hold"}, // where an int has 32 bits, image/png itself refuses 16384²
		{string(pngClaiming(40000, 2)), Options{}, "each side"},
		{string(tiffClaiming(16000, 16000, 1)), Options{}, "cannot hold"},
		{string(tiffClaiming(16000, 16000, 50000)), Options{}, "cannot hold"},
		{string(tiffClaiming(1000, 1000, 8)), Options{}, "cannot hold"},
		{string(tiffClaiming(1<<31, 2, 1)), Options{}, "each side"},
		{string(tiffClaiming(3, 2, 34887)), Options{}, "gdal_translate"},
		{string(exrClaiming(t, 16000, 40)), Options{}, "cannot hold"},
		{string(exrClaiming(t, 1<<31-1, 40)), Options{}, "each side"},
		{string(exrFile(t, "refused_dwaa")), Options{}, "DWAA compression"},
		{string(exrFile(t, "half_none_tiled")), Options{Channel: "Z"}, `["A" "Y"]`},
		{string(npyOf("<f4", "False", "16000, 16000", nil)), Options{}, "cannot hold"},
		{string(npyOf("<f4", "False", "2, 2, 3", nil)), Options{}, "two-dimensional"},
		{string(zipOf("a.hgt", nil, 1<<29)), Options{}, "cannot hold"},
		{string(zipOf("a.txt", nil, 0)), Options{}, "holds 0 files"},
		{groundASC, Options{Crop: [4]int{2, 0, 2, 2}}, "the file has 3 × 2"},
		{"ncols 3 nrows 2 nan nan 1 nan nan 2", Options{Crop: [4]int{0, 0, 2, 2}}, "the crop holds only voids"},
		{groundASC, Options{Rotate: 45_000}, "multiple of 90"},
		{groundASC, Options{NoData: "300", Voids: "error"}, "row 0, column 2"},
		{string(pngOf(image.NewRGBA64(bounds), func(i int) color.Color { return color.RGBA64{R: uint16(i / 5), A: 0xFFFF} })), Options{}, "colour at row 1, column 2"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _, err := decode(t, []byte(c.data), c.options)
		runtime.ReadMemStats(&after)
		if bytes := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), c.want) || bytes > 2<<20 {
			t.Errorf("%.40q: got %v after allocating %d bytes, want %q", c.data, err, bytes, c.want)
		}
	}
}

func TestBinaryVoids(t *testing.T) {
	got, warnings, err := decode(t, raw(binary.BigEndian, []int16{-32768, -9999, 32767, 7}), Options{})
	if err != nil || !slices.Equal(got.Values, []int32{7000, 7000, 7000, 7000}) || !strings.HasPrefix(warnings, "3 of") {
		t.Errorf(".hgt: got %v, %q, %v", got.Values, warnings, err)
	}
	got, warnings, err = decode(t, pngOf(image.NewNRGBA64(bounds), func(i int) color.Color {
		return color.NRGBA64{R: codes[i], G: codes[i], B: codes[i], A: uint16(i)}
	}), Options{Range: metreCodes})
	if err != nil || got.Values[0] != ground[1] || !strings.HasPrefix(warnings, "1 of") {
		t.Errorf("PNG: got %v, %q, %v", got.Values, warnings, err)
	}
}

func TestAVoidTakesTheFirstOfTheNearestSamples(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		r, rarity := newRaster(2+random.IntN(9), 2+random.IntN(9)), 1+random.IntN(20)
		var known []int
		for i := range r.Values {
			if r.Values[i] = void; random.IntN(rarity) == 0 {
				r.Values[i], known = int32(i), append(known, i)
			}
		}
		if err := (&reader{env: &stage.Env{}}).fill(t.Context(), &File{Heights: r}); (err != nil) != (known == nil) {
			t.Fatalf("with %d real samples: %v", len(known), err)
		} else if err != nil {
			continue
		}
		for i, got := range r.Values {
			steps := func(j int) int {
				dx, dz := i%r.Cols-j%r.Cols, i/r.Cols-j/r.Cols
				return max(dx, -dx) + max(dz, -dz)
			}
			if want := slices.MinFunc(known, func(a, b int) int { return steps(a) - steps(b) }); int(got) != want {
				t.Fatalf("on %v with real samples %v, sample %d took %d, want %d", r.Grid, known, i, got, want)
			}
		}
	}
}

// withPNGChecksums makes those of a PNG's chunks right, or no change would get past them.
func withPNGChecksums(data []byte) []byte {
	data = slices.Clone(data)
	rest, isPNG := bytes.CutPrefix(data, []byte(pngMagic))
	for isPNG && len(rest) >= 12 && int64(binary.BigEndian.Uint32(rest)) <= int64(len(rest)-12) {
		end := 8 + binary.BigEndian.Uint32(rest)
		binary.BigEndian.PutUint32(rest[end:], crc32.ChecksumIEEE(rest[4:end]))
		rest = rest[end+4:]
	}
	return data
}

func fuzz(f *testing.F, formats ...string) {
	for i, fixture := range fixtures {
		format, _ := (&reader{}).detect(fixture.data)
		if looksLikeZip(fixture.data) {
			format = "zip"
		}
		if slices.Contains(formats, format) {
			f.Add(fixture.data, uint8(i))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, pick uint8) {
		got, _, err := decode(t, withPNGChecksums(data), fixtures[int(pick)%len(fixtures)].options)
		if err == nil {
			if err := (field.Field{Kind: field.KindHeight, Grid: got.Grid, Data: field.Bytes(got.Values)}).Check(); err != nil || min(got.Cols, got.Rows) < 2 {
				t.Errorf("accepted %v: %v", got.Grid, err)
			}
		}
	})
}

func FuzzASC(f *testing.F) { fuzz(f, "asc") }
func FuzzPNG(f *testing.F) { fuzz(f, "png") }
func FuzzRaw(f *testing.F) { fuzz(f, "hgt") }
func FuzzNPY(f *testing.F) { fuzz(f, "npy") }
func FuzzZip(f *testing.F) { fuzz(f, "zip") }

func FuzzTIFF(f *testing.F) {
	if _, err := exec.LookPath("gdal_translate"); err == nil {
		for _, flags := range []string{"-co COMPRESS=LZW -co PREDICTOR=2 -a_srs EPSG:3857", "-co COMPRESS=ZSTD -co BIGTIFF=YES -a_scale 2",
			"-ot Float32 -co COMPRESS=DEFLATE -co PREDICTOR=3 -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16 -a_srs EPSG:4326", "-co COMPRESS=PACKBITS",
			"-b 1 -b mask -co ALPHA=YES", "-mask 1 --config GDAL_TIFF_INTERNAL_MASK YES"} {
			f.Add(gdal(f, groundASC, flags), uint8(0))
		}
	}
	fuzz(f, "geotiff")
}

func FuzzEXR(f *testing.F) {
	for _, name := range []string{"half_piz_tiled", "float_piz", "half_rle", "half_zip", "half_none_tiled"} {
		f.Add(exrFile(f, name), uint8(0))
	}
	fuzz(f)
}
