package main

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/pcgd/pcgd/internal/gate"
)

// candidateHead starts a small recipe, whose stages and gate block a test adds.
const candidateHead = `
recipe "candidate" {
  version = 1
  seed    = 1
  owners  = ["structure", "stamps", "layout"]
}
variable "relief" { default = 60 }
variable "fault" { default = "none" }
domain {
  samples = [257, 257]
  spacing = 8
  tile    = 128
}
stage "hills" {
  uses       = "macro/noise@1"
  id         = 10
  owner      = "structure"
  amplitude  = var.relief
  wavelength = 500
  octaves    = 6
}
`

// gateStage writes a stage that reads another's height.
func gateStage(name, uses string, id int, owner, from, more string) string {
	return fmt.Sprintf("stage %q {\nuses = %q\nid = %d\nowner = %q\nheight = stage.%s.height\n%s\n}\n", name, uses, id, owner, from, more)
}

// candidate writes a recipe under a name that a shell would split, and returns its folder.
func candidate(t *testing.T, ground string, blocks ...string) string {
	t.Helper()
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, candidateFile), []byte(candidateHead+strings.Join(blocks, "\n")+"\noutput { height = stage."+ground+".height }\n"))
	return dir
}

const candidateFile = "it's a $try.hcl"

// gateReport runs a command that prints a report, and checks that its status agrees.
func gateReport(t *testing.T, dir string, command ...string) (report gate.Report) {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Stderr, cmd.Env = dir, &stderr, append(os.Environ(), "GOMAXPROCS=1") // as on one core
	out, _ := cmd.Output()
	if err := json.Unmarshal(out, &report); err != nil || len(report.Checks) == 0 || (cmd.ProcessState.ExitCode() == 0) != report.Passed {
		t.Fatalf("%q: %v, %v\n%s%s", command, cmd.ProcessState, err, out, &stderr)
	}
	return report
}

func runGate(t *testing.T, dir string, args ...string) gate.Report {
	t.Helper()
	return gateReport(t, dir, slices.Concat([]string{binary, "gate", candidateFile, "--json"}, args)...)
}

// blames lists each failure as "check stage owner seed".
func blames(report gate.Report) (list []string) {
	for _, c := range report.Checks {
		for _, f := range c.Failures {
			list = append(list, fmt.Sprint(c.Name, " ", f.Stage, " ", f.Owner, " ", f.Seed))
		}
	}
	return list
}

// expectBlames checks the failures by their starts, and that the command of each gives it again.
func expectBlames(t *testing.T, dir string, report gate.Report, want ...string) {
	t.Helper()
	got := blames(report)
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Fatalf("the gate blames %q, want %q\n%+v", got, want, report.Checks)
	}
	shell := []string{"sh", "-c"}
	if runtime.GOOS == "windows" {
		shell = []string{"powershell", "-Command"}
	}
	for _, c := range report.Checks {
		for _, f := range c.Failures {
			again := blames(gateReport(t, dir, program(t, shell[0]), shell[1], f.Replay+" --json"))
			if !slices.Contains(again, got[0]) {
				t.Errorf("%s blames %q, not %q", f.Replay, again, got[0])
			}
			got = got[1:]
		}
	}
}

