package sdk

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/publish"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// vectors collects lines in the format that docs/protocol.md describes.
type vectors struct {
	strings.Builder
	grounds [3]int // how many points were on each kind
}

func (v *vectors) line(words ...any) {
	for i, word := range words {
		if data, ok := word.([]byte); ok && len(data) == 0 {
			words[i] = "-"
		} else if ok {
			words[i] = hex.EncodeToString(data)
		}
	}
	fmt.Fprintln(v, words...)
}

func gridWords(g field.Grid, tile int) string {
	return fmt.Sprint(int64(g.X), int64(g.Z), g.Cols, g.Rows, int64(g.Spacing), tile)
}

func joined(digests []digest.Digest) (all []byte) {
	for _, d := range digests {
		all = append(all, d[:]...)
	}
	return all
}

func (v *vectors) field(m *world.Manifest, status string) {
	v.line("field", gridWords(m.Plan.Domain.Grid, m.Plan.Domain.Tile), m.Range.Min, m.Range.Max, m.Digests.Field, joined(m.Tiles), status)
}

func (v *vectors) holes(m *world.Manifest, o world.Output, status string) {
	v.line("holes", gridWords(o.Grid, m.Plan.Domain.Tile), m.Root(o), joined(o.Pages), status)
}

func (v *vectors) pages(w *world.World, output string) {
	for _, id := range w.Pages(output) {
		v.line("page", output, id.X, id.Z, must(w.Raw(id)), "ok")
	}
}

func (v *vectors) at(s *world.Snapshot, x, z fixed.Length) {
	y, ground := s.Height(x, z)
	n, _ := s.Normal(x, z)
	v.line("at", int64(x), int64(z), ground, int64(y), int64(n.X), int64(n.Y), int64(n.Z))
	v.grounds[ground]++
}

var key = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

func (v *vectors) descriptor(t *testing.T, m *world.Manifest, hidden bool) {
	d := publish.Describe(m, publish.Match{
		ID: "m", Generation: 7, Hidden: hidden, Policy: &matchv1.Policy{RepairLimit: 8, DownloadAboveLimit: true},
		Assets: map[stage.AssetID]int64{stage.AssetID(digest.Of([]byte("abc"))): 3},
	}, key)
	var compact bytes.Buffer
	if err := json.Compact(&compact, must(protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(d))); err != nil {
		t.Fatal(err)
	}
	v.line("descriptor", publish.Statement(d), compact.String())
}

// exampleWorld is as small as can have cropped tiles, holes, records, a retry, and every type of value in its plan.
func exampleWorld(t *testing.T) *world.World {
	grid := field.Grid{X: -1000, Z: 2000, Cols: 4, Rows: 3, Spacing: 500}
	link := func(id uint32, output string) stage.Link { return stage.Link{Stage: id, Output: output} }
	node := func(id uint32, name string, args ...stage.Arg) stagegraph.Stage {
		return stagegraph.Stage{ID: id, Label: name, Uses: stagegraph.Uses{Plugin: "example", Type: name, Version: 1}, Owner: "all", Step: 1, Args: args}
	}
	plan := &stagegraph.Plan{
		Version: 2, Owners: []string{"all"}, Retries: 3, Domain: stagegraph.Domain{Grid: grid, Tile: 2},
		Stages: []stagegraph.Stage{
			node(1, "ground", stage.Arg{Name: "file", Value: stage.AssetID(digest.Of([]byte("abc")))}, stage.Arg{Name: "rise", Value: stage.Number{Type: stage.TypeLength, Int: -5}}),
			node(2, "pick", stage.Arg{Name: "height", Value: link(1, "height")}),
			node(3, "bake", stage.Arg{Name: "rule", Value: stage.Table{{ID: 9, Args: stage.Args{{Name: "sites", Value: link(2, "sites")}}}}}),
			node(4, "dig"),
		},
		Outputs: []stagegraph.Binding{{Name: "height", Link: link(3, "height")}, {Name: "holes", Link: link(4, "holes")}, {Name: "sites", Link: link(2, "sites")}},
	}
	plan.Stages[1].Decides, plan.Stages[3].After = true, []uint32{2}
	sites := field.Table{Type: "example@1", Rows: 2, Columns: []field.Column{
		{Name: "x", Type: field.IntColumn, Ints: []int64{300, -700}},
		{Name: "name", Type: field.TextColumn, Texts: []string{"café", ""}},
		{Name: "path", Type: field.ListColumn, Lists: [][]int64{{5, 4}, {1 << 40}}},
	}}.Encode()
	return must(world.New(t.Context(), 1, world.Parts{
		Name: `an "example"`, Plan: plan, Seeds: stagegraph.Seeds{Initial: 1<<63 + 1, Resolved: 1<<63 + 1}.Next(),
		Layout: []stagegraph.Decision{{Link: link(2, "sites"), Records: sites}},
		Ground: field.Raster[int32]{Grid: grid, Values: []int32{-250, 0, 125, 90, -100, 333, 410, 777, 20, 75, 1000, 640}},
		Range:  stagegraph.Range{Min: -250, Max: 1000},
		Others: []stage.Named{
			{Name: "holes", Field: field.Field{Kind: field.KindMask, Grid: grid, Data: field.Bytes([]uint16{8: field.MaskOne, 9: field.MaskOne, 11: 0})}},
			{Name: "sites", Field: field.Field{Kind: field.KindRecords, Data: sites}},
		},
	}))
}

