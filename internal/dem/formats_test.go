package dem

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/stage"
)

var floats = []float32{1, 2, 300, -4, 0, 6}

func packed(code int32) color.Color {
	return color.NRGBA{R: uint8(code >> 16), G: uint8(code >> 8), B: uint8(code), A: 255}
}

func npyOf(kind, fortran, shape string, samples []byte) []byte {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", kind, fortran, shape)
	return append(fmt.Appendf(nil, "%s\x01\x00%c\x00%s", npyMagic, len(header), header), samples...)
}

func zipOf(name string, content []byte, extra uint64) []byte {
	var file bytes.Buffer
	archive, size := zip.NewWriter(&file), uint64(len(content))
	member, _ := archive.CreateRaw(&zip.FileHeader{Name: name, CRC32: crc32.ChecksumIEEE(content), CompressedSize64: size, UncompressedSize64: size + extra})
	_, _ = member.Write(content)
	_ = archive.Close()
	return file.Bytes()
}

func tiffClaiming(cols, rows, compression uint32) []byte {
	const long = 4 << 16
	tags := [][3]uint32{
		{tagWidth | long, 1, cols}, {tagHeight | long, 1, rows}, {tagBits | long, 1, 32}, {tagCompression | long, 1, compression},
		{tagStripOffsets | long, 1, 98}, {tagStripBytes | long, 1, 24}, {tagSampleKind | long, 1, 3},
	}
	return slices.Concat([]byte("II*\x00\x08\x00\x00\x00\x07\x00"), raw(binary.LittleEndian, tags), make([]byte, 4), raw(binary.LittleEndian, floats))
}

