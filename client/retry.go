package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/internal/declined"
	"github.com/pcgd/pcgd/internal/printable"
)

const (
	defaultTimeout = 10 * time.Second
	// firstWait is short, since an address that has never answered is most likely a wrong one.
	firstWait = 3 * time.Second
	// laterWait outlasts a restart.
	laterWait = 30 * time.Second
	// buildWait outlasts the build of the largest world, or a queue of standard ones.
	buildWait = 15 * time.Minute

	firstPause = 10 * time.Millisecond
	maxPause   = time.Second
)

// patience is how long one server is given.
type patience struct {
	timeout, wait time.Duration // as in Options
	answered      atomic.Bool
	// recall, if set, opens a session again that the server has forgotten.
	recall func(context.Context) error
}

// outage paces the attempts at one thing, and ends them.
type outage struct {
	of      *patience
	endless bool
	began   time.Time
	since   time.Time // the later of began and the last word that the match is being built
	pause   time.Duration
	timeout time.Duration
}

func (p *patience) outage() *outage {
	o := &outage{of: p}
	o.reset()
	return o
}

// reset follows progress.
func (o *outage) reset() {
	o.began = time.Now()
	o.since, o.pause, o.timeout = o.began, firstPause, cmp.Or(o.of.timeout, defaultTimeout)
}

// endure returns nil once another attempt is due, and otherwise the error to give up with.
func (o *outage) endure(ctx context.Context, err error) error {
	// A session that is half restored gives final errors, so restoring goes on until it is done.
	for forgotten := false; ; {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if !passing(err) {
			return final(err)
		}
		if wait := cmp.Or(o.of.wait, buildWait); building(err) {
			if !o.endless && time.Since(o.began) >= wait {
				return fmt.Errorf("the server is still building the match after %v; try later, or wait for longer", wait)
			}
			o.since = time.Now() // this is no outage
		}
		wait := cmp.Or(o.of.wait, firstWait)
		if o.of.answered.Load() {
			wait = cmp.Or(o.of.wait, laterWait)
		}
		if !o.endless && time.Since(o.since) >= wait {
			return gaveUp(status.Convert(err), wait)
		}
		if status.Code(err) == codes.DeadlineExceeded {
			o.timeout = max(o.timeout, min(2*o.timeout, wait)) // the line may only be slow
		}
		if err := o.rest(ctx); err != nil {
			return err
		}
		if forgotten = forgotten || status.Code(err) == codes.Aborted; !forgotten || o.of.recall == nil {
			return nil
		}
		if err = o.attempt(ctx, o.of.recall); err == nil {
			return nil
		}
	}
}

func gaveUp(last *status.Status, wait time.Duration) error {
	words := printable.Line(last.Message(), maxReasonBytes)
	if declined.ByServer(last) {
		return &declined.Error{Words: fmt.Sprintf("%s (gave up after %v)", words, wait), Kind: ErrUnreachable}
	}
	return fmt.Errorf("%w after trying for %v: %s", ErrUnreachable, wait, words)
}

// rest pauses, for longer each time.
func (o *outage) rest(ctx context.Context) error {
	// The jitter keeps a restarted server's clients from all coming back at once.
	select {
	case <-time.After(o.pause/2 + rand.N(o.pause/2)):
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	o.pause = min(2*o.pause, maxPause)
	return nil
}

func (o *outage) attempt(ctx context.Context, do func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, o.timeout)
	defer cancel()
	return do(ctx)
}

// call repeats a call until it has an answer.
func (o *outage) call(ctx context.Context, do func(context.Context) error) error {
	for {
		err := o.attempt(ctx, do)
		if err == nil {
			return nil
		}
		if err := o.endure(ctx, err); err != nil {
			return err
		}
	}
}

// passing reports whether another attempt could end otherwise. gRPC tells some of its own failures
// from a server's only by their text.
func passing(err error) bool {
	s, ok := status.FromError(err)
	if refusal := (*Refusal)(nil); !ok || errors.As(err, &refusal) {
		return false
	}
	switch s.Code() {
	case codes.Unavailable, codes.DeadlineExceeded, codes.Aborted:
		return true
	case codes.ResourceExhausted:
		return !oversized(s)
	case codes.Internal:
		return strings.Contains(s.Message(), "EOF") || strings.Contains(s.Message(), "RST_STREAM")
	default:
		return false
	}
}

// building goes by the server's words. With any others, the client only waits for less long.
func building(err error) bool {
	return status.Code(err) == codes.Unavailable && strings.Contains(err.Error(), "is being built")
}

func oversized(s *status.Status) bool {
	return s.Code() == codes.ResourceExhausted && strings.Contains(s.Message(), "larger than max")
}

func final(err error) error {
	s, ok := status.FromError(err)
	if refusal := (*Refusal)(nil); !ok || errors.As(err, &refusal) {
		return err
	}
	refusal := refuse(checkServer, "the server says: %s (%v)", s.Message(), s.Code())
	if oversized(s) {
		refusal = refuse(checkProtocol, "the server's answer is above the limit on its size: %s", s.Message())
	}
	refusal.cause = err
	return refusal
}
