package worldapi

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

const (
	// MaxWaiting bounds the meshes, and apart from them the batches of queries, that wait or run at once.
	MaxWaiting = 256
	// MaxWait bounds how long one waits for its turn.
	MaxWait = 10 * time.Second
	// MaxWork bounds how long a batch of queries then runs.
	MaxWork = 5 * time.Second
)

// Work runs a service's meshes and queries within the limits, whatever ground they are of.
type Work struct {
	// Meshes have a queue of their own, so that a player who loads many does not hold up a game's queries.
	meshes, queries *queue
}

// NewWork returns empty queues.
func NewWork() Work { return Work{newQueue("meshes"), newQueue("batches of queries")} }

// queue bounds work whose cost the caller chooses.
type queue struct {
	what       string
	running    chan struct{}
	held       atomic.Int32
	wait, work time.Duration
}

// newQueue leaves half the processors to joins, builds and the game itself.
func newQueue(what string) *queue {
	return &queue{what: what, running: make(chan struct{}, max(2, runtime.GOMAXPROCS(0)/2)), wait: MaxWait, work: MaxWork}
}

func (q *queue) run(ctx context.Context, work func(context.Context) error) error {
	busy := func() error {
		return status.Errorf(codes.ResourceExhausted, "the server is busy with other %s; try again", q.what)
	}
	defer q.held.Add(-1)
	if q.held.Add(1) > MaxWaiting {
		return busy()
	}
	select {
	case q.running <- struct{}{}:
		defer func() { <-q.running }()
		return work(ctx)
	case <-time.After(q.wait):
		return busy()
	case <-ctx.Done():
		return ctx.Err()
	}
}
