package streamapi

import (
	"context"
	"sync"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/worldapi"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

// Limits on the calls that are open at once.
const (
	MaxCalls       = 1024
	MaxPlayerCalls = 64
)

// Find decides whether a caller may use a match, and fails with a gRPC status. The match lasts until release is called.
type Find func(ctx context.Context, match string) (m Match, release func(), err error)

type service struct {
	matchv1.UnimplementedStreamServiceServer
	pool *Pool
	find Find
	work worldapi.Work

	mu       sync.Mutex
	calls    int
	byPlayer map[caller]int
}

type caller struct {
	generation uint64
	player     string
}

// New returns the service.
func New(pool *Pool, find Find) matchv1.StreamServiceServer {
	return &service{pool: pool, find: find, work: worldapi.NewWork(), byPlayer: map[caller]int{}}
}

// with answers a request from the stream that it names.
func with[T any](ctx context.Context, s *service, match string, answer func(*live, Match) (*T, error)) (*T, error) {
	m, release, err := s.find(ctx, match)
	if err != nil {
		return nil, err
	}
	defer release()
	who := caller{m.Generation, m.Player}
	defer s.count(who, -1)
	if !s.count(who, 1) {
		return nil, status.Error(codes.ResourceExhausted, "too many calls are waiting for streamed tiles; try again")
	}
	l, err := s.pool.hold(ctx, m)
	if err != nil {
		return nil, worldapi.StatusOf(err)
	}
	defer s.pool.letGo(l)
	response, err := answer(l, m)
	if err != nil {
		return nil, s.pool.explain(m, err)
	}
	return response, nil
}

// count notes calls that begin or end, and reports whether they are within the limits.
func (s *service) count(who caller, calls int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls += calls
	if s.byPlayer[who] += calls; s.byPlayer[who] == 0 {
		delete(s.byPlayer, who)
	}
	return s.calls <= MaxCalls && (who.player == "" || s.byPlayer[who] <= MaxPlayerCalls)
}

func (s *service) GetStream(ctx context.Context, r *matchv1.GetStreamRequest) (*matchv1.GetStreamResponse, error) {
	return with(ctx, s, r.GetMatch(), func(l *live, _ Match) (*matchv1.GetStreamResponse, error) {
		id := func(c world.TileCoord) *matchv1.TileId { return &matchv1.TileId{X: int32(c.X), Z: int32(c.Z)} }
		identity := l.Identity()
		first, last := l.Bounds()
		return &matchv1.GetStreamResponse{
			Source: identity.Source.String(), Recipe: identity.Recipe.String(), ZMinMm: identity.Range.Min, ZMaxMm: identity.Range.Max,
			Home: publish.GridMessage(l.home.Grid), Tile: uint32(l.home.Tile), First: id(first), Last: id(last), Load: l.load(),
		}, nil
	})
}

func (l *live) load() *matchv1.StreamLoad {
	stats := l.Stats()
	return &matchv1.StreamLoad{Loaded: uint32(stats.Loaded), Pending: uint32(stats.Pending), Short: stats.Short, Bytes: uint64(stats.Bytes)}
}
