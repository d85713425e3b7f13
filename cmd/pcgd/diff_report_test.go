package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/mismatch"
)

// reportFixture was saved by version 1, and must always be read.
const reportFixture = "testdata/drift/report-v1.json"

// hostToJoin serves until the test ends, and returns the address.
func hostToJoin(t *testing.T, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), binary, append([]string{"serve", "--listen", "127.0.0.1:0", "--state", t.TempDir(), "--json"}, args...)...)
	stdout, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		t.Fatal("cannot start a server", err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	var ready struct{ GRPC string }
	if line, _ := bufio.NewReader(stdout).ReadBytes('\n'); json.Unmarshal(line, &ready) != nil || ready.GRPC == "" {
		t.Fatalf("the server printed %q", line)
	}
	return ready.GRPC
}

func expectOutput(t *testing.T, dir, want string, args ...string) string {
	t.Helper()
	got := string(output(t, dir, nil, append([]string{binary}, args...)...))
	if !strings.Contains(got, want) {
		t.Errorf("pcgd %q printed\n%s\nwithout %q", args, got, want)
	}
	return got
}

func TestAReportNamesThePluginThatDiverged(t *testing.T) {
	dir := t.TempDir()
	good, bad := filepath.Join(dir, "good.exe"), filepath.Join(dir, "bad.exe")
	output(t, ".", nil, "go", "build", "-o", good, "./testdata/drift")
	output(t, ".", nil, "go", "build", "-o", bad, "-ldflags", "-X main.faulty=yes", "./testdata/drift")
	recipe, _ := filepath.Abs("testdata/drift/drift.hcl")
	fixture, _ := filepath.Abs(reportFixture)
	address := hostToJoin(t, recipe, "--seed", "9", "--plugin", "drift="+good)

	expectOutput(t, dir, "repaired 1 tile (1, 1)", "join", address, "--no-cache", "--plugin", "drift="+bad, "--report", "bad.json", "-o", "joined")
	expectOutput(t, dir, "repaired 1 tile (0, 2)", "join", address, "--no-cache", "--plugin", "drift="+good, "--report", "good.json", "--fault", "tamper=0,2")
	expectOutput(t, dir, "Wrote", "build", recipe, "--seed", "9", "--plugin", "drift="+good, "-o", "built")
	expectOutput(t, dir, "no difference", "diff", "built", "joined")
	if r, _, err := mismatch.Read(filepath.Join(dir, "bad.json")); err != nil || r.Plugins[len(r.Plugins)-1].Checksum != digest.Of(readFile(t, bad)) {
		t.Errorf("the report lacks the plugin's checksum: %v", err)
	}

	const named = `the first stage that differs is "settled" (id 20, drift/settle@1), in its output "height"`
	for _, args := range [][]string{{"bad.json"}, {"bad.json", "good.json"}, {"built", "bad.json"}, {"bad.json", recipe, "--plugin", "drift=" + good}, {fixture}, {fixture, "good.json"}} {
		expectOutput(t, dir, named, append([]string{"diff"}, args...)...)
	}
	expectOutput(t, dir, "no stage differs, in 3 outputs compared: the difference arose after the last", "diff", "good.json")
	expectOutput(t, dir, "no stage differs, in 3 outputs compared\n", "diff", "bad.json", recipe, "--plugin", "drift="+bad, "--exit-code")
	expectOutput(t, dir, `"same": true`, "diff", "bad.json", fixture, "--json")
	writeFile(t, filepath.Join(dir, "other.hcl"), bytes.Replace(readFile(t, recipe), []byte("id    = 10"), []byte("id = 10\noctaves = 2"), 1))
	expectOutput(t, dir, `"hills" (id 10, macro/noise@1), in the recipe itself`, "diff", "bad.json", "other.hcl", "--plugin", "drift="+good)
}

func TestAReportIsComparedWithAWorldThatReadsAssets(t *testing.T) {
	dir := t.TempDir()
	heights := filepath.Join(dir, "N44W072.hgt")
	writeFile(t, heights, make([]byte, 2*1201*1201))
	recipe, _ := filepath.Abs("../../examples/dem.hcl")
	flags := []string{recipe, "--var", "side=65", "--var", "path=" + heights}
	expectOutput(t, dir, "repaired 1 tile", "join", hostToJoin(t, flags...), "--no-cache", "--download", "--fault", "tamper=0,0", "--report", "r.json", "-o", "joined")
	// The world becomes a third one: neither the client's nor the server's.
	r, _, err := mismatch.Read(filepath.Join(dir, "r.json"))
	if err != nil {
		t.Fatal(err)
	}
	r.Server.World, r.Stages = digest.Digest{1}, []mismatch.Stage{{ID: 10, Output: "height", Here: new(digest.Digest)}}
	if err := r.Save(filepath.Join(dir, "r.json")); err != nil {
		t.Fatal(err)
	}
	expectOutput(t, dir, "name the recipe instead", "diff", "r.json", "joined")
	expectOutput(t, dir, "the first stage that differs", append([]string{"diff", "r.json"}, flags...)...)
}

func TestAWorldWithAHiddenRecipeWorksAndShowsNoSeed(t *testing.T) {
	const seed = "918273645546372819"
	dir := t.TempDir()
	recipe, _ := filepath.Abs("../../examples/hills.hcl")
	flags := []string{recipe, "--var", "side=300", "--seed", seed}
	address := hostToJoin(t, append(flags, "--hide-recipe")...)
	all := expectOutput(t, dir, "downloaded; repaired 1 tile (1, 1)", "join", address, "--no-cache", "-o", "hidden", "--fault", "tamper=1,1", "--report", "r.json")
	expectOutput(t, dir, seed, append([]string{"build", "-o", "open"}, flags...)...)
	all += expectOutput(t, dir, "seed    hidden", "inspect", "hidden") + expectOutput(t, dir, `"hidden": true`, "inspect", "hidden", "--json") +
		expectOutput(t, dir, "is whole", "verify", "hidden") + expectOutput(t, dir, "no difference", "diff", "hidden", "open") +
		expectOutput(t, dir, "no difference", append([]string{"diff", "hidden"}, flags...)...) +
		expectOutput(t, dir, "differ: recipe\n", "diff", recipe, "hidden", "--var", "side=300") +
		expectOutput(t, dir, "the recipes differ", "diff", "hidden", recipe) + expectOutput(t, dir, "tile (1, 1)", "diff", "r.json", "hidden")
	all += string(readFile(t, filepath.Join(dir, "r.json"))) + string(readFile(t, filepath.Join(dir, "hidden", "manifest.json")))
	if strings.Contains(all, seed) || strings.Contains(all, "macro/noise") {
		t.Errorf("the recipe shows in:\n%s", all)
	}
	for _, command := range []string{"export W --format r16 -o out", "export W --format glb -o out", "draw W -o out.png", "query W --at 20,30"} {
		var results [2][]byte
		for i, world := range []string{"hidden", "open"} {
			args := strings.Fields(strings.Replace(command, "W", world, 1))
			if results[i] = output(t, dir, nil, append([]string{binary}, args...)...); args[len(args)-2] == "-o" {
				results[i] = readFile(t, filepath.Join(dir, args[len(args)-1]))
			}
		}
		if !bytes.Equal(results[0], results[1]) {
			t.Errorf("pcgd %s differs for a hidden world", command)
		}
	}
}
