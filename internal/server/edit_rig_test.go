package server

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc"

	"github.com/pcgd/pcgd/edit"
	pb "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
)

// site is a rig whose start match is a small world to edit.
type site struct {
	*rig
	ctx    context.Context
	start  *pb.Match
	edits  pb.EditServiceClient
	ground pb.GroundServiceClient
}

func editable(t testing.TB, options Options) *site {
	t.Helper()
	if options.Recipes == nil {
		options.Recipes = []*stagegraph.Recipe{hills(t, 513)}
	}
	if options.Start == nil {
		options.Start = &Start{Seed: new(uint64(7))}
	}
	r, m := ready(t, options)
	return &site{r, t.Context(), m, pb.NewEditServiceClient(r.client), pb.NewGroundServiceClient(r.client)}
}

func (s *site) as(token string) *site {
	other := *s
	other.ctx = with(s.t.Context(), token)
	return &other
}

func raise(id string, metres int64) *pb.Request {
	return &pb.Request{Id: id, Op: &pb.Request_Raise{Raise: &pb.Brush{XMm: 50_000, ZMm: 50_000, RadiusMm: 5000, AmountMm: metres * 1000}}}
}

func (s *site) try(author string, requests ...*pb.Request) ([]*pb.Result, error) {
	answer, err := s.edits.Edit(s.ctx, &pb.EditRequest{Author: author, Requests: requests})
	return answer.GetResults(), err
}

// edit returns the last result, and accepts no refusal.
func (s *site) edit(author string, requests ...*pb.Request) (last *pb.Result) {
	s.t.Helper()
	for _, last = range must(s.try(author, requests...))(s.t) {
		if last.GetRefusal() != nil {
			s.t.Fatal(last)
		}
	}
	return last
}

func (s *site) refused(author string, request *pb.Request, want pb.Reason) string {
	s.t.Helper()
	got := must(s.try(author, request))(s.t)[0]
	if got.GetRefusal().GetReason() != want {
		s.t.Fatalf("got %v, want %v", got, want)
	}
	return got.GetRefusal().GetMessage()
}

func (s *site) head() *pb.GetEditsResponse {
	s.t.Helper()
	return must(s.edits.GetEdits(s.ctx, &pb.GetEditsRequest{}))(s.t)
}

func (s *site) expectHead(want *pb.Result) {
	s.t.Helper()
	if got := s.head(); got.GetRevision() != want.GetRevision() || got.GetState() != want.GetState() {
		s.t.Fatalf("the match is at %v, want %v", got, want)
	}
}

// height is that of the ground that raise changes, in millimetres. It must be exact.
func (s *site) height(match string) int64 {
	s.t.Helper()
	text := must(s.ground.QueryGround(s.ctx, &pb.QueryGroundRequest{Match: match, Json: `{"queries": [{"kind": "height", "at_mm": [50000, 50000]}]}`}))(s.t).GetJson()
	var got struct {
		Answers []struct {
			Y         int64 `json:"height_mm"`
			Precision string
		}
	}
	if json.Unmarshal([]byte(text), &got) != nil || len(got.Answers) != 1 || got.Answers[0].Precision != "exact" || got.Answers[0].Y == 0 {
		s.t.Fatal(text)
	}
	return got.Answers[0].Y
}

func (s *site) follow(after uint64) grpc.ServerStreamingClient[pb.FollowResponse] {
	s.t.Helper()
	return must(s.edits.Follow(s.ctx, &pb.FollowRequest{After: after}))(s.t)
}

func (s *site) save() (save []byte) {
	s.t.Helper()
	for _, chunk := range must(readAll(s.edits.FetchEdits(s.ctx, &pb.FetchEditsRequest{})))(s.t) {
		save = append(save, chunk.GetData()...)
	}
	return save
}

func (s *site) load(save []byte) (*pb.LoadEditsResponse, error) {
	stream := must(s.edits.LoadEdits(s.ctx))(s.t)
	for rest := bytes.NewBuffer(save); rest.Len() > 0; {
		_ = stream.Send(&pb.LoadEditsRequest{Data: rest.Next(1000)})
	}
	return stream.CloseAndRecv()
}

func (s *site) base() *edit.Base {
	return edit.NewBase(&s.first.world.reader.Manifest, s.first.world.reader)
}

// noise uploads a mask that does not compress, and returns a stamp of it.
func (s *site) noise(author string) (*pb.AddMaskResponse, *pb.Request) {
	s.t.Helper()
	values := make([]byte, 2*256*256)
	_, _ = rand.NewChaCha8([32]byte{}).Read(values)
	added := must(s.edits.AddMask(s.ctx, &pb.AddMaskRequest{Author: author, Columns: 256, Rows: 256, Values: values}))(s.t)
	return added, &pb.Request{Op: &pb.Request_Stamp{Stamp: &pb.Stamp{
		Mask: added.GetMask(), XMm: 128_000, ZMm: 128_000, WidthMm: 128_000, LengthMm: 128_000, HeightMm: 30_000,
	}}}
}

func (s *site) sculpt(from, to int) (last *pb.Result) {
	for from < to {
		var requests []*pb.Request
		for ; from < to && len(requests) < 250; from++ {
			r := raise(fmt.Sprint(from), 0)
			brush := r.GetRaise()
			brush.XMm, brush.ZMm, brush.AmountMm = 40_000+int64(from)*7919%20_000, 40_000+int64(from)*104_729%19_997, 10
			requests = append(requests, r)
		}
		last = s.edit("ann", requests...)
	}
	return last
}

// disk lets a test decide how each sync goes.
type disk struct{ sync atomic.Pointer[func() error] }

func (d *disk) editing() Editing {
	return Editing{sync: func(*os.File) error {
		if f := d.sync.Load(); f != nil {
			return (*f)()
		}
		return nil
	}}
}

// hold makes the next sync wait for its result.
func (d *disk) hold(ctx context.Context) (began chan struct{}, result chan error) {
	began, result = make(chan struct{}), make(chan error)
	d.sync.Store(new(func() error {
		d.sync.Store(nil)
		close(began)
		select {
		case err := <-result:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}))
	return began, result
}
