package main

import (
	"bufio"
	"bytes"
	"context"
	bin "encoding/binary"
	"encoding/json"
	"fmt"
	"image/png"
	"io"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/pcgd/pcgd/internal/studio"
)

// liveStudio is a pcgd studio, and its stream of events.
type liveStudio struct {
	*testing.T
	cmd    *exec.Cmd
	url    string
	events *bufio.Reader
	last   studio.State
}

func openStudio(t *testing.T, args ...string) *liveStudio {
	t.Helper()
	s := &liveStudio{T: t, cmd: exec.Command(binary, append([]string{"studio", "--json", "--http", "127.0.0.1:0"}, args...)...)}
	out, _ := s.cmd.StdoutPipe()
	s.must(s.cmd.Start())
	t.Cleanup(func() {
		if s.cmd.Process.Signal(os.Interrupt) != nil {
			_ = s.cmd.Process.Kill()
		}
		if err := s.cmd.Wait(); err != nil && runtime.GOOS != "windows" {
			t.Errorf("the studio did not stop cleanly: %v", err)
		}
	})
	var ready struct{ HTTP string }
	if line, _ := bufio.NewReader(out).ReadBytes('\n'); json.Unmarshal(line, &ready) != nil || ready.HTTP == "" {
		t.Fatalf("the studio gave no address: %s", line)
	}
	s.url = "http://" + ready.HTTP
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, s.url+"/api/events", nil)
	answer, err := http.DefaultClient.Do(request)
	s.must(err)
	t.Cleanup(func() { _ = answer.Body.Close() })
	s.events = bufio.NewReader(answer.Body)
	return s
}

func (s *liveStudio) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *liveStudio) until(met func(studio.State) bool) studio.State {
	s.Helper()
	for {
		line, err := s.events.ReadBytes('\n')
		if err != nil {
			s.Fatalf("%v; the last state had building %+v and error %+v", err, s.last.Building, s.last.Error)
		}
		if data, ok := bytes.CutPrefix(line, []byte("data: ")); ok {
			s.last = studio.State{}
			if s.must(json.Unmarshal(data, &s.last)); met(s.last) {
				return s.last
			}
		}
	}
}

// built waits for a finished world other than the one that is up.
func (s *liveStudio) built() *studio.World {
	s.Helper()
	before := s.last.World
	return s.until(func(now studio.State) bool {
		return now.Building == nil && now.Error == nil && now.World != nil && (before == nil || now.World.ID != before.ID)
	}).World
}

func (s *liveStudio) failed(words string) *studio.Failure {
	s.Helper()
	return s.until(func(now studio.State) bool {
		return now.Building == nil && now.Error != nil && strings.Contains(now.Error.Message, words)
	}).Error
}

// call posts a body, or gets if it is empty. Headers are names and values in turn.
func (s *liveStudio) call(want int, path, body string, headers ...string) ([]byte, http.Header) {
	s.Helper()
	method := map[bool]string{true: http.MethodGet, false: http.MethodPost}[body == ""]
	request, _ := http.NewRequestWithContext(s.Context(), method, s.url+path, strings.NewReader(body))
	for pair := range slices.Chunk(headers, 2) {
		if request.Header.Set(pair[0], pair[1]); pair[0] == "Host" {
			request.Host = pair[1]
		}
	}
	answer, err := http.DefaultClient.Do(request)
	s.must(err)
	defer func() { _ = answer.Body.Close() }()
	data, err := io.ReadAll(answer.Body)
	if err != nil || answer.StatusCode != want {
		s.Fatalf("%s %s: status %d, want %d: %v %.200q", path, body, answer.StatusCode, want, err, data)
	}
	return data, answer.Header
}

func (s *liveStudio) get(path string, args ...any) []byte {
	s.Helper()
	data, _ := s.call(http.StatusOK, fmt.Sprintf(path, args...), "")
	return data
}

func (s *liveStudio) picture(path string, args ...any) []byte {
	s.Helper()
	data := s.get(path, args...)
	_, err := png.Decode(bytes.NewReader(data))
	s.must(err)
	return data
}

func (s *liveStudio) probe(id, query string) (p studio.Probe) {
	s.Helper()
	s.must(json.Unmarshal(s.get("/api/worlds/%s/probe?%s", id, query), &p))
	return p
}

