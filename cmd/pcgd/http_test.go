package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/google/go-cmp/cmp"
)

// background runs pcgd until the test ends, and returns the first line of JSON that has a member.
func background(t *testing.T, member string, args ...string) (line map[string]any) {
	t.Helper()
	backgroundIn(t, "", member, &line, args...)
	return line
}

// backgroundIn is background in a folder, with the line decoded into a value.
func backgroundIn(t *testing.T, dir, member string, into any, args ...string) *exec.Cmd {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), binary, append(args, "--json")...)
	cmd.Dir, cmd.Stderr, cmd.Env = dir, &stderr, append(os.Environ(), "TMPDIR="+t.TempDir()) // it is killed, and cannot tidy up
	stdout, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		t.Fatal("cannot start pcgd", err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	for lines := json.NewDecoder(stdout); ; {
		var line json.RawMessage
		var members map[string]any
		if err := lines.Decode(&line); err != nil {
			t.Fatalf("%q: %v, %v\n%s", args, err, cmd.Wait(), &stderr)
		}
		if json.Unmarshal(line, &members) == nil && members[member] != nil {
			go io.Copy(io.Discard, stdout) //nolint:errcheck // it ends with the process
			if err := json.Unmarshal(line, into); err != nil {
				t.Fatal(err)
			}
			return cmd
		}
	}
}

// documentedAPI makes calls, and holds both what it sends and what it gets to the OpenAPI file.
type documentedAPI struct {
	*testing.T
	url    string
	file   *openapi3.T
	values map[string]string // for the variables of paths
	called map[string]bool
}

// call returns the answer's JSON, or its first line's.
func (a *documentedAPI) call(request, body string, status int) (answer any) {
	a.Helper()
	method, target, _ := strings.Cut(request, " ")
	template, _, _ := strings.Cut(target, "?")
	operation := a.file.Paths.Value(template).GetOperation(method)
	check := func(media *openapi3.MediaType, text []byte) (value any) {
		a.Helper()
		if err := json.Unmarshal(text, &value); err != nil {
			a.Fatalf("%s: %v in %.300s", request, err, text)
		}
		if err := media.Schema.Value.VisitJSON(value); err != nil {
			a.Errorf("%s: %.500v", request, err)
		}
		return value
	}
	if body != "" && operation.RequestBody.Value.Content["application/octet-stream"] == nil {
		check(operation.RequestBody.Value.Content["application/json"], []byte(body))
	}
	target = regexp.MustCompile(`{\w+}`).ReplaceAllStringFunc(target, func(name string) string { return a.values[strings.Trim(name, "{}")] })
	r, _ := http.NewRequestWithContext(a.Context(), method, a.url+target, strings.NewReader(body))
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		a.Fatal(err)
	}
	// A stream stays open until the test ends, since closing one can end a session.
	a.Cleanup(func() { _ = response.Body.Close() })
	kind, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
	var text []byte
	if kind == "application/x-ndjson" {
		text, err = bufio.NewReader(response.Body).ReadBytes('\n')
	} else {
		text, err = io.ReadAll(response.Body)
	}
	documented := operation.Responses.Default()
	if status == http.StatusOK {
		documented, a.called[operation.OperationID] = operation.Responses.Status(status), true
	}
	media := documented.Value.Content[kind]
	if err != nil || response.StatusCode != status || media == nil || len(text) == 0 {
		a.Fatalf("%s: %v, %d, %s: %.300s", request, err, response.StatusCode, kind, text)
	}
	for name, header := range documented.Value.Headers {
		if header.Value.Required && response.Header.Get(name) == "" {
			a.Errorf("%s: there is no %s", request, name)
		}
	}
	if caching := response.Header.Get("Cache-Control"); caching != "no-store" && !strings.HasPrefix(target, "/v1/worlds/") {
		a.Errorf("%s: it may change, but is marked %q", request, caching)
	}
	if strings.HasSuffix(kind, "json") {
		return check(media, text)
	}
	return text
}

// dig follows members and indices.
func dig(value any, path ...any) any {
	for _, step := range path {
		if name, ok := step.(string); ok {
			value = value.(map[string]any)[name]
		} else {
			value = value.([]any)[step.(int)]
		}
	}
	return value
}

