package sidecar

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/internal/groundapi"
	"github.com/pcgd/pcgd/internal/regions"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// ground is the edited ground, as the session's replica has it.
type ground struct {
	begun atomic.Bool
	whole atomic.Bool // nothing is pending

	making sync.WaitGroup
	made   chan struct{}
	live   *groundapi.Live
	err    error

	regions *regions.Cache
}

// ShowEdits serves a replica's advance. It is a client's WatchEdits.
func (s *Sidecar) ShowEdits(ctx context.Context, a client.Advance) error {
	g := &s.ground
	if g.begun.Load() {
		if <-g.made; g.err != nil {
			return g.err
		}
		err := g.show(ctx, a)
		g.whole.Store(len(a.Pending) == 0)
		return err
	}
	// The join does not wait for the coarse copy; only the first question does.
	g.making.Go(func() {
		defer close(g.made)
		var queries *edit.Ground
		if queries, g.err = edit.NewGround(ctx, edit.Unedited(a.States[0].Base()), s.options.Ground); g.err == nil {
			g.live = groundapi.NewLive(queries)
			g.err = g.show(ctx, a)
		}
	})
	g.whole.Store(len(a.Pending) == 0)
	g.begun.Store(true)
	return nil
}

func (g *ground) show(ctx context.Context, a client.Advance) error {
	if len(a.Pending) > 0 {
		return g.live.Preview(ctx, a.States[len(a.States)-1], a.Pending...)
	}
	return g.live.Show(ctx, a.States...)
}

// Close frees the ground, once Serve has returned and ShowEdits is no longer called.
func (s *Sidecar) Close() {
	if s.ground.making.Wait(); s.ground.live != nil {
		s.ground.live.Close()
	}
}

// knowPending are the calls that can answer for the near ground while the rest is on its way.
var knowPending = []string{
	matchv1.GroundService_QueryGround_FullMethodName, matchv1.GroundService_SetAnchor_FullMethodName, matchv1.GroundService_DeleteAnchor_FullMethodName,
}

func (s *Sidecar) findGround(ctx context.Context, match string) (*groundapi.Live, error) {
	if _, err := s.ownMatch(match); err != nil {
		return nil, err
	}
	g := &s.ground
	if method, _ := grpc.Method(ctx); !g.begun.Load() || !g.whole.Load() && !slices.Contains(knowPending, method) {
		return nil, status.Error(codes.Unavailable, "the match's edits have not all come yet; try again, or wait for /readyz")
	}
	select {
	case <-g.made:
	case <-ctx.Done():
		return nil, status.FromContextError(ctx.Err()).Err()
	}
	if g.err != nil {
		return nil, status.Errorf(codes.FailedPrecondition, "the ground could not be loaded: %v", g.err)
	}
	return g.live, nil
}

func (s *Sidecar) findVolume(ctx context.Context, match string) (*edit.State, *regions.Cache, error) {
	live, err := s.findGround(ctx, match)
	if err != nil {
		return nil, nil, err
	}
	return live.State(), s.ground.regions, nil
}

// ownMatch returns the session, if it is of the match that was asked for.
func (s *Sidecar) ownMatch(asked string) (*matchv1.Session, error) {
	session := s.session()
	switch own := session.GetMatch(); {
	case over(session) != nil:
		return nil, over(session)
	case own == "":
		return nil, status.Error(codes.Unavailable, "the match is not joined yet; try again, or wait for /readyz")
	case asked != "" && asked != own:
		return nil, status.Errorf(codes.NotFound, "this sidecar serves only the match %q", own)
	}
	return session, nil
}
