package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/internal/gate"
	"github.com/pcgd/pcgd/internal/lock"
)

const liftedRecipe = `recipe "lifted" {
  version = 3
  owners  = ["land", "extra"]
}
variable "side" { default = 129 }
plugin "lift" { path = "./lift.exe" }
domain {
  samples = [var.side, var.side]
  spacing = 4
}
stage "survey" {
  uses  = "macro/import@1"
  id    = 5
  owner = "land"
  path  = "survey.asc"
}
stage "hills" {
  uses       = "macro/noise@1"
  id         = 10
  owner      = "land"
  height     = stage.survey.height
  amplitude  = 40
  wavelength = 200
}
stage "raised" {
  uses   = "lift/lift@1"
  id     = 20
  owner  = "extra"
  height = stage.hills.height
}
stage "filled" {
  uses   = "drainage/fill@1"
  id     = 30
  owner  = "extra"
  height = stage.raised.height
}
output { height = stage.filled.height }
gate { seeds = 1 }
`

// frozenFolder is a recipe with an asset and an outside plugin.
type frozenFolder struct {
	t           *testing.T
	dir, recipe string
}

func newFrozenFolder(t *testing.T) frozenFolder {
	f := frozenFolder{t: t, dir: t.TempDir()}
	f.recipe = f.path("lifted.hcl")
	output(t, ".", nil, "go", "build", "-o", f.path("lift.exe"), "./testdata/lift")
	writeFile(t, f.recipe, []byte(liftedRecipe))
	writeFile(t, f.path("survey.asc"), []byte("ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n10 20\n30 45\n"))
	return f
}

func (f frozenFolder) path(name string) string { return filepath.Join(f.dir, name) }

// edit changes a file, and returns what restores it.
func (f frozenFolder) edit(name, old, with string) (undo func()) {
	f.t.Helper()
	before := readFile(f.t, f.path(name))
	if !bytes.Contains(before, []byte(old)) {
		f.t.Fatalf("%s lacks %q", name, old)
	}
	writeFile(f.t, f.path(name), bytes.Replace(before, []byte(old), []byte(with), 1))
	return func() { writeFile(f.t, f.path(name), before) }
}

// rebuildPlugin changes the program's checksum, and nothing that it does.
func (f frozenFolder) rebuildPlugin() (undo func()) {
	return f.edit("lift.exe", "Raises the first row.", "Lifts the first row..")
}

// drift changes what the program does, and not its checksum.
func (f frozenFolder) drift() (undo func()) {
	writeFile(f.t, f.path("lift.exe.drift"), nil)
	return f.edit("lift.exe.drift", "", "1")
}

type freezeResult struct {
	Passed  bool
	Checks  []gate.Check
	Outcome string
}

