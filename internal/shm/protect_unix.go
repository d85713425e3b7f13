//go:build unix

package shm

import "golang.org/x/sys/unix"

func protect(data []byte, writable bool) error {
	if writable {
		return unix.Mprotect(data, unix.PROT_READ|unix.PROT_WRITE)
	}
	return unix.Mprotect(data, unix.PROT_READ)
}
