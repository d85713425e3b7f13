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
	// MaxAnchorHolders leaves half of a ground's anchors to the game and the server. Players leave
	// without a word, so one more takes the place of whoever set theirs longest ago.
	MaxAnchorHolders = edit.MaxAnchors / 2 / MaxPlayerAnchors
)

// anchors lists the names that each player has set.
type anchors struct {
	mu      sync.Mutex
	names   map[string][]string
	players []string // who have any, the least recent first
}

// anchorKey cannot be the same for two players, whatever their names hold.
func anchorKey(player, anchor string) string { return digest.Of([]byte(player)).String() + anchor }

func without(names []string, name string) []string {
	return slices.DeleteFunc(names, func(held string) bool { return held == name })
}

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
	}
	if err := l.ground.Anchor(anchorKey(l.player, name), x, z, radius); err != nil {
		return status.Error(codes.InvalidArgument, err.Error())
	}
	if a.names == nil {
		a.names = map[string][]string{}
	}
	if !known {
		a.names[l.player] = append(a.names[l.player], name)
	}
	if l.player != "" {
		a.players = append(without(a.players, l.player), l.player)
	}
	if len(a.players) > MaxAnchorHolders {
		oldest := a.players[0]
		for _, held := range a.names[oldest] {
			l.ground.Release(anchorKey(oldest, held))
		}
		delete(a.names, oldest)
		a.players = slices.Delete(a.players, 0, 1)
	}
	return nil
}

func (l *Live) deleteAnchor(name string) {
	a := &l.anchors
	a.mu.Lock()
	defer a.mu.Unlock()
	l.ground.Release(anchorKey(l.player, name))
	if kept := without(a.names[l.player], name); len(kept) > 0 {
		a.names[l.player] = kept
	} else {
		delete(a.names, l.player)
		a.players = without(a.players, l.player)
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
