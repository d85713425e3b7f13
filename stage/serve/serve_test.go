package serve

// Main is tested as a real process, by package internal/host.

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc"

	pb "github.com/pcgd/pcgd/proto/pcgd/plugin/v1"
	"github.com/pcgd/pcgd/stage"
)

type runFunc func(context.Context, *stage.Request) error

func (runFunc) Describe(context.Context) (stage.Description, error) { return stage.Description{}, nil }

func (f runFunc) Run(ctx context.Context, req *stage.Request) (stage.Result, error) {
	return stage.Result{}, f(ctx, req)
}

type recorder struct {
	grpc.ServerStream
	sent []*pb.RunResponse
}

func (*recorder) Context() context.Context { return context.Background() }

func (r *recorder) Send(response *pb.RunResponse) error {
	r.sent = append(r.sent, response)
	return nil
}

func newServer(run runFunc) *server { return &server{runner: run, restoreOutput: func() {}} }

func outcome(t *testing.T, s *server, req *pb.RunRequest) *pb.RunResponse {
	t.Helper()
	var stream recorder
	if err := s.Run(req, &stream); err != nil {
		t.Fatal(err)
	}
	return stream.sent[len(stream.sent)-1]
}

func TestCancelMayOvertakeItsRun(t *testing.T) {
	s := newServer(func(ctx context.Context, _ *stage.Request) error { return ctx.Err() })
	if _, err := s.Cancel(t.Context(), &pb.CancelRequest{Run: 2}); err != nil {
		t.Fatal(err)
	}
	if got := outcome(t, s, &pb.RunRequest{Run: 1}); got.GetDone() == nil {
		t.Errorf("another run ended with %v", got)
	}
	if got := outcome(t, s, &pb.RunRequest{Run: 2}); got.GetFailed() != context.Canceled.Error() {
		t.Errorf("the cancelled run ended with %v", got)
	}
}

func TestWrappedRejectionIsARejection(t *testing.T) {
	s := newServer(func(context.Context, *stage.Request) error { return errors.Join(stage.Reject("no \xff room")) })
	if got := outcome(t, s, &pb.RunRequest{}); got.GetRejected() != "no \uFFFD room" {
		t.Errorf("it ended with %v", got)
	}
}

func TestMissingBufferFailsBeforeTheStageRuns(t *testing.T) {
	s := newServer(func(context.Context, *stage.Request) error { return errors.New("it ran") })
	missing := &pb.Buffer{Path: filepath.Join(t.TempDir(), "missing"), Length: 4}
	got := outcome(t, s, &pb.RunRequest{Outputs: []*pb.Output{{Name: "height", Field: &pb.Field{Buffer: missing}}}})
	if !strings.Contains(got.GetFailed(), "cannot map a shared buffer") {
		t.Errorf("it ended with %v", got)
	}
}
