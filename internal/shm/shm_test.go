package shm

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"testing"
)

func alloc(t *testing.T, filesOnly bool, size int) (a *Arena, data []byte, path string) {
	// Not t.TempDir: Windows cannot remove a file that a view, which lasts for good, has mapped.
	dir, err := os.MkdirTemp("", "shm") //nolint:usetesting // see above
	if err != nil {
		t.Fatal(err)
	}
	a = NewArena(dir, filesOnly)
	t.Cleanup(func() { a.Close(); _ = os.RemoveAll(dir) })
	if data, err = a.Alloc(size); err != nil {
		t.Fatal(err)
	}
	path, ok := a.Path(data[:1])
	if anonymous := runtime.GOOS == "linux" && !filesOnly; !ok || anonymous == (filepath.Dir(path) == dir) {
		t.Fatalf("the buffer is at %q", path)
	}
	return a, data, path
}

func faults(write func()) (faulted bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { faulted = recover() != nil }()
	write()
	return false
}

func TestViewsShareOneMapping(t *testing.T) {
	for _, filesOnly := range []bool{false, true} {
		_, data, path := alloc(t, filesOnly, 10_000)
		var views Views
		var first *byte
		for round, writable := range []bool{false, true, false, true} {
			data[5000] = byte(round)
			view, err := views.Get(path, 5000, 3, writable)
			if err != nil || len(view) != 3 || cap(view) != 3 || view[0] != byte(round) {
				t.Fatalf("got %v, %v", view, err)
			}
			if round == 0 {
				first = &view[0]
			} else if first != &view[0] {
				t.Error("it was mapped again")
			}
			if faults(func() { view[0] = 99 }) == writable || (data[5000] == 99) != writable {
				t.Errorf("writable is %v, and a write left %d", writable, data[5000])
			}
		}
	}
}

func TestViewsRefuseWhatIsNotThere(t *testing.T) {
	_, _, path := alloc(t, false, 100)
	var views Views
	for _, c := range [][2]int64{{-1, 1}, {0, -1}, {0, 101}, {100, 1}, {101, 0}, {math.MaxInt64, math.MaxInt64}} {
		if _, err := views.Get(path, c[0], c[1], false); err == nil {
			t.Errorf("offset and length %v were accepted", c)
		}
	}
	if _, err := views.Get(filepath.Join(t.TempDir(), "missing"), 0, 1, false); err == nil {
		t.Error("a missing file was mapped")
	}
}

func TestPathKnowsOnlyItsOwn(t *testing.T) {
	a, data, _ := alloc(t, false, 100)
	for _, other := range [][]byte{nil, data[1:], make([]byte, 100)} {
		if path, ok := a.Path(other); ok {
			t.Errorf("%d foreign bytes have the path %s", len(other), path)
		}
	}
}

func TestResizedFileIsNoticedAndMended(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a mapped file cannot be cut short")
	}
	for _, size := range []int64{0, 1 << 20} {
		a, data, path := alloc(t, true, 1<<16)
		if err := os.Truncate(path, size); err != nil {
			t.Fatal(err)
		}
		if a.Intact(data) || !a.Intact(data) || !bytes.Equal(data, make([]byte, 1<<16)) {
			t.Errorf("a size of %d was not noticed once, and mended", size)
		}
	}
}

func TestAnonymousFileCannotBeResized(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has them")
	}
	a, data, path := alloc(t, false, 1<<16)
	if os.Truncate(path, 0) == nil || os.Truncate(path, 1<<20) == nil || !a.Intact(data) {
		t.Error("it was resized")
	}
}

func TestFailedAllocLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	if _, err := NewArena(dir, true).Alloc(0); err == nil {
		t.Fatal("an empty file was mapped")
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestALargeBufferIsZeroAndSharedToItsEnd(t *testing.T) {
	const size = 5<<20 + 3 // some huge pages, and part of a small one
	_, data, path := alloc(t, false, size)
	view, err := new(Views).Get(path, 0, size, true)
	if err != nil || len(data) != size || bytes.Count(view, []byte{0}) != size {
		t.Fatalf("got %d bytes, %v", len(view), err)
	}
	for i := range view {
		view[i] = byte(i % 251)
	}
	if !bytes.Equal(view, data) {
		t.Error("the host does not see what was written")
	}
}
