package server

import (
	"context"
	"slices"
	"sync"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/world"
)

// snapshots keeps the ground of the worlds that were last asked about, within a budget.
type snapshots struct {
	budget  int64
	loading chan struct{} // one at a time, so that a crowd of first queries decodes a world once

	mu   sync.Mutex
	held []heldSnapshot // the least recently used first
}

type heldSnapshot struct {
	reader   *world.Reader
	snapshot *world.Snapshot
	bytes    int64
}

func newSnapshots(budget int64) *snapshots {
	return &snapshots{budget: budget, loading: make(chan struct{}, 1)}
}

// snapshotBytes is an estimate: four bytes a sample and one for its bounds, and every other output.
func snapshotBytes(m *world.Manifest) int64 {
	bytes := 5 * int64(m.Plan.Domain.Cols) * int64(m.Plan.Domain.Rows)
	for _, o := range m.Outputs {
		bytes += int64(o.Bytes)
	}
	return bytes
}

func (c *snapshots) get(ctx context.Context, reader *world.Reader) (*world.Snapshot, error) {
	if snapshot := c.recall(reader); snapshot != nil {
		return snapshot, nil
	}
	bytes := snapshotBytes(&reader.Manifest)
	if bytes > c.budget {
		return nil, status.Errorf(codes.FailedPrecondition, "queries and meshes of this world need %d MiB; raise the server's --query-memory", bytes>>20+1)
	}
	select {
	case c.loading <- struct{}{}:
		defer func() { <-c.loading }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if snapshot := c.recall(reader); snapshot != nil {
		return snapshot, nil
	}
	c.makeRoom(bytes)
	// Otherwise a caller whose deadline is shorter than the load could never succeed.
	snapshot, err := reader.Snapshot(context.WithoutCancel(ctx), nil)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held = append(c.held, heldSnapshot{reader, snapshot, bytes})
	return snapshot, nil
}

func (c *snapshots) recall(reader *world.Reader) *world.Snapshot {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, h := range c.held {
		if h.reader == reader {
			c.held = append(slices.Delete(c.held, i, i+1), h)
			return h.snapshot
		}
	}
	return nil
}

func (c *snapshots) makeRoom(bytes int64) {
	bytes += c.bytes()
	c.mu.Lock()
	defer c.mu.Unlock()
	for bytes > c.budget && len(c.held) > 0 {
		bytes -= c.held[0].bytes
		c.held = slices.Delete(c.held, 0, 1)
	}
}

func (c *snapshots) bytes() (sum int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, h := range c.held {
		sum += h.bytes
	}
	return sum
}

func (c *snapshots) drop(reader *world.Reader) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held = slices.DeleteFunc(c.held, func(h heldSnapshot) bool { return h.reader == reader })
}
