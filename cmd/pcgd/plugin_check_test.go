package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/fixed"
)

// brokenRules runs a check that must fail, and returns the rule that each stage type broke.
func brokenRules(t *testing.T, dir string, args ...string) (report pluginReport, broken map[string]string) {
	t.Helper()
	stdout, all := refusal(t, dir, append([]string{"plugin", "check", "--json"}, args...)...)
	if err := json.Unmarshal([]byte(stdout), &report); err != nil || report.Passed || len(report.Checks) == 0 {
		t.Fatalf("%v\n%s", err, all)
	}
	broken = map[string]string{}
	for _, c := range report.Checks {
		if !c.Passed {
			broken[c.Type] = string(c.Rule)
		}
	}
	return report, broken
}

func TestPluginCheckNamesEachBrokenRule(t *testing.T) {
	dir := t.TempDir()
	path := installUnruly(t, filepath.Join(dir, "unruly"), "")
	writeFile(t, filepath.Join(dir, "r.hcl"), []byte(strings.Replace(string(readFile(t, noiseRecipe(t, filepath.Join(dir, "r.hcl"), "macro", ""))), "drainage/fill", "mine/threads", 1)))
	report, broken := brokenRules(t, dir, path, "--recipe", "r.hcl", "--as", "mine")
	for name, rules := range map[string][]string{
		"sound": {""}, "panics": {"runs"}, "refuses": {"runs"}, "scribble": {"inputs"}, "counts": {"repeat"}, "gap": {"whole"},
		"threads": {"workers"}, "nosy": {"optional"}, "far": {"reach"}, "pid": {"processes"}, "memo": {"processes"}, "deaf": {"cancellation"},
		"clock": {"repeat", "processes"}, // by when the second ticks
	} {
		if got := broken["unruly/"+name+"@1"]; !slices.Contains(rules, got) {
			t.Errorf("%s broke %q, want %q", name, got, rules)
		}
	}
	var text strings.Builder
	if report.print(&text); !strings.Contains(text.String(), `FAIL  unruly/threads@1 (stage "filled") breaks the rule "workers"`) || t.Failed() {
		t.Error(text.String())
	}

	for _, says := range []string{"Capital 1", "changing PID"} {
		writeFile(t, path+".says", []byte(says))
		if _, broken := brokenRules(t, dir, path); broken[""] != "schema" {
			t.Errorf("saying %q broke %v", says, broken)
		}
	}
}

func TestANewPluginWorksOutsideTheRepository(t *testing.T) {
	parent := t.TempDir()
	output(t, parent, nil, binary, "plugin", "new", "mine")
	dir := filepath.Join(parent, "mine")
	// The README's commands, with nothing but the module cache.
	_, commands, _ := strings.Cut(string(readFile(t, filepath.Join(dir, "README.md"))), "```sh\n")
	commands, _, _ = strings.Cut(commands, "```")
	for line := range strings.Lines(commands + "pcgd fmt --check .\ngo vet\n") {
		words := strings.Fields(line)
		if words[0] == "pcgd" {
			words[0] = binary
		}
		output(t, dir, []string{"GOFLAGS=-mod=readonly -trimpath", "GOPROXY=off", "GOWORK=off"}, words...)
	}
	readFile(t, filepath.Join(dir, "try.world", "preview.png"))
	for _, system := range []string{"windows", "darwin"} {
		output(t, dir, []string{"GOFLAGS=-mod=readonly", "GOPROXY=off", "GOOS=" + system}, "go", "list", "-deps", "-test", ".")
	}

	writeFile(t, filepath.Join(dir, "main.go"), []byte("my work"))
	if _, said := refusal(t, parent, "plugin", "new", "mine"); !strings.Contains(said, "exists already") || string(readFile(t, filepath.Join(dir, "main.go"))) != "my work" {
		t.Error(said)
	}
}

func copyExamplePlugin(t *testing.T, name string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../examples/plugins/"+name)); err != nil {
		t.Fatal(err)
	}
	output(t, dir, nil, binary, "fmt", "--check", ".")
	return dir
}

func TestTheGoExamplePlugin(t *testing.T) {
	dir := copyExamplePlugin(t, "glacier")
	output(t, ".", nil, "go", "build", "-o", filepath.Join(dir, "glacier"), "../../examples/plugins/glacier")
	output(t, dir, nil, binary, "plugin", "check", ".")
	output(t, dir, nil, binary, "plugin", "check", ".", "--recipe", "troughs.hcl", "--var", "side=257")
	with := build(t, dir, nil, binary, "build", "troughs.hcl", "--var", "side=257")
	if without := build(t, dir, nil, binary, "build", "troughs.hcl", "--var", "side=257", "--var", "ice=false"); with.Grid.ZMin >= without.Grid.ZMin {
		t.Errorf("the ice left the valley's mouth at %d mm", with.Grid.ZMin)
	}
}

func TestThePythonExamplePlugin(t *testing.T) {
	const python = "/usr/bin/python3"
	if exec.CommandContext(t.Context(), python, "-c", "import numpy, grpc, google.protobuf").Run() != nil {
		lacks(t, "python3-numpy, python3-grpcio and python3-protobuf")
	}
	dir, env := copyExamplePlugin(t, "karst"), []string{cacheVariable + "=" + t.TempDir()}
	output(t, dir, nil, binary, "plugin", "check", ".")

	expect := func(cached ...bool) buildResult {
		t.Helper()
		r := build(t, dir, env, binary, "build", "sinkholes.hcl", "--var", "side=257")
		if !slices.Equal(cachedStages(r), cached) {
			t.Errorf("cached: %v, want %v", cachedStages(r), cached)
		}
		return r
	}
	first := expect(false, false, false)
	expect(true, true, true)
	module := filepath.Join(dir, "pcgd_plugin.py")
	writeFile(t, module, append(readFile(t, module), "# edited\n"...))
	if edited := expect(true, true, false); edited.Digests != first.Digests {
		t.Error("a comment changed the digests")
	}

	got := output(t, dir, nil, python, "-B", "-c", `import pcgd_plugin as p
call = p.Call({}, {}, {}, None, None, 1, 0xFEDCBA9876543210, 4000000000)
print(*call.random([-2147483648, -1, 0, 2147483647], 5, 70000, 3).T.flat)`)
	var want []any
	for _, x := range []int32{-2147483648, -1, 0, 2147483647} {
		for _, word := range (fixed.Stream{Seed: 0xFEDCBA9876543210, Stage: 4000000000}).At(x, 5, 70000, 3) {
			want = append(want, word)
		}
	}
	if string(got) != fmt.Sprintln(want...) {
		t.Errorf("Python draws %s, and Go %v", got, want)
	}

	_, listing, _ := strings.Cut(string(readFile(t, "../../docs/plugins.md")), "```python\n")
	listing, _, _ = strings.Cut(listing, "```")
	writeFile(t, filepath.Join(dir, "lift.py"), []byte(listing))
	output(t, dir, []string{"PATH=" + filepath.Dir(python)}, binary, "plugin", "check", "lift.py")

	script := filepath.Join(dir, "karst.py")
	writeFile(t, script, []byte(strings.Replace(string(readFile(t, script)), `call.outputs["height"][band] =`, `call.inputs["height"][band] =`, 1)))
	if _, broken := brokenRules(t, dir, "."); broken["karst/sinkholes@1"] != "inputs" {
		t.Errorf("writing to an input broke %v", broken)
	}
}