func TestTheGateNamesAFaultyPlugin(t *testing.T) {
	plugin := filepath.Join(t.TempDir(), "a plugin.exe")
	output(t, ".", nil, "go", "build", "-o", plugin, "./testdata/faulty")
	stages := gateStage("suspect", "faulty/nudge@1", 20, "stamps", "hills", "fault = var.fault") +
		gateStage("after", "drainage/fill@1", 5, "stamps", "suspect", "") +
		gateStage("picky", "faulty/judge@1", 40, "layout", "after", "fault = var.fault")
	for _, c := range []struct {
		fault, rules string
		want         []string
	}{
		{"none", "max_memory_mib = 4000\nmax_seconds = 1000\nmin_first_try_rate = 1", nil},
		{"clock", "", []string{"field.repeat suspect stamps 1"}},
		{"workers", "", []string{"field.workers suspect stamps 1"}},
		{"threads", "", []string{"field.workers suspect stamps 1"}},
		{"scalar", "", []string{"field.simd suspect stamps 1"}},
		{"crowds", "", []string{"field.workers picky layout 1"}},
		{"third", "", []string{"seeds suspect stamps 3"}},
		{"second", "min_first_try_rate = 0.9\nmax_retries = 0", []string{"layout.retries picky layout 2", "layout.retries picky layout 2"}},
		{"greed", "max_memory_mib = 350\nmax_seconds = 0.4", []string{"budget.time suspect", "budget.memory suspect"}},
	} {
		t.Run(c.fault, func(t *testing.T) {
			args := []string{"--plugin", "faulty=" + plugin, "--var", "fault=" + c.fault, "--no-report"}
			if c.fault == "greed" {
				if runtime.GOOS != "linux" {
					t.Skip("only Linux tells a plugin's memory")
				}
				args = append(args, "--only", "budget", "--seeds", "1")
			}
			t.Parallel()
			dir := candidate(t, "after", stages, "gate {\nseeds = 3\n"+c.rules+"\n}")
			expectBlames(t, dir, runGate(t, dir, args...), c.want...)
		})
	}
	t.Run("behind a rejected first seed", func(t *testing.T) {
		late := gateStage("picky", "faulty/judge@1", 20, "layout", "hills", `fault = "second"`) +
			gateStage("suspect", "faulty/nudge@1", 30, "layout", "hills", "fault = var.fault\nafter = [stage.picky]")
		dir := candidate(t, "suspect", late, "gate {\nseeds = 2\nmin_pass_rate = 0.5\n}")
		path := filepath.Join(dir, candidateFile)
		writeFile(t, path, bytes.Replace(readFile(t, path), []byte("seed    = 1"), []byte("seed = 2\nretries = 0"), 1))
		expectBlames(t, dir, runGate(t, dir, "--plugin", "faulty="+plugin, "--var", "fault=workers"), "field.workers suspect layout 3")
		expectBlames(t, dir, runGate(t, dir, "--plugin", "faulty="+plugin, "--only", "ablation"))
	})
	t.Run("one check of a recipe that never builds", func(t *testing.T) {
		dir := candidate(t, "after", stages, "gate {\nseeds = 1\nmax_seconds = 1000\n}")
		for _, check := range []string{"field.simd", "landform", "layout.pass_rate", "layout.retries", "budget.time"} {
			report := runGate(t, dir, "--plugin", "faulty="+plugin, "--var", "fault=third", "--seed", "3", "--only", check)
			expectBlames(t, dir, report, check+" suspect stamps 3")
		}
	})
	t.Run("a client that diverges", func(t *testing.T) {
		dir := candidate(t, "after", stages)
		report := runGate(t, dir, "--plugin", "faulty="+plugin, "--var", "fault=process", "--only", "network")
		expectBlames(t, dir, report, "network suspect stamps 1")
	})
}

func TestABadGateBlockHasAPlaceAndAVerdict(t *testing.T) {
	dir := candidate(t, "hills", "gate {\ntolerance = 0.1\nowner \"stamp\" { max_share = 0.1 }\n}")
	for _, command := range []string{"validate", "gate", "freeze"} {
		cmd := exec.CommandContext(t.Context(), binary, command, candidateFile, "--json")
		cmd.Dir = dir
		out, _ := cmd.Output()
		var got struct {
			Passed      *bool
			Checks      []gate.Check
			Diagnostics []struct {
				Line    int
				Message string
			}
		}
		if err := json.Unmarshal(out, &got); err != nil || cmd.ProcessState.ExitCode() != 1 || len(got.Diagnostics) != 2 {
			t.Fatalf("%s: %v, %v\n%s", command, cmd.ProcessState, err, out)
		}
		if d := got.Diagnostics; d[0].Line == 0 || !strings.Contains(d[0].Message, `did you mean "stamps"`) || !strings.Contains(d[1].Message, "tolerance checks nothing") {
			t.Errorf("%s says %+v", command, d)
		}
		if command != "validate" && (got.Passed == nil || *got.Passed || got.Checks == nil) {
			t.Errorf("%s has no verdict:\n%s", command, out)
		}
	}
}

