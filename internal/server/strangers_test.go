package server

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"

	"github.com/pcgd/pcgd/internal/httpapi"
	pb "github.com/pcgd/pcgd/proto/pcgd/match/v1"
	"github.com/pcgd/pcgd/stagegraph"
)

func locked(t *testing.T) *rig {
	return serve(t, Options{AdminToken: adminToken, Recipes: []*stagegraph.Recipe{}})
}

func TestACallWithNoTokenIsRefusedBeforeItsRequestArrives(t *testing.T) {
	r := locked(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for name, service := range r.network.GetServiceInfo() {
		if strings.HasPrefix(name, "grpc.") {
			continue
		}
		for _, method := range service.Methods {
			stream := must(r.client.NewStream(ctx, &grpc.StreamDesc{ClientStreams: true}, "/"+name+"/"+method.Name))(t)
			fails(0, stream.RecvMsg(&pb.JoinResponse{}))(t, codes.Unauthenticated, "needs a token")
		}
	}
	fails(r.worlds.Query(with(ctx, "wrong"), &pb.QueryRequest{Json: strings.Repeat(" ", 3<<20)}))(t, codes.Unauthenticated, "not one of this server's")
}

func TestAWebRequestWithNoTokenIsRefusedBeforeItsBodyArrives(t *testing.T) {
	r := locked(t)
	l := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	go func() { _ = r.ServeWeb(l, nil, httpapi.New(r.Conn(), httpapi.Options{})) }()
	for _, route := range []string{"POST /v1/matches", "POST /v1/worlds/w/query", "POST /v1/edits/masks", "PUT /v1/edits/save"} {
		for _, bytes := range []int{100, 1 << 20} {
			conn := must(net.Dial("tcp", l.Addr().String()))(t)
			must(fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n", route, bytes))(t)
			answer, err := http.ReadResponse(bufio.NewReader(conn), nil)
			if err != nil || answer.StatusCode != http.StatusUnauthorized {
				t.Fatalf("%s: %v, %v", route, answer, err)
			}
			_, _ = conn.Close(), answer.Body.Close()
		}
	}
}

func TestHealthIsBoundedUntilAConnectionShowsAToken(t *testing.T) {
	r := locked(t)
	large := &healthv1.HealthCheckRequest{Service: strings.Repeat("x", 3<<20)}
	fails(healthv1.NewHealthClient(r.dial()).Check(t.Context(), large))(t, codes.Unavailable, "")

	health := healthv1.NewHealthClient(r.client)
	for range 8 { // twice the limit, but one call at a time
		fails(health.Check(t.Context(), &healthv1.HealthCheckRequest{Service: large.GetService()[:maxStrangerBytes/4]}))(t, codes.NotFound, "")
	}
	for range maxStrangerCalls {
		must(must(health.Watch(t.Context(), &healthv1.HealthCheckRequest{}))(t).Recv())(t)
	}
	fails(health.Check(t.Context(), &healthv1.HealthCheckRequest{}))(t, codes.ResourceExhausted, "send a token")
	must(r.admin.ListMatches(with(t.Context(), adminToken), &pb.ListMatchesRequest{}))(t)
	fails(health.Check(t.Context(), large))(t, codes.NotFound, "")
}

func TestAHealthWatchOutlastsAnyNumberOfProbesBesideIt(t *testing.T) {
	r := locked(t)
	health := healthv1.NewHealthClient(r.client)
	must(must(health.Watch(t.Context(), &healthv1.HealthCheckRequest{}))(t).Recv())(t)
	probe := &healthv1.HealthCheckRequest{Service: strings.Repeat("x", maxStrangerBytes/4)}
	for range 8 {
		fails(health.Check(t.Context(), probe))(t, codes.NotFound, "")
	}

	// A watch's own request is bounded all the same.
	stream, err := health.Watch(t.Context(), &healthv1.HealthCheckRequest{Service: strings.Repeat("x", 3<<20)})
	if err == nil {
		_, err = stream.Recv()
	}
	fails(0, err)(t, codes.Unavailable, "")
}
