package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pcgd/pcgd/client"
	"github.com/pcgd/pcgd/edit"
	"github.com/pcgd/pcgd/fixed"
	"github.com/pcgd/pcgd/world"
)

// editOver makes edits over a real socket, and returns the last one's result.
func editOver(t *testing.T, address string, ops ...edit.Op) (last edit.Result) {
	t.Helper()
	conn, err := new(dialFlags).dial(address)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	e := client.NewEditor(t.Context(), conn, client.EditorOptions{Author: "ann"})
	defer e.Close()
	for _, op := range ops {
		if last, err = e.Send(edit.Request{Op: op}).Wait(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	return last
}

func mound(x, z, radius fixed.Length) edit.Op {
	return edit.Brush{Tool: edit.Raise, X: x * fixed.Metre, Z: z * fixed.Metre, Radius: radius * fixed.Metre, Amount: 5 * fixed.Metre}
}

func TestAJoinSavesTheEditsAndAReturnCostsLittle(t *testing.T) {
	t.Parallel()
	address, dir := hostToJoin(t, hillsRecipe, "--var", "side=513"), t.TempDir()
	saved := filepath.Join(dir, "w", "edits.pcgedits")
	join := func(want edit.Result, flags ...string) (v struct {
		editsView
		Bytes int64 `json:"bytes_received"`
	},
	) {
		t.Helper()
		out := output(t, dir, nil, slices.Concat([]string{binary, "join", address, "--json", "--cache-dir", "cache", "-o", "w"}, flags)...)
		if err := json.Unmarshal(out, &v); err != nil || v.Revision != want.Revision || v.State != want.State || !bytes.Contains(out, []byte(`"revision"`)) {
			t.Fatalf("want %+v: %v\n%s", want, err, out)
		}
		return v
	}
	edited := editOver(t, address, mound(40, 40, 30), mound(200, 200, 50))
	first := join(edited, "--near", "200,200.5")
	folder, err := world.Open(filepath.Dir(saved))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = folder.Close() }()
	base := edit.NewBase(&folder.Manifest, folder)
	if s, err := edit.Load(base, bytes.NewReader(readFile(t, saved))); err != nil || s.Digest() != edited.State {
		t.Errorf("the saved edits are not the match's: %v", err)
	}
	if again := join(edited); again.Edits.UpdateBytes != 0 || first.Bytes-again.Bytes < 2000 {
		t.Errorf("a first join took %+v, and a return %+v", first, again)
	}
	if drifted := join(edited, "--fault", "drift=1,1"); drifted.Edits.Repairs != 1 || drifted.Edits.Rejoins != 0 {
		t.Errorf("%+v", drifted)
	}

	// All that a returning replica reads from its socket, HTTP/2's own handshake included.
	counted := startRelay(t, address)
	conn, err := new(dialFlags).dial(counted.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	cached := client.FollowOptions{CacheDir: filepath.Join(dir, "replica")}
	var cost [2]int64
	for i := range cost {
		before, r := counted.sent.Load(), client.Follow(t.Context(), conn, base, cached)
		for _, err := r.Wait(t.Context(), 0); r.Counters().Checkpoints == 0; _, err = r.Wait(t.Context(), 0) {
			if err != nil {
				t.Fatal(err)
			}
			time.Sleep(time.Millisecond)
		}
		r.Close()
		cost[i] = counted.sent.Load() - before
	}
	if t.Logf("a first visit cost %d bytes, and a return %d", cost[0], cost[1]); cost[1] >= 1000 || cost[0] < 2000 {
		t.Error("the return is not cheap")
	}

	undone := editOver(t, address, edit.Undo{}, edit.Undo{})
	if join(undone); undone.State != edit.Unedited(base).Digest() {
		t.Error("the undos left something")
	}
	if _, err := os.Stat(saved); !os.IsNotExist(err) {
		t.Errorf("stale edits are left: %v", err)
	}
}

func openServed(t *testing.T, host, method, path, body string, status int) io.Reader {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), method, "http://"+host+path, strings.NewReader(body))
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = answer.Body.Close() })
	if answer.StatusCode != status {
		got, _ := io.ReadAll(answer.Body)
		t.Fatalf("%s %s: %s %.500s, want %d", method, path, answer.Status, got, status)
	}
	return answer.Body
}

func expectServed(t *testing.T, host, method, path, body string, status int, words string) string {
	t.Helper()
	got, _ := io.ReadAll(openServed(t, host, method, path, body, status))
	if !bytes.Contains(got, []byte(words)) {
		t.Fatalf("%s %s: got %.500q, want %.500q", method, path, got, words)
	}
	return string(got)
}

