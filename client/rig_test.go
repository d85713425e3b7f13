package client_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/publish"
	"github.com/pcgd/pcgd/internal/server"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

// rough has 3 × 2 tiles, of which the two whole ones take more than one chunk.
const rough = `
recipe "rough" {
  seed   = 5
  owners = ["land"]
}
domain {
  samples = [273, 145]
  spacing = 8
  tile    = 128
}
stage "hills" {
  uses       = "macro/noise@1"
  id         = 1
  owner      = "land"
  wavelength = 40
  octaves    = 2
}
stage "copy" {
  uses   = "mine/copy@1"
  id     = 2
  owner  = "land"
  height = stage.hills.height
}
stage "coarse" {
  uses       = "macro/noise@1"
  id         = 3
  owner      = "land"
  resolution = 64
}
output {
  height = stage.copy.height
  coarse = stage.coarse.height
}
`

type copyStage struct {
	In  field.Height `input:"height,main" doc:"The ground."`
	Out field.Height `output:"height" doc:"The same."`
}

func (s *copyStage) Run(context.Context, *stage.Env) error {
	copy(s.Out.Values, s.In.Values)
	return nil
}

// skewed claims to be its runner, and lowers or raises every so many samples.
type skewed struct {
	stage.Runner
	every int
}

func (s skewed) Run(ctx context.Context, req *stage.Request) (stage.Result, error) {
	result, err := s.Runner.Run(ctx, req)
	heights := field.Samples[int32](req.Outputs[0].Data)
	for i := 1000; s.every > 0 && i < len(heights); i += s.every {
		heights[i] += 500
	}
	return result, err
}

// plugins returns the built-in ones and "mine", which diverges unless every is 0.
func plugins(version string, every int) []engine.Plugin {
	p := &stage.Plugin{Name: "mine", Version: version, Stages: []stage.Definition{copyV1}}
	return append(slices.Clone(builtIn), engine.Plugin{Provider: stagegraph.Provider{Name: "mine", Description: p.Description(), Outside: true}, Runner: skewed{p, every}})
}

var (
	builtIn = pcgd.Plugins()
	copyV1  = stage.Define[copyStage](stage.Info{Name: "copy", Version: 1, Reach: stage.Reach{Extent: stage.Pointwise}, Doc: "Copies."})
	honest  = engine.Options{Plugins: plugins("1", 0), Workers: 1, MemoryLimit: 1 << 30}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(t testing.TB, text string, assets map[string][]byte) *stagegraph.Recipe {
	t.Helper()
	dir := t.TempDir()
	err := os.WriteFile(filepath.Join(dir, "r.hcl"), []byte(text), 0o666)
	for name, data := range assets {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), data, 0o666))
	}
	recipe, diags := dsl.Load(filepath.Join(dir, "r.hcl"), engine.Catalog(honest.Plugins), nil)
	if recipe == nil || err != nil {
		t.Fatal(diags, err)
	}
	return recipe
}

// match is the real server, with one world.
type match struct {
	*server.Server
	world      *world.World
	descriptor *matchv1.Descriptor
}

func host(t testing.TB, recipe *stagegraph.Recipe, options server.Options) *match {
	t.Helper()
	var trace publish.Trace
	built := must(engine.Build(t.Context(), recipe, engine.Options{Plugins: honest.Plugins, Trace: trace.Record})).World
	s := must(server.New(options))
	t.Cleanup(s.Close)
	return &match{s, built, must(s.Host(t.Context(), built, server.Hosting{Assets: recipe.Assets, Stages: trace.Digests(recipe.Plan)}))}
}

func (m *match) player(t testing.TB, name string) *matchv1.Session {
	t.Helper()
	answer, _ := m.Admin().GetPlayer(context.Background(), &matchv1.GetPlayerRequest{Match: m.descriptor.GetMatch(), Player: name})
	return answer.GetSession()
}

// holds compares bytes, and so trusts no digest.
func (m *match) holds(w *world.World) bool {
	return w.Range == m.world.Range && slices.Equal(w.Codes.Values, m.world.Codes.Values) &&
		slices.EqualFunc(w.Fields, m.world.Fields, func(a, b field.Field) bool { return bytes.Equal(a.Data, b.Data) }) &&
		slices.EqualFunc(w.Layout, m.world.Layout, func(a, b stagegraph.Decision) bool { return bytes.Equal(a.Records, b.Records) })
}

// play joins as far as Ready.
func play(ctx context.Context, conn grpc.ClientConnInterface, options client.Options) (*client.Session, error) {
	if options.Engine.Plugins == nil {
		options.Engine = honest
	}
	s := client.Join(ctx, conn, options)
	defer s.Close()
	if err := s.Wait(ctx, client.Verified); err != nil {
		return s, err
	}
	if options.Game != nil {
		s.Tick(0, 0, stagegraph.MaxTiles)
	} else if err := s.MarkQueryable(); err != nil {
		return s, err
	}
	if err := s.MarkReady(); err != nil {
		return s, err
	}
	return s, s.Wait(ctx, client.Ready)
}

