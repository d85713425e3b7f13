//go:build !linux

package shm

import (
	"os"

	"github.com/edsrzf/mmap-go"
)

func mapShared(f *os.File, size int) ([]byte, error) { return mmap.MapRegion(f, size, mmap.RDWR, 0, 0) }

func unmap(data mmap.MMap) error { return data.Unmap() }

func gather([]byte, <-chan struct{}) {}
