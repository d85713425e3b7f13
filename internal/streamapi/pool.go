// Package streamapi serves the streams of matches as StreamService, within one memory budget.
package streamapi

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/rs/zerolog"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/stream"
)

const (
	// MaxStreams bounds the matches that stream at once. Each has its own plugin processes.
	MaxStreams = 32
	// spareTiles lets callers without points fetch a tile's outputs, and its neighbours' meshes, from one generation.
	spareTiles = 128
)

// Match is a match as one caller may use it.
type Match struct {
	Generation uint64
	Player     string // empty for the game
	Hidden     bool
	Log        zerolog.Logger
	// Equip gives its recipe and what runs it, until release is called.
	Equip func() (recipe *stagegraph.Recipe, options engine.Options, release func(), err error)
}

// Pool opens each match's stream at its first call, and shares memory between those that are open.
type Pool struct {
	memory  int64
	now     func() time.Time
	opening chan struct{} // held to open a stream

	mu      sync.Mutex // guards what follows, and the users, used and points of each stream
	open    []*live
	refused map[uint64]error // the matches that do not stream
	closed  bool
}

// live is an open stream.
type live struct {
	*stream.Stream
	generation uint64
	home       stagegraph.Domain
	outputs    []string
	release    func()
	work       int64 // the bytes that it keeps for work, whatever its share
	users      int
	used       time.Time
	points     []point
}

// NewPool returns a pool with no stream. The caller calls Close.
func NewPool(memory int64, now func() time.Time) *Pool {
	return &Pool{memory: memory, now: now, opening: make(chan struct{}, 1), refused: map[uint64]error{}}
}

// hold returns a match's stream. The caller calls letGo.
func (p *Pool) hold(ctx context.Context, m Match) (*live, error) {
	if l, err := p.find(m.Generation); l != nil || err != nil {
		return l, err
	}
	select {
	case p.opening <- struct{}{}:
		defer func() { <-p.opening }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if l, err := p.find(m.Generation); l != nil || err != nil {
		return l, err
	}
	l, err := p.start(m)
	if err != nil {
		return nil, p.explain(m, err)
	}
	return l, p.admit(l)
}

func (p *Pool) find(generation uint64) (*live, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, l := range p.open {
		if l.generation == generation {
			l.users++
			return l, nil
		}
	}
	return nil, p.refused[generation]
}

func (p *Pool) letGo(l *live) {
	p.mu.Lock()
	defer p.mu.Unlock()
	l.users--
	l.used = p.now()
}

func (p *Pool) start(m Match) (*live, error) {
	recipe, equipped, release, err := m.Equip()
	if err != nil {
		return nil, err
	}
	// A stream sets up to half of its first budget aside for good, and others must find room later.
	options := stream.Options{Plugins: equipped.Plugins, Buffers: equipped.Buffers, Workers: equipped.Workers, SpareTiles: spareTiles, MemoryLimit: max(p.memory/2, 1)}
	options.Events = func(e stream.Event) { // a point's tile may fail with no caller waiting for it
		if e.Err != nil {
			m.Log.Error().Msgf("its stream failed: %v", e.Err)
		}
	}
	s, err := stream.Open(recipe, options)
	if short := (*stream.MemoryError)(nil); errors.As(err, &short) {
		options.MemoryLimit, options.Workers = p.memory, 1
		s, err = stream.Open(recipe, options)
	}
	if err != nil {
		release()
		return nil, err
	}
	l := &live{Stream: s, generation: m.Generation, home: recipe.Plan.Domain, release: release, work: s.Stats().Bytes, users: 1}
	for _, b := range recipe.Plan.Outputs {
		l.outputs = append(l.outputs, b.Name)
	}
	return l, nil
}

// explain turns a failure to open or to generate into a status. It names no stage of a hidden recipe.
func (p *Pool) explain(m Match, err error) error {
	var whole *engine.UnstreamableError
	var short *stream.MemoryError
	_, isStatus := status.FromError(err)
	switch {
	case errors.As(err, &whole):
		if err = status.Error(codes.FailedPrecondition, whole.Error()); m.Hidden {
			err = status.Error(codes.FailedPrecondition, "the recipe does not stream; its operator can see why with pcgd validate")
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		p.refused[m.Generation] = err
		return err
	case errors.As(err, &short):
		return status.Errorf(codes.FailedPrecondition, "one tile needs about %d MiB of memory, which the server cannot spare; raise --stream-memory", short.Need>>20+1)
	case errors.Is(err, stream.ErrOutOfRange):
		return status.Error(codes.OutOfRange, err.Error())
	case errors.Is(err, stream.ErrClosed):
		return errStopped
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return status.FromContextError(err).Err()
	case isStatus:
		return err
	}
	if logged := (*engine.StageError)(nil); !errors.As(err, &logged) {
		m.Log.Error().Msgf("its stream failed: %v", err)
	}
	return status.Error(codes.Internal, "the server cannot generate this ground; its log has the cause")
}

var errStopped = status.Error(codes.Unavailable, "the stream has stopped; try again")

// admit finds room for a new stream, if need be by closing those that nobody is using, or else closes it.
func (p *Pool) admit(l *live) (err error) {
	var closing []*live
	defer func() { closeAll(closing) }()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		closing = append(closing, l)
		return errStopped
	}
	for p.open = append(p.open, l); len(p.open) > MaxStreams || !p.share(); {
		idlest := l
		for _, other := range p.open {
			if other.idle() && (idlest == l || other.used.Before(idlest.used)) {
				idlest = other
			}
		}
		if closing = append(closing, p.remove(func(other *live) bool { return other == idlest })...); idlest == l {
			return status.Error(codes.ResourceExhausted, "the server is streaming as many matches as it has room for; try again, or raise --stream-memory")
		}
	}
	return nil
}

func (l *live) idle() bool { return l.users == 0 && len(l.points) == 0 }

// share gives each stream what its work takes and an equal part of the rest, and reports whether that holds a tile of each.
func (p *Pool) share() bool {
	rest := p.memory
	for _, l := range p.open {
		rest -= l.work
	}
	return !slices.ContainsFunc(p.open, func(l *live) bool { return l.SetMemoryLimit(l.work+rest/int64(len(p.open))) != nil })
}

// remove is called with mu held. The caller closes what it returns, without.
func (p *Pool) remove(which func(*live) bool) (removed []*live) {
	p.open = slices.DeleteFunc(p.open, func(l *live) bool {
		gone := which(l)
		if gone {
			removed = append(removed, l)
		}
		return gone
	})
	if len(removed) > 0 {
		p.share()
	}
	return removed
}

func (p *Pool) closeWhere(which func(*live) bool) {
	p.mu.Lock()
	removed := p.remove(which)
	p.mu.Unlock()
	closeAll(removed)
}

func closeAll(streams []*live) {
	for _, l := range streams {
		l.Close()
		l.release()
	}
}

// Expire forgets the points that have not been set for so long, and closes the streams that have not been used.
func (p *Pool) Expire(idle time.Duration) {
	before := p.now().Add(-idle)
	p.closeWhere(func(l *live) bool {
		l.removePoints(func(at point) bool { return !at.set.After(before) })
		return l.idle() && !l.used.After(before)
	})
}

// Drop closes the stream of a match that has ended.
func (p *Pool) Drop(generation uint64) {
	p.closeWhere(func(l *live) bool { return l.generation == generation })
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.refused, generation)
}

// Close closes every stream, and opens no more.
func (p *Pool) Close() {
	p.mu.Lock()
	p.closed = true
	p.mu.Unlock()
	p.closeWhere(func(*live) bool { return true })
}
