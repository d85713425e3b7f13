//go:build !linux

package shm

import "os"

func anonymousFile(int64) (*os.File, string) { return nil, "" }

func reserve(f *os.File, size int64) error { return f.Truncate(size) }