func TestTheVectorsAreCurrent(t *testing.T) {
	w, v := exampleWorld(t), &vectors{}
	if _, err := stagegraph.Decode(w.Plan.Encode()); err != nil || w.Check() != nil {
		t.Fatal(err, w.Check())
	}
	v.line(`# Test vectors; docs/protocol.md describes each kind of line. "go test ./sdk -update" writes them.`)
	v.line("sha256", []byte{}, digest.Of(nil))
	v.line("sha256", []byte("abc"), digest.Of([]byte("abc")))
	v.line("\n# The parts of one world.")
	v.line("plan", w.Plan.Encode())
	v.line("decision", w.Layout[0].Link.Stage, w.Layout[0].Link.Output, w.Layout[0].Records)
	decoder := must(zstd.NewReader(nil))
	defer decoder.Close()
	packed := must(publish.PackLayout(w.Layout))
	v.line("packed", packed, must(decoder.DecodeAll(packed, nil)))
	var trace publish.Trace
	trace.Record(w.Plan.Stage(2), stage.Named{Name: "sites", Field: w.Fields[1]})
	v.line("trace", w.Fields[1].Data, trace.Digests(w.Plan)[0].Digest)
	v.field(&w.Manifest, "ok")
	v.holes(&w.Manifest, w.Outputs[0], "ok")
	for _, b := range w.Plan.Outputs {
		words := []any{"digests", b.Name}
		for _, id := range w.Pages(b.Name) {
			words = append(words, must(w.Page(id)).Digest)
		}
		v.line(words...)
		v.pages(w, b.Name)
		stored := must(w.Compressed(world.PageID{Output: b.Name}))
		v.line("compressed", b.Name, 0, 0, stored, must(decoder.DecodeAll(stored, nil)))
	}
	v.line("page", "height", 0, 0, make([]byte, 18), "bad-digest")

	v.line("\n# Its descriptor, open and hidden. The private key's seed is 32 zero bytes.")
	v.descriptor(t, &w.Manifest, false)
	v.descriptor(t, &w.Manifest, true)
	public, signature := []byte(key[ed25519.SeedSize:]), ed25519.Sign(key, []byte("abc"))
	v.line("ed25519", public, []byte("abc"), signature, "ok")
	v.line("ed25519", public, []byte("abd"), signature, "bad")

	v.line("\n# Both triangles, the diagonal, a hole and its edge, a tile's border, the last corner, and outside.")
	s := must(w.Snapshot(t.Context(), nil))
	for p := range slices.Chunk([]fixed.Length{-1000, 2000, -601, 2107, -893, 2399, -750, 2250, -750, 2750, -750, 2500, 0, 2300, 123, 2888, 500, 3000, 501, 3000, -1001, 2000}, 2) {
		v.at(s, p[0], p[1])
	}
	v.line("drop", "height", 1, 0)
	s = s.Without(world.TileCoord{X: 1})
	v.at(s, 0, 2300)
	v.at(s, 123, 2888)

	if *update {
		if err := os.WriteFile("vectors.txt", []byte(v.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if committedVectors() != v.String() {
		t.Error("vectors.txt is out of date; run go test ./sdk -update. Only zstd frames may change within a version of the protocol")
	}
}

func committedVectors() string { return string(must(os.ReadFile("vectors.txt"))) }
