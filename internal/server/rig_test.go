package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/publish"
	pb "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
)

func TestMain(m *testing.M) {
	// net/http lingers for half a second over a connection whose body it left unread.
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("net/http.(*conn).closeWriteAndWait"))
}

const adminToken = "an-admin-token-for-tests"

func hills(t testing.TB, side int) *stagegraph.Recipe {
	t.Helper()
	recipe, diags := dsl.Load("../../examples/hills.hcl", pcgd.Catalog(), map[string]string{"side": fmt.Sprint(side)})
	if recipe == nil {
		t.Fatal(diags)
	}
	return recipe
}

// rig is a server on a real socket, with a clock that a test can move.
type rig struct {
	*Server
	t       testing.TB
	address string
	ahead   atomic.Int64
	client  *grpc.ClientConn
	match   pb.MatchServiceClient
	worlds  pb.WorldServiceClient
	admin   pb.AdminServiceClient
}

// serve gives options with no recipe one of 3 × 3 tiles, and a start match.
func serve(t testing.TB, options Options) *rig {
	t.Helper()
	r := &rig{t: t}
	if options.Recipes == nil {
		options.Recipes, options.Start = []*stagegraph.Recipe{hills(t, 769)}, &Start{}
	}
	options.Now = func() time.Time { return time.Now().Add(time.Duration(r.ahead.Load())) }
	r.Server = must(New(options))(t)
	t.Cleanup(r.Close)
	l := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	go func() { _ = r.Serve(l) }()
	r.address = l.Addr().String()
	r.client = r.dial()
	r.match, r.worlds, r.admin = pb.NewMatchServiceClient(r.client), pb.NewWorldServiceClient(r.client), pb.NewAdminServiceClient(r.client)
	return r
}

func ready(t testing.TB, options Options) (*rig, *pb.Match) {
	t.Helper()
	r := serve(t, options)
	return r, must(r.AwaitStart(t.Context()))(t)
}

// dial fixes the window at its least, so that a reader that stops soon stalls the server.
func (r *rig) dial() *grpc.ClientConn {
	conn := must(grpc.NewClient(r.address, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithStaticStreamWindowSize(64<<10)))(r.t)
	r.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func (r *rig) pass(d time.Duration) {
	r.ahead.Add(int64(d))
	r.locked(r.expire)
}

func (r *rig) scrape() string {
	answer := httptest.NewRecorder()
	r.Metrics().ServeHTTP(answer, httptest.NewRequest("GET", "/metrics", nil))
	return answer.Body.String()
}

func (r *rig) await(ctx context.Context, id string) *pb.Match {
	r.t.Helper()
	all := must(readAll(r.admin.WatchMatch(ctx, &pb.WatchMatchRequest{Match: id})))(r.t)
	return all[len(all)-1].GetMatch()
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func fails[T any](_ T, err error) func(t testing.TB, code codes.Code, words string) {
	return func(t testing.TB, code codes.Code, words string) {
		t.Helper()
		if status.Code(err) != code || !strings.Contains(fmt.Sprint(err), words) {
			t.Fatalf("got %v, want %v with %q", err, code, words)
		}
	}
}

func readAll[T any](stream grpc.ServerStreamingClient[T], err error) (all []*T, _ error) {
	for err == nil {
		var next *T
		if next, err = stream.Recv(); err == nil {
			all = append(all, next)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return all, err
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never:", what)
		}
	}
}

func with(ctx context.Context, token string) context.Context {
	return metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+token)
}

// gated holds each build until it is let through.
func gated(gate chan struct{}) func(context.Context, *stagegraph.Plan) (engine.Options, func(), error) {
	return func(ctx context.Context, _ *stagegraph.Plan) (engine.Options, func(), error) {
		select {
		case <-gate:
			return inProcess(ctx, nil)
		case <-ctx.Done():
			return engine.Options{}, nil, ctx.Err()
		}
	}
}

func neverBuilds(context.Context, *stagegraph.Plan) (engine.Options, func(), error) {
	return engine.Options{}, nil, errors.New("this server must not build")
}

// player speaks the protocol by hand.
type player struct {
	*rig
	ctx      context.Context
	id       string
	d        *pb.Descriptor
	sequence uint32
}

func joinRequest(match, name string) *pb.JoinRequest {
	return &pb.JoinRequest{
		Match: match, Session: fmt.Sprintf("%016x%016x", random64(), random64()), Player: name,
		Protocols: []uint32{publish.Protocol}, Numerics: []uint32{digest.Generation}, Platform: &pb.Platform{Os: "windows", Arch: "made up"},
	}
}

func (r *rig) join(ctx context.Context, match, name string) *player {
	r.t.Helper()
	request := joinRequest(match, name)
	return &player{rig: r, ctx: ctx, id: request.GetSession(), d: must(r.match.Join(ctx, request))(r.t).GetDescription()}
}

// ack acknowledges the right digests, but for the named layer and some tiles.
func (p *player) ack(wrong string, tiles uint32) (*pb.AcknowledgeResponse, error) {
	p.sequence++
	d := proto.CloneOf(p.d.GetDigests())
	request := &pb.AcknowledgeRequest{Match: p.d.GetMatch(), Session: p.id, Generation: p.d.GetGeneration(), Sequence: p.sequence, Digests: d}
	if wrong != "" {
		*map[string]*string{"source": &d.Source, "recipe": &d.Recipe, "layout": &d.Layout, "field": &d.Field, "world": &d.World}[wrong] = digest.Of(nil).String()
	}
	if tiles > 0 {
		request.Mismatches = []*pb.Mismatch{{Output: "height", Pages: tiles}}
	}
	return p.match.Acknowledge(p.ctx, request)
}

func (p *player) expect(wrong string, tiles uint32, verdict pb.Verdict, stage pb.Stage) *pb.AcknowledgeResponse {
	p.t.Helper()
	got := must(p.ack(wrong, tiles))(p.t)
	if got.GetVerdict() != verdict || got.GetSession().GetStage() != stage {
		p.t.Fatalf("got %v, want %v at %v", got, verdict, stage)
	}
	return got
}

func (p *player) report(stage pb.Stage) (*pb.Session, error) {
	answer, err := p.match.Report(p.ctx, &pb.ReportRequest{Match: p.d.GetMatch(), Session: p.id, Generation: p.d.GetGeneration(), Stage: stage})
	return answer.GetSession(), err
}

// fetch takes tiles by their place in row order.
func (p *player) fetch(tiles ...uint32) (grpc.ServerStreamingClient[pb.FetchPagesResponse], error) {
	request := &pb.FetchPagesRequest{Match: p.d.GetMatch(), Session: p.id, Generation: p.d.GetGeneration()}
	for _, i := range tiles {
		request.Pages = append(request.Pages, &pb.PageId{Output: "height", X: i % 3, Z: i / 3})
	}
	return p.match.FetchPages(p.ctx, request)
}

func (p *player) attend() grpc.ServerStreamingClient[pb.AttendResponse] {
	stream := must(p.match.Attend(p.ctx, &pb.AttendRequest{Match: p.d.GetMatch(), Session: p.id, Generation: p.d.GetGeneration()}))(p.t)
	must(stream.Recv())(p.t)
	return stream
}

// stall asks for far more than fits in the buffers, and reads one chunk.
func (p *player) stall() {
	must(p.report(pb.Stage_STAGE_DOWNLOADING))(p.t)
	must(must(p.fetch(make([]uint32, publish.MaxPagesPerFetch)...))(p.t).Recv())(p.t)
}
