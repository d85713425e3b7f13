package world

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/pagecodec"
)

// inspect returns the first fault that a full check of a folder finds.
func inspect(tb testing.TB, dir string) error {
	r, err := Open(dir)
	if err != nil {
		return err
	}
	defer func() { check(tb, r.Close()) }()
	found, err := r.Verify(tb.Context())
	if _, errLoad := r.Load(tb.Context()); (len(found) > 0) != errors.Is(errLoad, ErrDamaged) {
		tb.Errorf("Verify found %v, but Load returned %v", found, errLoad)
	}
	if len(found) > 0 {
		return errors.New(found[0].String())
	}
	return err
}

func TestDamageToAnyByteOfThePagesIsLocated(t *testing.T) {
	r := open(t, save(t, small(t, 1)))
	whole := read(t, r.pack.Name())
	pack, err := os.OpenFile(r.pack.Name(), os.O_WRONLY, 0)
	check(t, err)
	defer func() { check(t, pack.Close()) }()
	var pages []Damage
	var pageAt []int
	layers, _ := r.layers()
	for k, l := range layers {
		for i, p := range r.index[k] {
			pageAt = append(pageAt, slices.Repeat([]int{len(pages)}, p.Size)...)
			pages = append(pages, Damage{Output: l.name, X: i % l.across, Z: i / l.across})
		}
	}
	wantFound := func(at int, want []Damage) {
		t.Helper()
		got, err := r.Verify(t.Context())
		if err != nil || !slices.EqualFunc(got, want, func(a, b Damage) bool { a.Cause = ""; return a == b }) {
			t.Fatalf("at byte %d: found %v and %v, want %v", at, got, err, want)
		}
	}
	for at, b := range slices.Backward(whole) {
		_, err := pack.WriteAt([]byte{b ^ 1<<(at%8)}, int64(at))
		check(t, err)
		wantFound(at, pages[pageAt[at]:][:1])
		if _, err := r.Tile(TileCoord{}); errors.Is(err, ErrDamaged) != (pageAt[at] == 0) {
			t.Fatalf("at byte %d: the first tile gives %v", at, err)
		}
		_, err = pack.WriteAt([]byte{b}, int64(at))
		check(t, err)
	}
	for at := range slices.Backward(whole) {
		check(t, pack.Truncate(int64(at)))
		wantFound(at, pages[pageAt[at]:])
	}
}

func TestStrayAndMissingPages(t *testing.T) {
	dir := save(t, small(t, 1))
	r := open(t, dir)
	pack := r.pack.Name()
	check(t, r.Close())
	write(t, append(read(t, pack), 0), pack)
	if err := inspect(t, dir); !errors.Is(err, ErrDamaged) {
		t.Errorf("with a stray byte: %v", err)
	}
	check(t, os.Remove(pack))
	if err := inspect(t, dir); !errors.Is(err, ErrDamaged) {
		t.Errorf("with no pages: %v", err)
	}
}

// tamper calls try with each value in a JSON tree changed in turn.
func tamper(node any, path string, set func(any), try func(path string)) {
	var others []any
	switch v := node.(type) {
	case map[string]any:
		for key, child := range v {
			tamper(child, path+"."+key, func(with any) { v[key] = with }, try)
		}
	case []any:
		for i, child := range v {
			tamper(child, fmt.Sprint(path, ".", i), func(with any) { v[i] = with }, try)
		}
		if others = []any{v[:len(v)-1]}; strings.HasSuffix(path, "s") && !strings.HasSuffix(path, "samples") {
			others = append(others, append(slices.Clone(v), v[0]))
		}
	case float64:
		others = []any{v + 1, v - 1, 1 << 30, 1e30, "1"}
	case string:
		middle, other := len(v)/2, "1"
		if v[middle] == '1' {
			other = "2"
		}
		others = []any{v[:middle] + other + v[middle+1:], "", "../" + v}
	}
	for _, other := range others {
		set(other)
		try(fmt.Sprintf("%s = %.40v", path, other))
	}
	set(node)
}

