package buffers

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"unsafe"
)

func TestChoose(t *testing.T) {
	free := []int64{4 << 20, 1 << 20, 2 << 20, 1 << 20}
	for size, want := range map[int64]int{1 << 20: 3, 1<<20 + 1: 2, 4 << 20: 0, 4<<20 + 1: -1, 1 << 18: 3, 1 << 16: -1} {
		if got := Choose(free, func(c int64) int64 { return c }, size); got != want {
			t.Errorf("for %d bytes got buffer %d, want %d", size, got, want)
		}
	}
}

func TestABufferIsReusedAtAnySizeThatItHolds(t *testing.T) {
	made, errFull := 0, errors.New("full")
	p := NewPool(func(size int) ([]byte, error) {
		if made++; made > 1 {
			return nil, errFull
		}
		return make([]byte, size), nil
	})
	for _, size := range []int{100, 10, 100} {
		b, err := p.Get(size)
		if err != nil || len(b) != size {
			t.Fatalf("for %d bytes got %d and %v", size, len(b), err)
		}
		p.Put(b)
	}
	if _, err := p.Get(101); !errors.Is(err, errFull) {
		t.Errorf("got %v", err)
	}
}

func TestHeapBuffersAreAlignedAndNeverShared(t *testing.T) {
	p := NewHeapPool()
	var group sync.WaitGroup
	for owner := range 4 {
		group.Go(func() {
			random := rand.New(rand.NewPCG(1, uint64(owner)))
			var held [][]byte
			for range 2000 {
				b, _ := p.Get(1 + random.IntN(40))
				for i := range b {
					b[i] = byte(owner)
				}
				if held = append(held, b); len(held) < 5 {
					continue
				}
				b, held = held[0], held[1:]
				if uintptr(unsafe.Pointer(&b[0]))%4 != 0 || bytes.Count(b, []byte{byte(owner)}) != len(b) {
					t.Errorf("the buffer at %p holds %v", b, b)
				}
				p.Put(b)
			}
		})
	}
	group.Wait()
}

func TestReserveAndGetMakeNoMoreThanIsNeeded(t *testing.T) {
	for range 200 {
		var made atomic.Int32
		p := NewPool(func(size int) ([]byte, error) {
			made.Add(1)
			runtime.Gosched()
			return make([]byte, size), nil
		})
		var group sync.WaitGroup
		group.Go(func() { p.Reserve(t.Context(), 64, 4) })
		for range 3 {
			group.Go(func() {
				if buffer, err := p.Get(64); err != nil || len(buffer) != 64 {
					t.Errorf("got %d bytes, %v", len(buffer), err)
				}
			})
		}
		if group.Wait(); made.Load() != 4 || len(p.Drain()) != 1 {
			t.Fatalf("%d buffers were made for a reserve of 4 and 3 takers", made.Load())
		}
	}
}