func TestAGateThatCannotFinishLeavesNoOldVerdict(t *testing.T) {
	dir := candidate(t, "hills", "gate { reference = \"cut.png\" }")
	writeFile(t, filepath.Join(dir, "cut.png"), []byte("cut"))
	old := filepath.Join(dir, reportJUnit)
	writeFile(t, old, []byte("<testsuites/>"))
	_, said := refusal(t, dir, "gate", candidateFile, "--report", ".")
	if _, err := os.Stat(old); err == nil || !strings.Contains(said, "reference") {
		t.Errorf("the old report: %v\n%s", err, said)
	}
}

func TestTheGateFindsStampsThatHideMissingStructure(t *testing.T) {
	mounds := gateStage("mounds", "stampgroups/authored@1", 20, "stamps", "hills", "stamp {\nid = 1\nkind = \"mound\"\nat = [900, 900]\nradius = 400\nheight = 15\n}")
	dir := candidate(t, "drained", mounds, gateStage("drained", "macro/blur@1", 30, "stamps", "mounds", "radius = 8"),
		"gate {\nseeds = 1\nowner \"stamps\" { max_share = 0.5 }\nowner \"structure\" { min_share = 0.5 }\n}")
	expectBlames(t, dir, runGate(t, dir))
	expectBlames(t, dir, runGate(t, dir, "--var", "relief=0.5"), "ablation hills structure 1", "ablation mounds stamps 1")
}

func TestTheGateTellsNoiseFromLand(t *testing.T) {
	const rules = "gate {\nseeds = 3\nmax_closed_basins = 0.03\nmin_concavity = 0.18\n}"
	dir := candidate(t, "soft", gateStage("soft", "macro/blur@1", 20, "stamps", "hills", "radius = 8"), rules)
	expectBlames(t, dir, runGate(t, dir), "landform hills structure", "landform hills structure")

	// Here the land drains until a later stage pits it.
	dir = candidate(t, "soft", gateStage("filled", "drainage/fill@1", 20, "structure", "hills", ""),
		gateStage("pits", "macro/noise@1", 30, "stamps", "filled", "amplitude = 8\nwavelength = 60"),
		gateStage("soft", "macro/blur@1", 40, "stamps", "pits", "radius = 8"), "gate { max_closed_basins = 0.03 }")
	expectBlames(t, dir, runGate(t, dir, "--only", "landform", "--seeds", "2"), "landform pits stamps")
}

func TestTheGateComparesWithAReference(t *testing.T) {
	dir := candidate(t, "hills")
	built := build(t, dir, nil, binary, "build", candidateFile, "-o", "w")
	output(t, dir, nil, binary, "export", "w", "--format", "r16", "-o", "real.r16")
	path := filepath.Join(dir, candidateFile)
	writeFile(t, path, fmt.Appendf(readFile(t, path), "gate {\nseeds = 1\nreference = \"real.r16\"\nreference_range = [%d / 1000, %d / 1000]\nreference_spacing = 8\ntolerance = 0.01\n}\n",
		built.Grid.ZMin, built.Grid.ZMax))
	expectBlames(t, dir, runGate(t, dir, "--only", "landform"))
	report := runGate(t, dir, "--only", "landform", "--var", "relief=120")
	if !slices.ContainsFunc(report.Checks[0].Failures, func(f gate.Finding) bool { return strings.HasPrefix(f.Message, "relief") && f.Stage == "hills" }) {
		t.Errorf("twice the reference's relief gave %+v", report.Checks)
	}
}

