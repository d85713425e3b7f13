package server

import (
	"context"
	"slices"
	"sync"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/world"
)

// snapshots keeps the ground of the worlds and matches that were last asked about, within a budget.
type snapshots struct {
	budget  int64
	loading chan struct{} // one at a time, so that a crowd of first queries decodes a world once

	mu   sync.Mutex
	held []heldSnapshot // the least recently used first
}

type heldSnapshot struct {
	reader   *world.Reader
	snapshot *world.Snapshot
	edits    *editing // in place of those two, for a match's edited ground
	bytes    int64
}

// size follows an edited ground as it outgrows its first estimate.
func (h heldSnapshot) size() int64 {
	if h.edits == nil {
		return h.bytes
	}
	return max(h.bytes, h.edits.ground.bytes())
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
	done, err := c.turn(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	if snapshot := c.recall(reader); snapshot != nil {
		return snapshot, nil
	}
	if err := c.makeRoom(bytes); err != nil {
		return nil, err
	}
	// Otherwise a caller whose deadline is shorter than the load could never succeed.
	snapshot, err := reader.Snapshot(context.WithoutCancel(ctx), nil)
	if err != nil {
		return nil, err
	}
	c.keep(heldSnapshot{reader: reader, snapshot: snapshot, bytes: bytes})
	return snapshot, nil
}

// turn waits for a turn to load.
func (c *snapshots) turn(ctx context.Context) (done func(), err error) {
	select {
	case c.loading <- struct{}{}:
		return func() { <-c.loading }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *snapshots) keep(h heldSnapshot) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held = append(c.held, h)
}

func (c *snapshots) recall(reader *world.Reader) *world.Snapshot { return c.use(reader, nil) }
func (c *snapshots) touch(e *editing)                            { c.use(nil, e) }

func (c *snapshots) use(reader *world.Reader, e *editing) *world.Snapshot {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, h := range c.held {
		if h.reader == reader && h.edits == e {
			c.held = append(slices.Delete(c.held, i, i+1), h)
			return h.snapshot
		}
	}
	return nil
}

func (c *snapshots) makeRoom(bytes int64) error {
	bytes += c.bytes()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held = slices.DeleteFunc(c.held, func(h heldSnapshot) bool {
		size := h.size()
		gone := bytes > c.budget && (h.edits == nil || h.edits.ground.unload(false))
		if gone {
			bytes -= size
		}
		return gone
	})
	if bytes > c.budget {
		return status.Error(codes.ResourceExhausted, "other matches are using the server's memory for queries; try again, or raise its --query-memory")
	}
	return nil
}

func (c *snapshots) bytes() (sum int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, h := range c.held {
		sum += h.size()
	}
	return sum
}

func (c *snapshots) drop(reader *world.Reader) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held = slices.DeleteFunc(c.held, func(h heldSnapshot) bool { return h.reader == reader })
}

func (c *snapshots) forget(e *editing) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held = slices.DeleteFunc(c.held, func(h heldSnapshot) bool { return h.edits == e })
}