func TestEveryTamperedManifestFieldIsRefused(t *testing.T) {
	dir := save(t, build(t, fullParts(8, 3, 4, 3, 1)))
	var manifest any
	check(t, json.Unmarshal(read(t, dir, manifestName), &manifest))
	tamper(manifest, "", func(any) {}, func(path string) {
		writeJSON(t, dir, manifest)
		forPeople := strings.HasPrefix(path, ".name") || strings.HasPrefix(path, ".labels")
		if err := inspect(t, dir); (err == nil) != forPeople {
			t.Errorf("%s: got %v", path, err)
		}
	})
}

func TestAManifestSavedByAnEditorStillOpens(t *testing.T) {
	w := small(t, 1)
	dir := save(t, w)
	write(t, append([]byte("\uFEFF"), bytes.ReplaceAll(read(t, dir, manifestName), []byte("\n"), []byte("\r\n"))...), dir, manifestName)
	wantSame(t, load(t, dir), w)
}

// forge writes a world whose offsets, checksums and digests all agree with whatever page
// returns for page i of layer k.
func forge(t *testing.T, m Manifest, page func(k, i int, l layer) (raw, stored []byte)) string {
	const packName = "pages-0000000000000000.bin"
	var pack []byte
	layers, _ := m.layers()
	index := make([][]storedPage, len(layers))
	for k, l := range layers {
		for i := range l.pages() {
			raw, stored := page(k, i, l)
			index[k] = append(index[k], storedPage{digest.Of(raw), int64(len(pack)), len(stored), crc32.Checksum(stored, castagnoli)})
			pack = append(pack, stored...)
		}
		if k == 0 {
			m.Tiles = pageDigests(index[k])
		} else {
			m.Outputs[k-1].Pages = pageDigests(index[k])
		}
	}
	m.Digests = m.computeDigests()
	dir := t.TempDir()
	write(t, pack, dir, packName)
	writeJSON(t, dir, m.stored(packName, index))
	return dir
}

