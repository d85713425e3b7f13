package editlog

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// open returns all that a folder holds, as words.
func open(dir string, options Options) (l *Log, held string, err error) {
	var words []string
	options.Restore = func(r io.Reader) error {
		image, err := io.ReadAll(r)
		words = append(words, "["+string(image)+"]")
		return err
	}
	options.Replay = func(e Entry) error {
		words = append(words, fmt.Sprintf("%d:%d:%s", e.Kind, e.Revision, e.Data))
		return nil
	}
	l, err = Open(dir, options)
	return l, strings.Join(words, " "), err
}

func expect(t *testing.T, dir, want string) {
	t.Helper()
	l, held, err := open(dir, Options{})
	check(t, err)
	check(t, l.Close())
	if held != want {
		t.Fatalf("the folder holds %q, want %q", held, want)
	}
}

func add(t testing.TB, l *Log, revision uint64, text string) {
	t.Helper()
	l.Append(Entry{Edit, revision, []byte(text)})
	check(t, l.Flush(context.Background()))
}

func image(text string) func() func(io.Writer) error {
	return func() func(io.Writer) error {
		return func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		}
	}
}

type contents map[string][]byte

func read(t testing.TB, dir string) contents {
	entries, err := os.ReadDir(dir)
	check(t, err)
	all := contents{}
	for _, e := range entries {
		all[e.Name()], err = os.ReadFile(filepath.Join(dir, e.Name()))
		check(t, err)
	}
	return all
}

