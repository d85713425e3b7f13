package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/sweep"
	"github.com/pcgd/pcgd/stagegraph"
)

const trialRecipe = "testdata/trial/trial.hcl"

// trialPlugin is a copy of testdata/trial in a folder of its own.
type trialPlugin string

func newTrial(t *testing.T, behaviour ...string) trialPlugin {
	t.Helper()
	program := filepath.Join(filepath.Dir(binary), "trial.exe")
	if _, err := os.Stat(program); err != nil {
		output(t, ".", nil, "go", "build", "-o", program, "./testdata/trial")
	}
	p := trialPlugin(t.TempDir())
	if err := os.Link(program, p.file("trial.exe")); err != nil {
		t.Fatal(err)
	}
	for _, name := range behaviour {
		writeFile(t, p.file(name), nil)
	}
	return p
}

func (p trialPlugin) file(name string) string { return filepath.Join(string(p), name) }
func (p trialPlugin) flag() string            { return "--plugin=trial=" + p.file("trial.exe") }

func (p trialPlugin) awaitHolding(t *testing.T) {
	t.Helper()
	awaitTrue(t, "a seed to be held", func() bool { _, err := os.Stat(p.file("holding")); return err == nil })
}

func awaitTrue(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// inBackground starts a program, which is killed when the test ends.
func inBackground(t *testing.T, command ...string) *exec.Cmd {
	t.Helper()
	var log bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = &log
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if killNow(cmd); t.Failed() {
			t.Logf("%q:\n%s", command, &log)
		}
	})
	return cmd
}

func killNow(cmd *exec.Cmd) {
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
}

// sweptRow is what must be the same wherever a seed is built.
type sweptRow struct {
	Seed                        stagegraph.Seeds
	Status, Stage, Reason, Kept string
	Measures                    map[string]float64
	Digests                     digest.Set
}

func sweepInto(t *testing.T, dir string, args ...string) (summary sweep.Summary, rows []sweptRow) {
	t.Helper()
	if err := json.Unmarshal(output(t, ".", nil, append([]string{binary, "sweep", "--json", "-o", dir}, args...)...), &summary); err != nil {
		t.Fatal(err)
	}
	return summary, sweptRows(t, dir)
}

func sweptRows(t *testing.T, dir string) []sweptRow {
	t.Helper()
	var table struct{ Rows []sweptRow }
	if err := json.Unmarshal(readFile(t, filepath.Join(dir, sweep.JSONName)), &table); err != nil {
		t.Fatal(err)
	}
	return table.Rows
}

