// Package buffers reuses the large buffers that fields live in. A fresh buffer costs a
// page fault for every 4 KiB in every process that touches it; a reused one costs nothing.
package buffers

import (
	"slices"
	"sync"
)

// Pool hands out dirty buffers. It is safe for concurrent use.
type Pool struct {
	alloc func(size int) ([]byte, error)
	mu    sync.Mutex
	free  [][]byte
}

// NewPool returns a pool that gets new memory from alloc.
func NewPool(alloc func(size int) ([]byte, error)) *Pool { return &Pool{alloc: alloc} }

// NewHeapPool returns a pool of ordinary Go memory.
func NewHeapPool() *Pool {
	// The spare capacity makes the allocator align even the smallest buffer for any sample.
	return NewPool(func(size int) ([]byte, error) { return make([]byte, size, (size+7)&^7), nil })
}

// Get returns a buffer of size bytes, which is more than zero.
func (p *Pool) Get(size int) ([]byte, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	i := Choose(p.free, func(b []byte) int64 { return int64(cap(b)) }, int64(size))
	if i < 0 {
		return p.alloc(size)
	}
	buffer := p.free[i][:size]
	p.free = slices.Delete(p.free, i, i+1)
	return buffer, nil
}

// Put takes back a buffer from Get that nobody reads or writes any more.
func (p *Pool) Put(buffer []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.free = append(p.free, buffer)
}

// Drain empties the pool, and returns the buffers that were in it.
func (p *Pool) Drain() [][]byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	drained := p.free
	p.free = nil
	return drained
}

// Choose returns the smallest free buffer that holds size bytes, or -1. One more than
// five times too large is passed over: a coarse field should not tie up a full one.
func Choose[T any](free []T, capacity func(T) int64, size int64) int {
	best := -1
	for i, b := range free {
		if c := capacity(b); c >= size && c <= 5*size+1<<16 && (best < 0 || c <= capacity(free[best])) {
			best = i
		}
	}
	return best
}
