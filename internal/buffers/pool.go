// Package buffers reuses the large buffers that fields live in. A fresh buffer costs a
// page fault for every 4 KiB in every process that touches it; a reused one costs nothing.
package buffers

import (
	"context"
	"slices"
	"sync"

	"github.com/pcgd/pcgd/internal/sysmem"
)

// Pool hands out dirty buffers. It is safe for concurrent use.
type Pool struct {
	alloc func(size int) ([]byte, error)
	lazy  bool // new memory costs nothing until it is touched
	mu    sync.Mutex
	free  [][]byte
	made  map[int]int // buffers, by size
	// coming is the size of the buffer that Reserve is making, or 0.
	coming int
	came   sync.Cond
}

// NewPool returns a pool that gets new memory from alloc.
func NewPool(alloc func(size int) ([]byte, error)) *Pool {
	p := &Pool{alloc: alloc, made: map[int]int{}}
	p.came.L = &p.mu
	return p
}

// NewHeapPool returns a pool of Go's own memory.
func NewHeapPool() *Pool {
	p := NewPool(func(size int) ([]byte, error) {
		// The spare capacity makes the allocator align even the smallest buffer for any sample.
		buffer := make([]byte, size, (size+7)&^7)
		sysmem.UseHugePages(buffer)
		return buffer, nil
	})
	p.lazy = true
	return p
}

// Get returns a buffer of size bytes, which is more than zero.
func (p *Pool) Get(size int) ([]byte, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for {
		if i := Choose(p.free, func(b []byte) int64 { return int64(cap(b)) }, int64(size)); i >= 0 {
			buffer := p.free[i][:size]
			p.free = slices.Delete(p.free, i, i+1)
			return buffer, nil
		}
		if p.coming != size {
			p.made[size]++
			return p.alloc(size)
		}
		p.came.Wait()
	}
}

// Reserve makes buffers of a size until count have been made, so that Get need not wait for
// them later. It stops at a failure, which Get will meet in its turn.
func (p *Pool) Reserve(ctx context.Context, size, count int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for !p.lazy && p.coming == 0 && p.made[size] < count && ctx.Err() == nil {
		p.coming = size
		p.made[size]++
		p.mu.Unlock()
		buffer, err := p.alloc(size)
		p.mu.Lock()
		p.coming = 0
		if p.came.Broadcast(); err != nil {
			return
		}
		p.free = append(p.free, buffer)
	}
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
	clear(p.made)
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
