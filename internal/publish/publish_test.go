package publish

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

var testKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

func build(t testing.TB, options engine.Options) *world.World {
	recipe, diags := dsl.Load("../../cmd/pcgd/testdata/matrix/layout.hcl", pcgd.Catalog(), nil)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	recipe.Plan.Domain.Tile, options.Plugins = 64, pcgd.Plugins()
	result, err := engine.Build(t.Context(), recipe, options)
	if err != nil {
		t.Fatal(err)
	}
	return result.World
}

func describe(w *world.World, hidden bool) *matchv1.Descriptor {
	return Describe(&w.Manifest, Match{"m", 3, hidden, &matchv1.Policy{RepairLimit: 4}, map[stage.AssetID]int64{{1}: 5}}, testKey)
}

func TestAWorldIsRebuiltFromWhatIsPublished(t *testing.T) {
	w := build(t, engine.Options{})
	packed, err := PackLayout(w.Layout)
	if err != nil {
		t.Fatal(err)
	}
	for _, hidden := range []bool{false, true} {
		d, err := Read(describe(w, hidden))
		if err != nil {
			t.Fatal(err)
		}
		if err := d.SetLayout(packed); err != nil || d.Plan.Hidden() != hidden || hidden && d.Seeds != (stagegraph.Seeds{}) {
			t.Fatal(err, d.Seeds)
		}
		draft, err := world.NewDraft(&d.Manifest, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, b := range d.Plan.Outputs {
			for _, id := range d.Pages(b.Name) {
				compressed, errSend := w.Compressed(id)
				page, errPage := w.Page(id)
				raw, errRead := page.Decompress(compressed)
				if err := errors.Join(errSend, errPage, errRead, draft.Put(id, raw)); err != nil {
					t.Fatal(err)
				}
			}
		}
		if _, err := draft.World(); err == nil {
			t.Error("a draft became a world without being hashed")
		}
		held, errHash := draft.Hash(t.Context(), 2)
		got, errEnd := draft.World()
		dir := t.TempDir()
		if err := errors.Join(errHash, errEnd); err != nil || held.Digests != w.Digests || got.Save(t.Context(), dir, world.SaveOptions{}) != nil {
			t.Fatal(err, held.Digests)
		}
		r, err := world.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		id := world.PageID{Output: "height", X: 3, Z: 4}
		stored, _ := r.Raw(id)
		if want, _ := w.Raw(id); r.Digests != w.Digests || r.Check() != nil || len(want) != 2*65*65 || !bytes.Equal(stored, want) || len(r.Gameplay().POIs) != 6 {
			t.Errorf("hidden %v: the saved world differs", hidden)
		}
		_ = r.Close()
	}
}

func TestRepairingATileMendsItsNeighboursBorders(t *testing.T) {
	want := build(t, engine.Options{})
	draft, _ := world.NewDraft(&want.Manifest, build(t, engine.Options{}))
	wrong := func(id world.PageID, raw []byte) (n int) {
		if err := draft.Put(id, raw); err != nil {
			t.Fatal(err)
		}
		held, _ := draft.Hash(t.Context(), 1)
		for i, sum := range held.Tiles {
			if sum != want.Tiles[i] {
				n++
			}
		}
		return n
	}
	id := world.PageID{Output: "height", X: 1, Z: 2}
	good, _ := want.Raw(id)
	if spoiled, mended := wrong(id, make([]byte, len(good))), wrong(id, good); spoiled != 9 || mended != 0 {
		t.Errorf("%d tiles were wrong, and then %d", spoiled, mended)
	}
}

// mutate calls check once for each field of a message, at any depth, while that field is changed.
func mutate(m protoreflect.Message, check func(name protoreflect.FullName)) {
	for i := range m.Descriptor().Fields().Len() {
		f := m.Descriptor().Fields().Get(i)
		v, set := m.Get(f), func(v protoreflect.Value) { m.Set(f, v) }
		if list := v; f.IsList() {
			v, set = list.List().Get(0), func(v protoreflect.Value) { list.List().Set(0, v) }
		}
		var other any
		switch x := v.Interface().(type) {
		case protoreflect.Message:
			mutate(x, check)
			continue
		case string:
			other = "f" + x
		case []byte:
			other = x[:len(x)-5]
		case bool:
			other = !x
		case int32:
			other = x + 1
		case uint32:
			other = x + 1
		case int64:
			other = x + 1
		case uint64:
			other = x + 1
		}
		set(protoreflect.ValueOf(other))
		check(f.FullName())
		set(v)
	}
}

func TestNoFieldOfADescriptorCanBeChanged(t *testing.T) {
	d, fields := describe(build(t, engine.Options{}), false), 0
	mutate(d.ProtoReflect(), func(name protoreflect.FullName) {
		if _, err := Read(d); err == nil {
			t.Errorf("%s is not covered", name)
		}
		fields++
	})
	if _, err := Read(d); err != nil || fields < 40 {
		t.Error(err, fields)
	}
}

func TestBombsAndEveryTruncationAreRefused(t *testing.T) {
	w := build(t, engine.Options{})
	message := describe(w, false)
	d, _ := Read(message)
	packed, _ := PackLayout(w.Layout)
	plain, _ := decompress(packed, MaxLayoutBytes)
	for n := 0; n < len(plain); n += 7 {
		if d.SetLayout(compress(plain[:n])) == nil {
			t.Fatalf("%d of %d bytes passed", n, len(plain))
		}
	}
	message.Recipe.Plan = compress(make([]byte, 40<<20))
	_, err := Read(message)
	for _, err := range []error{err, d.SetLayout(message.Recipe.Plan)} {
		if err == nil || !strings.Contains(err.Error(), "more than the limit") {
			t.Error(err)
		}
	}
}

func TestATraceDependsOnNeitherWorkersNorReplay(t *testing.T) {
	var searched, replayed Trace
	w := build(t, engine.Options{Workers: 1, Trace: searched.Record})
	build(t, engine.Options{Workers: 3, Trace: replayed.Record, Replay: &engine.Replay{Seeds: w.Seeds, Layout: w.Layout}})
	all, some := searched.Digests(w.Plan), replayed.Digests(w.Plan)
	if len(some) < 7 || len(all) <= len(some) || slices.ContainsFunc(some, func(d StageDigest) bool { return !slices.Contains(all, d) }) {
		t.Errorf("%v against %v", some, all)
	}
}

func FuzzPublished(f *testing.F) {
	w := sync.OnceValue(func() *world.World { return build(f, engine.Options{}) })()
	packed, _ := PackLayout(w.Layout)
	plain, _ := decompress(packed, MaxLayoutBytes)
	for _, hidden := range []bool{false, true} {
		data, _ := proto.Marshal(describe(w, hidden))
		f.Add(data, plain)
	}
	f.Fuzz(func(t *testing.T, data, layout []byte) {
		message := &matchv1.Descriptor{}
		if proto.Unmarshal(data, message) != nil {
			return
		}
		Sign(message, testKey) // a liar can sign
		if d, err := Read(message); err == nil && d.SetLayout(compress(layout)) == nil && !d.Plan.Hidden() && d.Plan.LayoutDigest(d.Seeds, d.Layout) != d.Digests.Layout {
			t.Error("a wrong layout passed")
		}
	})
}
