package main

import (
	"context"
	"net"
	"path/filepath"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// flakyEdits stands before a real server. It loses the first two answers to edits, and the last byte of each save.
type flakyEdits struct {
	matchv1.UnimplementedEditServiceServer
	server matchv1.EditServiceClient
	calls  atomic.Int32
}

func (f *flakyEdits) Edit(ctx context.Context, r *matchv1.EditRequest) (*matchv1.EditResponse, error) {
	response, err := f.server.Edit(ctx, r)
	if f.calls.Add(1) <= 2 {
		return nil, status.Error(codes.Unavailable, "the answer was lost")
	}
	return response, err
}

func (f *flakyEdits) FetchEdits(r *matchv1.FetchEditsRequest, to grpc.ServerStreamingServer[matchv1.FetchEditsResponse]) error {
	from, err := f.server.FetchEdits(to.Context(), r)
	return follow(from, err, func(chunk *matchv1.FetchEditsResponse) error {
		chunk.Data = chunk.GetData()[:len(chunk.GetData())-1]
		return to.Send(chunk)
	})
}

func TestEditAppliesOnceAndKeepsASaveOverAFlakyLine(t *testing.T) {
	m := hostEdits(t)
	conn, _ := new(dialFlags).dial(m.address)
	defer func() { _ = conn.Close() }()
	flaky, proxy := &flakyEdits{server: matchv1.NewEditServiceClient(conn)}, grpc.NewServer()
	matchv1.RegisterEditServiceServer(proxy, flaky)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go proxy.Serve(listener) //nolint:errcheck // it ends with the test
	defer proxy.Stop()
	m.address = listener.Addr().String()

	m.same([]any{m.do("crater --at 0,0 --radius 9 --wait 30s").Revision, flaky.calls.Load()}, []any{1, 3})
	path := filepath.Join(m.dir, "a.pcgedits")
	writeFile(t, path, []byte("earlier"))
	m.fails("bytes of a save of", "save a.pcgedits")
	m.same(string(readFile(t, path)), "earlier")
}