const studioRecipe = `recipe "test" { owners = ["land"] }
include "parts/more.hcl" {}
domain {
  samples = [var.side, 300]
  spacing = 2
}
stage "hills" {
  uses      = "macro/noise@1"
  id        = 1
  owner     = "land"
  amplitude = var.relief
}
stage "filled" {
  uses   = "drainage/fill@1"
  id     = 2
  owner  = "land"
  height = stage.hills.height
}
output {
  height = stage.filled.height
  raw    = stage.hills.height
}
`

const studioVariables = `variable "relief" {
  description = "How high"
  default     = 50
  max         = 900
}
variable "side" { default = 400 }
variable "word" { default = "12" }
`

func writeStudioRecipe(t *testing.T) (recipe, included string) {
	dir := t.TempDir()
	recipe, included = filepath.Join(dir, "test.hcl"), filepath.Join(dir, "parts", "more.hcl")
	if err := os.Mkdir(filepath.Dir(included), 0o777); err != nil {
		t.Fatal(err)
	}
	writeFile(t, recipe, []byte(studioRecipe))
	writeFile(t, included, []byte(studioVariables))
	return recipe, included
}

func TestStudioServesWhatBuildMakes(t *testing.T) {
	recipe, _ := writeStudioRecipe(t)
	dir, s := filepath.Dir(recipe), openStudio(t, recipe, "--var", "relief=70")
	s.built()
	if v := s.last.Variables; v[0].Default != "70" || v[0].Description != "How high" || v[0].Min != nil || *v[0].Max != 900 || v[1].Type != "number" || v[2].Type != "string" {
		t.Errorf("variables: %+v", v)
	}
	if given := s.last.Given; given.Seed != "" || len(given.Variables) != 1 || given.Variables["relief"] != "70" {
		t.Errorf("the command line gave %+v", given)
	}
	s.call(http.StatusOK, "/api/settings", `{"seed": "18446744073709551615", "variables": {"relief": "90"}}`)
	w := s.built()
	want := build(t, dir, nil, binary, "build", recipe, "--no-cache", "--seed", "18446744073709551615", "--var", "relief=90")
	output(t, dir, nil, binary, "export", "test.world", "--format", "r16", "-o", "test.r16")
	codes := readFile(t, filepath.Join(dir, "test.r16"))
	if w.Digests != want.Digests || w.Preview != 1 || !bytes.Equal(s.get("/api/worlds/%s/heights", w.ID), codes) {
		t.Fatal("the studio's world is not that of pcgd build")
	}
	code := func(col, row int) []byte { return codes[2*(400*row+col):][:2] }
	if got := s.get("/api/worlds/%s/heights?step=7&x=390&z=5&rows=2", w.ID); !bytes.Equal(got, slices.Concat(
		code(390, 5), code(397, 5), code(399, 5), code(390, 12), code(397, 12), code(399, 12))) {
		t.Errorf("a window that passes the edge is %v", got)
	}
	if !bytes.Equal(s.get("/api/worlds/%s/stages/2/heights", w.ID), codes) {
		t.Error("the last stage's heights are not the ground")
	}
	metres := func(text string) float64 {
		n, err := strconv.ParseFloat(strings.TrimSuffix(text, " m"), 64)
		s.must(err)
		return n
	}
	raised := 0
	for col := 0; col < 400; col += 10 {
		at := fmt.Sprintf("x=%d&z=200&stage=", 2*col)
		before, change := s.probe(w.ID, at+"1"), s.probe(w.ID, at+"2&changed=1")
		height := float64(w.Grid.ZMin) + float64(bin.LittleEndian.Uint16(code(col, 100)))*float64(w.Grid.ZMax-w.Grid.ZMin)/65535
		if math.Abs(before.Height-height/1000) > 0.001 || math.Abs(metres(before.Value)+metres(change.Value)-before.Height) > 0.005 {
			t.Fatalf("at column %d the height is %v mm, but the readouts are %+v and %+v", col, height, before, change)
		}
		if metres(change.Value) > 0 {
			raised++
		}
	}
	if raised == 0 {
		t.Error("filling changed nothing")
	}
	if bytes.Equal(s.picture("/api/worlds/%s/stages/2/height.png", w.ID), s.picture("/api/worlds/%s/stages/2/height.png?changed=1", w.ID)) {
		t.Error("the change looks like the output")
	}
	s.picture("/api/worlds/%s/colour.png", w.ID)
	if a := s.picture("/api/thumbnails/1.png"); bytes.Equal(a, s.picture("/api/thumbnails/2.png")) || !bytes.Equal(a, s.picture("/api/thumbnails/1.png")) {
		t.Error("thumbnails do not follow their seeds")
	}
	if string(readFile(t, recipe)) != studioRecipe {
		t.Error("the recipe was written")
	}
}

