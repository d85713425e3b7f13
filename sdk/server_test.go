package sdk

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pcgd/pcgd"
	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/world"
)

// server is a real pcgd serve, with its first line.
type server struct {
	GRPC, HTTP, Match string
	Digests           digest.Set

	binary string
	world  *world.World // built here, from the same recipe
}

// serve hosts a world with a layout, cropped tiles, holes and records.
func serve(t *testing.T) *server {
	dir := t.TempDir()
	recipe := filepath.Join(dir, "match.hcl")
	text := strings.NewReplacer("domain {", "domain {\ntile = 48", "output {", "output {\nholes = stage.beds.bank\nrivers = stage.rivers.rivers").
		Replace(string(must(os.ReadFile("../cmd/pcgd/testdata/matrix/layout.hcl"))))
	err := os.WriteFile(recipe, []byte(text), 0o666)
	loaded, diags := dsl.Load(recipe, pcgd.Catalog(), nil)
	if err != nil || loaded == nil {
		t.Fatal(err, diags)
	}
	s := &server{binary: compile(t, "pcgd", "go build -o OUT ../cmd/pcgd"), world: must(pcgd.Build(t.Context(), loaded))}

	var log bytes.Buffer
	cmd := exec.CommandContext(t.Context(), s.binary, "serve", recipe, "--seed", "2", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0",
		"--state", filepath.Join(dir, "state"), "--no-cache", "--in-process", "--json")
	cmd.Stderr = &log
	out := must(cmd.StdoutPipe())
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _ = cmd.Wait(); t.Failed() {
			t.Log(&log)
		}
	})
	if err := json.NewDecoder(out).Decode(s); err != nil || s.Digests != s.world.Digests {
		t.Fatal("the server did not start with the expected world:", err)
	}
	return s
}

// call returns the whole of a successful answer.
func (s *server) call(t *testing.T, method, path, body string) []byte {
	t.Helper()
	request := must(http.NewRequestWithContext(t.Context(), method, "http://"+s.HTTP+path, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s %s: %v %s", method, path, err, answer)
	}
	return answer
}

type session struct {
	Stage, Reason string
	Admitted      bool
}

func (s *server) player(t *testing.T, match, player string) session {
	t.Helper()
	var got struct{ Session session }
	if err := json.Unmarshal(s.call(t, "GET", "/v1/matches/"+match+"/players/"+player, ""), &got); err != nil {
		t.Fatal(err)
	}
	return got.Session
}