func exrFile(tb testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/exr/" + name + ".exr")
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func exrClaiming(tb testing.TB, right, bottom int32) []byte {
	return bytes.Replace(exrFile(tb, "half_zip"), raw(binary.LittleEndian, []int32{33, 39}), raw(binary.LittleEndian, []int32{right, bottom}), 1)
}

func TestFilesThatOpenEXRWrote(t *testing.T) {
	paths, _ := filepath.Glob("testdata/exr/*.exr")
	if len(paths) != 17 {
		t.Fatal(paths)
	}
	for _, path := range slices.DeleteFunc(paths, func(p string) bool { return strings.Contains(p, "refused") }) {
		name := strings.TrimSuffix(filepath.Base(path), ".exr")
		data := exrFile(t, name)
		got, _, err := decode(t, data, Options{})
		if err != nil || got.Rows != 35 {
			t.Errorf("%s: %v, %v", name, got.Grid, err)
			continue
		}
		for i, h := range got.Values {
			x, y := i%got.Cols%37, i/got.Cols
			want := y / 4
			if x >= 20 {
				want = x*x/8 + 3*y
			}
			switch name[:4] {
			case "ramp":
				want = 1000 * i
			case "uint":
				want *= 1000
			default:
				want = 125*want - 2000
			}
			if int(h) != want {
				t.Errorf("%s: row %d, column %d is %d, want %d", name, y, x, h, want)
				break
			}
		}
		for n := 0; n < len(data); n += 1 + n/50 {
			if _, _, err := decode(t, data[:n], Options{Format: "exr"}); err == nil {
				t.Errorf("%s is accepted at %d bytes", name, n)
			}
		}
	}
}

// gdal converts an .asc to a TIFF.
func gdal(tb testing.TB, asc, flags string) []byte {
	tb.Helper()
	if _, err := exec.LookPath("gdal_translate"); err != nil && os.Getenv("PCGD_TEST_ALL") == "" {
		tb.Skip("needs gdal_translate")
	}
	dir := tb.TempDir()
	_ = os.WriteFile(filepath.Join(dir, "in.asc"), []byte(asc), 0o666)
	cmd := exec.CommandContext(tb.Context(), "gdal_translate", append(strings.Fields(flags), "in.asc", "out.tif")...)
	cmd.Dir = dir
	said, err := cmd.CombinedOutput()
	data, _ := os.ReadFile(filepath.Join(dir, "out.tif"))
	if err != nil {
		tb.Fatalf("%s: %v\n%s", flags, err, said)
	}
	return data
}

func TestFilesThatGDALWrites(t *testing.T) {
	asc := "ncols 37\nnrows 21\nxllcorner 0\nyllcorner 0\ncellsize 2\nNODATA_value 999\n999"
	for i := 1; i < 37*21; i++ {
		h := i*i%251 + i/37*100
		if i%47 == 3 {
			h = 999
		}
		asc += fmt.Sprint(" ", h)
	}
	want, _, _ := decode(t, []byte(asc), Options{})
	const tiles = " -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16"
	// These mark the voids with no NoData value.
	const alpha, mask = " -a_nodata none -b 1 -b mask -co ALPHA=YES", " -a_nodata none -mask mask,1 --config GDAL_TIFF_INTERNAL_MASK YES"
	for _, flags := range []string{
		"-ot Int16 -co BLOCKYSIZE=4", "-ot UInt16 -co COMPRESS=PACKBITS -co ENDIANNESS=BIG", "-ot Int32 -co COMPRESS=LZW -co PREDICTOR=2 -co ENDIANNESS=BIG" + tiles,
		"-ot UInt32 -co COMPRESS=ZSTD -co BIGTIFF=YES" + tiles, "-ot Float32 -co COMPRESS=DEFLATE -co PREDICTOR=2", "-ot Float64 -co COMPRESS=ZSTD -co PREDICTOR=3 -co BLOCKYSIZE=8",
		"-ot Float32 -co COMPRESS=LZW -co PREDICTOR=3 -b 1 -b 1" + tiles, "-ot Int16 -co COMPRESS=LZW -co PREDICTOR=2 -b 1 -b 1", "-ot Int16 -b 1 -b 1 -co INTERLEAVE=BAND" + tiles,
		"-ot Float32 -of COG -co OVERVIEW_COUNT=1", "-ot Int16 -scale 0 1 -100 -90 -a_scale 0.1 -a_offset 10",
		"-ot Int16" + alpha, "-ot Float32 -co COMPRESS=LZW -co PREDICTOR=3" + alpha + tiles, "-ot Int32 -co COMPRESS=ZSTD -co PREDICTOR=2 -co INTERLEAVE=BAND" + alpha,
		"-ot Int16" + mask, "-co BIGTIFF=YES -co ENDIANNESS=BIG -co COMPRESS=DEFLATE" + mask + tiles, "-of COG -co OVERVIEW_COUNT=1" + mask,
	} {
		if got, _, err := decode(t, gdal(t, asc, flags), Options{}); err != nil || !slices.Equal(got.Values, want.Values) {
			t.Errorf("%s: %v, or other heights", flags, err)
		}
	}
}

func TestGeoreferencing(t *testing.T) {
	for _, c := range []struct {
		flags string
		cell  [2]float64
		first int32
	}{
		{"-a_ullr 0 0 3 4", [2]float64{1, 2}, -4000}, // south up
		{"-a_srs EPSG:2263", [2]float64{0.3048006, 0.3048006}, 305},
		{"-a_srs EPSG:2263+5703", [2]float64{0.3048006, 0.3048006}, 1000},
		{"-a_srs EPSG:26918+6360", [2]float64{1, 1}, 305},
		{"-a_srs EPSG:4326 -a_ullr 0 -59.999 0.003 -60.001", [2]float64{55.800, 111.412}, 1000},
		{"-a_srs EPSG:3857 -a_ullr 0 8399738 3 8399736", [2]float64{0.5, 0.5}, 1000}, // 60° north
	} {
		f, err := Read(t.Context(), &stage.Env{}, gdal(t, groundASC, c.flags), Options{})
		if err != nil {
			t.Fatal(c.flags, err)
		}
		if f.Heights.Values[0] != c.first || math.Abs(float64(f.Cell[0])/c.cell[0]-1e6) > 100 || math.Abs(float64(f.Cell[1])/c.cell[1]-1e6) > 100 {
			t.Errorf("%s: cells of %v µm, and heights %v", c.flags, f.Cell, f.Heights.Values)
		}
	}
}

func TestLowGroundInFeetIsNotTakenForFractions(t *testing.T) {
	f, err := Read(t.Context(), &stage.Env{}, gdal(t, "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n0.5 1 2 3", "-a_srs EPSG:2263"), Options{})
	if err != nil || f.Guessed != (Options{Units: "us_feet"}) {
		t.Errorf("got %+v, %v", f, err)
	}
}

func TestFloatsRoundAsExactFractionsDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		value := math.Ldexp(float64(random.Int64()>>random.IntN(63))*float64(1-2*random.IntN(2)), -35-random.IntN(40))
		if random.IntN(4) == 0 {
			value = float64(random.IntN(2000)-1000) / 16 // half of these are ties
		}
		num, den := millimetresIn([]string{"metres", "feet", "us_feet"}[random.IntN(3)])
		for n, exact := range map[number]float64{
			sampleType{'f', 8}.number(math.Float64bits(value)):                  value,
			sampleType{'f', 4}.number(uint64(math.Float32bits(float32(value)))): float64(float32(value)),
		} {
			if got, want := n.times(uint64(num), uint64(den)), product(new(big.Rat).SetFloat64(exact), num, den).FloatString(0); fmt.Sprint(got) != want && (got != 0 || want != "-0") {
				t.Fatalf("%v × %d/%d: got %d, want %s", exact, num, den, got, want)
			}
		}
	}
}