// freeze expects an outcome, and the words among those of the checks that did not pass.
func (f frozenFolder) freeze(outcome, words string, flags ...string) (r freezeResult) {
	f.t.Helper()
	cmd := exec.CommandContext(f.t.Context(), binary, append([]string{"freeze", f.recipe, "--json", "--no-report"}, flags...)...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, failure := cmd.Output()
	said := ""
	err := json.Unmarshal(out, &r)
	for _, c := range r.Checks {
		if c.Status != gate.Passed {
			said += c.Name + ": " + c.Summary + "\n"
		}
		for _, finding := range c.Failures {
			said += finding.Message + "\n"
		}
	}
	if err != nil || r.Outcome != outcome || r.Passed != (failure == nil) || !strings.Contains(said, words) {
		f.t.Fatalf("%q: want %s with %q, got %s, %v\n%s%s", flags, outcome, words, r.Outcome, failure, said, &stderr)
	}
	return r
}

func TestAnEditedLockIsBlamedAndNotTheRecipe(t *testing.T) {
	dir := candidate(t, "soft", gateStage("soft", "macro/blur@1", 20, "stamps", "hills", "radius = 8"), "gate { seeds = 1 }")
	f := frozenFolder{t: t, dir: dir, recipe: filepath.Join(dir, candidateFile)}
	f.freeze("frozen", "")
	for _, c := range [][2]string{
		{"version = 1", "version = 5"},
		{`settings = "`, `settings = "0`},
		{`resolved = "1"`, `resolved = "9"`},
		{`"soft"  = `, `# "soft" = `},
	} {
		undo := f.edit(lock.Path(candidateFile), c[0], c[1])
		f.freeze("contradicted", lock.Restore, "--check")
		f.freeze("refused", lock.Restore)
		undo()
	}
}

func TestFreezeHoldsARecipeToItsLock(t *testing.T) {
	f := newFrozenFolder(t)
	f.freeze("unfrozen", "not frozen", "--check")
	undo := f.edit("lifted.hcl", "seeds = 1", "min_relief = 9000")
	f.freeze("refused", "min_relief")
	if _, err := os.Stat(lock.Path(f.recipe)); !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("a failed gate left a lock: %v", err)
	}
	undo()
	f.freeze("frozen", "", "--var", "side=65")
	first := readFile(t, lock.Path(f.recipe))
	output(t, f.dir, nil, binary, "fmt", "--check", "lifted.lock.hcl")
	f.freeze("unchanged", "", "--check")
	undo = f.edit("lifted.hcl", `stage "filled"`, "# a comment\nstage \"filled\"")
	f.freeze("unchanged", "", "--var", "side=65")
	undo()

	undo = f.drift()
	drifted := f.freeze("contradicted", "", "--check")
	if got := drifted.Checks[1].Failures; len(got) != 2 || got[0].Stage != "raised" || got[0].Owner != "extra" || got[1].Seed != 2 {
		t.Errorf("the drift is %+v", got)
	}
	f.freeze("refused", `stage "raised"`, "--var", "side=65")
	undo()
	f.freeze("refused", "frozen with --var side=65")
	for _, change := range [][4]string{
		{"lifted.hcl", "amplitude  = 40", "amplitude = 41", `stage "hills" (id 10): amplitude changes from 40 to 41`},
		{"lifted.hcl", "version = 3", "version = 2", "version"},
		{"survey.asc", "45", "46", `stage "survey" (id 5): path changes`},
	} {
		undo := f.edit(change[0], change[1], change[2])
		f.freeze("contradicted", change[3], "--check")
		if r := f.freeze("refused", "raise recipe.version to 4", "--var", "side=65"); len(r.Checks) != 1 {
			t.Errorf("the gate ran before the refusal: %+v", r.Checks)
		}
		expectFailure(t, "contradicts its lock", "serve", f.recipe, "--listen", "127.0.0.1:0", "--var", "side=65")
		expectFailure(t, change[3], "serve", f.recipe, "--listen", "127.0.0.1:0", "--preview", "2")
		undo()
	}
	if !bytes.Equal(first, readFile(t, lock.Path(f.recipe))) {
		t.Fatal("the lock has changed")
	}

	expectFailure(t, "frozen with --var side=65", "serve", f.recipe, "--listen", "127.0.0.1:0", "--require-frozen")
	if log := readFile(t, startDaemon(t, f.recipe, "--no-match").log); !bytes.Contains(log, []byte("unfrozen")) {
		t.Errorf("a variant is served with no warning:\n%s", log)
	}
}

func TestEachPlatformAddsItsOwnChecksum(t *testing.T) {
	f := newFrozenFolder(t)
	f.freeze("frozen", "")
	f.edit("lifted.lock.hcl", lock.Platform, "other/platform")
	f.freeze("unchanged", "no checksum of plugin lift", "--check")
	expectFailure(t, "no checksum of plugin lift", "serve", f.recipe, "--listen", "127.0.0.1:0", "--require-frozen")
	f.rebuildPlugin()
	undo := f.drift()
	f.freeze("refused", "drifted")
	undo()
	f.freeze("checksums", "")
	l, err := lock.Read(f.recipe)
	if err != nil {
		t.Fatal(err)
	}
	if sums := l.Plugins[0].Checksums; len(sums) != 2 || sums[lock.Platform] == sums["other/platform"] {
		t.Fatalf("the checksums are %v", sums)
	}
	f.edit("lift.exe", "Lifts the", "Moves the")
	f.freeze("contradicted", `the program of plugin "lift"`, "--check")
	expectFailure(t, `the program of plugin "lift"`, "serve", f.recipe, "--listen", "127.0.0.1:0")
}