func TestEveryHTTPRouteAnswersAsTheOpenAPIFileSays(t *testing.T) {
	dir := t.TempDir()
	recipe, _ := filepath.Abs("testdata/matrix/layout.hcl")
	asset := bytes.Repeat([]byte{1, 2, 3}, 6)
	writeFile(t, filepath.Join(dir, "ground.r16"), asset)
	writeFile(t, filepath.Join(dir, "dem.hcl"), []byte(`
recipe "dem" { owners = ["source"] }
domain {
  samples = [3, 3]
  spacing = 30
}
stage "file" {
  uses  = "macro/import@1"
  id    = 1
  owner = "source"
  path  = "ground.r16"
  range = [0, 100]
}
output { height = stage.file.height }
`))
	ready := background(t, "grpc", "serve", recipe, filepath.Join(dir, "dem.hcl"), "--seed", "2", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", "--max-masks", "1")
	file, err := openapi3.NewLoader().LoadFromFile("../../internal/httpapi/openapi.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, schema := range file.Components.Schemas {
		if schema.Value.AdditionalProperties.Schema == nil {
			schema.Value.AdditionalProperties.Has = new(false) // today's answers hold nothing that it omits
		}
	}
	a := &documentedAPI{t, fmt.Sprint("http://", ready["http"]), file, map[string]string{
		"match": ready["match"].(string), "world": dig(ready, "digests", "world").(string), "session": strings.Repeat("5", 32), "player": "team%2Fp17", "x": "0", "z": "1",
	}, map[string]bool{}}
	get := func(path string) any { t.Helper(); return a.call("GET "+path, "", http.StatusOK) }
	post := func(path, body string) any { t.Helper(); return a.call("POST "+path, body, http.StatusOK) }
	same := func(got, want any) {
		t.Helper()
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%.1000s", diff)
		}
	}
	const match, session, world = "/v1/matches/{match}", "/v1/matches/{match}/sessions/{session}", "/v1/worlds/{world}"

	description := dig(get("/v1/descriptor"), "description")
	digests, _ := json.Marshal(dig(description, "digests"))
	generation := fmt.Sprintf(`{"generation":%q,`, dig(description, "generation"))
	post(match+"/sessions", `{"session":"`+a.values["session"]+`","player":"team/p17","protocols":[1],"numerics":[1]}`)
	get(session + "/attend?generation=" + dig(description, "generation").(string))
	a.call("POST "+session+"/report", generation+`"stage":"STAGE_READY"}`, http.StatusBadRequest)
	post(session+"/report", generation+`"stage":"STAGE_DOWNLOADING"}`)
	same(dig(post(session+"/pages", generation+`"pages":[{"output":"height","x":0,"z":1}]}`), "result", "page", "z"), 1.0)
	same(dig(post(session+"/acknowledge", generation+`"sequence":1,"digests":`+string(digests)+"}"), "verdict"), "VERDICT_VERIFIED")
	post(session+"/report", generation+`"stage":"STAGE_READY"}`)
	same(dig(get(match+"/players/{player}"), "session", "admitted"), true)
	post(match+"/tokens", `{"player":"p18"}`)
	for _, path := range []string{"/healthz", "/readyz", "/metrics", "/openapi.json", "/v1/matches", match, match + "/descriptor", match + "/players", match + "/players/{player}/watch", world + "/stages"} {
		get(path)
	}

	// The command line is the reference for both the server and the sidecar.
	output(t, dir, nil, binary, "build", recipe, "--seed", "2", "-o", "world")
	const batch = `{"queries":[{"at_mm":[0,400000]},{"kind":"raycast","from_mm":[0,900000,400000],"to_mm":[0,-900000,400000]},` +
		`{"kind":"sweep","from_mm":[0,90000,400000],"to_mm":[0,-90000,400000],"radius_mm":400},{"kind":"sight","from_mm":[0,0,0],"to_mm":[1,1,1]}]}`
	var inspected, answers any
	_ = json.Unmarshal(output(t, dir, nil, binary, "inspect", "world", "--json"), &inspected)
	query := exec.Command(binary, "query", filepath.Join(dir, "world"), "batch", "--json")
	query.Stdin = strings.NewReader(batch)
	printed, _ := query.Output()
	_ = json.Unmarshal(printed, &answers)
	readWorld := func() (all []any) {
		same(get(world+"/layout"), dig(inspected, "layout"))
		same(post(world+"/query", batch), answers)
		a.values["stage"], a.values["output"] = fmt.Sprint(dig(description, "decisions", 0, "stage")), dig(description, "decisions", 0, "output").(string)
		all = append(all, get(world+"/decisions/{stage}/{output}"), get("/v1/descriptor"))
		a.values["output"] = "height"
		same(dig(get(world+"/outputs/{output}/digests"), "digests"), dig(inspected, "tiles"))
		for _, path := range []string{"/plan", "/layout/packed", "/tiles/{x}/{z}", "/tiles/{x}/{z}/compressed", "/outputs/{output}/pages/{x}/{z}", "/outputs/{output}/pages/{x}/{z}/compressed", "/meshes/{x}/{z}?step=8"} {
			all = append(all, get(world+path))
		}
		a.callVolumeRoutes(world)
		return all
	}
	fromServer, server := readWorld(), a.url
	a.url = fmt.Sprint("http://", background(t, "repaired", "join", ready["grpc"].(string), "--stay", "--http", "127.0.0.1:0")["http"])
	same(readWorld(), fromServer)
	same(dig(get("/v1/session"), "session", "stage"), "STAGE_VERIFIED")
	same(dig(post("/v1/session/queryable", ""), "session", "stage"), "STAGE_QUERYABLE")
	same(dig(post("/v1/session/ready", ""), "session", "admitted"), true)
	a.call("GET /v1/matches", "", http.StatusNotFound)

	a.callEditRoutes("/v1")
	a.callVolumeRoutes("/v1/ground")
	a.url = server
	for _, prefix := range []string{"/v1", match} {
		a.callEditRoutes(prefix)
		a.callVolumeRoutes(prefix + "/ground")
		save := get(prefix + "/edits/save").([]byte)
		same(dig(a.call("PUT "+prefix+"/edits/save", string(save), http.StatusOK), "state"), dig(get(prefix+"/edits"), "state"))
		a.call("PUT "+prefix+"/edits/save", string(save[:len(save)-1]), http.StatusBadRequest)
	}
	create := func(id string, hidden bool) {
		a.values["match"] = id
		post("/v1/matches", fmt.Sprintf(`{"match":%q,"recipe":"dem","hidden":%v}`, id, hidden))
		for dig(get(match+"/watch"), "result", "match", "state") != "MATCH_STATE_READY" {
			if failure := dig(get(match), "match", "state"); failure == "MATCH_STATE_FAILED" {
				t.Fatal(get(match))
			}
		}
		description = dig(get(match+"/descriptor"), "description")
		a.values["world"] = dig(description, "digests", "world").(string)
	}
	create("shown", false)
	a.values["digest"] = dig(description, "recipe", "assets", 0, "digest").(string)
	same(get(world+"/assets/{digest}"), asset)
	a.call("DELETE "+match, "", http.StatusOK)
	a.call("GET "+world+"/plan", "", http.StatusNotFound)
	create("hidden", true)
	for _, path := range []string{"/plan", "/stages", "/assets/{digest}"} {
		a.call("GET "+world+path, "", http.StatusForbidden)
	}
	a.callRecipeRoutes(dir)
	a.callStreamRoutes(dir)

	for path, item := range file.Paths.Map() {
		for method, operation := range item.Operations() {
			if !a.called[operation.OperationID] {
				t.Errorf("this test does not call %s %s", method, path)
			}
		}
	}
}

func TestTheHTTPExamplesRun(t *testing.T) {
	for _, program := range []string{"bash", "curl", "jq", "sha256sum"} {
		if _, err := exec.LookPath(program); err != nil {
			lacks(t, program)
		}
	}
	var script string
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(readFile(t, "../../docs/http.md")), -1) {
		script += block[1]
	}
	ready := background(t, "grpc", "serve", "testdata/matrix/layout.hcl", "--seed", "2", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0")
	got := string(output(t, t.TempDir(), []string{fmt.Sprint("URL=http://", ready["http"]), "no_proxy=*"}, "bash", "-euo", "pipefail", "-c", script))
	lines := strings.Split(got, "\n")
	if !strings.HasPrefix(lines[0], lines[1]+" ") || !strings.Contains(got, `"height_mm":`) || !slices.Contains(lines, "MATCH_STATE_READY") || !slices.Contains(lines, "duel") ||
		!strings.Contains(got, "Pcgd-Revision: 1\r") || !slices.Contains(lines, "as it was") || !slices.Contains(lines, "REASON_NOTHING_TO_UNDO") {
		t.Errorf("the examples printed:\n%s", got)
	}
}
