// Package host runs plugins as processes, over go-plugin and gRPC, with fields in shared
// buffers. A plugin that crashes, hangs or breaks the protocol fails the call that it was
// serving, with its name and its last output, and is started afresh for the next.
package host

import (
	"cmp"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/pcgd/pcgd/internal/buffers"
	"github.com/pcgd/pcgd/internal/rundir"
	"github.com/pcgd/pcgd/internal/shm"
)

const (
	// DefaultTimeout is how long a stage may go without reporting progress.
	DefaultTimeout = 2 * time.Minute
	// MaxSilence is how long a plugin may take to start, or leave its health checks
	// unanswered, unless the timeout is shorter.
	MaxSilence = 10 * time.Second
	// cancelGrace is how long a cancelled stage has to stop before its plugin is killed.
	cancelGrace = 40 * time.Millisecond
)

// Options configure a host.
type Options struct {
	Log     zerolog.Logger
	Timeout time.Duration // 0 is DefaultTimeout
	// CancelGrace is how long a cancelled stage has to stop; 0 is short enough for Ctrl-C.
	CancelGrace time.Duration
	// FileBuffers keeps shared buffers in files, as on systems that have nothing better.
	FileBuffers bool
	// Ending is closed when the program is told to stop, which no new buffer may then hold up.
	Ending <-chan struct{}
}

// Host owns plugin processes and the buffers that it shares with them.
type Host struct {
	Options
	dir   *rundir.Dir
	arena *shm.Arena
	pool  *buffers.Pool
	grace time.Duration

	mu      sync.Mutex
	plugins []*Plugin
}

// New returns a host with no process yet. It sweeps up what killed hosts have left.
func New(options Options) (*Host, error) {
	dir, err := rundir.New()
	if err != nil {
		return nil, err
	}
	if options.Timeout <= 0 {
		options.Timeout = DefaultTimeout
	}
	arena := shm.NewArena(dir.Path, options.FileBuffers)
	arena.Hurry = options.Ending
	return &Host{Options: options, dir: dir, arena: arena, pool: buffers.NewPool(arena.Alloc), grace: cmp.Or(options.CancelGrace, cancelGrace)}, nil
}

func (h *Host) silence() time.Duration { return min(h.Timeout, MaxSilence) }

// Buffers returns the pool that the outputs of every request must come from.
func (h *Host) Buffers() *buffers.Pool { return h.pool }

// Stop ends every plugin process, and returns once they are gone. It then frees the buffers
// that are back in the pool, which no plugin has mapped any more. The others stay valid.
func (h *Host) Stop() {
	h.mu.Lock()
	defer h.mu.Unlock()
	var group sync.WaitGroup
	for _, p := range h.plugins {
		group.Go(p.Stop)
	}
	group.Wait()
	for _, buffer := range h.pool.Drain() {
		h.arena.Free(buffer)
	}
}

// Close stops the plugins, frees every buffer and removes the host's files.
func (h *Host) Close() {
	h.Stop()
	h.arena.Close()
	h.dir.Remove()
}
