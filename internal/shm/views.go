package shm

import (
	"fmt"
	"math"
	"os"
	"sync"
)

// Views is a plugin's side: it maps each buffer once, and keeps it for the life of the
// process. Its zero value is ready for use.
type Views struct {
	mu     sync.Mutex
	byPath map[string]*view
}

type view struct {
	data     []byte
	writable bool
}

// Get returns part of a buffer. Unless it is writable, a write to it faults. The host
// never hands out one buffer for reading and for writing at the same time.
func (v *Views) Get(path string, offset, length int64, writable bool) ([]byte, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	w := v.byPath[path]
	if w == nil {
		data, err := mapFile(path)
		if err != nil {
			return nil, fmt.Errorf("cannot map a shared buffer: %w", err)
		}
		if w = (&view{data, true}); v.byPath == nil {
			v.byPath = map[string]*view{}
		}
		v.byPath[path] = w
	}
	if offset < 0 || length < 0 || length > int64(len(w.data))-offset {
		return nil, fmt.Errorf("%d bytes at %d are not within the %d of %s", length, offset, len(w.data), path)
	}
	if w.writable != writable {
		if err := protect(w.data, writable); err != nil {
			return nil, fmt.Errorf("cannot protect a shared buffer: %w", err)
		}
		w.writable = writable
	}
	return w.data[offset : offset+length : offset+length], nil
}

func mapFile(path string) ([]byte, error) {
	f, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > math.MaxInt {
		return nil, fmt.Errorf("%s is too large for a 32-bit program", path)
	}
	return mapShared(f, int(info.Size()))
}
