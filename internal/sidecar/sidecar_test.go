package sidecar

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pcgd/pcgd/internal/worldapi/worldtest"
	matchv1 "github.com/pcgd/pcgd/proto/pcgd/match/v1"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// start returns a function that makes a request, such as "GET /readyz", and checks its answer.
func start(t *testing.T, s *Sidecar) func(request string, status int, words string, origin ...string) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	served, client := make(chan error), &http.Client{Transport: &http.Transport{}}
	go func() { served <- s.Serve(t.Context(), l) }()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
		client.CloseIdleConnections()
	})
	return func(request string, status int, words string, origin ...string) {
		t.Helper()
		parts := append(strings.Fields(request), "")
		r, _ := http.NewRequestWithContext(t.Context(), parts[0], "http://"+l.Addr().String()+parts[1], strings.NewReader(parts[2]))
		r.Header["Origin"] = origin
		response, err := client.Do(r)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		if response.StatusCode != status || !strings.Contains(string(body), words) || (status == 503) != (response.Header.Get("Retry-After") != "") {
			t.Errorf("%s: got %d %.300s, want %d with %q", request, response.StatusCode, body, status, words)
		}
	}
}

func TestAGameWaitsForTheWorldAndThenReports(t *testing.T) {
	var stage atomic.Int32
	var fault atomic.Pointer[error]
	s := New(Options{
		Status: func() *matchv1.Session { return &matchv1.Session{Stage: matchv1.Stage(stage.Load())} },
		Report: func(_ context.Context, to matchv1.Stage) error {
			if err := fault.Swap(nil); err != nil {
				return *err
			}
			stage.Store(int32(to))
			return nil
		},
	})
	w, _ := worldtest.World(t, false)
	expect, root := start(t, s), "/v1/worlds/"+w.Digests.World.String()
	stage.Store(int32(matchv1.Stage_STAGE_GENERATING))
	for _, request := range []string{"GET /readyz", "GET /v1/descriptor", "GET " + root + "/tiles/0/0", "POST /v1/session/queryable", "POST /v1/session/ready"} {
		expect(request, 503, "UNAVAILABLE")
	}
	expect("GET /healthz", 200, "live")
	expect("GET /v1/session", 200, "STAGE_GENERATING")

	s.Publish(w)
	expect("GET /readyz", 200, "ready")
	expect("GET /v1/descriptor", 200, w.Descriptor.GetSignature())
	expect("GET /v1/matches/m/descriptor", 200, w.Descriptor.GetSignature())
	expect("GET /v1/matches/other/descriptor", 404, "only the match")
	expect("GET /v1/worlds/"+strings.Repeat("0", 64)+"/tiles/0/0", 404, w.Digests.World.String())
	expect("POST "+root+`/query {"queries":[{"at_mm":[0,400000]}]}`, 200, `"ground":"solid"`)
	expect("POST /v1/matches", 404, "pcgd serve")
	expect("POST /v1/matches/m/sessions", 404, "pcgd serve")
	expect("POST /v1/session/ready", 403, "another origin", "http://page.example")
	expect("GET /v1/session/ready", 405, "takes POST")
	expect("GET /v1/session", 200, "STAGE_GENERATING")
	expect("POST /v1/session/queryable", 200, "STAGE_QUERYABLE")
	fault.Store(new(status.Error(codes.Unavailable, "restarting")))
	expect("POST /v1/session/ready", 503, "restarting")
	fault.Store(new(errors.New("the match has ended")))
	expect("POST /v1/session/ready", 400, "the match has ended")
	expect("POST /v1/session/ready {}", 200, "STAGE_READY")
}

func TestAGameIsNotToldToWaitAfterARefusal(t *testing.T) {
	expect := start(t, New(Options{Status: func() *matchv1.Session {
		return &matchv1.Session{Stage: matchv1.Stage_STAGE_REFUSED, Reason: "another recipe"}
	}}))
	expect("GET /v1/descriptor", 400, "another recipe")
	expect("POST /v1/session/ready", 400, "another recipe")
}

// elsewhere claims an address, and has no socket.
type elsewhere struct {
	net.Listener
	closed bool
}

func (*elsewhere) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4zero, Port: 80} }
func (l *elsewhere) Close() error { l.closed = true; return nil }

func TestOnlyLoopbackIsServed(t *testing.T) {
	for address, ok := range map[string]bool{
		"127.0.0.1:0": true, "127.9.9.9:80": true, "[::1]:0": true, "localhost:0": true,
		":80": false, "0.0.0.0:80": false, "[::]:80": false, "192.0.2.1:80": false, "host.example:80": false, "127.0.0.1": false,
	} {
		if err := CheckAddress(address); (err == nil) != ok {
			t.Errorf("%s: %v", address, err)
		}
	}
	if l := new(elsewhere); New(Options{}).Serve(t.Context(), l) == nil || !l.closed {
		t.Error("it served, or kept the listener")
	}
}
