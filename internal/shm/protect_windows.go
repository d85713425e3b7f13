package shm

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func protect(data []byte, writable bool) error {
	var previous uint32
	access := uint32(windows.PAGE_READONLY)
	if writable {
		access = windows.PAGE_READWRITE
	}
	return windows.VirtualProtect(uintptr(unsafe.Pointer(&data[0])), uintptr(len(data)), access, &previous)
}
