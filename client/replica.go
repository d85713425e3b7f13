package client

import (
	"context"
	"fmt"
	"math"
	"sync"
	"time"

	"google.golang.org/grpc"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/faults"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

// saveEvery is how often edits that have changed go to the cache, so that a crash costs little.
const saveEvery = time.Minute

// never is a revision that no match reaches.
const never = math.MaxUint64

// FollowOptions say how to follow a match's edits. None is required, and those that Options has too mean the same.
type FollowOptions struct {
	Match      string
	CacheDir   string
	CacheBytes int64
	Timeout    time.Duration
	Wait       time.Duration
	// Stay goes on through any outage, once the replica has joined.
	Stay bool

	// Near is the point whose ground is fetched first.
	Near world.Point
	// Watch, if set, sees every advance, in order, before State and Wait do. It is called from one
	// goroutine, and the replica waits for it. An error ends the replica.
	Watch func(context.Context, Advance) error

	faults faults.Set
}

// Advance is a replica's move to newer edits.
type Advance struct {
	// States has one state for each record, or else the one that a join, a rejoin or a repair led to. It is never empty.
	States []*edit.State
	// Pending lists the areas that have yet to arrive, during the first join only. The rest of the ground can be used.
	Pending []edit.Area
	// Repair says that the replica had drifted. The revision may be the same as before.
	Repair bool
}

// ReplicaCounters say what a replica has done.
type ReplicaCounters struct {
	Records     int64 `json:"records"`
	Checkpoints int64 `json:"checkpoints"` // that it matched
	Repairs     int64 `json:"repairs"`
	Rejoins     int64 `json:"rejoins"` // after falling behind
	RecordBytes int64 `json:"record_bytes"`
	UpdateBytes int64 `json:"update_bytes"` // of outlines and updates, for joins, rejoins and repairs
}

// Replica keeps a copy of a match's edits in step with the server. Any goroutine may use it.
type Replica struct {
	cancel  context.CancelCauseFunc
	running sync.WaitGroup

	mu       sync.Mutex
	state    *edit.State
	counters ReplicaCounters
	err      error
	changed  chan struct{}
}

// Follow starts a replica over the match's generated world, and returns at once. It needs no session,
// and ends with ctx. The caller closes it, and then conn.
func Follow(ctx context.Context, conn grpc.ClientConnInterface, base *edit.Base, options FollowOptions) *Replica {
	f := newFollower(conn, base, options)
	if options.CacheDir != "" {
		f.store, _ = openStore(options.CacheDir, options.CacheBytes) // without one, it only fetches more
	}
	return f.start(ctx)
}

func newFollower(conn grpc.ClientConnInterface, base *edit.Base, options FollowOptions) *follower {
	f := &follower{Replica: &Replica{changed: make(chan struct{})}, options: options, base: base, edits: matchv1.NewEditServiceClient(conn)}
	f.timeout, f.wait = options.Timeout, options.Wait
	return f
}

func (f *follower) start(ctx context.Context) *Replica {
	ctx, f.cancel = context.WithCancelCause(ctx)
	f.running.Go(func() {
		f.held = f.store.loadEdits(ctx, f.options.Match, f.base)
		cached := f.held
		f.running.Go(func() { f.keepSaved(ctx, cached) })
		f.cancel(f.run(ctx))
		f.update(func() { f.err = context.Cause(ctx) })
	})
	return f.Replica
}

// keepSaved writes to the cache now and then, and once more at the end.
func (f *follower) keepSaved(ctx context.Context, saved *edit.State) {
	for ended := false; !ended; {
		select {
		case <-time.After(saveEvery):
		case <-ctx.Done():
			ended = true
		}
		if s := f.State(); s != nil && (s.Revision() != saved.Revision() || s.Digest() != saved.Digest()) {
			f.store.saveEdits(context.WithoutCancel(ctx), f.options.Match, s)
			saved = s
		}
	}
}

func (r *Replica) update(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	close(r.changed)
	r.changed = make(chan struct{})
}

func (r *Replica) count(counter *int64, n int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	*counter += int64(n)
}

// State returns the latest edits, or nil until the replica has all that it joined to. It does not block.
func (r *Replica) State() *edit.State {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.state
}

// Counters returns the counts so far.
func (r *Replica) Counters() ReplicaCounters {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.counters
}

// Wait returns the state once it is at or past a revision, and so with 0 once the replica has joined.
// If the replica ends first, the error says why, as Status.Err does; math.MaxUint64 waits for that.
func (r *Replica) Wait(ctx context.Context, revision uint64) (*edit.State, error) {
	for {
		r.mu.Lock()
		state, err, changed := r.state, r.err, r.changed
		r.mu.Unlock()
		if state != nil && state.Revision() >= revision {
			return state, nil
		} else if err != nil {
			return nil, err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// Close ends the replica and waits for its work to end, saving to the cache included.
func (r *Replica) Close() {
	r.cancel(nil)
	r.running.Wait()
}

func checkTiles(m *world.Manifest, tiles []world.TileCoord, purpose string) error {
	across, down := m.Plan.Domain.Tiles()
	for _, c := range tiles {
		if c.X < 0 || c.X >= across || c.Z < 0 || c.Z >= down {
			return fmt.Errorf("there is no tile (%d, %d) to %s among %d × %d", c.X, c.Z, purpose, across, down)
		}
	}
	return nil
}
