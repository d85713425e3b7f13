package groundapi

import (
	"context"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/internal/editwire"
	"github.com/pcgd/pcgd/internal/worldapi"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// MaxWatchers bounds the watches of one match.
const MaxWatchers = 4096

var errClosed = status.Error(codes.Unavailable, "the match has ended, or its server is stopping; call again to learn which")

// Watch sends at once all that has changed since a revision, and then each event, until send
// fails or the context or the ground ends. The events' tiles must not be changed.
func (l *Live) Watch(ctx context.Context, after uint64, send func(Event) error) error {
	c := &l.changes
	l.mu.Lock()
	defer l.mu.Unlock()
	if c.watchers >= MaxWatchers {
		return status.Errorf(codes.ResourceExhausted, "the match has %d watchers, which is the limit; try again", MaxWatchers)
	}
	c.watchers++
	defer func() {
		if c.watchers--; c.watchers == 0 {
			c.ring = nil
		}
	}()
	event, count := c.since(after), c.count
	for {
		err := l.unlocked(func() error { return send(event) })
		if wake := c.wake; err == nil && count == c.count {
			err = l.unlocked(func() error { return l.wait(ctx, wake) })
		}
		if err != nil {
			return err
		}
		event, count = c.next(count)
	}
}

func (l *Live) unlocked(do func() error) error {
	l.mu.Unlock()
	defer l.mu.Lock()
	return do()
}

func (l *Live) wait(ctx context.Context, wake <-chan struct{}) error {
	select {
	case <-wake:
		return nil
	case <-l.closed:
		return errClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *service) WatchGround(r *matchv1.WatchGroundRequest, stream grpc.ServerStreamingServer[matchv1.WatchGroundResponse]) error {
	l, err := s.resolve(stream.Context(), r.GetMatch())
	if err != nil {
		return err
	}
	return worldapi.StatusOf(l.Watch(stream.Context(), r.GetAfter(), func(e Event) error {
		response := &matchv1.WatchGroundResponse{Revision: e.Revision, State: e.State.String(), Area: editwire.ToArea(e.Area), Tiles: make([]*matchv1.TileId, len(e.Tiles))}
		for i, tile := range e.Tiles {
			response.Tiles[i] = &matchv1.TileId{X: int32(tile.X), Z: int32(tile.Z)}
		}
		return stream.Send(response)
	}))
}
