package edit

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"flag"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"
)

var writeImage = flag.Bool("write-image", false, "write the fixtures of the current image and entry formats")

const (
	imageFixture   = "testdata/image-1.bin"
	entriesFixture = "testdata/entries-1.hex"
)

// playedMatch has one of each thing that an image or an entry can hold.
func playedMatch(t testing.TB) *match {
	m := startMatch(t, bumpyPitch.base(t), Options{})
	mask := valueOf(NewMask(2, 2, []uint16{0, 9000, 65535, 300}))
	_ = m.AddMask("server", mask, true)
	m.expect("", Request{Author: "ann", ID: "first", Op: mound(63, 20, 2, 1)})
	m.expect("", Request{Author: "ann", Op: mound(64, 20, 2, 1), Continues: true})
	m.do("bob", Place{slab(10, 10, 20, 20, 1)})
	m.do("bob", daub(90, 90, 1.5, 1))
	m.do("bob", hollow(30, 0, 30, 1).filled())
	m.do("bob", hollow(30, 0, 30, 2).runTo(35, -2, 30))
	m.do("ann", Stamp{Mask: mask.Digest(), X: 9000, Z: 90000, Width: 2000, Length: 2000, Height: 500})
	m.do("ann", Undo{})
	return m
}

func fixtureEntries() (entries [][]byte) {
	for line := range strings.FieldsSeq(string(valueOf(os.ReadFile(entriesFixture)))) {
		entries = append(entries, valueOf(hex.DecodeString(line)))
	}
	return entries
}

func TestTheImageAndEntryFixturesOpen(t *testing.T) {
	played := playedMatch(t)
	if *writeImage {
		var lines []byte
		for _, c := range played.commits {
			lines = append(hex.AppendEncode(lines, c.Entry), '\n')
		}
		if err := errors.Join(os.MkdirAll("testdata", 0o750), os.WriteFile(imageFixture, imageBytes(t, played.Image()), 0o600), os.WriteFile(entriesFixture, lines, 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	base, image := played.State().base, valueOf(os.ReadFile(imageFixture))
	restored, replayed := &match{Authority: valueOf(Restore(t.Context(), base, bytes.NewReader(image), Options{})), t: t}, startMatch(t, base, Options{})
	for _, entry := range fixtureEntries() {
		if err := replayed.Replay(t.Context(), entry); err != nil {
			t.Fatal(err)
		}
		if replayed.Replay(t.Context(), entry) == nil {
			t.Fatal("an entry is replayed twice")
		}
	}
	for _, m := range []*match{restored, replayed} {
		if m.State().Digest() != played.State().Digest() || !slices.Equal(m.History("ann"), played.History("ann")) || len(m.commits) > 0 {
			t.Fatal(m.History("ann"))
		}
		if r := m.expect("", Request{Author: "ann", ID: "first", Op: mound(63, 20, 2, 1)}); !r.Repeated || r.Revision != 1 {
			t.Error(r)
		}
		m.do("ann", Redo{})
		for _, author := range []string{"ann", "ann", "bob", "bob", "bob", "bob"} {
			m.do(author, Undo{})
		}
		if m.State().Digest() != Unedited(base).Digest() {
			t.Error("undoing everything leaves something")
		}
	}
	if len(restored.masks) != 1 || restored.masks[0].sum != played.masks[0].sum {
		t.Error("the mask is lost")
	}
	if _, err := Restore(t.Context(), pitch{side: 129}.base(t), bytes.NewReader(image), Options{}); !errors.Is(err, ErrOtherBase) {
		t.Error(err)
	}
}

func TestCutOrDamagedImagesAndEntriesAreRefused(t *testing.T) {
	t.Parallel()
	played := playedMatch(t)
	base, image := played.State().base, imageBytes(t, played.Image())
	for n := range image {
		if _, err := Restore(t.Context(), base, bytes.NewReader(image[:n]), Options{}); err == nil {
			t.Fatalf("%d of %d bytes are an image", n, len(image))
		}
		flipped := slices.Clone(image)
		flipped[n] ^= 4
		if a, err := Restore(t.Context(), base, bytes.NewReader(flipped), Options{}); err == nil && !bytes.Equal(imageBytes(t, a.Image()), image) {
			t.Fatalf("damage to byte %d goes unseen", n)
		}
	}
	m := startMatch(t, base, Options{})
	for _, c := range played.commits {
		for n := range c.Entry {
			if m.Replay(t.Context(), c.Entry[:n]) == nil {
				t.Fatalf("%d of %d bytes are an entry", n, len(c.Entry))
			}
		}
		if err := m.Replay(t.Context(), c.Entry); err != nil {
			t.Fatal(err)
		}
	}
}

// exercise uses whatever was read, which must not panic.
func exercise(t *testing.T, a *Authority) {
	for _, c := range a.authors {
		for _, op := range []Op{Redo{}, Undo{}, mound(64, 20, 2, 1), Undo{}} {
			_, _ = a.Submit(t.Context(), Request{Author: c.name, Op: op, Continues: true})
		}
	}
	_ = a.Image().Save(new(bytes.Buffer))
}

func FuzzRestore(f *testing.F) {
	played := playedMatch(f)
	f.Add(imageBytes(f, played.Image()))
	f.Fuzz(func(t *testing.T, image []byte) {
		// The checksums are made right, or nothing would get past them.
		image = slices.Clone(image)
		for rest := image; len(rest) > 8 && int64(binary.LittleEndian.Uint32(rest)) <= int64(len(rest)-8); {
			end := 8 + binary.LittleEndian.Uint32(rest)
			binary.LittleEndian.PutUint32(rest[4:], crc32.ChecksumIEEE(rest[8:end]))
			rest = rest[end:]
		}
		if a, err := Restore(t.Context(), played.State().base, bytes.NewReader(image), Options{}); err == nil {
			exercise(t, a)
		}
	})
}

func FuzzReplay(f *testing.F) {
	played := playedMatch(f)
	for i, c := range played.commits {
		f.Add(uint8(i), c.Entry)
	}
	f.Fuzz(func(t *testing.T, after uint8, entry []byte) {
		m := startMatch(t, played.State().base, Options{})
		for _, c := range played.commits[:int(after)%len(played.commits)] {
			_ = m.Replay(t.Context(), c.Entry)
		}
		before := m.State()
		if m.Replay(t.Context(), entry) == nil {
			exercise(t, m.Authority)
		} else if m.State() != before {
			t.Error("a failed replay changed the state")
		}
	})
}
