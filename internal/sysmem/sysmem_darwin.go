package sysmem

import "golang.org/x/sys/unix"

// available is the whole memory, since macOS compresses and pages out what others hold.
func available() int64 {
	bytes, _ := unix.SysctlUint64("hw.memsize")
	return int64(bytes)
}
