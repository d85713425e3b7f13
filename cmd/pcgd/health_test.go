package main

import (
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/pcgd/pcgd/internal/httpapi"
)

func TestHealthTellsLiveFromReady(t *testing.T) {
	listen := func() net.Listener {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = l.Close() })
		return l
	}
	state, services, l, mute := health.NewServer(), grpc.NewServer(), listen(), listen().Addr().String()
	grpc_health_v1.RegisterHealthServer(services, state)
	go services.Serve(l) //nolint:errcheck // it ends with the test
	defer services.Stop()
	address := l.Addr().String()
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close() //nolint:errcheck // nothing is left to send
	web, other := httptest.NewServer(httpapi.New(conn, httpapi.Options{Loopback: true})), httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer web.Close()
	defer other.Close()

	expect := func(args string, status int, live, ready bool, words string) {
		t.Helper()
		cmd := exec.Command(binary, strings.Fields("health --json "+args)...)
		out, _ := cmd.Output()
		var got struct {
			Live, Ready bool
			Error       string
		}
		if err := json.Unmarshal(out, &got); err != nil || cmd.ProcessState.ExitCode() != status || got.Live != live || got.Ready != ready || !strings.Contains(got.Error, words) {
			t.Errorf("%s: status %d, %s", args, cmd.ProcessState.ExitCode(), out)
		}
	}
	for _, target := range []string{address, web.URL} {
		state.Resume()
		expect(target, 0, true, true, "")
		state.Shutdown()
		expect(target, exitFailed, true, false, "live but not ready")
		expect(target+" --live", 0, true, false, "")
	}
	expect(mute+" --timeout 100ms", exitFailed, false, false, "did not answer within 100ms")
	expect("http://"+mute+" --timeout 100ms --live", exitFailed, false, false, "did not answer within 100ms")
	expect(other.URL, exitFailed, false, false, "not as pcgd does")
	expect("http://"+address, exitFailed, false, false, "the HTTP port")
	expect(web.Listener.Addr().String(), exitFailed, false, false, "write http://")
	for args, words := range map[string]string{
		"7420": "not an address", web.URL + "/readyz": "no path", "ftp://" + address: "not an address",
		web.URL + " --tls": "https://", address + " --timeout 0": "above zero",
	} {
		expect(args, exitUsage, false, false, words)
	}
	if _, err := (&prober{noVerify: true}).configure("game.example"); err == nil {
		t.Error("--no-verify is allowed beyond loopback")
	}
}