// with writes a copy in which one file is replaced, or with nil left out.
func (c contents) with(t testing.TB, name string, data []byte) (dir string) {
	dir, c = t.TempDir(), maps.Clone(c)
	c[name] = data
	for name, data := range c {
		if data != nil {
			check(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
		}
	}
	return dir
}

const (
	fixture      = "testdata/v1"
	fixtureHolds = "[the image] 1:2:second 2:0:a mask 1:300:third"
)

var fixtureImage, fixtureLog = imageFile.name(2), logFile.name(2)

func TestTheFixtureOpens(t *testing.T) {
	expect(t, read(t, fixture).with(t, "", nil), fixtureHolds)
}

func expectDamage(t *testing.T, dir, what string) {
	t.Helper()
	before := read(t, dir)
	if _, held, err := open(dir, Options{}); !errors.Is(err, ErrDamaged) {
		t.Fatalf("%s: got %q and %v, want damage", what, held, err)
	}
	if !maps.EqualFunc(before, read(t, dir), bytes.Equal) {
		t.Fatalf("%s: opening changed the folder", what)
	}
}

func TestEveryTornTailIsCutAndWrittenOver(t *testing.T) {
	t.Parallel()
	files := read(t, fixture)
	whole := files[fixtureLog]
	for n := headerBytes; n <= len(whole); n++ {
		want := "[the image]"
		for _, entry := range []string{"1:2:second", "2:0:a mask", "1:300:third"} {
			if bytes.Contains(whole[:n], []byte(entry[strings.LastIndex(entry, ":")+1:])) {
				want += " " + entry
			}
		}
		// A loss of power can also leave the file longer than what reached it.
		for _, padding := range [][]byte{nil, bytes.Repeat([]byte{0xa5}, 40)} {
			dir := files.with(t, fixtureLog, slices.Concat(whole[:n], padding))
			l, _, err := open(dir, Options{})
			check(t, err)
			add(t, l, 9, "next")
			check(t, l.Close())
			expect(t, dir, want+" 1:9:next")
		}
	}
}

func TestDamageIsAnErrorAndDestroysNothing(t *testing.T) {
	t.Parallel()
	files := read(t, fixture)
	for name, whole := range files {
		for i := range whole {
			flipped := slices.Clone(whole)
			flipped[i] ^= 1 << (i % 8)
			if dir := files.with(t, name, flipped); name == fixtureLog && i >= len(whole)-frameHeadBytes {
				expect(t, dir, fixtureHolds) // only the seal is lost
			} else {
				expectDamage(t, dir, fmt.Sprintf("byte %d of %s", i, name))
			}
			if name == fixtureImage || i < headerBytes {
				expectDamage(t, files.with(t, name, whole[:i]), fmt.Sprintf("%d bytes of %s", i, name))
			}
		}
		expectDamage(t, files.with(t, name, nil), "without "+name)
	}
}

func TestEntriesShareASyncAndWaitForIt(t *testing.T) {
	t.Parallel()
	var armed atomic.Bool
	began, finish := make(chan struct{}), make(chan struct{})
	var groups []int
	l, _, err := open(t.TempDir(), Options{Synced: func(g []Entry) { groups = append(groups, len(g)) }, Sync: func(*os.File) error {
		if armed.Swap(false) {
			close(began)
			<-finish
		}
		return nil
	}})
	check(t, err)
	armed.Store(true)
	l.Append(Entry{Kind: Edit})
	<-began
	for range 50 {
		l.Append(Entry{Kind: Edit})
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := l.Flush(cancelled); err == nil {
		t.Error("Flush returned before the sync")
	}
	close(finish)
	check(t, l.Close())
	if !slices.Equal(groups, []int{1, 50}) {
		t.Errorf("the groups had %v entries", groups)
	}
}

func TestAFailedSyncLeavesNoTrace(t *testing.T) {
	t.Parallel()
	var full atomic.Bool
	dir, failures := t.TempDir(), 0
	l, _, err := open(dir, Options{Failed: func(error) { failures++ }, Sync: func(*os.File) error {
		if full.Load() {
			return syscall.ENOSPC
		}
		return nil
	}})
	check(t, err)
	add(t, l, 1, "kept")
	full.Store(true)
	if err := l.Compact(t.Context(), image("never")); !errors.Is(err, syscall.ENOSPC) {
		t.Fatal(err)
	}
	for range 2 {
		l.Append(Entry{Edit, 2, []byte("lost")})
		if err := l.Flush(t.Context()); !errors.Is(err, syscall.ENOSPC) || failures != 1 {
			t.Fatal(err, failures)
		}
	}
	if l.Close() == nil {
		t.Error("Close promised a cut that it could not sync")
	}
	full.Store(false)
	check(t, l.Close())
	expect(t, dir, "1:1:kept")
}

func TestCompactionHoldsNothingUpAndSurvivesAKillAtAnyStep(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	l, _, err := open(dir, Options{})
	check(t, err)
	add(t, l, 1, "a")
	var during contents
	check(t, l.Compact(t.Context(), func() func(io.Writer) error {
		return func(w io.Writer) error {
			add(t, l, 2, "b")
			during = read(t, dir)
			return image("a")()(w)
		}
	}))
	check(t, l.Close())
	after := read(t, dir)
	for _, c := range []struct {
		dir, holds string
		left       []string
	}{
		{during.with(t, "", nil), "1:1:a 1:2:b", []string{logFile.name(1), logFile.name(2)}},
		{during.with(t, fixtureImage, after[fixtureImage]), "[a] 1:2:b", []string{fixtureImage, fixtureLog}},
		{dir, "[a] 1:2:b", []string{fixtureImage, fixtureLog}},
	} {
		expect(t, c.dir, c.holds)
		if left := slices.Sorted(maps.Keys(read(t, c.dir))); !slices.Equal(left, c.left) {
			t.Errorf("%v are left, want %v", left, c.left)
		}
	}
	first := during[logFile.name(1)]
	expectDamage(t, during.with(t, logFile.name(1), first[:len(first)-1]), "a segment that is not the last, cut short")
}

func FuzzOpen(f *testing.F) {
	files := read(f, fixture)
	f.Add(files[fixtureLog], files[fixtureImage], []byte{1, 2, 1, 'x'})
	f.Fuzz(func(t *testing.T, log, image, body []byte) {
		for ok := true; ok && len(body) > 0; {
			_, body, ok = readEntry(body)
		}
		dir := contents{fixtureImage: image}.with(t, fixtureLog, log)
		if l, held, err := open(dir, Options{}); err == nil {
			check(t, l.Close())
			expect(t, dir, held)
		}
	})
}
