package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/editwire"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// maxUpdateBytes bounds the file that an update passes through.
const maxUpdateBytes = math.MaxUint32

// errUnusable marks an outline or an update that came, and is wrong.
var errUnusable = errors.New("the server's edits are not valid")

// catchUp brings what is held to the server's latest state. Joining, returning, rejoining and repairing are all this.
func (f *follower) catchUp(ctx context.Context, o *outage) error {
	f.leastLeft = math.MaxInt64
	for wrong := 0; ; {
		err := f.fetchEdits(ctx, o)
		switch {
		case err == nil:
			return nil
		case errors.Is(err, errUnusable):
			if wrong++; wrong >= maxFruitless {
				return refuse(checkEdits, "after %d tries, %w", wrong, err)
			} else if wrong == maxFruitless/2 {
				f.held = edit.Unedited(f.base) // the fault may lie in what is held
			}
			err = o.rest(ctx)
		default:
			err = f.endure(ctx, o, err)
		}
		if err != nil {
			return err
		}
	}
}

// ask gets the server's latest revision, and refuses that of any other match.
func (f *follower) ask(ctx context.Context, o *outage, state string) (latest *matchv1.GetEditsResponse, err error) {
	err = o.attempt(ctx, func(ctx context.Context) (err error) {
		latest, err = f.edits.GetEdits(ctx, &matchv1.GetEditsRequest{Match: f.options.Match, State: state}, upTo(maxBatchBytes))
		return err
	})
	if err != nil {
		return nil, err
	}
	f.answered.Store(true)
	own := f.base.Manifest().Digests.World
	switch same := latest.GetWorld() == own.String(); {
	case f.generation != 0 && (!same || latest.GetGeneration() != f.generation):
		return nil, anotherMatch()
	case !same:
		return nil, refuse(checkEdits, "%w: the match's is %.64q, and this one is %v; get the match's world by joining it", edit.ErrOtherBase, latest.GetWorld(), own)
	}
	f.generation = latest.GetGeneration()
	return latest, nil
}

func (f *follower) fetchEdits(ctx context.Context, o *outage) error {
	own := f.held.Digest().String()
	latest, err := f.ask(ctx, o, own)
	if err != nil {
		return err
	}
	outline := latest.GetOutline()
	f.count(&f.counters.UpdateBytes, len(outline))
	if latest.GetState() == own {
		if latest.GetRevision() == f.held.Revision() {
			return nil
		}
		outline = f.held.Outline() // the update has only the revision to give
	}
	inventory, err := f.held.Inventory(outline)
	if err != nil {
		return fmt.Errorf("%w: %w", errUnusable, err)
	}
	return f.takeUpdate(ctx, o, &matchv1.FetchEditsRequest{Match: f.options.Match, Generation: f.generation, Inventory: inventory, Near: editwire.ToPosition(f.options.Near)})
}

// takeUpdate reads an update while it is being written to a file, so that the near ground
// is there early, and a slow reader holds neither memory nor the server's stream.
func (f *follower) takeUpdate(ctx context.Context, o *outage, request *matchv1.FetchEditsRequest) error {
	file, err := newSpool(f.options.CacheDir)
	if err != nil {
		return err
	}
	defer file.remove()
	streaming, cancel := context.WithCancel(ctx)
	defer cancel()
	var receiving sync.WaitGroup
	receiving.Go(func() {
		file.end(f.receive(file, func() silence { return guardSilence(o.timeout, cancel) }, func() (updateStream, error) {
			return f.edits.FetchEdits(streaming, request, upTo(maxBatchBytes))
		}))
	})
	// Parts of two updates could show half of an edit, so only the first is shown in parts.
	early, progressed := !f.shown, false
	whole, err := f.held.Update(file, func(partial *edit.State, pending []edit.Area) {
		f.held = partial // after a cut, only the rest is fetched
		var left fixed.Length
		for _, a := range pending {
			left += a.East - a.West
		}
		if left < f.leastLeft {
			f.leastLeft, progressed = left, true
		}
		if early && len(pending) > 0 && f.watch(ctx, Advance{States: []*edit.State{partial}, Pending: pending}) != nil {
			cancel()
		}
	})
	cancel()
	receiving.Wait()
	switch {
	case err == nil:
		f.held = whole
		return nil
	case file.met != nil && !errors.Is(file.met, io.EOF):
		if progressed {
			o.reset()
		}
		return file.met
	}
	return fmt.Errorf("%w: %w", errUnusable, err)
}

type updateStream = grpc.ServerStreamingClient[matchv1.FetchEditsResponse]

// receive copies an update's chunks, and returns io.EOF after the last.
func (f *follower) receive(to io.Writer, guard func() silence, open func() (updateStream, error)) error {
	waiting := guard()
	stream, err := open()
	if err != nil {
		return waiting.end(err)
	}
	for left, first := uint64(0), true; ; first, waiting = false, guard() {
		c, err := stream.Recv()
		if err = waiting.end(err); errors.Is(err, io.EOF) && left > 0 {
			return status.Error(codes.Unavailable, "the update was cut short")
		} else if err != nil {
			return err
		}
		if first {
			left = c.GetBytes()
		}
		size := uint64(len(c.GetData()))
		if left > maxUpdateBytes || size > left || size == 0 && !first {
			return fmt.Errorf("%w: a chunk of %d bytes came where %d were left of an update", errUnusable, size, left)
		}
		left -= size
		f.count(&f.counters.UpdateBytes, len(c.GetData()))
		if _, err := to.Write(c.GetData()); err != nil {
			return err
		}
	}
}
