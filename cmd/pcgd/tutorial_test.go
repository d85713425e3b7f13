package main

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The test edits the recipe as the page tells its reader to.
func TestEachStepOfTheTutorialBuilds(t *testing.T) {
	page := strings.ReplaceAll(string(readFile(t, "../../docs/tutorial.md")), "\r\n", "\n")
	steps := regexp.MustCompile("(?s)```hcl\n(.*?)```").FindAllStringSubmatch(page, -1)
	if len(steps) < 5 {
		t.Fatalf("the page has %d steps", len(steps))
	}
	block := regexp.MustCompile(`(?m)^(\w[^{\n]*\{)(?:.*\}|\n(?s:.*?)\n\})$`)
	dir := t.TempDir()
	var blocks []string
	var last buildResult
	for i, step := range steps {
		for _, b := range block.FindAllStringSubmatch(step[1], -1) {
			blocks = append(slices.DeleteFunc(blocks, func(old string) bool { return strings.HasPrefix(old, b[1]) }), b[0])
		}
		writeFile(t, filepath.Join(dir, "valley.hcl"), []byte(strings.Join(blocks, "\n\n")+"\n"))
		output(t, dir, nil, binary, "fmt", "--check", "valley.hcl")
		said, err := exec.CommandContext(t.Context(), binary, "validate", filepath.Join(dir, "valley.hcl")).CombinedOutput()
		if err != nil || bytes.Contains(said, []byte("warning")) {
			t.Fatalf("step %d: %v\n%s", i+1, err, said)
		}
		result := build(t, dir, nil, binary, "build", "valley.hcl", "--preview", "8", "--no-cache", "-o", "valley.world")
		if result.Digests == last.Digests || result.Grid.ZMax-result.Grid.ZMin < 20_000 {
			t.Errorf("step %d changes nothing, or its land is flat: %+v", i+1, result.Grid)
		}
		last = result
	}
}