func TestASidecarServesAndForwardsEdits(t *testing.T) {
	t.Parallel()
	d := startDaemon(t, hillsRecipe, "--var", "side=513", "--http", "127.0.0.1:0")
	before := editOver(t, d.GRPC, mound(40, 40, 10))
	s := startStaying(t, binary, "join", d.GRPC, "--http", "127.0.0.1:0", "--player", "bob", "--fault", "drift=1,1")
	s.until(t, "verified")
	side := s.until(t, "verified").HTTP
	events := json.NewDecoder(openServed(t, side, "GET", "/v1/ground/watch", "", 200))
	expect := func(revision, tiles string) string {
		t.Helper()
		var event struct {
			Result struct {
				Revision, State string
				Tiles           []world.TileCoord
			}
		}
		if err := events.Decode(&event); err != nil || event.Result.Revision != revision || fmt.Sprint(event.Result.Tiles) != tiles {
			t.Fatalf("got %+v, %v; want the tiles %s at revision %s", event, err, tiles, revision)
		}
		return event.Result.State
	}
	if expect("1", "[{0 0}]") != before.State.String() {
		t.Error("it starts from other ground")
	}

	expectServed(t, side, "POST", "/v1/edits", `{"requests": [{"crater": {"x_mm": 60000, "z_mm": 20000, "radius_mm": 5000, "depth_mm": 2000}}]}`, 200, `"2"`)
	query := `{"queries": [{"at_mm": [60000, 20000]}]}`
	expectServed(t, side, "PUT", "/v1/ground/anchors/bob", `{"radius_mm": 100000, "wait": true}`, 200, "")
	expectServed(t, d.HTTP, "PUT", "/v1/ground/anchors/bob", `{"radius_mm": 100000, "wait": true}`, 200, "")
	expectServed(t, side, "POST", "/v1/ground/query", query, 200, expectServed(t, d.HTTP, "POST", "/v1/ground/query", query, 200, "revision"))
	drifted, repaired := expect("2", "[{0 0} {1 1}]"), expect("2", "[{1 1}]")
	if expectServed(t, d.HTTP, "GET", "/v1/edits", "", 200, repaired); drifted == repaired {
		t.Error("it never drifted")
	}
	for _, path := range []string{"/v1/ground/tiles/0/0", "/v1/ground/tiles/1/1", "/v1/ground/meshes/0/0", "/v1/edits/save"} {
		expectServed(t, side, "GET", path, "", 200, expectServed(t, d.HTTP, "GET", path, "", 200, ""))
	}
	expectServed(t, d.HTTP, "GET", "/v1/edits/history?author=bob", "", 200, "crater")
	expectServed(t, side, "POST", "/v1/edits", `{"requests": [{"redo": {}}]}`, 200, "REASON_NOTHING_TO_UNDO")
	expectServed(t, side, "GET", "/v1/matches/other/ground/tiles/0/0", "", 404, "only the match")
	expectServed(t, side, "PUT", "/v1/edits/save", "a save", 403, "pcgd serve")

	d.kill()
	expectServed(t, side, "POST", "/v1/edits", `{"requests": [{"undo": {}}]}`, 503, "UNAVAILABLE")
	expectServed(t, side, "GET", "/v1/ground/tiles/0/0", "", 200, "")
	_ = s.Process.Signal(os.Interrupt)
	if event := s.until(t, ""); event.Event != "repaired" {
		t.Errorf("%+v", event)
	}
	if last := s.until(t, "end"); last.Event != "ended" || s.Wait() != nil {
		t.Errorf("with a watch open, it ends with %+v, %v", last, s.ProcessState)
	}
}

func TestASidecarEditsAsItsTokensPlayer(t *testing.T) {
	t.Setenv(adminTokenVariable, "an-admin-token-for-tests")
	d := startDaemon(t, hillsRecipe, "--var", "side=129")
	token := strings.TrimSpace(string(output(t, ".", nil, binary, "match", "token", d.GRPC, d.Match, "bob")))
	s := startStaying(t, binary, "join", d.GRPC, "--http", "127.0.0.1:0", "--token", token)
	s.until(t, "verified")
	side := s.until(t, "verified").HTTP
	const plate = `{"author": %q, "requests": [{"place": {"shape": "SHAPE_PLATE", "points": [{}, {"x_mm": 9000}, {"z_mm": 9000}]}}]}`
	expectServed(t, side, "POST", "/v1/edits", fmt.Sprintf(plate, ""), 200, `"feature":"1"`)
	expectServed(t, side, "GET", "/v1/edits/features", "", 200, `"author":"bob"`)
	expectServed(t, side, "POST", "/v1/edits", fmt.Sprintf(plate, "ann"), 403, "PERMISSION_DENIED")
}