func TestOptions(t *testing.T) {
	const holed = "ncols 3 nrows 3 1 2 3 11 nan 13 21 22 23"
	for _, c := range []struct {
		asc     string
		options Options
		metres  string
	}{
		{groundASC, Options{Crop: [4]int{1, 0, 2, 2}}, "2 300 0 6"},
		{groundASC, Options{Flip: "east_west"}, "300 2 1 6 0 -4"},
		{groundASC, Options{Flip: "north_south"}, "-4 0 6 1 2 300"},
		{groundASC, Options{Rotate: 90_000}, "-4 1 0 2 6 300"},
		{groundASC, Options{Rotate: 180_000}, "6 0 -4 300 2 1"},
		{groundASC, Options{Rotate: -90_000}, "300 6 2 0 1 -4"},
		{groundASC, Options{Units: "feet", Offset: -1000}, "-0.695 -0.39 90.44 -2.219 -1 0.829"},
		{groundASC, Options{Rescale: [2]fixed.Length{0, 152_000}}, "2.5 3 152 0 2 5"},
		{holed, Options{Voids: "smooth"}, "1 2 3 11 12 13 21 22 23"},
		{holed, Options{Voids: "lowest"}, "1 2 3 11 1 13 21 22 23"},
		{holed, Options{Voids: "level", VoidHeight: -5000}, "1 2 3 11 -5 13 21 22 23"},
	} {
		got, _, err := decode(t, []byte(c.asc), c.options)
		var words []string
		for _, h := range got.Values {
			words = append(words, fixed.Decimal(int64(h), 1000))
		}
		if err != nil || strings.Join(words, " ") != c.metres {
			t.Errorf("%+v: got %v, %v", c.options, words, err)
		}
	}
}

func TestTheWrongByteOrderIsNoticed(t *testing.T) {
	var codes []uint16
	var floats []float32
	for i := range 900 {
		codes, floats = append(codes, uint16(20000+37*(i%30)+i)), append(floats, float32(100+i%30))
	}
	for format, samples := range map[string]any{"r16": codes, "r32": floats} {
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			if _, warnings, _ := decode(t, raw(order, samples), Options{Format: format}); strings.Contains(warnings, `"big"`) != (order == binary.BigEndian) {
				t.Errorf("%s, %v: %q", format, order, warnings)
			}
		}
	}
}

func TestGuessesComeWithWarnings(t *testing.T) {
	for _, c := range []struct {
		data []byte
		want string
	}{
		{pngOf(image.NewGray(bounds), grey), "terraces"}, {fixtures[6].data, `"terrain_rgb"`}, {fixtures[7].data, `"terrarium"`},
		{npyOf("<f4", "False", "2, 2", make([]byte, 16)), "between 0 and 1"},
		{bytes.Replace(tiffClaiming(3, 2, 1), []byte("\x03\x00\x00\x00\x00\x00\x00\x00"), []byte("\x03\x00\x00\x00\xff\xff\x00\x00"), 1), "after its first image"},
	} {
		if _, warnings, err := decode(t, c.data, Options{}); err != nil || !strings.Contains(warnings, c.want) {
			t.Errorf("got %q, %v; want %q", warnings, err, c.want)
		}
	}
}
