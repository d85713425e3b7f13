package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rs/zerolog"
	"google.golang.org/grpc/codes"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/field"
	"github.com/pcgd/pcgd/internal/pagecodec"
	"github.com/pcgd/pcgd/internal/streamapi"
	pb "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stage"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/stream"
	"github.com/pcgd/pcgd/world"
)

// openHills is hills without its global stage, in tiles 32 m wide.
func openHills(t *testing.T) *stagegraph.Recipe {
	recipe := hills(t, 65)
	recipe.Name, recipe.Plan.Stage(20).Disabled = "open", true
	recipe.Plan.Domain.Tile, recipe.Plan.Domain.Range = 64, &stagegraph.Range{Min: -300_000, Max: 300_000}
	return recipe
}

// streaming hosts that as "a", with a recipe that does not stream beside it, and returns the admin's context.
func streaming(t *testing.T, options Options) (*rig, pb.StreamServiceClient, context.Context) {
	options.Recipes, options.AdminToken = []*stagegraph.Recipe{openHills(t), hills(t, 65)}, adminToken
	r, ctx := serve(t, options), with(t.Context(), adminToken)
	r.createAndAwait(ctx, "a", "open")
	return r, pb.NewStreamServiceClient(r.client), ctx
}

func (r *rig) createAndAwait(ctx context.Context, id, recipe string) {
	must(r.admin.CreateMatch(ctx, &pb.CreateMatchRequest{Match: id, Recipe: recipe, Seed: new(uint64(11))}))(r.t)
	r.await(ctx, id)
}

func TestAStreamGivesWhatTheLibraryMakes(t *testing.T) {
	t.Parallel()
	_, streams, ctx := streaming(t, Options{Hide: true})
	local := must(pcgd.Stream(openHills(t), stream.Options{}))(t)
	defer local.Close()
	want := must(local.Tile(ctx, world.TileCoord{X: -1 << 24, Z: 5}))(t)
	request := &pb.GetStreamPageRequest{Output: "height", X: -1 << 24, Z: 5, Compressed: true}
	page, raw := must(streams.GetStreamPage(ctx, request))(t), make([]byte, 2*65*65)
	err := new(pagecodec.Codec).Decode(raw, page.GetData(), pagecodec.Shape{Cols: int(page.GetColumns()), Rows: int(page.GetRows()), Size: 2, Smooth: true})
	if err != nil || !bytes.Equal(raw, field.Bytes(want.Codes.Values)) || page.GetDigest() != digest.Of(raw).String() {
		t.Errorf("the tile differs: %v", err)
	}
	must(streams.GetStreamMesh(ctx, &pb.GetStreamMeshRequest{X: -1 << 24, Z: 5}))(t)
	height, _ := local.Snapshot().Height(want.Codes.X+700, want.Codes.Z+300)
	batch := fmt.Sprintf(`{"queries":[{"at_mm":[%d,%d]}]}`, want.Codes.X+700, want.Codes.Z+300)
	if got := must(streams.QueryStream(ctx, &pb.QueryStreamRequest{Json: batch}))(t).GetJson(); !strings.Contains(got, fmt.Sprint(int64(height))) {
		t.Errorf("got %s, want a height of %v", got, height)
	}

	request.X--
	fails(streams.GetStreamPage(ctx, request))(t, codes.OutOfRange, "beyond the address limit")
	fails(streams.GetStreamMesh(ctx, &pb.GetStreamMeshRequest{X: 1<<31 - 1}))(t, codes.OutOfRange, "beyond the address limit")
	fails(streams.GetStreamPage(ctx, &pb.GetStreamPageRequest{Output: "snow"}))(t, codes.NotFound, "it has height")
	fails(streams.GetStreamDigests(ctx, &pb.GetStreamDigestsRequest{Across: 1<<32 - 1, Down: 1<<32 - 1}))(t, codes.InvalidArgument, "at most 256")
	fails(streams.QueryStream(ctx, &pb.QueryStreamRequest{Json: `{"queries":[{"kind":"raycast","from_mm":[0,0,0],"to_mm":[900000000,0,5]}]}`}))(t, codes.InvalidArgument, "shorten its rays")
	fails(streams.SetStreamPoint(ctx, &pb.SetStreamPointRequest{Point: "p", RadiusMm: -1}))(t, codes.InvalidArgument, "radius")
}

func TestAMatchThatDoesNotStreamSaysWhyUnlessItIsHidden(t *testing.T) {
	t.Parallel()
	for hide, want := range map[bool]string{false: `stage "filled" (drainage/fill@1) is global`, true: "does not stream; its operator"} {
		r, streams, ctx := streaming(t, Options{Hide: hide})
		r.createAndAwait(ctx, "whole", "hills")
		for range 2 {
			fails(streams.GetStream(ctx, &pb.GetStreamRequest{Match: "whole"}))(t, codes.FailedPrecondition, want)
		}
	}
}

