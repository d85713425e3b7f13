package sidecar

import (
	"cmp"
	"context"
	"errors"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/publish"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

func (s *Sidecar) session() *matchv1.Session { return cmp.Or(s.options.Status(), &matchv1.Session{}) }

func over(session *matchv1.Session) error {
	if stage := session.GetStage(); stage == matchv1.Stage_STAGE_REFUSED || stage == matchv1.Stage_STAGE_LEFT {
		return status.Errorf(codes.FailedPrecondition, "the session is over: %s", cmp.Or(session.GetReason(), stage.String()))
	}
	return nil
}

// published does not tell a game to wait for a world that will never come.
func (s *Sidecar) published() (*publish.World, error) {
	if w := s.world.Load(); w != nil {
		return w, nil
	}
	if err := over(s.session()); err != nil {
		return nil, err
	}
	return nil, status.Error(codes.Unavailable, "the world is not verified yet; try again, or wait for /readyz")
}

func (s *Sidecar) find(_ context.Context, sum digest.Digest) (*publish.World, func(), error) {
	w, err := s.published()
	if err == nil && w.Digests.World != sum {
		return nil, nil, status.Errorf(codes.NotFound, "this sidecar serves only the world %v", w.Digests.World)
	}
	return w, func() {}, err
}

// matchService only describes.
type matchService struct {
	matchv1.UnimplementedMatchServiceServer
	s *Sidecar
}

func (m matchService) Describe(_ context.Context, r *matchv1.DescribeRequest) (*matchv1.DescribeResponse, error) {
	w, err := m.s.published()
	if err != nil {
		return nil, err
	}
	if own := w.Descriptor.GetMatch(); r.GetMatch() != "" && r.GetMatch() != own {
		return nil, status.Errorf(codes.NotFound, "this sidecar serves only the match %q", own)
	}
	return &matchv1.DescribeResponse{Description: w.Descriptor}, nil
}

type sessionService struct {
	matchv1.UnimplementedSidecarServiceServer
	s *Sidecar
}

func (v sessionService) GetSession(context.Context, *matchv1.GetSessionRequest) (*matchv1.GetSessionResponse, error) {
	return &matchv1.GetSessionResponse{Session: v.s.session()}, nil
}

func (v sessionService) ReportQueryable(ctx context.Context, _ *matchv1.ReportQueryableRequest) (*matchv1.ReportQueryableResponse, error) {
	session, err := v.s.report(ctx, matchv1.Stage_STAGE_QUERYABLE)
	return &matchv1.ReportQueryableResponse{Session: session}, err
}

func (v sessionService) ReportReady(ctx context.Context, _ *matchv1.ReportReadyRequest) (*matchv1.ReportReadyResponse, error) {
	session, err := v.s.report(ctx, matchv1.Stage_STAGE_READY)
	return &matchv1.ReportReadyResponse{Session: session}, err
}

func (s *Sidecar) report(ctx context.Context, stage matchv1.Stage) (*matchv1.Session, error) {
	if _, err := s.published(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, ReportTimeout)
	defer cancel()
	err := s.options.Report(ctx, stage)
	switch code := status.Code(err); {
	case err == nil:
		session := s.session()
		return session, over(session)
	case errors.Is(err, context.DeadlineExceeded), code == codes.DeadlineExceeded, code == codes.Unavailable, code == codes.ResourceExhausted:
		return nil, status.Errorf(codes.Unavailable, "the server has not taken the report; try again: %v", err)
	}
	// The server's own code, such as UNAUTHENTICATED, would be read as about the game's request.
	return nil, status.Errorf(codes.FailedPrecondition, "the report was refused: %v", err)
}
