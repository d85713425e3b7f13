package main

import (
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
