package server

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/rs/zerolog"
	"google.golang.org/grpc/codes"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/cache"
	pb "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
	"github.com/pcgd/pcgd/world"
)

func TestBuildsQueueAndAreCancelled(t *testing.T) {
	gate := make(chan struct{})
	r, ctx := serve(t, Options{Engine: gated(gate), Limits: Limits{Queue: 2, Matches: 4}}), t.Context()
	create := func(id string, seed *uint64) (*pb.Match, error) {
		response, err := r.admin.CreateMatch(ctx, &pb.CreateMatchRequest{Match: id, Seed: seed})
		return response.GetMatch(), err
	}
	serving := func() bool {
		return must(healthv1.NewHealthClient(r.client).Check(ctx, &healthv1.HealthCheckRequest{}))(t).GetStatus() == healthv1.HealthCheckResponse_SERVING
	}
	eventually(t, "the first build starts", func() bool { return strings.Contains(r.scrape(), `pcgd_matches{state="building"} 1`) })
	fails(r.match.Join(ctx, joinRequest("", "")))(t, codes.Unavailable, "not ready")
	a, b := must(create("a", nil))(t), must(create("b", new(uint64(0))))(t)
	if serving() || b.GetBuildsAhead() != 2 || b.GetSeed() != 0 || b.GetSeedChosenBy() != byRequest || a.GetSeedChosenBy() != byServer {
		t.Fatal(a, b)
	}
	if again := must(create("a", nil))(t); !proto.Equal(again, a) {
		t.Fatal(again, a)
	}
	fails(create("b", new(uint64(1))))(t, codes.AlreadyExists, "seed")
	fails(create("c", nil))(t, codes.ResourceExhausted, "--max-queue")
	fails(create("../c", nil))(t, codes.InvalidArgument, "match id")
	fails(r.admin.CreateMatch(ctx, &pb.CreateMatchRequest{Recipe: "../../examples/hills.hcl"}))(t, codes.NotFound, "it has hills")

	gate <- struct{}{}
	if must(r.AwaitStart(ctx))(t); !serving() {
		t.Fatal("it is not ready")
	}
	watching := must(r.admin.WatchMatch(ctx, &pb.WatchMatchRequest{Match: "a"}))(t)
	for must(watching.Recv())(t).GetMatch().GetState() != pb.MatchState_MATCH_STATE_BUILDING {
		continue
	}
	must(create("c", nil))(t)
	fails(create("d", nil))(t, codes.ResourceExhausted, "--max-matches")
	for _, id := range []string{"b", "a"} {
		must(r.admin.EndMatch(ctx, &pb.EndMatchRequest{Match: id}))(t)
	}
	if all := must(readAll(watching, nil))(t); all[len(all)-1].GetMatch().GetState() != pb.MatchState_MATCH_STATE_ENDED {
		t.Fatal(all)
	}
	close(gate)
	if c := r.await(ctx, "c"); c.GetPermille() != 1000 || len(r.store.listed(worldsName, worldPattern)) != 2 {
		t.Fatal(c, r.store.listed(worldsName, worldPattern))
	}
	attending := r.join(ctx, "c", "").attend()
	must(r.admin.EndMatch(ctx, &pb.EndMatchRequest{Match: "c"}))(t)
	if all := must(readAll(attending, nil))(t); all[len(all)-1].GetSession().GetReason() != "the match has ended" {
		t.Fatal(all)
	}
	eventually(t, "its world is removed", func() bool { return len(r.store.listed(worldsName, worldPattern)) == 1 })
}

func TestAFailedBuildIsToldOnlyToTheOperator(t *testing.T) {
	options := Options{State: t.TempDir(), Recipes: []*stagegraph.Recipe{hills(t, 65)}, AdminToken: adminToken}
	options.Engine = func(context.Context, *stagegraph.Plan) (engine.Options, func(), error) {
		return engine.Options{Plugins: pcgd.Plugins(), MemoryLimit: 1}, func() {}, nil
	}
	admin := with(t.Context(), adminToken)
	for range 2 {
		r := serve(t, options)
		must(r.admin.CreateMatch(admin, &pb.CreateMatchRequest{Match: "m"}))(t)
		m := r.await(admin, "m")
		_, err := r.match.Describe(admin, &pb.DescribeRequest{})
		fails(0, err)(t, codes.FailedPrecondition, "has failed")
		if m.GetState() != pb.MatchState_MATCH_STATE_FAILED || !strings.Contains(m.GetError(), "memory") || strings.Contains(err.Error(), "memory") {
			t.Fatal(m, err)
		}
		r.Close()
		options.Engine = nil
	}
}

func TestStageDigestsAreWholeWithAWarmCache(t *testing.T) {
	options := engine.Options{Plugins: pcgd.Plugins(), Cache: must(cache.Open(t.TempDir(), cache.DefaultLimit, zerolog.Nop()))(t)}
	recipe := hills(t, 257)
	must(engine.Build(t.Context(), recipe, options))(t)
	var want *pb.GetStageDigestsResponse
	for _, options := range []engine.Options{{Plugins: pcgd.Plugins()}, options, options} {
		r, m := ready(t, Options{
			Recipes: []*stagegraph.Recipe{recipe}, Start: &Start{Seed: &recipe.Seed},
			Engine: func(context.Context, *stagegraph.Plan) (engine.Options, func(), error) {
				return options, func() {}, nil
			},
		})
		got := must(r.worlds.GetStageDigests(t.Context(), &pb.GetStageDigestsRequest{World: m.GetDigests().GetWorld()}))(t)
		if want == nil {
			want = got
		}
		if len(got.GetStages()) < len(recipe.Plan.Stages) || !proto.Equal(got, want) {
			t.Fatal(got, want)
		}
	}
}

func TestSnapshotsKeepWithinTheirBudget(t *testing.T) {
	recipe := hills(t, 257)
	var worlds []*world.World
	for recipe.Seed = range uint64(3) {
		worlds = append(worlds, must(pcgd.Build(t.Context(), recipe))(t))
	}
	each := snapshotBytes(&worlds[0].Manifest)
	r := serve(t, Options{Recipes: []*stagegraph.Recipe{}, Limits: Limits{SnapshotBytes: 2 * each}})
	for i, w := range worlds {
		must(r.Host(t.Context(), w, Hosting{ID: fmt.Sprint(i)}))(t)
		served, release, err := r.findWorld(t.Context(), w.Digests.World)
		got, _ := must(must(served, err)(t).Snapshot(t.Context()))(t).Height(0, 0)
		release()
		if want := w.Height(w.Codes.Values[0]); int32(got) != want || r.snapshots.bytes() != min(int64(i+1), 2)*each {
			t.Fatal(got, want, r.snapshots.bytes())
		}
	}
}
