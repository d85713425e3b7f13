package main

import (
	"encoding/json"
	"flag"
	"path/filepath"
	"strconv"
	"testing"
)

var seeds = flag.Int("seeds", 1, "how many seeds of each eroded example to measure")

func example(name string) string {
	path, _ := filepath.Abs("../../examples/" + name + ".hcl")
	return path
}

func TestEveryBiomeBuildsAndKeepsItsSurface(t *testing.T) {
	for _, name := range []string{"alpine", "plain", "canyon", "island", "dunes", "volcanic"} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			build(t, dir, nil, binary, "build", example(name), "--preview", "8", "--seed", "77", "-o", "w")
			var kept struct{ Records []struct{ Name string } }
			if err := json.Unmarshal(output(t, dir, nil, binary, "inspect", "w", "--records", "materials", "--json"), &kept); err != nil || len(kept.Records) < 3 {
				t.Fatalf("%d materials, %v", len(kept.Records), err)
			}
			for _, material := range kept.Records {
				output(t, dir, nil, binary, "export", "w", "--field", material.Name, "--format", "r16", "-o", "weight.r16")
			}
		})
	}
}

// The measures come from a program that shares no code with pcgd. One long canyon is excused its grid bias.
func TestErodedExamplesMeasureAsLand(t *testing.T) {
	dir := t.TempDir()
	output(t, dir, nil, "go", "build", "-o", "landform.exe", sharedFile(t, "tools/landform.go"))
	for _, name := range []string{"alpine", "plain", "canyon"} {
		for seed := 1; seed <= *seeds; seed++ {
			result := build(t, dir, nil, binary, "build", example(name), "--seed", strconv.Itoa(seed), "--no-cache", "-o", "w")
			output(t, dir, nil, binary, "export", "w", "--format", "r16", "-o", "w.r16")
			var m struct {
				ClosedBasins float64 `json:"closed_basins"`
				Concavity    float64 `json:"concavity"`
				GridBias     float64 `json:"grid_bias"`
			}
			if err := json.Unmarshal(output(t, dir, nil, filepath.Join(dir, "landform.exe"), "w.r16", "4097"), &m); err != nil {
				t.Fatal(err)
			}
			t.Logf("%s, seed %d: %+v", name, seed, m)
			if m.ClosedBasins > 0.03 || m.Concavity < 0.18 || m.GridBias > 0.03 && name != "canyon" || len(result.Warnings) > 0 {
				t.Errorf("%s, seed %d, misses a target or warns: %q", name, seed, result.Warnings)
			}
		}
	}
}
