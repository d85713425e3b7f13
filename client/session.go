package client

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/printable"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// Session is one client's part in one match. Any goroutine may use it, but see Tick and Close.
type Session struct {
	options Options
	conn    grpc.ClientConnInterface
	link    *link
	cancel  context.CancelCauseFunc
	running sync.WaitGroup
	tiles   handover
	queries atomic.Pointer[edit.Ground]
	begun   chan struct{} // closed once some of the edited ground can be used
	// The game closes these.
	loaded, wantsIn chan struct{}

	telling sync.Mutex // keeps the calls of Watch in order
	mu      sync.Mutex
	status  Status
	reached State // the last before Ended
	changed chan struct{}
	result  *Result
	replica *Replica
	lapped  time.Time
}

// Join starts to join a match, and returns at once. The session ends with ctx. The caller closes it, and then conn.
func Join(ctx context.Context, conn grpc.ClientConnInterface, options Options) *Session {
	s := &Session{options: options, conn: conn, begun: make(chan struct{}), loaded: make(chan struct{}), wantsIn: make(chan struct{}), changed: make(chan struct{}), lapped: time.Now()}
	s.link = newLink(conn, &s.options)
	ctx, s.cancel = context.WithCancelCause(ctx)
	s.tiles.ended = ctx.Done()
	s.running.Go(func() {
		j := &joining{Session: s}
		s.cancel(j.run(ctx))
		why := context.Cause(ctx)
		j.saveRefusal(why)
		if last := s.Status(); last.State != Ready || options.Stay {
			s.link.farewell(ctx, why, last.Timings)
		}
		s.update(func(status *Status) { status.State, status.Percent, status.Err = Ended, 0, why })
	})
	return s
}

// run returns why the session ends.
func (j *joining) run(ctx context.Context) error {
	result, err := j.obtain(ctx)
	if err != nil {
		return err
	}
	if j.options.Stay {
		j.running.Go(func() { j.cancel(j.link.attend(ctx)) })
	}
	audit := newAuditor(j, startingPoint(j.options.Near, result.World))
	replica, err := j.follow(ctx, result.World, audit)
	if err != nil {
		return err
	}
	select {
	case <-j.begun:
	case <-ctx.Done():
		return nil
	}
	j.lap("edits")
	j.update(func(status *Status) { j.result, j.replica, status.State, status.Percent = result, replica, Verified, 0 })
	if result.Origin != cached {
		// It outlives the session, which a client that only wants the world closes at once.
		j.running.Go(func() { j.store.saveWorld(context.WithoutCancel(ctx), result.World) })
	}
	if _, err := replica.Wait(ctx, 0); err != nil {
		return err
	}
	j.running.Go(func() { j.cancel(audit.run(ctx)) })
	select {
	case <-audit.passed:
	case <-ctx.Done():
		return nil
	}
	if j.Status().Regions.Checked > 0 {
		j.lap("regions")
	}
	for _, step := range []struct {
		awaits <-chan struct{}
		name   string
		stage  matchv1.Stage
		state  State
	}{{j.loaded, "tiles", matchv1.Stage_STAGE_QUERYABLE, Queryable}, {j.wantsIn, "game", matchv1.Stage_STAGE_READY, Ready}} {
		select {
		case <-step.awaits:
		case <-ctx.Done():
			return nil
		}
		j.lap(step.name)
		if err := j.enter(ctx, step.stage, step.state); err != nil {
			return err
		}
	}
	<-ctx.Done()
	return nil
}

// enter moves to a state once the server has.
func (s *Session) enter(ctx context.Context, stage matchv1.Stage, state State) error {
	if err := s.link.report(ctx, stage, s.Status().Timings); err != nil {
		return err
	}
	s.progress(state, 0, 1)
	return nil
}

func (s *Session) update(change func(*Status)) {
	s.telling.Lock()
	defer s.telling.Unlock()
	s.mu.Lock()
	if s.status.State == Ended {
		s.mu.Unlock()
		return
	}
	if change(&s.status); s.status.State != Ended {
		s.reached = s.status.State
	}
	status, changed := s.status, s.changed
	s.changed = make(chan struct{})
	s.mu.Unlock()
	if s.options.Watch != nil {
		s.options.Watch(status)
	}
	close(changed)
}

func (s *Session) progress(state State, done, total int) {
	percent := int(100 * int64(done) / int64(max(total, 1)))
	ahead := func(of *Status) bool { return state > of.State || state == of.State && percent > of.Percent }
	if ahead(new(s.Status())) {
		s.update(func(status *Status) {
			if ahead(status) {
				status.State, status.Percent = state, percent
			}
		})
	}
}

func (s *Session) note(text string) {
	s.update(func(status *Status) {
		status.Notes = append(slices.Clip(status.Notes), printable.Line(text, maxReasonBytes))
	})
}

// lap puts the time since the last lap down to a step.
func (s *Session) lap(step string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	timings, now := slices.Clone(s.status.Timings), time.Now()
	i := slices.IndexFunc(timings, func(t Timing) bool { return t.Step == step })
	if i < 0 {
		i, timings = len(timings), append(timings, Timing{Step: step})
	}
	timings[i].Time += now.Sub(s.lapped)
	s.status.Timings, s.lapped = timings, now
}

// Status returns how the session stands. It does not block.
func (s *Session) Status() Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.status
}

// Result returns the world once it is Verified, and nil until then.
func (s *Session) Result() *Result {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.result
}

// Replica returns the match's edits once the session is Verified, and nil until then. The session closes it.
func (s *Session) Replica() *Replica {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.replica
}

// Ground returns the edited ground once the session is Verified, if Options ask for one, and otherwise nil.
// It may be ahead of the tiles that Tick has given. The session closes it.
func (s *Session) Ground() *edit.Ground { return s.queries.Load() }

// Wait returns nil once the session is at or past a state, or Status.Err once it has Ended.
func (s *Session) Wait(ctx context.Context, state State) error {
	for {
		s.mu.Lock()
		status, changed := s.status, s.changed
		s.mu.Unlock()
		if status.State >= state || status.State == Ended {
			return status.Err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// MarkQueryable says that a game which takes the ground from Result and Replica, rather than by Tick, has all of it.
// The session becomes Queryable only once the replica has joined too.
func (s *Session) MarkQueryable() error {
	if s.options.Game != nil {
		return errors.New("a session with a Game becomes queryable by Tick")
	}
	return s.mark(s.loaded, func() bool { return s.result != nil }, "the world is not verified yet")
}

// MarkReady asks for the player to be admitted, once the game has every tile. It does not wait for Ready.
func (s *Session) MarkReady() error {
	return s.mark(s.wantsIn, func() bool { return closed(s.loaded) }, "the game does not have every tile yet")
}

func (s *Session) mark(flag chan struct{}, allowed func() bool, otherwise string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.status.State == Ended:
		return s.status.Err
	case !allowed():
		return errors.New(otherwise)
	case !closed(flag):
		close(flag)
	}
	return nil
}

func closed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// Cancel ends the session, without waiting. No tile is committed after the one in hand.
func (s *Session) Cancel() { s.cancel(nil) }

// Close cancels the session and waits for its work to end, saving to the cache included. Unless it
// has been Ready, the game withdraws its tiles, so call it where Tick is called.
func (s *Session) Close() {
	s.Cancel()
	s.running.Wait()
	if g := s.queries.Swap(nil); g != nil {
		g.Close()
	}
	s.Tick(0, 0, 0)
}
