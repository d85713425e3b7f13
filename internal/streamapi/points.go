package streamapi

import (
	"context"
	"errors"
	"slices"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/fixed"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stream"
)

// Limits on points. A player's are tight, so that one cannot spend the memory of all.
const (
	MaxPointName    = 128 // bytes
	MaxGamePoints   = 256
	MaxPlayerPoints = 4
	MaxPlayerTiles  = 8 // of radius
)

// point is one that a caller has set.
type point struct {
	player, key string
	set         time.Time
}

// pointKey cannot be the same for two players, whatever their names hold.
func pointKey(player, name string) string { return digest.Of([]byte(player)).String() + name }

func (l *live) removePoints(which func(point) bool) {
	l.points = slices.DeleteFunc(l.points, func(p point) bool {
		if which(p) {
			l.RemovePoint(p.key)
			return true
		}
		return false
	})
}

// room says why a caller may not have one more point.
func (l *live) room(player string) error {
	own, players, limit := 0, 0, MaxGamePoints
	for _, p := range l.points {
		if p.player == player {
			own++
		}
		if p.player != "" {
			players++
		}
	}
	if player != "" {
		limit = MaxPlayerPoints
	}
	if own >= limit {
		return status.Errorf(codes.FailedPrecondition, "you have %d points, which is the limit; move or delete one", limit)
	}
	if player != "" && players >= stream.MaxPoints-MaxGamePoints {
		return status.Errorf(codes.ResourceExhausted, "the match's players have %d points, which is the limit; try again", players)
	}
	return nil
}

func (p *Pool) setPoint(l *live, player, key string, at stream.Point) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.IndexFunc(l.points, func(known point) bool { return known.key == key })
	if i < 0 {
		if err := l.room(player); err != nil {
			return err
		}
	}
	if err := l.SetPoint(key, at); errors.Is(err, stream.ErrOutOfRange) || errors.Is(err, stream.ErrClosed) {
		return err
	} else if err != nil {
		return status.Error(codes.InvalidArgument, err.Error())
	}
	if i < 0 {
		i, l.points = len(l.points), append(l.points, point{player: player, key: key})
	}
	l.points[i].set = p.now()
	return nil
}

func (s *service) SetStreamPoint(ctx context.Context, r *matchv1.SetStreamPointRequest) (*matchv1.SetStreamPointResponse, error) {
	return with(ctx, s, r.GetMatch(), func(l *live, m Match) (*matchv1.SetStreamPointResponse, error) {
		at := stream.Point{
			X: fixed.Length(r.GetXMm()), Z: fixed.Length(r.GetZMm()), Radius: fixed.Length(r.GetRadiusMm()),
			VelocityX: fixed.Length(r.GetVelocityXMm()), VelocityZ: fixed.Length(r.GetVelocityZMm()),
		}
		if name := r.GetPoint(); name == "" || len(name) > MaxPointName {
			return nil, status.Errorf(codes.InvalidArgument, "a point's name must have 1 to %d bytes", MaxPointName)
		}
		if most := MaxPlayerTiles * l.home.Spacing * fixed.Length(l.home.Tile); m.Player != "" && at.Radius > most {
			return nil, status.Errorf(codes.InvalidArgument, "radius_mm is %d, and a player's point may have at most %d", int64(at.Radius), int64(most))
		}
		key := pointKey(m.Player, r.GetPoint())
		err := s.pool.setPoint(l, m.Player, key, at)
		if err == nil && r.GetWait() {
			err = l.Wait(ctx, key)
		}
		return &matchv1.SetStreamPointResponse{Load: l.load()}, err
	})
}

func (s *service) DeleteStreamPoint(ctx context.Context, r *matchv1.DeleteStreamPointRequest) (*matchv1.DeleteStreamPointResponse, error) {
	return with(ctx, s, r.GetMatch(), func(l *live, m Match) (*matchv1.DeleteStreamPointResponse, error) {
		key := pointKey(m.Player, r.GetPoint())
		s.pool.mu.Lock()
		defer s.pool.mu.Unlock()
		l.removePoints(func(p point) bool { return p.key == key })
		return &matchv1.DeleteStreamPointResponse{}, nil
	})
}
