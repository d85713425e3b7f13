package sysmem

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// advise ignores a refusal, which costs only speed.
func advise(memory []byte, gather bool) {
	const hugePage = 2 << 20
	skip := int(-uintptr(unsafe.Pointer(unsafe.SliceData(memory))) % hugePage)
	if whole := (len(memory) - skip) / hugePage; whole > 0 {
		memory = memory[skip:][:whole*hugePage]
		if _ = unix.Madvise(memory, unix.MADV_HUGEPAGE); gather {
			_ = unix.Madvise(memory, unix.MADV_COLLAPSE)
		}
	}
}
