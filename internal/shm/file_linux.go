package shm

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// anonymousFile returns a file in memory and the path at which this user's other processes
// can open it, or nil where they could not.
func anonymousFile(size int64) (*os.File, string) {
	const open = 1 // a process that is not dumpable hides its descriptors
	if dumpable, err := unix.PrctlRetInt(unix.PR_GET_DUMPABLE, 0, 0, 0, 0); err != nil || dumpable != open {
		return nil, ""
	}
	fd, err := unix.MemfdCreate("pcgd", unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return nil, ""
	}
	path := fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), fd)
	f := os.NewFile(uintptr(fd), path)
	own, errOwn := f.Stat()
	named, errNamed := os.Stat(path)
	if errors.Join(errOwn, errNamed, f.Truncate(size)) != nil || !os.SameFile(own, named) {
		_ = f.Close()
		return nil, ""
	}
	_, _ = unix.FcntlInt(uintptr(fd), unix.F_ADD_SEALS, unix.F_SEAL_SHRINK|unix.F_SEAL_GROW|unix.F_SEAL_SEAL)
	return f, path
}

// reserve makes a full disk an error now, rather than a fault when a page is first written.
func reserve(f *os.File, size int64) error {
	if err := unix.Fallocate(int(f.Fd()), 0, 0, size); !errors.Is(err, unix.EOPNOTSUPP) {
		return err
	}
	return f.Truncate(size)
}
