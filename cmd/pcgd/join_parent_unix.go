//go:build !windows

package main

import (
	"context"
	"os"
	"time"
)

// parentAtStart is read early, since an orphan is given another parent.
var parentAtStart = os.Getppid()

// awaitParent reports whether the parent process exits before ctx ends. It polls, because Linux's
// own signal follows a thread of the parent, and macOS has none.
func awaitParent(ctx context.Context) bool {
	const interval = 100 * time.Millisecond
	for tick := time.Tick(interval); os.Getppid() == parentAtStart; {
		select {
		case <-tick:
		case <-ctx.Done():
			return false
		}
	}
	return true
}
