package server

import (
	"context"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/peer"
	reflectionv1 "google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"

	pb "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

// callAll calls every method of a service, with those of the text fields that its request has.
func (r *rig) callAll(ctx context.Context, file protoreflect.FileDescriptor, texts map[string]string, each func(name string, answer []byte, err error)) {
	service := file.Services().Get(0)
	for i := range service.Methods().Len() {
		method := service.Methods().Get(i)
		request, response := dynamicpb.NewMessage(method.Input()), dynamicpb.NewMessage(method.Output())
		for name, text := range texts {
			if f := method.Input().Fields().ByTextName(name); f != nil {
				request.Set(f, protoreflect.ValueOfString(text))
			}
		}
		ctx, cancel := context.WithCancel(ctx)
		stream := must(r.client.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true}, "/"+string(service.FullName())+"/"+string(method.Name())))(r.t)
		_ = stream.SendMsg(request)
		_ = stream.CloseSend()
		err := stream.RecvMsg(response)
		cancel()
		each(string(method.Name()), must(proto.Marshal(response))(r.t), err)
	}
}

var adminFile, matchFile, worldFile = &pb.File_pcgd_match_v1_admin_proto, &pb.File_pcgd_match_v1_match_proto, &pb.File_pcgd_match_v1_world_proto

func TestATokenOpensOneMatchToOnePlayer(t *testing.T) {
	r, mine := ready(t, Options{AdminToken: adminToken})
	admin := with(t.Context(), adminToken)
	must(r.admin.CreateMatch(admin, &pb.CreateMatchRequest{Match: "other"}))(t)
	other := r.await(admin, "other")
	mint := func(match, player string) string {
		return must(r.admin.CreateToken(admin, &pb.CreateTokenRequest{Match: match, Player: player, TtlSeconds: 60}))(t).GetToken()
	}
	token := mint(mine.GetMatch(), "p")
	texts := map[string]string{"match": "other", "world": other.GetDigests().GetWorld(), "player": "p"}
	for _, file := range []protoreflect.FileDescriptor{*adminFile, *matchFile, *worldFile} {
		for ctx, code := range map[context.Context]codes.Code{
			t.Context(): codes.Unauthenticated, with(t.Context(), token+"A"): codes.Unauthenticated, with(t.Context(), token): codes.PermissionDenied,
		} {
			r.callAll(ctx, file, texts, func(name string, _ []byte, err error) {
				t.Run(name, func(t *testing.T) { fails(0, err)(t, code, "") })
			})
		}
	}
	p := r.join(with(t.Context(), token), "", "somebody else")
	if s := must(p.report(pb.Stage_STAGE_GENERATING))(t); s.GetPlayer() != "p" {
		t.Fatal(s)
	}
	must(r.worlds.GetLayout(p.ctx, &pb.GetLayoutRequest{World: mine.GetDigests().GetWorld()}))(t)
	p.ctx = with(t.Context(), mint(mine.GetMatch(), "q"))
	fails(p.report(pb.Stage_STAGE_LEFT))(t, codes.PermissionDenied, "another player's")

	earlier := with(t.Context(), mint("other", "p"))
	must(r.admin.EndMatch(admin, &pb.EndMatchRequest{Match: "other"}))(t)
	must(r.admin.CreateMatch(admin, &pb.CreateMatchRequest{Match: "other"}))(t)
	fails(r.match.Describe(earlier, &pb.DescribeRequest{}))(t, codes.NotFound, "has ended")
	r.pass(62 * time.Second)
	fails(r.match.Describe(with(t.Context(), token), &pb.DescribeRequest{}))(t, codes.Unauthenticated, "expired")
}

func TestWithNoTokenOnlyThisMachineManagesMatches(t *testing.T) {
	r, _ := ready(t, Options{RemoteGateway: true})
	must(r.admin.ListMatches(t.Context(), &pb.ListMatchesRequest{}))(t)
	fails(pb.NewAdminServiceClient(r.Conn()).CreateMatch(t.Context(), &pb.CreateMatchRequest{}))(t, codes.PermissionDenied, "loopback")
	afar := peer.NewContext(t.Context(), &peer.Peer{Addr: &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1)}}) // nothing is dialled
	fails(r.Admin().ListMatches(afar, &pb.ListMatchesRequest{}))(t, codes.PermissionDenied, "loopback")
	must(pb.NewMatchServiceClient(r.Conn()).Describe(t.Context(), &pb.DescribeRequest{}))(t)
}

