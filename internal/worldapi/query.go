package worldapi

import (
	"context"
	"encoding/json"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/query"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// Limits on one batch of queries.
const (
	MaxQueries    = 10_000
	MaxBatchBytes = 1_000_000
)

func (s *service) Query(ctx context.Context, r *matchv1.QueryRequest) (*matchv1.QueryResponse, error) {
	return with(ctx, s, r.GetWorld(), func(w *publish.World) (*matchv1.QueryResponse, error) {
		if len(r.GetJson()) > MaxBatchBytes {
			return nil, status.Errorf(codes.InvalidArgument, "the batch is %d bytes, above the limit of %d; split it", len(r.GetJson()), MaxBatchBytes)
		}
		var text []byte
		err := s.queries.run(ctx, func(ctx context.Context) (err error) {
			text, err = s.answer(ctx, w, r.GetJson())
			return err
		})
		if err != nil {
			return nil, err
		}
		return &matchv1.QueryResponse{Json: string(text)}, fits("the answer", len(text))
	})
}

func (s *service) answer(ctx context.Context, w *publish.World, batch string) ([]byte, error) {
	request, err := query.Parse([]byte(batch))
	if err != nil {
		return nil, status.Error(codes.InvalidArgument, err.Error())
	}
	if len(request.Queries) > MaxQueries {
		return nil, status.Errorf(codes.InvalidArgument, "the batch has %d queries, above the limit of %d; split it", len(request.Queries), MaxQueries)
	}
	snapshot, err := w.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	// The clock starts here, since the first batch of a large world waits for its ground to be decoded.
	limited, cancel := context.WithTimeout(ctx, s.queries.work)
	defer cancel()
	response, err := request.Answer(limited, snapshot)
	switch {
	case err == nil:
		return json.Marshal(response)
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		return nil, status.Errorf(codes.DeadlineExceeded, "the batch takes more than the limit of %v; split it, or shorten its sweeps", s.queries.work)
	}
	return nil, status.Error(codes.InvalidArgument, err.Error())
}
