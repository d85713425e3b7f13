package cache

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/pcgd/pcgd/digest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, root string, limit int64) *Cache {
	t.Helper()
	c, err := Open(root, limit, zerolog.Nop())
	check(t, err)
	return c
}

func key(i int) digest.Digest { return digest.Of(fmt.Append(nil, i)) }

func content(i, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8(key(i)).Read(data)
	return data
}

// has reads an entry as the engine does, and fails the test if it has other content.
func has(t *testing.T, c *Cache, i, size int) bool {
	t.Helper()
	stated, ok := c.Size(key(i))
	got := make([]byte, max(stated, 0))
	if ok = ok && c.Read(t.Context(), key(i), got); ok && !bytes.Equal(got, content(i, size)) {
		t.Fatalf("entry %d came back changed", i)
	}
	return ok
}

func listing(t *testing.T, c *Cache) []os.DirEntry {
	entries, err := os.ReadDir(c.dir)
	check(t, err)
	return entries
}

func age(t *testing.T, path string, by time.Duration) {
	check(t, os.Chtimes(path, time.Time{}, time.Now().Add(-by)))
}

func TestRoundTrip(t *testing.T) {
	root := t.TempDir()
	for i, size := range []int{0, 1, stride - 1, stride, 2*stride + 1} {
		c := open(t, root, DefaultLimit)
		if has(t, c, i, size) {
			t.Error("an entry is there before it is written")
		}
		if c.Write(t.Context(), key(i), content(i, size)); !has(t, open(t, root, DefaultLimit), i, size) {
			t.Errorf("%d bytes were not kept", size)
		}
	}
}

func TestTheLeastRecentlyUsedGo(t *testing.T) {
	c := open(t, t.TempDir(), 35_000)
	for i := range 3 {
		c.Write(t.Context(), key(i), content(i, 10_000))
		age(t, c.path(key(i)), time.Duration(9-i)*time.Hour)
	}
	has(t, c, 0, 10_000)
	c.Write(t.Context(), key(3), content(3, 10_000))
	c.Write(t.Context(), key(4), content(4, 35_000)) // too large to keep, so it evicts nothing
	for i, want := range []bool{true, false, true, true, false} {
		if has(t, c, i, 10_000) != want {
			t.Errorf("entry %d: want kept to be %v", i, want)
		}
	}
}

func TestTinyEntriesAreBoundedToo(t *testing.T) {
	c := open(t, t.TempDir(), 10*4096)
	for i := range 30 {
		if c.Write(t.Context(), key(i), nil); len(listing(t, c)) != min(i+1, 10) {
			t.Fatalf("after %d writes there are %d entries", i+1, len(listing(t, c)))
		}
	}
}

func TestEveryKindOfDamageIsAMiss(t *testing.T) {
	const size = 20
	c := open(t, t.TempDir(), DefaultLimit)
	stored := func(i int) []byte {
		c.Write(t.Context(), key(i), content(i, size))
		data, err := os.ReadFile(c.path(key(i)))
		check(t, err)
		return data
	}
	whole := stored(0)
	damaged := [][]byte{stored(1), append(slices.Clone(whole), 0), make([]byte, len(whole))}
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1 << (i % 8)
		damaged = append(damaged, flipped, whole[:i])
	}
	for _, data := range damaged {
		check(t, os.WriteFile(c.path(key(0)), data, 0o600))
		if has(t, c, 0, size) || c.Read(t.Context(), key(0), make([]byte, size)) {
			t.Fatalf("%x is a hit", data)
		}
		if _, ok := c.Size(key(0)); ok {
			t.Fatalf("%x was left in place", data)
		}
	}
	check(t, os.Mkdir(c.path(key(2)), 0o700))
	if stored(0); !has(t, c, 0, size) || has(t, c, 2, size) || c.Read(t.Context(), key(0), make([]byte, size-1)) {
		t.Error("want a rewritten entry to be a hit, and a folder or another length to be a miss")
	}
}

func TestCancellingNeitherWritesNorRemoves(t *testing.T) {
	c := open(t, t.TempDir(), DefaultLimit)
	c.Write(t.Context(), key(0), content(0, 9))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	c.Write(ctx, key(1), content(1, 9))
	if c.Read(ctx, key(0), make([]byte, 9)) || !has(t, c, 0, 9) || len(listing(t, c)) != 1 {
		t.Errorf("the folder holds %v", listing(t, c))
	}
}

