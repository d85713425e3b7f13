package main

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/world"
)

func TestTheHillsContractBuildsAtFullSize(t *testing.T) {
	dir := t.TempDir()
	result := build(t, dir, nil, binary, "build", sharedFile(t, "contract/hills.hcl"), "-o", "w", "--no-cache")
	if relief := result.Grid.ZMax - result.Grid.ZMin; result.Grid.Samples != [2]int{4097, 4097} || relief < 60_000 || relief > 240_000 {
		t.Fatalf("the grid is %+v", result.Grid)
	}
	output(t, dir, nil, binary, "verify", "w")
	output(t, dir, nil, binary, "export", "w", "--format", "r16", "-o", "w.r16")
	codes := readFile(t, filepath.Join(dir, "w.r16"))
	r, err := world.Open(filepath.Join(dir, "w"))
	if err != nil || len(r.Tiles) != 256 {
		t.Fatal(err)
	}
	defer func() { _ = r.Close() }()
	for i, want := range r.Tiles {
		var tile []byte
		for row := range 257 {
			tile = append(tile, codes[2*((i/16*256+row)*4097+i%16*256):][:2*257]...)
		}
		if digest.Of(tile) != want {
			t.Fatalf("tile %d is not those bytes of the export", i)
		}
	}
}

// The answers are those of a fill that agrees with TauDEM's.
func TestTheDEMContractGivesTheKnownAnswers(t *testing.T) {
	const side = 1201
	dir := t.TempDir()
	build(t, dir, nil, binary, "build", sharedFile(t, "contract/dem.hcl"), "-o", "w", "--var", "path="+sharedFile(t, "data/dem/N44W072.hgt"))
	array := func(name string) []byte {
		output(t, dir, nil, binary, "export", "w", "--format", "npy", "--field", name, "-o", "a.npy")
		_, data, _ := bytes.Cut(readFile(t, filepath.Join(dir, "a.npy"))[10:], []byte("\n"))
		return data
	}
	source, filled := field.Samples[int32](array("source")), field.Samples[int32](array("filled"))
	corners := []int32{source[0], source[side-1], source[side*(side-1)], source[side*side-1], source[875*side+836], slices.Max(source)}
	if !slices.Equal(corners, []int32{415_000, 456_000, 341_000, 139_000, 1_908_000, 1_908_000}) {
		t.Errorf("the corners and the summit are %v", corners)
	}
	direction, accumulation := array("direction"), field.Samples[int32](array("accumulation"))
	var raised, total, most, outlets, drained int32
	for i, h := range filled {
		if rise := h - source[i]; rise != 0 {
			raised, total, most = raised+1, total+rise, max(most, rise)
		}
		if direction[i] == 0 {
			outlets, drained = outlets+1, drained+accumulation[i]
		}
	}
	if got, want := []int32{raised, total, most, outlets, drained}, []int32{55_486, 182_824_000, 20_000, 4 * (side - 1), side * side}; !slices.Equal(got, want) {
		t.Errorf("raised, total, most, outlets and drained are %v, want %v", got, want)
	}
}