func refusedAt(t *testing.T, err error, check, text string) *client.Refusal {
	t.Helper()
	var r *client.Refusal
	if !errors.As(err, &r) || r.Check != check || !strings.Contains(r.Message, text) {
		t.Fatalf("got %v, want a refusal at %q that says %q", err, check, text)
	}
	return r
}

func tiles(coords ...int) (list []world.TileCoord) {
	for c := range slices.Chunk(coords, 2) {
		list = append(list, world.TileCoord{X: c[0], Z: c[1]})
	}
	return list
}

type chunk = matchv1.FetchPagesResponse

// meddler stands between a client and a server. Each of its functions is optional.
type meddler struct {
	grpc.ClientConnInterface
	// before may change a copy of a request, or lose it.
	before func(request proto.Message) error
	// after may change an answer, or lose it.
	after func(answer proto.Message) error
	// heard may change or lose a message of any other stream than of pages. It may block.
	heard func(ctx context.Context, message proto.Message) error
	// chunks is given a whole stream of pages, and returns the source of those that the client gets.
	chunks func(ctx context.Context, all []*chunk) func() (*chunk, error)

	mu    sync.Mutex
	calls map[string]int
}

func (m *meddler) count(method string) int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.calls[method]
}

func (m *meddler) send(method string, request any) (proto.Message, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.calls == nil {
		m.calls = map[string]int{}
	}
	m.calls[filepath.Base(method)]++
	copied := proto.Clone(request.(proto.Message))
	if m.before != nil {
		return copied, m.before(copied)
	}
	return copied, nil
}

func (m *meddler) Invoke(ctx context.Context, method string, request, answer any, options ...grpc.CallOption) error {
	sent, err := m.send(method, request)
	if err == nil {
		err = m.ClientConnInterface.Invoke(ctx, method, sent, answer, options...)
	}
	if err == nil && m.after != nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		err = m.after(answer.(proto.Message))
	}
	return err
}

func (m *meddler) NewStream(ctx context.Context, desc *grpc.StreamDesc, method string, options ...grpc.CallOption) (grpc.ClientStream, error) {
	stream, err := m.ClientConnInterface.NewStream(ctx, desc, method, options...)
	return &meddled{ClientStream: stream, meddler: m, method: method, ctx: ctx}, err
}

type meddled struct {
	grpc.ClientStream
	*meddler
	ctx    context.Context //nolint:containedctx // the stream's own ends with the server's last chunk
	method string
	next   func() (*chunk, error)
}

func (s *meddled) SendMsg(request any) error {
	sent, err := s.send(s.method, request)
	if err != nil {
		return err
	}
	return s.ClientStream.SendMsg(sent)
}

func (s *meddled) RecvMsg(into any) error {
	if _, ok := into.(*chunk); !ok || s.chunks == nil {
		err := s.ClientStream.RecvMsg(into)
		if err == nil && s.heard != nil {
			err = s.heard(s.ctx, into.(proto.Message))
		}
		return err
	}
	for all := []*chunk{}; s.next == nil; {
		c := new(chunk)
		if err := s.ClientStream.RecvMsg(c); errors.Is(err, io.EOF) {
			s.mu.Lock()
			s.next = s.chunks(s.ctx, all)
			s.mu.Unlock()
		} else if err != nil {
			return err
		}
		all = append(all, c)
	}
	c, err := s.next()
	if err == nil {
		proto.Merge(into.(*chunk), c)
	}
	return err
}

// deal gives some chunks, and then an error.
func deal(all []*chunk, end error) func() (*chunk, error) {
	return func() (c *chunk, err error) {
		if len(all) == 0 {
			return nil, end
		}
		c, all = all[0], all[1:]
		return c, nil
	}
}

// switchboard is a connection that outlives its server.
type switchboard struct {
	mu sync.Mutex
	to grpc.ClientConnInterface // nil while there is no server
}

func (s *switchboard) connect(to grpc.ClientConnInterface) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.to = to
}

func (s *switchboard) line() grpc.ClientConnInterface {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.to
}

func (s *switchboard) Invoke(ctx context.Context, method string, request, answer any, options ...grpc.CallOption) error {
	to := s.line()
	if to == nil {
		return errCut
	}
	err := to.Invoke(ctx, method, request, answer, options...)
	if s.line() != to {
		return errCut
	}
	return err
}

func (s *switchboard) NewStream(ctx context.Context, desc *grpc.StreamDesc, method string, options ...grpc.CallOption) (grpc.ClientStream, error) {
	to := s.line()
	if to == nil {
		return nil, errCut
	}
	stream, err := to.NewStream(ctx, desc, method, options...)
	if s.line() != to {
		return nil, errCut
	}
	return &severed{stream, func() bool { return s.line() != to }}, err
}

// severed ends as a socket's stream would, since closing a server closes its own connection too.
type severed struct {
	grpc.ClientStream
	unplugged func() bool
}

func (s *severed) SendMsg(request any) error {
	if err := s.ClientStream.SendMsg(request); !s.unplugged() {
		return err
	}
	return errCut
}

func (s *severed) RecvMsg(into any) error {
	if err := s.ClientStream.RecvMsg(into); !s.unplugged() {
		return err
	}
	return errCut
}
