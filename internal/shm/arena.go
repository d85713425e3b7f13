// Package shm is the memory that the host shares with its plugins. Each buffer is a file
// that any language can map. On Linux it is an anonymous one, which no limit on /dev/shm
// applies to and which cannot outlive its users; elsewhere it is in a private folder.
package shm

import (
	"fmt"
	"os"
	"sync"
	"unsafe"
)

// Arena is the host's side: it makes buffers, and keeps each until it is closed.
type Arena struct {
	// Hurry, once closed, makes Alloc leave out what only saves time later. That can take seconds.
	Hurry <-chan struct{}

	dir       string
	filesOnly bool
	mu        sync.Mutex
	buffers   map[*byte]*buffer
}

type buffer struct {
	path string
	file *os.File
	data []byte
}

// NewArena returns an arena that puts any files in dir, which its caller removes in the end.
// With filesOnly, it uses files even where it need not.
func NewArena(dir string, filesOnly bool) *Arena {
	return &Arena{dir: dir, filesOnly: filesOnly, buffers: map[*byte]*buffer{}}
}

// Alloc returns a new buffer. size is more than zero.
func (a *Arena) Alloc(size int) ([]byte, error) {
	b, err := &buffer{}, error(nil)
	if !a.filesOnly {
		b.file, b.path = anonymousFile(int64(size))
	}
	onDisk := b.file == nil
	if onDisk {
		if b.file, err = os.CreateTemp(a.dir, "buffer-"); err != nil {
			return nil, err
		}
		b.path, err = b.file.Name(), reserve(b.file, int64(size))
	}
	if err == nil {
		b.data, err = mapShared(b.file, size)
	}
	if err != nil {
		if _ = b.file.Close(); onDisk {
			_ = os.Remove(b.path) // it may hold what space there was
		}
		return nil, fmt.Errorf("cannot share %d MiB with plugins through %s: %w; free some space, or use --in-process", size>>20, b.path, err)
	}
	if !onDisk {
		gather(b.data, a.Hurry)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.buffers[&b.data[0]] = b
	return b.data, nil
}

func (a *Arena) find(data []byte) *buffer {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.buffers[unsafe.SliceData(data)]
}

// Path returns the file that data is the start of, or false if it is not from this arena.
func (a *Arena) Path(data []byte) (string, bool) {
	if b := a.find(data); b != nil {
		return b.path, true
	}
	return "", false
}

// Intact reports whether the file behind data still has its size. Reading past the end of
// one that a plugin has cut short would kill this process.
func (a *Arena) Intact(data []byte) bool {
	b := a.find(data)
	info, err := b.file.Stat()
	if err == nil && info.Size() == int64(len(b.data)) {
		return true
	}
	_ = b.file.Truncate(int64(len(b.data)))
	return false
}

// Free unmaps one buffer. Its path may then come to name another, so no plugin may still know it.
func (a *Arena) Free(data []byte) {
	a.mu.Lock()
	b := a.buffers[unsafe.SliceData(data)]
	delete(a.buffers, unsafe.SliceData(data))
	a.mu.Unlock()
	if b != nil {
		b.free()
	}
}

func (b *buffer) free() {
	_ = unmap(b.data)
	_ = b.file.Close()
}

// Close unmaps every buffer. Nothing may touch one afterwards.
func (a *Arena) Close() {
	a.mu.Lock()
	defer a.mu.Unlock()
	var group sync.WaitGroup
	for _, b := range a.buffers {
		group.Go(b.free)
	}
	group.Wait()
	clear(a.buffers)
}