func sweptColumn(t *testing.T, dir, name string) (cells []string) {
	t.Helper()
	table, err := csv.NewReader(bytes.NewReader(readFile(t, filepath.Join(dir, sweep.CSVName)))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range table[1:] {
		cells = append(cells, row[slices.Index(table[0], name)])
	}
	return cells
}

func TestSweepRowsAreThoseOfBuilds(t *testing.T) {
	const recipe = "testdata/matrix/layout.hcl"
	dir := t.TempDir()
	_, rows := sweepInto(t, dir, recipe, "--seeds", "1..3,18446744073709551615")
	var reliefs []float64
	for _, row := range rows {
		built := build(t, ".", nil, binary, "build", recipe, "--seed", strconv.FormatUint(row.Seed.Initial, 10), "-o", t.TempDir())
		m := row.Measures
		if row.Digests != built.Digests || m["relief"] != float64(built.Grid.ZMax-built.Grid.ZMin)/1000 || m["primary_length"] < 100 || m["pois"] == 0 || m["steepest"] == 0 {
			t.Errorf("%+v is not the row of %+v", row, built)
		}
		reliefs = append(reliefs, m["relief"])
	}
	if got := sweptColumn(t, dir, "seed"); !slices.Equal(got, []string{"1", "2", "3", "18446744073709551615"}) {
		t.Errorf("the seeds are %q", got)
	}

	// A later filter keeps the worlds of earlier rows.
	highest := slices.Max(reliefs)
	summary, rows := sweepInto(t, dir, recipe, "--seeds", "1..3,18446744073709551615", "--keep", "relief >= "+strconv.FormatFloat(highest, 'f', -1, 64))
	if want := (sweep.Summary{Seeds: 4, Resumed: 4, Kept: 1, Rows: 4}); summary != want {
		t.Errorf("got %+v, want %+v", summary, want)
	}
	best := rows[slices.Index(reliefs, highest)]
	output(t, dir, nil, binary, "verify", best.Kept)
	if kept := build(t, dir, nil, binary, "inspect", best.Kept); kept.Digests != best.Digests {
		t.Errorf("%s is another world", best.Kept)
	}
}

func TestSweepMeasuresAgreeWithAnotherProgram(t *testing.T) {
	dir := t.TempDir()
	output(t, dir, nil, "go", "build", "-o", "landform.exe", sharedFile(t, "tools/landform.go"))
	unfilled := filepath.Join(dir, "dem.hcl")
	writeFile(t, unfilled, bytes.Replace(readFile(t, sharedFile(t, "contract/dem.hcl")), []byte("height       = stage.filled"), []byte("height = stage.dem"), 1))
	for i, c := range []struct {
		width string
		args  []string
	}{
		{"513", []string{example("alpine"), "--var", "side=513"}},
		{"2049", []string{example("hills"), "--preview", "2"}}, // looked at in every second sample
		{"1201", []string{unfilled, "--var", "path=" + sharedFile(t, "data/dem/N44W072.hgt")}},
	} {
		folder := filepath.Join(dir, strconv.Itoa(i))
		_, rows := sweepInto(t, folder, append(c.args, "--seed", "1", "--keep", "true")...)
		output(t, folder, nil, binary, "export", rows[0].Kept, "--format", "r16", "-o", "w.r16")
		var want map[string]float64
		if err := json.Unmarshal(output(t, folder, nil, filepath.Join(dir, "landform.exe"), "w.r16", c.width), &want); err != nil {
			t.Fatal(err)
		}
		t.Log(want, rows[0].Measures)
		// The two break ties in routing differently, which moves a few channels.
		for name, tolerance := range map[string]float64{"closed_basins": 0.001, "concavity": 0.01, "grid_bias": 0.001} {
			if got := rows[0].Measures[name]; math.Abs(got-want[name]) > tolerance {
				t.Errorf("%s: %s is %v, want %v", c.args[0], name, got, want[name])
			}
		}
	}
}

func TestAKilledSweepResumes(t *testing.T) {
	plugin, dir := newTrial(t, "hold"), t.TempDir()
	args := []string{trialRecipe, plugin.flag(), "--seeds", "1..7", "--keep", "true"}
	first := inBackground(t, append([]string{binary, "sweep", "-o", dir}, args...)...)
	plugin.awaitHolding(t)
	expectFailure(t, "in use by another sweep", append([]string{"sweep", "-o", dir}, args...)...)
	killNow(first)
	if err := os.Remove(plugin.file("hold")); err != nil {
		t.Fatal(err)
	}
	summary, rows := sweepInto(t, dir, args...)
	if want := (sweep.Summary{Seeds: 7, Measured: 3, Resumed: 4, Failed: 1, Kept: 6, Rows: 7}); summary != want {
		t.Errorf("got %+v, want %+v", summary, want)
	}
	_, unbroken := sweepInto(t, t.TempDir(), args...)
	if diff := cmp.Diff(unbroken, rows); diff != "" {
		t.Error(diff)
	}
	if r := rows[2]; r.Status != "failed" || r.Stage != "tried" || !strings.Contains(r.Reason, "=1+1") || !strings.Contains(sweptColumn(t, dir, "reason")[2], `"seed" three`) {
		t.Errorf("seed 3 is %+v", r)
	}

	expectFailure(t, "another recipe", append([]string{"sweep", "-o", dir, "--var", "amplitude=41"}, args...)...)
	expectFailure(t, "is not a sweep", append([]string{"sweep", "-o", string(plugin)}, args...)...)
	writeFile(t, plugin.file("mended"), nil)
	summary, _ = sweepInto(t, dir, trialRecipe, plugin.flag(), "--seeds", "0..4", "--retry-failed")
	if want := (sweep.Summary{Seeds: 5, Measured: 2, Resumed: 3, Kept: 3, Rows: 8}); summary != want {
		t.Errorf("got %+v, want %+v", summary, want)
	}
}

func TestEveryFlagAndColumnOfSweepIsDocumented(t *testing.T) {
	page, dir := string(readFile(t, "../../docs/sweeps.md")), t.TempDir()
	sweepInto(t, dir, "testdata/matrix/noise.hcl", "--seed", "1")
	heading, _, _ := strings.Cut(string(readFile(t, filepath.Join(dir, sweep.CSVName))), "\n")
	names := strings.Split(heading, ",")
	for _, word := range strings.Fields(string(output(t, ".", nil, binary, "sweep", "--help"))) {
		if strings.HasPrefix(word, "--temporal") {
			names = append(names, word)
		}
	}
	for _, name := range names {
		if !strings.Contains(page, "`"+name) {
			t.Errorf("docs/sweeps.md lacks %s", name)
		}
	}
}
