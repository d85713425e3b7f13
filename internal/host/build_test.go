//go:build unix

package host

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rs/zerolog"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/dsl"
	"github.com/pcgd/pcgd/engine"
	"github.com/pcgd/pcgd/internal/cache"
	"github.com/pcgd/pcgd/stagegraph"
)

// Only the second stage, which has an input, misbehaves.
const twoStages = `
recipe "two" {
  version = 1
  seed    = 1
  owners  = ["land"]
}
domain {
  samples = [70, 50]
  spacing = 0.5
}
stage "slope" {
  uses  = "wild/raise@1"
  id    = 1
  owner = "land"
}
stage "raised" {
  uses   = "wild/raise@1"
  id     = 2
  owner  = "land"
  height = stage.slope.height
}
output {
  height = stage.raised.height
  marks  = stage.raised.marks
}
`

func (r *rig) buildWith(p engine.Plugin, options engine.Options) (*engine.Result, error) {
	p.Provider = stagegraph.Provider{Name: "wild", Description: wild().Description(), Outside: true}
	options.Plugins = []engine.Plugin{p}
	path := filepath.Join(r.dir, "two.hcl")
	check(r.t, os.WriteFile(path, []byte(twoStages), 0o600))
	recipe, diagnostics := dsl.Load(path, engine.Catalog(options.Plugins), nil)
	if diagnostics.HasErrors() {
		r.t.Fatal(diagnostics)
	}
	return engine.Build(r.t.Context(), recipe, options)
}

// build uses the rig's cache, and the hash of its program if that is a script of its own.
func (r *rig) build() (*engine.Result, error) {
	code, _ := HashProgram(filepath.Join(r.dir, "program"))
	stages := must(cache.Open(filepath.Join(r.dir, "cache"), cache.DefaultLimit, zerolog.Nop()))
	return r.buildWith(engine.Plugin{Runner: r.Plugin, Code: code}, engine.Options{Buffers: r.host.Buffers(), Cache: stages})
}

// buildsRight compares a build with one that has no process and no cache.
func (r *rig) buildsRight(cached bool) {
	r.t.Helper()
	r.setFault("")
	got, err := r.build()
	check(r.t, err)
	want := must(r.buildWith(engine.Plugin{Runner: wild()}, engine.Options{}))
	if diff := cmp.Diff(want.World.Digests, got.World.Digests); diff != "" {
		r.t.Fatal(diff)
	}
	if got.Stages[1].Cached != cached {
		r.t.Fatalf("the second stage: cached is %v, want %v", !cached, cached)
	}
}

func TestFaultDoesNotPoisonTheCache(t *testing.T) {
	forEachRunFault(t, func(_ *testing.T, r *rig, f runFault) {
		r.setFault(f.name)
		_, err := r.build()
		r.blamed(err, `stage "raised"`, f.says, lastWords)
		r.buildsRight(false)
		r.buildsRight(true)
	})
}

func TestHangDoesNotPoisonTheCache(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.start()
	r.setFault("hang")
	r.host.Timeout = 1500 * time.Millisecond
	_, err := r.build()
	r.blamed(err, "hung", lastWords)
	r.host.Timeout = DefaultTimeout
	r.buildsRight(false)
}

func wrapper(release int) string {
	return fmt.Sprintf("#!/bin/sh\n# release %d\nexec '%s' \"$@\"\n", release, must(os.Executable()))
}

func TestChangedProgram(t *testing.T) {
	t.Parallel()
	r := newRig(t, "sdk", Options{})
	r.useProgram(wrapper(1), 0o700)
	r.buildsRight(false)
	r.buildsRight(true)

	// The old program is still running, and its outputs must not be filed under the new hash.
	r.writeProgram(r.Path, wrapper(2), 0o700)
	_, err := r.build()
	r.blamed(err, "changed on disk")
	// Nor may the new one be started in place of the one that was described.
	_, err = r.build()
	r.blamed(err, "changed on disk")

	r.useProgram(wrapper(2), 0o700)
	r.buildsRight(false)
	r.buildsRight(true)
}

func TestHashSelf(t *testing.T) {
	t.Parallel()
	if must(HashSelf()) != must(identify(must(os.Executable()))) {
		t.Error("it does not identify this program's file")
	}
}

func TestAProgramIsIdentifiedByItsBuildIDOrElseItsBytes(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	source, program := filepath.Join(dir, "main.go"), filepath.Join(dir, "program.exe")
	build := func(word string, flags ...string) digest.Digest {
		must(0, os.WriteFile(source, []byte("package main\nfunc main() { println(`"+word+"`) }"), 0o666))
		must(exec.CommandContext(t.Context(), "go", slices.Concat([]string{"build", "-o", program}, flags, []string{source})...).Output())
		return must(identify(program))
	}
	first := build("one")
	if id := must(exec.CommandContext(t.Context(), "go", "tool", "buildid", program).Output()); first != digest.Of(bytes.TrimSpace(id)) {
		t.Errorf("it did not find the build id %s", id)
	}
	if build("two") == first {
		t.Error("another program has the same digest")
	}
	if build("one", "-ldflags=-buildid=") != must(HashProgram(program)) {
		t.Error("a program with no build id is not hashed whole")
	}
}
