package main

import (
	"encoding/binary"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/pcgd/pcgd/field"
)

var elapsedPattern = regexp.MustCompile(`Elapsed Time \(excluding I/O\): (.+)`)

// whiteboxTools does the same hydrology on one thread, and is timed by its own clock, which leaves out its files.
func (b *bench) whiteboxTools(ground field.Raster[int32]) string {
	program, err := exec.LookPath(b.whitebox)
	if err != nil {
		return "WhiteboxTools 3.2 Y (stated; pass -whitebox to measure it)"
	}
	file := func(name string) string { return filepath.Join(b.dir, name+".tif") }
	check(os.WriteFile(file("ground"), geoTIFF(ground), 0o666))
	var total time.Duration
	for _, tool := range [][]string{
		{"-r=FillDepressions", "--fix_flats", "--dem=" + file("ground"), "-o=" + file("filled")},
		{"-r=D8FlowAccumulation", "--out_type=cells", "-i=" + file("filled"), "-o=" + file("flow")},
	} {
		out := run(append([]string{program, "--max_procs=1", "-v"}, tool...)...)
		elapsed := elapsedPattern.FindStringSubmatch(out)
		if elapsed == nil {
			log.Panicf("WhiteboxTools gave no time:\n%s", out)
		}
		total += whiteboxDuration(elapsed[1])
	}
	return "WhiteboxTools " + b.inY(total.Seconds())
}

// whiteboxDuration reads "1min 2.34s", where 34 counts milliseconds: the program does not pad them.
func whiteboxDuration(text string) time.Duration {
	text = strings.NewReplacer("min", "m", " ", "", ".", "s").Replace(strings.TrimSuffix(strings.TrimSpace(text), "s"))
	return must(time.ParseDuration(text + "ms"))
}

// geoTIFF writes float metres in one strip, in a UTM zone, since WhiteboxTools needs a CRS.
func geoTIFF(r field.Raster[int32]) []byte {
	const short, long, double = 3, 4, 12
	le := binary.LittleEndian
	spacing := float64(r.Spacing) / 1000
	out := []byte("II*\x00\x00\x00\x00\x00")
	add := func(data any) (offset int) {
		offset = len(out)
		out = must(binary.Append(out, le, data))
		return offset
	}
	pixels := len(out)
	for _, h := range r.Values {
		out = le.AppendUint32(out, math.Float32bits(float32(h)/1000))
	}
	entries := [][4]int{
		{256, long, 1, r.Cols}, {257, long, 1, r.Rows}, {258, short, 1, 32}, {259, short, 1, 1}, {262, short, 1, 1},
		{273, long, 1, pixels}, {277, short, 1, 1}, {278, long, 1, r.Rows}, {279, long, 1, 4 * r.Len()}, {339, short, 1, 3},
		{33550, double, 3, add([]float64{spacing, spacing, 0})},
		{33922, double, 6, add([]float64{0, 0, 0, 500000, 4900000, 0})},
		{34735, short, 16, add([]uint16{1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 1, 3072, 0, 1, 32618})},
	}
	directory := add(uint16(len(entries)))
	for _, e := range entries {
		add([]uint16{uint16(e[0]), uint16(e[1])})
		add([]uint32{uint32(e[2]), uint32(e[3])})
	}
	add(uint32(0))
	le.PutUint32(out[4:], uint32(directory))
	return out
}
