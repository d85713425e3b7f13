package worldapi

import (
	"context"
	"encoding/json"
	"time"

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

// Answerer answers a batch. Any error but the context's is the batch's fault.
type Answerer func(context.Context) (response any, err error)

func (s *service) Query(ctx context.Context, r *matchv1.QueryRequest) (*matchv1.QueryResponse, error) {
	return with(ctx, s, r.GetWorld(), func(w *publish.World) (*matchv1.QueryResponse, error) {
		text, err := s.Batch(ctx, r.GetJson(), func(ctx context.Context, request query.Request) (Answerer, error) {
			snapshot, err := w.Snapshot(ctx)
			if err != nil {
				return nil, err
			}
			plan := w.Volume.Load()
			if plan == nil {
				plan, err = unedited(w).Base().Plan(ctx)
				w.Volume.CompareAndSwap(nil, plan)
			}
			return func(ctx context.Context) (any, error) { return request.Answer(ctx, snapshot, plan) }, err
		})
		return &matchv1.QueryResponse{Json: text}, err
	})
}

// Batch answers a batch of queries as JSON. In its turn it calls load, for the ground to answer from.
func (w Work) Batch(ctx context.Context, batch string, load func(context.Context, query.Request) (Answerer, error)) (string, error) {
	if len(batch) > MaxBatchBytes {
		return "", status.Errorf(codes.InvalidArgument, "the batch is %d bytes, above the limit of %d; split it", len(batch), MaxBatchBytes)
	}
	var text []byte
	err := w.queries.run(ctx, func(ctx context.Context) error {
		request, err := query.Parse([]byte(batch))
		if err != nil {
			return status.Error(codes.InvalidArgument, err.Error())
		}
		if len(request.Queries) > MaxQueries {
			return status.Errorf(codes.InvalidArgument, "the batch has %d queries, above the limit of %d; split it", len(request.Queries), MaxQueries)
		}
		answer, err := load(ctx, request)
		if err == nil {
			// The clock starts here, since the first batch of a large world waits for its ground to be decoded.
			text, err = answer.within(ctx, w.queries.work)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	return string(text), Fits("the answer", len(text))
}

func (answer Answerer) within(ctx context.Context, limit time.Duration) ([]byte, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	response, err := answer(limited)
	switch {
	case err == nil:
		return json.Marshal(response)
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		return nil, status.Errorf(codes.DeadlineExceeded, "the batch takes more than the limit of %v; split it, or shorten its sweeps", limit)
	}
	return nil, status.Error(codes.InvalidArgument, err.Error())
}
