package server

import (
	"context"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"

	pb "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

func (r *rig) unreadBytes() int64 {
	r.unread.mu.Lock()
	defer r.unread.mu.Unlock()
	return r.unread.bytes
}

// askAndLeave asks for a mesh of about 3 MB, and returns once the server has answered. It reads nothing.
func askAndLeave(ctx context.Context, t *testing.T, conn *grpc.ClientConn, world string) grpc.ClientStream {
	t.Helper()
	stream := must(conn.NewStream(ctx, &grpc.StreamDesc{}, pb.WorldService_GetMesh_FullMethodName))(t)
	must(0, stream.SendMsg(&pb.GetMeshRequest{World: world}))(t)
	must(stream.Header())(t)
	return stream
}

func TestUnreadAnswersAreBounded(t *testing.T) {
	const limit = 8 << 20
	r, m := ready(t, Options{Limits: Limits{UnreadBytes: limit, Stall: time.Hour}})
	world := m.GetDigests().GetWorld()
	mesh := &pb.GetMeshRequest{World: world}
	empty := func() bool { return r.unreadBytes() == 0 }
	for _, ending := range []string{"reading", "cancelling", "closing"} {
		ctx, cancel := context.WithCancel(t.Context())
		conn := r.dial()
		var streams []grpc.ClientStream
		for range 6 {
			streams = append(streams, askAndLeave(ctx, t, conn, world))
		}
		if held := r.unreadBytes(); held < limit/2 || held > limit {
			t.Fatalf("%d bytes are unread", held)
		}
		fails(r.worlds.GetMesh(t.Context(), mesh))(t, codes.ResourceExhausted, "try again")
		for range 20 { // more than the room that is left
			must(r.worlds.GetPage(t.Context(), &pb.GetPageRequest{World: world, Output: "height"}))(t)
		}
		switch ending {
		case "reading":
			must(0, streams[0].RecvMsg(&pb.GetMeshResponse{}))(t)
			for _, stream := range streams[1:] {
				_ = stream.RecvMsg(&pb.GetMeshResponse{}) // the later ones were refused
			}
		case "cancelling":
			cancel()
		case "closing":
			_ = conn.Close()
		}
		eventually(t, ending+" frees the answers", empty)
		must(r.worlds.GetMesh(t.Context(), mesh))(t)
		eventually(t, "an answer that was read is freed", empty)
		cancel()
	}
}

func TestAnUnreadAnswerEndsItsConnection(t *testing.T) {
	r, m := ready(t, Options{Limits: Limits{Stall: 200 * time.Millisecond}})
	stream := askAndLeave(t.Context(), t, r.dial(), m.GetDigests().GetWorld())
	eventually(t, "the connection is closed", func() bool { return strings.Contains(r.scrape(), "pcgd_connections 0") })
	fails(0, stream.RecvMsg(&pb.GetMeshResponse{}))(t, codes.Unavailable, "")
	if held := r.unreadBytes(); held != 0 {
		t.Fatalf("%d bytes are still counted", held)
	}
}
