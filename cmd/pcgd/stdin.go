package main

import (
	"context"
	"fmt"
	"io"
)

// readAll reads a batch of at most limit bytes.
func readAll(ctx context.Context, in io.Reader, limit int) ([]byte, error) {
	// A read cannot be cancelled, and Ctrl-C must work while it waits on a terminal.
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = io.ReadAll(io.LimitReader(in, int64(limit)+1))
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		if err == nil && len(data) > limit {
			err = fmt.Errorf("it is longer than %d MiB; send it as several batches", limit>>20)
		}
		return data, err
	}
}