func TestTheGateFindsAnUnplayableMap(t *testing.T) {
	dir := candidate(t, "hills", gateStage("sites", "poi/layout@1", 20, "layout", "hills", ""))
	expectBlames(t, dir, runGate(t, dir, "--var", "relief=3000", "--seeds", "2", "--seed", "7"), "layout.pass_rate sites layout 7")
}

func TestAblationMeasuresWhatEachStageAdds(t *testing.T) {
	dir := candidate(t, "nothing",
		gateStage("rough", "macro/noise@1", 20, "stamps", "hills", "amplitude = 5\nwavelength = 90"),
		gateStage("nothing", "macro/noise@1", 30, "stamps", "rough", "amplitude = 0"),
		gateStage("unread", "drainage/fill@1", 40, "stamps", "rough", ""))
	report := runGate(t, dir, "--seeds", "1")
	var idle []string
	for _, c := range report.Checks {
		for _, f := range c.Warnings {
			idle = append(idle, f.Stage)
		}
	}
	if !report.Passed || !slices.Equal(idle, []string{"nothing", "unread"}) {
		t.Errorf("passed is %v, with %q idle", report.Passed, idle)
	}

	// The stages add, so the world without the hills is a recipe that can be built and measured apart.
	deviation := func(relief string) float64 {
		built := build(t, dir, nil, binary, "build", candidateFile, "-o", "w", "--var", "relief="+relief)
		output(t, dir, nil, binary, "export", "w", "--format", "r16", "-o", "w.r16")
		var n, sum, squares float64
		for code := range slices.Chunk(readFile(t, filepath.Join(dir, "w.r16")), 2) {
			h := (float64(code[0]) + 256*float64(code[1])) / 65535 * float64(built.Grid.ZMax-built.Grid.ZMin) / 1000
			n, sum, squares = n+1, sum+h, squares+h*h
		}
		return math.Sqrt(squares/n - sum*sum/n/n)
	}
	rough, whole := deviation("0"), deviation("60")
	if got := report.Stages[1].Ablation; math.Abs(got.Ground-rough) > 0.002 || math.Abs(got.Share-rough/whole) > 0.001 {
		t.Errorf("the rough stage has %+v, want %g m of %g", got, rough, whole)
	}

	path := filepath.Join(dir, candidateFile)
	writeFile(t, path, append(readFile(t, path), "gate { forbid_idle = true }\n"...))
	report = runGate(t, dir, "--seeds", "1", "--report", "out")
	expectBlames(t, dir, report, "ablation nothing", "ablation unread")
	var junit struct {
		Cases []struct {
			Name    string `xml:"name,attr"`
			Failure string `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal(readFile(t, filepath.Join(dir, "out", "junit.xml")), &junit); err != nil || len(junit.Cases) != len(report.Checks) {
		t.Fatal(junit, err)
	}
	for i, c := range report.Checks {
		if got := junit.Cases[i]; got.Name != c.Name || (got.Failure == "") != c.Passed || !c.Passed && !strings.Contains(got.Failure, c.Failures[0].Replay) {
			t.Errorf("JUnit has %+v for %+v", got, c)
		}
	}
	var saved gate.Report
	if err := json.Unmarshal(readFile(t, filepath.Join(dir, "out", "report.json")), &saved); err != nil || !slices.Equal(blames(saved), blames(report)) {
		t.Errorf("report.json blames %q: %v", blames(saved), err)
	}
	if text := string(readFile(t, filepath.Join(dir, "out", "report.json"))); !strings.Contains(text, `"pcgd-gate-report"`) || !strings.Contains(text, `"format_version"`) {
		t.Error("report.json does not name its format")
	}
	if pictures := bytes.Count(readFile(t, filepath.Join(dir, "out", "report.html")), []byte("data:image/")); pictures < 4 {
		t.Errorf("the page has %d pictures for three stages and a seed", pictures)
	}
}
