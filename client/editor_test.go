package client_test

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/internal/server"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/world"
)

func step(i int) edit.Request {
	return edit.Request{Op: edit.Brush{Tool: edit.Raise, X: fixed.Length(100+i) * metre, Z: 100 * metre, Radius: 5 * metre, Amount: metre}, Continues: i > 0}
}

func TestAStrokeSharesCallsAndALostAnswerRepeatsNothing(t *testing.T) {
	t.Parallel()
	match, ctx, queued := hostMeadow(t, server.Options{}), t.Context(), make(chan struct{})
	var sizes []int
	conn := &meddler{ClientConnInterface: match.Conn(), after: func(answer proto.Message) error {
		if results, ok := answer.(*matchv1.EditResponse); ok {
			<-queued
			if sizes = append(sizes, len(results.GetResults())); len(sizes)%2 == 1 {
				return errCut
			}
		}
		return nil
	}}
	e := client.NewEditor(ctx, conn, client.EditorOptions{Author: "ann"})
	defer e.Close()
	sent := []*client.Sent{e.Send(edit.Request{Op: crater(9, 9, 5)})}
	for i := range 40 {
		sent = append(sent, e.Send(step(i)))
	}
	sent = append(sent, e.Send(edit.Request{Op: edit.Undo{}}))
	close(queued)
	var results []edit.Result
	for i, s := range sent {
		if results = append(results, must(s.Wait(ctx))); results[i].Revision != uint64(i+1) || !results[i].Repeated {
			t.Fatalf("edit %d gave %+v", i, results[i])
		}
	}
	history := must(e.History(ctx))
	if !slices.Equal(sizes, []int{1, 1, 32, 32, 8, 8, 1, 1}) || results[41].State != results[0].State || len(history) != 2 || history[1].Last != 41 || !history[1].Undone {
		t.Errorf("the calls had %v edits, and the history is %+v", sizes, history)
	}
}

func TestRefusalsAreTypedAndSafeToPrint(t *testing.T) {
	t.Parallel()
	match, ctx := hostMeadow(t, server.Options{}), t.Context()
	var lie func(*matchv1.EditResponse)
	e := client.NewEditor(ctx, &meddler{ClientConnInterface: match.Conn(), after: func(answer proto.Message) error {
		if results, ok := answer.(*matchv1.EditResponse); ok && lie != nil {
			lie(results)
		}
		return nil
	}}, client.EditorOptions{Author: "ann"})
	defer e.Close()
	try := func(op edit.Op) error { _, err := e.Send(edit.Request{Op: op}).Wait(ctx); return err }
	refused := func(err error, reason edit.Reason) {
		t.Helper()
		if r := (*edit.Refusal)(nil); !errors.As(err, &r) || r.Reason != reason || strings.Contains(r.Message, "\x1b") {
			t.Errorf("got %q, want a refusal for %s", err, reason)
		}
	}
	refused(try(nil), edit.ReasonMalformed)
	refused(e.AddMask(ctx, must(edit.NewMask(2, 2, []uint16{1, 2, 3, 4}))), edit.ReasonUploadsOff)
	refused(e.AddMask(ctx, must(edit.NewMask(1449, 1449, make([]uint16, 1449*1449)))), edit.ReasonUploadQuota)
	if err := e.Locate(ctx, world.Point{X: metre}); err != nil {
		t.Error(err)
	}
	lie = func(r *matchv1.EditResponse) { r.Results[0].Refusal.Message = "\x1b[2J" }
	refused(try(edit.Undo{}), edit.ReasonNothingToUndo)
	lie = func(r *matchv1.EditResponse) { r.Results = nil }
	_ = refusedAt(t, try(edit.Undo{}), "protocol", "0 results for 1")
}

func TestNoEditOvertakesOneThatWasGivenUp(t *testing.T) {
	t.Parallel()
	match, ctx, queued := hostMeadow(t, server.Options{}), t.Context(), make(chan struct{})
	down := true
	e := client.NewEditor(ctx, &meddler{ClientConnInterface: match.Conn(), after: func(proto.Message) error {
		if <-queued; down {
			return errCut
		}
		return nil
	}}, client.EditorOptions{Author: "ann", Wait: time.Nanosecond})
	first := e.Send(edit.Request{Op: crater(9, 9, 5)})
	var second, last *client.Sent
	for range 5000 {
		last = e.Send(step(0))
		second = cmp.Or(second, last)
	}
	close(queued)
	for s, want := range map[*client.Sent]error{first: client.ErrUnreachable, second: client.ErrUnreachable, last: client.ErrBacklog} {
		if _, err := s.Wait(ctx); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	down = false
	if r := must(e.Send(edit.Request{ID: first.ID(), Op: crater(9, 9, 5)}).Wait(ctx)); !r.Repeated || len(must(e.History(ctx))) != 1 {
		t.Errorf("sent again, it gave %+v", r)
	}
	e.Close()
	if _, err := e.Send(step(0)).Wait(ctx); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestAnEditWaitsForItsMatchToBeBuilt(t *testing.T) {
	t.Parallel()
	conn := &meddler{ClientConnInterface: hostMeadow(t, server.Options{}).Conn(), after: func(proto.Message) error {
		return status.Error(codes.Unavailable, "its world is being built")
	}}
	e := client.NewEditor(t.Context(), conn, client.EditorOptions{Author: "ann", Wait: 50 * time.Millisecond})
	defer e.Close()
	_, err := e.Send(step(0)).Wait(t.Context())
	if err == nil || errors.Is(err, client.ErrUnreachable) || !strings.Contains(err.Error(), "still building") {
		t.Errorf("got %v", err)
	}
}

func TestAServerThatCannotWriteIsNotCalledOutOfReach(t *testing.T) {
	t.Parallel()
	const words = "the server cannot write to its disk"
	conn := &meddler{ClientConnInterface: hostMeadow(t, server.Options{}).Conn(), after: func(proto.Message) error {
		return status.Error(codes.Unavailable, words)
	}}
	e := client.NewEditor(t.Context(), conn, client.EditorOptions{Author: "ann", Wait: 50 * time.Millisecond})
	defer e.Close()
	_, err := e.Send(step(0)).Wait(t.Context())
	if !errors.Is(err, client.ErrUnreachable) || !strings.HasPrefix(err.Error(), words) {
		t.Errorf("got %v", err)
	}
}
