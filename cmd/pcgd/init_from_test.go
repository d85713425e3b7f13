package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestInitFromWritesAWorkingRecipeForEveryRealFile(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(sharedFile(t, "data/dem"), "*"))
	for _, path := range paths {
		dir, name := t.TempDir(), "a ${b} "+filepath.Base(path)
		writeFile(t, filepath.Join(dir, name), readFile(t, path))
		output(t, dir, nil, binary, "init", "--from", name, "maps/land")
		output(t, dir, nil, binary, "fmt", "--check", "maps/land.hcl")
		if recipe := string(readFile(t, filepath.Join(dir, "maps/land.hcl"))); !strings.Contains(recipe, `path = "../a $${b} `) {
			t.Errorf("the recipe is\n%s", recipe)
		}
		grid := build(t, dir, nil, binary, "build", "maps/land.hcl", "--no-cache", "--in-process", "-o", "out").Grid
		// This degree is 79.5 km by 111.1 km, however it is stored.
		if tile := strings.Contains(name, "N44") || strings.Contains(name, " i16_"); grid.ZMax == grid.ZMin || tile && grid.Samples != [2]int{1188, 1660} {
			t.Errorf("%s gives %+v", name, grid)
		}
	}
}

func TestInitFromTakesWhatItsErrorsAskFor(t *testing.T) {
	splat := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	splat.Pix = []byte{9, 0, 0, 255, 70, 51, 0, 255, 200, 0, 0, 255, 255, 0, 0, 255}
	var picture bytes.Buffer
	_ = png.Encode(&picture, splat)
	for _, c := range []struct {
		data, flag, value string
		highest           int64
	}{
		{picture.String(), "--channel", "G", 200_000},
		{strings.Repeat("\x00\x00\x80\x3f", 3) + "\x00\x00\xc8\x42", "--format", "r32", 100_000},
		{"\x00\x01\x00\x02\x00\x03\x00\x04\x00\x05\x00\x06", "--size", "3,2", 6000},
		{"ncols 2 nrows 2 1 2 3 1e9", "--nodata", "1e9", 3000},
	} {
		dir := t.TempDir()
		writeFile(t, filepath.Join(dir, "land.bin"), []byte(c.data))
		if _, _, err := (survey{path: filepath.Join(dir, "land.bin")}).read(t.Context()); err == nil || !strings.Contains(err.Error(), c.flag) {
			t.Errorf("got %v, want it to name %s", err, c.flag)
		}
		output(t, dir, nil, binary, "init", "--from", "land.bin", c.flag, c.value)
		if grid := build(t, dir, nil, binary, "build", "land.hcl", "--no-cache", "--in-process", "-o", "out").Grid; int64(grid.ZMax) != c.highest {
			t.Errorf("%s gives %+v", c.flag, grid)
		}
	}
}

func TestTheWalkFromARealFileToEachEngine(t *testing.T) {
	dir := t.TempDir()
	recipe := filepath.Join(dir, "valley.hcl")
	writeFile(t, filepath.Join(dir, "N44W072.hgt"), readFile(t, sharedFile(t, "data/dem/N44W072.hgt")))
	page := strings.ReplaceAll(string(readFile(t, "../../docs/importing.md")), "\r\n", "\n")
	for _, step := range regexp.MustCompile("(?s)```(sh|hcl)\n(.*?)```").FindAllStringSubmatch(page, -1) {
		if step[1] == "hcl" {
			kept := regexp.MustCompile(`(?ms)^(recipe|output) .*?^\}\n`).ReplaceAll(readFile(t, recipe), nil)
			writeFile(t, recipe, append(kept, step[2]...))
			continue
		}
		for line := range strings.Lines(step[2]) {
			output(t, dir, nil, slices.Replace(strings.Fields(line), 0, 1, binary)...)
		}
	}
	if world := string(output(t, dir, nil, binary, "inspect", "valley.world", "--json")); !strings.Contains(world, "cells/airstrip") {
		t.Error("the world has no layout")
	}
	for _, engine := range []string{"unreal", "unity", "godot"} {
		if entries, err := os.ReadDir(filepath.Join(dir, engine)); len(entries) < 3 {
			t.Errorf("%s holds %v: %v", engine, entries, err)
		}
	}
}