func TestNoCallGivesAwayAHiddenRecipe(t *testing.T) {
	for _, hide := range []bool{false, true} {
		r, m := ready(t, Options{Hide: hide})
		seed := must(proto.Marshal(&pb.Attempt{Seed: m.GetSeed()}))(t)[1:]
		var stages []byte
		r.locked(func() { stages = []byte(r.first.Outcome.Stages[0].Digest.String()) })
		seen := r.scrape()
		texts := map[string]string{"match": m.GetMatch(), "world": m.GetDigests().GetWorld(), "session": strings.Repeat("a", 32), "player": "p"}
		for _, file := range []protoreflect.FileDescriptor{*matchFile, *worldFile, *adminFile} {
			r.callAll(t.Context(), file, texts, func(_ string, answer []byte, _ error) { seen += string(answer) })
		}
		for what, secret := range map[string]string{"seed": string(seed), "plan": "morphology", "label": "filled", "stage digest": string(stages)} {
			if strings.Contains(seen, secret) == hide {
				t.Errorf("hidden is %v, and so is whether the %s was seen", hide, what)
			}
		}
	}
}

func TestAStalledStreamIsEnded(t *testing.T) {
	r, _ := ready(t, Options{Limits: Limits{Stall: 200 * time.Millisecond}})
	r.join(t.Context(), "", "").stall()
	eventually(t, "the stream is let go", func() (gone bool) {
		r.locked(func() { gone = r.sessions.fetches == 0 })
		return gone
	})
	if !strings.Contains(r.scrape(), `pcgd_limited_total{limit="stall"} 1`) {
		t.Fatal("it did not end by stalling")
	}
}

func TestADrainLetsAJoinFinishAndNothingHoldsItUp(t *testing.T) {
	r, _ := ready(t, Options{Limits: Limits{Stall: time.Hour}})
	r.join(t.Context(), "", "").stall()
	silent := must(net.Dial("tcp", r.address))(t)
	defer func() { _ = silent.Close() }()
	p := r.join(t.Context(), "", "")
	limit, expire := context.WithCancel(t.Context())
	drained := make(chan struct{})
	go func() { r.Drain(limit); close(drained) }()
	eventually(t, "it is not ready", func() bool {
		return must(healthv1.NewHealthClient(r.client).Check(t.Context(), &healthv1.HealthCheckRequest{}))(t).GetStatus() == healthv1.HealthCheckResponse_NOT_SERVING
	})
	fails(r.match.Join(t.Context(), joinRequest("", "")))(t, codes.Unavailable, "shutting down")
	p.expect("", 0, pb.Verdict_VERDICT_VERIFIED, pb.Stage_STAGE_VERIFIED)
	expire()
	<-drained
}

func TestADrainDoesNotWaitForAdmittedPlayers(t *testing.T) {
	r, _ := ready(t, Options{})
	p := r.join(t.Context(), "", "")
	p.expect("", 0, pb.Verdict_VERDICT_VERIFIED, pb.Stage_STAGE_VERIFIED)
	must(p.report(pb.Stage_STAGE_READY))(t)
	attending := p.attend()
	r.Drain(t.Context())
	fails(readAll(attending, nil))(t, codes.Unavailable, "shutting down")
}

func TestLimitsOnConnectionsMessagesAndRate(t *testing.T) {
	r, _ := ready(t, Options{Limits: Limits{Connections: 1, MessageBytes: 1000, RepairRate: 1}})
	p := r.join(t.Context(), "", "")
	fails(pb.NewMatchServiceClient(r.dial()).Describe(t.Context(), &pb.DescribeRequest{}))(t, codes.Unavailable, "")
	fails(r.match.Describe(t.Context(), &pb.DescribeRequest{Match: strings.Repeat("m", 1000)}))(t, codes.ResourceExhausted, "larger")
	must(p.report(pb.Stage_STAGE_DOWNLOADING))(t)
	var cancel func()
	p.ctx, cancel = context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	if chunks, err := readAll(p.fetch(0, 1, 2)); len(chunks) > 1 || err == nil {
		t.Fatalf("%d chunks came at a byte a second: %v", len(chunks), err)
	}
}

func TestAPanicFailsOneCall(t *testing.T) {
	r, _ := ready(t, Options{})
	fails(r.guardCall(t.Context(), nil, &grpc.UnaryServerInfo{}, func(context.Context, any) (any, error) { panic("secret") }))(t, codes.Internal, "its log")
	fails(0, r.guardStream(nil, nil, &grpc.StreamServerInfo{}, func(any, grpc.ServerStream) error { panic("secret") }))(t, codes.Internal, "its log")
}

func TestReflectionListsTheServices(t *testing.T) {
	r, _ := ready(t, Options{})
	stream := must(reflectionv1.NewServerReflectionClient(r.client).ServerReflectionInfo(t.Context()))(t)
	must(0, stream.Send(&reflectionv1.ServerReflectionRequest{MessageRequest: &reflectionv1.ServerReflectionRequest_ListServices{}}))(t)
	var got []string
	for _, service := range must(stream.Recv())(t).GetListServicesResponse().GetService() {
		if name, ours := strings.CutPrefix(service.GetName(), "pcgd.match.v1."); ours {
			got = append(got, strings.TrimSuffix(name, "Service"))
		}
	}
	if want := []string{"Admin", "Edit", "Ground", "Match", "Stream", "Volume", "World"}; !slices.Equal(got, want) {
		t.Fatalf("it lists %v, want %v", got, want)
	}
}
