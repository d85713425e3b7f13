package world

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

func adviseHugePages(memory []byte) {
	const hugePage = 2 << 20
	skip := int(-uintptr(unsafe.Pointer(unsafe.SliceData(memory))) % hugePage)
	if whole := (len(memory) - skip) / hugePage; whole > 0 {
		// A refusal costs only speed. The second call is for memory that the heap has used before.
		memory = memory[skip:][:whole*hugePage]
		_ = unix.Madvise(memory, unix.MADV_HUGEPAGE)
		_ = unix.Madvise(memory, unix.MADV_COLLAPSE)
	}
}
