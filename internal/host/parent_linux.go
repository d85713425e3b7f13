package host

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// dieWithParent covers a plugin that is frozen, or ignores its standard input.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }

// tieGroup has the kernel kill a process group when this process dies, which covers the
// plugin's children. When one end of a pipe closes, the owner of the other end is sent a
// signal of its choice. Only this process holds the ends, and either may close first.
func tieGroup(group int) (untie func()) {
	var ends [2]int
	if unix.Pipe2(ends[:], unix.O_CLOEXEC) != nil {
		return func() {}
	}
	for _, end := range ends {
		_, _ = unix.FcntlInt(uintptr(end), unix.F_SETOWN, -group)
		_, _ = unix.FcntlInt(uintptr(end), unix.F_SETSIG, int(unix.SIGKILL))
		_, _ = unix.FcntlInt(uintptr(end), unix.F_SETFL, unix.O_ASYNC)
	}
	return func() {
		_ = unix.Close(ends[0])
		_ = unix.Close(ends[1])
	}
}
