// Package serve runs a plugin as a process of its own, for pcgd to start:
//
//	func main() {
//		serve.Main(&stage.Plugin{Name: "mine", Version: "0.1", Stages: []stage.Definition{raise}})
//	}
package serve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/shm"
	"github.com/pcgd/pcgd/internal/wire"
	pb "github.com/pcgd/pcgd/proto/pcgd/plugin/v1"
	"github.com/pcgd/pcgd/stage"
)

// Main serves a plugin until the host is done with it, or dies. It does not return.
// Nothing may be printed to standard output before it is called.
func Main(runner stage.Runner) {
	if os.Getenv(wire.Handshake.MagicCookieKey) != wire.Handshake.MagicCookieValue {
		fmt.Fprintf(os.Stderr, "This is a plugin, for pcgd to start: pcgd build RECIPE --plugin NAME=%s\n", os.Args[0])
		os.Exit(1)
	}
	// go-plugin swaps these for pipes that are relayed over gRPC, and so loses the last
	// words of a plugin that crashes. The host reads the real ones too.
	stdout, stderr := os.Stdout, os.Stderr
	s := &server{runner: runner, restoreOutput: sync.OnceFunc(func() { os.Stdout, os.Stderr = stdout, stderr })}
	go func() {
		// The host holds the other end, and never writes to it.
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(0)
	}()
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: wire.Handshake,
		Plugins:         wire.Plugins(s),
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Error, Output: stderr}),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options, grpc.MaxRecvMsgSize(wire.MaxMessageBytes))...)
		},
	})
	os.Exit(0)
}

type server struct {
	pb.UnimplementedPluginServiceServer
	runner        stage.Runner
	restoreOutput func()
	views         shm.Views
	cancels       sync.Map // for each run a context.CancelFunc, or nil if its Cancel came first
}

func (s *server) Describe(ctx context.Context, _ *pb.DescribeRequest) (*pb.DescribeResponse, error) {
	s.restoreOutput()
	d, err := s.runner.Describe(ctx)
	return wire.FromDescription(d), err
}

func (s *server) Cancel(_ context.Context, req *pb.CancelRequest) (*pb.CancelResponse, error) {
	found, _ := s.cancels.LoadOrStore(req.GetRun(), nil)
	if cancel, ok := found.(context.CancelFunc); ok {
		cancel()
	}
	return &pb.CancelResponse{}, nil
}

func (s *server) Run(message *pb.RunRequest, stream grpc.ServerStreamingServer[pb.RunResponse]) error {
	s.restoreOutput()
	ctx, cancel := context.WithCancel(stream.Context())
	defer cancel()
	if _, overtaken := s.cancels.Swap(message.GetRun(), cancel); overtaken {
		cancel()
	}
	defer s.cancels.Delete(message.GetRun())

	done, err := s.run(ctx, message, stream)
	outcome := &pb.RunResponse{Event: &pb.RunResponse_Done{Done: done}}
	if rejection := (*stage.Rejection)(nil); errors.As(err, &rejection) {
		outcome.Event = &pb.RunResponse_Rejected{Rejected: valid(rejection.Reason)}
		if rejection.Sketch.Valid() {
			outcome.Sketch = wire.FromSketch(rejection.Sketch)
		}
	} else if err != nil {
		outcome.Event = &pb.RunResponse_Failed{Failed: valid(err.Error())}
	}
	return stream.Send(outcome)
}

// valid makes a message fit for protobuf, which refuses text that is not UTF-8.
func valid(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

func (s *server) run(ctx context.Context, message *pb.RunRequest, stream grpc.ServerStreamingServer[pb.RunResponse]) (*pb.Done, error) {
	req, err := s.request(message)
	if err != nil {
		return nil, err
	}
	// Each message wakes several threads in two processes, so there are no more than an eye can follow.
	const pause = 50 * time.Millisecond
	var sentAt time.Time
	req.Progress = func(permille int) {
		if time.Since(sentAt) >= pause {
			sentAt = time.Now()
			_ = stream.Send(&pb.RunResponse{Event: &pb.RunResponse_Progress{Progress: int32(permille)}})
		}
	}
	result, err := s.runner.Run(ctx, req)
	if err != nil {
		return nil, err
	}
	done := &pb.Done{}
	for _, warning := range result.Warnings {
		done.Warnings = append(done.Warnings, valid(warning))
	}
	for _, o := range req.Outputs {
		done.Outputs = append(done.Outputs, &pb.Written{Name: o.Name, Kind: pb.Kind(o.Kind), Grid: wire.FromGrid(o.Grid)})
	}
	for _, r := range result.Records {
		done.Outputs = append(done.Outputs, &pb.Written{Name: r.Name, Kind: pb.Kind_KIND_RECORDS, Records: r.Data})
	}
	return done, nil
}

func (s *server) request(m *pb.RunRequest) (req *stage.Request, err error) {
	view := func(b *pb.Buffer, writable bool) (data []byte) {
		if b != nil && err == nil {
			data, err = s.views.Get(b.GetPath(), b.GetOffset(), b.GetLength(), writable)
		}
		return data
	}
	toField := func(f *pb.Field, writable bool) field.Field {
		return field.Field{Kind: wire.ToKind(f.GetKind()), Grid: wire.ToGrid(f.GetGrid()), Data: view(f.GetBuffer(), writable)}
	}
	req = &stage.Request{
		Type: m.GetType(), Version: int(m.GetVersion()), ID: m.GetId(), Seed: m.GetSeed(), Domain: wire.ToGrid(m.GetDomain()),
		Window: stage.Window{Grid: wire.ToGrid(m.GetWindow()), Halo: int(m.GetHalo())},
		Args:   wire.ToArgs(m.GetArgs()), Workers: int(m.GetWorkers()), HeightRange: wire.ToRange(m.GetHeightRange()),
	}
	for _, in := range m.GetInputs() {
		req.Inputs = append(req.Inputs, stage.Input{Link: wire.ToLink(in.GetLink()), Native: in.GetNative(), Field: toField(in.GetField(), false)})
	}
	for _, a := range m.GetAssets() {
		req.Assets = append(req.Assets, stage.AssetData{ID: wire.ToAssetID(a.GetSha256()), Data: view(a.GetBuffer(), false)})
	}
	for _, o := range m.GetOutputs() {
		req.Outputs = append(req.Outputs, stage.Named{Name: o.GetName(), Field: toField(o.GetField(), true)})
	}
	return req, err
}
