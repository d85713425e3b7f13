package groundapi

import (
	"context"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/editwire"
	"github.com/pcgd/pcgd/internal/volumeapi"
	"github.com/pcgd/pcgd/internal/worldapi"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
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
	event, count, held := c.since(after), c.count, c.held(after)
	for {
		err := l.unlocked(func() (err error) {
			if m := event.meshes; m != nil {
				if event.Volume, err = m.since(ctx, &l.tracker, held); err != nil {
					return err
				}
				held = m.later
			}
			return send(event)
		})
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
		return stream.Send(&matchv1.WatchGroundResponse{
			Revision: e.Revision, State: e.State.String(), Area: editwire.ToArea(e.Area), Tiles: toTiles(e.Tiles),
			Pages: volumeapi.ToPages(e.Volume.Pages), AllPages: e.Volume.All, MeshTiles: toTiles(e.Volume.Tiles),
		})
	}))
}

func toTiles(tiles []world.TileCoord) []*matchv1.TileId {
	list := make([]*matchv1.TileId, len(tiles))
	for i, tile := range tiles {
		list[i] = &matchv1.TileId{X: int32(tile.X), Z: int32(tile.Z)}
	}
	return list
}

// meshes finds what an event makes stale in the volume: outside any lock, and once for all who are in step.
type meshes struct {
	earlier, later *edit.State

	mu    sync.Mutex
	stale *volumeapi.Stale
}

func (m *meshes) since(ctx context.Context, tracker *volumeapi.Tracker, held *edit.State) (volumeapi.Stale, error) {
	if held == nil || held != m.earlier {
		return tracker.Between(ctx, held, m.later)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.stale == nil {
		stale, err := tracker.Between(ctx, held, m.later)
		if err != nil {
			return stale, err
		}
		m.stale = &stale
	}
	return *m.stale, nil
}
