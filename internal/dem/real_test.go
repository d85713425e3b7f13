package dem

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/stage"
)

// realFile reads from the public files that are kept beside the repository.
func realFile(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", "..", "shared", "data", name))
	if err != nil && os.Getenv("PCGD_TEST_ALL") == "" {
		t.Skipf("the real elevation files are absent: %v", err)
	} else if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRealFilesReadAsGDALReadsThem(t *testing.T) {
	lines := strings.Split(string(realFile(t, "MANIFEST.tsv")), "\n")
	lines = slices.DeleteFunc(lines, func(l string) bool { return !strings.HasPrefix(l, "dem/") && !strings.HasPrefix(l, "file\t") })
	if len(lines) < 19 {
		t.Fatalf("the manifest lists %d files", len(lines)-1)
	}
	for _, line := range lines[1:] {
		row := strings.Split(line, "\t")
		name, r := row[0], reader{env: &stage.Env{Workers: 2}}
		if strings.Contains(name, "_gray") {
			r.Units = "metres" // GDAL's figures are of the codes
		}
		got, err := r.decode(t.Context(), realFile(t, name))
		if err != nil {
			t.Fatal(name, err)
		}
		if name == "dem/voids_without_nodata_tag.tif" { // GDAL counts these as heights
			voids := 0
			for i, h := range got.Values {
				if h == void {
					got.Values[i], voids = -32768_000, voids+1
				}
			}
			if voids != 282 {
				t.Errorf("%s has %d voids", name, voids)
			}
		}
		known, sum := slices.DeleteFunc(got.Values, func(h int32) bool { return h == void }), 0.0
		for _, h := range known {
			sum += float64(h)
		}
		for column, value := range map[string]float64{
			"width": float64(got.Cols), "height": float64(got.Rows), "nodata_cells": float64(got.Len() - len(known)),
			"min": float64(slices.Min(known)) / 1000, "max": float64(slices.Max(known)) / 1000, "mean": sum / float64(len(known)) / 1000,
		} {
			// Ours are rounded to the millimetre, and GDAL's to a float32 for text files.
			want, err := strconv.ParseFloat(row[slices.Index(strings.Split(lines[0], "\t"), column)], 64)
			if err != nil || math.Abs(value-want) > 0.0005+math.Abs(want)/(1<<24) {
				t.Errorf("%s: the %s is %v, want %v", name, column, value, want)
			}
		}
	}
}

func TestARealTileIsTheRightWayRound(t *testing.T) {
	got, _, err := decode(t, realFile(t, "dem/N44W072.hgt"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]int{{0, 0, 415}, {0, 1200, 456}, {1200, 0, 341}, {1200, 1200, 139}, {875, 836, 1908}} {
		if h := got.Row(c[0])[c[1]]; int(h) != 1000*c[2] {
			t.Errorf("row %d, column %d is %d mm, want %d m", c[0], c[1], h, c[2])
		}
	}
}
