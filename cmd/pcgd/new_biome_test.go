package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The test does what the page says, in order: it edits the recipe, runs each command, and looks for each
// line of a text block in what the command before it printed.
func TestTheWalkToANewBiome(t *testing.T) {
	shell := program(t, "sh")
	clone, _ := filepath.Abs("../..")
	dir := t.TempDir()
	page := strings.ReplaceAll(string(readFile(t, "../../docs/new-biome.md")), "\r\n", "\n")
	block := regexp.MustCompile(`(?m)^(\w[^{\n]*\{)(?:.*\}|\n(?s:.*?)\n\})$`)
	const defaultListen = "127.0.0.1:7420"
	var blocks []string
	var said []byte
	address, failures := "", 0
	run := func(line string) {
		if args, ok := strings.CutPrefix(strings.TrimSuffix(line, " &"), "pcgd serve "); ok {
			address = hostMatchIn(t, dir, strings.Fields(args)...).GRPC // on a free port
			return
		}
		cmd := exec.CommandContext(t.Context(), shell, "-c", strings.ReplaceAll(line, defaultListen, address))
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "clone="+clone, "PATH="+filepath.Dir(binary)+string(os.PathListSeparator)+os.Getenv("PATH"))
		said, _ = cmd.CombinedOutput()
		want := 0
		if strings.Contains(line, "# fails") {
			want, failures = exitFailed, failures+1
		}
		if cmd.ProcessState.ExitCode() != want {
			t.Fatalf("%s: status %d, want %d:\n%s", line, cmd.ProcessState.ExitCode(), want, said)
		}
	}
	for _, step := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)\n```").FindAllStringSubmatch(page, -1) {
		if step[1] == "hcl" {
			for _, b := range block.FindAllStringSubmatch(step[2], -1) {
				blocks = append(slices.DeleteFunc(blocks, func(old string) bool { return strings.HasPrefix(old, b[1]) }), b[0])
			}
			writeFile(t, filepath.Join(dir, "fjell.hcl"), []byte(strings.Join(blocks, "\n\n")+"\n"))
			continue
		}
		for line := range strings.SplitSeq(step[2], "\n") {
			if step[1] == "sh" {
				run(line)
			} else if !bytes.Contains(said, []byte(line)) {
				t.Errorf("the page shows %q, but the command printed:\n%s", line, said)
			}
		}
	}
	if address == "" || failures < 2 || !strings.Contains(page, "[513, 513]") {
		t.Errorf("the walk served at %q, and failed %d times", address, failures)
	}
}
