//go:build unix

package host

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"net"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/wire"
	pb "github.com/pcgd/pcgd/proto/pcgd/plugin/v1"
)

// raw is a plugin as docs/plugin-protocol.md describes one for another language, with neither the
// SDK nor go-plugin. It ignores its standard input, and has no Cancel.
type raw struct {
	pb.UnimplementedPluginServiceServer
}

func serveRaw() {
	socket := filepath.Join(os.Getenv("PLUGIN_UNIX_SOCKET_DIR"), "socket")
	listener := must(new(net.ListenConfig).Listen(context.Background(), "unix", socket))
	server, healthy := grpc.NewServer(), health.NewServer()
	healthy.SetServingStatus("plugin", grpc_health_v1.HealthCheckResponse_SERVING)
	grpc_health_v1.RegisterHealthServer(server, healthy)
	pb.RegisterPluginServiceServer(server, raw{})
	fmt.Printf("1|1|unix|%s|grpc\n", socket)
	go func() { _ = server.Serve(listener) }()
	stall()
}

func (raw) Describe(context.Context, *pb.DescribeRequest) (*pb.DescribeResponse, error) {
	d := wire.FromDescription(wild().Description())
	if name := fault(); name != "" {
		fmt.Fprintln(os.Stderr, lastWords)
		switch name {
		case "schema":
			d.Schemas[0].Outputs[0].Kind = 256 + pb.Kind_KIND_HEIGHT
		case "describe: exit":
			misbehave("exit")
		case "describe: hang":
			stall()
		}
	}
	return d, nil
}

func mapBuffer(b *pb.Buffer) []byte {
	f := must(os.OpenFile(b.GetPath(), os.O_RDWR, 0))
	defer func() { _ = f.Close() }()
	return must(syscall.Mmap(int(f.Fd()), b.GetOffset(), int(b.GetLength()), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED))
}

func (raw) Run(req *pb.RunRequest, stream grpc.ServerStreamingServer[pb.RunResponse]) error {
	output := req.GetOutputs()[0].GetField()
	var in []byte
	out, name := mapBuffer(output.GetBuffer()), ""
	if len(req.GetInputs()) > 0 {
		in, name = mapBuffer(req.GetInputs()[0].GetField().GetBuffer()), fault()
	}
	amount := uint32(req.GetArgs()[0].GetValue().GetNumber().GetValue())
	for at := 0; at < len(out); at += 4 {
		value := uint32(at / 4)
		if in != nil {
			value = binary.LittleEndian.Uint32(in[at:]) + amount
		}
		binary.LittleEndian.PutUint32(out[at:], value)
	}
	marks := must(field.Pack([]mark{}))
	height := &pb.Written{Name: "height", Kind: output.GetKind(), Grid: output.GetGrid()}
	done := &pb.Done{Outputs: []*pb.Written{height, {Name: "marks", Kind: pb.Kind_KIND_RECORDS, Records: marks.Encode()}}}
	if name != "" {
		fmt.Fprintln(os.Stderr, lastWords)
	}
	switch name {
	case "no raster":
		done.Outputs = done.Outputs[1:]
	case "no records":
		done.Outputs = done.Outputs[:1]
	case "grid":
		height.Grid.Cols--
	case "kind":
		height.Kind = pb.Kind_KIND_COUNT
	case "values":
		binary.LittleEndian.PutUint32(out[12:], math.MaxInt32)
	case "bad records":
		done.Outputs[1].Records = []byte("rubbish")
	case "other records":
		marks.Type = "other@1"
		done.Outputs[1].Records = marks.Encode()
	case "write input":
		in[len(in)-4]++
	case "truncate output":
		_ = os.Truncate(output.GetBuffer().GetPath(), 0)
	case "truncate input":
		_ = os.Truncate(req.GetInputs()[0].GetField().GetBuffer().GetPath(), 0)
	case "truncate and exit":
		_ = os.Truncate(output.GetBuffer().GetPath(), 0)
		misbehave("exit")
	case "no outcome":
		return nil
	case "same progress":
		for stream.Send(&pb.RunResponse{Event: &pb.RunResponse_Progress{Progress: 5}}) == nil {
			time.Sleep(20 * time.Millisecond)
		}
	default:
		misbehave(name)
	}
	return stream.Send(&pb.RunResponse{Event: &pb.RunResponse_Done{Done: done}})
}
