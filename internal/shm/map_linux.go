package shm

import (
	"os"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	hugePage  = 2 << 20
	gatherers = 4
)

// mapShared maps a file at a multiple of hugePage, where one fault can bring in a whole one.
func mapShared(f *os.File, size int) ([]byte, error) {
	page := uintptr(os.Getpagesize())
	length := (uintptr(size) + page - 1) &^ (page - 1)
	room, err := unix.MmapPtr(-1, 0, nil, length+hugePage, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err != nil {
		return nil, err
	}
	before := -uintptr(room) % hugePage
	start := unsafe.Add(room, before)
	if _, err := unix.MmapPtr(int(f.Fd()), 0, start, length, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED|unix.MAP_FIXED); err != nil {
		_ = unix.MunmapPtr(room, length+hugePage)
		return nil, err
	}
	if before > 0 {
		_ = unix.MunmapPtr(room, before)
	}
	_ = unix.MunmapPtr(unsafe.Add(start, length), hugePage-before)
	return unsafe.Slice((*byte)(start), size), nil
}

func unmap(data []byte) error {
	return unix.MunmapPtr(unsafe.Pointer(unsafe.SliceData(data)), uintptr(len(data)))
}

// gather backs a new anonymous file with huge pages, which cost a tenth as much to make, to
// map and to free. Linux does that only on request, from 6.1 on; a refusal leaves small pages.
func gather(data []byte, hurry <-chan struct{}) {
	pages := len(data) / hugePage
	var group sync.WaitGroup
	for first := range min(gatherers, pages) {
		group.Go(func() {
			for i := first; i < pages; i += gatherers {
				select {
				case <-hurry:
					return
				default:
				}
				page := data[i*hugePage:][:hugePage]
				page[0] = 0 // a range with no page at all is refused
				if unix.Madvise(page, unix.MADV_COLLAPSE) != nil {
					return
				}
			}
		})
	}
	group.Wait()
}
