package sidecar

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

const (
	// ForwardTimeout bounds how long a game waits for the server to answer a call about edits.
	ForwardTimeout = 30 * time.Second
	// EchoTimeout bounds how long the answer to an edit waits for the sidecar's own ground to have it.
	EchoTimeout = 2 * time.Second
)

// editService passes the game's calls on to the server, as the session's player. It repeats none:
// only the game knows whether an edit still makes sense later.
type editService struct {
	matchv1.UnimplementedEditServiceServer
	s *Sidecar
}

// address fills in the session's match and, for a call that has one, its player as the author.
func (e editService) address(match, author *string) error {
	session, err := e.s.ownMatch(*match)
	if *match = session.GetMatch(); author != nil {
		*author = cmp.Or(*author, session.GetPlayer())
	}
	return err
}

func forward[Q, A any](ctx context.Context, misaddressed error, call func(context.Context, Q, ...grpc.CallOption) (*A, error), request Q) (*A, error) {
	if misaddressed != nil {
		return nil, misaddressed
	}
	ctx, cancel := context.WithTimeout(ctx, ForwardTimeout)
	defer cancel()
	return call(ctx, request)
}

func forwardStream[Q, A any](to grpc.ServerStreamingServer[A], misaddressed error, call func(context.Context, Q, ...grpc.CallOption) (grpc.ServerStreamingClient[A], error), request Q) error {
	if misaddressed != nil {
		return misaddressed
	}
	from, err := call(to.Context(), request)
	for err == nil {
		var next *A
		if next, err = from.Recv(); errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			err = to.Send(next)
		}
	}
	return err
}

func (e editService) Edit(ctx context.Context, r *matchv1.EditRequest) (*matchv1.EditResponse, error) {
	answer, err := forward(ctx, e.address(&r.Match, &r.Author), e.s.options.Edits.Edit, r)
	var latest uint64
	for _, result := range answer.GetResults() {
		latest = max(latest, result.GetRevision())
	}
	if latest > 0 {
		// So the game's next query sees its own edit. If the replica is slow, the edit has been made all the same.
		ctx, cancel := context.WithTimeout(ctx, EchoTimeout)
		defer cancel()
		e.s.options.Await(ctx, latest)
	}
	return answer, err
}

func (e editService) Locate(ctx context.Context, r *matchv1.LocateRequest) (*matchv1.LocateResponse, error) {
	return forward(ctx, e.address(&r.Match, &r.Author), e.s.options.Edits.Locate, r)
}

func (e editService) AddMask(ctx context.Context, r *matchv1.AddMaskRequest) (*matchv1.AddMaskResponse, error) {
	return forward(ctx, e.address(&r.Match, &r.Author), e.s.options.Edits.AddMask, r)
}

func (e editService) GetHistory(ctx context.Context, r *matchv1.GetHistoryRequest) (*matchv1.GetHistoryResponse, error) {
	return forward(ctx, e.address(&r.Match, &r.Author), e.s.options.Edits.GetHistory, r)
}

func (e editService) ListFeatures(ctx context.Context, r *matchv1.ListFeaturesRequest) (*matchv1.ListFeaturesResponse, error) {
	return forward(ctx, e.address(&r.Match, nil), e.s.options.Edits.ListFeatures, r)
}

func (e editService) GetEdits(ctx context.Context, r *matchv1.GetEditsRequest) (*matchv1.GetEditsResponse, error) {
	return forward(ctx, e.address(&r.Match, nil), e.s.options.Edits.GetEdits, r)
}

func (e editService) FetchEdits(r *matchv1.FetchEditsRequest, to grpc.ServerStreamingServer[matchv1.FetchEditsResponse]) error {
	return forwardStream(to, e.address(&r.Match, nil), e.s.options.Edits.FetchEdits, r)
}

func (e editService) Follow(r *matchv1.FollowRequest, to grpc.ServerStreamingServer[matchv1.FollowResponse]) error {
	return forwardStream(to, e.address(&r.Match, nil), e.s.options.Edits.Follow, r)
}

func (editService) LoadEdits(matchv1.EditService_LoadEditsServer) error {
	return status.Error(codes.PermissionDenied, "a sidecar does not load saves; send it to pcgd serve, with the admin token")
}
