package client

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/faults"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

const (
	// maxSilence outlasts two of the checkpoints that a server sends while nothing changes.
	maxSilence = 75 * time.Second
	// maxBatchBytes bounds one message of records or of an update, and an outline.
	maxBatchBytes = 4 << 20
	// maxStatesShown bounds the states that are alive while a backlog is applied.
	maxStatesShown = 32
	// maxFruitless is how many updates in a row may be wrong, or lead nowhere, before the server is refused.
	maxFruitless = 8
)

// These end a stream of records, and call for an update.
var (
	errBehind  = errors.New("the server no longer has the next record")
	errDrifted = errors.New("the records do not lead to the server's checkpoint")
)

// follower is a replica's work. One goroutine does it.
type follower struct {
	*Replica
	patience
	options    FollowOptions
	base       *edit.Base
	edits      matchv1.EditServiceClient
	store      store
	generation uint64 // 0 until the server has said

	held  *edit.State // may be cached, partial or drifted, unlike the replica's
	shown bool        // Watch has seen a state
	// leastLeft is the least width of pending ground that this catching up has come to. Only less is progress.
	leastLeft fixed.Length
}

// run returns why the replica ends.
func (f *follower) run(ctx context.Context) error {
	if err := checkTiles(f.base.Manifest(), f.options.faults.Drift, "drift in"); err != nil {
		return err
	}
	o := f.outage()
	if err := f.catchUp(ctx, o); err != nil {
		return err
	}
	if len(f.options.faults.Drift) > 0 {
		f.drift() // the first checkpoint finds it, and the join ends with its repair
	} else if err := f.show(ctx, Advance{States: []*edit.State{f.held}}); err != nil {
		return err
	}
	for fruitless := 0; ; {
		o.endless = f.options.Stay && f.State() != nil
		before, matched := f.held.Revision(), f.Counters().Checkpoints
		why := f.follow(ctx, o)
		if !errors.Is(why, errBehind) && !errors.Is(why, errDrifted) {
			if err := f.endure(ctx, o, why); err != nil {
				return err
			}
			continue
		}
		if f.Counters().Checkpoints > matched {
			fruitless = 0
		} else if err := o.rest(ctx); err != nil {
			return err
		}
		o.since = time.Now()
		if err := f.recoverFrom(ctx, o, why); err != nil {
			return err
		}
		// A machine whose arithmetic is wrong drifts with every record, and lives on repairs.
		if fruitless++; f.held.Revision() > before {
			fruitless = 0
		} else if fruitless >= maxFruitless {
			return refuse(checkEdits, "%d updates in a row have not helped: %w", fruitless, why)
		}
	}
}

// recoverFrom repairs or rejoins. Either fetches only what differs, and shows it in one step.
func (f *follower) recoverFrom(ctx context.Context, o *outage, why error) error {
	if err := f.catchUp(ctx, o); err != nil {
		return err
	}
	repair := errors.Is(why, errDrifted)
	if repair {
		f.count(&f.counters.Repairs, 1)
	} else {
		f.count(&f.counters.Rejoins, 1)
	}
	return f.show(ctx, Advance{States: []*edit.State{f.held}, Repair: repair})
}

// endure is the outage's, and knows a match that has ended or been replaced.
func (f *follower) endure(ctx context.Context, o *outage, err error) error {
	code := status.Code(err)
	if f.generation != 0 && (code == codes.Aborted || code == codes.FailedPrecondition || code == codes.NotFound) {
		_, now := f.ask(ctx, o, "")
		if status.Code(now) == codes.NotFound {
			return fmt.Errorf("%w: the match has ended", ErrOver)
		} else if now != nil {
			err = now
		}
	}
	return o.endure(ctx, err)
}

// follow applies one stream's records, and returns why it has ended.
func (f *follower) follow(ctx context.Context, o *outage) error {
	streaming, cancel := context.WithCancel(ctx)
	defer cancel()
	guard := guardSilence(o.timeout, cancel)
	stream, err := f.edits.Follow(streaming, &matchv1.FollowRequest{Match: f.options.Match, Generation: f.generation, After: f.held.Revision()}, upTo(maxBatchBytes))
	if err != nil {
		return guard.end(err)
	}
	var decoder edit.Decoder
	for first := true; ; first = false {
		news, err := stream.Recv()
		if err = guard.end(err); !first {
			o.since = time.Now() // the server has been there until now
		}
		if errors.Is(err, io.EOF) {
			return status.Error(codes.Unavailable, "the stream ended") // the next call says whether the match has
		} else if err != nil {
			return err
		}
		if news.GetBehind() {
			return errBehind
		}
		if err := f.apply(ctx, &decoder, news); err != nil {
			return err
		}
		if !first || len(news.GetRecords()) > 0 {
			o.reset()
		}
		o.since = time.Now()
		guard = guardSilence(maxSilence, cancel)
	}
}

func (f *follower) apply(ctx context.Context, decoder *edit.Decoder, news *matchv1.FollowResponse) error {
	var records []edit.Record
	if batch := news.GetRecords(); len(batch) > 0 {
		f.count(&f.counters.RecordBytes, len(batch))
		var err error
		if records, err = decoder.Decode(batch); err != nil {
			return fmt.Errorf("%w: %w", errDrifted, err)
		}
	}
	var states []*edit.State
	for _, record := range records {
		if len(states) == maxStatesShown {
			if err := f.show(ctx, Advance{States: states}); err != nil {
				return err
			}
			states = nil
		}
		next, err := f.held.Apply(ctx, record)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		} else if err != nil {
			return fmt.Errorf("%w: %w", errDrifted, err)
		}
		f.held, states = next, append(states, next)
		f.count(&f.counters.Records, 1)
	}
	if c := news.GetCheckpoint(); c != nil {
		if sum := f.held.Digest(); c.GetRevision() != f.held.Revision() || !bytes.Equal(c.GetState(), sum[:]) {
			return errDrifted
		}
		f.count(&f.counters.Checkpoints, 1)
	}
	if len(states) == 0 {
		return nil
	}
	if len(f.options.faults.Drift) == 0 {
		return f.show(ctx, Advance{States: states})
	}
	f.drift()
	states[len(states)-1], f.options.faults.Drift = f.held, nil
	// A new stream starts with a checkpoint, so whoever is watching need not wait for one.
	return cmp.Or(f.show(ctx, Advance{States: states}), status.Error(codes.Unavailable, "the replica was made to drift"))
}

func (f *follower) drift() {
	for i, c := range f.options.faults.Drift {
		if !slices.Contains(f.options.faults.Drift[:i], c) {
			f.held = faults.Spoiled(f.held, c)
		}
	}
}

// watch ends the replica on an error itself, so that none of the caller's is taken for the server's.
func (f *follower) watch(ctx context.Context, a Advance) error {
	if f.shown = true; f.options.Watch != nil && ctx.Err() == nil {
		if err := f.options.Watch(ctx, a); err != nil {
			f.cancel(err)
		}
	}
	return context.Cause(ctx)
}

func (f *follower) show(ctx context.Context, a Advance) error {
	if err := f.watch(ctx, a); err != nil {
		return err
	}
	f.update(func() { f.state = a.States[len(a.States)-1] })
	return nil
}

// silence cancels a stream on which nothing comes.
type silence struct{ timer *time.Timer }

func guardSilence(limit time.Duration, cancel func()) silence {
	return silence{time.AfterFunc(limit, cancel)}
}

// end returns the error that the wait ended with.
func (s silence) end(err error) error {
	if !s.timer.Stop() {
		return status.Error(codes.DeadlineExceeded, "the server has gone silent")
	}
	return err
}
