package server

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/internal/publish"
	pb "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

func TestARepairedPlayerIsAdmittedOnlyAtReady(t *testing.T) {
	r, m := ready(t, Options{})
	watching := must(r.admin.WatchPlayer(t.Context(), &pb.WatchPlayerRequest{Player: "p"}))(t)
	if s := must(watching.Recv())(t).GetSession(); s.GetStage() != pb.Stage_STAGE_UNSPECIFIED {
		t.Fatal(s)
	}
	p := r.join(t.Context(), "", "p")
	must(publish.Read(p.d))(t)
	fails(p.report(pb.Stage_STAGE_READY))(t, codes.FailedPrecondition, "acknowledge")
	fails(p.report(pb.Stage_STAGE_VERIFIED))(t, codes.InvalidArgument, "")
	must(p.report(pb.Stage_STAGE_REPAIRING))(t)
	fails(readAll(p.fetch(4)))(t, codes.FailedPrecondition, "no pages")
	p.expect("field", 1, pb.Verdict_VERDICT_REPAIR, pb.Stage_STAGE_REPAIRING)
	fails(readAll(p.fetch(9)))(t, codes.InvalidArgument, "no page (0, 3)")

	var compressed []byte
	for _, chunk := range must(readAll(p.fetch(4)))(t) {
		if int(chunk.GetOffset()) != len(compressed) || len(compressed)%publish.ChunkBytes != 0 || chunk.GetZMaxMm() != p.d.GetZMaxMm() {
			t.Fatal(chunk.GetOffset(), chunk.GetZMaxMm())
		}
		compressed = append(compressed, chunk.GetData()...)
	}
	recipe := hills(t, 769)
	recipe.Seed = m.GetSeed()
	own, id := must(pcgd.Build(t.Context(), recipe))(t), world.PageID{Output: "height", X: 1, Z: 1}
	if !bytes.Equal(must(must(own.Page(id))(t).Decompress(compressed))(t), must(own.Raw(id))(t)) {
		t.Fatal("the tile is not the one that the seed makes")
	}

	p.expect("", 0, pb.Verdict_VERDICT_VERIFIED, pb.Stage_STAGE_VERIFIED)
	p.sequence = 0 // a late copy of the first
	if late := p.expect("field", 1, pb.Verdict_VERDICT_VERIFIED, pb.Stage_STAGE_VERIFIED); late.GetSequence() != 2 {
		t.Fatal(late)
	}
	for _, stage := range []pb.Stage{pb.Stage_STAGE_QUERYABLE, pb.Stage_STAGE_GENERATING, pb.Stage_STAGE_READY} {
		if s := must(p.report(stage))(t); s.GetAdmitted() != (stage == pb.Stage_STAGE_READY) || s.GetStage() < pb.Stage_STAGE_QUERYABLE || s.GetPagesRepaired() != 1 {
			t.Fatal(s)
		}
	}
	for !must(watching.Recv())(t).GetSession().GetAdmitted() {
		continue
	}
	if want := `pcgd_repairs_total{platform="windows/other",recipe="hills",verdict="repair"} 1`; !strings.Contains(r.scrape(), want) {
		t.Fatal("the metrics lack", want)
	}
	p.sequence = 2
	if s := p.expect("field", 1, pb.Verdict_VERDICT_REFUSED, pb.Stage_STAGE_REFUSED).GetSession(); s.GetAdmitted() {
		t.Fatal(s)
	}
}

func TestWhatCannotBeRepairedIsRefused(t *testing.T) {
	r, _ := ready(t, Options{Policy: &pb.Policy{RepairLimit: 2}})
	const refused, over = pb.Verdict_VERDICT_REFUSED, pb.Stage_STAGE_REFUSED
	join := func() *player { return r.join(t.Context(), "", "") }
	for layer, tiles := range map[string]uint32{"source": 1, "recipe": 1, "world": 0} {
		p := join()
		if s := p.expect(layer, tiles, refused, over).GetSession(); !strings.Contains(s.GetReason(), layer+" digest") {
			t.Fatal(s)
		}
		p.expect("", 0, refused, over)
		fails(readAll(p.fetch(0)))(t, codes.FailedPrecondition, "refused")
	}
	p := join()
	p.expect("layout", 1, pb.Verdict_VERDICT_FETCH_LAYOUT, pb.Stage_STAGE_JOINED)
	p.expect("layout", 1, refused, over)
	join().expect("field", 3, refused, over)

	p = join()
	fails(p.ack("field", 10))(t, codes.InvalidArgument, "has 9 pages")
	for range maxRepairRounds {
		p.expect("field", 2, pb.Verdict_VERDICT_REPAIR, pb.Stage_STAGE_REPAIRING)
	}
	must(readAll(p.fetch(0, 1, 0)))(t)
	fails(readAll(p.fetch(2)))(t, codes.FailedPrecondition, "at most 2")
	p.expect("field", 2, refused, over)

	p = join()
	p.d.Generation++
	fails(p.ack("", 0))(t, codes.FailedPrecondition, "generation")

	request := joinRequest("", "old")
	request.Numerics = []uint32{99}
	fails(r.match.Join(t.Context(), request))(t, codes.FailedPrecondition, "numerics version [99], and the server 1")
	if s := must(r.admin.GetPlayer(t.Context(), &pb.GetPlayerRequest{Player: "old"}))(t).GetSession(); s.GetStage() != over {
		t.Fatal(s)
	}
	fails(r.match.Join(t.Context(), joinRequest("", "a\nb")))(t, codes.InvalidArgument, "player id")
	fails(r.match.Join(t.Context(), &pb.JoinRequest{Session: "1"}))(t, codes.InvalidArgument, "32 random")
}

func TestAboveTheLimitAnOutputIsDownloaded(t *testing.T) {
	r, _ := ready(t, Options{Policy: &pb.Policy{RepairLimit: 2, DownloadAboveLimit: true}})
	p := r.join(t.Context(), "", "")
	p.expect("field", 3, pb.Verdict_VERDICT_DOWNLOAD, pb.Stage_STAGE_REPAIRING)
	must(readAll(p.fetch(0, 1, 2, 3, 4, 5, 6, 7, 8)))(t)
}

func TestSessionsAreBoundedReplacedAndExpired(t *testing.T) {
	r, _ := ready(t, Options{Limits: Limits{Sessions: 3}})
	ctx := t.Context()
	first := r.join(ctx, "", "a")
	attending := first.attend()
	second := r.join(ctx, "", "a")
	if all := must(readAll(attending, nil))(t); all[len(all)-1].GetSession().GetStage() != pb.Stage_STAGE_LEFT {
		t.Fatal(all)
	}
	second.attend()
	idle := r.join(ctx, "", "b")
	r.join(ctx, "", "c") // in the place of the one that is over
	fails(r.match.Join(ctx, joinRequest("", "d")))(t, codes.ResourceExhausted, "--max-sessions")

	r.pass(DefaultLimits.Idle)
	fails(idle.ack("", 0))(t, codes.Aborted, "join again")
	second.expect("", 0, pb.Verdict_VERDICT_VERIFIED, pb.Stage_STAGE_VERIFIED)
	if s := must(r.admin.GetPlayer(ctx, &pb.GetPlayerRequest{Player: "b"}))(t).GetSession(); s.GetStage() != pb.Stage_STAGE_LEFT {
		t.Fatal(s)
	}
	r.pass(DefaultLimits.Idle + time.Second)
	if list := must(r.admin.ListPlayers(ctx, &pb.ListPlayersRequest{}))(t); len(list.GetSessions()) != 1 {
		t.Fatal(list)
	}
}