func TestPlayersStreamTheirOwnMatchWithinLimitsAndTheirPointsLapse(t *testing.T) {
	t.Parallel()
	var equipped atomic.Int32
	r, streams, ctx := streaming(t, Options{Engine: func(context.Context, *stagegraph.Plan) (engine.Options, func(), error) {
		equipped.Add(1)
		return engine.Options{Plugins: pcgd.Plugins()}, func() { equipped.Add(-1) }, nil
	}})
	player := with(t.Context(), must(r.admin.CreateToken(ctx, &pb.CreateTokenRequest{Match: "a", Player: "p"}))(t).GetToken())
	fails(streams.GetStream(t.Context(), &pb.GetStreamRequest{}))(t, codes.Unauthenticated, "token")
	fails(streams.GetStream(player, &pb.GetStreamRequest{Match: "b"}))(t, codes.PermissionDenied, "no other")
	fails(streams.SetStreamPoint(player, &pb.SetStreamPointRequest{Point: "far", RadiusMm: 256_001}))(t, codes.InvalidArgument, "at most 256000")
	for i := range int64(streamapi.MaxPlayerPoints) {
		point := &pb.SetStreamPointRequest{Point: fmt.Sprint(i), XMm: 1000 - 64_000*i, ZMm: 1000, Wait: true}
		if load := must(streams.SetStreamPoint(player, point))(t).GetLoad(); int64(load.GetLoaded()) != i+1 {
			t.Errorf("after point %d: %v", i, load)
		}
	}
	fails(streams.SetStreamPoint(player, &pb.SetStreamPointRequest{Point: "more"}))(t, codes.FailedPrecondition, "move or delete one")
	must(streams.DeleteStreamPoint(player, &pb.DeleteStreamPointRequest{Point: "0"}))(t)
	must(streams.SetStreamPoint(player, &pb.SetStreamPointRequest{Point: "more"}))(t)

	idle := r.options.Limits.Idle
	if r.streams.Expire(idle); equipped.Load() != 1 {
		t.Error("a stream in use was closed")
	}
	r.pass(idle + time.Second)
	if r.streams.Expire(idle); equipped.Load() != 0 {
		t.Error("an idle stream stays open")
	}
	must(streams.SetStreamPoint(ctx, &pb.SetStreamPointRequest{Point: "game"}))(t)
	must(r.admin.EndMatch(ctx, &pb.EndMatchRequest{Match: "a"}))(t)
	eventually(t, "the stream ends with its match", func() bool { return equipped.Load() == 0 })
}

func TestMatchesShareOneBudget(t *testing.T) {
	t.Parallel()
	const budget = 400 << 10
	r, streams, ctx := streaming(t, Options{Limits: Limits{StreamBytes: budget}})
	var ids []string
	for id := "a"; ; id += "a" {
		r.createAndAwait(ctx, id, "open")
		_, err := streams.SetStreamPoint(ctx, &pb.SetStreamPointRequest{Match: id, Point: "p", RadiusMm: 200_000, Wait: true})
		if err != nil || len(ids) > 8 {
			fails(0, err)(t, codes.ResourceExhausted, "--stream-memory")
			must(streams.DeleteStreamPoint(ctx, &pb.DeleteStreamPointRequest{Match: "a", Point: "p"}))(t)
			must(streams.GetStreamDigests(ctx, &pb.GetStreamDigestsRequest{Match: id}))(t) // the idle one gives way
			break
		}
		ids = append(ids, id)
		var total uint64
		for _, id := range ids {
			load := must(streams.GetStream(ctx, &pb.GetStreamRequest{Match: id}))(t).GetLoad()
			if total += load.GetBytes(); load.GetLoaded() == 0 || !load.GetShort() || total > budget {
				t.Fatalf("with %d streams, one has %v, and they have %d bytes", len(ids), load, total)
			}
		}
	}
	if len(ids) < 2 {
		t.Errorf("only %d streams fitted", len(ids))
	}
}

// awayFromHome fails to the north of the domain, and waits to be cancelled to its west.
type awayFromHome struct {
	stage.Runner
	waiting chan context.Context
}

func (a awayFromHome) Run(ctx context.Context, req *stage.Request) (stage.Result, error) {
	if req.Window.Z < 0 {
		return stage.Result{}, errors.New("a secret")
	} else if req.Window.X < 0 {
		a.waiting <- ctx
		<-ctx.Done()
	}
	return a.Runner.Run(ctx, req)
}

func TestACallerThatLeavesCancelsItsTileAndAFailureTellsNothing(t *testing.T) {
	t.Parallel()
	waiting := make(chan context.Context, 1)
	_, streams, ctx := streaming(t, Options{Engine: func(context.Context, *stagegraph.Plan) (engine.Options, func(), error) {
		plugins := pcgd.Plugins()
		for i, p := range plugins {
			plugins[i].Runner = awayFromHome{p.Runner, waiting}
		}
		return engine.Options{Plugins: plugins}, func() {}, nil
	}})
	leaving, leave := context.WithCancel(ctx)
	defer leave()
	go func() { _, _ = streams.GetStreamDigests(leaving, &pb.GetStreamDigestsRequest{X: -1}) }()
	run := <-waiting
	leave()
	<-run.Done()
	fails(streams.GetStreamDigests(ctx, &pb.GetStreamDigestsRequest{Z: -1}))(t, codes.Internal, "its log has the cause")
	must(streams.GetStreamDigests(ctx, &pb.GetStreamDigestsRequest{X: 1}))(t)
}

// complaints passes on each line of the log that tells of a stream's failure.
type complaints chan string

func (c complaints) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte("its stream failed")) {
		c <- string(line)
	}
	return len(line), nil
}

func TestATileThatFailsWithNobodyWaitingIsLogged(t *testing.T) {
	t.Parallel()
	logged := make(complaints, 16)
	_, streams, ctx := streaming(t, Options{Log: zerolog.New(logged), Engine: func(context.Context, *stagegraph.Plan) (engine.Options, func(), error) {
		plugins := pcgd.Plugins()
		for i, p := range plugins {
			plugins[i].Runner = awayFromHome{Runner: p.Runner}
		}
		return engine.Options{Plugins: plugins}, func() {}, nil
	}})
	must(streams.SetStreamPoint(ctx, &pb.SetStreamPointRequest{Point: "p", XMm: 1000, ZMm: -1000}))(t)
	select {
	case line := <-logged:
		if !strings.Contains(line, "tile (0, -1)") || !strings.Contains(line, "a secret") {
			t.Errorf("got %s", line)
		}
	case <-time.After(time.Minute):
		t.Error("nothing was logged")
	}
}
