package server

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/editlog"
	"github.com/pcgd/pcgd/internal/regions"
)

// Editing says how a server's matches may be edited. None of it is required.
type Editing struct {
	// Rules is nil for the default ones.
	Rules *edit.Rules
	// ReadOnly refuses every edit, even the admin's.
	ReadOnly bool
	// Policy, if set, refuses a proposal by returning an error, whose text the author is shown.
	Policy func(ctx context.Context, match string, p edit.Proposal) error

	sync func(*os.File) error // stands in for the disk in tests
}

// editing is one match's edits. Its parts start as they are first needed: the backlog with any call,
// the ledger with the first edit, and the ground with the first query.
type editing struct {
	server *Server
	match  *match
	source tileSource
	base   *edit.Base
	// alive is done once the match has ended or the server has closed.
	alive context.Context
	stop  context.CancelFunc

	started atomic.Bool
	backlog backlog
	ground  liveGround
	regions *regions.Cache
	// latest may be ahead of the disk.
	latest atomic.Pointer[edit.State]

	// gate is read-locked to use the ledger, and locked to open or replace it.
	gate    sync.RWMutex
	ledger  *ledger
	setback *setback // why the ledger last failed to open
	// unwritten is why the log last failed to write.
	unwritten atomic.Pointer[setback]
}

// setback is a failure that is given again until it is worth another try.
type setback struct {
	err   error
	until time.Time
}

func (s *Server) newSetback(err error) *setback { return &setback{err, s.options.Now().Add(diskRetry)} }

func (s *Server) standing(b *setback) error {
	if b != nil && s.options.Now().Before(b.until) {
		return b.err
	}
	return nil
}

// editsOf finds a caller's match. A generation of 0 is any. The caller calls release.
func (s *Server) editsOf(ctx context.Context, id string, generation uint64) (who caller, e *editing, err error) {
	err = s.inMatch(ctx, id, func(c caller, m *match) error {
		if generation != 0 && generation != m.Generation {
			return status.Errorf(codes.FailedPrecondition, "the call is for generation %d of match %q, which is now of generation %d; start a new join", generation, m.ID, m.Generation)
		}
		who, e = c, s.holdEdits(m)
		return nil
	})
	if err != nil {
		return who, nil, err
	}
	if err = e.start(); err != nil {
		e.release()
		return who, nil, e.public(err)
	}
	return who, e, nil
}

// holdEdits is called with mu held, for a match that is ready. The caller calls release.
func (s *Server) holdEdits(m *match) *editing {
	if m.users++; m.edits == nil {
		e := &editing{server: s, match: m, regions: regions.NewCache(), source: tileSource{reader: m.world.reader}}
		e.base = edit.NewBase(&m.world.reader.Manifest, &e.source)
		e.alive, e.stop = context.WithCancel(s.closed)
		m.edits = e
		context.AfterFunc(e.alive, func() { e.ground.unload(true) }) // which ends its watches
	}
	return m.edits
}

func (e *editing) release() { e.server.release(e.match) }

func (e *editing) dir() string { return e.server.store.editsDir(e.match.Generation) }

// start reads the match's edits from the disk, if it has any and has not yet.
func (e *editing) start() (err error) {
	if e.started.Load() {
		return nil
	}
	e.gate.Lock()
	defer e.gate.Unlock()
	if e.started.Load() {
		return nil
	}
	if _, missing := os.Stat(e.dir()); errors.Is(missing, fs.ErrNotExist) {
		e.restart(edit.Unedited(e.base))
	} else {
		err = e.open()
	}
	if start := e.server.options.Start; err == nil && e.match == e.server.first && start.Edits != "" {
		err = e.loadStartEdits(start.Edits)
	}
	e.started.Store(err == nil)
	return err
}

// restart goes to a state that is on disk, and to which no record leads.
func (e *editing) restart(s *edit.State) {
	e.latest.Store(s)
	e.announce(s)
	e.backlog.reset(s)
}

// use runs f on a ledger that is in order.
func (e *editing) use(f func(*ledger) error) error {
	for {
		if used, err := e.tryUse(f); used {
			return err
		}
		if err := e.alone(func(*ledger) error { return nil }); err != nil {
			return err
		}
	}
}

func (e *editing) tryUse(f func(*ledger) error) (used bool, err error) {
	e.gate.RLock()
	defer e.gate.RUnlock()
	if e.ledger == nil || e.ledger.spoiled.Load() {
		return false, nil
	}
	return true, f(e.ledger)
}

// alone is use, with every other call shut out.
func (e *editing) alone(f func(*ledger) error) error {
	e.gate.Lock()
	defer e.gate.Unlock()
	if err := e.open(); err != nil {
		return err
	}
	return f(e.ledger)
}

// open is called with gate locked. It rolls a spoiled ledger back, by reading it from the disk again.
func (e *editing) open() (err error) {
	if e.alive.Err() != nil {
		return e.over()
	}
	if e.ledger != nil && !e.ledger.spoiled.Load() {
		return nil
	}
	if err := e.server.standing(e.setback); err != nil {
		return err
	}
	if e.ledger != nil {
		err = e.ledger.close()
	}
	if err == nil {
		e.ledger, err = e.openLedger()
	}
	if errors.Is(err, editlog.ErrDamaged) {
		err = e.withRemedy(err)
	}
	if err != nil {
		e.match.log.Error().Msgf("its edits cannot be opened: %v", err)
		e.setback = e.server.newSetback(err)
		return err
	}
	if s, head := e.ledger.authority.State(), e.backlog.head(); head == nil || s.Revision() != head.Revision() {
		e.restart(s)
	}
	return nil
}

// over says why alive is done.
func (e *editing) over() error {
	if e.server.closed.Err() != nil {
		return errClosing
	}
	return status.Errorf(codes.NotFound, "match %q has ended", e.match.ID)
}

var errUnwritten = status.Error(codes.Unavailable, "the server cannot write to its disk, so it takes no edits for now; its log has the cause; try again with the same ids")

// public gives an error as a caller may see it, without the server's folders.
func (e *editing) public(err error) error {
	if _, ok := status.FromError(err); ok {
		return err
	}
	switch {
	case e.alive.Err() != nil:
		return e.over()
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return status.FromContextError(err).Err()
	case errors.Is(err, editlog.ErrDamaged):
		return status.Errorf(codes.DataLoss, "the server's copy of the edits of match %q is damaged; its log has more", e.match.ID)
	case errors.As(err, new(syscall.Errno)):
		e.match.log.Error().Msg(err.Error())
		return cmp.Or(e.server.standing(e.unwritten.Load()), status.Error(codes.Unavailable, "the server cannot use its disk; its log has the cause"))
	}
	e.match.log.Error().Msg(err.Error())
	return status.Error(codes.Internal, "the server failed; its log has the cause")
}

// close may be called on nil, and more than once. It does not take the server's mu.
func (e *editing) close() {
	if e == nil {
		return
	}
	e.stop()
	e.gate.Lock()
	defer e.gate.Unlock()
	if e.ledger != nil {
		if err := e.ledger.close(); err != nil {
			e.match.log.Error().Msgf("its edits cannot be closed: %v", err)
		}
		e.ledger = nil
	}
	e.ground.unload(true)
	e.server.snapshots.forget(e)
}
