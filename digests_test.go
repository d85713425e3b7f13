package pcgd_test

import (
	"crypto/sha256"
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/dsl"
)

// bytesOf follows docs/determinism.md, and shares no code with package digest.
func bytesOf(parts ...any) (out []byte) {
	for _, part := range parts {
		if text, ok := part.(string); ok {
			out = append(binary.LittleEndian.AppendUint32(out, uint32(len(text))), text...)
		} else {
			out, _ = binary.Append(out, binary.LittleEndian, part)
		}
	}
	return out
}

func TestTheDigestsAreTheDocumentedBytes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "r.hcl")
	err := os.WriteFile(path, []byte(`
		recipe "r" {
			version = 2
			seed    = 9
			owners  = ["a"]
		}
		domain {
			samples = [3, 2]
			spacing = 0.5
		}
		stage "level" {
			uses      = "macro/noise@1"
			id        = 7
			owner     = "a"
			amplitude = 0
		}
		stage "flow" {
			uses   = "drainage/route@1"
			id     = 5
			owner  = "a"
			height = stage.level.height
		}
		output {
			height = stage.level.height
			ways   = stage.flow.direction
		}`), 0o666)
	recipe, diags := dsl.Load(path, pcgd.Catalog(), nil)
	if err != nil || recipe == nil {
		t.Fatal(err, diags)
	}
	w, err := pcgd.Build(t.Context(), recipe)
	if err != nil {
		t.Fatal(err)
	}

	type u8 = uint8
	type u32 = uint32
	hash := func(parts ...any) digest.Digest { return sha256.Sum256(bytesOf(parts...)) }
	settings := bytesOf(u32(2), "owners", u8(10), u32(1), u8(6), "a", "version", u8(1), int64(2))
	domain := bytesOf(u32(2), "samples", u8(10), u32(2), u8(1), int64(3), u8(1), int64(2), "spacing", u8(2), int64(500))
	stages := bytesOf(u32(2),
		u32(7), "macro/noise@1", "a", u32(0), u32(1), "amplitude", u8(2), int64(0),
		u32(5), "drainage/route@1", "a", u32(0), u32(1), "height", u8(8), u32(7), "height")
	grid := bytesOf(int64(0), int64(0), u32(3), u32(2), int64(500), u32(256))
	want := digest.Set{
		Source: hash("pcgd/1/source", settings, domain, stages, u32(2), "height", u32(7), "height", "ways", u32(5), "direction"),
		Recipe: hash("pcgd/1/recipe", uint64(9), u32(2), domain, stages),
		Layout: hash("pcgd/1/layout", uint64(9), uint64(9), u32(0), u32(0), u32(0)),
		Field:  hash("pcgd/1/field", grid, int64(0), int64(0), u32(1), hash(make([]byte, 12))),
	}
	ways := hash("pcgd/1/output", "ways", "direction", grid, u32(1), hash(make([]byte, 6)))
	want.World = hash("pcgd/1/world", want.Source, want.Recipe, want.Layout, want.Field, u32(1), ways)
	if layers := want.Differences(w.Digests); len(layers) > 0 {
		t.Errorf("%v are not as documented", layers)
	}
}
