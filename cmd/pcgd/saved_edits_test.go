package main

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/world"
)

const handRecipe = `
recipe "hand" { owners = ["a"] }
domain {
  samples = [150, 131]
  spacing = 1
  tile    = 64
}
stage "hills" {
  uses  = "macro/noise@1"
  id    = 1
  owner = "a"
}
`

const handStage = `
stage "hand" {
  uses   = "macro/offsets@1"
  id     = 2
  owner  = "a"
  height = stage.hills.height
  path   = "hand.pcgoffsets"
}
output { height = stage.hand.height }
`

// saveHandWork puts edits in a world's folder, with a mound far above its range.
func saveHandWork(t *testing.T, dir string) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	r, err := world.Open(dir)
	check(err)
	defer func() { _ = r.Close() }()
	a, err := edit.NewAuthority(t.Context(), edit.Unedited(edit.NewBase(&r.Manifest, r)), edit.Options{})
	check(err)
	const y = 5000
	for _, op := range []edit.Op{
		edit.Brush{Tool: edit.Raise, X: 64_000, Z: 64_000, Radius: 20_000, Amount: 90_000},
		edit.Crater{X: 149_000, Z: 130_000, Radius: 10_000, Depth: 4000, Rim: 500},
		edit.Place{Feature: edit.Feature{Shape: edit.Plate, Cut: 45_000, Fill: 45_000, Reach: 5000, Points: []world.Point{{X: 5000, Y: y, Z: 5000}, {X: 25_000, Y: y, Z: 5000}, {X: 5000, Y: y, Z: 25_000}}}},
	} {
		_, err := a.Submit(t.Context(), edit.Request{Author: "ann", Op: op})
		check(err)
	}
	var save bytes.Buffer
	check(a.State().Save(&save))
	writeFile(t, filepath.Join(dir, world.EditsName), save.Bytes())
}

func TestHandWorkIsReadAndFrozen(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	says := func(ok bool, line string, words ...string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), binary, strings.Fields(line)...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		for _, word := range words {
			if (err == nil) != ok || !strings.Contains(string(out), word) {
				t.Fatalf("%s: %v; want %q in\n%s", line, err, word, out)
			}
		}
	}
	writeFile(t, filepath.Join(dir, "plain.hcl"), []byte(handRecipe+"output { height = stage.hills.height }\n"))
	writeFile(t, filepath.Join(dir, "hand.hcl"), []byte(handRecipe+handStage))
	writeFile(t, filepath.Join(dir, "wide.hcl"), []byte(strings.Replace(handRecipe, "150", "151", 1)+handStage))
	const build = "build --in-process --no-cache "
	says(true, build+"plain.hcl -o w", "")
	says(false, "export w --format offsets -o hand.pcgoffsets", "no edits")
	saveHandWork(t, filepath.Join(dir, "w"))

	says(true, "query w height --at 8,8 --json", "5000", `"exact"`)
	says(true, "query w height --at 8,8 --accuracy coarse", "height 5 m", "coarse copy")
	says(true, "query w height --at 8,8 --surface water", "dry")
	says(false, "query w --at 8,8 --surface tip", `"top"`)
	says(true, "inspect w", "revision 3", "1 feature")
	says(true, "verify w", "edits are whole")
	says(true, "export w --format npy -o plain.npy", "without the edits")
	says(true, "export w --format r16 --surface top -o edited.r16", "these codes are over")
	says(true, "export w --format godot --surface modified -o godot --json", `"revision"`)
	says(true, "export w --format glb --surface modified -o w.glb --json", `"revision"`)
	says(true, "draw w -o w.png --size 64", "Wrote")
	says(true, "export w --format offsets -o hand.pcgoffsets", "leave out 1 feature")
	says(true, "export w --format offsets --surface modified -o hand.pcgoffsets", "Wrote")
	says(true, "export w --format npy --surface modified -o edited.npy", "Wrote")
	says(false, build+"wide.hcl -o wide", "the offsets are for 150 × 131")
	says(true, build+"hand.hcl --preview 4 -o small", "")
	says(true, build+"plain.hcl -o w", "")
	says(true, "verify w", "edits are whole")
	says(true, build+"hand.hcl -o w", "earlier-1.pcgedits")
	says(false, "query w --at 1,1 --edits w/earlier-1.pcgedits", "another world")
	says(true, "export w --format npy -o frozen.npy", "Wrote")

	heights := func(name string) []int32 { return field.Samples[int32](readFile(t, filepath.Join(dir, name))[128:]) }
	r, err := world.Open(filepath.Join(dir, "w"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = r.Close() }()
	frozen, within := heights("frozen.npy"), (r.Range.Max-r.Range.Min)/65535+2
	for i, want := range heights("edited.npy") {
		if max(frozen[i]-want, want-frozen[i]) > within {
			t.Fatalf("sample %d is %d mm when frozen, and was %d", i, frozen[i], want)
		}
	}
}