func TestStudioFollowsItsFiles(t *testing.T) {
	recipe, included := writeStudioRecipe(t)
	broken := []byte(strings.Replace(studioRecipe, "var.relief", "var.releif", 1))
	writeFile(t, recipe, broken)
	s := openStudio(t, recipe)
	if d := s.failed("releif").Diagnostics[0]; d.File != recipe || d.Line != 11 || d.Source != "  amplitude = var.releif" || s.last.World != nil {
		t.Fatalf("%+v", d)
	}
	writeFile(t, recipe+"~", []byte(studioRecipe))
	s.must(os.Rename(recipe+"~", recipe))
	first := s.built()

	writeFile(t, recipe, broken)
	if s.failed("releif"); s.last.World.Digests != first.Digests {
		t.Fatal("an error took the world down")
	}
	s.get("/api/worlds/%s/stages/1/heights", s.last.World.ID)
	s.must(os.Remove(recipe))
	s.failed("test.hcl: ")
	writeFile(t, recipe, []byte(studioRecipe))
	s.built()

	s.call(http.StatusOK, "/api/settings", `{"variables": {"word": "other"}}`)
	s.built()
	s.must(os.RemoveAll(filepath.Dir(included)))
	s.failed("more.hcl")
	s.must(os.Mkdir(filepath.Dir(included), 0o777))
	writeFile(t, included, []byte(strings.NewReplacer("50", "60", `"word"`, `"renamed"`).Replace(studioVariables)))
	if w := s.built(); w.Digests.Field == first.Digests.Field || len(s.last.Settings.Variables) != 0 {
		t.Fatalf("the included file's change did not show, or settings %v outlived their variable", s.last.Settings)
	}
}

func TestStudioLetsAnEditReplaceASetting(t *testing.T) {
	recipe, included := writeStudioRecipe(t)
	s := openStudio(t, recipe, "--preview", "2")
	s.built()
	if !slices.Equal(s.last.Flags, []string{"--preview", "2"}) {
		t.Errorf("the flags for pcgd build are %q", s.last.Flags)
	}
	s.call(http.StatusOK, "/api/settings", `{"seed": "7", "variables": {"relief": "90", "side": "300"}}`)
	s.built()
	writeFile(t, included, []byte(strings.Replace(studioVariables, "50", "60", 1)))
	if s.built(); s.last.Seed != "7" || s.last.Variables[0].Value != "60" || s.last.Variables[1].Value != "300" {
		t.Fatalf("after a new default, the settings are %+v", s.last.Settings)
	}
	writeFile(t, recipe, []byte(strings.Replace(studioRecipe, `{ owners = ["land"] }`, "{\n  owners = [\"land\"]\n  seed = 8\n}", 1)))
	want := build(t, filepath.Dir(recipe), nil, binary, "build", recipe, "--no-cache", "--preview", "2", "--var", "side=300")
	if w := s.built(); w.Digests != want.Digests || s.last.Seed != "8" || s.last.Settings.Seed != "" {
		t.Fatalf("after a new seed, the seed is %s and the settings are %+v", s.last.Seed, s.last.Settings)
	}
}

func TestStudioFollowsAnAsset(t *testing.T) {
	dir := t.TempDir()
	recipe := filepath.Join(dir, "dem.hcl")
	writeFile(t, recipe, []byte(`recipe "dem" { owners = ["land"] }
domain {
  samples = [2, 2]
  spacing = 1
}
stage "survey" {
  uses  = "macro/import@1"
  id    = 1
  owner = "land"
  path  = "survey.asc"
}
output { height = stage.survey.height }
`))
	s := openStudio(t, recipe)
	s.failed("survey.asc")
	for _, top := range []int32{7, 9} {
		writeFile(t, filepath.Join(dir, "survey.asc"), fmt.Appendf(nil, "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2\n3 %d\n", top))
		w := s.until(func(now studio.State) bool { return now.World != nil && now.World.Grid.ZMax == 1000*top }).World
		s.picture("/api/worlds/%s/colour.png", w.ID)
		s.picture("/api/thumbnails/1.png")
	}
}

