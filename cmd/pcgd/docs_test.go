package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheStageReferenceIsCurrent(t *testing.T) {
	got := output(t, ".", nil, binary, "stages", "--format", "markdown")
	if pinned(t, "../../docs/stages.md", got) != string(got) {
		t.Error("docs/stages.md is out of date; run go test ./cmd/pcgd -update")
	}
}

func TestTheExamplesAreFormatted(t *testing.T) {
	included, _ := filepath.Glob("../../examples/*/*.hcl")
	output(t, ".", nil, append([]string{binary, "fmt", "--check", "../../examples", "testdata/matrix"}, included...)...)
}

// The commands run in the README's order, in one folder, at full size.
func TestEveryPcgdCommandInTheREADMERuns(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```sh\n.*?```").FindAllString(string(readFile(t, "../../README.md")), -1)
	commands := regexp.MustCompile(`(?m)^(?:pcgd|go run \./cmd/pcgd) ([^#\n]+)`).FindAllStringSubmatch(strings.Join(blocks, "\n"), -1)
	if len(commands) < 5 {
		t.Fatalf("found only %d commands", len(commands))
	}
	const defaultListen = "127.0.0.1:7420"
	address := defaultListen
	for _, command := range commands {
		if args := strings.Fields(command[1]); args[0] == "serve" {
			address = hostMatchIn(t, dir, args[1:]...).GRPC // on a free port
			continue
		}
		command[1] = strings.Replace(command[1], defaultListen, address, 1)
		t.Run(command[1], func(t *testing.T) {
			if strings.Contains(command[1], " real") { // the recipe that is made from an elevation file
				writeFile(t, filepath.Join(dir, "N44W072.hgt"), readFile(t, sharedFile(t, "data/dem/N44W072.hgt")))
			}
			output(t, dir, nil, append([]string{binary}, strings.Fields(command[1])...)...)
		})
	}
}
