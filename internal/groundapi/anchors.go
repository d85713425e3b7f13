package groundapi

import (
	"context"
	"slices"
	"sync"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// Limits on anchors. A player's are tight, so that one cannot spend the memory budget of all.
const (
	MaxAnchorName    = 128 // bytes
	MaxGameAnchors   = 256
	MaxPlayerAnchors = 4
	MaxPlayerRadius  = 512 * fixed.Metre
	// MaxAnchorHolders leaves half of a ground's anchors to the game and the server.
	MaxAnchorHolders = edit.MaxAnchors / 2 / MaxPlayerAnchors
)

// anchors lists the names that each player has set.
type anchors struct {
	mu    sync.Mutex
	names map[string][]string
}

// key cannot be the same for two players, whatever their names hold.
func (l *Live) key(anchor string) string { return digest.Of([]byte(l.player)).String() + anchor }

func (l *Live) setAnchor(name string, x, z, radius fixed.Length) error {
	limit := MaxGameAnchors
	if l.player != "" {
		limit = MaxPlayerAnchors
	}
	a := &l.anchors
	a.mu.Lock()
	defer a.mu.Unlock()
	known := slices.Contains(a.names[l.player], name)
	switch {
	case name == "" || len(name) > MaxAnchorName:
		return status.Errorf(codes.InvalidArgument, "an anchor's name must have 1 to %d bytes", MaxAnchorName)
	case l.player != "" && radius > MaxPlayerRadius:
		return status.Errorf(codes.InvalidArgument, "radius_mm is %d, and a player's anchor may have at most %d", int64(radius), int64(MaxPlayerRadius))
	case !known && len(a.names[l.player]) >= limit:
		return status.Errorf(codes.FailedPrecondition, "you have %d anchors, which is the limit; move or delete one", limit)
	case l.player != "" && a.names[l.player] == nil && len(a.names) >= MaxAnchorHolders:
		return status.Errorf(codes.FailedPrecondition, "%d players have anchors, which is the limit; have your queries wait for their ground instead", MaxAnchorHolders)
	}
	if err := l.ground.Anchor(l.key(name), x, z, radius); err != nil {
		return status.Error(codes.InvalidArgument, err.Error())
	}
	if a.names == nil {
		a.names = map[string][]string{}
	}
	if !known {
		a.names[l.player] = append(a.names[l.player], name)
	}
	return nil
}

func (l *Live) deleteAnchor(name string) {
	a := &l.anchors
	a.mu.Lock()
	defer a.mu.Unlock()
	l.ground.Release(l.key(name))
	kept := slices.DeleteFunc(a.names[l.player], func(held string) bool { return held == name })
	if delete(a.names, l.player); len(kept) > 0 {
		a.names[l.player] = kept
	}
}

func (s *service) SetAnchor(ctx context.Context, r *matchv1.SetAnchorRequest) (*matchv1.SetAnchorResponse, error) {
	return with(ctx, s, r.GetMatch(), func(l *Live) (*matchv1.SetAnchorResponse, error) {
		err := l.setAnchor(r.GetAnchor(), fixed.Length(r.GetXMm()), fixed.Length(r.GetZMm()), fixed.Length(r.GetRadiusMm()))
		if err == nil && r.GetWait() {
			err = l.ground.Wait(ctx)
		}
		return &matchv1.SetAnchorResponse{}, err
	})
}

func (s *service) DeleteAnchor(ctx context.Context, r *matchv1.DeleteAnchorRequest) (*matchv1.DeleteAnchorResponse, error) {
	return with(ctx, s, r.GetMatch(), func(l *Live) (*matchv1.DeleteAnchorResponse, error) {
		l.deleteAnchor(r.GetAnchor())
		return &matchv1.DeleteAnchorResponse{}, nil
	})
}