func TestTrimSweepsOnlyItsOwnFiles(t *testing.T) {
	root := t.TempDir()
	c := open(t, root, DefaultLimit)
	files := map[string]struct {
		age   time.Duration
		stays bool
	}{
		"notes.txt": {time.Hour, true}, key(1).String() + ".bak": {time.Hour, true}, key(2).String(): {0, false},
		".pcgd-tmp-dead": {time.Hour, false}, ".pcgd-tmp-future": {-time.Hour, false}, ".pcgd-tmp-busy": {0, true},
	}
	for name, f := range files {
		check(t, os.WriteFile(filepath.Join(c.dir, name), []byte("x"), 0o600))
		age(t, filepath.Join(c.dir, name), f.age)
	}
	open(t, root, 0)
	for name, f := range files {
		if _, err := os.Stat(filepath.Join(c.dir, name)); (err == nil) != f.stays {
			t.Errorf("%s: want stays to be %v", name, f.stays)
		}
	}
}

func TestAnUnwritableFolderWarnsOnce(t *testing.T) {
	var log bytes.Buffer
	root := t.TempDir()
	c, err := Open(root, DefaultLimit, zerolog.New(&log))
	check(t, err)
	// A file in the folder's place stops even an administrator, as permissions would not.
	check(t, os.Remove(c.dir))
	check(t, os.WriteFile(c.dir, nil, 0o600))
	for i := range 3 {
		c.Write(t.Context(), key(i), nil)
	}
	if _, err := Open(root, DefaultLimit, zerolog.Nop()); err == nil || has(t, c, 0, 0) || strings.Count(log.String(), "not being cached") != 1 {
		t.Errorf("Open returned %v, and the log has %q", err, log.String())
	}
}

func TestProcessesShareAFolder(t *testing.T) {
	const limit, size = 600_000, 50_000
	if root := os.Getenv("PCGD_TEST_CACHE_DIR"); root != "" {
		var log bytes.Buffer
		c, err := Open(root, limit, zerolog.New(&log))
		check(t, err)
		random, hits := rand.New(rand.NewChaCha8(digest.Of([]byte(os.Getenv("PCGD_TEST_CACHE_SEED"))))), 0
		for range 300 {
			if i := random.IntN(20); has(t, c, i, size) {
				hits++
			} else {
				c.Write(t.Context(), key(i), content(i, size))
			}
		}
		if c.Trim(); hits == 0 || strings.Contains(log.String(), "damaged") {
			t.Errorf("%d hits, and the log has %q", hits, log.String())
		}
		return
	}
	if runtime.GOARCH == "wasm" {
		t.Skip("there are no processes here")
	}
	self, err := os.Executable()
	check(t, err)
	root, ended := t.TempDir(), make(chan error, 4)
	for i := range cap(ended) {
		cmd := exec.CommandContext(t.Context(), self, "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), "PCGD_TEST_CACHE_DIR="+root, fmt.Sprint("PCGD_TEST_CACHE_SEED=", i))
		go func() {
			out, err := cmd.CombinedOutput()
			if err != nil {
				err = fmt.Errorf("%w: %s", err, out)
			}
			ended <- err
		}()
	}
	for range cap(ended) {
		check(t, <-ended)
	}
	if n := len(listing(t, open(t, root, DefaultLimit))); n == 0 || n > limit/size {
		t.Errorf("%d files are left", n)
	}
}

func TestBlankBlocksTakeNoRoomAndComeBack(t *testing.T) {
	c, random := open(t, t.TempDir(), DefaultLimit), rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		data := make([]byte, []int{random.IntN(5 * block), stride + random.IntN(3) - 1, random.IntN(3 * stride)}[round%3])
		marks := min(1<<random.IntN(14)-1, len(data))
		for range marks {
			data[random.IntN(len(data))] = byte(1 + random.IntN(255))
		}
		c.Write(t.Context(), key(0), data)
		into := bytes.Repeat([]byte{0xAA}, len(data))
		if size, ok := c.Size(key(0)); !ok || size != len(data) || !c.Read(t.Context(), key(0), into) || !bytes.Equal(into, data) {
			t.Fatalf("%d bytes with %d marks do not come back", len(data), marks)
		}
		if info, err := os.Stat(c.path(key(0))); err != nil || info.Size() > min(mostBytes(len(data)), int64(100+len(data)/2000+marks*block)) {
			t.Fatalf("%d bytes with %d marks take %d: %v", len(data), marks, info.Size(), err)
		}
	}
}
