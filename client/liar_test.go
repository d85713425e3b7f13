package client_test

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"errors"
	"io"
	"math"
	"net"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/klauspost/compress/zstd"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/test/bufconn"
	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/faults"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/server"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
)

var liarsKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

// bomb returns a frame of some zeros.
func bomb(mebibytes int) []byte {
	var frame bytes.Buffer
	w := must(zstd.NewWriter(&frame, zstd.WithWindowSize(1<<20), zstd.WithEncoderConcurrency(1)))
	for zeros := make([]byte, 1<<20); mebibytes > 0; mebibytes-- {
		must(w.Write(zeros))
	}
	_ = w.Close()
	return frame.Bytes()
}

func onAnswer[T proto.Message](change func(T)) *meddler {
	return &meddler{after: func(answer proto.Message) error {
		if a, ok := answer.(T); ok {
			change(a)
		}
		return nil
	}}
}

// onDescriptor signs its lie, as a server can.
func onDescriptor(change func(*matchv1.Descriptor)) *meddler {
	return onAnswer(func(a *matchv1.JoinResponse) {
		change(a.GetDescription())
		publish.Sign(a.GetDescription(), liarsKey)
	})
}

// onPlan makes every digest fit another plan.
func (m *match) onPlan(change func(*stagegraph.Plan)) *meddler {
	return onDescriptor(func(d *matchv1.Descriptor) {
		lie := m.world.Manifest
		lie.Plan = must(stagegraph.Decode(lie.Plan.Encode()))
		change(lie.Plan)
		lie.Digests.Source, lie.Digests.Recipe = lie.Plan.SourceDigest(), lie.Plan.RecipeDigest(lie.Seeds.Resolved)
		var roots []digest.Digest
		for _, o := range lie.Outputs {
			roots = append(roots, lie.Root(o))
		}
		lie.Digests.World = lie.Digests.Seal(roots)
		match := publish.Match{ID: d.GetMatch(), Generation: d.GetGeneration(), Policy: d.GetPolicy()}
		proto.Reset(d)
		proto.Merge(d, publish.Describe(&lie, match, liarsKey))
	})
}

func onChunks(change func(*chunk)) *meddler {
	return &meddler{chunks: func(_ context.Context, all []*chunk) func() (*chunk, error) {
		for _, c := range all {
			change(c)
		}
		return deal(all, io.EOF)
	}}
}

