package main

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/Shopify/toxiproxy/v2"
	"github.com/rs/zerolog"

	"github.com/pcgd/pcgd/digest"
)

// These run a server and its clients as the programs that users run.

// hostedMatch is a server's ready line, and its process.
type hostedMatch struct {
	GRPC, Match, Key string
	Digests          digest.Set
	cmd              *exec.Cmd
}

func hostMatch(t *testing.T, args ...string) hostedMatch {
	t.Helper()
	return hostMatchIn(t, "", args...)
}

func hostMatchIn(t *testing.T, dir string, args ...string) (m hostedMatch) {
	t.Helper()
	m.cmd = backgroundIn(t, dir, "grpc", &m, slices.Concat([]string{"serve", "--listen", "127.0.0.1:0"}, args)...)
	return m
}

type joinOutcome struct {
	Digests       digest.Set
	Repaired      [][2]int
	BytesReceived int64 `json:"bytes_received"`
	Error         string
}

// join runs a client with no cache. It fails the test unless the client either converges or says why not.
func (m hostedMatch) join(t *testing.T, program []string, address string, flags ...string) (o joinOutcome) {
	t.Helper()
	var stderr bytes.Buffer
	command := slices.Concat(program, []string{"join", address, "--json", "--no-cache", "--key", m.Key, "--report", "report.json"}, flags)
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Stderr, cmd.Env = t.TempDir(), &stderr, append(os.Environ(), "WINEDEBUG=-all")
	out, err := cmd.Output()
	if json.Unmarshal(out, &o) != nil || (err == nil) != (o.Error == "") || err == nil && o.Digests != m.Digests {
		t.Errorf("%q: %v\n%s%s", flags, err, out, &stderr)
	}
	return o
}

// relay passes connections on. It counts them, and the bytes that the server sends.
type relay struct {
	net.Listener
	sent, connections atomic.Int64
}

func startRelay(t *testing.T, upstream string) *relay {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r := &relay{Listener: listener}
	t.Cleanup(func() { _ = r.Close() })
	go func() {
		for {
			client, err := r.Accept()
			if err != nil {
				return
			}
			r.connections.Add(1)
			server, err := new(net.Dialer).DialContext(t.Context(), "tcp", upstream)
			if err != nil {
				_ = client.Close()
				continue
			}
			go func() { _, _ = io.Copy(server, client); _ = server.Close() }()
			go func() { _, _ = io.Copy(io.MultiWriter(r, client), server); _ = client.Close() }()
		}
	}()
	return r
}

func (r *relay) Write(data []byte) (int, error) {
	r.sent.Add(int64(len(data)))
	return len(data), nil
}

func TestClientsOfAlpine(t *testing.T) {
	native, args := []string{binary}, []string{example("alpine"), "--state", t.TempDir()}
	m := hostMatch(t, args...)
	both, tampered := []string{"--fault", "tamper=3,5", "--fault", "tamper=7,9"}, [][2]int{{3, 5}, {7, 9}}

	t.Run("a clean one beside a tampered one", func(t *testing.T) {
		counted := startRelay(t, m.GRPC)
		var good, bad joinOutcome
		var group sync.WaitGroup
		group.Go(func() { good = m.join(t, native, counted.Addr().String()) })
		group.Go(func() { bad = m.join(t, native, m.GRPC, both...) })
		group.Wait()
		t.Logf("a clean join received %d bytes, and the tampered one %d", counted.sent.Load(), bad.BytesReceived)
		if sent := counted.sent.Load(); good.Error != "" || len(good.Repaired) > 0 || sent >= 32_000 || good.BytesReceived > sent || good.BytesReceived < sent-500 {
			t.Errorf("%+v, of %d bytes sent", good, sent)
		}
		if !slices.Equal(bad.Repaired, tampered) {
			t.Errorf("%+v", bad)
		}
	})
	t.Run("a false version", func(t *testing.T) {
		if o := m.join(t, native, m.GRPC, "--fault", "version"); !strings.Contains(o.Error, "version") {
			t.Errorf("%+v", o)
		}
	})
	t.Run("Windows", func(t *testing.T) {
		exe := crossCompile(t, "windows", "amd64", ".")
		if o := m.join(t, []string{program(t, "wine"), exe}, m.GRPC); o.Error != "" || len(o.Repaired) > 0 || o.BytesReceived >= 32_000 {
			t.Errorf("%+v", o)
		}
	})
	t.Run("after a kill", func(t *testing.T) {
		_ = m.cmd.Process.Kill()
		_ = m.cmd.Wait()
		// With this little memory, it could not have built the world again.
		again := hostMatch(t, append(args, "--max-memory", "1MiB", "--no-cache")...)
		if again.Match != m.Match || again.Key != m.Key || again.Digests != m.Digests {
			t.Errorf("%+v became %+v", m, again)
		}
		if o := m.join(t, native, again.GRPC, "--download", "-o", filepath.Join(t.TempDir(), "w")); o.Error != "" {
			t.Errorf("%+v", o)
		}
	})
}

func TestRepairCompletesThroughLatencyAndResets(t *testing.T) {
	m := hostMatch(t, example("hills"), "--var", "side=1025")
	counted := startRelay(t, m.GRPC)
	proxy := toxiproxy.NewProxy(toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop()), "match", "127.0.0.1:0", counted.Addr().String())
	if err := proxy.Start(); err != nil {
		t.Fatal(err)
	}
	defer proxy.Stop()
	add := func(toxic string) {
		if _, err := proxy.Toxics.AddToxicJson(strings.NewReader(toxic)); err != nil {
			t.Error(err)
		}
	}
	add(`{"type": "latency", "stream": "downstream", "attributes": {"latency": 40, "jitter": 20}}`)
	add(`{"type": "latency", "stream": "upstream", "attributes": {"latency": 40, "jitter": 20}}`)
	// No connection lives to carry three tiles, and one is reset in the midst of the repair.
	add(`{"type": "limit_data", "stream": "downstream", "attributes": {"bytes": 120000}}`)
	var flags []string
	var want [][2]int
	for _, tile := range []string{"0,0", "2,0", "1,1", "3,1", "0,2", "2,2", "1,3", "3,3"} {
		flags, want = append(flags, "--fault", "tamper="+tile), append(want, [2]int{int(tile[0] - '0'), int(tile[2] - '0')})
	}
	done := make(chan joinOutcome)
	go func() { done <- m.join(t, []string{binary}, proxy.Listen, flags...) }()
	var o joinOutcome
	for reset, waiting := false, true; waiting; {
		select {
		case o = <-done:
			waiting = false
			if !reset {
				t.Error("it ended before the reset")
			}
		case <-time.After(5 * time.Millisecond):
			if !reset && counted.connections.Load() >= 2 {
				reset = true
				add(`{"name": "reset", "type": "reset_peer", "stream": "downstream", "attributes": {"timeout": 0}}`)
				time.Sleep(400 * time.Millisecond)
				if err := proxy.Toxics.RemoveToxic(t.Context(), "reset"); err != nil {
					t.Error(err)
				}
			}
		}
	}
	if t.Logf("%d connections", counted.connections.Load()); !slices.Equal(o.Repaired, want) || counted.connections.Load() < 4 {
		t.Errorf("%+v", o)
	}
}