func TestADaemonTakesVersionsAndRollsBack(t *testing.T) {
	f := newFrozenFolder(t)
	f.freeze("frozen", "")
	old := f.path("old.hcl")
	writeFile(t, old, readFile(t, f.recipe))
	writeFile(t, lock.Path(old), readFile(t, lock.Path(f.recipe)))
	args := []string{old, "--require-frozen", "--state", f.path("state"), "--max-message", "64KiB"}
	d := startDaemon(t, args...)
	run := func(command, verb string, more ...string) string {
		t.Helper()
		return string(output(t, f.dir, nil, append([]string{binary, command, verb, d.GRPC}, more...)...))
	}
	takes := func(version string) {
		t.Helper()
		if said := run("match", "create"); !strings.Contains(said, "lifted, version "+version) {
			t.Fatalf("want version %s:\n%s", version, said)
		}
	}

	// The new asset takes several pieces.
	writeFile(t, f.path("wide.asc"), []byte("ncols 200\nnrows 200\nxllcorner 0\nyllcorner 0\ncellsize 1\n"+strings.Repeat("10 20 35 ", 13333)+"7\n"))
	f.edit("lifted.hcl", "survey.asc", "wide.asc")
	expectFailure(t, "contradicts its lock", "recipe", "add", d.GRPC, f.recipe)
	f.edit("lifted.hcl", "version = 3", "version = 4")
	f.freeze("frozen", "")
	expectFailure(t, "is not frozen", "recipe", "add", d.GRPC, hillsRecipe)
	undo := f.rebuildPlugin()
	expectFailure(t, `the server cannot build lifted@4: the program of plugin "lift"`, "recipe", "add", d.GRPC, f.recipe)
	expectFailure(t, "has failed", "match", "create", d.GRPC)
	undo()
	run("recipe", "add", f.recipe)
	takes("3")
	run("recipe", "default", "lifted@4")
	takes("4")

	first := d
	d.kill()
	if err := os.Remove(f.path("wide.asc")); err != nil {
		t.Fatal(err)
	}
	if d = startDaemon(t, args...); d.Match != first.Match {
		t.Errorf("the start match %s became %s", first.Match, d.Match)
	}
	takes("4")
	expectFailure(t, "is the default", "recipe", "retire", d.GRPC, "lifted@4")
	answer, err := http.Post("http://"+d.HTTP+"/v1/recipes/lifted/default", "application/json", strings.NewReader(`{"version": 3}`))
	if err != nil || answer.StatusCode != http.StatusOK || answer.Body.Close() != nil {
		t.Fatal(answer, err)
	}
	takes("3")
	run("recipe", "retire", "lifted", "4")
	expectFailure(t, "lifted@4 is retired", "match", "create", d.GRPC, "lifted@4")
	if list := run("recipe", "list"); !strings.Contains(list, "  2        frozen, retired") {
		t.Errorf("the retired version has not kept its two matches:\n%s", list)
	}
}

func TestEveryBiomeIsAsItWasFrozen(t *testing.T) {
	for _, name := range []string{"alpine", "plain", "canyon", "island", "dunes", "volcanic"} {
		t.Run(name, func(t *testing.T) {
			if _, err := os.Stat(lock.Path(example(name))); err != nil {
				lacks(t, "lock for "+name+", which pcgd freeze writes")
			}
			output(t, ".", nil, binary, "freeze", "--check", example(name))
		})
	}
}

func TestInitOffersNoLockFile(t *testing.T) {
	if help := output(t, ".", nil, binary, "init", "--help"); bytes.Contains(help, []byte(".lock")) {
		t.Errorf("a lock is among the examples:\n%s", help)
	}
}