func TestStudioRestartsARebuiltPluginAndCancelsAStaleBuild(t *testing.T) {
	dir := t.TempDir()
	program := filepath.Join(dir, "mine.exe")
	recipe := noiseRecipe(t, filepath.Join(dir, "test.hcl"), "mine", `plugin "mine" { path = "mine.exe" }`)
	s := openStudio(t, recipe)
	s.failed("mine/noise@1")
	rebuild := func(says string) {
		writeFile(t, program+".says", []byte(says))
		s.must(os.Rename(installUnruly(t, program+".new", ""), program))
	}
	rebuild("mine 1")
	first := s.built()
	if runtime.GOOS == "windows" {
		return // a running program cannot be replaced
	}
	rebuild("mine 2")
	s.until(func(now studio.State) bool {
		return now.Building == nil && now.World.Digests.Source != first.Digests.Source
	})

	// On over 1,000 rows this stage sleeps for a minute, so only its quick preview can arrive.
	installUnruly(t, filepath.Join(dir, "unruly.exe"), "")
	writeFile(t, recipe, []byte(`recipe "deaf" { owners = ["land"] }
plugin "unruly" { path = "unruly.exe" }
variable "rows" { default = 1025 }
domain {
  samples = [129, var.rows]
  spacing = 2
}
stage "hills" {
  uses  = "macro/noise@1"
  id    = 1
  owner = "land"
}
stage "deaf" {
  uses   = "unruly/deaf@1"
  id     = 2
  owner  = "land"
  height = stage.hills.height
}
output { height = stage.deaf.height }
`))
	s.until(func(now studio.State) bool {
		return now.World.Preview == 2 && now.Name == "deaf" && now.Building.Phase == "full"
	})
	s.call(http.StatusOK, "/api/settings", `{"variables": {"rows": "100"}}`)
	s.until(func(now studio.State) bool {
		if now.World.Grid.Samples[1] == 1025 {
			t.Fatal("the older build was not cancelled")
		}
		return now.World.Grid.Samples[1] == 100
	})
}

func TestStudioPreviewsWithoutTheLayoutAndReportsRejections(t *testing.T) {
	dir := t.TempDir()
	output(t, dir, nil, binary, "init", "alpine", "--example", "alpine")
	recipe, flags := filepath.Join(dir, "alpine.hcl"), []string{"--var", "side=513", "--cache-dir", filepath.Join(dir, "cache")}
	s := openStudio(t, append(flags, recipe)...)
	quick := s.until(func(now studio.State) bool { return now.World != nil }).World
	if quick.Preview != 2 || quick.Note != "without the layout or scatter" || len(quick.Materials) != 7 || !quick.Water || quick.Instances != 0 {
		t.Fatalf("the first world has scale %d, note %q and materials %v", quick.Preview, quick.Note, quick.Materials)
	}
	w := s.built()
	if w.Digests != build(t, dir, nil, binary, "build", recipe, "--var", "side=513", "--no-cache").Digests {
		t.Fatal("the quick preview has spoilt the full world")
	}
	scatter := s.get("/api/worlds/%s/scatter", w.ID)
	if len(w.Layout["pois"].([]any)) != 14 || w.Instances == 0 || len(scatter) != 20*w.Instances {
		t.Fatalf("%d bytes for %d instances", len(scatter), w.Instances)
	}
	var tree [4]float32
	_, err := bin.Decode(scatter, bin.LittleEndian, &tree)
	s.must(err)
	if p := s.probe(w.ID, fmt.Sprintf("x=%v&z=%v", tree[0], tree[2])); math.Abs(p.Height-float64(tree[1])) > 1 || p.Material == "" {
		t.Errorf("an instance is at %v, where the ground is %+v", tree, p)
	}
	for _, v := range []*studio.World{quick, w} {
		lake, step := s.probe(v.ID, "x=1088&z=1104"), 4*v.Preview
		depth := bin.LittleEndian.Uint16(s.get("/api/worlds/%s/water?x=%d&z=%d&cols=1&rows=1", v.ID, 1088/step, 1104/step))
		if lake.Water < 1 || math.Abs(lake.Water-float64(depth)/100) > 0.05 {
			t.Errorf("the lake is %d cm deep, and its readout is %+v", depth, lake)
		}
	}
	for _, stage := range w.Stages {
		for _, out := range stage.Outputs[:min(2, len(stage.Outputs))] {
			s.picture("/api/worlds/%s/stages/%d/%s.png?size=64&changed=%d", w.ID, stage.ID, out.Name, map[bool]int{true: 1}[out.Changes])
		}
	}

	shared := filepath.Join(dir, "shared", "layout.hcl")
	writeFile(t, shared, bytes.Replace(readFile(t, shared), []byte("[120, 20]\n    entrance  = \"right\"\n    relief    = 8"), []byte("[900, 200]\n    relief    = 0.1"), 1))
	writeFile(t, recipe, bytes.Replace(readFile(t, recipe), []byte("version = 1"), []byte("retries = 1"), 1))
	s.until(func(now studio.State) bool {
		return now.Building == nil && now.Error != nil && len(now.Error.Attempts) == 2
	})
	if s.picture("%s", s.last.Error.Picture); s.last.World.ID != w.ID {
		t.Error("the last good world is not up")
	}
}