func allocatedBy(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAForgeryWithConsistentDigestsIsRefused(t *testing.T) {
	encoder, err := zstd.NewWriter(nil, zstd.WithWindowSize(1<<20), zstd.WithEncoderConcurrency(1))
	check(t, err)
	var bomb bytes.Buffer
	encoder.Reset(&bomb) // a stream does not declare its size
	_, err = encoder.Write(make([]byte, 6<<20))
	check(t, errors.Join(err, encoder.Close()))
	var codec pagecodec.Codec
	for _, c := range []struct {
		output   string
		page, at int
		flip     byte
		stored   []byte
		manifest func(*Manifest)
		want     string
	}{
		{},
		{output: "height", page: 1, at: 8, flip: 1, want: `(1, 0) of "height": its western border`},
		{output: "height", page: 2, at: 2, flip: 1, want: `(0, 1) of "height": its northern border`},
		{output: "zone", page: 3, at: 4, flip: 1, want: `(1, 1) of "zone": its northern border`},
		{output: "flow", flip: 0x55, want: "not a valid direction"},
		{output: "wet", at: 1, flip: 0x80, want: "not a valid mask"},
		{output: "base", at: 3, flip: 0x40, want: "not a valid height"},
		{output: "list", at: 2, flip: 1, want: "records are cut short"},
		{output: "height", stored: bomb.Bytes(), want: "does not decompress"},
		{output: "height", stored: encoder.EncodeAll(make([]byte, 6<<20), nil), want: "does not decompress"},
		{output: "height", stored: encoder.EncodeAll(make([]byte, 49), nil), want: "49 bytes rather than 50"},
		{output: "height", stored: encoder.EncodeAll(make([]byte, 50), nil), want: "does not match its digest"},
		{manifest: func(m *Manifest) { m.Range.Min = m.Range.Max + 1 }, want: "height range"},
		{manifest: func(m *Manifest) { m.Range.Max = field.MaxHeight + 1 }, want: "height range"},
		{manifest: func(m *Manifest) { m.Seeds.Resolved++ }, want: "does not follow"},
		{manifest: func(m *Manifest) { m.Layout[0].Link.Stage = 1 }, want: "decides none"},
		{manifest: func(m *Manifest) { m.Layout[0].Records = []byte("x") }, want: "its layout"},
		{manifest: func(m *Manifest) { m.Layout = append(m.Layout, m.Layout...) }, want: "twice"},
	} {
		w := small(t, 1)
		if c.manifest != nil {
			c.manifest(&w.Manifest)
		}
		dir := forge(t, w.Manifest, func(k, i int, l layer) (raw, stored []byte) {
			raw = l.cut(nil, w.bytesOf(k), i)
			if l.name == c.output && i == c.page {
				if raw[c.at] ^= c.flip; c.stored != nil {
					return raw, c.stored
				}
			}
			return raw, codec.Encode(nil, raw, l.page(i).shape)
		})
		if err := inspect(t, dir); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestHugeClaimsAllocateLittle(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	for name, c := range map[string]struct {
		tile, stored int
		keep         int64 // bytes of the file of pages, or 0 for all
	}{"rubbish": {256, 20, 0}, "pages too small": {4096, 20, 0}, "file cut short": {4096, 100_000, 1}} {
		m := small(t, 1).Manifest
		m.Plan.Domain.Cols, m.Plan.Domain.Rows, m.Plan.Domain.Tile = 16385, 16385, c.tile
		m.Plan.Outputs = slices.Delete(slices.Delete(m.Plan.Outputs, 5, 7), 0, 3)
		m.Outputs = []Output{{Name: "list", Kind: field.KindRecords, Bytes: field.MaxRecordsBytes}}
		dir := forge(t, m, func(k, _ int, _ layer) (raw, stored []byte) { return nil, make([]byte, []int{c.stored, 20}[k]) })
		if c.keep > 0 {
			write(t, make([]byte, c.keep), dir, "pages-0000000000000000.bin")
		}
		var err error
		if bytes := allocatedBy(func() { err = inspect(t, dir) }); err == nil || bytes > 32<<20 {
			t.Errorf("%s: %d MiB were allocated, and the error is %v", name, bytes>>20, err)
		}
	}
}

func FuzzManifest(f *testing.F) {
	f.Add(read(f, "testdata", "v1", manifestName))
	f.Add(read(f, save(f, build(f, bareParts(2, 2, 1, 1))), manifestName))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, pack, index, err := parseManifest(data)
		if err != nil {
			return
		}
		data, err = json.Marshal(m.stored(pack, index))
		check(t, err)
		if again, _, _, err := parseManifest(data); err != nil || again.Digests != m.Digests || len(Diff(&m, &again)) > 0 {
			t.Errorf("an accepted manifest does not survive being written again: %v", err)
		}
	})
}

// FuzzPage gives each input its true checksum, so that it reaches the decoder.
func FuzzPage(f *testing.F) {
	w := small(f, 1)
	r := open(f, save(f, w))
	layers, _ := r.layers()
	for k, pages := range r.index {
		f.Add(uint8(k), read(f, r.pack.Name())[pages[0].Offset:][:pages[0].Size])
	}
	var reader pageReader
	f.Fuzz(func(t *testing.T, pick uint8, stored []byte) {
		k := int(pick) % len(layers)
		entry := storedPage{r.index[k][0].Digest, 0, len(stored), crc32.Checksum(stored, castagnoli)}
		if raw, err := reader.read(io.NewSectionReader(bytes.NewReader(stored), 0, int64(len(stored))), layers[k], entry, 0); err == nil && !bytes.Equal(raw, layers[k].cut(nil, w.bytesOf(k), 0)) {
			t.Error("a page was accepted with other content")
		}
	})
}