func TestALyingServerIsRefusedInLittleMemory(t *testing.T) {
	plain, reads := host(t, load(t, rough, nil), server.Options{}), host(t, withAsset(t), server.Options{Policy: &matchv1.Policy{DownloadIfLacking: true}})
	large, small := bomb(1024), bomb(32)
	for name, c := range map[string]struct {
		*match
		conn        *meddler
		check, text string
	}{
		"no descriptor": {plain, onAnswer(func(a *matchv1.JoinResponse) { a.Description = nil }), "protocol", "no descriptor"},
		"unsigned":      {plain, onAnswer(func(a *matchv1.JoinResponse) { a.Description.ZMaxMm++ }), "signature", "not valid"},
		"newer":         {plain, onDescriptor(func(d *matchv1.Descriptor) { d.Numerics++ }), "version", "generation 2"},
		"huge grid":     {plain, onDescriptor(func(d *matchv1.Descriptor) { d.Grid.Columns = math.MaxInt32 }), "recipe", "not valid"},
		"large grid":    {plain, plain.onPlan(func(p *stagegraph.Plan) { p.Domain.Cols, p.Domain.Rows = 16385, 16385 }), "memory", "may use 256 MiB"},
		"huge output":   {plain, onDescriptor(func(d *matchv1.Descriptor) { d.Outputs[0].Bytes = math.MaxInt32 }), "memory", "may use"},
		"negative size": {plain, onDescriptor(func(d *matchv1.Descriptor) { d.Outputs[0].Bytes = math.MaxUint32 }), "world", "impossible size"},
		"output's grid": {plain, onDescriptor(func(d *matchv1.Descriptor) { d.Outputs[0].Grid.Rows = math.MaxInt32 }), "world", "does not fit"},
		"plan bomb":     {plain, onDescriptor(func(d *matchv1.Descriptor) { d.Recipe.Plan = large }), "recipe", "more than the limit"},
		"layout bomb":   {plain, onAnswer(func(a *matchv1.GetLayoutResponse) { a.Packed = large }), "layout", "more than the limit"},
		"local path": {reads, reads.onPlan(func(p *stagegraph.Plan) {
			args := p.Stages[0].Args
			args[slices.IndexFunc(args, func(a stage.Arg) bool { return a.Name == "path" })].Value = stage.Text("liar_test.go")
		}), "recipe", "path"},
		"outside plugin": {plain, plain.onPlan(func(p *stagegraph.Plan) {
			p.Stages[1].Uses.Plugin, p.Stages[1].Outside = "other", stagegraph.Identity{Name: "other", Version: "1"}
		}), "recipe", "which this client lacks"},
		"huge asset":     {reads, onDescriptor(func(d *matchv1.Descriptor) { d.Recipe.Assets[0].Bytes = 1 << 40 }), "recipe", "above the limit"},
		"large asset":    {reads, onDescriptor(func(d *matchv1.Descriptor) { d.Recipe.Assets[0].Bytes = 1 << 29 }), "memory", "do not fit"},
		"unlisted asset": {reads, onDescriptor(func(d *matchv1.Descriptor) { d.Recipe.Assets = nil }), "recipe", "does not offer"},
		"wrong asset":    {reads, onAnswer(func(a *matchv1.GetAssetResponse) { a.Data[0] ^= 1 }), "recipe", "does not match"},
		"empty asset":    {reads, onAnswer(func(a *matchv1.GetAssetResponse) { a.Data = nil }), "recipe", "gives out"},
		"wrong digests":  {plain, onAnswer(func(a *matchv1.GetPageDigestsResponse) { slices.Reverse(a.GetDigests()) }), "field", "do not add up"},
		"huge page":      {plain, onChunks(func(c *chunk) { c.Bytes = math.MaxUint32 }), "field", "above the limit"},
		"wrong range":    {plain, onChunks(func(c *chunk) { c.ZMaxMm++ }), "field", "height range"},
		"wrong page":     {plain, onChunks(func(c *chunk) { c.Page.X ^= 1 }), "field", "does not match its digest"},
		"page bomb":      {plain, onChunks(func(c *chunk) { c.Data, c.Bytes, c.Offset = small, uint32(len(small)), 0 }), "field", "after 8 tries"},
		"no pages":       {plain, onChunks(func(c *chunk) { c.Generation++ }), "field", "does not send it"},
		"endless stream": {plain, &meddler{chunks: func(_ context.Context, all []*chunk) func() (*chunk, error) {
			return func() (*chunk, error) { return &chunk{Page: all[0].GetPage()}, nil }
		}}, "field", "far more chunks"},
		"never satisfied": {plain, onAnswer(func(a *matchv1.AcknowledgeResponse) { a.Verdict = matchv1.Verdict_VERDICT_REPAIR }), "protocol", "not satisfied"},
		"too easily satisfied": {plain, func() *meddler {
			m := onAnswer(func(a *matchv1.AcknowledgeResponse) { a.Verdict = matchv1.Verdict_VERDICT_VERIFIED })
			m.chunks = onChunks(func(c *chunk) { clear(c.GetData()) }).chunks
			return m
		}(), "field", "still wrong"},
		"terminal codes": {plain, &meddler{after: func(proto.Message) error {
			return status.Error(codes.PermissionDenied, "\x1b]0;title\a\u202e\r\n"+strings.Repeat("x", 1<<20))
		}}, "server", "title"},
	} {
		t.Run(name, func(t *testing.T) {
			c.conn.ClientConnInterface = c.Conn()
			options := client.Options{Engine: honest}
			if options.Engine.MemoryLimit = 256 << 20; c.match == plain {
				faults.Of(&options).Tamper = tiles(0, 0, 1, 0)
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			s, err := play(t.Context(), c.conn, options)
			runtime.ReadMemStats(&after)
			r := refusedAt(t, err, c.check, c.text)
			if taken := after.TotalAlloc - before.TotalAlloc; taken > 128<<20 || s.Result() != nil {
				t.Errorf("it allocated %d MiB, and has %v", taken>>20, s.Result())
			}
			if len(r.Message) > 4000 || strings.ContainsFunc(r.Message, func(r rune) bool { return !unicode.IsPrint(r) }) {
				t.Errorf("%.100q is not safe to print", r.Message)
			}
			if strings.Contains(name, "asset") && (r.Asset == "" || r.Stage != "survey") {
				t.Errorf("it blames %+v", r)
			}
		})
	}
}

// windbag's descriptor is within gRPC's limit on the connection, and above the client's own.
type windbag struct {
	matchv1.UnimplementedMatchServiceServer
	silent bool
}

func (w windbag) Join(ctx context.Context, _ *matchv1.JoinRequest) (*matchv1.JoinResponse, error) {
	if w.silent {
		<-ctx.Done()
		return nil, status.Error(codes.DeadlineExceeded, "silence")
	}
	return &matchv1.JoinResponse{Description: &matchv1.Descriptor{Name: strings.Repeat("x", 5<<20)}}, nil
}

func (w windbag) serve(t *testing.T) *grpc.ClientConn {
	l, s := bufconn.Listen(1<<16), grpc.NewServer()
	matchv1.RegisterMatchServiceServer(s, w)
	go func() { _ = s.Serve(l) }()
	conn := must(grpc.NewClient("passthrough:///memory", grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32)),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return l.DialContext(ctx) })))
	t.Cleanup(func() { _ = conn.Close(); s.Stop() })
	return conn
}

func TestAHugeAnswerIsRefusedAndSilenceIsGivenUp(t *testing.T) {
	_, err := play(t.Context(), windbag{}.serve(t), client.Options{})
	_ = refusedAt(t, err, "protocol", "above the limit")
	_, err = play(t.Context(), windbag{silent: true}.serve(t), client.Options{Timeout: 20 * time.Millisecond, Wait: 100 * time.Millisecond})
	if !errors.Is(err, client.ErrUnreachable) {
		t.Error(err)
	}
}
