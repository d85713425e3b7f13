package world

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

func adviseHugePages(memory []byte) {
	const hugePage = 2 << 20
	skip := int(-uintptr(unsafe.Pointer(unsafe.SliceData(memory))) % hugePage)
	if whole := (len(memory) - skip) / hugePage; whole > 0 {
		_ = unix.Madvise(memory[skip:][:whole*hugePage], unix.MADV_HUGEPAGE) // a refusal costs only speed
	}
}
