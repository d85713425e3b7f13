package main

import (
	"context"
	"os"

	"golang.org/x/sys/windows"
)

// awaitParent reports whether the parent process exits before ctx ends. One that cannot be opened is
// not watched: a launcher's may be protected, and Wine shows none for a Linux parent.
func awaitParent(ctx context.Context) bool {
	const intervalMS = 100
	parent, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(os.Getppid()))
	if err != nil {
		return false
	}
	defer func() { _ = windows.CloseHandle(parent) }()
	for ctx.Err() == nil {
		if event, err := windows.WaitForSingleObject(parent, intervalMS); err != nil || event == windows.WAIT_OBJECT_0 {
			return err == nil
		}
	}
	return false
}
