package server

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/edit"
	pb "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
)

func TestAStalledFollowerHoldsNobodyUpAndIsThenBehind(t *testing.T) {
	t.Parallel()
	rules := edit.DefaultRules()
	rules.MasksPerAuthor = 1
	s := editable(t, Options{Editing: Editing{Rules: &rules}, Limits: Limits{BacklogBytes: 400 << 10, Stall: time.Hour}})
	_, stamp := s.noise("ann")
	stalled := must(pb.NewEditServiceClient(s.dial()).Follow(s.ctx, &pb.FollowRequest{}))(t)
	must(stalled.Recv())(t)
	replica := client.Follow(s.ctx, s.dial(), s.base(), client.FollowOptions{})
	defer replica.Close()
	for range 12 {
		last := s.edit("ann", stamp)
		if got := must(replica.Wait(s.ctx, last.GetRevision()))(t); got.Digest().String() != last.GetState() {
			t.Fatal("the replica differs at", last)
		}
	}
	b := &s.first.edits.backlog
	if rest := must(readAll(stalled, nil))(t); !rest[len(rest)-1].GetBehind() || replica.Counters().Rejoins > 0 || b.bytes > 400<<10 {
		t.Fatal(len(rest), replica.Counters(), b.bytes)
	}
	for after, behind := range map[uint64]bool{0: true, 11: false, 12: false, 13: true} {
		if news := must(s.follow(after).Recv())(t); news.GetBehind() != behind || (news.GetCheckpoint() == nil) != behind {
			t.Errorf("after %d, behind is %v", after, !behind)
		}
	}
	fails(readAll(s.edits.Follow(s.ctx, &pb.FollowRequest{Generation: 1})))(t, codes.FailedPrecondition, "generation")
}

func TestARecordTooLargeToSendComesAsAnUpdateAndIsKept(t *testing.T) {
	t.Parallel()
	rules := edit.DefaultRules()
	rules.MasksPerAuthor = 1
	options := Options{State: t.TempDir(), Recipes: []*stagegraph.Recipe{hills(t, 1409)}, Editing: Editing{Rules: &rules}}
	s := editable(t, options)
	replica := client.Follow(s.ctx, s.dial(), s.base(), client.FollowOptions{})
	defer replica.Close()
	before := must(replica.Wait(s.ctx, 0))(t)
	_, request := s.noise("ann")
	stamp := request.GetStamp()
	stamp.XMm, stamp.ZMm, stamp.WidthMm, stamp.LengthMm, stamp.HeightMm = 352_000, 352_000, 704_000, 704_000, 1_900_000
	s.edit("ann", request)
	last := s.edit("bob", &pb.Request{Op: &pb.Request_Crater{Crater: &pb.Crater{XMm: 9000, ZMm: 9000, RadiusMm: 5000, DepthMm: 1000}}})
	if size := s.first.edits.backlog.records[0].record.Size(); size <= maxRecordBytes {
		t.Fatal("the record has only", size)
	}
	if got := must(replica.Wait(s.ctx, last.GetRevision()))(t); got.Digest().String() != last.GetState() || replica.Counters().Rejoins != 1 {
		t.Fatal(got.Digest(), replica.Counters())
	}
	s.Close()
	s = editable(t, options)
	s.expectHead(last)
	undo := &pb.Request{Op: &pb.Request_Undo{Undo: &pb.Revert{}}}
	if s.edit("bob", undo); s.edit("ann", undo).GetState() != before.Digest().String() {
		t.Fatal("the undo left something")
	}
}

func TestCheckpointsFollowTheGround(t *testing.T) {
	t.Parallel()
	s := editable(t, Options{})
	s.sculpt(0, 2)
	records := s.first.edits.backlog.after(0).records
	var f follower
	began := time.Now()
	for _, step := range []struct {
		second, records int
		checkpoint      bool
	}{{0, 0, true}, {1, 1, false}, {2, 0, true}, {31, 0, false}, {32, 0, true}, {40, 1, true}} {
		news := f.message(batch{records: records[:step.records]}, began.Add(time.Duration(step.second)*time.Second))
		if records = records[step.records:]; (news.GetCheckpoint() != nil) != step.checkpoint || (news == nil) != (step.records == 0 && !step.checkpoint) {
			t.Errorf("%+v: %v", step, news)
		}
	}
}

func TestUpdatesGoThroughFilesThatAreBounded(t *testing.T) {
	t.Parallel()
	s := editable(t, Options{AdminToken: adminToken, Limits: Limits{UpdateBytes: 1, Stall: time.Hour}}).as(adminToken)
	_, stamp := s.noise("game")
	stamp.GetStamp().WidthMm, stamp.GetStamp().LengthMm = 256_000, 256_000
	last := s.edit("game", stamp)
	files := func() int { return len(must(os.ReadDir(s.store.path(editsName)))(t)) - 1 }
	slow := must(pb.NewEditServiceClient(s.dial()).FetchEdits(s.ctx, &pb.FetchEditsRequest{}))(t)
	first := must(slow.Recv())(t)
	fails(readAll(s.edits.FetchEdits(s.ctx, &pb.FetchEditsRequest{})))(t, codes.ResourceExhausted, "busy")
	if files() != 1 {
		t.Fatal(files(), "files")
	}
	s.edit("game", raise("", 1))
	save := string(first.GetData())
	for _, chunk := range must(readAll(slow, nil))(t) {
		save += string(chunk.GetData())
	}
	if got := must(edit.Load(s.base(), strings.NewReader(save)))(t); got.Digest().String() != last.GetState() || int(first.GetBytes()) != len(save) || files() != 0 {
		t.Fatal(got.Revision(), first.GetBytes(), len(save), files())
	}
	fails(readAll(s.edits.FetchEdits(s.ctx, &pb.FetchEditsRequest{Inventory: []byte("nonsense")})))(t, codes.InvalidArgument, "inventory")
}

// BenchmarkJoinAfterStrokes times a new replica, over a socket, of a match whose strokes all fell on one area.
func BenchmarkJoinAfterStrokes(b *testing.B) {
	s, made := editable(b, Options{State: b.TempDir()}), 0
	for _, strokes := range []int{1000, 100_000} {
		last := s.sculpt(made, strokes)
		made = strokes
		b.Run(fmt.Sprint(strokes), func(b *testing.B) {
			var bytes int64
			for b.Loop() {
				replica := client.Follow(s.ctx, s.client, s.base(), client.FollowOptions{})
				must(replica.Wait(s.ctx, last.GetRevision()))(b)
				bytes = replica.Counters().UpdateBytes
				replica.Close()
			}
			b.ReportMetric(float64(bytes), "B/join")
		})
	}
}