func TestStudioRefusals(t *testing.T) {
	recipe, _ := writeStudioRecipe(t)
	expectFailure(t, "there is no file", "studio", recipe+".missing")
	for _, flags := range [][]string{{"--http", "0.0.0.0:0"}, {"--http", "7430"}, {"--preview", "3"}} {
		cmd := exec.CommandContext(t.Context(), binary, append([]string{"studio", recipe}, flags...)...)
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != exitUsage || !strings.Contains(string(out), flags[0]) {
			t.Errorf("%v: %s", flags, out)
		}
	}
	s := openStudio(t, recipe)
	w := "/api/worlds/" + s.built().ID
	if page, h := s.call(http.StatusOK, "/", ""); !bytes.Contains(page, []byte("app.js")) || !strings.HasPrefix(h.Get("Content-Security-Policy"), "default-src 'self';") {
		t.Errorf("%v\n%s", h, page)
	}
	s.call(http.StatusForbidden, "/", "", "Host", "other.example")
	s.call(http.StatusForbidden, w+"/heights", "", "Sec-Fetch-Site", "cross-site")
	s.call(http.StatusForbidden, "/api/settings", "{}", "Origin", "http://other.example", "Content-Type", "application/json")
	s.call(http.StatusForbidden, "/api/settings", "{}", "Origin", s.url, "Content-Type", "text/plain")
	for _, body := range []string{
		`[`, `{"seed": 1}`, `{"seed": "-1"}`, `{"sead": "1"}`, `{"variables": {"none": "1"}}`,
		`{"variables": {"word": "parts/more.hcl"}}`, `{"variables": {"word": "[\"a\"]"}}`, `{"seed": "` + strings.Repeat("1", studio.MaxSettingsBytes),
	} {
		s.call(http.StatusBadRequest, "/api/settings", body)
	}
	for status, paths := range map[int][]string{
		http.StatusBadRequest: {
			w + "/heights?step=0", w + "/water?cols=99999999", w + "/colour.png?size=1", w + "/probe?x=NaN&z=0",
			w + "/stages/1/height.png?changed=1", "/api/thumbnails/x.png",
		},
		http.StatusNotFound: {w + "/stages/9/height.png", w + "/stages/1/other.png", "/api/other", "/api/rejected.png", "/test.hcl"},
		http.StatusGone:     {"/api/worlds/other/heights"},
	} {
		for _, path := range paths {
			s.call(status, path, "")
		}
	}
	if p := s.probe(s.last.World.ID, "x=1e300&z=-Inf"); p.X != 798 || p.Z != 0 {
		t.Errorf("a point far outside reads %+v", p)
	}
	s.call(http.StatusOK, "/api/settings", `{"variables": {"relief": "901"}}`)
	s.failed("its max is 900")
}

func TestStudioMemoryIsBounded(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("reads /proc")
	}
	recipe, _ := writeStudioRecipe(t)
	s := openStudio(t, recipe, "--no-cache")
	first := s.built()
	after := func(rebuilds int) (kib int) {
		for i := range rebuilds {
			s.call(http.StatusOK, "/api/settings", fmt.Sprintf(`{"seed": "%d"}`, rebuilds+i))
			s.built()
		}
		status := readFile(t, fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
		kib, _ = strconv.Atoi(string(regexp.MustCompile(`VmRSS:\s+(\d+)`).FindSubmatch(status)[1]))
		return kib
	}
	// Keeping just the one raw field of each world would add 115 MiB.
	if early, late := after(30), after(200); late > early+40<<10 {
		t.Errorf("memory grew from %d KiB to %d", early, late)
	}
	s.call(http.StatusGone, "/api/worlds/"+first.ID+"/heights", "")
}
